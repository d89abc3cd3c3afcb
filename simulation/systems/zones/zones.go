// Package zones finds the entities that the traveler is near enough to touch, use or hear.
package zones

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/internal/space"
	"github.com/atelier/atelier/simulation/kernel"
)

// TouchReach is how many metres from the traveler's body something counts as touched.
const TouchReach = 0.1

// farthest is the distance in metres past which float64 is too coarse for a zone.
const farthest = 1e9

// System indexes the zones that other systems ask for. A zone is the box around an entity and its descendants.
type System struct {
	kernel.Base
	kernel    *kernel.Kernel
	grid      space.Grid[*zone]
	byEntity  map[*kernel.Entity][]*zone
	byCarrier map[*kernel.Entity][]*zone
	// unfiled holds the zones whose entities were still being attached.
	unfiled []*zone
}

type zone struct {
	entity, carrier *kernel.Entity
	atRest          bool
	piece           collider.Piece
	box             collider.Box
}

func (z *zone) placed() collider.Piece { return z.piece.Under(z.carrier.Offset()) }

// Hit is an entity within some reach, and the way from it to the traveler.
type Hit struct {
	*kernel.Entity
	Outward mgl64.Vec2
	Gap     float64
}

// New returns the system with no zones.
func New(k *kernel.Kernel) *System {
	s := &System{kernel: k, byEntity: map[*kernel.Entity][]*zone{}, byCarrier: map[*kernel.Entity][]*zone{}}
	k.OnMove(s.follow)
	return s
}

// Add gives an entity that is being attached a zone that moves with it.
func (s *System) Add(e *kernel.Entity) { s.add(e, false) }

// AddAtRest gives a mounted carrier a zone that stays where it was authored, as a door's doorway does.
func (s *System) AddAtRest(e *kernel.Entity) { s.add(e, true) }

func (s *System) add(e *kernel.Entity, atRest bool) {
	if !slices.ContainsFunc(s.byEntity[e], func(z *zone) bool { return z.atRest == atRest }) {
		added := &zone{entity: e, atRest: atRest}
		s.byEntity[e], s.unfiled = append(s.byEntity[e], added), append(s.unfiled, added)
	}
}

// Extent returns the box, in an entity's own frame, around it and its descendants. Where nothing is drawn it
// is the unit cube.
func Extent(k *kernel.Kernel, e *kernel.Entity) collider.Box {
	extent, inverse := collider.EmptyBox(), e.Matrix.Inv()
	for _, part := range e.Parts() {
		switch box := collider.Extent(part.Object, k.Model(part.Object)); {
		case box.Empty():
		case part.Matrix == e.Matrix:
			extent = extent.Union(box)
		case inverse != mgl64.Mat4{}:
			extent = extent.Union(box.Under(inverse.Mul4(part.Matrix)))
		}
	}
	if extent.Empty() {
		return collider.UnitBox()
	}
	return extent
}

func (s *System) Sync() {
	for _, z := range s.unfiled {
		if z.entity.Detached() {
			continue
		}
		if z.carrier = z.entity.Carrier; z.atRest {
			z.carrier = z.entity.Base()
		}
		z.piece = collider.Block(Extent(s.kernel, z.entity), z.entity.Matrix)
		if z.box = z.placed().Box(); z.box.Min.Len()+z.box.Max.Len() < farthest {
			s.grid.Add(z, z.box)
			if z.carrier != nil {
				s.byCarrier[z.carrier] = append(s.byCarrier[z.carrier], z)
			}
		}
	}
	s.unfiled = nil
}

func (s *System) follow(carrier *kernel.Entity) {
	for _, z := range s.byCarrier[carrier] {
		box := z.placed().Box()
		s.grid.Move(z, z.box, box)
		z.box = box
	}
}

func (s *System) Detach(e *kernel.Entity) {
	for _, z := range s.byEntity[e] {
		s.grid.Remove(z, z.box)
		if z.carrier != nil {
			s.byCarrier[z.carrier] = slices.DeleteFunc(s.byCarrier[z.carrier], func(other *zone) bool { return other == z })
		}
	}
	delete(s.byEntity, e)
	delete(s.byCarrier, e)
}

// Within returns the present entities that the traveler can reach, in order of ID.
func (s *System) Within(reach float64) []Hit {
	feet := mgl64.Vec3(s.kernel.Traveler.Position)
	measures := s.kernel.World().Measures()
	radius := measures.Width / 2
	body := collider.Box{Min: feet.Sub(mgl64.Vec3{radius, 0, radius}), Max: feet.Add(mgl64.Vec3{radius, measures.Height, radius})}
	// Reach counts for less upwards and downwards, so that the next storey's doors are left alone.
	rise := min(reach, 0.5)
	var hits []Hit
	for _, z := range s.grid.Near(body.Grown(reach), nil) {
		if z.entity.Absent() {
			continue
		}
		if outline := z.placed().Slice(body.Min[1]-rise, body.Max[1]+rise); outline != nil {
			if outward, gap := outline.Gap(collider.Ground(feet)); gap <= radius+reach {
				hits = append(hits, Hit{z.entity, outward, gap})
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(kernel.CompareEntities(a.Entity, b.Entity), cmp.Compare(a.Gap, b.Gap), slices.Compare(a.Outward[:], b.Outward[:]))
	})
	return hits
}
