package presentation

import (
	"testing"

	"github.com/atelier/atelier/assets/mesh"
)

func triangle(size float32) *mesh.Hashed {
	made, _ := mesh.Intern(&mesh.Mesh{
		Vertices: []mesh.Vertex{{}, {Position: [3]float32{size, 0, 0}}, {Position: [3]float32{0, size, 0}}}, Indices: []uint32{0, 1, 2},
	})
	return made
}

func TestABuiltMeshCrossesOnceWhileItIsDrawn(t *testing.T) {
	built := func(id string, x float64, size float32) []*Object {
		o := box(id, x)
		o.Mesh = Mesh{Built: triangle(size)}
		return []*Object{o}
	}
	for name, form := range forms {
		source, l := NewSource(1), &link{T: t}
		for i, step := range []struct {
			patch   Patch
			carried int
		}{
			{Patch{Environment: &Environment{Limits: StandardLimits}, Objects: append(built("a", 0, 1), built("b", 0, 1)...)}, 1},
			{Patch{Objects: built("a", 5, 1)}, 0},
			{Patch{Objects: built("c", 0, 1), Removed: []string{"a", "b"}}, 0},
			{Patch{Objects: built("c", 0, 2)}, 1},
			{Patch{Objects: built("c", 0, 1)}, 1},
		} {
			var read Message
			must(0, form.read(&read, must(form.write(must(source.Patch(step.patch))(t)))(t)))(t)
			l.expect(&read, Applied)
			want := step.patch.Objects[0]
			if got := l.receiver.Scene(); len(read.body.Meshes) != step.carried || got.Object(want.ID).Mesh != want.Mesh || got.builtBytes != want.Mesh.Built.Size() {
				t.Errorf("%s, step %d: %d meshes were carried, and %d bytes are held", name, i, len(read.body.Meshes), got.builtBytes)
			}
		}
		lacking := must(source.Patch(Patch{Objects: built("c", 0, 3)}))(t)
		lacking.body.Meshes = nil
		l.expect(lacking, BaselineRequired)
	}
}
