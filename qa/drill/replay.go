package drill

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
)

// Replayed is how a capsule's run went this time.
type Replayed struct {
	Capsule string `json:"capsule"`
	// Identical means that every tick, and the verdict, came out as recorded.
	Identical  bool        `json:"identical"`
	Difference *Difference `json:"difference,omitempty"`
	// Warning says why a difference may be no fault.
	Warning string  `json:"warning,omitempty"`
	Result  *Result `json:"result"`
}

func (r *Replayed) String() string {
	verdict := "the run is as it was recorded"
	if d := r.Difference; d != nil {
		verdict = fmt.Sprintf("the first difference is at tick %d: %s", d.Tick, d.Message)
	}
	return fmt.Sprintf("%v\n%s: %s", r.Result, r.Capsule, verdict)
}

// Replay runs a capsule again, and compares each tick with the recorded one.
func Replay(ctx context.Context, path string, options Options) (*Replayed, error) {
	c, err := openCapsule(path)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	plan, err := c.plan(drillName)
	if err != nil {
		return nil, err
	}
	if plan.folder, err = os.MkdirTemp("", "atelier-capsule-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(plan.folder)
	if err := os.CopyFS(plan.folder, c.assets()); err != nil {
		return nil, fmt.Errorf("%s: cannot unpack its assets: %w", path, err)
	}

	options.Digests = true
	r, err := newRunner(ctx, plan, options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	replayed := &Replayed{Capsule: path}
	if replayed.Result, err = r.run(ctx, plan); err != nil {
		return nil, err
	}
	if replayed.Difference, err = c.compare(ctx, r, replayed.Result); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	replayed.Identical, replayed.Warning = replayed.Difference == nil, c.warning(plan)
	return replayed, nil
}

func (c *capsule) assets() fs.FS {
	folder, _ := fs.Sub(c, worldFolder) // Fails only for a name that is not valid.
	return folder
}

func (c *capsule) warning(plan *Plan) string {
	switch {
	case plan.Drill.Room != nil:
		return "shared play does not repeat exactly, so only the verdict is compared"
	case c.Atelier != buildinfo.Version():
		return fmt.Sprintf("the capsule is from Atelier %s and this is %s, so replay may differ", c.Atelier, buildinfo.Version())
	}
	return ""
}

func (c *capsule) compare(ctx context.Context, r *runner, result *Result) (*Difference, error) {
	text, err := c.read(digestsName, maxDigestBytes)
	if err != nil {
		return nil, err
	}
	recorded, digests := strings.Fields(string(text)), result.digests()
	end := state.Tick(max(min(len(recorded), len(digests)), 1) - 1)
	if result.plan.Drill.Room == nil {
		if difference := firstDifference(recorded, digests); difference != nil {
			return difference, c.explain(ctx, r, result, difference)
		}
		if len(recorded) != len(digests) {
			return &Difference{Tick: end, Message: fmt.Sprintf("the run has %d states, not %d", len(digests), len(recorded))}, nil
		}
	}
	switch {
	case c.Passed && !result.Passed:
		return &Difference{Tick: result.Failures[0].Tick, Message: "the drill passed then, but now " + result.Failures[0].Message}, nil
	case !c.Passed && result.Passed:
		return &Difference{Tick: state.Tick(c.Tick), Message: "the drill passes now, but then " + c.Verdict}, nil
	}
	return nil, nil
}

// explain names an entity and a field, from the first recorded checkpoint that can show the difference.
func (c *capsule) explain(ctx context.Context, r *runner, result *Result, difference *Difference) error {
	i := slices.IndexFunc(c.Checkpoints, func(tick state.Tick) bool { return tick >= difference.Tick && tick <= result.recording.Last })
	if i < 0 {
		return nil
	}
	tick := c.Checkpoints[i]
	expected, err := c.read(checkpointName(tick), checkpoint.MaxBytes)
	if err != nil {
		return err
	}
	actual, err := r.stateAt(ctx, result.plan, tick)
	if err != nil || actual == nil {
		return err
	}
	if err = difference.name(expected, actual); difference.Field != "" && tick != difference.Tick {
		difference.Message = fmt.Sprintf("by tick %d, %s", tick, difference.Message)
	}
	return err
}

// OpenCapsule opens a capsule's world in an engine, as one that has never been saved, and plays it to the
// failing tick. Play is left paused there, with the rest of the input to follow and no fault armed.
// It returns one sentence about that tick.
func OpenCapsule(ctx context.Context, e *engine.Engine, path string) (string, error) {
	c, err := openCapsule(path)
	if err != nil {
		return "", err
	}
	defer c.Close()
	plan, err := c.plan(playedName)
	if err != nil {
		return "", err
	}
	options, err := playOptions(&plan.Drill, false)
	if err != nil {
		return "", err
	}
	if err := e.Create(c.world, c.assets()); err != nil {
		return "", err
	}
	if err := e.StartPlay(options); err != nil {
		return "", err
	}
	tick := min(c.Tick, plan.Drill.Ticks)
	if _, err := follow(ctx, e, plan, tick, &Result{plan: plan}); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s, tick %d: %s", c.Name, tick, cmp.Or(c.Verdict, "the run ended here")), nil
}

// SaveCapsule runs a recording again, in an engine of its own, and writes that run as a capsule.
func SaveCapsule(ctx context.Context, recording *engine.Recording, path string) error {
	plan, err := FromRecording(recording)
	if err != nil {
		return err
	}
	graphics := slices.ContainsFunc(plan.Drill.Faults, func(f drillfile.Fault) bool { return !f.Kind.NeedsPlay() })
	result, err := Run(ctx, plan, Options{Digests: true, NoGraphics: !graphics})
	if err != nil {
		return err
	}
	return result.SaveCapsule(path)
}
