// Package pgurl reads database URLs without ever showing their passwords, and finds the primary among their hosts.
package pgurl

import (
	"cmp"
	"errors"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// defaultConnectTimeout is long enough for a database that has to wake up.
const defaultConnectTimeout = 10 * time.Second

var (
	errInvalid = errors.New("the database URL is not valid: it should look like postgres://user:password@host:5432/database, " +
		"with any @ : / ? % or space in the password percent-encoded, and any files that it names must be readable")

	// These match a host or database that is really the end of a password, and then the true host.
	misplacedHost = regexp.MustCompile(`^[^/]*@`)
	misplacedPath = regexp.MustCompile(`@.*[:/]`)
	settingName   = regexp.MustCompile(`^[\pL\w.$]+$`)
)

// Parse reads a postgres:// URL or a key=value string, which may have pool_* settings.
// Its connections must be able to write, unless it sets target_session_attrs.
//
// Its error never quotes the text, as pgx's does: pgx cannot always find the password in a malformed URL. It also refuses
// what pgx would misread so that a password became the name of a host, database or setting, since later errors show those.
func Parse(url string) (*pgxpool.Config, error) {
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil || misplacedHost.MatchString(cfg.ConnConfig.Host) || misplacedPath.MatchString(cfg.ConnConfig.Database) {
		return nil, errInvalid
	}
	for name := range cfg.ConnConfig.RuntimeParams {
		if !settingName.MatchString(name) {
			return nil, errInvalid
		}
	}
	if cfg.ConnConfig.ValidateConnect == nil && !choosesSession(url) {
		cfg.ConnConfig.ValidateConnect = requireWritable
	}
	return cfg, nil
}

// Bounded returns a copy of cfg whose attempts to connect end: after its connect_timeout, or else after 10 seconds.
func Bounded(cfg *pgconn.Config) *pgconn.Config {
	bounded := cfg.Copy()
	bounded.ConnectTimeout = cmp.Or(cfg.ConnectTimeout, defaultConnectTimeout)
	return bounded
}

// Describe names the user, the first host and the database that cfg leads to, for a log.
func Describe(cfg *pgconn.Config) string {
	place := cfg.Host // a socket's directory
	if !strings.HasPrefix(place, "/") {
		place = net.JoinHostPort(cfg.Host, strconv.Itoa(int(cfg.Port)))
	}
	return cmp.Or(cfg.Database, cfg.User) + " at " + place + " as " + cfg.User
}
