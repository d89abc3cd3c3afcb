package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// nodes keeps the nodes' indices. glTF has no shear, so a node with one gets a further parent that holds half of it.
func (w *writer) nodes(nodes []mesh.Node) {
	w.doc.Nodes = make([]node, len(nodes))
	for i, source := range nodes {
		top := i
		if source.Matrix == nil {
			w.doc.Nodes[i] = transformed(source.Translation, source.Rotation, source.Scale)
		} else if outer, inner := orthogonalised(*source.Matrix); inner == mgl64.Ident4() {
			w.doc.Nodes[i] = decomposed(outer)
		} else {
			holder := decomposed(outer)
			holder.Name, holder.Children = source.Name+" (shear)", []int{i}
			top = add(&w.doc.Nodes, holder)
			w.doc.Nodes[i] = decomposed(inner)
		}
		if w.doc.Nodes[i].Name = source.Name; source.Parent < 0 {
			add(&w.doc.Scenes[0].Nodes, top)
		} else {
			add(&w.doc.Nodes[source.Parent].Children, top)
		}
	}
}

func transformed(translation mgl64.Vec3, rotation mgl64.Quat, scale [3]float64) node {
	return node{Translation: translation, Rotation: xyzw(rotation), Scale: &scale}
}

// orthogonalised splits a matrix into one with square axes and a rotation, by Jacobi's method.
func orthogonalised(matrix mgl64.Mat4) (outer, inner mgl64.Mat4) {
	outer, inner = matrix, mgl64.Ident4()
	for step := range 30 {
		i, j := step%3, (step+1)%3
		a, b := outer.Col(i), outer.Col(j)
		if math.Abs(a.Dot(b)) > 1e-6*a.Len()*b.Len() {
			var axis mgl64.Vec3
			axis[(step+2)%3] = 1
			turn := mgl64.HomogRotate3D(math.Atan(2*a.Dot(b)/(a.LenSqr()-b.LenSqr()))/2, axis)
			outer, inner = outer.Mul4(turn), turn.Transpose().Mul4(inner)
		}
	}
	return outer, inner
}

// decomposed takes a matrix with square axes. One that flattens stays a matrix.
func decomposed(matrix mgl64.Mat4) node {
	x, y, z := matrix.Mat3().Cols()
	scale := [3]float64{math.Copysign(x.Len(), matrix.Mat3().Det()), y.Len(), z.Len()}
	if scale[0]*scale[1]*scale[2] == 0 {
		return node{Matrix: new([16]float64(matrix))}
	}
	turn := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x.Mul(1/scale[0]), y.Mul(1/scale[1]), z.Mul(1/scale[2])).Mat4())
	return transformed(matrix.Col(3).Vec3(), turn, scale)
}

func xyzw(turn mgl64.Quat) *[4]float64 {
	turn = turn.Normalize()
	stored := [4]float64(turn.V.Vec4(turn.W))
	for i, value := range stored {
		stored[i] = mgl64.Clamp(value, -1, 1)
	}
	return &stored
}

// place gives a lamp a node of its own.
func (w *writer) place(lamp Light) mesh.Light {
	own := mesh.Light{Color: lamp.Color, Intensity: lamp.Intensity, Range: lamp.Range, Angle: lamp.Angle}
	placed := node{Name: lamp.Name, Translation: lamp.Position}
	if lamp.Angle > 0 {
		own.Kind, placed.Rotation = mesh.SpotLight, xyzw(mgl64.QuatBetweenVectors(mgl64.Vec3{0, 0, -1}, lamp.Direction))
	}
	own.Node = add(&w.doc.Nodes, placed)
	add(&w.doc.Scenes[0].Nodes, own.Node)
	return own
}

func (w *writer) light(lamp mesh.Light) {
	placed := &w.doc.Nodes[lamp.Node]
	stored := light{Name: placed.Name, Type: keyOf(lightKinds, lamp.Kind), Color: &lamp.Color, Intensity: new(lamp.Intensity * lumensPerWatt)}
	if lamp.Kind != mesh.SunLight {
		stored.Range = lamp.Range
	}
	if lamp.Kind == mesh.SpotLight {
		stored.Spot.Inner, stored.Spot.Outer = spotCore*mgl64.DegToRad(lamp.Angle), new(mgl64.DegToRad(lamp.Angle))
	}
	placed.Extensions.Punctual.Light = new(add(&w.doc.Extensions.Punctual.Lights, stored))
	w.doc.Asset.Extras = map[string]any{lumensKey: lumensPerWatt}
	w.uses(extensionLights)
}

func (w *writer) camera(viewpoint mesh.Camera) {
	const near, far, aspect = 0.1, 1000, 16.0 / 9
	stored := camera{Name: viewpoint.Name, Type: "perspective"}
	if lens := &stored.Orthographic; viewpoint.FOV == 0 {
		stored.Type, lens.HalfWidth, lens.HalfHeight, lens.Near, lens.Far = "orthographic", aspect*viewpoint.Height/2, viewpoint.Height/2, near, far
	} else {
		stored.Perspective.FOV, stored.Perspective.Near = mgl64.DegToRad(viewpoint.FOV), near
	}
	w.doc.Nodes[viewpoint.Node].Camera = new(add(&w.doc.Cameras, stored))
}
