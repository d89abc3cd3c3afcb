package mesh

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func slidingBox(interpolation Interpolation, values ...mgl64.Vec4) *Model {
	cube, _ := Shape("box")
	return &Model{
		Parts: []Part{{Mesh: cube}},
		Nodes: []Node{{Parent: -1, Translation: vec3{9, 0, 0}, Rotation: mgl64.QuatIdent(), Scale: vec3{1, 1, 1}}},
		Clips: []Clip{{Name: "slide", Duration: 2, Tracks: []Track{{Interpolation: interpolation, Times: []float64{0, 2}, Values: values}}}},
	}
}

func TestClipsInterpolateAndLoop(t *testing.T) {
	start, end, still := mgl64.Vec4{}, mgl64.Vec4{4}, mgl64.Vec4{}
	for _, c := range []struct {
		model         *Model
		clip          string
		seconds, want float64
	}{
		{slidingBox(Linear, start, end), "slide", 0.5, 1},
		{slidingBox(Linear, start, end), "slide", 4.5, 1},
		{slidingBox(Linear, start, end), "unknown", 0.5, 9},
		{slidingBox(Step, start, end), "slide", 1.9, 0},
		{slidingBox(Cubic, still, start, still, still, end, still), "slide", 0.5, 0.625},
	} {
		if got := c.model.Pose(c.clip, c.seconds)[0].Matrix.At(0, 3); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s at %g s is at x = %g, want %g", c.clip, c.seconds, got, c.want)
		}
	}
}

func TestAMirroredPoseDrawsTheSamePoints(t *testing.T) {
	point := &Mesh{Vertices: []Vertex{{Position: [3]float32{1, 2, 3}}}, Weights: []Weights{{Weights: [4]float32{1}}}}
	joint := mgl64.Translate3D(1, 0, 0).Mul4(mgl64.HomogRotate3DY(0.7))
	parent := mgl64.HomogRotate3DZ(0.3).Mul4(mgl64.Scale3D(2, -1, 1))

	pose := PartPose{Matrix: mgl64.Ident4(), Palette: []mgl64.Mat4{joint}}.Under(parent)
	if !pose.Mirrored || mirrors(pose.Matrix) || mirrors(pose.Palette[0]) {
		t.Fatalf("the mirror was not moved into the mesh: %+v", pose)
	}
	got := widen(point.Mirrored().Skinned(pose.Palette).Transformed(pose.Matrix).Vertices[0].Position)
	if want := transformPoint(parent.Mul4(joint), vec3{1, 2, 3}); !near(got, want) {
		t.Errorf("drawn at %v, want %v", got, want)
	}
}
