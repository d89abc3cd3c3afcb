package bodies

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

func TestAScaleThatChangesEveryTickBuildsNoGeometry(t *testing.T) {
	if err := physics.Load(); err != nil {
		t.Fatal(err)
	}
	sign := world.NewObject("sign")
	sign.Shape, sign.Text = world.Lettering, "Breathing"
	var form *collider.Form
	for tick := range 200 {
		grown := 1 + float64(tick)/977
		pieces := collider.Pieces(sign, collider.Solid, world.Compose(world.Vec3{}, world.Vec3{10, 20, 30}, world.Vec3{-grown, 1 / grown, 2}), nil)
		if form = pieces[0].Form; form.Kind != collider.Mesh || shapeOf(pieces, false) == nil {
			t.Fatal("the sign is no mesh")
		}
	}
	if built := geometries.Get(form, nil).shapes; len(built) != 1 {
		t.Errorf("its triangles were built %d times", len(built))
	}
}

func TestSplitUndoesAnyTransform(t *testing.T) {
	child := world.Compose(world.Vec3{1, 2, 3}, world.Vec3{10, 200, 30}, world.Vec3{2, -3, 0.5})
	for _, matrix := range []mgl64.Mat4{child, mgl64.Scale3D(1, 4, -1).Mul4(child)} {
		frame, stretch := Split(matrix)
		if got := frame.Matrix().Mul4(stretch); !got.ApproxFuncEqual(matrix, func(a, b float64) bool { return mgl64.Abs(a-b) < 1e-5 }) || straight(stretch) != (matrix == child) {
			t.Errorf("%v came back as %v, through the stretch %v", matrix, got, stretch)
		}
	}
}
