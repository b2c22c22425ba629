//go:build browser

package web_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

var browserName = flag.String("browser", "chromium", "the browser to test in: chromium or firefox")

// program is the browser that the tests share, each with a profile of its own.
var program struct {
	sync.Mutex
	users   int
	session *bidi
	stops   []func()
}

// inParallel runs a test beside the others.
func inParallel(t *testing.T) {
	t.Helper()
	needBrowser(t)
	t.Parallel()
}

// needBrowser counts a test among the browser's users. The last of them to end stops it.
func needBrowser(t *testing.T) {
	t.Helper()
	program.Lock()
	program.users++
	program.Unlock()
	t.Cleanup(func() {
		program.Lock()
		defer program.Unlock()
		if program.users--; program.users == 0 {
			for _, stop := range slices.Backward(program.stops) {
				stop()
			}
			program.session, program.stops = nil, nil
		}
	})
}

// sharedBrowser starts the browser for the first test that needs it.
func sharedBrowser() (*bidi, error) {
	program.Lock()
	defer program.Unlock()
	if program.session != nil {
		return program.session, nil
	}
	launcher, known := map[string]func(dir string) (*bidi, error){"chromium": launchChromium, "firefox": launchFirefox}[*browserName]
	if !known {
		return nil, fmt.Errorf("-browser is %q, and must be chromium or firefox", *browserName)
	}
	dir, err := os.MkdirTemp("", "sternhalma-browser-")
	if err != nil {
		return nil, err
	}
	program.stops = append(program.stops, func() { _ = os.RemoveAll(dir) })
	program.session, err = launcher(dir)
	return program.session, err
}

func launchChromium(dir string) (*bidi, error) {
	binary, err := findProgram("chromium-headless-shell", "chromium") // the first opens a window in a fraction of the time
	if err != nil {
		return nil, err
	}
	args := []string{
		"--headless", "--disable-gpu", "--hide-scrollbars", "--disable-dev-shm-usage", "--lang=en-US", "--user-data-dir=" + dir,
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-breakpad", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--remote-debugging-pipe", // so that it ends with chromedriver
		// The tests' windows lie over each other, and all must run at full speed.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	capabilities := object{"goog:chromeOptions": object{"binary": binary, "args": args}}
	return launch(exec.Command("chromedriver", "--port=0"), `started successfully on port (\d+)`, capabilities)
}

// firefoxSettings keep it from the network, and from taking a tap on a busy machine for a long press. Under remote
// control it switches off its updates and first-run pages itself.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("intl.accept_languages", "en-US");
user_pref("apz.max_tap_time", 60000);
user_pref("ui.click_hold_context_menus.delay", 60000);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

func launchFirefox(dir string) (*bidi, error) {
	binary, err := findProgram("firefox-esr", "firefox")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "user.js"), []byte(strings.TrimSpace(firefoxSettings)), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.Command(binary, "--headless", "--no-remote", "--profile", dir, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+dir, "MOZ_CRASHREPORTER_DISABLE=1")
	return launch(cmd, `BiDi listening on ws://127.0.0.1:(\d+)`, object{})
}

func findProgram(names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("none of %v is on the PATH", names)
}

// launch runs a program that announces its WebDriver port, and opens a session there.
func launch(cmd *exec.Cmd, announcement string, capabilities object) (*bidi, error) {
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	program.stops = append(program.stops, func() {
		_ = cmd.Process.Signal(os.Interrupt)
		defer time.AfterFunc(apitest.Timeout, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
	})

	ctx, cancel := context.WithTimeout(context.Background(), 2*apitest.Timeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = output.Close() })()
	port, err := readPort(output, regexp.MustCompile(announcement))
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", cmd.Path, err)
	}
	session, err := dialBiDi(ctx, "ws://127.0.0.1:"+port+"/session")
	if err != nil {
		return nil, err
	}
	program.stops = append(program.stops, session.close)
	if err := session.send("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil); err != nil {
		return nil, err
	}
	return session, session.send("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
}

func readPort(output io.Reader, announcement *regexp.Regexp) (string, error) {
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if found := announcement.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return found[1], nil
		}
		said.WriteString(lines.Text() + "\n")
	}
	return "", fmt.Errorf("it announced no port, but said: %s", &said)
}
