package recovery_test

import (
	"fmt"
	"time"

	"github.com/atelier/atelier/recovery"
)

func ExampleSupervisor() {
	supervisor := recovery.Supervisor{Policy: recovery.DefaultPolicy()}
	now := time.Unix(0, 0)
	if err := supervisor.Begin(now, recovery.Incident{Fault: "stall", CheckpointTick: 35, Tick: 40}); err != nil {
		fmt.Println("Try again:", err)
		return
	}
	for phase := supervisor.Phase(); phase != recovery.Idle; phase = supervisor.Advance(now) {
		fmt.Println(phase)
		now = now.Add(10 * time.Millisecond) // The caller carries the phase out here.
	}
	record := supervisor.Record()
	fmt.Printf("tick %d to %d in %v, %d attempt left\n", record.RestoredTick, record.ResumedTick, record.Recover, supervisor.AttemptsLeft())
	// Output:
	// retire
	// restore
	// replay
	// adopt
	// scene baseline
	// verify frame
	// tick 35 to 40 in 60ms, 1 attempt left
}

func ExampleWatchdog() {
	watchdog := recovery.Watchdog{Timeout: 3 * time.Second}
	now := time.Unix(0, 0)
	// On the verdict Probe a real caller asks its worker, and calls Answer when it replies.
	for watchdog.Poll(now) != recovery.Stalled {
		now = now.Add(watchdog.Interval())
	}
	fmt.Println("stalled after", watchdog.Silence(now))
	// Output: stalled after 3.1s
}
