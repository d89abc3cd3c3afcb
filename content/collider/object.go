package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

// thinnest gives a flat model, or a flat part of one, some body.
const thinnest = 0.002

// Piece is a solid that has not been built yet, which is all that most of a large place ever needs.
type Piece struct {
	form   *form
	matrix mgl64.Mat4
}

// Box returns a box around the piece once it has been moved by offset.
func (p Piece) Box(offset mgl64.Mat4) Box { return p.form.box.Under(offset.Mul4(p.matrix)) }

// Solid builds the piece, moved by offset.
func (p Piece) Solid(offset mgl64.Mat4) Solid { return p.form.place(offset.Mul4(p.matrix)) }

// Block returns the piece that fills a box under a matrix.
func Block(box Box, matrix mgl64.Mat4) Piece { return fitted(cube, box, matrix) }

func fitted(f *form, box Box, matrix mgl64.Mat4) Piece {
	center, size := box.Center(), box.Size()
	fit := mgl64.Translate3D(center.Elem()).Mul4(mgl64.Scale3D(max(size[0], thinnest), max(size[1], thinnest), max(size[2], thinnest)))
	return Piece{f, matrix.Mul4(fit)}
}

// Prism is the upright solid that a dynamic body has, whatever it looks like.
type Prism struct {
	Outline     Polygon
	Bottom, Top float64
}

// PrismAround returns the least prism that holds the pieces; ok is false when they cover no ground.
func PrismAround(pieces []Piece) (prism Prism, ok bool) {
	var points []mgl64.Vec3
	box := EmptyBox()
	for _, piece := range pieces {
		for _, point := range piece.form.points {
			points = append(points, Apply(piece.matrix, point))
			box = box.With(points[len(points)-1])
		}
	}
	prism = Prism{Footprint(points), box.Min[1], box.Max[1]}
	return prism, prism.Outline != nil
}

// Piece returns the prism as a piece.
func (p Prism) Piece() Piece { return Piece{upright(p.Outline, p.Bottom, p.Top), mgl64.Ident4()} }

// Blocks reports whether an object gets in the way. Water and pickups that lie still do not.
func Blocks(o *world.Object) bool {
	return o.Body != world.NoBody && o.Water == nil && (o.Pickup == nil || o.Body == world.Dynamic)
}

// Extent returns the box that an object fills in its own frame; it is empty for a group or a lamp.
// A model that is nil has failed to load, and stands as its placeholder cube.
func Extent(o *world.Object, model *mesh.Model) Box {
	switch {
	case o.Model != "" && model != nil && len(model.Parts) > 0:
		return boxOf(model.Bounds())
	case o.Shape == world.Plane:
		return shapeForms[world.Plane][0].box
	case o.Model != "" || o.Shape != "":
		return UnitBox()
	}
	return EmptyBox()
}

func boxOf(bounds mesh.Bounds) Box { return Box{bounds.Min, bounds.Max} }

// Pieces returns the convex pieces of an object's own shape or model, given its world matrix.
func Pieces(o *world.Object, matrix mgl64.Mat4, model *mesh.Model) []Piece {
	if volume := math.Abs(matrix.Mat3().Det()); !(volume > 1e-18) || math.IsInf(volume, 0) {
		return nil
	}
	var pieces []Piece
	switch {
	case o.Model == "":
		for _, f := range shapeForms[o.Shape] {
			pieces = append(pieces, Piece{f, matrix})
		}
	case o.Collider == world.PartsCollider && model != nil:
		for _, bounds := range model.PartBounds() {
			pieces = append(pieces, Block(boxOf(bounds), matrix))
		}
	case o.Collider == world.CylinderCollider:
		pieces = append(pieces, fitted(cylinder, Extent(o, model), matrix))
	default:
		pieces = append(pieces, Block(Extent(o, model), matrix))
	}
	return pieces
}

// Of returns the solids that one object collides with, or nil when it is walked through.
func Of(o *world.Object, matrix mgl64.Mat4, model *mesh.Model) []Solid {
	if !Blocks(o) {
		return nil
	}
	pieces := Pieces(o, matrix, model)
	if o.Body == world.Dynamic {
		if prism, ok := PrismAround(pieces); ok {
			pieces = []Piece{prism.Piece()}
		}
	}
	var solids []Solid
	for _, piece := range pieces {
		solids = append(solids, piece.Solid(mgl64.Ident4()))
	}
	return solids
}
