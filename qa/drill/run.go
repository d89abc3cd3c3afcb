package drill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/sound"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world/edit"
)

// Options says how drills are run.
type Options struct {
	// NoGraphics recovers without a renderer, and so without verifying a frame. A drill with no faults needs none.
	NoGraphics bool
	// Digests records every tick's digest, which Result.SaveCapsule needs.
	Digests bool
	// Sounds records what the traveler hears, which Result.Audio needs.
	Sounds bool
	// AllowUnconfined lets Replay run a capsule's scripts on a machine that cannot confine them.
	AllowUnconfined bool
	// OpenRoom makes the private room of a drill that asks for one.
	OpenRoom func(ctx context.Context, scripted *engine.Engine, travelers int) (Room, error)
}

// Room is a private room, with its other travelers already in it.
type Room interface {
	// Link is the connection of the scripted traveler.
	Link() play.RoomLink
	// Publish makes the scripted engine's world the room's next revision.
	Publish(ctx context.Context) error
	// Converge waits, once the script has ended, until every traveler agrees on the shared state. Its error
	// says on what they do not.
	Converge(ctx context.Context) error
	Close()
}

// Run runs a drill in an engine of its own. An error means that it could not be tried, not that it failed.
func Run(ctx context.Context, plan *Plan, options Options) (*Result, error) {
	r, err := newRunner(ctx, plan, options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.run(ctx, plan)
}

// runner is a headless engine, in which a plan and its variations can be run one after another.
type runner struct {
	*engine.Engine
	options Options
	// unusableModels fails every run: without a model, the traveler walks through what it should be stopped by.
	unusableModels diag.Problems
}

func newRunner(ctx context.Context, plan *Plan, options Options) (*runner, error) {
	options.NoGraphics = options.NoGraphics || len(plan.Drill.Faults) == 0
	r := &runner{Engine: engine.New(engine.Options{NoGraphics: options.NoGraphics}), options: options}
	if err := r.Document.OpenWorld(ctx, plan.worlds[0], plan.folder); err != nil {
		r.Close()
		return nil, err
	}
	r.unusableModels = drillfile.CheckModels(plan.worlds, r.State().Library)
	return r, nil
}

func (r *runner) run(ctx context.Context, plan *Plan) (*Result, error) {
	began := time.Now()
	room, err := r.start(ctx, plan)
	defer func() {
		r.Play.Stop()
		if room != nil {
			room.Close()
		}
	}()
	if err != nil {
		return nil, err
	}
	result := &Result{Drill: plan.Name, Passed: true, plan: plan, room: room}
	for _, problem := range r.unusableModels {
		result.fail(0, "%s", problem.Message)
	}
	end, err := follow(ctx, r.Engine, plan, plan.Drill.Ticks, result)
	if err != nil {
		return nil, err
	}
	if room != nil && end.Play.Phase != play.Failed {
		err := room.Converge(ctx)
		if result.Room = (&RoomResult{Converged: err == nil}); err != nil {
			result.fail(end.Play.State.Tick, "the room did not converge: %v", err)
		}
	}
	if result.recording, err = r.Play.Recording(); err != nil && !errors.Is(err, play.ErrNoRun) {
		return nil, err
	}
	result.judgeGenerators()
	result.conclude(end)
	result.Seconds = inMilliseconds(time.Since(began).Seconds())
	return result, ctx.Err()
}

// start leaves the run paused at tick 0, and its faults armed.
func (r *runner) start(ctx context.Context, plan *Plan) (room Room, err error) {
	d := &plan.Drill
	options, err := playOptions(d, r.options.Digests)
	if err != nil {
		return nil, err
	}
	if options.InputLog.Sounds = r.options.Sounds; r.options.Sounds && d.Ticks > sound.LongestRender {
		return nil, fmt.Errorf("the sound of at most %d ticks can be written", sound.LongestRender)
	}
	r.Document.PinProducts(plan.productsOf(0))
	if err := r.Document.ApplyWithScripts(edit.New("Start over", edit.Replace(plan.worlds[0])), d.Scripts); err != nil {
		return nil, err
	}
	if d.Room != nil {
		if r.options.OpenRoom == nil {
			return nil, errors.New("a drill with a room cannot be run from here")
		}
		if room, err = r.options.OpenRoom(ctx, r.Engine, d.Room.Travelers); err != nil {
			return nil, fmt.Errorf("opening the drill's room: %w", err)
		}
		options.Room = room.Link()
		r.Play.AllowScripts() // Nobody else is in this room.
	}
	r.Play.Configure(policyOf(d))
	r.Graphics.Retry()
	if err := r.Play.Start(options); err != nil {
		return room, err
	}
	if _, err := reach(ctx, r.Engine, 0); err != nil {
		return room, err
	}
	if !r.options.NoGraphics && len(d.Faults) > 0 {
		// As in the editor, the picture is up before anything goes wrong.
		if err := r.Graphics.AwaitFrame(ctx); err != nil {
			return room, GraphicsError{err}
		}
	}
	faults := make([]fault.Fault, len(d.Faults))
	for i, f := range d.Faults {
		faults[i] = armed(f)
	}
	return room, r.Faults.Inject(faults...)
}

// GraphicsError says why there was no picture for a drill with faults to start from. Options.NoGraphics needs none.
type GraphicsError struct{ error }

func (e GraphicsError) Unwrap() error { return e.error }

func atRest(s *engine.State) bool { return s.Play.AtRest || s.Play.Phase == play.Stopped }

// reach runs to a tick, pressing Continue after each recovery. It stops short only for Try again.
func reach(ctx context.Context, e *engine.Engine, tick int) (*engine.State, error) {
	for {
		now, err := e.Await(ctx, atRest)
		switch {
		case err != nil:
			return nil, err
		case now.Play.Phase == play.Stopped:
			return nil, errors.New("play was stopped")
		case now.Play.Missing():
			return nil, now.Play.Err
		case now.Play.Phase == play.Failed || now.Play.State.Tick >= state.Tick(tick):
			return now, nil
		}
		// A worker that has failed meanwhile is seen on the next turn.
		if err := e.Play.RunTo(state.Tick(tick)); err != nil && !errors.Is(err, play.ErrNotPlaying) {
			return nil, err
		}
	}
}

// follow takes a started run to a tick, making the plan's edits and checking its timed expectations on the way.
func follow(ctx context.Context, e *engine.Engine, plan *Plan, until int, result *Result) (now *engine.State, err error) {
	d := &plan.Drill
	edited := 0
	for _, stop := range stops(d, until) {
		if now, err = reach(ctx, e, stop); err != nil {
			return nil, err
		}
		for ; now.Play.Phase != play.Failed && edited < len(d.Edits) && d.Edits[edited].Tick == stop; edited++ {
			e.Document.PinProducts(plan.productsOf(edited + 1))
			err := e.Document.ApplyWithScripts(edit.New("Edit during play", edit.Replace(plan.worlds[edited+1])), scriptsAfter(d, edited+1))
			if err == nil && result.room != nil {
				err = result.room.Publish(ctx)
			}
			if err != nil {
				result.fail(state.Tick(stop), "the edit was refused: %v", err)
			}
			if now, err = reach(ctx, e, stop); err != nil {
				return nil, err
			}
		}
		if now.Play.Phase == play.Failed {
			break
		}
		result.expect(now, func(x drillfile.Expectation) bool { return x.Tick != nil && *x.Tick == stop })
	}
	return now, nil
}

// stops lists the ticks at which a run has to be looked at or edited, in order, ending with until.
func stops(d *drillfile.Drill, until int) []int {
	ticks := []int{until}
	for _, change := range d.Edits {
		ticks = append(ticks, min(change.Tick, until))
	}
	for _, x := range d.Expect {
		if x.Tick != nil {
			ticks = append(ticks, min(*x.Tick, until))
		}
	}
	slices.Sort(ticks)
	return slices.Compact(ticks)
}

func (r *Result) expect(now *engine.State, due func(drillfile.Expectation) bool) {
	effective := sync.OnceValue(now.EffectiveWorld)
	for _, x := range r.plan.Drill.Expect {
		if due(x) && now.Play.State != nil {
			for _, fault := range unmet(x, now.Play.State, effective) {
				r.fail(now.Play.State.Tick, "%s", fault)
			}
		}
	}
}

// conclude judges the state that a run ended in.
func (r *Result) conclude(end *engine.State) {
	last := state.Tick(end.QA.LastTick)
	r.Final, r.Recoveries = finalOf(end.Play, r.plan.Drill.Watch), play.ReportRecoveries(end.Play.Recoveries)
	r.Faults = firedIn(end.QA)
	if r.recording != nil {
		r.Falls, r.Parked = r.recording.Falls, r.recording.Parked
	}
	switch {
	case end.Play.Phase == play.Failed:
		r.TryAgain = end.Play.Err.Error()
	case end.Graphics.Status == graphics.Failed:
		r.TryAgain = end.Graphics.Err.Error()
	}
	expectations := r.plan.Drill.Expect
	switch wanted := slices.ContainsFunc(expectations, func(x drillfile.Expectation) bool { return x.TryAgain }); {
	case r.TryAgain != "" && !wanted:
		r.fail(last, "the run ended in Try again: %s", r.TryAgain)
		return
	case r.TryAgain == "" && wanted:
		r.fail(last, "the run was to end in Try again, but it finished")
	}
	for _, x := range expectations {
		if x.Tick != nil && end.Play.Phase == play.Failed && state.Tick(*x.Tick) >= last {
			r.fail(last, "the run ended before the expectation for tick %d was checked", *x.Tick)
		}
	}
	r.expect(end, func(x drillfile.Expectation) bool { return x.Tick == nil })
	for _, fault := range end.QA.Armed {
		r.fail(last, "a fault never fired: %v", fault)
	}
	r.judgeFalls(last)
	r.judgeParked(last)
	slices.SortStableFunc(r.Failures, func(a, b Failure) int { return cmp.Compare(a.Tick, b.Tick) })
}

// Audio returns what the traveler heard, as the content of a WAV file. The run must have had Options.Sounds.
func (r *Result) Audio(ctx context.Context) ([]byte, error) {
	if r.recording == nil {
		return nil, errors.New("the drill did not start, so nothing was heard")
	}
	return sound.Render(ctx, r.plan.folder, r.recording.Sounds)
}

func inMilliseconds(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }
