package render

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

func (t Timing) ran(pass string) bool {
	return slices.ContainsFunc(t.Passes, func(p Pass) bool { return p.Name == pass })
}

// timedFrame draws whatever a canvas can show now.
func (s *set) timedFrame(c *Canvas) (shot, *Frame, Timing) {
	s.tb.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	frame, timing := s.draw(c, picture.Pix)
	return s.took(picture, nil), frame, timing
}

func TestShadingInComputeDrawsTheSamePicture(t *testing.T) {
	if !shared.gpu.QuadCompute {
		t.Skip("the adapter has no quad operations")
	}
	s := showcase(t)
	s.Width, s.Height, s.Grid = 191, 109, true
	fence := textured(stripes(16, opaqueGreen, opaqueGreen, [4]uint8{}, [4]uint8{}))
	fence.Alpha, fence.AlphaCutoff, fence.DoubleSided = mesh.Mask, 0.5, true
	s.model("fence", vec{1.5, 0.8, 2.5}, built("box"), fence)
	s.wear(s.objects[3], "stone", `{"id": "at", "op": "input", "source": "worldPosition"}, {"id": "n", "op": "noise", "a": "at"},
		{"id": "grey", "op": "constant", "value": [0.7, 0.62, 0.5]}`, `"color": "grey", "height": "n"`)
	s.Terrain.Materials[2] = presentation.PaintMaterial{Recipe: "stone", Tile: 2}
	forward := s.shoot()

	defer func(was bool) { shared.Deferred = was }(shared.Deferred)
	shared.Deferred = true
	c := s.canvas(shared)
	s.stageOn(c)
	deferred, _, timing := s.timedFrame(c)
	save(t, filepath.Join(t.ArtifactDir(), "forward.png"), forward)
	save(t, filepath.Join(t.ArtifactDir(), "deferred.png"), deferred)
	expect(t, timing.ran("shade") && !timing.ran("solids"), "the passes are %v", timing.Passes)
	expect(t, deferred.differing(forward) < s.Width*s.Height/200, "%d pixels differ", deferred.differing(forward))
}

func TestHiddenObjectsAreLeftOutAndNeverShowLate(t *testing.T) {
	s := newSet(t, wall(white))
	for i := range 200 {
		s.objects = append(s.objects, shape(fmt.Sprint("ball", i), "sphere", vec{float64(i%20)*0.1 - 1, float64(i/20)*0.2 - 1, -2}, vec{0.2, 0.2, 0.2}, red))
	}
	c := s.canvas(shared)
	s.stageOn(c)
	walled, _, timing := s.timedFrame(c)
	for range 40 {
		if timing.Hidden == 0 {
			walled, _, timing = s.timedFrame(c)
		}
	}
	expect(t, timing.Hidden == 200 && walled.area(red) == 0, "%d balls are hidden, and %d pixels red", timing.Hidden, walled.area(red))

	s.Camera.Eye = vec{6, 0, 3}
	beside, _, timing := s.timedFrame(c)
	expect(t, timing.Hidden < 200 && beside.area(red) > 50, "from beside the wall %d are hidden, and %d pixels red", timing.Hidden, beside.area(red))
	expect(t, beside.differing(s.shoot()) <= 2, "%d pixels differ from a picture without the test", beside.differing(s.shoot()))
}

func TestEditingARecipeRedrawsOnlyWhatItCovers(t *testing.T) {
	for _, samples := range []int{1, 4} {
		ball, other := shape("ball", "sphere", vec{0, 1, 0}, vec{2, 2, 2}, white), cube("other", vec{3, 0.5, 0}, blue)
		s := onFloor(t, ball, other, cube("before", vec{0.8, 2, 1}, white))
		s.Samples, s.Grid, s.Sky.SunShadows = samples, true, true
		c := s.canvas(shared)
		edit := func(dye rgb) *Frame {
			s.dye(ball, dye, 0)
			c.Stage(s.scene())
			c.Advance()
			got, frame := s.frameOf(c)
			expect(t, got.differing(s.shoot()) == 0, "%d pixels differ from a fresh picture", got.differing(s.shoot()))
			return frame
		}
		s.dye(ball, red, 0)
		s.stageOn(c)
		whole := image.Rect(0, 0, s.Width, s.Height)
		part := edit(green).Redrawn
		expect(t, shared.Deferred || part.Dx()*part.Dy() < whole.Dx()*whole.Dy()/4, "%v was redrawn", part)

		s.objects[1] = cube("other", vec{-3, 0.5, 0}, blue)
		expect(t, edit(red).Redrawn == whole, "a move with the edit does not redraw everything")
		s.Camera.Eye[0]++
		expect(t, edit(green).Redrawn == whole, "another view does not redraw everything")
		s.Sky.SunAzimuth += 40
		expect(t, edit(red).Redrawn == whole, "another sky does not redraw everything")
	}
}

func TestEachPresetDrawsLessThanTheNext(t *testing.T) {
	s := showcase(t)
	s.Width, s.Height, s.objects, s.actors = 320, 200, s.objects[:1], nil
	s.Terrain.Foliage.Blades = 8000
	pictures := map[presentation.Preset]shot{}
	for s.Preset = presentation.Automatic; s.Preset <= presentation.High; s.Preset++ {
		pictures[s.Preset] = s.shoot()
	}
	high := pictures[presentation.High]
	low, medium := pictures[presentation.Low].differing(high), pictures[presentation.Medium].differing(high)
	expect(t, pictures[presentation.Automatic].differing(high) == 0 && 0 < medium && medium < low, "of High's pixels, Medium changes %d and Low %d", medium, low)
}

func TestAWarmedSceneCountsTheBytesThatOnlyItNeeds(t *testing.T) {
	s := newSet(t)
	s.model("shown", vec{}, built("box"), textured(stripes(128, opaqueRed)))
	s.stageOn(s.canvas(shared))
	s.model("ahead", vec{}, built("box"), textured(stripes(256, opaqueGreen)))
	c := s.canvas(shared)
	c.Warm(s.scene())
	for c.Advance().Building {
		<-shared.settled
	}
	const texture = 4 * (256 * 256 * 4 / 3)
	bytes := c.Advance().Bytes
	expect(t, texture <= bytes && bytes < texture+4096, "it counts %d bytes, and the new texture has %d", bytes, texture)
}

func TestARestingRecipeIsRunOnceAndLitAgain(t *testing.T) {
	if shared.Deferred {
		t.Skip("shading in compute has no cache")
	}
	stone, ball := cube("stone", vec{-0.4, 0, 0}, white), shape("ball", "sphere", vec{0.4, 0, 0}, vec{1.2, 1.2, 1.2}, white)
	s := newSet(t, cube("passer", vec{-0.4, 0, 1.5}, blue), lamp("lamp", vec{1, 1, 2}, red), stone, ball)
	s.wearShipped(stone, "moss-limestone")
	s.wearShipped(ball, "moss-limestone")
	s.Samples, s.Camera.Eye = 4, vec{0.5, 1, 4}
	c := s.canvas(shared)
	// The depth pass is that of the recipes that are run.
	step := func(when string, cached bool) {
		t.Helper()
		c.Stage(s.scene())
		c.Advance()
		got, _, timing := s.timedFrame(c)
		differing := got.differing(s.shoot())
		expect(t, timing.ran("depth") != cached && differing <= 4, "%s, %d pixels differ, and the passes are %v", when, differing, timing.Passes)
	}
	rest := func() {
		for range 7 {
			s.stageOn(c)
		}
	}
	rest()
	s.objects[0], s.objects[1] = cube("passer", vec{2, 0, 1.5}, blue), lamp("lamp", vec{-1, 1, 2}, green)
	step("after other things have moved", true)
	moved := *ball
	moved.Matrix[12], s.objects[3] = 1.5, &moved
	step("after one of them has moved", false)
	rest()
	step("at rest again", true)
	s.Camera.Eye[0] += 0.3
	step("after the camera has moved", false)
}

func TestADisplacedSphereDoesNotShadeItselfInADraft(t *testing.T) {
	crown := shape("crown", "sphere", vec{}, vec{3, 3, 3}, white)
	s := newSet(t, crown)
	s.wear(crown, "lumpy", `{"id": "at", "op": "input", "source": "worldPosition"}, {"id": "p", "op": "scale", "a": "at", "factor": 1.7},
		{"id": "n", "op": "noise", "a": "p"}, {"id": "bulge", "op": "subtract", "a": "n", "b": 0.5}, {"id": "reach", "op": "multiply", "a": "bulge", "b": 0.6},
		{"id": "normal", "op": "input", "source": "normal"}, {"id": "out", "op": "scale", "a": "normal", "factor": "reach"},
		{"id": "c", "op": "input", "source": "color"}`, `"color": "c", "offset": "out"`)
	s.Draft, s.Camera.Eye, s.Sky.SunElevation = true, vec{0, 0, 7}, 10
	unshadowed := s.shoot()
	s.Sky.SunShadows = true
	p := s.shoot()
	save(t, filepath.Join(t.ArtifactDir(), "crown.png"), p)
	expect(t, p.differing(unshadowed) < 25, "%d pixels of its sunny side are shaded", p.differing(unshadowed))
}
