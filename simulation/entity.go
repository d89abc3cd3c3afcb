package simulation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/simulation/internal/space"
	"github.com/atelier/atelier/world"
)

var identity = mgl64.Ident4()

// stage is one compiled place. All that changes in it is derived from the play's state, so it is never saved.
type stage struct {
	place *world.Place
	// entities holds the objects that can move, vanish or be used, parents first. The rest are only colliders.
	entities []*entity
	byID     map[string]*entity
	// machines holds the doors and platforms, parents first; props is sorted by ID.
	machines, props []*entity
	grid            space.Grid[*fixture]
	// lowest is the height of the lowest thing that can be stood on.
	lowest                   float64
	entitiesHash, assetsHash string
}

// entity is an object with live state. Its ID is the authored object's, in every process.
type entity struct {
	id     string
	object *world.Object
	parent *entity
	// carrier is the nearest entity that moves this one, itself included.
	carrier *entity
	// matrix is the authored world matrix, and extent the box of the object and its children in that frame.
	matrix mgl64.Mat4
	extent collider.Box

	absent  bool
	variant int

	// The rest is for carriers. Offset leads from the authored pose to the live one, and before is what
	// it was when the tick began.
	offset, before mgl64.Mat4
	colliders      []*fixture
	body           *body
}

// body is what a dynamic entity has besides.
type body struct {
	*checkpoint.Prop
	prism collider.Prism
	// origin is the authored value of Position.
	origin mgl64.Vec3
	width  float64
	// index is the body's place in this tick's solve, or physics.Immovable while it sleeps.
	index int
}

// fixture is one convex piece of an object, or the zone in which an entity is touched or used.
type fixture struct {
	// order is the collider's rank in the place, which makes every query's result repeatable.
	order  int
	object string
	index  int
	zone   bool
	piece  collider.Piece
	// owner decides whether the collider is present, and carrier where it is. Either may be nil.
	owner, carrier *entity
	box            collider.Box
	built          *collider.Solid
}

func (c *fixture) solid() *collider.Solid {
	if c.built == nil {
		offset := identity
		if c.carrier != nil {
			offset = c.carrier.offset
		}
		c.built = new(c.piece.Solid(offset))
	}
	return c.built
}

func (c *fixture) moverID() string {
	if c.carrier == nil {
		return ""
	}
	return c.carrier.id
}

// solidsNear and zonesNear return what is present in a box, in a fixed order.
func (st *stage) solidsNear(box collider.Box) []*fixture { return st.near(box, false) }
func (st *stage) zonesNear(box collider.Box) []*fixture  { return st.near(box, true) }

func (st *stage) near(box collider.Box, zones bool) []*fixture {
	found := slices.DeleteFunc(st.grid.Near(box, make([]*fixture, 0, 8)), func(c *fixture) bool {
		return c.zone != zones || (c.owner != nil && c.owner.absent)
	})
	slices.SortFunc(found, func(a, b *fixture) int { return a.order - b.order })
	return found
}

// pose moves a carrier and its colliders.
func (s *Simulation) pose(e *entity, offset mgl64.Mat4) {
	if offset == e.offset {
		return
	}
	e.offset = offset
	s.posed = append(s.posed, e)
	s.changes.add(e)
	for _, c := range e.colliders {
		box := c.piece.Box(offset)
		s.stage.grid.Move(c, c.box, box)
		c.box, c.built = box, nil
	}
}

// forgetMotion makes the present poses the ones that the next motion is measured from.
func (s *Simulation) forgetMotion() {
	for _, e := range s.posed {
		e.before = e.offset
	}
	s.posed = s.posed[:0]
}

// motion returns how far a carrier has taken a point during this tick, and by how many radians it has
// turned about Y. A nil carrier is the unmoving world.
func (e *entity) motion(point mgl64.Vec3) (travel mgl64.Vec3, turn float64) {
	if e == nil || e.offset == e.before {
		return travel, 0
	}
	from, to := e.before.Mat3(), e.offset.Mat3()
	if from == to {
		return e.offset.Col(3).Sub(e.before.Col(3)).Vec3(), 0
	}
	authored := from.Transpose().Mul3x1(point.Sub(e.before.Col(3).Vec3()))
	return collider.Apply(e.offset, authored).Sub(point), yawOf(to.Mul3(from.Transpose()))
}

// above returns the carrier that this one is mounted on, if any.
func (e *entity) above() *entity {
	if e.parent == nil || e.body != nil {
		return nil
	}
	return e.parent.carrier
}

// mountedOn reports whether a carrier is another, or moves as part of it.
func (e *entity) mountedOn(other *entity) bool {
	for ; e != nil; e = e.above() {
		if e == other {
			return true
		}
	}
	return false
}

// dialogue returns what the entity says under the variant in force, or nil.
func (e *entity) dialogue() *world.Dialogue {
	dialogue := e.object.Dialogue
	if e.variant > 0 && e.object.Variants[e.variant-1].Dialogue != nil {
		dialogue = e.object.Variants[e.variant-1].Dialogue
	}
	if dialogue == nil || len(dialogue.Lines) == 0 {
		return nil
	}
	return dialogue
}
