package pgurl

import (
	"context"
	"errors"
	"os"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// ErrReadOnly means that a session cannot write.
	ErrReadOnly = errors.New("the database is read-only, as a standby is: name the primary in the URL, or list every host")

	credentials    = regexp.MustCompile(`^\w+://[^/@]*@`)
	sessionSetting = regexp.MustCompile(`(^|[?&\s])target_session_attrs\s*=`)
)

// choosesSession reports whether the user has said what kind of session will do. pgx does not tell "any" from nothing.
func choosesSession(url string) bool {
	return sessionSetting.MatchString(url) || os.Getenv("PGTARGETSESSIONATTRS") != ""
}

func requireWritable(ctx context.Context, conn *pgconn.PgConn) error {
	err := pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn)
	if errors.Is(err, pgconn.ErrReadOnlyConnection) {
		return ErrReadOnly
	}
	return err
}

// ForReading returns a URL that accepts a standby too, unless it already says what it accepts.
func ForReading(url string) string {
	const anySession = "target_session_attrs=any"
	switch {
	case choosesSession(url):
		return url
	case !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://"):
		return anySession + " " + url
	case strings.HasSuffix(url, "?"), strings.HasSuffix(url, "&"):
		return url + anySession
	case strings.Contains(credentials.ReplaceAllString(url, ""), "?"):
		return url + "&" + anySession
	default:
		return url + "?" + anySession
	}
}
