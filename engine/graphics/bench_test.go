package graphics_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/shipped"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// crowdedField is an extended place at its limits: 64,000 objects, 256 lamps and 300,000 blades.
func crowdedField() []byte {
	random := rand.New(rand.NewPCG(5, 6))
	scatter := func(height float64) string {
		return fmt.Sprintf(`"position": [%.2f, %g, %.2f]`, random.Float64()*240-120, height, random.Float64()*240-120)
	}
	var entries []string
	for i := range 64_000 {
		entries = append(entries, fmt.Sprintf(`{"id": "o%d", "shape": %q, "scale": [0.4, 0.4, 0.4], %s}`, i, []string{"box", "sphere"}[i%2], scatter(0.2)))
	}
	for i := range 256 {
		entries = append(entries, fmt.Sprintf(`{"id": "l%d", "light": {"color": %q, "intensity": 20, "range": 12}, %s}`, i, []string{"#f64", "#6f8", "#68f"}[i%3], scatter(2)))
	}
	return []byte(`{"format": 1, "places": [{"id": "field", "budget": "extended", "terrain": {"size": 256, "foliage": {"blades": 300000}},
		"atmosphere": {"sunElevation": 12, "fog": 0.004, "occlusion": 1, "bloom": 0.5}, "objects": [` + strings.Join(entries, ",") + `]}]}`)
}

var warmUp = flag.Duration("warm-up", 5*time.Second, "how long BenchmarkDelivery draws before it measures")

// BenchmarkDelivery times frames with 4× MSAA from the renderer's process into this one, with the
// camera moving. Readback overlaps the next frame, so this is the time between frames, not their latency.
func BenchmarkDelivery(b *testing.B) {
	garden, _ := assets.Template(assets.Sample)
	for _, c := range []struct {
		name        string
		source      []byte
		eye, target presentation.Vec3
		rows        int
	}{
		{name: "garden-as-opened", source: garden, rows: 1080},
		{"garden-at-eye-level", garden, presentation.Vec3{1, 2.2, 11}, presentation.Vec3{0, 1.6, -6}, 1080},
		{"garden-at-eye-level-4k", garden, presentation.Vec3{1, 2.2, 11}, presentation.Vec3{0, 1.6, -6}, 2160},
		{"crowded", crowdedField(), presentation.Vec3{0, 5, 118}, presentation.Vec3{0, 0, 95}, 1080},
	} {
		b.Run(c.name, func(b *testing.B) {
			w, problems := world.Parse(c.name, c.source)
			if w == nil {
				b.Fatal(problems)
			}
			camera := presentation.Camera{Eye: c.eye, Target: c.target, FOV: projection.DefaultFOV}
			if c.eye == c.target {
				library := shipped.Library()
				if err := products.Build(b.Context(), w, library); err != nil {
					b.Fatal(err)
				}
				scene, err := projection.New(library).Project(projection.Input{World: w})
				if err != nil {
					b.Fatal(err)
				}
				camera = projection.DefaultCamera(scene, w.StartPlace(), library, 16.0/9)
			}
			deliver(b, w, camera, c.rows)
		})
	}
}

func deliver(b *testing.B, w *world.World, camera presentation.Camera, rows int) {
	e := engine.New(engine.Options{Unpaced: true})
	defer e.Close()
	folder := b.TempDir()
	if err := cmp.Or(shipped.Provide(w, folder), e.Document.OpenWorld(b.Context(), w, folder)); err != nil {
		b.Fatal(err)
	}
	if _, err := e.Await(b.Context(), func(s *engine.State) bool { return !s.Document.Building }); err != nil {
		b.Fatal(err)
	}
	var timing atomic.Bool
	frames := make(chan *graphics.Frame, 16)
	e.Graphics.OnFrame(func(frame *graphics.Frame) {
		if timing.Load() {
			frames <- frame
		} else {
			frame.Release()
		}
	})
	sway := 0.0
	e.Graphics.SetDirector(func(*presentation.Scene) (presentation.View, bool) {
		view := presentation.View{Camera: camera, Width: rows * 16 / 9, Height: rows, Samples: 4}
		sway += 0.002
		view.Camera.Eye[0] += math.Sin(sway)
		return view, timing.Load()
	})
	if err := e.Graphics.AwaitFrame(b.Context()); err != nil {
		b.Fatal(err)
	}
	timing.Store(true)
	e.Graphics.Redraw()
	// Pipelines that only save time are built while the first frames are drawn.
	for began := time.Now(); time.Since(began) < *warmUp; {
		(<-frames).Release()
	}
	passes := map[string]time.Duration{}
	for b.Loop() {
		frame := <-frames
		for _, pass := range frame.Passes {
			passes[pass.Name] += pass.Took
		}
		frame.Release()
	}
	timing.Store(false)
	for name, took := range passes {
		b.ReportMetric(1000*took.Seconds()/float64(b.N), name+"-ms")
	}
}
