package bodies

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// prop is where a dynamic body's frame is, and how it moves. In the current place it is a copy of what the engine has.
type prop struct {
	ID       string     `json:"id"`
	Position mgl64.Vec3 `json:"position"`
	Rotation [4]float32 `json:"rotation"`
	Velocity [3]float32 `json:"velocity,omitzero"`
	Spin     [3]float32 `json:"spin,omitzero"`

	// upright is set in place of the pose by a section of version 1, until the world is known.
	upright *uprightProp
}

func (p *prop) pose() physics.Pose {
	return physics.Pose{Position: p.Position, Rotation: mgl64.Quat{W: float64(p.Rotation[3]), V: wide([3]float32(p.Rotation[:3]))}}
}

func (p *prop) set(state physics.State) {
	axis := narrow(state.Pose.Rotation.V)
	p.Position, p.Rotation = state.Pose.Position, [4]float32{axis[0], axis[1], axis[2], float32(state.Pose.Rotation.W)}
	p.Velocity, p.Spin = narrow(state.Velocity), narrow(state.Spin)
	// A zero vector is left out of a checkpoint, and so would lose the sign of a −0.
	for _, vector := range []*[3]float32{&p.Velocity, &p.Spin} {
		if *vector == [3]float32{} {
			*vector = [3]float32{}
		}
	}
}

// propState returns a prop's state, which begins as its authored frame at rest.
func (s *System) propState(e *kernel.Entity, frame physics.Pose) *prop {
	if s.props[s.place] == nil {
		s.props[s.place] = map[string]*prop{}
	}
	state := s.props[s.place][e.ID]
	if state == nil {
		state = &prop{ID: e.ID}
		state.set(physics.State{Pose: frame})
		s.props[s.place][e.ID] = state
	}
	return state
}

func (s *System) poseProp(e *kernel.Entity, frame physics.Pose, state *prop) {
	rotation := state.pose().Rotation.Normalize().Mul(frame.Rotation.Conjugate())
	s.kernel.Pose(e, physics.Pose{Position: state.Position.Sub(rotation.Rotate(frame.Position)), Rotation: rotation}.Matrix())
}

// AwakeProps returns the props that are not asleep, in a fixed order.
func (s *System) AwakeProps() (props []*Body) {
	for _, id := range s.world.Awake() {
		if b := s.byID[id]; b.IsProp() {
			props = append(props, b)
		}
	}
	return props
}

// Stirred returns the props that this tick's physics may have moved.
func (s *System) Stirred() []*Body { return s.stirred }

func (s *System) simulate() {
	s.placeBlocker()
	before := s.world.Awake()
	if err := s.world.Step(kernel.Dt, s.gravity); err != nil {
		s.kernel.Fail(err)
		return
	}
	ids := append(before, s.world.Awake()...)
	slices.Sort(ids)
	s.stirred = s.readProps(slices.DeleteFunc(slices.Compact(ids), func(id physics.BodyID) bool { return !s.byID[id].IsProp() }))
	// A driver falls out of the world before the vehicle does.
	const lead = 10
	for _, b := range s.stirred {
		if s.FallenOut(b.prop.Position.Add(mgl64.Vec3{0, lead, 0})) {
			delete(s.props[s.place], b.Entity.ID)
			s.unbuilt[b.Entity] = true
		} else if !s.within(b.prop.Position, propRange) {
			s.unbuilt[b.Entity] = true
		}
	}
	if len(s.unbuilt) > 0 {
		s.update()
		s.stirred = slices.DeleteFunc(s.stirred, func(b *Body) bool { return b.retired })
	}
}

// readProps brings some props' states and entities up to date with the engine.
func (s *System) readProps(ids []physics.BodyID) []*Body {
	props := make([]*Body, len(ids))
	for i, state := range s.world.Read(ids...) {
		b := s.byID[ids[i]]
		if !(state.Pose.Position.Len()+state.Velocity.Len()+state.Spin.Len() < farthest) {
			s.kernel.Fail(fmt.Errorf("the motion of prop %.48q is out of bounds", b.Entity.ID))
		}
		props[i] = b
		b.prop.set(state)
		s.poseProp(b.Entity, b.Frame, b.prop)
	}
	return props
}

// Revise starts a prop again as authored when an edit has moved or reshaped it.
func (s *System) Revise(r *kernel.Revision) (lost error) {
	for id, props := range s.props {
		place := r.After.Place(id)
		if place == nil {
			delete(s.props, id)
			lost = fmt.Errorf("the world has no place %.48q", id)
		}
		if place == nil || r.Before != nil {
			continue
		}
		for _, p := range props {
			if o := place.Objects.Get(p.ID); o == nil || o.Body != world.Dynamic {
				delete(props, p.ID)
				lost = fmt.Errorf("%.48q is not a dynamic body", p.ID)
			} else if p.upright != nil {
				p.upgrade(s.kernel, place)
			}
		}
	}
	if r.Before != nil {
		s.forgetEdited(r)
	}
	return lost
}

func (s *System) forgetEdited(r *kernel.Revision) {
	for id, change := range r.Objects() {
		props, before, after := s.props[id], r.Before.Place(id), r.After.Place(id)
		if len(props) == 0 || change.Before == nil {
			continue
		}
		a, b := change.Before, change.After
		if r.Played {
			// What a script changes in a prop leaves it where it is.
			if b == nil || a.Body != b.Body {
				delete(props, change.ID)
			}
			continue
		}
		if b == nil || a.Shape != b.Shape || a.Model != b.Model || a.Collider != b.Collider || a.Body != b.Body {
			delete(props, change.ID)
		}
		if b == nil || before.WorldMatrix(change.ID) == after.WorldMatrix(change.ID) {
			continue
		}
		delete(props, change.ID)
		for o := range after.Objects.Descendants(change.ID) {
			delete(props, o.ID)
		}
	}
}
