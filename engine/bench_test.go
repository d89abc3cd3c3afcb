package engine_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

// square is a world of 200 crates around the spawn, with the rest of its objects as pillars further out.
func square(b *testing.B, objects int) *world.World {
	entries := []string{`{"id": "ground", "shape": "box", "position": [0, -0.5, 0], "scale": [900, 1, 900]}`}
	for i := range objects - 1 {
		entry := fmt.Sprintf(`"position": [%d, 2, %d], "scale": [1, 4, 1]`, i%120*3-180, i/120*3+22)
		if i < 200 {
			entry = fmt.Sprintf(`"position": [%g, 0.5, %g], "body": "dynamic"`, float64(i%14)*2.5-13.75, float64(i/14)*2.5-16.25)
		}
		entries = append(entries, fmt.Sprintf(`{"id": "o%d", "shape": "box", %s}`, i, entry))
	}
	w, problems := world.Parse("square", []byte(`{"format": 1, "places": [{"id": "square", "budget": "extended", "objects": [`+strings.Join(entries, ",")+`]}]}`))
	if w == nil {
		b.Fatal(problems)
	}
	return w
}

func reportP95(b *testing.B, unit string, samples []time.Duration) {
	slices.Sort(samples)
	b.ReportMetric(1000*samples[(len(samples)*95+99)/100-1].Seconds(), "p95-"+unit+"-ms")
}

// BenchmarkRecovery kills a worker 59 ticks after a checkpoint, the longest replay of a scripted run, and
// times from detection to a verified 720p frame.
func BenchmarkRecovery(b *testing.B) {
	for _, kind := range []fault.Kind{fault.Kill, fault.RendererKill} {
		b.Run(string(kind), func(b *testing.B) {
			e, ctx := engine.New(engine.Options{}), b.Context()
			defer e.Close()
			settle := func(err error) *engine.State {
				now, waitErr := e.Await(ctx, func(s *engine.State) bool { return s.Play.AtRest })
				if err != nil || waitErr != nil || now.Play.Err != nil {
					b.Fatal(err, waitErr, now.Play.Err)
				}
				return now
			}
			if err := e.Document.OpenWorld(ctx, square(b, 1481), ""); err != nil {
				b.Fatal(err)
			}
			e.Play.Configure(recovery.Policy{Attempts: 1 << 20})
			e.Graphics.OnFrame((*graphics.Frame).Release)
			e.Graphics.SetView(presentation.View{Camera: presentation.Camera{Eye: presentation.Vec3{0, 6, -12}, FOV: 50}, Width: 1280, Height: 720, Samples: 1})
			walk := &play.InputLog{Inputs: state.InputLog{{Tick: 1, Input: state.Input{Move: [2]float64{1, 1}}}}, Until: 120}
			settle(e.Play.Start(play.Options{InputLog: walk, Paused: true}))
			settle(e.Play.RunTo(59))

			var whole, beforeFrame, frame []time.Duration
			for b.Loop() {
				now := settle(e.Graphics.AwaitFrame(ctx))
				frame = append(frame, now.Graphics.FrameTime)
				records := settle(e.Faults.Inject(fault.Fault{Kind: kind})).Play.Recoveries
				last := records[len(records)-1]
				whole, beforeFrame = append(whole, last.Recover), append(beforeFrame, last.Recover-last.Phases[len(last.Phases)-1].Duration)
			}
			reportP95(b, "recover", whole)
			reportP95(b, "before-frame", beforeFrame)
			reportP95(b, "usual-frame", frame)
		})
	}
}

// BenchmarkEditInPlay moves one object of a paused play, and times from the edit to the scene that the
// simulation worker sends back.
func BenchmarkEditInPlay(b *testing.B) {
	for _, objects := range []int{4_000, 40_000} {
		b.Run(strconv.Itoa(objects), func(b *testing.B) {
			e, ctx := engine.New(engine.Options{NoGraphics: true, Store: store.New(b.TempDir())}), b.Context()
			defer e.Close()
			settle := func(err error) *engine.State {
				now, waitErr := e.Await(ctx, func(s *engine.State) bool { return s.Play.AtRest })
				if err != nil || waitErr != nil || now.Play.Phase != play.Paused || len(now.Notices) > 0 {
					b.Fatal(err, waitErr, now.Play.Err, now.Notices)
				}
				return now
			}
			if err := e.Document.Create(square(b, objects), nil); err != nil {
				b.Fatal(err)
			}
			settle(e.Play.Start(play.Options{Paused: true}))
			shown, step := settle(e.Play.RunTo(30)).Scene, 0.5
			for b.Loop() {
				step = -step
				now := settle(e.Document.Apply(edit.New("Move", edit.MoveBy("square", world.Vec3{step, 0, 0}, "o2000"))))
				if now.Scene == shown {
					b.Fatal("the scene did not change")
				}
				shown = now.Scene
			}
		})
	}
}
