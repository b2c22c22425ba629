package bench

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// process is a process id on this machine.
type process int

// databaseAt returns the first process of the PostgreSQL at a URL, of which all its others are children.
func databaseAt(b *testing.B, databaseURL string) process {
	b.Helper()
	conn, err := pgx.Connect(b.Context(), databaseURL)
	require.NoError(b, err)
	defer conn.Close(b.Context())
	session, ok := process(conn.PgConn().PID()).stat()
	require.True(b, ok && session.name == "postgres", "these benchmarks need Linux, and a PostgreSQL on this machine")
	return session.parent
}

// cpuTime returns the processor time that a process and its children, living or not, have used, their own and the kernel's.
func (p process) cpuTime(b *testing.B) (total time.Duration) {
	b.Helper()
	before, _ := p.stat()
	entries, err := os.ReadDir("/proc")
	require.NoError(b, err, "these benchmarks need Linux")
	for _, entry := range entries {
		if other, err := strconv.Atoi(entry.Name()); err == nil {
			if s, ok := process(other).stat(); ok && s.parent == p {
				total += s.own
			}
		}
	}
	s, ok := p.stat()
	require.True(b, ok, "process %d has ended", p)
	if s.endedChildren != before.endedChildren {
		return p.cpuTime(b) // a child that ended meanwhile may have been counted twice
	}
	return total + s.own + s.endedChildren
}

// ownCPUTime leaves the children out.
func (p process) ownCPUTime(b *testing.B) time.Duration {
	b.Helper()
	s, ok := p.stat()
	require.True(b, ok, "process %d has ended", p)
	return s.own
}

type processStat struct {
	name               string
	parent             process
	own, endedChildren time.Duration
}

// stat reports false if the process has ended.
func (p process) stat() (processStat, bool) {
	text, err := os.ReadFile("/proc/" + strconv.Itoa(int(p)) + "/stat")
	open, end := strings.Index(string(text), "("), strings.LastIndex(string(text), ")")
	if err != nil || end < 0 {
		return processStat{}, false
	}
	fields := strings.Fields(string(text[end+1:]))
	// field counts as proc(5) does.
	field := func(n int) int {
		value, _ := strconv.Atoi(fields[n-3])
		return value
	}
	const tick = 10 * time.Millisecond // USER_HZ is 100
	return processStat{
		name: string(text[open+1 : end]), parent: process(field(4)),
		own: time.Duration(field(14)+field(15)) * tick, endedChildren: time.Duration(field(16)+field(17)) * tick,
	}, true
}
