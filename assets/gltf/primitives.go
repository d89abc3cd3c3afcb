package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

type meshKey struct {
	mesh    int
	skinned bool
	// weights spells the rest weights of its morph targets.
	weights string
}

// piece is a primitive, or as much of a skinned one as fits a palette.
type piece struct {
	mesh     *mesh.Mesh
	material *mesh.Material
	variants map[int]*mesh.Material
	// joints gives, for each palette entry, its index in the skin.
	joints []uint16
}

// pieces returns a node's mesh at some rest weights.
func (r *reader) pieces(index int, skinned bool, weights []float32) ([]piece, error) {
	return r.meshes.get(meshKey{index, skinned, fmt.Sprint(weights)}, func() ([]piece, error) {
		source, path, err := entry(r.doc.Meshes, "meshes", index)
		if err != nil {
			return nil, err
		}
		var pieces []piece
		for i, part := range source.Primitives {
			own, err := r.primitive(part, skinned, source.targets(len(weights)), weights, fmt.Sprint(path, ".primitives.", i))
			if err != nil {
				return nil, err
			}
			pieces = append(pieces, own...)
		}
		return pieces, nil
	})
}

func (r *reader) primitive(source primitive, skinned bool, targets []mesh.Target, weights []float32, path string) ([]piece, error) {
	mode := valueOr(source.Mode, modeTriangles)
	if mode > modeFan || source.Attributes.Position == nil {
		r.warn("a primitive without positions, or with an unknown mode, is not drawn")
		return nil, nil
	}
	shape, err := r.geometry(source, skinned, targets, path)
	if err != nil || len(shape.Indices) == 0 {
		return nil, err
	}
	unlit := mode < modeTriangles && source.Attributes.Normal == nil
	surface, err := r.material(materialKey{valueOr(source.Material, noMaterial), unlit})
	if err != nil {
		return nil, err
	}
	variants, err := r.variants(source, unlit)
	if err != nil {
		return nil, err
	}
	pieces := splitByPalette(shape.Morphed(weights), cornersOf(mode))
	for i, p := range pieces {
		pieces[i].material, pieces[i].variants = surface, variants
		switch cornersOf(mode) {
		case 1:
			p.mesh.Points, p.mesh.Indices = p.mesh.Indices, nil
		case 2:
			p.mesh.Lines, p.mesh.Indices = p.mesh.Indices, nil
		}
	}
	return pieces, nil
}

func (r *reader) variants(source primitive, unlit bool) (variants map[int]*mesh.Material, _ error) {
	for _, mapping := range source.Extensions.Variants.Mappings {
		surface, err := r.material(materialKey{mapping.Material, unlit})
		if err != nil {
			return nil, err
		}
		if variants == nil {
			variants = map[int]*mesh.Material{}
		}
		for _, variant := range mapping.Variants {
			variants[variant] = surface
		}
	}
	return variants, nil
}

// geometry returns a mesh whose Indices list its points, its lines or its triangles.
func (r *reader) geometry(source primitive, skinned bool, targets []mesh.Target, path string) (*mesh.Mesh, error) {
	mode, shape := valueOr(source.Mode, modeTriangles), &mesh.Mesh{}
	var err error
	if shape.Vertices, err = r.vertices(source.Attributes, path); err != nil {
		return nil, err
	}
	if skinned {
		if err := r.addWeights(shape, source.Attributes, path); err != nil {
			return nil, err
		}
	}
	if err := r.addTargets(shape, source.Targets, targets, path); err != nil {
		return nil, err
	}
	if shape.Tangents, err = r.tangents(source, len(shape.Vertices), path); err != nil {
		return nil, err
	}
	corners, err := r.corners(source.Indices, len(shape.Vertices), path)
	if err != nil || len(corners) < cornersOf(mode) {
		return shape, err
	}
	shape.Indices = elementList(corners, mode)
	if mode < modeTriangles {
		// Each is drawn as four.
		err = r.budget.vertices.spend(3 * len(shape.Vertices))
	} else if source.Attributes.Normal == nil {
		shape, err = r.faceted(shape)
	}
	if err != nil {
		return nil, err
	}
	shape.Bounds = mesh.BoundsOf(shape.Vertices)
	return shape, nil
}

func (r *reader) vertices(from attributes, path string) ([]mesh.Vertex, error) {
	positions, _, err := entry(r.doc.Accessors, "accessors", *from.Position)
	if err != nil {
		return nil, err
	}
	if err := r.budget.vertices.spend(positions.Count); err != nil {
		return nil, err
	}
	vertices := slices.Repeat([]mesh.Vertex{{Color: [4]float32{1, 1, 1, 1}}}, positions.Count)
	for _, attribute := range []struct {
		accessor *int
		types    []string
		field    func(*mesh.Vertex) []float32
	}{
		{from.Position, []string{"VEC3"}, func(v *mesh.Vertex) []float32 { return v.Position[:] }},
		{from.Normal, []string{"VEC3"}, func(v *mesh.Vertex) []float32 { return v.Normal[:] }},
		{from.FirstUV, []string{"VEC2"}, func(v *mesh.Vertex) []float32 { return v.UV[0][:] }},
		{from.SecondUV, []string{"VEC2"}, func(v *mesh.Vertex) []float32 { return v.UV[1][:] }},
		{from.Color, []string{"VEC3", "VEC4"}, func(v *mesh.Vertex) []float32 { return v.Color[:] }},
	} {
		if attribute.accessor == nil {
			continue
		}
		values, err := r.attribute(*attribute.accessor, len(vertices), path, attribute.types...)
		if err != nil {
			return nil, err
		}
		for i := range vertices {
			copy(attribute.field(&vertices[i]), values.row(i))
		}
	}
	for i := range vertices {
		vertices[i].Normal = unitOr(vertices[i].Normal, up)
	}
	return vertices, nil
}

// tangents returns nil where nothing would use them, and where glTF says to ignore them: without normals.
func (r *reader) tangents(source primitive, vertices int, path string) ([][4]float32, error) {
	index := valueOr(source.Material, noMaterial)
	mapped := index >= 0 && index < len(r.doc.Materials) && r.doc.Materials[index].NormalMap != nil || len(source.Extensions.Variants.Mappings) > 0
	if !mapped || source.Attributes.Tangent == nil || source.Attributes.Normal == nil {
		return nil, nil
	}
	values, err := r.attribute(*source.Attributes.Tangent, vertices, path, "VEC4")
	if _, tooMuch := errors.AsType[limitError](err); tooMuch {
		return nil, err
	} else if err != nil {
		r.warn("tangents are left out, and derived from the UVs instead: %v", err)
		return nil, nil
	}
	frames := make([][4]float32, vertices)
	for i := range frames {
		row := values.row(i)
		frames[i] = unitOr(mgl32.Vec3(row[:3]), mgl32.Vec3{1, 0, 0}).Vec4(float32(math.Copysign(1, float64(row[3]))))
	}
	return frames, nil
}

func (r *reader) attribute(index, vertices int, path string, types ...string) (table, error) {
	values, err := r.table(index, types...)
	if err == nil && values.rows < vertices {
		err = fault(path, "accessor %d has %d elements for %d vertices", index, values.rows, vertices)
	}
	return values, err
}

// corners returns the order in which a primitive visits its vertices.
func (r *reader) corners(accessor *int, vertices int, path string) ([]uint32, error) {
	if accessor == nil {
		return counting(vertices), nil
	}
	if declared, _, err := entry(r.doc.Accessors, "accessors", *accessor); err == nil && declared.Count > 3*maxTriangles {
		return nil, limitError{r.budget.triangles.what, maxTriangles}
	}
	indices, err := r.table(*accessor, "SCALAR")
	if err != nil {
		return nil, err
	}
	corners := make([]uint32, indices.rows)
	for i, index := range indices.numbers {
		if index < 0 || index >= float32(vertices) {
			return nil, fault(path, "an index names vertex %.0f of %d", index, vertices)
		}
		corners[i] = uint32(index)
	}
	return corners, nil
}

func counting(n int) []uint32 {
	indices := make([]uint32, n)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// cornersOf returns how many vertices one point, line or triangle has.
func cornersOf(mode int) int {
	switch {
	case mode == modePoints:
		return 1
	case mode < modeTriangles:
		return 2
	}
	return 3
}

// elementList spells strips, loops and fans out as separate lines or triangles.
func elementList(corners []uint32, mode int) []uint32 {
	switch mode {
	case modePoints, modeLines, modeTriangles:
		return corners[:len(corners)-len(corners)%cornersOf(mode)]
	case modeLineLoop:
		return elementList(append(corners, corners[0]), modeLineStrip)
	case modeLineStrip:
		list := make([]uint32, 0, 2*len(corners))
		for i := range len(corners) - 1 {
			list = append(list, corners[i], corners[i+1])
		}
		return list
	}
	list := make([]uint32, 0, 3*(len(corners)-2))
	for i := range len(corners) - 2 {
		if mode == modeFan {
			list = append(list, corners[0], corners[i+1], corners[i+2])
		} else {
			list = append(list, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		}
	}
	return list
}

// faceted gives each triangle its own vertices and its own normal, as glTF asks of a mesh without normals.
func (r *reader) faceted(shape *mesh.Mesh) (*mesh.Mesh, error) {
	if err := r.budget.vertices.spend(max(len(shape.Indices)-len(shape.Vertices), 0)); err != nil {
		return nil, err
	}
	flat := shape.Pick(shape.Indices)
	flat.Indices = counting(len(flat.Vertices))
	for corner := range slices.Chunk(flat.Vertices, 3) {
		normal := faceNormal([3]mesh.Vertex(corner))
		corner[0].Normal, corner[1].Normal, corner[2].Normal = normal, normal, normal
	}
	return flat, r.addFacetOffsets(flat)
}

func faceNormal(corners [3]mesh.Vertex) mgl32.Vec3 {
	toSecond, toThird := sides(corners[0], corners[1], corners[2])
	return unitOr(toSecond.Cross(toThird), up)
}

var up = mgl32.Vec3{0, 1, 0}

func sides(a, b, c mesh.Vertex) (toB, toC mgl32.Vec3) {
	return mgl32.Vec3(b.Position).Sub(a.Position), mgl32.Vec3(c.Position).Sub(a.Position)
}

// unitOr normalises a direction, unless it is too short or too long for float32 to do so.
func unitOr(direction, otherwise mgl32.Vec3) mgl32.Vec3 {
	if length := direction.Len(); length > 1e-18 && length < 1e18 {
		return direction.Mul(1 / length)
	}
	return otherwise
}
