//go:build unix

package walk

import "syscall"

const noBlocking = syscall.O_NONBLOCK
