// Package sounds says what the traveler hears. It plays nothing, and nothing that it says bears on play.
package sounds

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// mostEmitters and mostShots are how many of the nearest are heard in a tick.
const mostEmitters, mostShots = 64, 32

var usualMix, usualSound = fields.Default[world.Mix](), fields.Default[world.Sound]()

// System is the emitters of the current place, and what scripts have changed of the mix.
type System struct {
	kernel.Base
	kernel   *kernel.Kernel
	saved    saved
	emitters kernel.Set
	// shots are those that scripts and clips have fired in the last tick.
	shots []state.Voice
	// walkers are the NPCs within earshot that have moved in the last tick.
	walkers []walker
}

type saved struct {
	// Music takes the place of each place's own, and Volumes multiplies the world's.
	Music   *Music                `json:"music,omitzero"`
	Volumes map[world.Bus]float64 `json:"volumes,omitempty"`
}

// Music is what a script plays. With no source it is silence.
type Music struct {
	Source string  `json:"source"`
	Fade   float64 `json:"fade"`
}

// New returns the system with the world's own mix.
func New(k *kernel.Kernel) *System { return &System{kernel: k} }

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Sound != nil {
		s.emitters.Add(e)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if e.Object.Sound != nil {
		s.emitters.Drop()
	}
}

func (s *System) Step(phase kernel.Phase) {
	switch phase {
	case kernel.Respond:
		s.shots = s.shots[:0]
	case kernel.Finish:
		s.noteWalkers()
	}
}

// Shot returns an effect with the usual reach.
func Shot(source string, at mgl64.Vec3) state.Voice {
	return state.Voice{Source: source, Bus: world.EffectsBus, Volume: 1, Pitch: 1, Position: at, Near: usualSound.Near, Range: usualSound.Range}
}

// Play fires a sound in this tick.
func (s *System) Play(shot state.Voice) { s.shots = append(s.shots, shot) }

// SetMusic cross-fades to other music, or with nil back to the place's own.
func (s *System) SetMusic(music *Music) { s.saved.Music = music }

// SetVolume multiplies a bus's volume.
func (s *System) SetVolume(bus world.Bus, volume float64) {
	volumes := map[world.Bus]float64{}
	maps.Copy(volumes, s.saved.Volumes)
	if volumes[bus], s.saved.Volumes = volume, volumes; volume == 1 {
		delete(volumes, bus)
	}
}

func (s *System) mix() *world.Mix { return cmp.Or(s.kernel.World().Sound, &usualMix) }

func (s *System) volumeOf(bus world.Bus) float64 {
	mix, volume := s.mix(), 1.0
	switch bus {
	case world.MasterBus:
		volume = mix.Master
	case world.EffectsBus:
		volume = mix.Effects * s.volumeOf(world.MasterBus)
	case world.MusicBus:
		volume = mix.Music * s.volumeOf(world.MasterBus)
	case world.AmbienceBus:
		volume = mix.Ambience * s.volumeOf(world.MasterBus)
	}
	if factor, set := s.saved.Volumes[bus]; set {
		return volume * factor
	}
	return volume
}

// Soundscape returns what is heard in the tick that has just been made.
func (s *System) Soundscape() *state.Soundscape {
	traveler, place := s.kernel.Traveler, s.kernel.Place()
	ear := mgl64.Vec3(traveler.Position).Add(mgl64.Vec3{0, world.HeadShare * s.kernel.World().Measures().Height, 0})
	var voices []state.Voice
	for _, e := range s.emitters.All() {
		if voice := s.voiceOf(e, ear); !e.Absent() && ear.Sub(voice.Position).Len() < voice.Range {
			voice.Key = place.ID + "/" + e.ID
			voices = append(voices, voice)
		}
	}
	voices, music := s.audible(voices, ear, mostEmitters), place.Music
	if scripted := s.saved.Music; scripted != nil {
		music = &world.Backing{Audio: world.Audio{File: world.AssetPath(scripted.Source), Volume: 1}, Fade: scripted.Fade}
	}
	for i, backing := range []*world.Backing{music, place.Ambience} {
		if bus := []world.Bus{world.MusicBus, world.AmbienceBus}[i]; backing != nil && backing.Source() != "" {
			voices = append(voices, state.Voice{
				Key: string(bus), Source: backing.Source(), Bus: bus, Volume: backing.Volume * s.volumeOf(bus), Pitch: 1, Fade: backing.Fade, Loop: true,
			})
		}
	}
	shots := s.audible(slices.Concat(s.shots, s.footsteps(), s.eventSounds()), ear, mostShots)
	return &state.Soundscape{Ear: ear, Yaw: traveler.Yaw, Voices: voices, Shots: shots}
}

// audible keeps the nearest voices that can be heard, and gives them their buses' volumes.
func (s *System) audible(voices []state.Voice, ear mgl64.Vec3, most int) []state.Voice {
	share := func(v state.Voice) float64 {
		if v.Range == 0 {
			return 0
		}
		return ear.Sub(v.Position).Len() / v.Range
	}
	voices = slices.DeleteFunc(voices, func(v state.Voice) bool { return v.Source == "" || share(v) >= 1 })
	if len(voices) > most {
		slices.SortStableFunc(voices, func(a, b state.Voice) int { return cmp.Compare(share(a), share(b)) })
		voices = voices[:most]
	}
	for i := range voices {
		voices[i].Volume *= s.volumeOf(voices[i].Bus)
	}
	return voices
}

func positionOf(e *kernel.Entity) mgl64.Vec3 {
	return collider.Apply(e.Offset(), e.Matrix.Col(3).Vec3())
}

func (s *System) voiceOf(e *kernel.Entity, ear mgl64.Vec3) state.Voice {
	// Outside its cone a sound falls to a quarter, over this many degrees.
	const behind, falloff = 0.25, 30
	sound := e.Object.Sound
	voice := state.Voice{
		Source: sound.Source(), Bus: sound.Bus, Volume: sound.Volume, Pitch: sound.Pitch, Loop: sound.Loop,
		Position: positionOf(e), Near: sound.Near, Range: sound.Range,
	}
	if to := ear.Sub(voice.Position); sound.Angle < 360 && to.Len() > 0 {
		back := e.Offset().Mul4x1(e.Matrix.Col(2)).Vec3().Normalize()
		aside := mgl64.RadToDeg(math.Acos(mgl64.Clamp(-back.Dot(to.Normalize()), -1, 1))) - sound.Angle/2
		voice.Volume *= 1 - (1-behind)*mgl64.Clamp(aside/falloff, 0, 1)
	}
	return voice
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "sounds", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if s.saved.Music == nil && len(s.saved.Volumes) == 0 {
		return nil
	}
	return s.saved
}

func (s *System) Load(section checkpoint.Section) error { return section.Decode(&s.saved) }
