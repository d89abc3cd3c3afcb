package collider

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

func TestAHullHoldsItsPointsWithinJoltsLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{4, 30, 20000} {
		points := make([]mgl64.Vec3, count)
		for i := range points {
			points[i] = mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize().Mul(0.5)
		}
		hull := hullOf(Hull, points)
		if len(hull.Points) > mostHullPoints || len(hull.Triangles) != 3*(2*len(hull.Points)-4) {
			t.Fatalf("%d points and %d corners make no closed hull", len(hull.Points), len(hull.Triangles))
		}
		for i := 0; i < len(hull.Triangles); i += 3 {
			a, b, c := hull.point(hull.Triangles[i]), hull.point(hull.Triangles[i+1]), hull.point(hull.Triangles[i+2])
			for _, point := range points {
				if outside := b.Sub(a).Cross(c.Sub(a)).Normalize().Dot(point.Sub(a)); outside > 0.02 {
					t.Fatalf("of %d points, one is %g outside", count, outside)
				}
			}
		}
	}
	if flat := hullOf(Hull, []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}}); flat != nil {
		t.Error("a square has a hull")
	}
}

func top(pieces []Piece, at mgl64.Vec2) float64 {
	highest := math.Inf(-1)
	for _, piece := range pieces {
		_, high, _ := piece.Heights(at)
		highest = max(highest, high)
	}
	return highest
}

func TestEveryShapeCollidesAsItIsDrawn(t *testing.T) {
	matrix := world.Compose(world.Vec3{3, 1, 0}, world.Vec3{0, 25, 0}, world.Vec3{-2, 1, 3})
	for _, name := range world.Shape("").Values() {
		o := world.NewObject("it")
		o.Shape, o.Text = world.Shape(name), "A"
		drawn, plain := mesh.Shape(name)
		if !plain {
			drawn = mesh.Lettering(o.Text)
		}
		triangles := placed(meshOf([]*mesh.Mesh{drawn}), matrix)
		for _, at := range []mgl64.Vec2{{3.1, 0.1}, {2.6, -0.7}, {3.3, 0.6}} {
			if got, want := top(Pieces(o, Solid, matrix, nil), at), top(triangles, at); !(math.Abs(got-want) < 0.02) {
				t.Errorf("at %v, a %s is solid up to %g and drawn up to %g", at, name, got, want)
			}
		}
	}
}

func TestAutoDependsOnTheRoleAndTheSkin(t *testing.T) {
	box, _ := mesh.Shape("box")
	rigid, figure := &mesh.Model{Parts: []mesh.Part{{Mesh: box}}}, &mesh.Model{Parts: []mesh.Part{{Mesh: box, Joints: []mesh.Joint{{}}}}}
	o := world.NewObject("it")
	for want, got := range map[world.Collider]world.Collider{
		world.MeshCollider: Chosen(o, Solid, rigid), world.HullCollider: Chosen(o, PropPart, rigid), world.CylinderCollider: Chosen(o, Solid, figure),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAncestorsHaveASayInARole(t *testing.T) {
	w, problems := world.Parse("", []byte(`{"format": 1, "places": [{"id": "p", "objects": [
		{"id": "cart", "body": "dynamic"}, {"id": "tray", "parent": "cart", "shape": "box"},
		{"id": "wheel", "parent": "cart", "wheel": {}}, {"id": "tyre", "parent": "wheel", "shape": "box"},
		{"id": "flap", "parent": "cart", "shape": "box", "door": {}},
		{"id": "key", "pickup": {}}, {"id": "bit", "parent": "key", "shape": "box"},
		{"id": "zone", "body": "trigger"}, {"id": "pond", "shape": "plane", "water": {}}]}]}`))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]Role{"cart": Passable, "tray": PropPart, "tyre": Passable, "flap": Solid, "bit": Passable, "zone": Trigger, "pond": Water} {
		if got := RoleOf(w.Places[0], w.Places[0].Objects.Get(id)); got != want {
			t.Errorf("%s has role %d, want %d", id, got, want)
		}
	}
}
