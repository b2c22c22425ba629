//go:build unix

package localpg

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var ubuntu22 = parseOSRelease("NAME=\"Ubuntu\"\nVERSION_ID=\"22.04\"\nID=ubuntu\nID_LIKE=debian\n")

func TestTheRemedyNamesAPackageThatIsNewEnough(t *testing.T) {
	t.Parallel()
	const rocky9 = `ID="rocky";ID_LIKE="rhel centos fedora";VERSION_ID="9.4"`
	for _, c := range []struct {
		release        string
		major          int
		otherInstalled bool
		want           string
	}{
		{"ID=ubuntu;ID_LIKE=debian;VERSION_ID=22.04", 0, false, "repository .* apt install postgresql-17$"},
		{"ID=ubuntu;ID_LIKE=debian;VERSION_ID=24.04", 0, false, "^run apt install postgresql$"},
		{"ID=ubuntu;ID_LIKE=debian;VERSION_ID=24.04", 15, false, "repository .* apt install postgresql-15$"},
		{"ID=linuxmint;ID_LIKE=ubuntu;VERSION_ID=21.3", 0, false, "repository .* apt install postgresql-17$"},
		{"ID=debian;VERSION_ID=11", 0, false, "repository .* apt install postgresql-17$"},
		{"ID=debian;VERSION_ID=12", 0, false, "^run apt install postgresql$"},
		{"ID=rhel;ID_LIKE=fedora;VERSION_ID=9.4", 0, false, "^run dnf module install postgresql:15/server$"},
		{rocky9, 0, false, "^run dnf module install postgresql:15/server$"},
		{rocky9, 0, true, "repository .* dnf install postgresql17-server$"},
		{"ID=rhel;ID_LIKE=fedora;VERSION_ID=10.0", 0, false, "^run dnf install postgresql-server$"},
		{"ID=fedora;VERSION_ID=42", 0, false, "^run dnf install postgresql-server$"},
		{"ID=amzn;ID_LIKE=fedora;VERSION_ID=2023", 16, false, "^run dnf install postgresql16-server$"},
		{"ID=alpine;VERSION_ID=3.21.0", 16, false, "^run apk add postgresql16$"},
		{"ID=macos", 0, true, "^run brew install postgresql@17$"},
		{"", 16, false, "^install PostgreSQL 16 .* on PATH$"},
	} {
		system := parseOSRelease(strings.ReplaceAll(c.release, ";", "\n"))
		assert.Regexp(t, c.want, system.remedy(c.major, c.otherInstalled), "%+v", c)
	}
}
