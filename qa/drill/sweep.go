package drill

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
)

// SweepResult is how the runs of a sweep compare with the clean one.
type SweepResult struct {
	Fault      fault.Kind `json:"fault"`
	From       state.Tick `json:"from"`
	To         state.Tick `json:"to"`
	Runs       int        `json:"runs"`
	Mismatches []Mismatch `json:"mismatches"`

	// first is the earliest run that did not match, which is the one worth a capsule.
	first *Result
}

// Mismatch is a run of a sweep that did not end as the clean one did.
type Mismatch struct {
	FaultTick state.Tick `json:"faultTick"`
	Difference
}

// Difference is where two runs part. Entity and Field are empty when their states agree as far as both go.
type Difference struct {
	Tick     state.Tick `json:"tick"`
	Entity   string     `json:"entity,omitempty"`
	Field    string     `json:"field,omitempty"`
	Expected string     `json:"expected,omitempty"`
	Actual   string     `json:"actual,omitempty"`
	Message  string     `json:"message"`
}

// name fills in the first field on which two sealed checkpoints disagree.
func (d *Difference) name(expected, actual []byte) error {
	found, err := checkpoint.Compare(expected, actual)
	if found != nil {
		d.Entity, d.Field, d.Expected, d.Actual = found.Entity, found.Field, found.A, found.B
		d.Message = fmt.Sprintf("%s %s is %s, not %s", d.Entity, d.Field, d.Actual, d.Expected)
	}
	return err
}

// firstDifference compares the digests of two runs, tick by tick, as far as both go.
func firstDifference(expected, actual []string) *Difference {
	for tick := range min(len(expected), len(actual)) {
		if expected[tick] != actual[tick] {
			return &Difference{Tick: state.Tick(tick), Message: "the states differ"}
		}
	}
	return nil
}

func (r *Result) digests() []string {
	if r.recording == nil {
		return nil
	}
	return r.recording.Digests
}

// Sweep runs a drill without its faults, then once for each tick of a range with its first fault, or else a
// stall, moved to that tick. Progress, if set, is called after each of those runs.
func Sweep(ctx context.Context, plan *Plan, from, to int, options Options, progress func(done, total int)) (*Result, error) {
	switch {
	case plan.Drill.Room != nil:
		return nil, errors.New("a drill in a room cannot be swept: shared play does not repeat exactly")
	case to > plan.Drill.Ticks:
		return nil, fmt.Errorf("cannot sweep to tick %d: the drill ends at tick %d", to, plan.Drill.Ticks)
	}
	began := time.Now()
	options.Digests = true
	r, err := newRunner(ctx, plan.withFaultAt(from), options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	result, err := r.run(ctx, plan.withoutFaults())
	if err != nil || result.TryAgain != "" || len(r.unusableModels) > 0 {
		return result, err
	}
	plan, result.plan = result.repeatable(plan), result.repeatable(result.plan)
	sweep := &SweepResult{Fault: plan.withFaultAt(from).Drill.Faults[0].Kind, From: state.Tick(from), To: state.Tick(to)}
	for tick := from; tick <= to; tick++ {
		faulted, err := r.run(ctx, plan.withFaultAt(tick))
		if err != nil {
			return nil, err
		}
		difference, err := r.compare(ctx, result, faulted)
		if err != nil {
			return nil, err
		}
		result.Recoveries = append(result.Recoveries, faulted.Recoveries...)
		if sweep.Runs++; difference != nil {
			sweep.Mismatches = append(sweep.Mismatches, Mismatch{FaultTick: state.Tick(tick), Difference: *difference})
			result.fail(difference.Tick, "after %s at tick %d, %s", sweep.Fault, tick, difference.Message)
			if sweep.first == nil {
				sweep.first = faulted
			}
		}
		if progress != nil {
			progress(sweep.Runs, to-from+1)
		}
	}
	result.Sweep, result.Seconds = sweep, inMilliseconds(time.Since(began).Seconds())
	return result, nil
}

func (p *Plan) withoutFaults() *Plan {
	clean := *p
	clean.Drill.Faults = nil
	clean.Drill.Expect = slices.DeleteFunc(slices.Clone(p.Drill.Expect), func(x drillfile.Expectation) bool { return x.TryAgain })
	return &clean
}

func (p *Plan) withFaultAt(tick int) *Plan {
	moved := *p
	if moved.Drill.Faults = slices.Clone(p.Drill.Faults); len(moved.Drill.Faults) == 0 {
		moved.Drill.Faults = []drillfile.Fault{{Kind: fault.Stall}}
	}
	moved.Drill.Faults[0].Tick, moved.Drill.Faults[0].When = &tick, ""
	return &moved
}

// compare returns how a faulted run differs from the clean one, or nil.
func (r *runner) compare(ctx context.Context, clean, faulted *Result) (*Difference, error) {
	difference := firstDifference(clean.digests(), faulted.digests())
	if difference == nil {
		// An expectation that the clean run misses too is reported once, for the clean run.
		for _, failure := range faulted.Failures {
			if !slices.Contains(clean.Failures, failure) {
				return &Difference{Tick: failure.Tick, Message: failure.Message}, nil
			}
		}
		return nil, nil
	}
	expected, err := r.stateAt(ctx, clean.plan, difference.Tick)
	if err != nil {
		return nil, err
	}
	actual, err := r.stateAt(ctx, faulted.plan, difference.Tick)
	if err == nil && expected != nil && actual != nil {
		err = difference.name(expected, actual)
	}
	return difference, err
}

// stateAt runs a plan again for the sealed checkpoint of one tick, or nil if the run fails first. It runs to
// the end, since a later rollback may go over the tick a second time.
func (r *runner) stateAt(ctx context.Context, plan *Plan, tick state.Tick) ([]byte, error) {
	if _, err := r.start(ctx, plan); err != nil {
		return nil, err
	}
	defer r.Play.Stop()
	end, err := follow(ctx, r.Engine, plan, plan.Drill.Ticks, &Result{plan: plan})
	if err != nil || end.Play.Phase == play.Failed {
		return nil, err
	}
	if err := r.Play.Rewind(uint64(tick)); err != nil {
		return nil, err
	}
	if _, err := r.Await(ctx, atRest); err != nil {
		return nil, err
	}
	return r.Play.Checkpoint(ctx)
}
