package render

import (
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world/surface"
)

// wearing gives an object a recipe of format 3, written without its format.
func (s *set) wearing(o *object, members string) {
	s.tb.Helper()
	recipe, problems := surface.Parse(o.ID, []byte(`{"format": 3, `+members+`}`))
	if recipe == nil {
		s.tb.Fatal(problems)
	}
	s.Recipes[o.ID], o.Material.Recipe = recipe, o.ID
}

func TestASupersampledRenderIsCloserToTheFilteredPatternThanToPointSamples(t *testing.T) {
	const width, height, side = 40, 24, 16
	s := newSet(t, shape("wall", "box", vec{}, vec{40, 40, 1}, white))
	s.wearing(s.objects[0], `"outputs": {"color": "speckled"}, "nodes": [
		{"id": "bricks", "op": "brick", "aspect": 3, "mortar": 0.2, "scale": 4}, {"id": "grit", "op": "fractal", "gain": 0.7, "scale": 5},
		{"id": "speckled", "op": "multiply", "a": "bricks", "b": "grit"}]`)
	s.Channel, s.Camera.Eye, s.Width, s.Height = presentation.ColorChannel, vec{2, 0, 4}, width, height
	filtered := s.shoot()
	s.Width, s.Height = width*side, height*side
	fine := s.shoot()
	linear := func(p shot, x, y int) float64 { return srgb.Decode(float64(p.pixel(x, y)[0]) / 255) }
	var filteredError, pointError float64
	for i := range width * height {
		x, y, truth := i%width, i/width, 0.0
		for n := range side * side {
			truth += linear(fine, x*side+n%side, y*side+n/side) / (side * side)
		}
		filteredError += math.Pow(linear(filtered, x, y)-truth, 2)
		// The fine picture's middle sample is what the pixel would show unfiltered.
		pointError += math.Pow(linear(fine, x*side+side/2, y*side+side/2)-truth, 2)
	}
	t.Logf("filtered %.3f, point samples %.3f", math.Sqrt(filteredError/width/height), math.Sqrt(pointError/width/height))
	expect(t, filteredError < pointError/4, "the squared errors are %.2f filtered and %.2f for point samples", filteredError, pointError)
}

func TestReliefChangesAtEveryPixelAndParallaxShiftsIt(t *testing.T) {
	const dome = `"outputs": {"height": "dome", "color": "right"}, "nodes": [{"id": "p", "op": "position"},
		{"id": "square", "op": "multiply", "a": "p", "b": "p"}, {"id": "dome", "op": "multiplyAdd", "a": "bowl", "offset": 0.5},
		{"id": "bowl", "op": "dot", "a": "square", "b": [-0.5, 0, 0]}, {"id": "right", "op": "step", "a": "p", "b": [0, 9, 9]}]`
	s := newSet(t, wall(white))
	s.wearing(s.objects[0], dome)
	s.Channel = presentation.NormalChannel
	p := s.shoot()
	for x := 40; x < 56; x++ {
		expect(t, p.pixel(x+1, 48)[0] > p.pixel(x, 48)[0], "the normal is %v at %d, and %v beside it", p.pixel(x, 48), x, p.pixel(x+1, 48))
	}
	s.Channel, s.Camera.Eye = presentation.ColorChannel, vec{3, 0, 3}
	expect(t, !s.shoot().at(-0.2, 0, 0.05).is(red), "the right half begins too soon")
	s.wearing(s.objects[0], `"parallax": true, `+dome)
	expect(t, s.shoot().at(-0.2, 0, 0.05).is(red), "the raised right half hides nothing")
}

func TestARecipeReadsVertexColoursAndSecondUVsAndShowsItsBack(t *testing.T) {
	painted := *built("box")
	painted.Vertices = slices.Clone(painted.Vertices)
	for i := range painted.Vertices {
		painted.Vertices[i].Color, painted.Vertices[i].UV[1] = [4]float32{0, 0, 1, 1}, [2]float32{0, 1}
	}
	s := newSet(t)
	s.wearing(s.model("box", vec{}, &painted, mesh.DefaultMaterial()), `"twoSided": true, "outputs": {"color": "sided"}, "nodes": [
		{"id": "paint", "op": "input", "source": "vertexColor"}, {"id": "second", "op": "input", "source": "uv2"},
		{"id": "back", "op": "input", "source": "backFace"}, {"id": "sided", "op": "select", "a": "paint", "b": "second", "factor": "back"}]`)
	s.Channel = presentation.ColorChannel
	outside := s.shoot().pixel(48, 48)
	s.Camera.Eye = vec{0, 0, 0.3}
	inside := s.shoot().pixel(48, 48)
	expect(t, outside.is(blue) && inside.is(green), "it is %v outside and %v inside", outside, inside)
}

func TestARecipesNormalAndOcclusionLightIt(t *testing.T) {
	s := newSet(t, cube("plain", vec{-1.1, 0, 0}, white), cube("turned", vec{}, white), cube("buried", vec{1.1, 0, 0}, white))
	for i, values := range [][2]string{{"[0, 0, 1]", "1"}, {"[0, -1, 1]", "1"}, {"[0, 0, 1]", "0"}} {
		s.wearing(s.objects[i], `"outputs": {"normal": "n", "occlusion": "o"},
			"nodes": [{"id": "n", "op": "constant", "value": `+values[0]+`}, {"id": "o", "op": "constant", "value": `+values[1]+`}]`)
	}
	p := s.shoot()
	plain, turned, buried := p.at(-1.1, 0, 0.5).level(), p.at(0, 0, 0.5).level(), p.at(1.1, 0, 0.5).level()
	expect(t, turned < plain-20 && buried < plain-5, "plain %d, turned down %d, occluded %d", plain, turned, buried)
}
