package mesh

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// volume is positive only for a closed mesh that is wound outwards.
func volume(m *Mesh, from vec3) float64 {
	total := 0.0
	for triangle := range slices.Chunk(m.Indices, 3) {
		corner := func(i int) vec3 { return widen(m.Vertices[triangle[i]].Position).Sub(from) }
		total += corner(0).Dot(corner(1).Cross(corner(2))) / 6
	}
	return total
}

func near(a, b vec3) bool { return a.Sub(b).Len() < 1e-5 }

func checkSolid(t *testing.T, name string, m *Mesh) {
	t.Helper()
	if !near(m.Bounds.Min, vec3{-0.5, -0.5, -0.5}) || !near(m.Bounds.Max, vec3{0.5, 0.5, 0.5}) {
		t.Errorf("%s does not fill the unit cube: %v", name, m.Bounds)
	}
	// A hole, or a face wound inwards, makes the volume depend on where it is measured from.
	if here, there := volume(m, vec3{}), volume(m, vec3{3, 5, 7}); here <= 0 || math.Abs(here-there) > 1e-4 {
		t.Errorf("%s is not a closed solid: volumes %g and %g", name, here, there)
	}
}

func TestShapesAreClosedSolidsOfTheRightVolume(t *testing.T) {
	opening := 2*ArchHalfWidth*(ArchSpring+0.5) + math.Pi/2*ArchHalfWidth*(ArchCrown-ArchSpring)
	for name, want := range map[string]float64{
		"box": 1, "sphere": math.Pi / 6, "cylinder": math.Pi / 4, "cone": math.Pi / 12,
		"ramp": 0.5, "stairs": 0.5 + 0.5/StairSteps, "arch": 1 - opening,
	} {
		m, _ := Shape(name)
		checkSolid(t, name, m)
		checkSolid(t, "mirrored "+name, m.Mirrored())
		if got := volume(m, vec3{}); math.Abs(got-want) > 0.02*want {
			t.Errorf("%s has volume %g, want %g", name, got, want)
		}
	}
	if _, known := Shape("teapot"); known {
		t.Error("an unknown shape was found")
	}
}

func TestLetteringIsSolidInAnyScript(t *testing.T) {
	for _, text := range []string{"Gate 8", "Ωмега\nÅß", "庭", "", " \n"} {
		checkSolid(t, text, Lettering(text))
	}
	if _, hit := Lettering("O").Raycast(vec3{0, 0, 2}, back); hit {
		t.Error("the hole in an O is filled")
	}
	if short, long := LetteringAspect("M"), LetteringAspect("MMMM"); long < 3.5*short {
		t.Errorf("four letters have aspect %g, one has %g", long, short)
	}
}

func TestRaycastFindsTheNearestSurface(t *testing.T) {
	arch, _ := Shape("arch")
	if _, hit := arch.Raycast(vec3{0, 0, 3}, back); hit {
		t.Error("a ray through the opening hit the arch")
	}
	got, hit := arch.Raycast(vec3{0.4, 0.25, 3}, back.Mul(2))
	if !hit || got.Distance != 1.25 || !near(got.Normal, front) || got.UV.Sub(mgl64.Vec2{0.9, 0.25}).Len() > 1e-6 {
		t.Errorf("hit %v, %+v", hit, got)
	}
	if _, hit := arch.Raycast(vec3{0.4, 0, 3}, front); hit {
		t.Error("a ray hit what lies behind it")
	}
}
