package render

import (
	"fmt"
	"slices"
	"testing"
	"time"
	"unique"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world/surface"
)

// look gives the set a look whose node "out" is the picture. Its nodes may read "uv".
func (s *set) look(nodes string) {
	s.tb.Helper()
	s.lookFrom(fmt.Appendf(nil, `{"format": 3, "kind": "look", "nodes": [{"id": "uv", "op": "input", "source": "uv"}, %s], "outputs": {"color": "out"}}`, nodes))
}

func (s *set) lookFrom(source []byte) {
	s.tb.Helper()
	recipe, problems := surface.Parse("look", source)
	if recipe == nil {
		s.tb.Fatal(problems)
	}
	s.Recipes["look"], s.Look = recipe, presentation.Look{Recipe: "look"}
}

func TestALookReadsColourDepthAndNormals(t *testing.T) {
	s := newSet(t, cube("cube", vec{}, red))
	plain := s.shoot()
	s.look(`{"id": "shift", "op": "parameter", "value": [0, 0, 0], "min": -720, "max": 720}, {"id": "out", "op": "sceneColor", "a": "uv", "b": "shift"}`)
	expect(t, s.shoot().differing(plain) == 0, "reading each pixel's own colour changes the picture")

	const rows = 9
	s.Look.Parameters = map[string]surface.Value{"shift": surface.Triple(0, rows*720/float64(plain.Rect.Dy()), 0)}
	shifted, x := s.shoot(), plain.Rect.Dx()/2
	for y := range plain.Rect.Dy() - rows {
		expect(t, shifted.pixel(x, y) == plain.pixel(x, y+rows), "row %d is %v, not %v", y, shifted.pixel(x, y), plain.pixel(x, y+rows))
	}

	away := s.Camera.Eye[2] - 0.5
	s.look(fmt.Sprintf(`{"id": "depth", "op": "sceneDepth", "a": "uv", "b": 0}, {"id": "error", "op": "subtract", "a": "depth", "b": %v},
		{"id": "size", "op": "abs", "a": "error"}, {"id": "wrong", "op": "step", "a": "size", "b": 0.01},
		{"id": "normal", "op": "sceneNormal", "a": "uv", "b": 0}, {"id": "out", "op": "mix", "a": "normal", "b": [0, 1, 0], "factor": "wrong"}`, away))
	p := s.shoot()
	expect(t, p.at(0.2, 0.2, 0.5).is(blue) && p.pixel(0, 0).is(green), "the cube's face is %v and the sky %v", p.at(0.2, 0.2, 0.5), p.pixel(0, 0))
}

func TestInkOutlinesASmallPicture(t *testing.T) {
	s := newSet(t, shape("ball", "sphere", vec{}, vec{1, 1, 1}, rgb{1, 1, 1})).unlit()
	s.lookFrom(assets.Looks()[0].Source)
	s.Look.Parameters = map[string]surface.Value{"hatching": surface.Number(0), "ink": surface.Triple(1, 0, 0)}
	inked := s.shoot().area(red)
	expect(t, inked > 40, "%d pixels are inked", inked)
}

func TestAFailedLookIsParkedAndThePictureStays(t *testing.T) {
	s := newSet(t, cube("cube", vec{}, red))
	c := s.canvas(shared)
	plain := s.stageOn(c)
	s.look(`{"id": "out", "op": "add", "a": "uv", "b": 0}`)
	c.Show(s.scene())
	c.scene.Recipes["look"].Code = unique.Make("fn broken( {")
	shared.Notices()
	expect(t, s.took(c.Picture(t.Context(), s.View)).differing(plain) == 0, "the picture has changed")
	expect(t, slices.ContainsFunc(shared.Notices(), func(n Notice) bool { return n.Recipe == "look" && n.BuildFailed }), "the look is not reported")

	s.look(`{"id": "out", "op": "multiply", "a": "uv", "b": [0, 9, 0]}`)
	expect(t, s.stageOn(c).at(0, 0, 0.5).is(green), "the mended look does not come back")
}

func TestASlowLookIsParkedWithNoProbation(t *testing.T) {
	s := newSet(t, cube("cube", vec{}, red))
	c := s.canvas(shared)
	plain, now := s.stageOn(c), time.Now().Add(time.Hour)
	s.look(`{"id": "out", "op": "fractal", "a": "uv", "gain": 0.5, "octaves": 2}`)
	expect(t, s.stageOn(c).differing(plain) > 0, "the look does not show")
	for range 8 {
		c.applyShaderBudget(now, time.Minute, true)
	}
	c.applyShaderBudget(now.Add(time.Hour), time.Millisecond, true)
	p, notices := s.stageOn(c), shared.Notices()
	expect(t, p.differing(plain) == 0 && len(notices) == 1 && notices[0].Recipe == "look", "the notices are %+v", notices)
}

func TestTheShippedLooksChangeThePicture(t *testing.T) {
	s := onFloor(t, cube("cube", vec{0, 0.5, 0}, red))
	plain := s.shoot()
	for _, shipped := range assets.Looks() {
		s.lookFrom(shipped.Source)
		p := s.shoot()
		expect(t, p.differing(plain) > 500 && p.at(0, 0.5, 0.5) != p.at(1.2, 0, 0), "%s changes %d pixels, and the cube is %v", shipped.ID, p.differing(plain), p.at(0, 0.5, 0.5))
	}
}
