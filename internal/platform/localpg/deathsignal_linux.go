package localpg

import "syscall"

// stopWithParent has the kernel ask the child for a fast shutdown when the
// thread that started it ends, however it ends.
func stopWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGINT }
