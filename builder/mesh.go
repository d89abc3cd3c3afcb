package builder

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/world"
)

var meshKeys = []string{"positions", "indices", "normals", "uvs", "colors", "sway", "solid", "twoSided", "material"}

func (r *run) mesh(call *vm.Request) error {
	given := map[string]data.Value{}
	for key, value := range call.Object(0).Members() {
		if given[key] = value; !slices.Contains(meshKeys, key) {
			return diag.Problem{Message: fmt.Sprintf("a mesh has no field %.60q", key), Suggestion: diag.Suggest(key, meshKeys)}
		}
	}
	call.Spend(hostSteps)
	vertices, indices, err := geometryOf(given)
	if err != nil {
		return err
	}
	look, err := lookOf(given)
	if err != nil {
		return err
	}
	r.vertices, r.triangles = r.vertices+len(vertices), r.triangles+len(indices)/3
	if r.vertices > product.MaxVertices || r.triangles > product.MaxTriangles {
		return vm.Limit(fmt.Sprintf("a generator may make %d vertices and %d triangles", product.MaxVertices, product.MaxTriangles))
	}
	// Glass is a surface of its own, so that the rest still hides what is behind it and casts a shadow.
	var byAlpha [alphaSteps + 1][]uint32
	for triangle := range slices.Chunk(indices, 3) {
		alpha := (vertices[triangle[0]].Color[3] + vertices[triangle[1]].Color[3] + vertices[triangle[2]].Color[3]) / 3
		step := int(alpha*alphaSteps + 1e-4)
		byAlpha[step] = append(byAlpha[step], triangle...)
	}
	for step, triangles := range slices.Backward(byAlpha[:]) {
		if len(triangles) > 0 {
			err = cmp.Or(err, r.addTriangles(faded(look, float64(step)/alphaSteps), vertices, triangles))
		}
	}
	return err
}

// alphaSteps is how finely the alpha of vertex colours is followed.
const alphaSteps = 20

func faded(look product.Look, alpha float64) product.Look {
	if alpha < 1 {
		look.Material = new(*cmp.Or(look.Material, &world.NewObject("").Material))
		look.Material.Opacity *= alpha
	}
	return look
}

func lookOf(given map[string]data.Value) (look product.Look, err error) {
	text := data.EmptyObject.With("solid", given["solid"]).With("twoSided", given["twoSided"]).With("material", given["material"]).JSON()
	if err := firstError(jsonfile.Read("", text, &look, nil)); err != nil {
		return look, err
	}
	return look, firstError(look.Check())
}

// surface is the triangles that have one look.
type surface struct {
	look string
	mesh.Mesh
}

// addTriangles joins triangles, with the vertices that they use, to any that look the same. So a script that
// calls mesh for each plank still makes few draws.
func (r *run) addTriangles(look product.Look, vertices []mesh.Vertex, indices []uint32) error {
	text, err := jsonfile.Compact(&look)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(r.surfaces, func(s surface) bool { return s.look == string(text) })
	if at < 0 {
		if at = len(r.surfaces); at == product.MaxSurfaces {
			return vm.Limit(fmt.Sprintf("a generator may use %d materials (any number of vertex colors need only one)", product.MaxSurfaces))
		}
		r.surfaces = append(r.surfaces, surface{look: string(text)})
	}
	into := &r.surfaces[at]
	// numbers holds one more than each vertex's place in the surface.
	numbers, before := make([]uint32, len(vertices)), len(into.Vertices)
	for _, index := range indices {
		if numbers[index] == 0 {
			vertex := vertices[index]
			vertex.Color[3] = 1
			into.Vertices = append(into.Vertices, vertex)
			numbers[index] = uint32(len(into.Vertices))
		}
		into.Indices = append(into.Indices, numbers[index]-1)
	}
	return r.store((len(into.Vertices)-before)*binary.Size(mesh.Vertex{}) + 4*len(indices))
}

// numbersOf reads a flat list, which is nil if it was left out.
func numbersOf(name string, list data.Value) ([]float64, error) {
	if list == "" {
		return nil, nil
	}
	if list.Kind() != data.Array {
		return nil, fmt.Errorf("%s must be a list of numbers", name)
	}
	numbers := []float64{}
	for item := range list.Items() {
		if item.Kind() != data.Number {
			return nil, fmt.Errorf("%s[%d] is %.40s, not a number (the list is flat)", name, len(numbers), item)
		}
		if math.Abs(item.Number()) > product.MaxCoordinate {
			return nil, fmt.Errorf("%s[%d] is %v, past the limit of %v", name, len(numbers), item.Number(), product.MaxCoordinate)
		}
		numbers = append(numbers, item.Number())
	}
	return numbers, nil
}

func geometryOf(given map[string]data.Value) ([]mesh.Vertex, []uint32, error) {
	positions, err := numbersOf("positions", given["positions"])
	if err == nil && (positions == nil || len(positions)%3 != 0) {
		err = fmt.Errorf("positions must have three numbers for each vertex, and has %d", len(positions))
	}
	if err != nil {
		return nil, nil, err
	}
	vertices := slices.Repeat([]mesh.Vertex{{Color: [4]float32{1, 1, 1, 1}}}, len(positions)/3)
	for i, number := range positions {
		vertices[i/3].Position[i%3] = float32(number)
	}
	indices, err := indicesOf(given["indices"], len(vertices))
	if err = cmp.Or(err,
		fill(vertices, "normals", given, func(v *mesh.Vertex) []float32 { return v.Normal[:] }, 3),
		fill(vertices, "uvs", given, func(v *mesh.Vertex) []float32 { return v.UV[0][:] }, 2),
		fill(vertices, "colors", given, func(v *mesh.Vertex) []float32 { return v.Color[:] }, 3, 4),
		fill(vertices, "sway", given, func(v *mesh.Vertex) []float32 { return v.UV[1][:] }, 1),
	); err != nil {
		return nil, nil, err
	}
	if given["normals"] == "" {
		sumFaceNormals(vertices, indices)
	}
	for i := range vertices {
		finish(&vertices[i], given["uvs"] == "")
	}
	return vertices, indices, nil
}

// fill copies a list that has one of some counts of numbers for each vertex.
func fill(vertices []mesh.Vertex, name string, given map[string]data.Value, field func(*mesh.Vertex) []float32, widths ...int) error {
	numbers, err := numbersOf(name, given[name])
	if numbers == nil {
		return err
	}
	for _, width := range widths {
		if len(numbers) == width*len(vertices) {
			for i, number := range numbers {
				field(&vertices[i/width])[i%width] = float32(number)
			}
			return nil
		}
	}
	return fmt.Errorf("%s has %d numbers, and %d vertices need %d", name, len(numbers), len(vertices), widths[0]*len(vertices))
}

func indicesOf(list data.Value, vertices int) (indices []uint32, err error) {
	numbers, err := numbersOf("indices", list)
	if err != nil {
		return nil, err
	}
	for i := 0; numbers == nil && i < vertices; i++ {
		indices = append(indices, uint32(i))
	}
	for i, number := range numbers {
		if number < 0 || number >= float64(vertices) || number != math.Trunc(number) {
			return nil, fmt.Errorf("indices[%d] is %v, and there are %d vertices, counted from 0", i, number, vertices)
		}
		indices = append(indices, uint32(number))
	}
	if len(indices)%3 != 0 {
		return nil, errors.New("indices must have three vertices for each triangle")
	}
	return indices, nil
}

func sumFaceNormals(vertices []mesh.Vertex, indices []uint32) {
	for triangle := range slices.Chunk(indices, 3) {
		corner := func(i int) mgl32.Vec3 { return vertices[triangle[i]].Position }
		normal := corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0)))
		for _, index := range triangle {
			vertices[index].Normal = normal.Add(vertices[index].Normal)
		}
	}
}

// finish brings a vertex's values into range.
func finish(v *mesh.Vertex, projectUV bool) {
	if normal := mgl32.Vec3(v.Normal); normal.Len() > 1e-18 {
		v.Normal = normal.Normalize()
	} else {
		v.Normal = [3]float32{0, 1, 0}
	}
	for i, channel := range v.Color {
		v.Color[i] = mgl32.Clamp(channel, 0, 1)
	}
	if sway := v.UV[1][0]; sway != 0 {
		v.SetSway(sway)
	}
	switch x, y, z := mgl32.Abs(v.Normal[0]), mgl32.Abs(v.Normal[1]), mgl32.Abs(v.Normal[2]); {
	case !projectUV:
	case y >= max(x, z):
		v.UV[0] = [2]float32{v.Position[0], v.Position[2]}
	case x > z:
		v.UV[0] = [2]float32{v.Position[2], -v.Position[1]}
	default:
		v.UV[0] = [2]float32{v.Position[0], -v.Position[1]}
	}
}
