//go:build unix && !linux

package localpg

import "syscall"

// stopWithParent has no kernel support here. A PostgreSQL that outlives its
// server is taken over at the next start, by dataDir.claimCluster.
func stopWithParent(*syscall.SysProcAttr) {}
