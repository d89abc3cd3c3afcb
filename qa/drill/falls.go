package drill

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
)

// judgeFalls checks the expectations that count falls. Any fall after the last of those was not expected.
func (r *Result) judgeFalls(last state.Tick) {
	counted := 0
	for _, x := range r.plan.Drill.Expect {
		if x.Falls == nil {
			continue
		}
		tick := last
		if x.Tick != nil {
			tick = min(tick, state.Tick(*x.Tick))
		}
		fallen := slices.IndexFunc(r.Falls, func(fall play.Fall) bool { return fall.Tick > tick })
		if fallen < 0 {
			fallen = len(r.Falls)
		}
		if counted = max(counted, fallen); fallen > *x.Falls {
			extra := r.Falls[*x.Falls]
			r.fail(extra.Tick, "%s; by tick %d the count of falls is %d, not %d", describeFall(extra), tick, fallen, *x.Falls)
		} else if fallen < *x.Falls {
			r.fail(tick, "the count of falls out of the world is %d, not %d", fallen, *x.Falls)
		}
	}
	if counted < len(r.Falls) && !r.plan.Drill.AllowFalls {
		fall := r.Falls[counted]
		r.fail(fall.Tick, `%s; if that is intended, add {"falls": %d} to "expect"`, describeFall(fall), len(r.Falls))
	}
}

func describeFall(fall play.Fall) string {
	return fmt.Sprintf("the traveler fell out of the world at %v in %q", thousandths(fall.Position), fall.Place)
}

// expectFalls makes a recorded drill expect the falls of its play. Those of input that has yet to be played
// are not known.
func expectFalls(d *drillfile.Drill, r *play.Recording) {
	if d.AllowFalls = r.Unplayed; len(r.Falls) > 0 && !r.Unplayed {
		x := fields.Default[drillfile.Expectation]()
		x.Falls = new(len(r.Falls))
		d.Expect = append(d.Expect, x)
	}
}
