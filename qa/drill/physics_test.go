package drill

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

var sweepStride = flag.Int("sweep.stride", 11, "how many ticks lie between the kills of the physics sweep; 1 is every tick")

func TestTheTravelerEntersAHouseClimbsStairsAndIsLiftedFromUnderAFloor(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(examples, "*", "*"+drillfile.Extension))
	if must(t, err); len(paths) != 5 {
		t.Fatalf("the drills are %v", paths)
	}
	for _, path := range paths {
		if result := run(t, load(t, path), headless); !result.Passed {
			t.Error(result)
		}
	}
}

// motion counts how often each watched object was somewhere else than at the look before.
type motion struct {
	before *simproto.Status
	moves  map[string]int
}

func (m *motion) observe(now *simproto.Status) {
	if m.before == nil {
		m.before, m.moves = now, map[string]int{}
	}
	for id, object := range now.Objects {
		if mgl64.Vec3(object.Position).Sub(m.before.Objects[id].Position).Len() > 0.01 {
			m.moves[id]++
		}
	}
	m.before = now
}

func (m *motion) expectEachMoved(t *testing.T, ids []string, times int) {
	t.Helper()
	for _, id := range ids {
		if m.moves[id] < times {
			t.Errorf("%s moved between only %d looks, so it tests little", id, m.moves[id])
		}
	}
}

// touchTicks plays a drill tick by tick, checks that what it watches keeps moving, and returns the ticks at which
// its trigger is entered and left.
func touchTicks(t *testing.T, r *runner, plan *Plan) (ticks []int) {
	_, err := r.start(patient(t), plan)
	must(t, err)
	var seen motion
	kinds := map[state.EventKind]bool{}
	for tick := range plan.Drill.Ticks + 1 {
		now, err := reach(patient(t), r.Engine, tick)
		must(t, err)
		seen.observe(now.Play.State)
		for _, event := range now.Play.Events {
			if event.Subject == "zone" && !kinds[event.Kind] {
				kinds[event.Kind], ticks = true, append(ticks, int(event.Tick))
			}
		}
	}
	seen.expectEachMoved(t, plan.Drill.Watch, plan.Drill.Ticks/2)
	if !kinds[state.Touched] || !kinds[state.Left] {
		t.Errorf("the trigger's events are %v", kinds)
	}
	return ticks
}

func TestAKillAtAnyTickOfAStackAChainAndACarGivesTheCleanDigest(t *testing.T) {
	plan, ctx := load(t, physicsDrill), patient(t)
	r, err := newRunner(ctx, plan, Options{NoGraphics: true, Digests: true})
	must(t, err)
	defer r.Close()
	touches := touchTicks(t, r, plan.withoutFaults())
	clean, err := r.run(ctx, plan.withoutFaults())
	must(t, err)
	for tick := range plan.Drill.Ticks + 1 {
		if tick%*sweepStride != 0 && !slices.Contains(touches, tick) && !slices.Contains(touches, tick+1) {
			continue
		}
		// The first kill replays input from an earlier checkpoint, and the second restores the very next tick.
		killed, next := plan.withFaultAt(tick), min(tick+1, plan.Drill.Ticks)
		killed.Drill.Faults = append(killed.Drill.Faults, drillfile.Fault{Tick: &next, Kind: killed.Drill.Faults[0].Kind})
		killed.Drill.Checkpoints = []int{next}
		faulted, err := r.run(ctx, killed)
		must(t, err)
		difference, err := r.compare(ctx, clean, faulted)
		must(t, err)
		if difference != nil || faulted.Final.Digest != clean.Final.Digest || len(faulted.Recoveries) != 2 || faulted.Recoveries[1].RestoredTick != uint64(next) {
			t.Errorf("killed at ticks %d and %d, the difference is %+v:\n%v", tick, next, difference, faulted)
		}
	}
}
