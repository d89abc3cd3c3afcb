package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

// layout is a mesh with the attributes that some material needs of it.
type layout struct {
	shape    *mesh.Mesh
	secondUV bool
	// tangentUV is the UV set that a normal map uses, or -1.
	tangentUV int
	// targets is how many morph targets its node has, and joints spells the places of its joints in their skin.
	targets int
	joints  string
}

func layoutFor(shape *mesh.Mesh, surface mesh.Material) layout {
	needs := layout{shape: shape, tangentUV: -1}
	for _, texture := range surface.AllMaps() {
		needs.secondUV = needs.secondUV || *texture != nil && (*texture).UVSet == 1
	}
	if surface.NormalMap != nil {
		needs.tangentUV = surface.NormalMap.UVSet
	}
	return needs
}

func (w *writer) primitive(needs layout, joints []uint16) primitive {
	shape := needs.shape.Morphed(make([]float32, len(needs.shape.Targets)))
	vertices := shape.Vertices
	attribute := func(kind string, value func(i int) []float32) *int {
		return new(w.floats(kind, len(vertices), targetVertices, value))
	}
	stored := attributes{
		Position: w.positions(vertices),
		Normal:   attribute("VEC3", func(i int) []float32 { return new(unitOr(vertices[i].Normal, up))[:] }),
		FirstUV:  attribute("VEC2", func(i int) []float32 { return vertices[i].UV[0][:] }),
	}
	stored.Joints, stored.Weights = w.weights(shape.Weights, joints)
	stored.MoreJoints, stored.MoreWeights = w.weights(shape.MoreWeights, joints)
	if needs.secondUV {
		stored.SecondUV = attribute("VEC2", func(i int) []float32 { return vertices[i].UV[1][:] })
	}
	if slices.ContainsFunc(vertices, func(v mesh.Vertex) bool { return v.Color != [4]float32{1, 1, 1, 1} }) {
		stored.Color = attribute("VEC4", func(i int) []float32 {
			c := vertices[i].Color
			return []float32{saturate(c[0]), saturate(c[1]), saturate(c[2]), saturate(c[3])}
		})
	}
	if needs.tangentUV >= 0 {
		frames := shape.Tangents
		if frames == nil {
			frames = tangents(shape, needs.tangentUV)
		}
		stored.Tangent = attribute("VEC4", func(i int) []float32 { return frames[i][:] })
	}
	written := primitive{Attributes: stored}
	written.Indices, written.Mode = w.indices(shape)
	for index := range needs.targets {
		written.Targets = append(written.Targets, w.target(shape, index))
	}
	return written
}

func (w *writer) positions(vertices []mesh.Vertex) *int {
	index, box := w.floats("VEC3", len(vertices), targetVertices, func(i int) []float32 { return vertices[i].Position[:] }), mesh.BoundsOf(vertices)
	w.doc.Accessors[index].Min, w.doc.Accessors[index].Max = box.Min[:], box.Max[:]
	return &index
}

func (w *writer) indices(shape *mesh.Mesh) (index, mode *int) {
	corners := shape.Indices
	if len(corners) == 0 && len(shape.Lines) > 0 {
		corners, mode = shape.Lines, new(modeLines)
	} else if len(corners) == 0 {
		corners, mode = shape.Points, new(modePoints)
	}
	var data []byte
	for _, corner := range corners {
		data = little.AppendUint32(data, corner)
	}
	stored := accessor{BufferView: new(w.view(data, targetIndices)), ComponentType: typeUint32, Count: len(corners), Type: "SCALAR"}
	return new(add(&w.doc.Accessors, stored)), mode
}

func (w *writer) floats(kind string, rows, target int, row func(int) []float32) int {
	data := make([]byte, 0, 4*rows*widths[kind])
	for i := range rows {
		for _, number := range row(i) {
			data = little.AppendUint32(data, math.Float32bits(number))
		}
	}
	return add(&w.doc.Accessors, accessor{BufferView: new(w.view(data, target)), ComponentType: typeFloat32, Count: rows, Type: kind})
}

func (w *writer) view(data []byte, target int) int {
	offset := len(w.blob)
	w.blob = padded(append(w.blob, data...), 0)
	return add(&w.doc.BufferViews, bufferView{ByteOffset: offset, ByteLength: len(data), Target: target})
}

// tangents returns each vertex's direction of increasing u, with the sign that makes
// cross(normal, tangent) point up the image, where a normal map's green does.
func tangents(shape *mesh.Mesh, set int) [][4]float32 {
	alongU, alongV := make([]mgl32.Vec3, len(shape.Vertices)), make([]mgl32.Vec3, len(shape.Vertices))
	for triangle := range slices.Chunk(shape.Indices, 3) {
		a, b, c := shape.Vertices[triangle[0]], shape.Vertices[triangle[1]], shape.Vertices[triangle[2]]
		toB, toC := sides(a, b, c)
		uvB, uvC := mgl32.Vec2(b.UV[set]).Sub(a.UV[set]), mgl32.Vec2(c.UV[set]).Sub(a.UV[set])
		sign := float32(math.Copysign(1, float64(uvB[0]*uvC[1]-uvC[0]*uvB[1])))
		for _, corner := range triangle {
			alongU[corner] = alongU[corner].Add(toB.Mul(uvC[1]).Sub(toC.Mul(uvB[1])).Mul(sign))
			alongV[corner] = alongV[corner].Add(toC.Mul(uvB[0]).Sub(toB.Mul(uvC[0])).Mul(sign))
		}
	}
	frames := make([][4]float32, len(shape.Vertices))
	for i, vertex := range shape.Vertices {
		normal := unitOr(vertex.Normal, up)
		tangent := unitOr(alongU[i].Sub(normal.Mul(normal.Dot(alongU[i]))), unitOr(up.Cross(normal), mgl32.Vec3{1, 0, 0}))
		frames[i] = tangent.Vec4(1)
		if normal.Cross(tangent).Dot(alongV[i]) > 0 {
			frames[i][3] = -1
		}
	}
	return frames
}
