// Package vehicles lets the traveler get into a prop with wheels, drive it and get out.
package vehicles

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/simulation/systems/traveler"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// System is the vehicles of the current place. Their motion is in the bodies' section, and who drives in the traveler's.
type System struct {
	kernel.Base
	kernel   *kernel.Kernel
	bodies   *bodies.System
	traveler *traveler.System
	zones    *zones.System
	entities kernel.Set
	vehicles map[*kernel.Entity]*vehicle
	// poses holds the wheels of the current place, by ID. Jolt does not save all that they are drawn with.
	poses map[string]wheelPose
}

type vehicle struct {
	*bodies.Constraint
	body   *bodies.Body
	wheels []*kernel.Entity
}

type wheelPose struct {
	Rise  float32 `json:"rise"`
	Roll  float32 `json:"roll"`
	Steer float32 `json:"steer"`
}

// New returns the system.
func New(k *kernel.Kernel, solids *bodies.System, walker *traveler.System, reach *zones.System) *System {
	return &System{kernel: k, bodies: solids, traveler: walker, zones: reach, vehicles: map[*kernel.Entity]*vehicle{}, poses: map[string]wheelPose{}}
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Vehicle != nil && e.Object.Body == world.Dynamic {
		v := &vehicle{}
		v.Constraint = &bodies.Constraint{Owner: e, Kind: "vehicle", Make: func(w *physics.World, own, _ *bodies.Body) (*physics.Constraint, error) {
			v.body = own
			return s.make(w, v)
		}}
		s.vehicles[e] = v
		s.entities.Add(e)
		s.bodies.Constrain(v.Constraint)
		s.zones.Add(e)
	}
	if v := s.vehicles[e.Carrier]; v != nil && e.Object.Wheel != nil {
		s.kernel.Mount(e)
		v.wheels = append(v.wheels, e)
		slices.SortFunc(v.wheels, kernel.CompareEntities)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if s.vehicles[e] != nil {
		delete(s.vehicles, e)
		s.entities.Drop()
	}
}

// hub returns the middle of a wheel as authored, and its radius.
func (s *System) hub(v *vehicle, wheel *kernel.Entity) (center mgl64.Vec3, radius float64) {
	extent := zones.Extent(s.kernel, wheel)
	frame, _ := bodies.Split(v.Owner.Matrix)
	upright := extent.Under(frame.Matrix().Inv().Mul4(wheel.Matrix))
	return collider.Apply(wheel.Matrix, extent.Center()), max(upright.Size()[1]/2, 0.02)
}

func (s *System) make(w *physics.World, v *vehicle) (*physics.Constraint, error) {
	if len(v.wheels) == 0 {
		return nil, nil
	}
	authored := v.Owner.Object.Vehicle
	described := physics.Vehicle{Body: v.body.ID, Suspension: authored.Suspension, Gravity: s.kernel.World().Measures().Gravity, Ground: v.body.Tags(bodies.Solid)}
	for _, e := range v.wheels {
		center, radius := s.hub(v, e)
		wheel := physics.Wheel{Center: v.body.Frame.Rotation.Conjugate().Rotate(center.Sub(v.body.Frame.Position)), Radius: radius, Drives: e.Object.Wheel.Drives}
		if e.Object.Wheel.Steers {
			wheel.Steer = mgl64.DegToRad(authored.Steering)
		}
		described.Wheels = append(described.Wheels, wheel)
	}
	return w.NewVehicle(described)
}

// driven returns the vehicle that the traveler is in, or nil.
func (s *System) driven() *vehicle {
	if v := s.vehicles[s.kernel.Entity(s.kernel.Traveler.Vehicle)]; v != nil && v.Native != nil {
		return v
	}
	return nil
}

func (s *System) Sync() {
	maps.DeleteFunc(s.poses, func(id string, _ wheelPose) bool {
		e := s.kernel.Entity(id)
		return e == nil || s.vehicles[e.Base()] == nil
	})
	for _, e := range s.entities.All() {
		s.poseWheels(s.vehicles[e])
	}
	if id := s.kernel.Traveler.Vehicle; id != "" && s.driven() == nil {
		s.traveler.Alight(nil)
		s.kernel.Events.Emit(state.Alighted, id, "")
	}
}

func (s *System) poseWheels(v *vehicle) {
	frame, _ := bodies.Split(v.Owner.Matrix)
	up, left := frame.Rotation.Rotate(mgl64.Vec3{0, 1, 0}), frame.Rotation.Rotate(mgl64.Vec3{-1, 0, 0})
	for _, e := range v.wheels {
		pose := s.poses[e.ID]
		center, _ := s.hub(v, e)
		turn := mgl64.QuatRotate(float64(pose.Steer), up).Mul(mgl64.QuatRotate(float64(pose.Roll), left))
		local := physics.Pose{Position: center.Sub(turn.Rotate(center)).Add(up.Mul(float64(pose.Rise))), Rotation: turn}
		s.kernel.Drive(e, local.Matrix(), mgl64.Vec3{})
	}
}

func (s *System) Offer(e *kernel.Entity) *kernel.Offer {
	v := s.vehicles[e]
	if v == nil || v.Native == nil {
		return nil
	}
	return &kernel.Offer{Prompt: "Drive " + kernel.Label(e.Object, "the vehicle"), Use: func() {
		s.seat(v)
		s.kernel.Events.Emit(state.Boarded, e.ID, kernel.Label(e.Object, "Vehicle"))
	}}
}

func (s *System) seat(v *vehicle) {
	now := s.bodies.World().Read(v.body.ID)[0]
	back := now.Pose.Rotation.Rotate(mgl64.Vec3{0, 0, 1})
	seat := collider.Apply(now.Pose.Matrix(), mgl64.Vec3(v.Owner.Object.Vehicle.Seat))
	s.traveler.Sit(v.Owner.ID, seat, now.Velocity, mgl64.RadToDeg(math.Atan2(back[0], back[2])))
}

func (s *System) Step(phase kernel.Phase) {
	driven := s.driven()
	switch {
	case phase == kernel.Respond && driven != nil && s.kernel.Pressed.Interact:
		s.kernel.Pressed.Interact = false
		s.traveler.Alight(s.exits(driven))
		s.kernel.Events.Emit(state.Alighted, driven.Owner.ID, kernel.Label(driven.Owner.Object, "Vehicle"))
	case phase == kernel.Drive:
		for _, e := range s.entities.All() {
			s.control(s.vehicles[e], s.vehicles[e] == driven)
		}
	case phase == kernel.Walk:
		s.readWheels()
		if driven != nil {
			s.seat(driven)
		} else if s.kernel.Traveler.Vehicle != "" {
			s.Sync()
		}
	}
}

func (s *System) readWheels() {
	for _, b := range s.bodies.Stirred() {
		if v := s.vehicles[b.Entity]; v != nil && v.Native != nil && v.body == b {
			for i, pose := range v.Native.Wheels() {
				s.poses[v.wheels[i].ID] = wheelPose(pose)
			}
			s.poseWheels(v)
		}
	}
}

// exits lists where a driver may step out to: the left, the right, behind and in front.
func (s *System) exits(v *vehicle) (spots []mgl64.Vec3) {
	box := zones.Extent(s.kernel, v.Owner).Under(v.body.Frame.Matrix().Inv().Mul4(v.Owner.Matrix)).Grown(s.kernel.World().Measures().Width)
	seat, matrix := v.Owner.Object.Vehicle.Seat, s.bodies.World().Read(v.body.ID)[0].Pose.Matrix()
	for _, spot := range []mgl64.Vec3{{box.Min[0], seat[1], seat[2]}, {box.Max[0], seat[1], seat[2]}, {0, seat[1], box.Max[2]}, {0, seat[1], box.Min[2]}} {
		spots = append(spots, collider.Apply(matrix, spot))
	}
	return spots
}

func (s *System) Publish(story *state.Story) {
	if v := s.driven(); v != nil {
		story.Prompt = "Leave " + kernel.Label(v.Owner.Object, "the vehicle")
	}
}

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.Driving && s.driven() != nil
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "vehicles", Version: 1} }

func (s *System) Save() any {
	if len(s.poses) == 0 {
		return nil
	}
	return maps.Clone(s.poses)
}

func (s *System) Load(section checkpoint.Section) error {
	var poses map[string]wheelPose
	if err := section.Decode(&poses); err != nil {
		return fmt.Errorf("the wheels: %w", err)
	}
	maps.Copy(s.poses, poses)
	return nil
}
