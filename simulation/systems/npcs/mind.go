package npcs

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/navigation"
	"github.com/atelier/atelier/world"
)

// mind is all that lasts of one NPC. What its pointers and its path refer to is replaced, never changed.
type mind struct {
	Position mgl64.Vec3 `json:"position"`
	Yaw      float64    `json:"yaw,omitzero"`
	// Pace is its speed over the ground and Fall its speed downwards, in metres a second.
	Pace float64 `json:"pace,omitzero"`
	Fall float64 `json:"fall,omitzero"`
	// Support is the moving object that it stands on.
	Support string `json:"support,omitempty"`
	// Home is where it stands, and wanders round. It starts as the post.
	Home    mgl64.Vec3 `json:"home"`
	HomeYaw float64    `json:"homeYaw,omitzero"`

	// Order is a script's, and comes before all else.
	Order *order `json:"order,omitzero"`
	// Alert holds from noticing the target until awareness is gone, and Clue is where it or a noise last was.
	Alert bool        `json:"alert,omitzero"`
	Clue  *mgl64.Vec3 `json:"clue,omitzero"`
	// Search counts the ticks spent looking round at the clue.
	Search int `json:"search,omitzero"`
	// Stop is the stop of the route that it is heading for, and Spot where it wanders or flees to.
	Stop int         `json:"stop,omitzero"`
	Spot *mgl64.Vec3 `json:"spot,omitzero"`
	// Wait counts down the ticks of a pause, and Draws counts the random numbers taken.
	Wait  int    `json:"wait,omitzero"`
	Draws uint64 `json:"draws,omitzero,string"`

	Plan *plan `json:"plan,omitzero"`
	// Corner is the corner of the plan that it is heading for, and Age the ticks since the plan was made.
	Corner int `json:"corner,omitzero"`
	Age    int `json:"age,omitzero"`
	// Stuck rises while it makes no headway, and Squeeze counts down the ticks in which it then passes through other NPCs.
	Stuck   int `json:"stuck,omitzero"`
	Squeeze int `json:"squeeze,omitzero"`
	// Reported lists the latest goals that it has said that it cannot reach.
	Reported []mgl64.Vec3 `json:"reported,omitempty"`
	// Sights is sorted by target.
	Sights []sight `json:"sights,omitempty"`
}

type order struct {
	Goal mgl64.Vec3 `json:"goal"`
	Run  bool       `json:"run,omitzero"`
}

type plan struct {
	Goal    mgl64.Vec3         `json:"goal"`
	Corners []mgl64.Vec3       `json:"corners,omitempty"`
	Outcome navigation.Outcome `json:"outcome,omitzero"`
}

func (c *character) fresh() *mind {
	m := &mind{Position: c.post, Yaw: c.postYaw, Home: c.post, HomeYaw: c.postYaw}
	m.dropNegativeZeros()
	return m
}

// dropNegativeZeros does what a checkpoint would, so that a restored play turns the same way.
func (m *mind) dropNegativeZeros() {
	m.Position, m.Home, m.Yaw, m.HomeYaw = m.Position.Add(mgl64.Vec3{}), m.Home.Add(mgl64.Vec3{}), m.Yaw+0, m.HomeYaw+0
}

// Revise starts an NPC again when an edit has moved it.
func (s *System) Revise(r *kernel.Revision) (lost error) {
	if len(s.minds) == 0 {
		return nil
	}
	for ref := range s.minds {
		if o := s.kernel.Object(ref.Place, ref.Object); o == nil || o.NPC == nil {
			delete(s.minds, ref)
			lost = fmt.Errorf("the place %q has no NPC %q", ref.Place, ref.Object)
		} else if r.Before != nil && !r.Played && moved(ref, r.Before, r.After) {
			delete(s.minds, ref)
		}
	}
	return lost
}

func moved(ref state.Ref, before, after *world.World) bool {
	was, now := before.Place(ref.Place), after.Place(ref.Place)
	if was == nil || was == now || was.Objects.Get(ref.Object) == nil {
		return false
	}
	from, fromYaw := postOf(was.WorldMatrix(ref.Object))
	to, toYaw := postOf(now.WorldMatrix(ref.Object))
	return from != to || math.Abs(fromYaw-toYaw) > 1e-6
}

type saved struct {
	NPCs   []savedMind `json:"npcs,omitempty"`
	Noises []noise     `json:"noises,omitempty"`
}

type savedMind struct {
	state.Ref
	mind
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "npcs", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.minds)+len(s.noises) == 0 {
		return nil
	}
	copied := saved{Noises: slices.Clone(s.noises)}
	for _, ref := range slices.SortedFunc(maps.Keys(s.minds), state.CompareRefs) {
		m := *s.minds[ref]
		m.Sights, m.Reported = slices.Clone(m.Sights), slices.Clone(m.Reported)
		copied.NPCs = append(copied.NPCs, savedMind{ref, m})
	}
	return copied
}

func (s *System) Load(section checkpoint.Section) error {
	var loaded saved
	if err := section.Decode(&loaded); err != nil {
		return err
	}
	s.noises = loaded.Noises
	for _, it := range loaded.NPCs {
		if s.minds[it.Ref] = &it.mind; !it.possible() {
			return errors.New("the state of the NPC " + it.Object + " is out of bounds")
		}
	}
	return nil
}

func (m *mind) possible() bool {
	const farthest, fastest = 1e7, 100
	return m.Position.Len() < farthest && math.Abs(m.Yaw) <= 180 && m.Pace >= 0 && m.Pace < fastest && m.Fall >= 0 && m.Fall < fastest &&
		m.Stop >= 0 && m.Corner >= 0 && (m.Plan == nil || m.Corner <= len(m.Plan.Corners)) && kernel.Ascending(m.Sights, compareSights)
}
