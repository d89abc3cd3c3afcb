package gltf

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/mesh"
)

// Light is a lamp written beside a model, as KHR_lights_punctual has it.
type Light struct {
	Name string
	// Color is linear, and Intensity is in candela.
	Color            [3]float64
	Intensity, Range float64
	Position         mgl64.Vec3
	// Angle is the half angle in degrees of a spot along Direction; 0 makes a point light.
	Angle     float64
	Direction mgl64.Vec3
}

// Write stores a model's rest pose as a GLB file, with one node for each part. Skins and clips are not kept.
func Write(to io.Writer, model *mesh.Model, lights ...Light) error {
	w := &writer{doc: document{Asset: asset{Version: "2.0", Generator: generatorName}, Scenes: []scene{{}}}}
	for i, pose := range model.Pose("", 0) {
		if err := w.part(model.Parts[i], pose); err != nil {
			return err
		}
	}
	for _, lamp := range lights {
		w.light(lamp)
	}
	if len(w.blob) > 0 {
		w.doc.Buffers = []buffer{{ByteLength: len(w.blob)}}
	}
	text, err := json.Marshal(w.doc, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	const headersAndPadding = glbHeaderSize + 2*chunkHeaderSize + 3
	if size := len(text) + len(w.blob) + headersAndPadding; size > math.MaxUint32 {
		return fmt.Errorf("the model takes %d MiB, and a GLB file holds less than 4096", size>>20)
	}
	_, err = to.Write(pack(text, w.blob))
	return err
}

type writer struct {
	doc  document
	blob []byte

	mirrors    memo[*mesh.Mesh, *mesh.Mesh]
	primitives memo[layout, primitive]
	meshes     memo[surfaced, int]
	materials  memo[mesh.Material, int]
	unlit      memo[mesh.Material, mesh.Material]
	images     memo[string, int]
	textures   memo[sampledImage, int]
}

type surfaced struct {
	shape    *mesh.Mesh
	material int
}

// add appends to one of the document's lists and returns the new index.
func add[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func (w *writer) place(placed node) {
	add(&w.doc.Scenes[0].Nodes, add(&w.doc.Nodes, placed))
}

func (w *writer) uses(extension string) {
	if at, listed := slices.BinarySearch(w.doc.ExtensionsUsed, extension); !listed {
		w.doc.ExtensionsUsed = slices.Insert(w.doc.ExtensionsUsed, at, extension)
	}
}

func (w *writer) part(part mesh.Part, pose mesh.PartPose) error {
	shape := part.Mesh
	if len(shape.Indices) == 0 {
		return nil
	}
	if pose.Mirrored {
		shape = w.mirrors.once(part.Mesh, part.Mesh.Mirrored)
	}
	shape = shape.Skinned(pose.Palette)
	placed, exact := decompose(pose.Matrix)
	if !exact {
		shape = shape.Transformed(pose.Matrix)
	}
	surface := valueOr(part.Material, *mesh.DefaultMaterial())
	if surface.Unlit {
		var err error
		if surface, err = w.unlit.get(surface, func() (mesh.Material, error) { return unlit(surface) }); err != nil {
			return err
		}
	}
	material, err := w.materials.get(surface, func() (int, error) { return w.material(surface) })
	if err != nil {
		return err
	}
	placed.Name, placed.Mesh = part.Name, new(w.meshes.once(surfaced{shape, material}, func() int {
		needs := layoutFor(shape, surface)
		stored := w.primitives.once(needs, func() primitive { return w.primitive(needs) })
		stored.Material = &material
		return add(&w.doc.Meshes, geometry{Primitives: []primitive{stored}})
	}))
	w.place(placed)
	return nil
}

// decompose splits a matrix into a node's transform. It cannot be exact for one that shears or flattens.
func decompose(matrix mgl64.Mat4) (placed node, exact bool) {
	x, y, z := matrix.Mat3().Cols()
	scale := [3]float64{x.Len(), y.Len(), z.Len()}
	if slices.Contains(scale[:], 0) {
		return node{}, false
	}
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize()
	if max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))) > 1e-6 {
		return node{}, false
	}
	turn := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, y, z).Mat4())
	return node{Translation: matrix.Col(3).Vec3(), Rotation: xyzw(turn), Scale: &scale}, true
}

func xyzw(turn mgl64.Quat) *[4]float64 {
	turn = turn.Normalize()
	stored := [4]float64(turn.V.Vec4(turn.W))
	for i, value := range stored {
		stored[i] = mgl64.Clamp(value, -1, 1)
	}
	return &stored
}

func (w *writer) light(lamp Light) {
	stored := light{Type: "point", Color: &lamp.Color, Intensity: &lamp.Intensity, Range: lamp.Range}
	placed := node{Name: lamp.Name, Translation: lamp.Position}
	if lamp.Angle > 0 {
		const sharpShare = 0.8
		stored.Type, stored.Spot.Outer = "spot", new(mgl64.DegToRad(lamp.Angle))
		stored.Spot.Inner = sharpShare * *stored.Spot.Outer
		placed.Rotation = xyzw(mgl64.QuatBetweenVectors(mgl64.Vec3{0, 0, -1}, lamp.Direction))
	}
	placed.Extensions.Punctual.Light = new(add(&w.doc.Extensions.Punctual.Lights, stored))
	w.uses(extensionLights)
	w.place(placed)
}
