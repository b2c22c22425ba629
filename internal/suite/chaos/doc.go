// Package chaos has only tests. They run real server processes and a real PostgreSQL, break them and the connections
// between them, and check that nothing is lost. docs/performance.md says what they cover and how to run more.
// All but the tests of starting up need -tags long.
//
// # The fault run
//
// Two servers share a durable PostgreSQL with a synchronous standby, which the test starts whatever TEST_DATABASE_URL says.
// Their URLs list the hosts in opposite orders. Each server has a loopback proxy in front of it, and one before each host.
//
// Six pairs of players play short games at 20 seconds a turn. For every ply, each server is sent a different move at the same
// moment, while a third client reads the game. A long poll and a stream follow each game. A client that gets a 503 or no
// reply repeats its request on the other server. Every third game comes from matchmaking, with renewals sent to both servers.
// Every other game has offers and takebacks, each sent to both servers and again later, and ends in a draw.
//
// At the end, the stored moves must be exactly the acknowledged ones, and every follower must have seen exactly the stored events.
// Nobody may have lost on time or got a 500. Porcupine must find each game linearizable, and "sternhalma verify" must be clean.
//
// Faults come one at a time, and the test fails unless it sees each take effect. The seed decides their order, their victims and
// the moves, but not the timing, so totals differ between runs. After its checks, the test spoils the evidence in several ways,
// and requires the checks to notice. With synchronous_commit=off in the servers' URL, it fails on moves lost in a crash.
package chaos
