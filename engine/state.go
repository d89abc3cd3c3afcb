package engine

import (
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// State is everything that can be seen of the engine at one moment. It never changes.
type State struct {
	Document Document
	// Place is the ID of the place being edited.
	Place string
	// Scene is what the viewport shows, whether editing or playing.
	Scene   *presentation.Scene
	Library *loader.Library
	// Problems lists warnings about the file, missing assets, and what the renderer cannot draw.
	Problems diag.Problems
	Graphics Graphics
	Play     Play
	QA       QA
	// Notices holds the latest messages for the user, oldest first.
	Notices []Notice
}

// ShownPlace returns the place being edited, with any preview, or nil when no world is open.
func (s *State) ShownPlace() *world.Place {
	if s.Document.Shown == nil {
		return nil
	}
	return s.Document.Shown.Place(s.Place)
}

// Change is the set of the parts of a State that differ from the one before.
type Change uint32

// The parts of a State.
const (
	// WorldChanged is Document.World or Document.Shown.
	WorldChanged Change = 1 << iota
	// FileChanged is the rest of Document, and Library.
	FileChanged
	PlaceChanged
	SceneChanged
	ProblemsChanged
	GraphicsChanged
	// PlayChanged is all of Play but State and Events, which are Ticked, as is QA.LastTick.
	PlayChanged
	Ticked
	QAChanged
	NoticesChanged
	// Everything is what a new subscriber is told.
	Everything Change = 1<<iota - 1
)

// Has reports whether any of the parts changed.
func (c Change) Has(parts Change) bool { return c&parts != 0 }

// Document is the open world and its file.
type Document struct {
	// Serial rises each time another world is opened.
	Serial uint64
	// World is the committed world, or nil before one is opened. Shown is World with any preview on top.
	World, Shown *world.World
	// Path is empty until the world is first saved. Folder is where its assets are.
	Path, Folder string
	Dirty        bool
	// Undo and Redo are the labels of the history's steps; the next to be undone or redone is last.
	Undo, Redo []string
	// Conflict means that another program changed the file while there were unsaved edits.
	Conflict bool
	// OpenElsewhere means that another editor has the same file open.
	OpenElsewhere bool
	// Loading is set while a world is being opened.
	Loading *Progress
}

// Progress is how far a slow job has got.
type Progress struct {
	Label       string
	Done, Total int
}

// Notice is a message for the user. IDs rise from 1.
type Notice struct {
	ID    uint64
	Text  string
	Error bool
}

// GraphicsStatus says whether there are pictures.
type GraphicsStatus uint8

// The statuses. Editing and saving work in all of them.
const (
	GraphicsStarting GraphicsStatus = iota
	GraphicsReady
	GraphicsRecovering
	// GraphicsFailed waits for RetryGraphics.
	GraphicsFailed
	// GraphicsMissing means that the machine lacks the library or a driver, or that none was asked for.
	GraphicsMissing
)

func (s GraphicsStatus) String() string {
	return [...]string{"starting", "ready", "recovering", "failed", "missing"}[s]
}

// Graphics is the renderer's condition.
type Graphics struct {
	Status GraphicsStatus
	// Err says why it has failed or is missing; a *lack.Error includes the remedy.
	Err       error
	Adapter   string
	Software  bool
	FrameTime time.Duration
	// Building means that a revision is being prepared behind the last good picture.
	Building bool
	Restarts int
	PID      int
	// PipelinesBuilt and GPUObjects are the worker's counts at the latest verified frame.
	PipelinesBuilt, GPUObjects int
}

// PlayPhase is where a Play run stands.
type PlayPhase uint8

// The phases.
const (
	Stopped PlayPhase = iota
	Starting
	Running
	Paused
	Recovering
	// Recovered waits for Continue.
	Recovered
	// Failed waits for TryAgain.
	Failed
)

func (p PlayPhase) String() string {
	return [...]string{"stopped", "starting", "running", "paused", "recovering", "recovered", "failed"}[p]
}

// Active reports whether there is a Play run.
func (p PlayPhase) Active() bool { return p != Stopped }

// live reports whether there is a simulation that takes orders.
func (p PlayPhase) live() bool { return p == Running || p == Paused || p == Recovered }

// Play is the Play run.
type Play struct {
	Phase PlayPhase
	// State is the simulation's newest state, or nil before the first.
	State *simproto.Status
	// Events holds the latest things that happened in the simulation, oldest first.
	Events []state.Event
	// Step is what is being done while Recovering.
	Step recovery.Phase
	// Err says why the run has Failed.
	Err error
	// Recoveries lists this run's recoveries of either worker, refused and failed ones too.
	Recoveries   []recovery.Record
	AttemptsLeft int
	PID          int
	// AtRest means that the run is Paused, Recovered or Failed, with no edit, rewind, fault or scene still on its way.
	AtRest bool
	// Digest is that of the simulation's state while AtRest.
	Digest string
}

// QA is what testers set and watch.
type QA struct {
	Policy recovery.Policy
	// Armed lists the faults that have yet to strike, and Fired those of this run that have, each with its tick.
	Armed, Fired []fault.Fault
	Timeline     []Event
	// FirstTick and LastTick bound where Rewind can go.
	FirstTick, LastTick uint64
	// Ghost is the path of the run whose input is being replayed.
	Ghost []world.Vec3
}

// EventKind sorts the timeline's events.
type EventKind string

// The kinds of event.
const (
	CheckpointEvent EventKind = "checkpoint"
	FaultEvent      EventKind = "fault"
	RecoveryEvent   EventKind = "recovery"
	RevisionEvent   EventKind = "revision"
	GraphicsEvent   EventKind = "graphics"
	RewindEvent     EventKind = "rewind"
)

// Event is one mark on the timeline.
type Event struct {
	Kind EventKind
	Tick uint64
	At   time.Time
	Took time.Duration
	Text string
	// Phases are those of a recovery that succeeded.
	Phases []recovery.Span
	// Survived names the injected fault whose end this is, if that needed no new worker.
	Survived fault.Kind
}
