// Package mixer turns each tick's soundscape into samples. The same soundscapes and files give the same samples.
package mixer

import (
	"encoding/binary"
	"io/fs"
	"math"
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/sound/internal/decode"
	"github.com/atelier/atelier/worker/soundproto"
	"github.com/atelier/atelier/world"
)

// Rate is the frames in a second.
const Rate = soundproto.Rate

// mostShots is how many one-shots sound at once. Past it the oldest fades out.
const mostShots = 96

// Mixer is the voices under way. It is not safe for goroutines.
type Mixer struct {
	sounds clips
	voices []*voice
	sum    [Rate / state.TicksPerSecond]decode.Frame
}

// New returns a silent mixer, whose sounds are in a folder.
func New(files fs.FS) *Mixer {
	m := &Mixer{sounds: clips{files: files}}
	m.Forget()
	return m
}

// Forget has every sound read again the next time that it starts.
func (m *Mixer) Forget() {
	m.sounds.kept, m.sounds.size, m.sounds.failed = map[string]clip{}, 0, map[string]int{}
}

// Close ends every voice.
func (m *Mixer) Close() {
	for _, v := range m.voices {
		v.close()
	}
	m.voices = nil
}

// TakeProblems names the sounds that have failed for the first time since it was last called.
func (m *Mixer) TakeProblems() []string {
	problems := m.sounds.problems
	m.sounds.problems = nil
	return problems
}

// Sounding reports whether any voice has more to give.
func (m *Mixer) Sounding() bool {
	return slices.ContainsFunc(m.voices, func(v *voice) bool { return v.stream != nil })
}

// Mix appends one tick as 16-bit stereo samples.
func (m *Mixer) Mix(out []byte, scape *state.Soundscape, volumes state.Volumes) []byte {
	m.sounds.tick++
	m.follow(scape)
	clear(m.sum[:])
	for _, v := range m.voices {
		change := 1 / max(v.Fade*state.TicksPerSecond, 1)
		if v.fading {
			change = -change
		}
		v.level = min(max(v.level+change, 0), 1)
		// Two that cross on this curve keep their joint power.
		volume := v.Volume * math.Sin(v.level*math.Pi/2)
		for bus, factor := range volumes {
			if bus == v.Bus || bus == world.MasterBus {
				volume *= factor
			}
		}
		ears := v.placed(scape.Ear, scape.Yaw)
		v.mix(m.sum[:], [2]float32{float32(volume * ears[0]), float32(volume * ears[1])}, &m.sounds)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool {
		if v.level == 0 {
			v.close()
		}
		return v.stream == nil && (v.Key == "" || v.fading)
	})
	for _, frame := range m.sum {
		out = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(out, quantised(frame[0])), quantised(frame[1]))
	}
	return out
}

// follow starts the voices that are new, and fades out those that are no longer listed.
func (m *Mixer) follow(scape *state.Soundscape) {
	going, shots := map[[2]string]*voice{}, len(scape.Shots)
	for _, v := range slices.Backward(m.voices) {
		if v.Key != "" {
			going[[2]string{v.Key, v.Source}], v.fading = v, true
		} else if shots++; shots > mostShots {
			v.fading = true
		}
	}
	for _, listed := range slices.Concat(scape.Voices, scape.Shots) {
		v := going[[2]string{listed.Key, listed.Source}]
		if v == nil {
			// A loop rises from silence, since it may start in the middle of a wave.
			v = &voice{heard: listed.Loop, stream: m.sounds.open(listed.Source), share: 2}
			m.voices = append(m.voices, v)
		} else if v.stream == nil && listed.Loop {
			v.stream, v.tail = m.sounds.open(listed.Source), 0
		}
		v.Voice, v.fading = listed, false
	}
	// What a script or a place replaces fades as fast as its successor rises.
	for _, v := range m.voices {
		if i := slices.IndexFunc(scape.Voices, func(listed state.Voice) bool { return v.fading && listed.Key == v.Key }); i >= 0 {
			v.Fade = scape.Voices[i].Fade
		}
	}
}

// quantised bends the loudest samples towards the limit, where cutting them off would crackle.
func quantised(sample float32) uint16 {
	const knee = 0.8
	if size := max(sample, -sample); size > knee {
		over := (size - knee) / (1 - knee)
		sample *= (knee + (1-knee)*over/(1+over)) / size
	}
	return uint16(int16(sample * math.MaxInt16))
}

// LoadLibraries opens what decoding needs, for a process that is about to be confined.
func LoadLibraries() error { return decode.LoadVorbis() }
