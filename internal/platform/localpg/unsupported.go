//go:build !unix

package localpg

import (
	"context"
	"errors"
	"runtime"
)

var errUnsupported = errors.New("the built-in PostgreSQL does not run on " + runtime.GOOS +
	": install PostgreSQL and use --database-url")

// Server is never running on this system.
type Server struct{}

// Start always fails on this system.
func Start(context.Context, Config) (*Server, error) { return nil, errUnsupported }

// Attach always fails on this system.
func Attach(string) (string, error) { return "", errUnsupported }

// Clients always fails on this system.
func Clients(context.Context, string) (bin string, env []string, err error) {
	return "", nil, errUnsupported
}

// URL is empty on this system.
func (*Server) URL() string { return "" }

// Stop has nothing to stop on this system.
func (*Server) Stop() error { return nil }
