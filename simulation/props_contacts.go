package simulation

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/simulation/physics"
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
	*Simulation
	bodies  []physics.Body
	pairs   []physics.Pair
	ids     []pairID
	warm    map[pairID][]physics.Impulse
	fastest float64
}

// push returns the velocity with which the traveler leans on props.
func (s *Simulation) push() mgl64.Vec2 {
	if !s.play.Traveler.Grounded {
		return mgl64.Vec2{}
	}
	return s.session.Motor.Wish(s.input)
}

// solveContacts returns the awake props' bodies, in the same order, with their new velocities.
func (s *Simulation) solveContacts(awake []*entity) ([]physics.Body, error) {
	solve := contactSolve{Simulation: s, fastest: s.push().Len(), warm: make(map[pairID][]physics.Impulse, len(s.play.Contacts))}
	for _, contact := range s.play.Contacts {
		if id := (pairID{contact.A, contact.B, contact.Piece}); len(solve.warm[id]) < 2 {
			solve.warm[id] = append(solve.warm[id], physics.Impulse{Feature: contact.Feature, Normal: contact.Normal, Tangent: contact.Tangent})
		}
	}
	for _, e := range awake {
		solve.addBody(e)
	}
	solve.addTraveler()
	for _, e := range awake {
		solve.addPairs(e)
	}
	if err := physics.Solve(solve.bodies, solve.pairs, dt); err != nil {
		return nil, err
	}
	solve.keepContacts()
	return solve.bodies, nil
}

func (s *contactSolve) addBody(e *entity) {
	b := e.body
	velocity := collider.Ground(b.Velocity).Add(b.Carry)
	s.fastest = max(s.fastest, velocity.Len())
	s.bodies = append(s.bodies, physics.Body{
		Center: collider.Ground(b.Position), Velocity: velocity, Spin: -b.Spin,
		Mass: e.object.Mass, Moment: e.object.Mass * b.width * b.width / 3,
	})
}

func (s *contactSolve) add(id pairID, pair physics.Pair) {
	pair.Impulses = s.warm[id]
	s.ids, s.pairs = append(s.ids, id), append(s.pairs, pair)
}

// addTraveler lets the traveler push. Being pushed is the motor's business, so its own result is dropped.
func (s *contactSolve) addTraveler() {
	traveler, push := &s.play.Traveler, s.push()
	if push.Len() == 0 {
		return
	}
	index, margin := len(s.bodies), contactMargin+push.Len()*dt
	s.bodies = append(s.bodies, physics.Body{Center: collider.Ground(traveler.Position), Velocity: push.Add(traveler.Drift), Mass: pushMass, Moment: math.Inf(1)})
	for _, c := range s.stage.solidsNear(motor.Body(traveler.Position).Grown(margin)) {
		if c.carrier == nil || c.carrier.body == nil || c.carrier.body.index == physics.Immovable || c.carrier.id == traveler.Support {
			continue
		}
		if outline := c.solid().Slice(traveler.Position[1]+highestLip, traveler.Position[1]+state.TravelerHeight); outline != nil {
			s.add(pairID{"", c.object, 0}, physics.Pair{A: index, B: c.carrier.body.index, Radius: state.TravelerRadius, OutlineB: outline, Margin: margin})
		}
	}
}

func (s *contactSolve) addPairs(e *entity) {
	b := e.body
	bottom, top := b.Position[1], b.Position[1]+b.height()
	own := e.colliders[0].solid().Slice(math.Inf(-1), math.Inf(1))
	margin := contactMargin + (s.bodies[b.index].Velocity.Len()+min(s.fastest, fastestProp))*dt
	// A lift has already moved this tick, and the prop on it is about to follow.
	lifted, _ := s.stage.byID[b.Support].motion(b.Position)
	for _, c := range s.stage.solidsNear(e.box().Grown(margin)) {
		if own == nil || c.carrier.mountedOn(e) {
			continue
		}
		pair := physics.Pair{A: b.index, B: physics.Immovable, OutlineA: own, Margin: margin, Friction: sideFriction}
		low, high := bottom+b.lip(c), top-b.lip(c)/4
		if c.carrier != nil && c.carrier.body != nil {
			if pair.B, high = c.carrier.body.index, top-b.lip(c); pair.B != physics.Immovable && pair.B < pair.A {
				continue
			}
		} else {
			travel, _ := c.carrier.motion(b.Position)
			pair.VelocityB, low, high = collider.Ground(travel).Mul(1/dt), low+lifted[1], high+lifted[1]
		}
		if pair.OutlineB = c.solid().Slice(low, high); pair.OutlineB != nil {
			s.add(pairID{e.id, c.object, c.index}, pair)
		}
	}
}

// keepContacts saves the warm starts, and wakes each sleeper that was leant on.
func (s *contactSolve) keepContacts() {
	s.play.Contacts = s.play.Contacts[:0]
	for i, pair := range s.pairs {
		id := s.ids[i]
		for _, impulse := range pair.Impulses {
			s.play.Contacts = append(s.play.Contacts, checkpoint.Contact{
				A: id.a, B: id.b, Piece: id.piece, Feature: impulse.Feature, Normal: impulse.Normal, Tangent: impulse.Tangent,
			})
			if other := s.stage.byID[id.b]; other != nil && other.body != nil && other.body.Asleep() && impulse.Normal > 0 {
				other.body.wake()
			}
		}
	}
}
