package lod

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

func TestAFarPlantHasFewerCardsThatCoverAsMuch(t *testing.T) {
	var crown mesh.Mesh
	for i := range uint32(216) {
		for _, corner := range [][2]uint32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			crown.Vertices = append(crown.Vertices, mesh.Vertex{Position: [3]float32{float32(i%7*3 + corner[0]), float32(i%11*3 + corner[1]), float32(i)}})
		}
		crown.Indices = append(crown.Indices, 4*i, 4*i+1, 4*i+2, 4*i, 4*i+2, 4*i+3)
	}
	hashed, err := mesh.Intern(&crown)
	if err != nil {
		t.Fatal(err)
	}
	chain := OfPlant(hashed.Mesh())
	if len(chain.Levels) != MaxLevels {
		t.Fatal(chain.Levels)
	}
	for i, level := range chain.Levels {
		var area float32
		for triangle := range slices.Chunk(chain.Indices[level.First:][:level.Count], 3) {
			at := func(corner int) mgl32.Vec3 { return chain.Vertices[triangle[corner]].Position }
			area += at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Z() / 2
		}
		if cards := level.Count / 6; cards != []int{216, 72, 24, 8}[i] || area < 120 || area > 217 {
			t.Errorf("level %d has %d cards, of %v square metres", i, cards, area)
		}
	}
}
