package engine

import (
	"fmt"
	"time"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
)

const (
	// heartbeat renews the held input well before it lapses, and is when checkpoints are asked for.
	heartbeat = 200 * time.Millisecond
	// scriptedCaptures is how many ticks lie between the checkpoints of a scripted run.
	scriptedCaptures = 60
	// A worker that is compiling a world is allowed compilingTimeout, and a second for each so many bytes.
	compilingTimeout = 3 * time.Second
	bytesPerSecond   = 512 << 10
)

// run is the part of the player that lasts for one Play run.
type run struct {
	options    PlayOptions
	phase      PlayPhase
	err        error
	status     *simproto.Status
	digest     string
	events     []state.Event
	scene      *presentation.Scene
	receiver   presentation.Receiver
	supervisor recovery.Supervisor
	keeper     recovery.Keeper[int]
	journey    journey
	script     *Script
	held       state.Input
	// goal is how the simulation should be running, or nil for not at all.
	goal *simproto.Run
	// rewindTo is where to go once the worker is free. Future is the log as it was before rewinding.
	rewindTo *state.Tick
	future   *runLog
	// refused is a revision that the simulation would not adopt.
	refused *revision
	// warmedFor is the place whose gateways have been warmed, and warmedIn the revision.
	warmedFor string
	warmedIn  *revision
}

// tenure is the part of the player that lasts for one worker.
type tenure struct {
	sim    *simulation
	reader *presentation.Reader
	// running is the goal that the worker has been given, until it answers.
	running *simproto.Run
	pauses  int
	// adopting is the revision on its way to the worker, and seeking is set while its past is replayed.
	adopting *revision
	seeking  bool
	// unshown means that the worker has answered from a state whose scene is still to come.
	unshown bool
	// afterScene and afterCapture run when the next of each arrives.
	afterScene, afterCapture func()
	asides                   map[uint64]func(*simproto.Checkpoint)
	sabotage                 *sabotage
	withholding              *withholding
}

// player supervises the simulation worker.
type player struct {
	*board
	graphics  *graphics
	workspace *workspace
	traps     *injector
	run
	tenure
	// log outlives its run, to be saved or replayed.
	log      runLog
	ghost    ghost
	previous *simulation
	// generation numbers presentation channels, and sequence inputs; neither ever goes back.
	generation, sequence uint64
	pulse, deadline      alarm
}

func (p *player) describe() Play {
	play := Play{
		Phase: p.phase, State: p.status, Events: p.events, Step: p.supervisor.Phase(), Err: p.err, Digest: p.digest,
		Recoveries: p.recoveries, AttemptsLeft: p.policy.Attempts,
	}
	if p.phase.Active() {
		play.AttemptsLeft = p.supervisor.AttemptsLeft()
	}
	if p.sim != nil {
		play.PID = p.sim.pid()
	}
	return play
}

func (p *player) setPhase(phase PlayPhase) {
	p.phase = phase
	p.graphics.viewport.held = phase == Recovering
	p.mark(PlayChanged)
}

func (p *player) atRest() bool {
	if p.phase == Failed {
		return true
	}
	ticking := p.goal != nil || (p.running != nil && !p.followsRoom())
	return p.phase.live() && !ticking && p.pauses == 0 && !p.seeking && p.rewindTo == nil && p.adopting == nil &&
		!p.unshown && p.afterScene == nil && p.sabotage == nil && p.withholding == nil
}

func (p *player) begin(options PlayOptions) {
	p.run = run{options: options, script: options.Script}
	p.supervisor.Policy, p.keeper.Verify = p.policy, checkpoint.Verify
	p.journey = p.openJourney(options)
	p.log = runLog{}
	p.setPhase(Starting)
	p.mark(Ticked | QAChanged)
	p.deadline.set(p.loop, recovery.AttemptDeadline, func() {
		p.fail(fmt.Errorf("the simulation did not start within %v", recovery.AttemptDeadline))
	})
	if err := p.spawn(); err != nil {
		p.fail(err)
		return
	}
	start := simproto.Start{Place: options.Place, Journey: p.journey.latest}
	if spawn := options.Spawn; spawn != nil {
		start.Spawn = &simproto.Spawn{Position: spawn.Position, Yaw: spawn.Yaw}
	}
	p.options.Resume = start.Journey
	first := p.newestRevision()
	p.startSimulation(first, start, func(began *simproto.Done) {
		p.log = newRunLog(first, began)
		p.tick = p.log.last
		p.afterCapture = func() { p.joinRoom(func() { p.present(p.began) }) }
		p.capture()
	})
}

func (p *player) began() {
	p.deadline.cancel()
	p.resume(Paused)
	if !p.options.Paused {
		p.aim(p.realTime())
	}
	p.beat()
}

func (p *player) spawn() error {
	s := &simulation{handle: p.handle, awaited: map[uint64]func(*simproto.Done){}}
	var err error
	s.child, err = spawn[simproto.Request](p.loop, worker.Spec{Kind: worker.Simulation}, func(reply simproto.Reply) { s.handle(reply) }, p.lost)
	if err != nil {
		return err
	}
	p.sim = s
	p.asides = map[uint64]func(*simproto.Checkpoint){}
	p.mark(PlayChanged)
	return nil
}

// startSimulation starts or restores, with a presentation channel of its own. Nothing of it is shown, and
// no tick of it is logged, until present is called.
func (p *player) startSimulation(r *revision, start simproto.Start, then func(*simproto.Done)) {
	p.generation++
	start.Generation, start.Quiet, p.seeking = p.generation, true, true
	p.keeper.Abandon()
	p.sim.start(r, start, func(answer *simproto.Done, err error) {
		if err != nil {
			p.startRefused(start, err)
			return
		}
		if answer.Warning != "" {
			p.inform(answer.Warning)
		}
		p.reader = presentation.NewReader(start.Generation, &p.receiver)
		started := p.sim
		then(answer)
		if !started.watched && !started.retired {
			started.watched = true
			started.watch(simproto.Request{Probe: new(simproto.Probe)}, p.timeout)
		}
	})
}

func (p *player) startRefused(start simproto.Start, cause error) {
	switch {
	case start.Checkpoint != nil:
		cause = fmt.Errorf("the checkpoint was refused: %w", cause)
	case start.Journey != nil:
		cause = fmt.Errorf("the saved journey cannot be resumed, so Try again starts a new one: %w", cause)
		p.journey.refused()
	}
	p.fail(cause)
}

// timeout is the watchdog's. Compiling a world or projecting its first scene is slow but is not a stall.
func (p *player) timeout() time.Duration {
	if !p.seeking && p.adopting == nil && p.afterScene == nil {
		return p.policy.Watchdog
	}
	size := len(p.log.current().encoded)
	if p.adopting != nil {
		size = max(size, len(p.adopting.encoded))
	}
	return max(p.policy.Watchdog, compilingTimeout) + time.Duration(size/bytesPerSecond)*time.Second
}

// present shows the simulation as it now is, then carries on.
func (p *player) present(then func()) {
	p.sim.pause(func(answer *simproto.Done) {
		p.seeking, p.afterScene = false, then
		p.rested(answer)
	})
}

// resume hands a worker that has been brought to the right tick its script and traps.
func (p *player) resume(phase PlayPhase) {
	script := &simproto.Script{}
	if s := p.script; s != nil {
		script = &simproto.Script{Entries: s.Inputs, Until: s.Until, Checkpoints: s.Checkpoints, Every: scriptedCaptures}
	}
	p.sim.Send(simproto.Request{Script: script})
	p.traps.rearm = true
	p.setPhase(phase)
}

func (p *player) scripted() bool { return p.script != nil && p.tick < p.script.Until }

func (p *player) realTime() *simproto.Run {
	if p.scripted() {
		return &simproto.Run{Until: p.script.Until}
	}
	return new(simproto.Run)
}

func (p *player) inRealTime() bool { return p.phase == Running && p.goal != nil && !p.goal.Fast }

func (p *player) aim(goal *simproto.Run) {
	if p.goal = goal; goal == nil {
		p.setPhase(Paused)
		return
	}
	goal.Digests = p.script != nil && p.script.Digests
	p.setPhase(Running)
}

// advance brings a live worker into line with the document and the goal.
func (p *player) advance() {
	if !p.phase.live() || p.seeking || p.afterScene != nil {
		return
	}
	if p.rewindTo != nil {
		p.steer(nil)
		if p.running == nil && p.pauses == 0 && p.adopting == nil && p.sabotage == nil {
			p.rewind()
		}
		return
	}
	if p.adopting == nil && p.outdated() {
		p.adoptNewest(p.traps.revising, func(err error) {
			if err != nil {
				p.complain("Play goes on without the last edit", err)
			}
		})
	}
	switch {
	case p.goal == nil && p.followsRoom():
		p.steer(keepingUp)
	case p.running != nil || p.goal == nil:
		p.steer(p.goal)
	case p.sabotage == nil && (!p.goal.Fast || (p.adopting == nil && !p.traps.busy())):
		p.steer(p.goal)
	}
	if place, current := p.status.Place, p.log.current(); place != p.warmedFor || current != p.warmedIn {
		p.warmedFor, p.warmedIn = place, current
		p.graphics.warmBeyond(current.world, place, p.workspace.library)
	}
}

// steer gives the worker a goal, if it has another.
func (p *player) steer(goal *simproto.Run) {
	switch {
	case p.pauses > 0 || goal == p.running:
	case goal == nil:
		p.pauseWorker()
	default:
		p.running = goal
		p.sendInput()
		p.sim.run(*goal, func(answer *simproto.Done) { p.ran(goal, answer) })
	}
}

func (p *player) pauseWorker() {
	p.pauses++
	p.sim.pause(func(*simproto.Done) { p.pauses-- })
}

func (p *player) ran(goal *simproto.Run, answer *simproto.Done) {
	if p.running == goal {
		p.running = nil
	}
	p.rested(answer)
	if err := refusal(answer); err != nil {
		p.fail(err)
	} else if p.goal == goal && goal.Until != 0 && answer.Status.Tick >= goal.Until {
		p.aim(nil)
	}
}

func (p *player) rested(answer *simproto.Done) {
	p.status, p.digest, p.unshown = &answer.Status, answer.Digest, true
	p.mark(Ticked | PlayChanged)
}

func (p *player) sendInput() {
	if p.running != nil {
		p.sequence++
		p.sim.Send(simproto.Request{Input: &simproto.Input{Sequence: p.sequence, Input: p.held}})
	}
}

func (p *player) beat() {
	if p.phase.live() && !p.seeking {
		if p.held != (state.Input{}) {
			p.sendInput()
		}
		if !p.scripted() && p.uncaptured() {
			p.capture()
		}
	}
	p.pulse.set(p.loop, heartbeat, p.beat)
}

func (p *player) newestRevision() *revision {
	w := p.workspace
	return &revision{world: w.shown(), folder: w.folder, reloads: w.reloads}
}

func (p *player) outdated() bool {
	return !p.log.current().matches(p.workspace) && !p.refused.matches(p.workspace)
}

// adoptNewest gives the simulation the world as it is shown. Edits made meanwhile wait for the next turn.
func (p *player) adoptNewest(sending func(), then func(error)) {
	next, began := p.newestRevision(), p.now()
	p.adopting = next
	p.sim.adopt(p.log.current(), next, sending, func(answer *simproto.Done, err error) {
		p.adopting = nil
		if err != nil {
			p.refused = next
		} else {
			p.log.adoptions = append(p.log.adoptions, adoption{tick: answer.Status.Tick, revision: next})
			p.releaseEncodings()
			p.rested(answer)
			if p.workspace.preview == nil {
				p.note(RevisionEvent, p.now().Sub(began), "Adopted an edit")
			}
		}
		then(err)
	})
}

// retire releases input and fences the worker. Then, if set, runs once it has been reaped.
func (p *player) retire(then func()) {
	for _, waiting := range p.asides {
		waiting(&simproto.Checkpoint{Error: "the simulation ended before it was captured"})
	}
	if p.sim != nil {
		p.previous = p.sim
	}
	p.tenure, p.held, p.goal, p.rewindTo = tenure{}, state.Input{}, nil, nil
	p.keeper.Abandon()
	p.mark(PlayChanged)
	if p.previous != nil {
		p.previous.retire(then)
	}
}

func (p *player) stop() {
	if !p.phase.Active() {
		return
	}
	p.pulse.cancel()
	p.deadline.cancel()
	p.leaveRoom()
	p.log = p.closedLog()
	p.saveJourneyLast()
	p.retire(nil)
	p.graphics.coolDown()
	p.run = run{options: p.options}
	p.setPhase(Stopped)
	p.mark(Ticked | QAChanged)
}

// forgetRun drops what was kept of the last run, whose world has been closed.
func (p *player) forgetRun() {
	p.log, p.ghost = runLog{}, ghost{}
	p.beginRun()
}
