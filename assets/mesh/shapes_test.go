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
		"ramp": 0.5, "gable": 0.5, "stairs": 0.5 + 0.5/StairSteps, "arch": 1 - opening,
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

func TestStepsAndBevelsMakeClosedSolids(t *testing.T) {
	const a, b, c = 0.1, 0.2, 0.05
	for name, each := range map[string]struct {
		mesh *Mesh
		want float64
	}{
		"one step": {Stairs(1), 1}, "17 steps": {Stairs(17), 0.5 + 0.5/17},
		"bevel": {BevelledBox([3]float64{a, b, c}), 1 - 2*(a*b+b*c+c*a) + 16.0/3*a*b*c},
	} {
		if checkSolid(t, name, each.mesh); math.Abs(volume(each.mesh, vec3{})-each.want) > 1e-5 {
			t.Errorf("%s has the volume %g, want %g", name, volume(each.mesh, vec3{}), each.want)
		}
	}
}

func TestTilingKeepsEveryLength(t *testing.T) {
	transform := mgl64.Mat3{6, 0, 0, 0.5, 3, 0, 0, 0, 0.7}
	for _, name := range []string{"box", "plane", "ramp", "gable", "stairs", "arch", "cylinder", "cone"} {
		plain, _ := Shape(name)
		m := plain.Tiled(transform, 2, 0.5)
		for triangle := range slices.Chunk(m.Indices, 3) {
			for i, index := range triangle {
				from, to := m.Vertices[index], m.Vertices[triangle[(i+1)%3]]
				inPicture := math.Hypot(2*float64(to.UV[0][0]-from.UV[0][0]), 0.5*float64(to.UV[0][1]-from.UV[0][1]))
				if want := transform.Mul3x1(widen(to.Position).Sub(widen(from.Position))).Len(); math.Abs(inPicture-want) > 1e-4 {
					t.Fatalf("%s: an edge of %g m spans %g m of the picture", name, want, inPicture)
				}
			}
		}
		// Only the tip of a cone may open further seams.
		if len(m.Vertices) > len(plain.Vertices)+RoundSegments {
			t.Errorf("%s: %d vertices became %d", name, len(plain.Vertices), len(m.Vertices))
		}
	}
}

func TestInterningChecksAndShares(t *testing.T) {
	first, _ := Intern(Stairs(3))
	if read, err := ParseHashed(first.Bytes()); err != nil || read != first {
		t.Error("equal meshes are not one:", err)
	}
	badIndex, notANumber := Stairs(3), Stairs(3)
	badIndex.Indices[4], notANumber.Vertices[2].Position[1] = 9999, float32(math.NaN())
	for _, bad := range []*Mesh{badIndex, notANumber, {}} {
		if _, err := Intern(bad); err == nil {
			t.Error("a bad mesh passes")
		}
	}
}

func TestOnlyAMeshThatIsToldToSways(t *testing.T) {
	stairs := Stairs(9)
	if sway := stairs.Sway(); sway != 0 {
		t.Errorf("stairs sway by %v m", sway)
	}
	bent := Mesh{Vertices: slices.Clone(stairs.Vertices)}
	if bent.Vertices[0].SetSway(0.25); bent.Sway() != 0.25 {
		t.Errorf("they sway by %v m, want 0.25", bent.Sway())
	}
}
