//go:build unix

package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// account is the user that PostgreSQL runs as: the current one, unless that is
// root, which PostgreSQL refuses.
type account struct {
	uid, gid uint32
	// borrowed is set when root is acting as this user.
	borrowed bool
}

// chooseAccount prefers, for root, whoever already owns the data, so that
// sudo on somebody's data directory does not take it away from them.
func chooseAccount(dir string) (account, error) {
	if uid := os.Geteuid(); uid != 0 {
		return account{uid: uint32(uid), gid: uint32(os.Getegid())}, nil
	}
	if info, err := os.Stat(filepath.Join(dir, clusterName)); err == nil {
		if uid, gid := owner(info); uid != 0 {
			return account{uid: uid, gid: gid, borrowed: true}, nil
		}
	}
	if info, err := os.Stat(dir); err == nil {
		// initdb refuses a user without a name, as the owner of a mounted volume may be.
		uid, gid := owner(info)
		if _, err := user.LookupId(strconv.FormatUint(uint64(uid), 10)); err == nil && uid != 0 {
			return account{uid: uid, gid: gid, borrowed: true}, nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		if a, err := lookupAccount(name); err == nil {
			return a, nil
		}
	}
	return account{}, errors.New(`PostgreSQL cannot run as root, and there is no user "postgres" or "nobody": ` +
		"run as an ordinary user, or use --database-url")
}

func lookupAccount(name string) (account, error) {
	u, err := user.Lookup(name)
	if err != nil {
		return account{}, err
	}
	// Signed, because macOS numbers nobody -2.
	uid, uidErr := strconv.ParseInt(u.Uid, 10, 64)
	gid, gidErr := strconv.ParseInt(u.Gid, 10, 64)
	return account{uid: uint32(uid), gid: uint32(gid), borrowed: true}, errors.Join(uidErr, gidErr)
}

func owner(info fs.FileInfo) (uid, gid uint32) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Uid, stat.Gid
}

// command prepares a program to run as the account. It gets a session of its
// own, out of reach of the terminal's Ctrl-C, and none of the locale, PG*
// variables or secrets in our environment.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if a.borrowed {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: a.uid, Gid: a.gid}
	}
	return cmd
}

// checkAccess fails unless the account can enter dir. It asks the kernel, since
// mode bits leave out access control lists.
func (a account) checkAccess(ctx context.Context, dir string) error {
	if !a.borrowed {
		return nil
	}
	cmd := a.command(ctx, "/bin/sh", "-c", ":")
	cmd.Dir = dir
	err := cmd.Run()
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("PostgreSQL cannot run as root, and its user (uid %d) cannot enter %s: "+
			"choose a --data-dir that it can reach, such as %s, or run as an ordinary user", a.uid, dir, rootDir)
	}
	return err
}

// makePrivateDir makes sure that path is a directory that only the account can
// enter. It refuses one that somebody else put there.
func (a account) makePrivateDir(path string) error {
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	dir, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return fmt.Errorf("%w: remove it, or choose another --data-dir", err)
	}
	defer dir.Close()
	info, err := dir.Stat()
	if err != nil {
		return err
	}
	if uid, _ := owner(info); uid != a.uid && uid != 0 {
		return fmt.Errorf("%s belongs to another user (uid %d): remove it, or choose another --data-dir", path, uid)
	}
	return errors.Join(a.chown(dir), dir.Chmod(0o700))
}

// openFile opens or creates a file that belongs to the account.
func (a account) openFile(path string, flag int) (*os.File, error) {
	f, err := os.OpenFile(path, flag|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	if err := a.chown(f); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (a account) chown(f *os.File) error {
	if !a.borrowed {
		return nil
	}
	return f.Chown(int(a.uid), int(a.gid))
}

// process is a child that stops when this program does, where the system allows.
type process struct {
	cmd *exec.Cmd
	// exited is closed once the child has ended and err is set.
	exited chan struct{}
	err    error
}

func spawn(cmd *exec.Cmd) (*process, error) {
	stopWithParent(cmd.SysProcAttr)
	p := &process{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The kernel watches the thread that forked, not the program, so that
		// thread must not end before the child does.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}
