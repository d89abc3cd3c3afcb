package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"
	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

const (
	yardFile = "../testdata/drills/yard.world.json"
	patience = 3 * time.Minute
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	home, err := os.MkdirTemp("", "atelier-engine-test-")
	if err != nil {
		panic(err)
	}
	xdg.StateHome = home
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		_ = os.RemoveAll(home)
		os.Exit(code)
	}))
}

// rig is an engine with real workers, on a copy of the yard. Its clock stands still unless a test moves it,
// so no deadline passes because the machine is slow.
type rig struct {
	*Engine
	t     *testing.T
	ctx   context.Context
	clock *clockwork.FakeClock
	path  string
}

func newRig(t *testing.T, options Options) *rig {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	r := &rig{t: t, ctx: ctx, clock: clockwork.NewFakeClock(), path: filepath.Join(t.TempDir(), "yard.world.json")}
	r.must(os.WriteFile(r.path, r.read(yardFile), 0o600))
	options.Store, options.Clock = store.New(t.TempDir()), r.clock
	r.Engine = New(options)
	t.Cleanup(r.Close)
	r.must(r.Open(ctx, r.path))
	return r
}

func headless(t *testing.T) *rig {
	t.Helper()
	return newRig(t, Options{NoGraphics: true})
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) read(path string) []byte {
	r.t.Helper()
	data, err := os.ReadFile(path)
	r.must(err)
	return data
}

func (r *rig) await(what string, condition func(*State) bool) *State {
	r.t.Helper()
	now, err := r.Await(r.ctx, condition)
	if err != nil {
		r.t.Fatalf("waiting for %s: %v\nplay: %+v\ngraphics: %+v\nnotices: %+v", what, err, now.Play, now.Graphics, now.Notices)
	}
	return now
}

func (r *rig) rest() *State {
	r.t.Helper()
	return r.await("rest", func(s *State) bool { return s.Play.AtRest })
}

// elapse moves the clock on in the watchdog's steps until a condition holds.
func (r *rig) elapse(what string, condition func(*State) bool) {
	r.t.Helper()
	for !condition(r.State()) {
		if r.ctx.Err() != nil {
			r.t.Fatalf("waiting for %s: %+v", what, r.State().Play)
		}
		r.clock.Advance(100 * time.Millisecond)
		time.Sleep(time.Millisecond)
		r.do(func() {})
	}
}

// jump walks into the crate, and is in the air at midJump.
var jump = &Script{
	Inputs: state.Script{
		{Tick: 10, Input: state.Input{Move: [2]float64{1, 0}}},
		{Tick: 30, Input: state.Input{Move: [2]float64{1, 0}, Jump: true}},
		{Tick: 60},
	},
	Until: 120, Checkpoints: []state.Tick{35}, Digests: true,
}

const midJump = 40

func (r *rig) start(options PlayOptions) *State {
	r.t.Helper()
	options.Paused = true
	r.must(r.StartPlay(options))
	return r.rest()
}

func (r *rig) runTo(tick state.Tick) *State {
	r.t.Helper()
	r.must(r.RunTo(tick))
	return r.rest()
}

// strike injects a fault now and waits for its outcome.
func (r *rig) strike(kind fault.Kind) *State {
	r.t.Helper()
	before := r.State().Play.PID
	r.must(r.Inject(fault.Fault{Kind: kind}))
	if kind == fault.Stall || kind == fault.Freeze {
		r.elapse("the watchdog", func(s *State) bool { return s.Play.PID != before })
	}
	return r.rest()
}

func (r *rig) resumeBy(mode recovery.Mode) {
	policy := recovery.DefaultPolicy()
	policy.Resume = mode
	r.Configure(policy)
}

func (r *rig) expectFailure(now *State, want error) {
	r.t.Helper()
	if now.Play.Phase != Failed || !errors.Is(now.Play.Err, want) || now.Play.PID != 0 {
		r.t.Fatalf("play is %v with worker %d and the error %q; want Try again, because %v", now.Play.Phase, now.Play.PID, now.Play.Err, want)
	}
}

func move(id string, to world.Vec3) edit.Transaction {
	return edit.New("Move "+id, edit.Update("yard", id, func(o *world.Object) { o.Position = to }))
}

// shownAt returns where the scene has an object.
func shownAt(s *State, id string) world.Vec3 {
	for _, record := range s.Scene.Objects() {
		if record.Owner == id {
			return world.Vec3(record.Matrix[12:15])
		}
	}
	return world.Vec3{-1, -1, -1}
}

func noticed(text string) func(*State) bool {
	return func(s *State) bool {
		return slices.ContainsFunc(s.Notices, func(n Notice) bool { return strings.Contains(n.Text, text) })
	}
}
