package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/engine/sound"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
)

const (
	// heartbeatInterval is how often the held input is renewed, and a checkpoint is asked for if one is due.
	heartbeatInterval = 200 * time.Millisecond
	// scriptedCaptures is how many ticks lie between the checkpoints of a scripted run.
	scriptedCaptures = 60
	// A worker that is compiling a world is allowed compilingTimeout, and a second for each so many bytes and objects.
	compilingTimeout = 3 * time.Second
	bytesPerSecond   = 512 << 10
	objectsPerSecond = 4000
)

// run is the part of the Supervisor that lasts for one Play run.
type run struct {
	options  Options
	phase    Phase
	err      error
	status   *simproto.Status
	digest   string
	events   []state.Event
	scene    *presentation.Scene
	receiver presentation.Receiver
	attempts recovery.Supervisor
	keeper   recovery.Keeper[int]
	journey  journey
	inputLog *InputLog
	held     state.Input
	// goal is how the simulation should be running, or nil for not at all.
	goal *simproto.Run
	// rewindTo is where to go once the worker is free. Future is the log as it was before rewinding.
	rewindTo *state.Tick
	future   *runLog
	// suspect was running when the worker was last lost, which may not have been its doing.
	suspect state.Park
	// refused is a revision that the simulation would not adopt.
	refused *revision
	// preloadedFor is the place whose destinations have been preloaded, and preloadedIn the revision.
	preloadedFor string
	preloadedIn  *revision
	// preloadedModels counts those that scripts have asked for.
	preloadedModels int
}

// workerState is the part of the Supervisor that lasts for one worker.
type workerState struct {
	sim *simulation
	// memory holds its marker.
	memory *worker.Memory
	reader *presentation.Reader
	// running is the goal that the worker has been given, until it answers.
	running *simproto.Run
	pauses  int
	// adopting is the revision on its way to the worker, and seeking is set while its past is replayed.
	adopting *revision
	seeking  bool
	// scenePending means that the worker has answered from a state whose scene is still to come.
	scenePending bool
	// afterScene and afterCapture run when the next of each arrives.
	afterScene, afterCapture func()
	extraCaptures            map[uint64]func(*simproto.Checkpoint)
	injection                *child.Injection
	withholding              *withholding
}

// Supervisor runs the simulation worker. It is used on the loop only.
type Supervisor struct {
	*shared.Shared
	graphics  *graphics.Supervisor
	sound     *sound.Player
	workspace *document.Workspace
	traps     Injector
	// room, if set, is where runs take place.
	room    RoomLink
	consent consent
	run
	workerState
	// log outlives its run, to be saved or replayed.
	log      runLog
	ghost    ghost
	storage  storage
	previous *simulation
	// generation numbers presentation channels, and sequence inputs; neither ever goes back.
	generation, sequence     uint64
	heartbeatTimer, deadline loop.Timer
}

// Scene is the run's newest scene, or nil.
func (p *Supervisor) Scene() *presentation.Scene { return p.scene }

// Describe returns the run's state, all but AtRest.
func (p *Supervisor) Describe() State {
	described := State{
		Phase: p.phase, State: p.status, Events: p.events, Step: p.attempts.Phase(), Err: p.err, Digest: p.digest,
		Recoveries: p.Recoveries, AttemptsLeft: p.Policy.Attempts, Console: slices.Clip(p.log.console),
	}
	if p.phase.Active() {
		described.AttemptsLeft, described.Unconfined = p.attempts.AttemptsLeft(), p.needsConsent()
	}
	if p.sim != nil {
		described.PID = p.sim.LivePID()
	}
	return described
}

func (p *Supervisor) setPhase(phase Phase) {
	p.phase = phase
	p.graphics.Hold(phase == Recovering)
	p.Mark(shared.PlayChanged)
}

// AtRest reports whether the run is still, with no edit, rewind or scene on its way.
func (p *Supervisor) AtRest() bool {
	if p.phase == Failed {
		return true
	}
	ticking := p.goal != nil || (p.running != nil && !p.followsRoom())
	return p.phase.live() && !ticking && p.pauses == 0 && !p.seeking && p.rewindTo == nil && p.adopting == nil && !p.workspace.Building() &&
		!p.scenePending && p.afterScene == nil && p.injection == nil && p.withholding == nil
}

func (p *Supervisor) start(options Options) error {
	if err := p.workspace.Ready(); err != nil {
		return err
	}
	if options.Place != "" && p.workspace.Shown().Place(options.Place) == nil {
		return fmt.Errorf("the world has no place %q", options.Place)
	}
	if options.Room == nil && options.InputLog == nil {
		options.Room = p.room
	}
	p.end()
	p.consent.foreign = p.consent.foreign || options.Foreign
	p.graphics.ResetAttempts()
	p.begin(options)
	return nil
}

func (p *Supervisor) begin(options Options) {
	if stored := p.openStorage(options); options.InputLog == nil {
		options.Storage = stored
	}
	p.run = run{options: options, inputLog: options.InputLog}
	p.attempts.Policy, p.keeper.Verify = p.Policy, checkpoint.Verify
	p.journey = p.openJourney(options)
	p.log = runLog{}
	if options.InputLog != nil {
		p.log.parks = options.InputLog.Parks
	}
	p.ClearRun()
	p.traps.BeginRun()
	p.setPhase(Starting)
	p.Mark(shared.Ticked | shared.QAChanged)
	p.launch()
}

// launch starts a run's first worker, unless the user has to be asked first, or generators have yet to make its floors.
func (p *Supervisor) launch() {
	if p.needsConsent() != nil || p.workspace.Building() {
		return
	}
	options := p.options
	p.deadline.Set(p.Loop, recovery.AttemptDeadline, func() {
		p.fail(fmt.Errorf("the simulation did not start within %v", recovery.AttemptDeadline))
	})
	if err := p.spawn(); err != nil {
		p.fail(err)
		return
	}
	start := simproto.Start{Place: options.Place, Journey: p.journey.latest, Storage: options.Storage}
	if spawn := options.Spawn; spawn != nil {
		start.Spawn = &simproto.Spawn{Position: spawn.Position, Yaw: spawn.Yaw}
	}
	p.options.Resume = start.Journey
	first := p.newestRevision()
	p.startSimulation(first, start, func(began *simproto.Done) {
		p.log = newRunLog(first, began, options, p.log.parks)
		p.Tick = p.log.last
		p.afterCapture = func() { p.joinRoom(func() { p.present(p.began) }) }
		p.capture()
	})
}

func (p *Supervisor) began() {
	p.deadline.Cancel()
	p.resume(Paused)
	if !p.options.Paused {
		p.setGoal(p.realTime())
	}
	p.heartbeat()
}

func (p *Supervisor) spawn() error {
	s := &simulation{loop: p.Loop, handle: p.handle, awaited: map[uint64]func(*simproto.Done){}}
	var err error
	if p.memory, err = worker.NewMemory(simproto.CallMarkerBytes); err != nil {
		return err
	}
	spec := worker.Spec{Kind: worker.Simulation, Shared: p.memory.File, Files: true}
	if s.Child, err = child.Spawn[simproto.Request](p.Loop, spec, func(reply simproto.Reply) { s.handle(reply) }, p.failed); err != nil {
		return err
	}
	s.marker = p.memory.Bytes
	s.Progress, p.sim = s.marker.Progress, s
	p.extraCaptures = map[uint64]func(*simproto.Checkpoint){}
	p.Mark(shared.PlayChanged)
	return nil
}

// startSimulation starts or restores, with a presentation channel of its own. Nothing of it is shown, and
// no tick of it is logged, until present is called.
func (p *Supervisor) startSimulation(r *revision, start simproto.Start, then func(*simproto.Done)) {
	p.generation++
	start.Generation, start.Quiet, p.seeking = p.generation, true, true
	start.Watch, start.Parks = p.options.Watch, p.log.parks
	p.keeper.Abandon()
	p.sim.start(r, start, func(answer *simproto.Done, err error) {
		if err != nil {
			p.startRefused(start, err)
			return
		}
		if answer.Warning != "" {
			p.Notify(answer.Warning)
		}
		p.reader = presentation.NewReader(start.Generation, &p.receiver)
		started := p.sim
		started.objects = answer.Objects
		then(answer)
		if !started.watched && !started.Retired() {
			started.watched = true
			started.Watch(simproto.Request{Probe: new(simproto.Probe)}, p.timeout)
		}
	})
}

func (p *Supervisor) startRefused(start simproto.Start, cause error) {
	switch _, missing := errors.AsType[*prereq.Error](cause); {
	case missing:
		// The checkpoint or the journey is not at fault, and stays as it is.
	case start.Checkpoint != nil:
		cause = fmt.Errorf("the checkpoint was refused: %w", cause)
	case start.Journey != nil:
		cause = fmt.Errorf("the saved journey cannot be resumed, so Try again starts a new one: %w", cause)
		p.journey.refused()
	}
	p.fail(cause)
}

// timeout is the watchdog's. Compiling a world or projecting its first scene is slow but is not a stall.
func (p *Supervisor) timeout() time.Duration {
	if !p.seeking && p.adopting == nil && p.afterScene == nil {
		return p.Policy.Watchdog
	}
	// A few bytes of a scatter may expand to a forest.
	size, objects := p.sim.worldBytes+p.sim.editBytes, p.sim.objects
	if edited := p.workspace.Effective(); edited != nil {
		objects = max(objects, edited.Objects.Len())
	}
	return max(p.Policy.Watchdog, compilingTimeout) + time.Duration(size/bytesPerSecond+objects/objectsPerSecond)*time.Second
}

// present shows the simulation as it now is, then carries on.
func (p *Supervisor) present(then func()) {
	p.sim.pause(func(answer *simproto.Done) {
		p.seeking, p.afterScene = false, then
		p.noteStatus(answer)
	})
}

// resume hands a worker that has been brought to the right tick its input log and traps.
func (p *Supervisor) resume(phase Phase) {
	inputLog := &simproto.InputLog{}
	if s := p.inputLog; s != nil {
		inputLog = &simproto.InputLog{Entries: s.Inputs, Until: s.Until, Checkpoints: s.Checkpoints, Every: scriptedCaptures}
	}
	p.sim.Send(simproto.Request{InputLog: inputLog})
	p.traps.Rearm()
	p.setPhase(phase)
}

// retire releases input and fences the worker. Then, if set, runs once it has been reaped.
func (p *Supervisor) retire(then func()) {
	for _, waiting := range p.extraCaptures {
		waiting(&simproto.Checkpoint{Error: "the simulation ended before it was captured"})
	}
	if p.sim != nil {
		p.previous = p.sim
	}
	if p.memory != nil {
		_ = p.memory.Close() // It holds nothing that closing could lose.
	}
	p.workerState, p.held, p.goal, p.rewindTo = workerState{}, state.Input{}, nil, nil
	p.keeper.Abandon()
	p.Mark(shared.PlayChanged)
	if p.previous != nil {
		p.previous.Retire(then)
	}
}

// Stop ends the run, if there is one, and disarms its faults.
func (p *Supervisor) Stop() {
	if p.phase.Active() {
		p.traps.Disarm()
	}
	p.end()
}

func (p *Supervisor) end() {
	if !p.phase.Active() {
		return
	}
	p.heartbeatTimer.Cancel()
	p.deadline.Cancel()
	p.leaveRoom()
	p.log = p.closedLog()
	p.saveJourneyLast()
	p.writeStorage()
	p.retire(nil)
	p.graphics.EndPreload()
	p.sound.Silence()
	p.run = run{options: p.options}
	p.setPhase(Stopped)
	p.Mark(shared.Ticked | shared.QAChanged)
}

// Forget stops the run and drops its recording, for when its world is closed.
func (p *Supervisor) Forget() {
	p.Stop()
	p.writeStorage()
	p.log, p.ghost, p.storage = runLog{}, ghost{}, storage{}
	p.consent = consent{foreign: p.room != nil}
	p.ClearRun()
}
