package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/simulation/physics/chipmunk"
)

const (
	// pushMass is the mass that the traveler throws at a prop each tick. Against friction it moves
	// about 100 kg at a walk and 200 kg at a run.
	pushMass     = 12
	sideFriction = 0.3
	// contactMargin is how near two resting shapes must be for the solver to watch them.
	contactMargin = 0.02
)

// pairID names a pair across ticks and processes.
type pairID struct {
	a, b  string
	piece int
}

// contactSolve is one tick's problem for the solver.
type contactSolve struct {
	*System
	bodies  []chipmunk.Body
	pairs   []chipmunk.Pair
	ids     []pairID
	warm    map[pairID][]chipmunk.Impulse
	fastest float64
}

// push returns the velocity with which the traveler leans on props.
func (s *System) push() mgl64.Vec2 {
	if !s.Walker.Grounded {
		return mgl64.Vec2{}
	}
	return motor.Standard().Wish(s.kernel.Input)
}

// solveContacts returns the awake props' bodies, in the same order, with their new velocities.
func (s *System) solveContacts(awake []*prop) ([]chipmunk.Body, error) {
	solve := contactSolve{System: s, fastest: s.push().Len(), warm: make(map[pairID][]chipmunk.Impulse, len(s.contacts))}
	for _, contact := range s.contacts {
		if id := (pairID{contact.A, contact.B, contact.Piece}); len(solve.warm[id]) < 2 {
			solve.warm[id] = append(solve.warm[id], chipmunk.Impulse{Feature: contact.Feature, Normal: contact.Normal, Tangent: contact.Tangent})
		}
	}
	for _, e := range awake {
		solve.addBody(e)
	}
	solve.addTraveler()
	for _, e := range awake {
		solve.addPairs(e)
	}
	if err := chipmunk.Solve(solve.bodies, solve.pairs, dt); err != nil {
		return nil, err
	}
	solve.keepContacts()
	return solve.bodies, nil
}

func (s *contactSolve) addBody(e *prop) {
	b := e
	velocity := collider.Ground(b.Velocity).Add(b.Carry)
	s.fastest = max(s.fastest, velocity.Len())
	s.bodies = append(s.bodies, chipmunk.Body{
		Center: collider.Ground(b.Position), Velocity: velocity, Spin: -b.Spin,
		Mass: e.Object.Mass, Moment: e.Object.Mass * b.width * b.width / 3,
	})
}

func (s *contactSolve) add(id pairID, pair chipmunk.Pair) {
	pair.Impulses = s.warm[id]
	s.ids, s.pairs = append(s.ids, id), append(s.pairs, pair)
}

// addTraveler lets the traveler push. Being pushed is the motor's business, so its own result is dropped.
func (s *contactSolve) addTraveler() {
	traveler, push := &s.Walker, s.push()
	if push.Len() == 0 {
		return
	}
	index, margin := len(s.bodies), contactMargin+push.Len()*dt
	s.bodies = append(s.bodies, chipmunk.Body{Center: collider.Ground(traveler.Position), Velocity: push.Add(traveler.Drift), Mass: pushMass, Moment: math.Inf(1)})
	for _, c := range s.solidsNear(motor.Body(traveler.Position).Grown(margin)) {
		if c.prop == nil || c.prop.index == chipmunk.Immovable || c.carrier.ID == traveler.Support {
			continue
		}
		if outline := c.solid().Slice(traveler.Position[1]+highestLip, traveler.Position[1]+state.TravelerHeight); outline != nil {
			s.add(pairID{"", c.object, 0}, chipmunk.Pair{A: index, B: c.prop.index, Radius: state.TravelerRadius, OutlineB: outline, Margin: margin})
		}
	}
}

func (s *contactSolve) addPairs(e *prop) {
	b := e
	bottom, top := b.Position[1], b.Position[1]+b.height()
	own := e.fixture.solid().Slice(math.Inf(-1), math.Inf(1))
	margin := contactMargin + (s.bodies[b.index].Velocity.Len()+min(s.fastest, fastestProp))*dt
	// A lift has already moved this tick, and the prop on it is about to follow.
	lifted, _ := s.kernel.Entity(b.Support).Motion(b.Position)
	for _, c := range s.solidsNear(e.box().Grown(margin)) {
		if own == nil || c.carrier.MountedOn(e.Entity) {
			continue
		}
		pair := chipmunk.Pair{A: b.index, B: chipmunk.Immovable, OutlineA: own, Margin: margin, Friction: sideFriction}
		low, high := bottom+b.lip(c), top-b.lip(c)/4
		if c.prop != nil {
			if pair.B, high = c.prop.index, top-b.lip(c); pair.B != chipmunk.Immovable && pair.B < pair.A {
				continue
			}
		} else {
			travel, _ := c.carrier.Motion(b.Position)
			pair.VelocityB, low, high = collider.Ground(travel).Mul(1/dt), low+lifted[1], high+lifted[1]
		}
		if pair.OutlineB = c.solid().Slice(low, high); pair.OutlineB != nil {
			s.add(pairID{e.Entity.ID, c.object, c.index}, pair)
		}
	}
}

// keepContacts saves the warm starts, and wakes each sleeper that was leant on.
func (s *contactSolve) keepContacts() {
	s.contacts = s.contacts[:0]
	for i, pair := range s.pairs {
		id := s.ids[i]
		for _, impulse := range pair.Impulses {
			s.contacts = append(s.contacts, contact{
				A: id.a, B: id.b, Piece: id.piece, Feature: impulse.Feature, Normal: impulse.Normal, Tangent: impulse.Tangent,
			})
			if other := s.props[id.b]; other != nil && other.Asleep() && impulse.Normal > 0 {
				other.wake()
			}
		}
	}
}
