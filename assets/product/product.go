// Package product holds what generator scripts make: meshes and child objects, as plain data. It runs no script.
package product

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
)

// The limits on one product.
const (
	MaxVertices  = 500_000
	MaxTriangles = 1_000_000
	MaxSurfaces  = 256
	MaxObjects   = 20_000
	MaxBytes     = 64 << 20
	// MaxCoordinate bounds every number of a vertex.
	MaxCoordinate = 1e6
)

// Product is the result of one run of a generator. It is immutable.
type Product struct {
	// Hash is that of Encoded.
	Hash    string
	Encoded []byte
	// Objects have local IDs.
	Objects  []*world.Object
	Surfaces []Surface
	// Named lists the images that the objects and surfaces name.
	Named []string
	// Image is what a texture script drew.
	Image *mesh.Image
}

// Surface is triangles that look alike.
type Surface struct {
	Mesh *mesh.Hashed
	Look
}

// Look is how a surface is drawn, and whether it is solid.
type Look struct {
	// Material is nil for the object's own.
	Material *world.Material `json:"material"`
	TwoSided bool            `json:"twoSided"`
	Solid    bool            `json:"solid" default:"true"`
}

// Check finds what reading the fields one by one does not.
func (l Look) Check() diag.Problems {
	o := world.NewObject("mesh")
	if l.Material != nil {
		o.Material = *l.Material
	}
	return world.CheckPart(o)
}

// File is a product as it is stored and sent.
type File struct {
	Objects  []jsontext.Value `json:"objects"`
	Surfaces []StoredSurface  `json:"surfaces"`
	// Image is a PNG.
	Image []byte `json:"image,omitzero"`
}

// StoredSurface holds a mesh.Hashed's bytes and a Look.
type StoredSurface struct {
	Mesh []byte         `json:"mesh"`
	Look jsontext.Value `json:"look"`
}

// Decode checks and reads an encoded File, which may come from a capsule.
func Decode(encoded []byte) (*Product, error) {
	if len(encoded) > MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	var file File
	if err := json.Unmarshal(encoded, &file); err != nil {
		return nil, err
	}
	if len(file.Objects) > MaxObjects || len(file.Surfaces) > MaxSurfaces {
		return nil, fmt.Errorf("it has more than the limit of %d objects or %d surfaces", MaxObjects, MaxSurfaces)
	}
	sum := sha256.Sum256(encoded)
	p := &Product{Hash: hex.EncodeToString(sum[:]), Encoded: encoded}
	if file.Image != nil {
		var err error
		if p.Image, err = mesh.NewEncodedImage(file.Image); err != nil {
			return nil, err
		}
	}
	for _, text := range file.Objects {
		o := new(world.Object)
		if err := jsonfile.Read("", text, o, nil).Err(); err != nil {
			return nil, err
		}
		if err := world.CheckPart(o).Err(); err != nil {
			return nil, err
		}
		p.Objects = append(p.Objects, o)
	}
	if err := checkParents(p.Objects); err != nil {
		return nil, err
	}
	for _, stored := range file.Surfaces {
		var s Surface
		var err error
		if s.Mesh, err = mesh.ParseHashed(stored.Mesh); err != nil {
			return nil, err
		}
		if err := cmp.Or(jsonfile.Read("", stored.Look, &s.Look, nil).Err(), s.Check().Err()); err != nil {
			return nil, err
		}
		p.Surfaces = append(p.Surfaces, s)
	}
	p.Named = p.listImages()
	return p, nil
}

// checkParents asks that parents come first, which rules out a cycle.
func checkParents(objects []*world.Object) error {
	seen := map[string]bool{"": true}
	for _, o := range objects {
		if !seen[o.Parent] || seen[o.ID] {
			return fmt.Errorf("the object %.60q comes twice, or before its parent", o.ID)
		}
		seen[o.ID] = true
	}
	return nil
}

// GobEncode sends only the encoded form to a worker.
func (p *Product) GobEncode() ([]byte, error) { return p.Encoded, nil }

// GobDecode reads what GobEncode wrote.
func (p *Product) GobDecode(encoded []byte) error {
	decoded, err := Decode(slices.Clone(encoded))
	if err == nil {
		*p = *decoded
	}
	return err
}
