package csg

import (
	"errors"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
)

// Why a cut is refused.
var (
	ErrNothingLeft  = errors.New("nothing would be left")
	ErrTooIntricate = errors.New("the result would be too intricate")
)

// These bound the time that one body takes.
const (
	mostPolygons = 20_000
	mostTests    = 60_000_000
)

// Body is a shape with the cuts made in it so far.
type Body struct {
	// cells are the convex pieces of the uncut shape. A sheet has none.
	cells   []Convex
	surface []polygon
	cutters []Convex
	// tests counts the corners that have been compared with a plane.
	tests int
}

// NewBody returns a built-in shape that is made of some convex pieces.
func NewBody(m *mesh.Mesh, cells []Convex) *Body { return &Body{cells: cells, surface: polygonsOf(m)} }

// Cutters returns those that have taken something away.
func (b *Body) Cutters() []Convex { return b.cutters }

// Cut takes a solid out of the body. After an error the body is as it was.
func (b *Body) Cut(cutter Convex) error {
	if b.tests > mostTests {
		return ErrTooIntricate
	}
	cells := slices.DeleteFunc(slices.Clone(b.cells), func(cell Convex) bool { return !meet(cell.box, cutter.box) })
	if len(b.cells) > 0 && !slices.ContainsFunc(cells, cutter.Overlaps) {
		return nil
	}
	// A face that lies in one of the cutter's goes. Where there is still material behind it, a wall replaces it.
	var surface []polygon
	for _, face := range b.surface {
		surface, _ = b.divide(surface, face, cutter, func(bool) bool { return true })
	}
	for _, face := range cutter.faces {
		for _, cell := range cells {
			surface = b.appendWall(surface, face.reversed(), cell)
		}
	}
	switch {
	case b.tests > mostTests || len(surface) > mostPolygons:
		return ErrTooIntricate
	case len(surface) == 0:
		return ErrNothingLeft
	}
	b.surface, b.cutters = surface, append(b.cutters, cutter)
	return nil
}

// appendWall adds the part of a hole's face that has a cell's material behind it.
func (b *Body) appendWall(surface []polygon, wall polygon, cell Convex) []polygon {
	hasBehind := func(sameFacing bool) bool { return sameFacing }
	if _, wall = b.divide(nil, wall, cell, hasBehind); wall.empty() {
		return surface
	}
	pieces := []polygon{wall}
	for _, earlier := range b.cutters {
		var left []polygon
		for _, piece := range pieces {
			left, _ = b.divide(left, piece, earlier, hasBehind)
		}
		pieces = left
	}
	return append(surface, pieces...)
}

// divide appends the parts of a polygon that lie outside a solid, and returns the part inside. Of one that lies in a
// face of the solid, inside says which it is.
func (b *Body) divide(outside []polygon, whole polygon, by Convex, inside func(sameFacing bool) bool) ([]polygon, polygon) {
	before, rest := len(outside), whole
	if b.tests > mostTests || !meet(whole.box(), by.box) {
		return append(outside, whole), polygon{}
	}
	for _, p := range by.planes {
		b.tests += len(rest.corners)
		var beyond polygon
		if low, high := rest.reach(p); low < -tolerance || high > tolerance {
			rest, beyond = rest.split(p)
		} else if !inside(p.normal.Dot(whole.plane.normal) > 0) {
			rest = polygon{}
		}
		if rest.empty() {
			return append(outside[:before], whole), rest
		}
		if !beyond.empty() {
			outside = append(outside, beyond)
		}
	}
	return outside, rest
}

func (p polygon) box() mesh.Bounds {
	box := mesh.Bounds{Min: p.corners[0].position, Max: p.corners[0].position}
	for _, corner := range p.corners[1:] {
		box = box.Union(mesh.Bounds{Min: corner.position, Max: corner.position})
	}
	return box
}
