// Package collider says what an object collides as. The simulation builds its bodies from these pieces, and the
// editor draws and checks the same ones, so the two cannot disagree. It calls no physics engine.
package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/world"
)

// thinnest gives a flat model, or a flat part of one, some body.
const thinnest = 0.002

// Piece is a form in the place.
type Piece struct {
	Form   *Form
	Matrix mgl64.Mat4
}

// Box returns a box around the piece.
func (p Piece) Box() Box { return p.Form.box.Under(p.Matrix) }

// Block returns the piece that fills a box under a matrix.
func Block(box Box, matrix mgl64.Mat4) Piece { return fitted(cube, box).Under(matrix) }

// fitted stretches a form of the unit cube to a box.
func fitted(f *Form, box Box) Piece {
	center, size := box.Center(), box.Size()
	return Piece{f, filling(center, mgl64.Vec3{max(size[0], thinnest), max(size[1], thinnest), max(size[2], thinnest)})}
}

func filling(center, size mgl64.Vec3) mgl64.Mat4 {
	return mgl64.Translate3D(center.Elem()).Mul4(mgl64.Scale3D(size.Elem()))
}

// Under returns the piece moved by a transform.
func (p Piece) Under(matrix mgl64.Mat4) Piece { return Piece{p.Form, matrix.Mul4(p.Matrix)} }

// Role is the part that an object plays in physics, which its ancestors have a say in.
type Role int

// The roles.
const (
	// Passable objects have no collider: lamps, groups, pickups that lie still and wheels, with what is below
	// those and below an NPC.
	Passable Role = iota
	Solid
	// PropPart is a dynamic body, or a child that is part of one.
	PropPart
	Trigger
	Water
)

// RoleOf returns the role of an object of a place.
func RoleOf(place *world.Place, o *world.Object) Role {
	switch {
	case o.Body == world.Trigger:
		return Trigger
	case o.NPC != nil && o.Body != world.NoBody:
		return Solid
	case !o.Drawn():
		return Passable
	case o.Water != nil:
		return Water
	case o.Body == world.NoBody:
		return Passable
	}
	var mover *world.Object
	for above := o; above != nil; above = parentOf(place, above) {
		if above.Wheel != nil || above.NPC != nil || above.Attachment != nil || above.Pickup != nil && above.Body != world.Dynamic {
			return Passable
		}
		if mover == nil && (above.Body == world.Dynamic || above.Body == world.Kinematic || above.Door != nil || above.Route != nil || above.KeyedMotion()) {
			mover = above
		}
	}
	if mover != nil && mover.Body == world.Dynamic {
		return PropPart
	}
	return Solid
}

func parentOf(place *world.Place, o *world.Object) *world.Object {
	if o.Parent == "" {
		return nil
	}
	return place.Objects.Get(o.Parent)
}

// Extent returns the box that an object fills in its own frame; it is empty for a group or a lamp.
// A model that is nil has failed to load, and stands as its placeholder cube.
func Extent(o *world.Object, model *mesh.Model) Box {
	switch {
	case o.Model != "" && model != nil && len(model.Parts) > 0:
		return formsOf(model).bounds(model)
	case o.Built != nil && o.Shape == "":
		return boxOf(built.Of(o).Bounds)
	case o.Shape == world.Plane:
		return planeBox
	case o.Drawn():
		return UnitBox()
	case o.NPC != nil:
		return npcBox(o.NPC)
	}
	return EmptyBox()
}

// Pieces returns what an object's own shape or model collides as, given its role and its world matrix.
func Pieces(o *world.Object, role Role, matrix mgl64.Mat4, model *mesh.Model) []Piece {
	var local []Piece
	switch {
	case role == Passable:
	case role == Solid && o.NPC != nil:
		return []Piece{fitted(cylinder, npcBox(o.NPC)).Under(upright(matrix))}
	case role == Water && o.Shape == world.Plane:
		local, matrix = []Piece{fitted(cube, Box{mgl64.Vec3{-0.5, -waterDepth, -0.5}, mgl64.Vec3{0.5, 0, 0.5}})}, withUnitY(matrix)
	case o.Built != nil:
		local = builtPieces(o, role, built.Of(o))
	case o.Model != "" && model != nil && len(model.Parts) > 0:
		local = formsOf(model).pieces(model, Chosen(o, role, model))
	case o.Shape == "":
		local = shapePieces[world.Box]
	case o.Collider == world.HullCollider && hullsOfShapes[o.Shape] != nil:
		local = hullsOfShapes[o.Shape]
	case o.Shape == world.Lettering && role == Solid && o.Collider != world.BoxCollider:
		local = letteringPieces(o.Text)
	default:
		local = shapePieces[o.Shape]
	}
	return placed(local, matrix)
}

// WalkPieces returns what the traveler meets in place of a solid object's Pieces, or nil where those serve.
// Stairs are a slope, so that climbing is smooth at any size, lettering is one block, and a small round shape has
// sixteen sides.
func WalkPieces(o *world.Object, role Role, matrix mgl64.Mat4) []Piece {
	switch {
	case role != Solid || o.NPC != nil || o.Collider == world.MeshCollider || o.Collider == world.HullCollider:
		return nil
	case o.Built != nil:
		return placed(solidsOf(built.Of(o)).walk, matrix)
	case o.Shape == world.Stairs:
		return placed(stairSlope, matrix)
	case o.Shape == world.Lettering:
		return placed(shapePieces[world.Box], matrix)
	}
	return placed(coarsePieces(o.Shape, matrix), matrix)
}

// Chosen returns the collider that a model really has, which is never auto. For a prop, MeshCollider comes back
// as HullsCollider.
func Chosen(o *world.Object, role Role, model *mesh.Model) world.Collider {
	convex := role != Solid
	switch {
	case o.Collider == world.MeshCollider && convex:
		return HullsCollider
	case o.Collider != world.AutoCollider:
		return o.Collider
	case skinned(model):
		return world.CylinderCollider
	case convex:
		return world.HullCollider
	}
	return world.MeshCollider
}

// HullsCollider is a hull around each part of a model. No file spells it; see Chosen.
const HullsCollider world.Collider = "hulls"

func placed(local []Piece, matrix mgl64.Mat4) []Piece {
	if volume := math.Abs(matrix.Mat3().Det()); len(local) == 0 || !(volume > 1e-21) || math.IsInf(volume, 0) {
		return nil
	}
	pieces := make([]Piece, len(local))
	for i, piece := range local {
		pieces[i] = piece.Under(matrix)
	}
	return pieces
}

func npcBox(npc *world.NPC) Box {
	return Box{mgl64.Vec3{-npc.Width / 2, 0, -npc.Width / 2}, mgl64.Vec3{npc.Width / 2, npc.Height, npc.Width / 2}}
}

// upright keeps only a matrix's position, since an NPC's size is in metres whatever its look is scaled by.
func upright(matrix mgl64.Mat4) mgl64.Mat4 { return mgl64.Translate3D(matrix.Col(3).Vec3().Elem()) }

// waterDepth is how many metres below a plane of water a prop still floats up.
const waterDepth = 50

func withUnitY(matrix mgl64.Mat4) mgl64.Mat4 {
	matrix.SetCol(1, matrix.Col(1).Normalize())
	return matrix
}
