package play

import (
	"cmp"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// maxCheckpoints bounds the checkpoints kept for rewinding; past it every other one is let go.
const maxCheckpoints = 64

// keptCheckpoint is a checkpoint, and the index in its log of the revision that it was taken in.
type keptCheckpoint = recovery.Checkpoint[int]

// revision is one version of the world, as the simulation is given it. Versions share all that did not change.
type revision struct {
	world  *world.World
	folder string
	// reloads is every asset that had changed on disk by then.
	reloads  []string
	scripts  scriptfile.Set
	products product.Set
}

func (r *revision) matches(w *document.Workspace) bool {
	return r != nil && r.world == w.Shown() && r.folder == w.Folder() && len(r.reloads) == len(w.Reloads()) &&
		maps.Equal(r.products, w.Library().Products())
}

// adoption is a revision that took effect once state tick was complete.
type adoption struct {
	tick state.Tick
	*revision
	// preview is set for an edit that was still being made, as by a drag.
	preview bool
}

// pathPoint is where one tick left the traveler.
type pathPoint struct {
	place    string
	position world.Vec3
	digest   string
	sound    *state.Soundscape
}

// runLog is all that is needed to bring a simulation to any tick of a run again.
type runLog struct {
	first, last state.Tick
	inputs      state.InputLog
	// parks may lie past last, and stay through a rollback or a rewind, so that no tick fails twice.
	parks []state.Park
	// path has an entry for each tick from first to last.
	path        []pathPoint
	adoptions   []adoption
	checkpoints []keptCheckpoint
	faults      []fault.Fault
	// events are those whose kind is Logged.
	events  []state.Event
	console []state.Log
	parked  []state.Parked
	// planned is the input that the run was started with, for as long as it has followed that.
	planned *InputLog
	// earlier is the play whose input this run repeats, if it does.
	earlier *earlierPlay
	// Once a run has stopped, final is its state at last, if that is known, and err says why it ended in Try again.
	final *simproto.Status
	err   error
}

func newRunLog(start *revision, began *simproto.Done, options Options, parks []state.Park) runLog {
	status := began.Status
	return runLog{
		first: status.Tick, last: status.Tick, planned: options.InputLog, earlier: options.earlier, parks: parks,
		path:      []pathPoint{{place: status.Place, position: status.Traveler.Position, digest: began.Digest}},
		adoptions: []adoption{{tick: status.Tick, revision: start}},
	}
}

func (l *runLog) current() *revision { return l.adoptions[len(l.adoptions)-1].revision }

// beforePreviews returns how many adoptions came before the previews that no tick has yet been played with.
func (l *runLog) beforePreviews() int {
	n := len(l.adoptions)
	for l.adoptions[n-1].preview && l.adoptions[n-1].tick == l.last {
		n--
	}
	return n
}

func (l *runLog) step(step simproto.Step) {
	l.last, l.inputs = step.Tick, l.inputs.Record(step.Tick, step.Input)
	l.events = append(l.events, step.Events...)
	l.addLogs(step.Logs)
	place := step.Place
	if previous := l.path[len(l.path)-1].place; previous == place {
		place = previous // One string serves the whole stay.
	}
	l.path = append(l.path, pathPoint{place: place, position: step.Position, digest: step.Digest, sound: step.Sound})
}

// replaceLastDigest replaces the digest of the last tick, if it has one and no edit has been adopted since.
func (l *runLog) replaceLastDigest(digest string) {
	last := len(l.path) - 1
	if l.path[last].digest != "" && l.path[last].digest != digest && l.adoptions[len(l.adoptions)-1].tick < l.last {
		l.path = slices.Clone(l.path)
		l.path[last].digest = digest
	}
}

// faultTookEffect moves the simulation's latest fault to the last tick. In real time, the worker may complete
// a tick or two after the fault is sent.
func (l *runLog) faultTookEffect() {
	for i, f := range slices.Backward(l.faults) {
		if f.Kind.NeedsPlay() && f.Kind != fault.CorruptCheckpoint {
			if f.When != fault.Revising {
				l.faults = slices.Clone(l.faults)
				l.faults[i].Tick = new(uint64(l.last))
			}
			return
		}
	}
}

func inTickOrder(first, second []fault.Fault) []fault.Fault {
	merged := slices.Concat(first, second)
	slices.SortStableFunc(merged, func(a, b fault.Fault) int { return cmp.Compare(*a.Tick, *b.Tick) })
	return merged
}

func (l *runLog) keep(p keptCheckpoint) {
	if len(l.checkpoints) >= maxCheckpoints {
		thinned := make([]keptCheckpoint, 0, maxCheckpoints)
		for i := 0; i < len(l.checkpoints); i += 2 {
			thinned = append(thinned, l.checkpoints[i])
		}
		l.checkpoints = thinned
	}
	l.checkpoints = append(l.checkpoints, p)
}

// until returns the log as it stood at a tick. Adding to the result leaves the original alone.
func (l *runLog) until(tick state.Tick) runLog {
	adoptions := shared.Without(l.adoptions, func(a adoption) bool { return a.tick > tick })
	return l.cut(tick, len(adoptions))
}

// backTo returns the log as it stood when a checkpoint was taken. The faults since then have used up
// attempts, so they stay, at its tick.
func (l *runLog) backTo(p *keptCheckpoint) runLog {
	back := l.cut(state.Tick(p.Tick), p.Source+1)
	back.faults = nil
	for _, f := range l.faults {
		back.faults = append(back.faults, fault.Fault{Kind: f.Kind, Tick: new(min(*f.Tick, p.Tick))})
	}
	return back
}

func (l *runLog) cut(tick state.Tick, adoptions int) runLog {
	return runLog{
		first: l.first, last: tick, earlier: l.earlier, parks: l.parks,
		inputs:      l.inputs.Until(tick),
		path:        slices.Clip(l.path[:tick-l.first+1]),
		adoptions:   slices.Clip(l.adoptions[:adoptions]),
		console:     slices.Clip(shared.Without(l.console, func(line state.Log) bool { return line.Tick > tick })),
		parked:      slices.Clip(shared.Without(l.parked, func(p state.Parked) bool { return p.Tick > tick })),
		events:      slices.Clip(shared.Without(l.events, func(e state.Event) bool { return e.Tick > tick })),
		checkpoints: slices.Clip(shared.Without(l.checkpoints, func(p keptCheckpoint) bool { return p.Tick > uint64(tick) || p.Source >= adoptions })),
		faults:      slices.Clip(shared.Without(l.faults, func(f fault.Fault) bool { return *f.Tick > uint64(tick) })),
	}
}
