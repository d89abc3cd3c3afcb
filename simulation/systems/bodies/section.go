package bodies

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// farthest bounds a saved position, and fastest a saved speed.
const (
	farthest = 1e12
	fastest  = 1e4
)

type saved struct {
	// Props holds each place's, in order of ID.
	Props  map[string][]prop `json:"props,omitempty"`
	Engine *engineState      `json:"engine"`
}

// engineState is what makes the current place go on exactly. Native is Jolt's own bytes.
type engineState struct {
	Origin mgl64.Vec3 `json:"origin"`
	Slots  slots      `json:"slots"`
	Native []byte     `json:"native"`
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "bodies", Version: 2} }

func (s *System) Save() any {
	copied := saved{map[string][]prop{}, &engineState{s.origin, s.slots.clone(), s.world.Save()}}
	for place, props := range s.props {
		for _, id := range slices.Sorted(maps.Keys(props)) {
			copied.Props[place] = append(copied.Props[place], *props[id])
		}
	}
	return copied
}

func (s *System) Load(section checkpoint.Section) (err error) {
	var loaded saved
	if section.Version == 1 {
		loaded, err = readUpright(section)
	} else {
		err = section.Decode(&loaded)
	}
	if err != nil {
		return err
	}
	for place, props := range loaded.Props {
		s.props[place] = map[string]*prop{}
		for _, p := range props {
			if !(p.Position.Len() < farthest && wide(p.Velocity).Len()+wide(p.Spin).Len() < fastest && math.Abs(p.pose().Rotation.Len()-1) < 1e-3) {
				return fmt.Errorf("the motion of prop %.48q is out of bounds", p.ID)
			}
			s.props[place][p.ID] = &p
		}
	}
	if s.loaded = loaded.Engine; s.loaded == nil {
		return nil
	}
	if free := s.loaded.Slots.Free; !(s.loaded.Origin.Len() < farthest) || !kernel.Ascending(free, cmp.Compare) || len(free) > 0 && free[0] < 0 {
		return errors.New("the origin or the slots are out of bounds")
	}
	return nil
}

// uprightProp is a prop of version 1, which could only turn about Y. Its position is the middle of its underside.
type uprightProp struct {
	ID       string     `json:"id"`
	Position mgl64.Vec3 `json:"position"`
	Turn     float64    `json:"turn"`
	Velocity mgl64.Vec3 `json:"velocity"`
	Spin     float64    `json:"spin"`
	Carry    mgl64.Vec2 `json:"carry"`
	Grounded bool       `json:"grounded"`
	Support  string     `json:"support"`
	Idle     int        `json:"idle"`
}

func readUpright(section checkpoint.Section) (saved, error) {
	var old struct {
		Props    map[string][]uprightProp `json:"props"`
		Contacts jsontext.Value           `json:"contacts"`
	}
	err := section.Decode(&old)
	upgraded := saved{Props: map[string][]prop{}}
	for place, props := range old.Props {
		for _, u := range props {
			p := prop{ID: u.ID, upright: &u}
			p.set(physics.State{Pose: physics.At(u.Position), Velocity: u.Velocity.Add(collider.Raised(u.Carry, 0)), Spin: mgl64.Vec3{0, u.Spin, 0}})
			upgraded.Props[place] = append(upgraded.Props[place], p)
		}
	}
	return upgraded, err
}

// upgrade finds the frame of a prop of version 1, now that its shape is known.
func (p *prop) upgrade(k *kernel.Kernel, place *world.Place) {
	box := collider.EmptyBox()
	for _, o := range slices.AppendSeq([]*world.Object{place.Objects.Get(p.ID)}, place.Objects.Descendants(p.ID)) {
		if collider.RoleOf(place, o) == collider.PropPart {
			box = box.Union(collider.Extent(o, k.Model(o)).Under(place.WorldMatrix(o.ID)))
		}
	}
	frame, _ := Split(place.WorldMatrix(p.ID))
	if !box.Empty() {
		turn, underside := mgl64.QuatRotate(p.upright.Turn, mgl64.Vec3{0, 1, 0}), collider.Raised(collider.Ground(box.Center()), box.Min[1])
		frame = physics.Pose{Position: p.Position.Add(turn.Rotate(frame.Position.Sub(underside))), Rotation: turn.Mul(frame.Rotation)}
	}
	p.set(physics.State{Pose: frame, Velocity: wide(p.Velocity), Spin: wide(p.Spin)})
	p.upright = nil
}
