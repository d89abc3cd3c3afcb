package graphics

import (
	"time"

	"github.com/atelier/atelier/presentation"
)

// Status says whether there are pictures.
type Status uint8

// The statuses. Editing and saving work in all of them.
const (
	Starting Status = iota
	Ready
	Recovering
	// Failed waits for Retry.
	Failed
	// Missing means that the machine lacks the library or a driver, or that none was asked for.
	Missing
)

func (s Status) String() string {
	return [...]string{"starting", "ready", "recovering", "failed", "missing"}[s]
}

// State is the renderer's condition.
type State struct {
	Status Status
	// Err says why it has failed or is missing; a *prereq.Error includes the remedy.
	Err      error
	Adapter  string
	Software bool
	// Preset is the quality that was asked for, and Suited the one that Automatic stands for on this adapter.
	Preset, Suited presentation.Preset
	FrameTime      time.Duration
	// Building means that a revision is being prepared behind the last good picture.
	Building bool
	Restarts int
	PID      int
	// PipelinesBuilt and GPUObjects are the worker's counts at the latest verified frame.
	PipelinesBuilt, GPUObjects int
}
