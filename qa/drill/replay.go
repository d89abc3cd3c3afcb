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
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/internal/tempdir"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world/edit"
)

// Replayed is how a capsule's run went this time.
type Replayed struct {
	Capsule string `json:"capsule"`
	// Identical means that the verdict came out as recorded, and so did every tick unless VerdictOnly is set.
	Identical   bool        `json:"identical"`
	VerdictOnly bool        `json:"verdictOnly,omitzero"`
	Difference  *Difference `json:"difference,omitempty"`
	// Warning says why the ticks were not compared, or why they may differ.
	Warning string  `json:"warning,omitempty"`
	Result  *Result `json:"result"`
}

func (r *Replayed) String() string {
	verdict := choose(r.VerdictOnly, "the verdict", "the run") + " is as it was recorded"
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
	for _, w := range plan.worlds {
		if err := play.UnconfinedScripts(w); err != nil && !options.AllowUnconfined {
			return nil, &prereq.Error{
				What:   fmt.Sprintf("%s has scripts, which this machine cannot confine: %v", path, err),
				Remedy: "If you trust whoever made it, pass --allow-unconfined.",
			}
		}
	}
	unpacked, err := tempdir.New("capsule")
	if err != nil {
		return nil, err
	}
	defer unpacked.Remove()
	plan.folder = unpacked.Path()
	if err := os.CopyFS(plan.folder, c.assets()); err != nil {
		return nil, fmt.Errorf("%s: cannot unpack its assets: %w", path, err)
	}

	options.Digests = true
	r, err := newRunner(ctx, plan, options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.unusableModels.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	replayed := &Replayed{Capsule: path, VerdictOnly: c.otherRules() || plan.Drill.Room != nil, Warning: c.warning(plan)}
	if replayed.Result, err = r.run(ctx, plan); err != nil {
		return nil, err
	}
	if !replayed.VerdictOnly {
		if replayed.Difference, err = c.compareTicks(ctx, r, replayed.Result); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	replayed.Difference = cmp.Or(replayed.Difference, c.compareVerdict(replayed.Result))
	replayed.Identical = replayed.Difference == nil
	return replayed, nil
}

func (c *capsule) assets() fs.FS {
	folder, _ := fs.Sub(c, worldFolder) // Fails only for a name that is not valid.
	return folder
}

func (c *capsule) otherRules() bool { return c.Profile != checkpoint.Profile }

func (c *capsule) otherRulesNote() string {
	return fmt.Sprintf("capsule was recorded under other simulation rules (%q), so its input runs under today's", c.Profile)
}

func (c *capsule) warning(plan *Plan) string {
	switch {
	case c.otherRules():
		return "the " + c.otherRulesNote() + " and only the verdict is compared"
	case plan.Drill.Room != nil:
		return "shared play does not repeat exactly, so only the verdict is compared"
	case c.Atelier != buildinfo.Version():
		return fmt.Sprintf("the capsule is from Atelier %s and this is %s, so replay may differ", c.Atelier, buildinfo.Version())
	}
	return ""
}

func (c *capsule) compareTicks(ctx context.Context, r *runner, result *Result) (*Difference, error) {
	text, err := c.read(digestsName, maxDigestBytes)
	if err != nil {
		return nil, err
	}
	recorded, digests := strings.Fields(string(text)), result.digests()
	if difference := firstDifference(recorded, digests); difference != nil {
		return difference, c.explain(ctx, r, result, difference)
	}
	if len(recorded) != len(digests) {
		end := state.Tick(max(min(len(recorded), len(digests)), 1) - 1)
		return &Difference{Tick: end, Message: fmt.Sprintf("the run has %d states, not %d", len(digests), len(recorded))}, nil
	}
	return nil, nil
}

func (c *capsule) compareVerdict(result *Result) *Difference {
	switch {
	case c.TryAgain != "" && result.TryAgain == "":
		return &Difference{Tick: state.Tick(c.Tick), Message: "the run finishes now, but then it ended in Try again: " + c.TryAgain}
	case c.Passed && !result.Passed:
		return &Difference{Tick: result.Failures[0].Tick, Message: "the drill passed then, but now " + result.Failures[0].Message}
	case !c.Passed && result.Passed:
		return &Difference{Tick: state.Tick(c.Tick), Message: "the drill passes now, but then " + c.Verdict}
	}
	return nil
}

// explain names an entity and a field, from the first recorded checkpoint that can show the difference.
// One that cannot be read leaves the difference without a name.
func (c *capsule) explain(ctx context.Context, r *runner, result *Result, difference *Difference) error {
	i := slices.IndexFunc(c.Checkpoints, func(tick state.Tick) bool {
		return tick >= difference.Tick && int(tick) < len(result.digests())
	})
	if i < 0 {
		return nil
	}
	tick := c.Checkpoints[i]
	actual, err := r.stateAt(ctx, result.plan, tick)
	if err != nil || actual == nil {
		return err
	}
	expected, err := c.read(checkpointName(tick), checkpoint.MaxBytes)
	if err == nil && difference.name(expected, actual) == nil && difference.Field != "" && tick != difference.Tick {
		difference.Message = fmt.Sprintf("by tick %d, %s", tick, difference.Message)
	}
	return nil
}

// OpenCapsule opens a capsule's world in an engine, as one that has never been saved, and plays it to the
// failing tick. Play is left paused there, with the rest of the input to follow and no fault armed.
// It returns a line about that tick, and another if the capsule comes from other rules. The state is always
// rebuilt from the input, so none of the capsule's checkpoints is read.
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
	if err := e.Document.Create(c.world, c.assets()); err != nil {
		return "", err
	}
	e.Document.PinProducts(plan.productsOf(0))
	if err := e.Document.ApplyWithScripts(edit.New("Use the scripts that were played"), plan.Drill.Scripts); err != nil {
		return "", err
	}
	options.Foreign = true
	if err := e.Play.Start(options); err != nil {
		return "", err
	}
	tick := min(c.Tick, plan.Drill.Ticks)
	if _, err := follow(ctx, e, plan, tick, &Result{plan: plan}); err != nil {
		return "", err
	}
	about := fmt.Sprintf("%s, tick %d: %s", c.Name, tick, cmp.Or(c.Verdict, "the run ended here"))
	if c.otherRules() {
		about += "\n\nThis " + c.otherRulesNote() + "."
	}
	return about, nil
}

// SaveCapsule runs a recording again, in an engine of its own, and writes that run as a capsule. A play
// that ended in Try again is saved as a failure, whether or not running it again repeats that.
func SaveCapsule(ctx context.Context, recording *play.Recording, path string) error {
	plan, err := FromRecording(recording)
	if err != nil {
		return err
	}
	if recording.Err != nil {
		plan.Drill.Expect = slices.DeleteFunc(plan.Drill.Expect, func(x drillfile.Expectation) bool { return x.TryAgain })
	}
	graphics := slices.ContainsFunc(plan.Drill.Faults, func(f drillfile.Fault) bool { return !f.Kind.NeedsPlay() })
	result, err := Run(ctx, plan, Options{Digests: true, NoGraphics: !graphics})
	if err != nil {
		return err
	}
	if recording.Err != nil && result.TryAgain == "" {
		plan.Drill.Expect, result.TryAgain = append(plan.Drill.Expect, expectingTryAgain()), recording.Err.Error()
		result.fail(recording.Last, "the play ended in Try again, which its input and faults alone do not repeat: %v", recording.Err)
	}
	return result.SaveCapsule(path)
}
