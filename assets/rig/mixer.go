package rig

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
)

// The limits of one mixer: its channels, and the clips that may be playing or fading on them.
const (
	MaxChannels = 8
	maxPlays    = 24
)

// Play is a clip on a channel. It goes by names, so that it outlasts a change to the model.
type Play struct {
	Channel string `json:"channel"`
	Clip    string `json:"clip"`
	Mask    string `json:"mask,omitempty"`
	// By is whoever asked for it.
	By     string  `json:"by,omitempty"`
	Speed  float64 `json:"speed"`
	Weight float64 `json:"weight"`
	// Fade is the seconds that it takes to come in, or to go out.
	Fade float64 `json:"fade"`
	// Hold keeps the last frame of a clip that does not loop.
	Loop bool `json:"loop,omitzero"`
	Hold bool `json:"hold,omitzero"`

	Time float64 `json:"time"`
	// Level rises from 0 to 1 as it fades in.
	Level float64 `json:"level"`
	Ended bool    `json:"ended,omitzero"`
	// One that is Leaving fades out. One that is also Covered waits instead for the next to hide it.
	Leaving bool `json:"leaving,omitzero"`
	Covered bool `json:"covered,omitzero"`
}

// Mixer is the clips that play over a character's own movement. Each channel lies over those that began before it.
type Mixer []Play

// Current returns what a channel is playing, other than a clip that is fading out, or nil.
func (m Mixer) Current(channel string) *Play {
	if i := slices.IndexFunc(m, func(p Play) bool { return p.Channel == channel && !p.Leaving }); i >= 0 {
		return &m[i]
	}
	return nil
}

// Start cross-fades a channel to a clip. One that it is playing already carries on with the new settings, unless restart is set.
func (m *Mixer) Start(next Play, restart bool) error {
	current := m.Current(next.Channel)
	if current != nil && current.Clip == next.Clip && current.Mask == next.Mask && !restart {
		next.Time, next.Level, next.Ended = current.Time, current.Level, current.Ended && next.Hold && !next.Loop
		*current = next
		return nil
	}
	channels, at := 0, len(*m)
	for i := range *m {
		p := &(*m)[i]
		if p.Channel == next.Channel {
			at = i + 1
		} else if !p.Leaving {
			channels++
		}
	}
	if channels == MaxChannels {
		return fmt.Errorf("a mixer has at most %d channels playing", MaxChannels)
	}
	if current != nil {
		current.Leaving, current.Fade, current.Covered = true, next.Fade, next.Weight == 1 && next.Mask == current.Mask
	}
	if next.Fade == 0 {
		next.Level = 1
	}
	if *m = slices.Insert(*m, at, next); len(*m) > maxPlays {
		oldest := slices.IndexFunc(*m, func(p Play) bool { return p.Leaving })
		*m = slices.Delete(*m, oldest, oldest+1)
	}
	return nil
}

// Stop fades a channel out over some seconds.
func (m Mixer) Stop(channel string, fade float64) {
	for i := range m {
		if p := &m[i]; p.Channel == channel && (!p.Leaving || p.Covered) {
			p.Leaving, p.Covered, p.Fade = true, false, fade
		}
	}
}

// Advance runs the mixer on by some seconds. It calls moved for each clip that is not on its way out, with the time that
// it had before; a clip has Ended from the last such call.
func (m *Mixer) Advance(r *Rig, seconds float64, moved func(p Play, before float64)) {
	for i := range *m {
		p := &(*m)[i]
		before, playing := p.Time, !p.Leaving && !p.Ended
		if !p.Ended {
			p.Time += seconds * p.Speed
		}
		if !p.Covered {
			p.Level = approach(p.Level, oneIf(!p.Leaving), seconds/max(p.Fade, seconds))
		}
		if duration := r.Duration(r.Clip(p.Clip)); !p.Loop && p.Time >= duration-1e-9 {
			p.Time, p.Ended = duration, true
		}
		if playing {
			moved(*p, before)
		}
	}
	for i, p := range slices.Backward(*m) {
		if !p.Leaving && p.Level == 1 {
			m.dropCovered(i)
		}
		if !p.Leaving && p.Ended && !p.Hold {
			m.Stop(p.Channel, p.Fade)
		}
	}
	*m = slices.DeleteFunc(*m, func(p Play) bool { return p.Leaving && p.Level == 0 })
}

func (m Mixer) dropCovered(by int) {
	for i := range m[:by] {
		if p := &m[i]; p.Covered && p.Channel == m[by].Channel {
			p.Level *= oneIf(p.Mask != m[by].Mask || m[by].Weight < 1)
			p.Covered = false
		}
	}
}

// Layers returns what the mixer lays over a pose. A clip that the rig lacks is its rest pose.
func (m Mixer) Layers(r *Rig, root mesh.RootMotion) (layers []mesh.ClipLayer) {
	for _, p := range m {
		if mask, known := r.Mask(p.Mask); known && p.Level > 0 {
			eased := p.Level * p.Level * (3 - 2*p.Level)
			layers = append(layers, mesh.ClipLayer{Clip: r.Clip(p.Clip), Time: p.Time, Weight: eased * p.Weight, Loop: p.Loop, Root: root, Mask: mask})
		}
	}
	return layers
}

// Valid reports whether a mixer that was read from a file is one that playing could have made.
func (m Mixer) Valid() bool {
	within := func(value, most float64) bool { return value >= 0 && value <= most }
	active := 0
	return len(m) <= maxPlays && !slices.ContainsFunc(m, func(p Play) bool {
		if !p.Leaving {
			active++
		}
		return active > MaxChannels || !within(p.Time, 1e12) || !within(p.Speed, 1e3) || !within(p.Weight, 1) || !within(p.Level, 1) || !within(p.Fade, 1e3)
	})
}
