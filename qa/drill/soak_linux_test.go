package drill

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
)

var (
	soakFaults = flag.Int("soak.faults", 11, "how many faults the soak injects")
	soakSeed   = flag.Uint64("soak.seed", 1, "the seed of the soak's input and faults")
)

const (
	// hangsEvery keeps compile-hang rare, since each takes 15 seconds. A short soak has none.
	hangsEvery = 100
	// builtInBackground allows for what a renderer adds after its first frame: the cellar, and the indirect light.
	builtInBackground = 24
	// faultsWhileDriving is how many faults strike before the traveler may leave the car.
	faultsWhileDriving = 5
)

// soakPlan drives and walks about the yard, to which the stack, the chain, the car, the trigger and some
// scripts are added.
// It suffers every kind of fault in turn, in shuffled rounds.
func soakPlan(t *testing.T, faults int, seed uint64) *Plan {
	random := rand.New(rand.NewPCG(seed, 0))
	plan := planOf(t, `"ticks": 1, "watchdogMs": 500, "attempts": 4096, "allowFalls": true,
		"spawn": {"position": [10, 0, 0]}, "inputs": [{"tick": 1, "interact": true}]`)
	d, physics := &plan.Drill, load(t, physicsDrill)
	yard := plan.worlds[0].StartPlace()
	for object := range physics.worlds[0].StartPlace().Objects.All() {
		yard = yard.WithObject(object)
	}
	scripted := load(t, scriptsDrill)
	must(t, os.CopyFS(filepath.Join(plan.folder, "scripts"), os.DirFS(filepath.Join(scripted.folder, "scripts"))))
	for _, id := range []string{"mint", "flaky"} {
		yard = yard.WithObject(scripted.worlds[0].StartPlace().Objects.Get(id))
	}
	d.Expect = []drillfile.Expectation{{Parked: map[string]bool{"flaky": true}}}
	plan.worlds[0], d.Watch = plan.worlds[0].WithPlace(yard), append(physics.Drill.Watch, "mint")
	var round []string
	for i := 1; i <= faults; i++ {
		if len(round) == 0 {
			round = slices.DeleteFunc(fault.Stall.Values(), func(kind string) bool { return kind == string(fault.CompileHang) })
			random.Shuffle(len(round), func(a, b int) { round[a], round[b] = round[b], round[a] })
		}
		kind := fault.CompileHang
		if i%hangsEvery != 0 {
			kind, round = fault.Kind(round[0]), round[1:]
		}
		// Out and back again, so that the traveler stays among the props.
		out, stride := [2]float64{random.Float64()*2 - 1, random.Float64()*2 - 1}, 5+random.IntN(20)
		for leg, move := range [][2]float64{out, {-out[0], -out[1]}} {
			held := state.Input{Move: move, Jump: random.IntN(2) == 0, Interact: i > faultsWhileDriving && random.IntN(3) == 0}
			d.Inputs = append(d.Inputs, drillfile.Input{Tick: d.Ticks + 1 + leg*stride, Input: held})
		}
		at := d.Ticks + 1 + random.IntN(2*stride-1)
		d.Faults, d.Ticks = append(d.Faults, drillfile.Fault{Tick: &at, Kind: kind}), d.Ticks+2*stride
		if kind == fault.CorruptCheckpoint {
			d.Checkpoints = append(d.Checkpoints, at+1)
		}
	}
	return plan
}

// holdings is what this process and its renderer hold at one moment.
type holdings struct{ processes, descriptors, goroutines, gpuObjects int }

func (h holdings) exceeds(limit holdings) bool {
	return h.processes > limit.processes || h.descriptors > limit.descriptors || h.goroutines > limit.goroutines || h.gpuObjects > limit.gpuObjects
}

func countChildren(t *testing.T) (children int) {
	stats, err := filepath.Glob("/proc/[0-9]*/stat")
	must(t, err)
	for _, path := range stats {
		stat, _ := os.ReadFile(path) // A process may end while the list is read.
		if fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:])); len(fields) > 1 && fields[1] == fmt.Sprint(os.Getpid()) {
			children++
		}
	}
	return children
}

func (r *runner) holdings(t *testing.T) holdings {
	must(t, r.Graphics.AwaitFrame(t.Context()))
	descriptors, err := os.ReadDir("/proc/self/fd")
	must(t, err)
	return holdings{countChildren(t), len(descriptors), runtime.NumGoroutine(), r.State().Graphics.GPUObjects}
}

// settledHoldings gives what is on its way out the time to go.
func (r *runner) settledHoldings(t *testing.T, limit holdings) holdings {
	held := r.holdings(t)
	for deadline := time.Now().Add(time.Minute); held.exceeds(limit) && time.Now().Before(deadline); held = r.holdings(t) {
		time.Sleep(10 * time.Millisecond)
	}
	return held
}

func TestASoakOfMixedFaultsLosesNothingAndLeaksNothing(t *testing.T) {
	plan, ctx := soakPlan(t, *soakFaults, *soakSeed), t.Context()
	clean := run(t, plan.withoutFaults(), Options{Digests: true})
	r, err := newRunner(ctx, plan, Options{Digests: true})
	must(t, err)
	defer r.Close()
	_, err = r.start(ctx, plan)
	must(t, err)

	first, last := r.holdings(t), holdings{}
	limit := first
	limit.gpuObjects += builtInBackground
	var seen motion
	for _, fault := range plan.Drill.Faults {
		now, err := reach(ctx, r.Engine, *fault.Tick)
		if must(t, err); now.Play.Phase == play.Failed || now.Graphics.Status != graphics.Ready {
			t.Fatalf("after %v: play is %v (%v), and the graphics are %v (%v)", armed(fault), now.Play.Phase, now.Play.Err, now.Graphics.Status, now.Graphics.Err)
		}
		seen.observe(now.Play.State)
		if last = r.settledHoldings(t, limit); last.exceeds(limit) {
			t.Fatalf("after %v the counts are %+v, from %+v", armed(fault), last, first)
		}
	}
	seen.expectEachMoved(t, plan.Drill.Watch, 2)
	end, err := reach(ctx, r.Engine, plan.Drill.Ticks)
	must(t, err)
	recording, err := r.Play.Recording()
	must(t, err)
	if !slices.Equal(recording.Digests, clean.digests()) || len(end.QA.Fired) != *soakFaults || first.processes != 2 {
		t.Errorf("%d faults fired, %d workers ran, and the first difference is %+v", len(end.QA.Fired), first.processes, firstDifference(clean.digests(), recording.Digests))
	}
	t.Logf("%d faults, %d recoveries, %d ticks; counts from %+v to %+v", len(end.QA.Fired), len(end.Play.Recoveries), plan.Drill.Ticks, first, last)
}
