package presentation

import (
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation/internal/wire"
)

// MaxBuiltBytes bounds the built meshes of one scene, each counted once.
const MaxBuiltBytes = 512 << 20

// heldMesh is a built mesh, and how many of a scene's objects draw it.
type heldMesh struct {
	mesh *mesh.Hashed
	uses int
}

func (s *Scene) countMesh(built *mesh.Hashed, sign int) {
	at := keyOf(built.Hash())
	held := heldMesh{built, s.meshes.Get(at).uses + sign}
	if held.uses == 0 || held.uses == 1 && sign > 0 {
		s.builtBytes += sign * built.Size()
	}
	if held.uses == 0 {
		s.meshes = s.meshes.Without(at)
	} else {
		s.meshes = s.meshes.With(at, held)
	}
}

// carriedMesh is a built mesh with its content. An object carries only its hash.
type carriedMesh struct{ mesh *mesh.Hashed }

// meshesFor lists the built meshes of some objects that a receiver which holds a scene lacks.
func meshesFor(objects []*Object, held *Scene) (carried []carriedMesh) {
	listed := map[*mesh.Hashed]bool{}
	for _, object := range objects {
		if built := object.Mesh.Built; built != nil && !listed[built] && held.meshes.Get(keyOf(built.Hash())).mesh == nil {
			listed[built], carried = true, append(carried, carriedMesh{built})
		}
	}
	return carried
}

func namesBuilt(object *Object) bool { return object != nil && object.Mesh.Built != nil }

// resolved returns the objects with the meshes that they name, from the message or else from the scene.
func (b *body) resolved(held *Scene) ([]*Object, error) {
	if !slices.ContainsFunc(b.Objects, namesBuilt) {
		return b.Objects, nil
	}
	carried := map[string]*mesh.Hashed{}
	for _, each := range b.Meshes {
		carried[each.mesh.Hash()] = each.mesh
	}
	objects := slices.Clone(b.Objects)
	for i, object := range objects {
		if !namesBuilt(object) {
			continue
		}
		hash := object.Mesh.Built.Hash()
		found := carried[hash]
		if found == nil {
			found = held.meshes.Get(keyOf(hash)).mesh
		}
		objects[i] = new(*object)
		if objects[i].Mesh.Built = found; found == nil {
			return nil, conflictf("there is no mesh %.64q for object %q", hash, object.ID)
		}
	}
	return objects, nil
}

// MarshalJSON writes the mesh's bytes in base 64.
func (c carriedMesh) MarshalJSON() ([]byte, error) { return json.Marshal(c.mesh.Bytes()) }

// UnmarshalJSON reads what MarshalJSON writes.
func (c *carriedMesh) UnmarshalJSON(text []byte) (err error) {
	var data []byte
	if err = json.Unmarshal(text, &data); err == nil {
		c.mesh, err = mesh.ParseHashed(data)
	}
	return err
}

func codeCarriedMesh(c *wire.Coder, carried *carriedMesh) {
	var data string
	if !c.Reading() {
		data = string(carried.mesh.Bytes())
	}
	if c.String(&data, mesh.MaxHashedBytes); c.Reading() {
		var err error
		carried.mesh, err = mesh.ParseHashed([]byte(data))
		c.Fail(err)
	}
}

func codeMeshHash(c *wire.Coder, built **mesh.Hashed) {
	var hash string
	if !c.Reading() {
		hash = (*built).Hash()
	}
	if codeName(c, &hash); c.Reading() {
		*built = new(mesh.Hashed)
		c.Fail((*built).UnmarshalText([]byte(hash)))
	}
}
