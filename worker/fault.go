package worker

import (
	"sync/atomic"
	"syscall"
)

// Stall blocks the calling goroutine in a busy loop for ever. It is the stall fault, run in the child.
func Stall() {
	var spins atomic.Uint64
	for {
		spins.Add(1)
	}
}

// Crash ends the process as an unhandled failure would. It is the crash fault, run in the child.
func Crash() {
	go panic("injected crash")
	select {}
}

// Freeze stops the child until it is killed. Like Kill, it goes through the child's own handle, so it
// can never reach another process that has inherited the number.
func (p *Process[Command]) Freeze() {
	_ = p.child.Process.Signal(syscall.SIGSTOP) // Fails only when the child has already gone.
}
