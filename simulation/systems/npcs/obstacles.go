package npcs

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/navigation"
	"github.com/atelier/atelier/simulation/systems/doors"
	"github.com/atelier/atelier/world"
)

// obstacles keeps a navigation mesh in step with what stands still in the current place: its terrain, its static
// solids, and its doors where they will come to rest. It costs nothing until the mesh is first asked for.
type obstacles struct {
	kernel *kernel.Kernel
	doors  *doors.System

	mesh    *navigation.Mesh
	place   string
	terrain *world.Terrain
	solids  map[*kernel.Entity]*solid
	// A solid is listed in each of its tiles, or else among the large ones. Leaves are the parts of doors.
	byCell        map[navigation.Cell][]*solid
	large, leaves []*solid
	unreviewed    map[*kernel.Entity]bool
}

type solid struct {
	entity *kernel.Entity
	offset mgl64.Mat4
	pieces []collider.Piece
	box    collider.Box
}

// review notes an entity that has come, or that the story has hidden or shown.
func (o *obstacles) review(e *kernel.Entity) {
	if o.mesh != nil && o.place != o.kernel.Place().ID {
		*o = obstacles{kernel: o.kernel, doors: o.doors}
	}
	if o.mesh != nil {
		o.unreviewed[e] = true
	}
}

func (o *obstacles) current() *navigation.Mesh {
	place, t := o.kernel.Place(), o.kernel.World().Measures()
	walker := navigation.Walker{Width: t.Width, Height: t.Height, StepHeight: t.StepHeight, MaxSlope: t.MaxSlope}
	if o.mesh == nil || o.place != place.ID || o.terrain != place.Terrain || o.mesh.Walker() != walker {
		*o = obstacles{
			kernel: o.kernel, doors: o.doors, mesh: navigation.New(walker, o.triangles), place: place.ID, terrain: place.Terrain,
			solids: map[*kernel.Entity]*solid{}, byCell: map[navigation.Cell][]*solid{}, unreviewed: map[*kernel.Entity]bool{},
		}
		for e := range o.kernel.Entities() {
			o.add(e)
		}
	}
	for _, leaf := range o.leaves {
		if leaf.offset != o.doors.Resting(leaf.entity.Carrier) {
			o.unreviewed[leaf.entity] = true
		}
	}
	for e := range o.unreviewed {
		o.remove(e)
		o.add(e)
	}
	return o.mesh
}

func (o *obstacles) add(e *kernel.Entity) {
	s, role := &solid{entity: e, offset: mgl64.Ident4(), box: collider.EmptyBox()}, collider.RoleOf(o.kernel.Place(), e.Object)
	isLeaf := e.Carrier != nil && e.Carrier.Object.Door != nil && e.Carrier.Base() == nil
	if role != collider.Solid || e.Absent() || e.Carrier != nil && !isLeaf || slices.Contains(e.Object.Ignores, 0) {
		return
	}
	if isLeaf {
		s.offset, o.leaves = o.doors.Resting(e.Carrier), append(o.leaves, s)
	}
	matrix := s.offset.Mul4(e.Matrix)
	if s.pieces = collider.WalkPieces(e.Object, role, matrix); s.pieces == nil {
		s.pieces = collider.Pieces(e.Object, role, matrix, o.kernel.Model(e.Object))
	}
	for _, piece := range s.pieces {
		s.box = s.box.Union(piece.Box())
	}
	o.solids[e] = s
	o.relist(s, func(list []*solid) []*solid { return append(list, s) })
}

func (o *obstacles) remove(e *kernel.Entity) {
	delete(o.unreviewed, e)
	if s := o.solids[e]; s != nil {
		without := func(list []*solid) []*solid {
			return slices.DeleteFunc(list, func(other *solid) bool { return other == s })
		}
		delete(o.solids, e)
		o.leaves = without(o.leaves)
		o.relist(s, without)
	}
}

// relist changes each list that a solid belongs in, and drops the tiles that it reaches.
func (o *obstacles) relist(s *solid, change func([]*solid) []*solid) {
	const widest = 8
	if s.box.Empty() {
		return
	}
	o.mesh.Forget(s.box)
	low, high := o.mesh.Span(s.box)
	if max(high[0]-low[0], high[1]-low[1]) >= widest {
		o.large = change(o.large)
		return
	}
	for cell := range navigation.Cells(low, high) {
		o.byCell[cell] = change(o.byCell[cell])
	}
}

func (o *obstacles) triangles(box collider.Box, add func(a, b, c mgl64.Vec3)) {
	middle := mgl64.Vec3{(box.Min[0] + box.Max[0]) / 2, 0, (box.Min[2] + box.Max[2]) / 2}
	cell, _ := o.mesh.Span(collider.Box{Min: middle, Max: middle})
	near := slices.Concat(o.byCell[cell], o.large)
	slices.SortFunc(near, func(a, b *solid) int { return kernel.CompareEntities(a.entity, b.entity) })
	for _, s := range near {
		for _, piece := range s.pieces {
			if around := piece.Box(); around.Overlaps(&box) {
				piece.EachTriangle(add)
			}
		}
	}
	if o.terrain != nil {
		collider.TerrainTriangles(o.terrain, box, add)
	}
}
