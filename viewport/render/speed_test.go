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
