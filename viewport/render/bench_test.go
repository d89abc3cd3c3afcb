package render

import (
	"fmt"
	"math"
	"testing"

	"github.com/atelier/atelier/presentation"
)

// preview is one sphere at the size and under the lights of testdata/peer's rewiring job.
func preview(b *testing.B) (*set, *object) {
	ball := shape("ball", "sphere", vec{0, 1, 0}, vec{2, 2, 2}, white)
	s := newSet(b, ball, shape("ground", "plane", vec{}, vec{400, 1, 400}, white))
	s.objects[1].CastShadow = false
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		l := lamp(fmt.Sprint("lamp", i), vec{30 * cos, 5, 30 * sin}, white)
		l.Light.Intensity, l.Light.Range = 150, 30
		s.objects = append(s.objects, l)
	}
	s.Sky.SunShadows, s.Camera.Eye, s.Camera.Target, s.Width, s.Height = true, vec{0, 2, 4}, vec{0, 1, 0}, 1280, 720
	return s, ball
}

// marble mixes two colours by a noise. Each variant is wired differently.
func (s *set) marble(o *object, variant int, scale float64) {
	nodes, last := fmt.Sprintf(`{"id": "at", "op": "input", "source": "worldPosition"}, {"id": "k", "op": "constant", "value": %g},
		{"id": "p", "op": "scale", "a": "at", "factor": "k"}, {"id": "n0", "op": "noise", "a": "p"}`, scale), 0
	for ; variant > 0; variant, last = variant/3, last+1 {
		nodes += fmt.Sprintf(`, {"id": "n%d", "op": %q, "a": "n%d"}`, last+1, [3]string{"saturate", "abs", "fract"}[variant%3], last)
	}
	s.wear(o, "marble", nodes+fmt.Sprintf(`, {"id": "a", "op": "constant", "value": [0.9, 0.2, 0.1]}, {"id": "b", "op": "constant", "value": [0.1, 0.8, 0.4]},
		{"id": "c", "op": "mix", "a": "a", "b": "b", "factor": "n%d"}`, last), `"color": "c"`)
}

// BenchmarkRewire times a new wiring from the edit to its pixels.
func BenchmarkRewire(b *testing.B) {
	s, ball := preview(b)
	c, release := s.interpreting(ball)
	release()
	s.shoot() // Waits for the build that was held.
	pixels, variant, redrawn := make([]byte, 4*s.Width*s.Height), 0, 0
	for b.Loop() {
		variant++
		s.marble(ball, variant, 2)
		c.Show(s.scene())
		frame, _ := s.draw(c, pixels)
		if frame.Incomplete {
			b.Fatal("the frame does not show the new wiring")
		}
		redrawn += frame.Redrawn.Dx() * frame.Redrawn.Dy()
	}
	b.ReportMetric(100*float64(redrawn)/float64(b.N*s.Width*s.Height), "%redrawn")
}

// BenchmarkFirstImage times a recipe's first image from the edit to its pixels. A driver keeps what it has
// compiled, so only a run with -benchtime 1x and without a shader cache says anything.
func BenchmarkFirstImage(b *testing.B) {
	s, ball := preview(b)
	s.Width, s.Height = 400, 240
	c, _ := s.interpreting(ball)
	picture := stripes(300, opaqueGreen)
	s.files.images["poster.png"], s.Images = picture, map[string]presentation.Asset{"poster.png": {Path: "poster.png", Hash: picture.Hash}}
	s.wear(ball, "poster", `{"id": "uv", "op": "input", "source": "uv"}, {"id": "paper", "op": "image", "a": "uv", "path": "poster.png"}`, `"color": "paper"`)
	for b.Loop() {
		c.Show(s.scene())
		s.took(c.Picture(b.Context(), s.View))
	}
}

// BenchmarkConstant times a changed value from the edit to its pixels, and counts the pipelines built.
func BenchmarkConstant(b *testing.B) {
	s, ball := preview(b)
	s.marble(ball, 0, 2)
	c := s.canvas(shared)
	pixels, built, scale := s.stageOn(c).Pix, shared.Counts().PipelinesBuilt, 2.0
	for b.Loop() {
		scale = math.Mod(scale+0.01, 60)
		s.marble(ball, 0, scale)
		c.Stage(s.scene())
		c.Advance()
		s.draw(c, pixels)
	}
	b.ReportMetric(float64(shared.Counts().PipelinesBuilt-built), "pipelines")
}

// BenchmarkMoveOne times taking up one moved object and drawing a tiny frame, at two sizes of scene.
func BenchmarkMoveOne(b *testing.B) {
	for _, count := range []int{4000, 40_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := field(b, count)
			s.Width, s.Height, s.Camera.Target = 16, 16, vec{0, 20, 0}
			c := s.canvas(shared)
			pixels, scene, moved := s.stageOn(c).Pix, c.scene.Source, *s.objects[1]
			for b.Loop() {
				moved.Matrix[12] = math.Mod(moved.Matrix[12]+0.01, 1)
				scene, _ = scene.Apply(presentation.Patch{Objects: []*object{&moved}})
				c.Stage(scene)
				c.Advance()
				s.draw(c, pixels)
			}
		})
	}
}
