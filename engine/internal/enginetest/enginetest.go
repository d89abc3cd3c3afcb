// Package enginetest is the test rig of the engine and its parts.
package enginetest

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"
	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
	"github.com/atelier/atelier/world/surface"
)

const patience = 3 * time.Minute

// YardFile is the world that a rig opens a copy of.
var YardFile = filepath.Join(moduleRoot(), "testdata", "drills", "yard.world.json")

// moduleRoot is for tests, which run in engine or in one of its parts.
func moduleRoot() string {
	if _, err := os.Stat("../go.mod"); err == nil {
		return ".."
	}
	return "../.."
}

// Main runs tests with a state folder of their own, and fails them if they leak a goroutine.
func Main(m *testing.M) {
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

// Rig is an engine with real workers, on a copy of the yard. Its clock stands still unless a test moves it,
// so no deadline passes because the machine is slow.
type Rig struct {
	*engine.Engine
	T     *testing.T
	Ctx   context.Context
	Clock *clockwork.FakeClock
	Path  string
}

func New(t *testing.T, options engine.Options) *Rig {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	r := &Rig{T: t, Ctx: ctx, Clock: clockwork.NewFakeClock(), Path: filepath.Join(t.TempDir(), "yard.world.json")}
	r.Must(os.WriteFile(r.Path, r.Read(YardFile), 0o600))
	options.Store, options.Clock = store.New(t.TempDir()), r.Clock
	r.Engine = engine.New(options)
	t.Cleanup(r.Close)
	r.Must(r.Document.Open(ctx, r.Path))
	return r
}

func Headless(t *testing.T) *Rig {
	t.Helper()
	return New(t, engine.Options{NoGraphics: true})
}

// Sync returns once the loop has run all that was posted to it.
func (r *Rig) Sync() { r.Graphics.PresentationTime() }

func (r *Rig) Must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

func (r *Rig) Read(path string) []byte {
	r.T.Helper()
	data, err := os.ReadFile(path)
	r.Must(err)
	return data
}

func (r *Rig) Until(what string, condition func(*engine.State) bool) *engine.State {
	r.T.Helper()
	now, err := r.Await(r.Ctx, condition)
	if err != nil {
		r.T.Fatalf("waiting for %s: %v\nplay: %+v\ngraphics: %+v\nnotices: %+v", what, err, now.Play, now.Graphics, now.Notices)
	}
	return now
}

func (r *Rig) Rest() *engine.State {
	r.T.Helper()
	return r.Until("rest", func(s *engine.State) bool { return s.Play.AtRest })
}

// Elapse moves the clock on in the watchdog's steps until a condition holds.
func (r *Rig) Elapse(what string, condition func(*engine.State) bool) {
	r.T.Helper()
	for !condition(r.State()) {
		if r.Ctx.Err() != nil {
			r.T.Fatalf("waiting for %s: %+v", what, r.State().Play)
		}
		r.Clock.Advance(100 * time.Millisecond)
		time.Sleep(time.Millisecond)
		r.Sync()
	}
}

// Jump walks into the crate, and is in the air at midJump.
var Jump = &play.InputLog{
	Inputs: state.InputLog{
		{Tick: 10, Input: state.Input{Move: [2]float64{1, 0}}},
		{Tick: 30, Input: state.Input{Move: [2]float64{1, 0}, Jump: true}},
		{Tick: 60},
	},
	Until: 120, Checkpoints: []state.Tick{35}, Digests: true,
}

const MidJump = 40

func (r *Rig) Start(options play.Options) *engine.State {
	r.T.Helper()
	options.Paused = true
	r.Must(r.Play.Start(options))
	return r.Rest()
}

func (r *Rig) RunTo(tick state.Tick) *engine.State {
	r.T.Helper()
	r.Must(r.Play.RunTo(tick))
	return r.Rest()
}

// Strike injects a fault now and waits for its outcome.
func (r *Rig) Strike(kind fault.Kind) *engine.State {
	r.T.Helper()
	before := r.State().Play.PID
	r.Must(r.Faults.Inject(fault.Fault{Kind: kind}))
	if kind == fault.Stall || kind == fault.Freeze {
		r.Elapse("the watchdog", func(s *engine.State) bool { return s.Play.PID != before })
	}
	return r.Rest()
}

func (r *Rig) ResumeBy(mode recovery.Mode) {
	policy := recovery.DefaultPolicy()
	policy.Resume = mode
	r.Play.Configure(policy)
}

func (r *Rig) ExpectFailure(now *engine.State, want error) {
	r.T.Helper()
	if now.Play.Phase != play.Failed || !errors.Is(now.Play.Err, want) || now.Play.PID != 0 {
		r.T.Fatalf("play is %v with worker %d and the error %q; want Try again, because %v", now.Play.Phase, now.Play.PID, now.Play.Err, want)
	}
}

func Move(id string, to world.Vec3) edit.Transaction {
	return edit.New("Move "+id, edit.Update("yard", id, func(o *world.Object) { o.Position = to }))
}

// ShownAt returns where the scene has an object.
func ShownAt(s *engine.State, id string) world.Vec3 {
	for _, record := range s.Scene.Objects() {
		if record.Owner == id {
			return world.Vec3(record.Matrix[12:15])
		}
	}
	return world.Vec3{-1, -1, -1}
}

func Noticed(text string) func(*engine.State) bool {
	return func(s *engine.State) bool {
		return slices.ContainsFunc(s.Notices, func(n shared.Notice) bool { return strings.Contains(n.Text, text) })
	}
}

// SlowRoom is a room whose baseline comes when the test sends it, which holds a start or a recovery midway.
type SlowRoom struct{ Joins chan *play.RoomPort }

func NewSlowRoom() SlowRoom                    { return SlowRoom{Joins: make(chan *play.RoomPort, 8)} }
func (room SlowRoom) Join(port *play.RoomPort) { room.Joins <- port }
func (SlowRoom) Observe(simproto.Reply)        {}
func (SlowRoom) Leave()                        {}

// HoldRecovery plays to a fault, and returns once the replacement is waiting for the room.
func (r *Rig) HoldRecovery(options play.Options) *play.RoomPort {
	r.T.Helper()
	room := NewSlowRoom()
	options.Room, options.InputLog, options.Paused = room, Jump, true
	r.Play.Configure(recovery.Policy{Watchdog: time.Hour, Attempts: 2})
	r.Must(r.Play.Start(options))
	(<-room.Joins).Ready()
	r.Rest()
	r.RunTo(MidJump)
	r.Must(r.Faults.Inject(fault.Fault{Kind: fault.Kill}))
	r.Until("the room's turn", func(s *engine.State) bool { return s.Play.Step == recovery.Rejoining })
	return <-room.Joins
}

func (r *Rig) Repaint(source string) edit.Transaction {
	r.T.Helper()
	recipe, problems := surface.Parse("paint", []byte(source))
	r.Must(problems.Err())
	return edit.New("Repaint", edit.SetRecipe("yard", "paint", recipe))
}

func (r *Rig) WriteLabel(fill color.RGBA) {
	r.T.Helper()
	label := image.NewRGBA(image.Rect(0, 0, 1, 1))
	label.SetRGBA(0, 0, fill)
	var encoded bytes.Buffer
	r.Must(png.Encode(&encoded, label))
	r.Must(atomicfile.Write(filepath.Join(filepath.Dir(r.Path), "label.png"), encoded.Bytes()))
}

const Labelled = `{"format": 2, "nodes": [
	{"id": "uv", "op": "input", "source": "uv"}, {"id": "label", "op": "image", "a": "uv", "path": "label.png"},
	{"id": "rough", "op": "input", "source": "roughness"}, {"id": "metal", "op": "input", "source": "metalness"},
	{"id": "glow", "op": "input", "source": "emission"}],
	"outputs": {"color": "label", "roughness": "rough", "metalness": "metal", "emission": "glow"}}`

func LabelHash(s *engine.State) string { return s.Scene.Environment().Images["label.png"].Hash }
