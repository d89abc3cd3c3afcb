package scripts

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

// farthest is the bound on a position in metres, as in a world file.
const farthest = 1e6

// placement is where scripts have put an object. Moving one only drives a carrier, so it costs no edit of the world.
type placement struct {
	pose
	// Mounted says that the object has been made a carrier.
	Mounted bool `json:"mounted,omitzero"`
	Hidden  bool `json:"hidden,omitzero"`
}

// pose is in the world as it would be if nothing above the object had moved.
type pose struct {
	Position mgl64.Vec3 `json:"position,omitzero"`
	Rotation world.Vec3 `json:"rotation,omitzero"`
	// Moved and Turned say which of the two replace the authored ones.
	Moved  bool `json:"moved,omitzero"`
	Turned bool `json:"turned,omitzero"`
}

// move is a change of a pose by the hook under way.
type move struct {
	id        string
	placement *placement
	before    pose
}

func (s *System) placementOf(id string) *placement {
	p := s.here.placements[id]
	if p == nil {
		p = &placement{}
		s.here.placements[id] = p
	}
	return p
}

// drivenByRules reports whether another system moves an object.
func drivenByRules(o *world.Object) bool {
	return o.Body == world.Dynamic || o.Door != nil || o.Route != nil || o.Wheel != nil || o.Attachment != nil || o.NPC != nil || o.KeyedMotion()
}

// place applies a placement to an entity that is being attached.
func (s *System) place(e *kernel.Entity, p *placement) {
	if p == nil {
		return
	}
	if s.kernel.Hide(e, s, p.Hidden); p.Mounted && !drivenByRules(e.Object) {
		s.kernel.Mount(e)
		s.drive(e, p)
	}
}

func (s *System) drive(e *kernel.Entity, p *placement) {
	local, origin := mgl64.Ident4(), e.Matrix.Col(3).Vec3()
	position := origin
	if p.Moved {
		position = p.Position
	}
	if p.Turned {
		turn := world.RotationMatrix(p.Rotation).Mul3(authoredRotation(e).Transpose())
		local, origin = turn.Mat4(), turn.Mul3x1(origin)
	}
	local[12], local[13], local[14] = position[0]-origin[0], position[1]-origin[1], position[2]-origin[2]
	s.kernel.Drive(e, local, mgl64.Vec3{})
}

func authoredRotation(e *kernel.Entity) mgl64.Mat3 {
	rotation := world.RotationMatrix(e.Object.Rotation)
	if e.Parent != nil {
		return authoredRotation(e.Parent).Mul3(rotation)
	}
	return rotation
}

func liveRotation(e *kernel.Entity) mgl64.Mat3 { return e.Offset().Mat3().Mul3(authoredRotation(e)) }

// positionOf returns an entity's position in the world. It is exactly what a script set, if nothing above has moved.
func (s *System) positionOf(e *kernel.Entity) mgl64.Vec3 {
	if e.Carrier == nil {
		return e.Matrix.Col(3).Vec3()
	}
	if p := s.here.placements[e.ID]; p != nil && p.Moved && e.Base() == nil && !drivenByRules(e.Object) {
		return p.Position
	}
	return intendedOr(s, "position", e.ID, collider.Apply(e.Offset(), e.Matrix.Col(3).Vec3()))
}

func (s *System) rotationOf(e *kernel.Entity) world.Vec3 {
	switch p := s.here.placements[e.ID]; {
	case p != nil && p.Turned && e.Base() == nil && !drivenByRules(e.Object):
		return p.Rotation
	case e.Parent == nil && e.Offset().Mat3() == mgl64.Ident3():
		return intendedOr(s, "rotation", e.ID, e.Object.Rotation)
	}
	return intendedOr(s, "rotation", e.ID, world.Euler(liveRotation(e)))
}

// localPose returns an entity's live position and rotation within its parent.
func (s *System) localPose(e *kernel.Entity) (position, rotation world.Vec3) {
	switch {
	case e.Carrier != e:
		return e.Object.Position, e.Object.Rotation
	case e.Parent == nil:
		return world.Vec3(s.positionOf(e)), s.rotationOf(e)
	}
	parent := e.Parent.Offset().Mul4(e.Parent.Matrix)
	return world.Vec3(collider.Apply(parent.Inv(), s.positionOf(e))), world.Euler(liveRotation(e.Parent).Transpose().Mul3(liveRotation(e)))
}

// repose moves or turns an object, or both, in the world. The change is made at once unless it must wait for the
// physics engine, or for the object to be spawned.
func (s *System) repose(id string, to pose) error {
	e := s.hook.in.entity
	if id != e.ID {
		e = s.kernel.Entity(id)
	}
	o := s.upcomingOr(id, e)
	switch err := checkPosition(to.Position); {
	case err != nil:
		return err
	case id == state.TravelerID:
		return errors.New("use api.teleport to move the traveler")
	case o.Attachment != nil:
		return fmt.Errorf("%s follows a bone: detach it, or set its attachment's offset", id)
	case o.Body != world.Dynamic && o.NPC == nil && drivenByRules(o):
		return fmt.Errorf("%s is moved by its door, route, timeline or vehicle: put it in a group, and move that", id)
	case e != nil && !drivenByRules(e.Object) && o.Body != world.Dynamic:
		p := s.mount(e)
		s.hook.moves = append(s.hook.moves, move{id, p, p.pose})
		s.setPose(s.attached(e), p, to)
		return nil
	}
	if to.Moved {
		s.intend("position", id, to.Position)
	}
	if to.Turned {
		s.intend("rotation", id, to.Rotation)
	}
	return s.onceSettled(id, func(e *kernel.Entity) {
		if e.Object.Body == world.Dynamic {
			s.teleportProp(e, to)
		} else if e.Object.NPC != nil {
			s.placeNPC(e, to)
		} else if !drivenByRules(e.Object) {
			p := s.mount(e)
			s.setPose(s.attached(e), p, to)
		}
	})
}

func checkPosition(at mgl64.Vec3) error {
	if max(math.Abs(at[0]), math.Abs(at[1]), math.Abs(at[2])) > farthest {
		return fmt.Errorf("a position must be within %.0f m of the origin", farthest)
	}
	return nil
}

// attached returns the entity that stands for an object now, which Reattach may have replaced.
func (s *System) attached(e *kernel.Entity) *kernel.Entity {
	if e.Detached() {
		return s.kernel.Entity(e.ID)
	}
	return e
}

// mount makes an entity a carrier. That is not undone with a hook, since it moves nothing.
func (s *System) mount(e *kernel.Entity) *placement {
	p := s.placementOf(e.ID)
	if p.Mounted = true; e.Carrier != e {
		s.kernel.Reattach(e.ID)
	}
	return p
}

func (s *System) setPose(e *kernel.Entity, p *placement, to pose) {
	if base := e.Base(); base != nil {
		back := base.Offset().Inv()
		to.Position = collider.Apply(back, to.Position)
		to.Rotation = world.Euler(back.Mat3().Mul3(world.RotationMatrix(to.Rotation)))
	}
	// Adding zero turns −0 into 0, which a checkpoint would.
	if to.Moved {
		p.Position, p.Moved = to.Position.Add(mgl64.Vec3{}), true
	}
	if to.Turned {
		p.Rotation, p.Turned = world.Vec3(mgl64.Vec3(to.Rotation).Add(mgl64.Vec3{})), true
	}
	s.drive(e, p)
}

func (s *System) teleportProp(e *kernel.Entity, to pose) {
	turn := e.Offset().Mat3()
	if to.Turned {
		turn = world.RotationMatrix(to.Rotation).Mul3(authoredRotation(e).Transpose())
	}
	if !to.Moved {
		to.Position = s.positionOf(e)
	}
	offset := turn.Mat4()
	offset.SetCol(3, to.Position.Sub(turn.Mul3x1(e.Matrix.Col(3).Vec3())).Vec4(1))
	s.with.Bodies.Teleport(e, offset)
}

// shoveTraveler lets the solids that scripts have moved in this tick push the traveler aside, as doors do.
func (s *System) shoveTraveler() {
	const reach = 2
	if len(s.here.placements) == 0 {
		return
	}
	var movers []*kernel.Entity
	for _, hit := range s.with.Traveler.Touching(bodies.Walkable, reach) {
		for e := s.with.Bodies.Body(hit.Body).Carrier(); e != nil; e = e.Base() {
			if p := s.here.placements[e.ID]; p != nil && p.Mounted && !drivenByRules(e.Object) && e.Offset() != e.OffsetBefore() {
				movers = append(movers, e)
			}
		}
	}
	slices.SortFunc(movers, kernel.CompareEntities)
	for _, e := range slices.Compact(movers) {
		to := e.Offset()
		s.kernel.Pose(e, e.OffsetBefore())
		// Unlike a door, a script's object does not wait for a traveler who is pinned.
		s.kernel.MayMove(e, to)
		s.kernel.Pose(e, to)
	}
}

func (s *System) setPosition(r *vm.Request) error {
	to := pose{Position: r.XYZ(0), Moved: true}
	id, err := s.target(r, 3)
	if err != nil {
		return err
	}
	return s.repose(id, to)
}

func (s *System) setRotation(r *vm.Request) error {
	to := pose{Rotation: r.XYZ(0), Turned: true}
	id, err := s.target(r, 3)
	if err != nil {
		return err
	}
	return s.repose(id, to)
}

func (s *System) position(r *vm.Request) error {
	id, err := s.target(r, 0)
	position := mgl64.Vec3(s.kernel.Traveler.Position)
	if e := s.kernel.Entity(id); e != nil {
		position = s.positionOf(e)
	} else if id != state.TravelerID {
		position = intendedOr(s, "position", id, s.upcoming().WorldMatrix(id).Col(3).Vec3())
	}
	if err != nil {
		return err
	}
	return r.ReturnNumbers(position[:]...)
}

func (s *System) rotation(r *vm.Request) error {
	id, err := s.target(r, 0)
	if err != nil {
		return err
	}
	rotation := world.Vec3{0, s.kernel.Traveler.Yaw, 0}
	if e := s.kernel.Entity(id); e != nil {
		rotation = s.rotationOf(e)
	} else if id != state.TravelerID {
		_, rotation, _, _ = world.Decompose(s.upcoming().WorldMatrix(id), world.Vec3{1, 1, 1})
		rotation = intendedOr(s, "rotation", id, rotation)
	}
	return r.ReturnNumbers(rotation[:]...)
}
