//go:build unix

package localpg

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const downloadPage = "https://www.postgresql.org/download/"

// system is an operating system, as far as installing PostgreSQL on it goes.
type system struct {
	// ids are the distribution's, and then those that it derives from.
	ids     []string
	version int // without its minor part
}

func thisSystem() system {
	if runtime.GOOS == "darwin" {
		return system{ids: []string{"macos"}}
	}
	text, _ := os.ReadFile("/etc/os-release") // without it, the remedy is a general one
	return parseOSRelease(string(text))
}

func parseOSRelease(text string) system {
	fields := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		fields[name] = strings.Trim(value, `"'`)
	}
	major, _, _ := strings.Cut(fields["VERSION_ID"], ".")
	version, _ := strconv.Atoi(major) // a rolling release has none
	return system{ids: append([]string{fields["ID"]}, strings.Fields(fields["ID_LIKE"])...), version: version}
}

// remedy says how to install a major version of PostgreSQL. Zero is any that suits a new cluster.
// The system's own package is advised only where it is new enough, and would replace no PostgreSQL that is installed.
func (s system) remedy(major int, otherInstalled bool) string {
	is := func(id string) bool { return slices.Index(s.ids, id) == 0 }
	like := func(id string) bool { return slices.Contains(s.ids, id) }
	anyWillDo, exact := major == 0 && !otherInstalled, cmp.Or(major, downloadMajor)
	const addRepository = "add the PostgreSQL project's repository (" + downloadPage + ") and run "

	switch {
	case is("macos"):
		return fmt.Sprintf("run brew install postgresql@%d", exact)
	case is("alpine") && anyWillDo:
		return "run apk add postgresql"
	case is("alpine"):
		return fmt.Sprintf("run apk add postgresql%d", exact)
	case anyWillDo && (is("debian") && s.version >= 12 || is("ubuntu") && s.version >= 24):
		return "run apt install postgresql"
	case like("debian") || like("ubuntu"):
		return fmt.Sprintf(addRepository+"apt install postgresql-%d", exact)
	case is("amzn"):
		return fmt.Sprintf("run dnf install postgresql%d-server", exact)
	case anyWillDo && (is("fedora") || like("rhel") && s.version >= 10):
		return "run dnf install postgresql-server"
	case anyWillDo && like("rhel") && s.version >= 8:
		return fmt.Sprintf("run dnf module install postgresql:%d/server", oldestMajor)
	case like("rhel") || like("fedora"):
		return fmt.Sprintf(addRepository+"dnf install postgresql%d-server", exact)
	default:
		return fmt.Sprintf("install PostgreSQL %d (%s) with its programs on PATH", exact, downloadPage)
	}
}
