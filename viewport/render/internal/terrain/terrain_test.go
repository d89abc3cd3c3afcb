package terrain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
)

// hills is flat to the west and ever rougher to the east, so that neighbouring patches differ in level.
func hills(random *rand.Rand) *presentation.Terrain {
	terrain := &presentation.Terrain{Size: 128, Cells: 128, Heights: make(presentation.Grid, 129)}
	for z := range terrain.Heights {
		for x := range 129 {
			terrain.Heights[z] = append(terrain.Heights[z], int16(random.IntN(1+x*x/100)))
		}
	}
	return terrain
}

func from(eye presentation.Vec3, fov float64) *frustum.Viewpoint {
	return new(frustum.Of(&presentation.View{Camera: presentation.Camera{Eye: eye, FOV: fov}, Width: 200, Height: 200}))
}

func TestLevelsOfDetailLeaveNoCracks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	g, levelsSeen := New(hills(random)), map[int]bool{}
	for range 20 {
		g.Refine(from(presentation.Vec3{random.Float64()*200 - 100, 5 + random.Float64()*60, random.Float64()*200 - 100}, 50))
		for i := range g.Patches {
			g.Patches[i].shown, levelsSeen[g.Patches[i].level] = true, true
		}
		// In a sheet without cracks, every edge is met by its reverse, but for those on the rim.
		open := map[[2]uint32]bool{}
		for triangle := range slices.Chunk(g.Triangles(nil, 0), 3) {
			for i, a := range triangle {
				if b := triangle[(i+1)%3]; open[[2]uint32{b, a}] {
					delete(open, [2]uint32{b, a})
				} else {
					open[[2]uint32{a, b}] = true
				}
			}
		}
		for edge := range open {
			ax, az, bx, bz := edge[0]%129, edge[0]/129, edge[1]%129, edge[1]/129
			if onRim := ax == bx && ax%128 == 0 || az == bz && az%128 == 0; !onRim {
				t.Fatalf("there is a crack from sample %d, %d to %d, %d", ax, az, bx, bz)
			}
		}
	}
	if len(levelsSeen) < 4 {
		t.Errorf("only the levels %v were tried", levelsSeen)
	}
}

func TestAnEditRewritesOnlyItsRows(t *testing.T) {
	terrain := hills(rand.New(rand.NewPCG(2, 2)))
	g, edited := New(terrain), *terrain
	edited.Heights = slices.Clone(terrain.Heights)
	edited.Heights[48] = slices.Repeat([]int16{900}, 129)
	change, fresh := g.Update(&edited), New(&edited)
	if change.FirstRow != 47 || change.Rows != 3 || !change.Reshaped {
		t.Errorf("the change is %+v", change)
	}
	if !slices.Equal(g.Vertices, fresh.Vertices) || !slices.Equal(g.Patches, fresh.Patches) {
		t.Error("the edited ground differs from a new one")
	}
}

func TestSowingUsesMostOfItsBudgetAndNeverMore(t *testing.T) {
	g := New(&presentation.Terrain{Size: 256, Cells: 128})
	var s Placement
	for _, fov := range []float64{90, 150} {
		if s.Place(g, &Floors{}, from(presentation.Vec3{0, 1.7, 20}, fov), Layer{Budget: 300_000, Height: 0.5, FlowerShare: 0.02, Reach: 70}); s.Total() > 300_000 || s.Total() < 200_000 {
			t.Errorf("at %g degrees there are %d plants", fov, s.Total())
		}
	}
}
