package projection

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// reach returns how far from the middle of a square picture a record's furthest vertex falls; 1 is the edge.
func reach(camera presentation.Camera, record *presentation.Object, assets Library) float64 {
	right, up, forward := camera.Basis()
	geometry, matrix := Geometry(record, assets)
	furthest := 0.0
	for _, vertex := range geometry.Transformed(matrix).Vertices {
		at := mgl64.Vec3{float64(vertex.Position[0]), float64(vertex.Position[1]), float64(vertex.Position[2])}.Sub(mgl64.Vec3(camera.Eye))
		across := max(math.Abs(at.Dot(mgl64.Vec3(right))), math.Abs(at.Dot(mgl64.Vec3(up))))
		furthest = max(furthest, across/max(at.Dot(mgl64.Vec3(forward)), 1e-9)/math.Tan(mgl64.DegToRad(camera.FOV)/2))
	}
	return furthest
}

func TestTheDefaultCameraFramesWhatIsBuiltNotTheGroundOrStrays(t *testing.T) {
	list := []*world.Object{
		object("ground", func(o *world.Object) { o.Scale = world.Vec3{500, 1, 500} }),
		object("stray", func(o *world.Object) { o.Position[0] = 900 }),
	}
	for i := range 8 {
		list = append(list, object(fmt.Sprint(i), func(o *world.Object) { o.Position = world.Vec3{40 + 2*float64(i), 1, float64(i % 3)} }))
	}
	w := worldOf(list...)
	scene := project(t, New(nil), Input{World: w})
	camera, furthest := DefaultCamera(scene, w.Places[0], nil, 1), 0.0
	for i := range 8 {
		furthest = max(furthest, reach(camera, scene.Object(fmt.Sprint(i)), nil))
	}
	if furthest < 0.7 || furthest > 1 || camera.Eye[1] < 2 {
		t.Errorf("from %v the boxes reach %.2f of the picture", camera.Eye, furthest)
	}
}

func TestAPreviewFillsItsPicture(t *testing.T) {
	assets := newShelf()
	for i, preview := range []Preview{
		{}, {Shape: world.Box, Backdrop: true}, {Shape: world.Plane},
		{Object: object("wall", func(o *world.Object) { o.Position[0], o.Scale, o.Hidden = 70, world.Vec3{-8, 3, 0.5}, true })},
		{Object: statue("s", func(o *world.Object) { o.Scale, o.Material.Graph = world.Vec3{30, 90, 30}, "moss" })},
	} {
		preview.Recipe, preview.Lighting = surface.Original(), Lightings()[i%len(Lightings())]
		scene, err := preview.Scene(assets)
		if err != nil {
			t.Fatal(err)
		}
		furthest := 0.0
		for _, record := range scene.Objects() {
			if record.Owner == previewID && record.Material.Recipe == previewID {
				furthest = max(furthest, reach(preview.Camera(0, 0, 1), record, assets))
			}
		}
		if furthest < 0.6 || furthest > 1 {
			t.Errorf("preview %d in %v reaches %.2f of the picture", i, preview.Lighting, furthest)
		}
	}
}
