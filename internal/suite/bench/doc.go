// Package bench measures real server processes on a durable PostgreSQL. It holds only benchmarks, and needs Linux.
//
// Each benchmark is one fixed scenario, so run it once:
//
//	go test -run '^$' -bench WakeUp -benchtime 1x ./internal/suite/bench
//
// A wrong reply fails a benchmark; a slow one only shows in its figures. docs/performance.md gives them.
//
// Those named AgainstPrevious compare this tree with the build that -previous names, and Citus takes a cluster's URL as -citus.
// Million reuses its databases if BENCH_ARCHIVE_DIR names a directory.
package bench
