// Package repository keeps players, games and their history in PostgreSQL. All of the server's SQL is in the packages
// below it, one for each feature.
//
// It serves the Sternhalma server, whose internal types it takes and returns. Other programs should use the HTTP API,
// or read the tables that docs/database.md describes.
package repository

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/repository/internal/stores"
)

var (
	// ErrNotFound means that there is no such row.
	ErrNotFound = storage.ErrNotFound
	// ErrConflict means that another writer got there first and nothing was stored. Load again, and decide again.
	ErrConflict = storage.ErrConflict
)

// Store is a pool of connections to a migrated database. It is safe for concurrent use.
// No method keeps a connection after it returns.
type Store struct {
	released

	set stores.Set
}

// Open connects to the database at a postgres:// URL or a key=value string. Errors never show the password.
// It needs a session that can write, unless the URL sets target_session_attrs.
// It waits for as long as the URL's connect_timeout allows, or else 10 seconds.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	s := new(Store)
	if err := s.set.Open(ctx, databaseURL); err != nil {
		return nil, err
	}
	s.released = &s.set
	return s, nil
}

// Internal returns every query of the server, for its own use. What that has may change in any release.
func (s *Store) Internal() *stores.Set { return &s.set }
