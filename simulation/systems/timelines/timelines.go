// Package timelines plays objects' keyframes.
package timelines

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/simulation/systems/routes"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// System is the playheads. A timeline that has played freely from the start has none: it follows its place's clock,
// which a room shares.
type System struct {
	kernel.Base
	// OnEnd is told of each timeline that has played once through.
	OnEnd func(object string)

	kernel    *kernel.Kernel
	zones     *zones.System
	flags     *flags.System
	routes    *routes.System
	playheads map[state.Ref]playhead
	keyed     kernel.Set
}

type playhead struct {
	Ticks int `json:"ticks"`
	// Direction is 1 or −1 while it plays, and 0 while it stands.
	Direction int `json:"direction"`
}

// New returns the system with every timeline at its start.
func New(k *kernel.Kernel, reach *zones.System, story *flags.System, clock *routes.System) *System {
	return &System{kernel: k, zones: reach, flags: story, routes: clock, playheads: map[state.Ref]playhead{}}
}

func (s *System) ref(e *kernel.Entity) state.Ref {
	return state.Ref{Place: s.kernel.Place().ID, Object: e.ID}
}

func lastTick(t *world.Timeline) int { return int(math.Ceil(t.Duration()*state.TicksPerSecond - 1e-9)) }

// playhead returns a timeline's as it stands, and whether that is by the place's clock.
func (s *System) playhead(e *kernel.Entity) (p playhead, clocked bool) {
	t := e.Object.Timeline
	if p, own := s.playheads[s.ref(e)]; own || t.Start != world.WithPlay {
		return p, false
	}
	if t.Flag != "" || t.Mode == world.PlayOnce || strings.HasPrefix(e.ID, state.SpawnPrefix) {
		return playhead{Direction: 1}, false
	}
	return playhead{int(s.routes.Clock()), 1}, true
}

func (p playhead) moment(t *world.Timeline) float64 { return t.Moment(float64(p.Ticks) * kernel.Dt) }

func (p playhead) offset(e *kernel.Entity) mgl64.Mat4 {
	parent := mgl64.Ident4()
	if e.Parent != nil {
		parent = e.Parent.Matrix
	}
	return e.Object.Timeline.Offset(e.Object, parent, p.moment(e.Object.Timeline))
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Timeline == nil {
		return
	}
	if s.keyed.Add(e); e.Object.Timeline.Start == world.OnInteract {
		s.zones.Add(e)
	}
	if e.Object.KeyedMotion() {
		p, _ := s.playhead(e)
		s.kernel.Mount(e)
		s.kernel.Drive(e, p.offset(e), mgl64.Vec3{})
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if e.Object.Timeline != nil {
		s.keyed.Drop()
	}
}

// Sync follows a place's clock that a room has set.
func (s *System) Sync() {
	if s.kernel.Stepping() {
		return
	}
	for _, e := range s.keyed.All() {
		if p, clocked := s.playhead(e); clocked && e.Object.KeyedMotion() {
			s.kernel.Drive(e, p.offset(e), mgl64.Vec3{})
		}
	}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Drive {
		return
	}
	for _, e := range s.keyed.All() {
		t := e.Object.Timeline
		now, clocked := s.playhead(e)
		next := now
		switch {
		case clocked:
			now.Ticks--
		case now.Direction == 0 || t.Flag != "" && !s.flags.Has(t.Flag):
			continue
		default:
			next.Ticks = max(now.Ticks+now.Direction, 0)
		}
		// Like a platform, it waits for a traveler who is pinned.
		if e.Object.KeyedMotion() && !s.kernel.TryDrive(e, next.offset(e), mgl64.Vec3{}) {
			s.playheads[s.ref(e)] = now
			continue
		}
		if next.Ticks == 0 || t.Mode == world.PlayOnce && next.Ticks >= lastTick(t) {
			next = playhead{Ticks: min(next.Ticks, lastTick(t))}
			s.OnEnd(e.ID)
		}
		if s.restyle(e, next); !clocked {
			s.playheads[s.ref(e)] = next
		}
	}
}

// restyle changes the fields that no carrier moves. A value that the object cannot take is skipped.
func (s *System) restyle(e *kernel.Entity, p playhead) {
	place := s.kernel.Place().ID
	o, own := s.kernel.Upcoming().Place(place).Objects.Get(e.ID), s.kernel.Authored(e.ID)
	if o == nil {
		return
	}
	if changed := e.Object.Timeline.Onto(o, own, p.moment(e.Object.Timeline)); changed != o {
		if own == o && strings.HasPrefix(e.ID, state.SpawnPrefix) {
			changed.Timeline = anchored(o)
		}
		_ = s.kernel.Change(changed)
	}
}

// anchored gives each track a key at 0, for a spawned object, whose own values are kept nowhere else.
func anchored(o *world.Object) *world.Timeline {
	t := *o.Timeline
	t.Tracks = slices.Clone(t.Tracks)
	for i, track := range t.Tracks {
		if !slices.ContainsFunc(track.Keys, func(key world.Key) bool { return key.Time == 0 }) {
			t.Tracks[i].Keys = append(slices.Clip(track.Keys), world.Key{Value: track.At(o, 0), Ease: world.EaseLinear})
		}
	}
	return &t
}

func (s *System) Offer(e *kernel.Entity) *kernel.Offer {
	t := e.Object.Timeline
	if t == nil || t.Start != world.OnInteract || t.Flag != "" && !s.flags.Has(t.Flag) {
		return nil
	}
	return &kernel.Offer{Prompt: "Use " + kernel.Label(e.Object, "this"), Always: true, Use: func() {
		switch p, _ := s.playhead(e); {
		case t.Mode != world.PlayOnce && p.Direction != 0:
			s.Play(e, 0)
		case t.Mode == world.PlayOnce && (p.Direction > 0 || p.Ticks >= lastTick(t)):
			s.Play(e, -1)
		default:
			s.Play(e, 1)
		}
	}}
}

// Play sets a timeline going forwards or backwards from where it is, or with 0 stops it.
func (s *System) Play(e *kernel.Entity, direction int) {
	if e.Object.Timeline != nil {
		p, _ := s.playhead(e)
		s.playheads[s.ref(e)] = playhead{p.Ticks, direction}
	}
}

// Seek puts a timeline at a time, within a tick.
func (s *System) Seek(e *kernel.Entity, seconds float64) {
	t := e.Object.Timeline
	if t == nil {
		return
	}
	p, _ := s.playhead(e)
	p.Ticks = int(mgl64.Clamp(math.Round(seconds/kernel.Dt), 0, float64(lastTick(t))))
	if s.playheads[s.ref(e)] = p; e.Object.KeyedMotion() {
		s.kernel.Drive(e, p.offset(e), mgl64.Vec3{})
	}
	s.restyle(e, p)
}

// Time returns the moment that a timeline is at.
func (s *System) Time(e *kernel.Entity) float64 {
	if e == nil || e.Object.Timeline == nil {
		return 0
	}
	p, _ := s.playhead(e)
	return p.moment(e.Object.Timeline)
}

func (s *System) Revise(*kernel.Revision) error {
	maps.DeleteFunc(s.playheads, func(ref state.Ref, _ playhead) bool {
		o := s.kernel.Object(ref.Place, ref.Object)
		return o == nil || o.Timeline == nil
	})
	return nil
}

type savedPlayhead struct {
	state.Ref
	playhead
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "timelines", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.playheads) == 0 {
		return nil
	}
	var saved []savedPlayhead
	for _, ref := range slices.SortedFunc(maps.Keys(s.playheads), state.CompareRefs) {
		saved = append(saved, savedPlayhead{ref, s.playheads[ref]})
	}
	return saved
}

func (s *System) Load(section checkpoint.Section) error {
	var saved []savedPlayhead
	err := section.Decode(&saved)
	for _, it := range saved {
		if s.playheads[it.Ref] = it.playhead; it.Ticks < 0 || it.Direction < -1 || it.Direction > 1 {
			return errors.New("the playhead of " + it.Object + " is out of bounds")
		}
	}
	return err
}
