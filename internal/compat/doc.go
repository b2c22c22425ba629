// Package compat tests that data stored by each release opens in this version.
//
// A directory in testdata is what one release left behind: its database, its records, and its replies about them.
// A real server wrote it, and it never changes. docs/contributing.md says how a release adds its own.
package compat
