// Package chaos has only tests. They run real server processes and a real PostgreSQL, break them and the connections
// between them, and check that nothing is lost. docs/faults.md says what they cover and how to run more.
package chaos
