package lod

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/codec"
	"github.com/atelier/atelier/assets/mesh"
)

func TestAHeavyMeshGetsLevelsThatStrayNoMoreThanTheySay(t *testing.T) {
	if err := codec.LoadMeshopt(); err != nil {
		t.Fatal(err)
	}
	if light, _ := mesh.Shape("sphere"); len(OfModel(light).Levels) != 1 {
		t.Error("a light mesh is simplified")
	}
	if guard, _, _ := character.Model("atelier/guard.glb"); len(OfModel(guard.Parts[0].Mesh).Levels) == 1 {
		t.Error("a character is not simplified")
	}
	ball, _ := mesh.Faceted("sphere", 192)
	chain := OfModel(ball)
	if len(chain.Levels) != MaxLevels || chain.Levels[MaxLevels-1].Count > len(ball.Indices)/16 {
		t.Fatalf("the levels are %+v", chain.Levels)
	}
	for _, level := range chain.Levels[1:] {
		var deepest float32
		for at := level.First; at < level.First+level.Count; at += 3 {
			var middle mgl32.Vec3
			for _, corner := range chain.Indices[at : at+3] {
				middle = middle.Add(chain.Vertices[corner].Position)
			}
			deepest = max(deepest, 0.5-middle.Len()/3)
		}
		if deepest > 2*level.Error || level.Error > 0.05 {
			t.Errorf("%+v lies %g inside the sphere", level, deepest)
		}
	}
}

func BenchmarkOfModel(b *testing.B) {
	ball, _ := mesh.Faceted("sphere", 1000)
	for b.Loop() {
		OfModel(ball)
	}
	b.ReportMetric(float64(len(ball.Indices)/3), "triangles")
}
