// Package animation keeps the gaits and the mixers of the traveler and of objects, and moves what is attached to their bones.
package animation

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/npcs"
	"github.com/atelier/atelier/simulation/systems/routes"
	"github.com/atelier/atelier/world"
)

// Listener is told of the moments that clips reach. Who is an object or the traveler, and by is whoever started the clip, if anyone.
type Listener interface {
	ClipEvent(who, by, name string)
	ClipEnded(who, by, clip string)
}

// System is the animation of every place. That of other places waits.
type System struct {
	kernel.Base
	Listener Listener

	kernel      *kernel.Kernel
	routes      *routes.System
	npcs        *npcs.System
	attachments *Attachments
	traveler    motion
	// objects has, by place and ID, the motions that are not zero.
	objects map[string]map[string]*motion

	// The rest is derived. Stepped is the NPCs and the objects with events.
	stepped   kernel.Set
	animators map[string]*animator
}

// motion is all that lasts of one model's animation.
type motion struct {
	Gait  rig.Gait  `json:"gait,omitzero"`
	Mixer rig.Mixer `json:"mixer,omitempty"`
}

func (m *motion) still() bool { return m.Gait == rig.Gait{} && len(m.Mixer) == 0 }

// animator is an Animator with what it was made from. It has no Rig if the model did not load.
type animator struct {
	animate.Animator
	content *kernel.Content
	object  *world.Object
}

// New returns the system with everything standing still.
func New(k *kernel.Kernel, clock *routes.System, walkers *npcs.System, attachments *Attachments) *System {
	s := &System{kernel: k, routes: clock, npcs: walkers, attachments: attachments, objects: map[string]map[string]*motion{}, animators: map[string]*animator{}}
	attachments.poses = s
	return s
}

func isStepped(o *world.Object) bool { return o.Model != "" && (o.NPC != nil || o.HasClipEvents()) }

func (s *System) Attach(e *kernel.Entity) {
	if isStepped(e.Object) {
		s.stepped.Add(e)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if delete(s.animators, e.ID); isStepped(e.Object) {
		s.stepped.Drop()
	}
}

// Sync moves the attachments again, now that the traveler is in its place.
func (s *System) Sync() { s.attachments.follow() }

// Animator returns that of the traveler or of an object, or nil if it has no model that loads.
func (s *System) Animator(id string) *animate.Animator {
	var object *world.Object
	if e := s.kernel.Entity(id); e != nil && e.Object.Model != "" {
		object = e.Object
	} else if id != state.TravelerID {
		return nil
	}
	a, content := s.animators[id], s.kernel.Content()
	if a == nil || a.content != content || a.object != object {
		// The projection reports what does not load.
		if a = (&animator{content: content, object: object}); object == nil {
			a.Animator, _ = animate.Traveler(s.kernel.World().Measures(), content.Models())
		} else {
			a.Animator, _ = animate.Object(object, content.Models())
		}
		s.animators[id] = a
	}
	if a.Rig == nil {
		return nil
	}
	return &a.Animator
}

func (s *System) here() map[string]*motion { return s.objects[s.kernel.Place().ID] }

// motionOf returns a motion that keep must be given once it has been changed.
func (s *System) motionOf(id string) *motion {
	if id == state.TravelerID {
		return &s.traveler
	}
	if m := s.here()[id]; m != nil {
		return m
	}
	return &motion{}
}

func (s *System) keep(id string, m *motion) {
	switch place := s.kernel.Place().ID; {
	case id == state.TravelerID:
	case m.still():
		delete(s.objects[place], id)
	case s.objects[place] == nil:
		s.objects[place] = map[string]*motion{id: m}
	default:
		s.objects[place][id] = m
	}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Walk {
		return
	}
	s.advance(state.TravelerID, nil)
	for _, e := range s.stepped.All() {
		s.advance(e.ID, e)
	}
	var others []*kernel.Entity
	for id := range s.here() {
		if e := s.kernel.Entity(id); e != nil && !isStepped(e.Object) {
			others = append(others, e)
		}
	}
	slices.SortFunc(others, kernel.CompareEntities)
	for _, e := range others {
		s.advance(e.ID, e)
	}
}

// advance runs the animation of an entity, or of the traveler for nil, on by a tick.
func (s *System) advance(id string, e *kernel.Entity) {
	a := s.Animator(id)
	if a == nil || e != nil && e.Absent() {
		return
	}
	m := s.motionOf(id)
	before := m.Gait
	if m.Gait = (rig.Gait{}); a.Walks {
		m.Gait = a.Locomotion().Advance(before, s.movement(e, a), kernel.Dt)
	}
	if len(a.Settings.Events) > 0 {
		s.announceBase(id, a, before, m)
	}
	m.Mixer.Advance(a.Rig, kernel.Dt, func(p rig.Play, from float64) {
		s.announce(id, p.By, a, mesh.ClipLayer{Clip: a.Clip(p.Clip), Time: p.Time, Loop: p.Loop}, from, p.Ended)
		if p.Ended {
			s.Listener.ClipEnded(id, p.By, p.Clip)
		}
	})
	s.keep(id, m)
}

func (s *System) movement(e *kernel.Entity, a *animate.Animator) rig.Movement {
	// An NPC that goes further than this in a tick has been put there.
	const leap = 1
	if e == nil {
		t := s.kernel.Traveler
		return rig.Movement{Speed: collider.Ground(t.Velocity).Len() / a.Fit.Col(2).Len(), Airborne: !t.Grounded, Rising: t.Velocity[1] > 0, Seated: t.Vehicle != ""}
	}
	support, falling := s.npcs.Footing(e)
	feet := collider.Apply(e.OffsetBefore(), e.Matrix.Col(3).Vec3())
	travel, _ := e.Motion(feet)
	ridden, _ := support.Motion(feet)
	walked, scale := collider.Ground(travel.Sub(ridden)).Len(), e.Matrix.Mul4x1(a.Fit.Col(2)).Len()
	if walked > leap || scale == 0 {
		return rig.Movement{Airborne: falling}
	}
	return rig.Movement{Speed: walked / kernel.Dt / scale, Airborne: falling}
}

// announceBase tells of the events of the clip below the mixer that shows most, unless the mixer hides it.
func (s *System) announceBase(id string, a *animate.Animator, before rig.Gait, m *motion) {
	seconds := s.routes.Clock().Seconds()
	was, layers := a.Base(before, seconds-kernel.Dt), a.Base(m.Gait, seconds)
	mostly := func(layer mesh.ClipLayer) bool { return layer.Weight >= 0.5 && layer.Mask == 0 }
	if slices.ContainsFunc(m.Mixer.Layers(a.Rig, a.Root()), mostly) {
		return
	}
	for _, layer := range slices.Backward(layers) {
		if !mostly(layer) {
			continue
		}
		if i := slices.IndexFunc(was, func(old mesh.ClipLayer) bool { return old.Clip == layer.Clip }); i >= 0 {
			s.announce(id, "", a, layer, was[i].Time, false)
		}
		return
	}
}

// announce tells of the events from an earlier time of a layer up to its own. A clip's end takes in all that are left.
func (s *System) announce(id, by string, a *animate.Animator, layer mesh.ClipLayer, from float64, ended bool) {
	// Times are compared a little early, so that rounding can neither drop an event nor repeat it.
	const slack = 1e-7
	duration, to := a.Duration(layer.Clip), layer.Time-slack
	for _, event := range a.Settings.Events {
		if !a.Has(layer.Clip) || a.Clips[layer.Clip].Name != event.Clip {
			continue
		}
		at := min(event.At, duration)
		if layer.Loop && duration > 0 {
			at += duration * max(math.Ceil((from-slack-at)/duration), 0)
		}
		if at >= from-slack && (at < to || ended) {
			s.Listener.ClipEvent(id, by, event.Name)
		}
	}
}

// Mixer returns a copy of what the traveler or an object is playing.
func (s *System) Mixer(id string) rig.Mixer { return slices.Clone(s.motionOf(id).Mixer) }

// SetMixer replaces it.
func (s *System) SetMixer(id string, mixer rig.Mixer) {
	m := s.motionOf(id)
	m.Mixer = mixer
	s.keep(id, m)
}

func (s *System) layers(id string, a *animate.Animator) []mesh.ClipLayer {
	m := s.motionOf(id)
	return rig.Over(a.Base(m.Gait, s.routes.Clock().Seconds()), m.Mixer.Layers(a.Rig, a.Root())...)
}

// Bone returns the rigid frame in the world of a bone of the traveler or of an object, if it has that bone.
func (s *System) Bone(id, name string) (frame mgl64.Mat4, found bool) {
	a := s.Animator(id)
	if a == nil || a.Rig.Bone(name) < 0 {
		return frame, false
	}
	t := s.kernel.Traveler
	matrix := mgl64.Translate3D(mgl64.Vec3(t.Position).Elem()).Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(t.Yaw)))
	if e := s.kernel.Entity(id); e != nil {
		matrix = e.Offset().Mul4(e.Matrix)
	}
	return a.Bone(matrix, a.Rig.Bone(name), s.layers(id, a)), true
}

// Poses returns those of the traveler and of the objects that are moving or playing something, in order of ID.
func (s *System) Poses() []state.Pose {
	poses := make([]state.Pose, 0, len(s.here())+1)
	for _, id := range slices.AppendSeq([]string{state.TravelerID}, maps.Keys(s.here())) {
		if a := s.Animator(id); a != nil {
			poses = append(poses, state.Pose{ID: id, Layers: s.layers(id, a)})
		}
	}
	slices.SortFunc(poses, func(a, b state.Pose) int { return strings.Compare(a.ID, b.ID) })
	return poses
}
