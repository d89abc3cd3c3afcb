// Package bodies keeps the place's solids, and moves its props on the ground plane.
package bodies

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/internal/space"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/world"
)

const (
	dt         = kernel.Dt
	sleepTicks = 15
	// fallDepth is how far below everything in a place something falls before it is brought back.
	fallDepth = 20
)

var identity = mgl64.Ident4()

// System is the solids of the current place, and the props of every place that has been entered.
type System struct {
	kernel.Base
	// Walker is the traveler, who pushes props and rides them.
	Walker motor.Traveler

	kernel   *kernel.Kernel
	states   map[string]map[string]*Prop
	contacts []contact

	grid           space.Grid[*fixture]
	owned, carried map[*kernel.Entity][]*fixture
	props          map[string]*prop
	ordered        []*prop
	unbuilt        []*kernel.Entity
	// lowest is the height of the lowest thing that has been in the place, or NaN until it is needed.
	lowest            float64
	toggled, reshaped bool
}

// Prop is a dynamic body's state. Position is the middle of its underside; Turn and Spin are in radians about Y.
type Prop struct {
	ID       string     `json:"id"`
	Position mgl64.Vec3 `json:"position"`
	Turn     float64    `json:"turn"`
	// Velocity is relative to the support, whose own speed over the last tick is Carry.
	Velocity mgl64.Vec3 `json:"velocity"`
	Spin     float64    `json:"spin"`
	Carry    mgl64.Vec2 `json:"carry"`
	Grounded bool       `json:"grounded"`
	Support  string     `json:"support,omitempty"`
	Idle     int        `json:"idle"`
}

// Asleep reports whether the prop has stopped being simulated.
func (p *Prop) Asleep() bool { return p.Idle >= sleepTicks }

type contact struct {
	A       string  `json:"a"`
	B       string  `json:"b"`
	Piece   int     `json:"piece"`
	Feature uint64  `json:"feature,string"`
	Normal  float64 `json:"normal"`
	Tangent float64 `json:"tangent"`
}

type prop struct {
	*kernel.Entity
	*Prop
	fixture *fixture
	prism   collider.Prism
	origin  mgl64.Vec3
	width   float64
	index   int
}

// fixture is one convex piece of an object.
type fixture struct {
	object         string
	index          int
	piece          collider.Piece
	owner, carrier *kernel.Entity
	prop           *prop
	box            collider.Box
	built          *collider.Solid
}

func (c *fixture) solid() *collider.Solid {
	if c.built == nil {
		c.built = new(c.piece.Solid(c.carrier.Offset()))
	}
	return c.built
}

func (c *fixture) moverID() string {
	if c.carrier == nil {
		return ""
	}
	return c.carrier.ID
}

// New returns the system.
func New(k *kernel.Kernel) *System {
	s := &System{
		kernel: k, states: map[string]map[string]*Prop{}, props: map[string]*prop{},
		owned: map[*kernel.Entity][]*fixture{}, carried: map[*kernel.Entity][]*fixture{},
	}
	k.OnMove(func(e *kernel.Entity) {
		for _, c := range s.carried[e] {
			box := c.piece.Box(e.Offset())
			s.grid.Move(c, c.box, box)
			c.box, c.built = box, nil
		}
	})
	k.OnPresence(func(e *kernel.Entity) { s.toggled = s.toggled || len(s.owned[e]) > 0 })
	return s
}

// Prop returns the state of a prop of the current place.
func (s *System) Prop(id string) *Prop { return s.props[id].Prop }

func (s *System) all() []*prop {
	if s.ordered == nil {
		s.ordered = slices.SortedFunc(maps.Values(s.props), func(a, b *prop) int { return kernel.CompareEntities(a.Entity, b.Entity) })
	}
	return s.ordered
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Body == world.Dynamic {
		s.kernel.Release(e)
	}
	s.unbuilt = append(s.unbuilt, e)
}

func (s *System) Detach(e *kernel.Entity) {
	for _, c := range s.owned[e] {
		s.grid.Remove(c, c.box)
		if c.carrier != nil {
			s.carried[c.carrier] = slices.DeleteFunc(s.carried[c.carrier], func(other *fixture) bool { return other == c })
		}
	}
	if s.props[e.ID] != nil {
		s.ordered = nil
	}
	delete(s.owned, e)
	delete(s.carried, e)
	delete(s.props, e.ID)
}

func (s *System) pieces(e *kernel.Entity) []collider.Piece {
	for above := e; above != nil; above = above.Parent {
		if above.Object.Pickup != nil && above.Object.Body != world.Dynamic {
			return nil
		}
	}
	if !collider.Blocks(e.Object) {
		return nil
	}
	return slices.DeleteFunc(collider.Pieces(e.Object, e.Matrix, s.kernel.Model(e.Object)), func(piece collider.Piece) bool {
		box := piece.Box(identity)
		return !(box.Min.Len()+box.Max.Len() < 1e9)
	})
}

func (s *System) file(c *fixture) {
	c.box = c.piece.Box(c.carrier.Offset())
	s.grid.Add(c, c.box)
	s.owned[c.owner] = append(s.owned[c.owner], c)
	if c.carrier != nil {
		s.carried[c.carrier] = append(s.carried[c.carrier], c)
	}
}

func (s *System) buildProp(e *kernel.Entity) (added *prop) {
	var pieces []collider.Piece
	for _, part := range e.Parts() {
		if part.Carrier == e {
			pieces = append(pieces, s.pieces(part)...)
		}
	}
	prism, ok := collider.PrismAround(pieces)
	if !ok {
		return nil
	}
	size := prism.Piece().Box(identity).Size()
	p := &prop{Entity: e, prism: prism, origin: collider.Raised(prism.Outline.Center(), prism.Bottom), width: max(size[0], size[2])}
	p.fixture = &fixture{object: e.ID, piece: prism.Piece(), owner: e, carrier: e, prop: p}
	s.file(p.fixture)
	place := s.kernel.Place().ID
	if s.states[place] == nil {
		s.states[place] = map[string]*Prop{}
	}
	if p.Prop = s.states[place][e.ID]; p.Prop == nil {
		p.Prop, added = new(p.authoredProp()), p
		s.states[place][e.ID] = p.Prop
	}
	s.props[e.ID], s.ordered = p, nil
	s.poseProp(p)
	return added
}

func (s *System) Sync() {
	var added []*prop
	for _, e := range s.unbuilt {
		s.lowest = math.NaN()
		switch {
		case e.Detached():
		case e.Object.Body == world.Dynamic:
			if p := s.buildProp(e); p != nil {
				added = append(added, p)
			}
		case e.Carrier == nil || e.Carrier.Object.Body != world.Dynamic:
			for i, piece := range s.pieces(e) {
				s.file(&fixture{object: e.ID, index: i, piece: piece, owner: e, carrier: e.Carrier})
			}
		}
	}
	s.unbuilt = nil
	for _, p := range added {
		s.findSupport(p)
	}
	if s.reshaped {
		s.contacts, s.lowest = nil, math.NaN()
		for _, p := range s.all() {
			if !s.CanSupport(p.Support) {
				p.Support = ""
			}
		}
	}
	if s.toggled || s.reshaped {
		s.wakeAll()
	}
	s.toggled, s.reshaped = false, false
	if !s.kernel.Stepping() && len(s.kernel.Moved()) > 0 {
		s.carryProps()
	}
}

// CanSupport reports whether an ID is empty or names something that moves.
func (s *System) CanSupport(id string) bool {
	e := s.kernel.Entity(id)
	return id == "" || e != nil && e.Carrier == e
}

func (s *System) carryProps() {
	for _, p := range slices.SortedStableFunc(slices.Values(s.all()), func(a, b *prop) int { return cmp.Compare(a.Position[1], b.Position[1]) }) {
		if travel, turn := s.kernel.Entity(p.Support).Motion(p.Position); travel.Len() > 0 {
			p.Position, p.Turn = p.Position.Add(travel), math.Remainder(p.Turn+turn, 2*math.Pi)
			p.Idle = min(p.Idle, sleepTicks-1)
			s.poseProp(p)
		}
	}
}

func (s *System) Arrive(world.Spawn) {
	s.reshaped = true
	s.Sync()
}

func (s *System) Step(phase kernel.Phase) {
	if phase == kernel.Physics {
		s.kernel.Fail(s.moveProps())
	}
}

func (s *System) solidsNear(box collider.Box) []*fixture {
	found := slices.DeleteFunc(s.grid.Near(box, make([]*fixture, 0, 8)), func(c *fixture) bool { return c.owner.Absent() })
	slices.SortFunc(found, func(a, b *fixture) int {
		rank := func(c *fixture) int {
			if c.prop != nil {
				return 1
			}
			return 0
		}
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.object, b.object), a.index-b.index)
	})
	return found
}

// Surroundings lists what moves before what does not, so that a wall wins when a door squeezes against it.
func (s *System) Surroundings(box collider.Box) motor.Surroundings {
	around := motor.Surroundings{Terrain: s.kernel.Place().Terrain}
	for _, c := range s.solidsNear(box) {
		travel, _ := c.carrier.Motion(s.Walker.Position)
		around.Obstacles = append(around.Obstacles, motor.Obstacle{Solid: c.solid(), Mover: c.moverID(), Velocity: collider.Ground(travel).Mul(1 / dt)})
	}
	slices.SortStableFunc(around.Obstacles, func(a, b motor.Obstacle) int { return cmp.Compare(min(len(b.Mover), 1), min(len(a.Mover), 1)) })
	return around
}

// FallenOut reports whether a point is far below everything in the place.
func (s *System) FallenOut(at mgl64.Vec3) bool {
	place := s.kernel.Place()
	if at[1] >= place.Spawn.Position[1]-fallDepth {
		return false
	}
	if place.Terrain != nil {
		if height, inside := place.Terrain.HeightAt(at[0], at[2]); inside && height <= at[1] {
			return false
		}
	}
	if math.IsNaN(s.lowest) {
		s.lowest = math.Inf(1)
		for _, fixtures := range s.owned {
			for _, c := range fixtures {
				s.lowest = min(s.lowest, c.piece.Box(identity).Min[1])
			}
		}
	}
	return at[1] < s.lowest-fallDepth
}

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.Pushing && slices.ContainsFunc(s.contacts, func(c contact) bool { return c.A == "" })
}

// Revise starts a prop again as authored when an edit has moved or reshaped it.
func (s *System) Revise(r *kernel.Revision) (lost error) {
	for range r.Objects() {
		s.reshaped = r.Before != nil
		break
	}
	for id, props := range s.states {
		after := r.After.Place(id)
		if after == nil {
			delete(s.states, id)
			lost = fmt.Errorf("the world has no place %.48q", id)
			continue
		}
		maps.DeleteFunc(props, func(prop string, _ *Prop) bool {
			o := after.Objects.Get(prop)
			if o == nil || o.Body != world.Dynamic {
				lost = fmt.Errorf("%.48q is not a dynamic body", prop)
				return true
			}
			return r.Before != nil && (!sameSolid(r.Before.Place(id).Objects.Get(prop), o) || r.Before.Place(id).WorldMatrix(prop) != after.WorldMatrix(prop))
		})
	}
	if r.Before != nil {
		if now := r.After.Place(s.kernel.Place().ID); now == nil || !fields.Equal(now.Terrain, s.kernel.Place().Terrain) {
			s.reshaped = true
		}
	}
	return lost
}

func sameSolid(a, b *world.Object) bool {
	return a.Shape == b.Shape && a.Model == b.Model && a.Collider == b.Collider && a.Body == b.Body
}

type saved struct {
	Props    map[string][]Prop `json:"props"`
	Contacts []contact         `json:"contacts"`
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "bodies", Version: 1} }

func (s *System) Save() any {
	copied := saved{map[string][]Prop{}, slices.Clone(s.contacts)}
	for place, props := range s.states {
		for _, id := range slices.Sorted(maps.Keys(props)) {
			copied.Props[place] = append(copied.Props[place], *props[id])
		}
	}
	if len(copied.Props) == 0 {
		return nil
	}
	return copied
}

func (s *System) Load(section checkpoint.Section) error {
	var loaded saved
	if err := section.Decode(&loaded); err != nil {
		return err
	}
	s.contacts = loaded.Contacts
	for place, props := range loaded.Props {
		s.states[place] = map[string]*Prop{}
		for _, p := range props {
			if !(p.Position.Len() < 1e12 && p.Velocity.Len()+p.Carry.Len()+math.Abs(p.Spin) < 1e4) {
				return errors.New("the motion of a prop is out of bounds")
			}
			s.states[place][p.ID] = &p
		}
	}
	return nil
}
