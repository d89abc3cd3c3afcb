package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/world"
)

// builtSolids is the pieces of a built.Solids.
type builtSolids struct{ pieces, walk []Piece }

var solids weakmap.Map[built.Geometry, builtSolids]

func solidsOf(g *built.Geometry) builtSolids {
	return solids.Get(g, func() builtSolids { return builtSolids{convexPieces(g.Solids.Pieces), convexPieces(g.Solids.Walk)} })
}

// builtPieces uses the geometry's own solids, unless the object asks for something coarser.
func builtPieces(o *world.Object, role Role, g *built.Geometry) []Piece {
	switch {
	case len(g.Solids.Pieces) > 0 && (o.Collider == world.AutoCollider || o.Collider == world.MeshCollider):
		return solidsOf(g).pieces
	case len(g.Model.Parts) == 0:
		return nil
	}
	return formsOf(g.Model).pieces(g.Model, Chosen(o, role, g.Model))
}

// convexPieces leaves out those that have no volume.
func convexPieces(all []built.Convex) (pieces []Piece) {
	for _, convex := range all {
		box := EmptyBox()
		for _, point := range convex.Points {
			box = box.With(point)
		}
		if size := box.Size(); min(size[0], size[1], size[2]) > 0 {
			fit := filling(box.Center(), size)
			if form := convexForm(convex, inverseOfFit(fit)); form != nil {
				pieces = append(pieces, Piece{form, fit})
			}
		}
	}
	return pieces
}

func convexForm(convex built.Convex, toUnitCube mgl64.Mat4) *Form {
	points, narrowed, corners := make([]mgl64.Vec3, len(convex.Points)), make([][3]float32, len(convex.Points)), 0
	for i, point := range convex.Points {
		p := Apply(toUnitCube, point)
		if points[i], narrowed[i] = p, narrow(p); min(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) > 0.5-1e-5 {
			corners++
		}
	}
	switch {
	case corners == 8 && len(points) == 8:
		return cube
	case len(convex.Triangles) == 0 || len(points) > mostHullPoints:
		return hullOf(Hull, points)
	}
	return newForm(Hull, narrowed, convex.Triangles)
}
