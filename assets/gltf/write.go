package gltf

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/mesh"
)

// Light is a lamp written beside a model. Its Color and Intensity are those of a [mesh.Light].
type Light struct {
	Name             string
	Color            [3]float64
	Intensity, Range float64
	Position         mgl64.Vec3
	// Angle is the half angle in degrees of a spot along Direction; 0 makes a point light.
	Angle     float64
	Direction mgl64.Vec3
}

// Write stores a model as a GLB file, with its nodes, skins, morph targets, clips, lights and cameras, but not its variants.
// Lights are written at 683 times their intensity, as Blender writes and expects them.
func Write(to io.Writer, model *mesh.Model, lights ...Light) error {
	w := &writer{doc: document{Asset: asset{Version: "2.0", Generator: "Atelier"}, Scenes: []scene{{}}}}
	w.nodes(model.Nodes)
	if err := w.parts(model); err != nil {
		return err
	}
	for _, clip := range model.Clips {
		w.clip(clip)
	}
	for _, lamp := range model.Lights {
		w.light(lamp)
	}
	for _, lamp := range lights {
		w.light(w.place(lamp))
	}
	for _, viewpoint := range model.Cameras {
		w.camera(viewpoint)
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

	primitives memo[layout, primitive]
	// meshes is by the text of their primitives.
	meshes    memo[string, int]
	skins     memo[*mesh.Skin, int]
	keys      memo[keyList, int]
	materials memo[mesh.Material, int]
	unlit     memo[mesh.Material, mesh.Material]
	images    memo[string, int]
	textures  memo[sampledImage, int]
}

// add appends to a list and returns the new index.
func add[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func (w *writer) uses(extension string) {
	if at, listed := slices.BinarySearch(w.doc.ExtensionsUsed, extension); !listed {
		w.doc.ExtensionsUsed = slices.Insert(w.doc.ExtensionsUsed, at, extension)
	}
}

// parts gives each node one mesh of all its parts.
func (w *writer) parts(model *mesh.Model) error {
	byNode := make([][]mesh.Part, len(model.Nodes))
	for _, part := range model.Parts {
		if !part.Mesh.Empty() {
			byNode[part.Node] = append(byNode[part.Node], part)
		}
	}
	for index, parts := range byNode {
		if len(parts) == 0 {
			continue
		}
		placed := &w.doc.Nodes[index]
		placed.Name = cmp.Or(placed.Name, parts[0].Name)
		rig := rigOf(parts)
		if rig != nil {
			placed.Skin = new(w.skins.once(rig, func() int { return w.skin(rig) }))
		}
		shape, err := w.mesh(placed.Name, parts, rig)
		if err != nil {
			return err
		}
		placed.Mesh = &shape
	}
	return nil
}

func (w *writer) mesh(name string, parts []mesh.Part, rig *mesh.Skin) (int, error) {
	stored := geometry{Name: name}
	var targetNames []string
	for _, part := range parts {
		for _, target := range part.Mesh.Targets[min(len(targetNames), len(part.Mesh.Targets)):] {
			stored.Weights, targetNames = append(stored.Weights, target.Rest), append(targetNames, target.Name)
			stored.Extras = map[string]any{targetNamesKey: targetNames}
		}
	}
	var key []byte
	for _, part := range parts {
		surface, material, err := w.surface(part)
		if err != nil {
			return 0, err
		}
		needs, joints := layoutFor(part.Mesh, surface), jointsIn(rig, part.Joints)
		needs.targets, needs.joints = len(targetNames), fmt.Sprint(joints)
		own := w.primitives.once(needs, func() primitive { return w.primitive(needs, joints) })
		own.Material = &material
		stored.Primitives, key = append(stored.Primitives, own), fmt.Appendln(key, *own.Indices, material)
	}
	return w.meshes.once(string(key), func() int { return add(&w.doc.Meshes, stored) }), nil
}

func (w *writer) surface(part mesh.Part) (surface mesh.Material, index int, err error) {
	if surface = valueOr(part.Material, *mesh.DefaultMaterial()); surface.Unlit {
		if surface, err = w.unlit.get(surface, func() (mesh.Material, error) { return unlit(surface) }); err != nil {
			return surface, 0, err
		}
	}
	index, err = w.materials.get(surface, func() (int, error) { return w.material(surface) })
	return surface, index, err
}
