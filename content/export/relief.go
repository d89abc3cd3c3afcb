package export

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// keepRelief moves uneven scale out of the nodes above a normal map and into their meshes. Atelier applies such a map
// after scaling and other programs before, so there a thin wall would be flat. The nodes in rigs keep their places, and those below them their transforms.
func keepRelief(model *mesh.Model, rigs map[int]bool) {
	placed := model.NodeMatrices("", 0)
	rigid := reliefHolders(model, placed, rigs)
	// frames holds where each changed node now is.
	frames := map[int]mgl64.Mat4{}
	for i := range model.Nodes {
		node := &model.Nodes[i]
		parent, moved := frames[node.Parent]
		if !moved && !rigid[i] {
			continue
		}
		if !moved && node.Parent < 0 {
			parent = mgl64.Ident4()
		} else if !moved {
			parent = placed[node.Parent]
		}
		local := inverseOfEven(parent).Mul4(placed[i])
		if rigid[i] && !even(placed[i]) || !rigs[i] && sheared(local) {
			frames[i] = rigidPart(placed[i])
			local = inverseOfEven(parent).Mul4(frames[i])
		}
		node.Matrix = &local
	}
	type stretching struct {
		shape *mesh.Mesh
		by    mgl64.Mat4
	}
	stretched := map[stretching]*mesh.Mesh{}
	for i, part := range model.Parts {
		if frame, changed := frames[part.Node]; changed {
			key := stretching{part.Mesh, rounded(inverseOfEven(frame).Mul4(placed[part.Node]))}
			if stretched[key] == nil {
				stretched[key] = part.Mesh.Transformed(key.by)
			}
			model.Parts[i].Mesh = stretched[key]
		}
	}
}

// reliefHolders marks the unevenly scaled nodes that have a normal map, and all their ancestors.
func reliefHolders(model *mesh.Model, placed []mgl64.Mat4, rigs map[int]bool) []bool {
	holders, rigged := make([]bool, len(placed)), make([]bool, len(placed))
	for i, node := range model.Nodes {
		rigged[i] = rigs[i] || node.Parent >= 0 && rigged[node.Parent]
	}
	for _, part := range model.Parts {
		if part.Material.NormalMap != nil && !rigged[part.Node] && !even(placed[part.Node]) && placed[part.Node].Det() != 0 {
			for node := part.Node; node >= 0 && !holders[node]; node = model.Nodes[node].Parent {
				holders[node] = true
			}
		}
	}
	return holders
}

const slack = 1e-6

func sheared(matrix mgl64.Mat4) bool {
	x, y, z := matrix.Mat3().Cols()
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize()
	return max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))) > slack
}

// even reports whether a matrix keeps angles.
func even(matrix mgl64.Mat4) bool {
	x, y, z := mgl64.Extract3DScale(matrix)
	return !sheared(matrix) && max(x, y, z)-min(x, y, z) <= slack*x
}

// inverseOfEven works for any scale, where Inv takes a small determinant for zero.
func inverseOfEven(matrix mgl64.Mat4) mgl64.Mat4 {
	linear := matrix.Mat3().Transpose().Mul(1 / matrix.Col(0).LenSqr()).Mat4()
	return linear.Mul4(mgl64.Translate3D(matrix.Col(3).Vec3().Mul(-1).Elem()))
}

// rigidPart keeps a matrix's position and the direction of its Z, along which lights and cameras point.
func rigidPart(matrix mgl64.Mat4) mgl64.Mat4 {
	z := matrix.Col(2).Vec3().Normalize()
	x := matrix.Col(1).Vec3().Cross(z).Normalize()
	return mgl64.Mat4FromCols(x.Vec4(0), z.Cross(x).Vec4(0), z.Vec4(0), matrix.Col(3))
}

// rounded lets objects of one size share a mesh.
func rounded(matrix mgl64.Mat4) mgl64.Mat4 {
	for i, value := range matrix {
		matrix[i] = math.Round(value*1e9)/1e9 + 0
	}
	return matrix
}
