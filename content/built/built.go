// Package built holds the geometry that expansion makes for an object. Projection, colliders and export read it
// in place of the object's shape.
package built

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
)

// Surface is one mesh in the object's own frame, and how it looks.
type Surface struct {
	Mesh *mesh.Hashed
	// Material is nil for the object's own. Otherwise it must be valid.
	Material *world.Material
	TwoSided bool
	// Passable leaves the mesh out of the collider.
	Passable bool
}

// Convex is a convex solid.
type Convex struct {
	Points []mgl64.Vec3
	// Triangles holds three indices of Points for each. Without any, the solid is the hull of the points.
	Triangles []uint32
}

// Solids is a collider made of convex pieces. Without one, the surfaces collide as a model's parts do.
type Solids struct {
	Pieces []Convex
	// Walk, if there is any, is what the traveler meets in place of Pieces.
	Walk []Convex
}

// Geometry is immutable. Objects that share one share its draws and its collider.
type Geometry struct {
	Surfaces []Surface
	Solids   Solids
	// Model has a part for each surface that is not passable.
	Model *mesh.Model
	// Bounds holds all the surfaces.
	Bounds mesh.Bounds

	hash string
}

// New returns the geometry of some surfaces.
func New(surfaces []Surface, solids Solids) *Geometry {
	g := &Geometry{Surfaces: surfaces, Solids: solids, Model: &mesh.Model{Nodes: []mesh.Node{{Parent: -1, Matrix: new(mgl64.Ident4())}}}}
	sum := sha256.New()
	for i, s := range surfaces {
		if i == 0 {
			g.Bounds = s.Mesh.Mesh().Bounds
		}
		if g.Bounds = g.Bounds.Union(s.Mesh.Mesh().Bounds); !s.Passable {
			g.Model.Parts = append(g.Model.Parts, mesh.Part{Mesh: s.Mesh.Mesh()})
		}
		if fmt.Fprintln(sum, s.Mesh.Hash(), s.TwoSided, s.Passable); s.Material != nil {
			material, _ := jsonfile.Compact(s.Material) // A valid material can be written.
			sum.Write(material)
		}
	}
	fmt.Fprint(sum, solids)
	g.hash = hex.EncodeToString(sum.Sum(nil))
	return g
}

// Of returns what expansion made for an object, or nil.
func Of(o *world.Object) *Geometry {
	g, _ := o.Built.(*Geometry)
	return g
}

// Hash identifies the content.
func (g *Geometry) Hash() string { return g.hash }

// Instances returns the number of surfaces.
func (g *Geometry) Instances() int { return len(g.Surfaces) }
