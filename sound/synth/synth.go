// Package synth makes Atelier's built-in sounds from sines and filtered noise.
package synth

import (
	"math"

	"github.com/atelier/atelier/internal/splitmix"
)

// Rate is the samples in a second.
const Rate = 24000

// track is a sound being made. What runs past its end comes round to its start, so one that loops has no seam.
type track struct {
	samples []float32
	draws   uint64
}

// Preset returns a built-in sound's samples, or nil if there is none of that name.
func Preset(name string) []float32 {
	recipe, known := presets[name]
	if !known {
		return nil
	}
	t := &track{samples: make([]float32, int(recipe.seconds*Rate))}
	recipe.make(t)
	var loudest float32
	for _, sample := range t.samples {
		loudest = max(loudest, sample, -sample)
	}
	for i := range t.samples {
		t.samples[i] *= recipe.peak / loudest
	}
	return t.samples
}

func (t *track) between(low, high float64) float64 {
	t.draws++
	return low + (high-low)*splitmix.Share(1, t.draws)
}

// envelope rises over attack, and then falls by a factor of e in each decay.
type envelope struct{ attack, decay, gain float64 }

// add lays a wave in from a time until it has died away.
func (t *track) add(start float64, e envelope, wave func(seconds float64) float64) {
	const decays = 7
	first, level, fall := int(start*Rate), e.gain, math.Exp(-1/(e.decay*Rate))
	for i := range int((e.attack + decays*e.decay) * Rate) {
		seconds := float64(i) / Rate
		rise := min(seconds/e.attack, 1)
		if rise == 1 {
			level *= fall
		}
		t.samples[(first+i)%len(t.samples)] += float32(level * rise * wave(seconds))
	}
}

// tone is a sine whose frequency changes by some hertz in each second.
func (t *track) tone(start, hertz, glide float64, e envelope) {
	t.add(start, e, func(s float64) float64 { return math.Sin(2 * math.Pi * s * (hertz + glide*s/2)) })
}

// note is a pitch in semitones from middle C, with overtones that die sooner than it does.
func (t *track) note(start float64, semitones int, overtones []float64, e envelope) {
	hertz := 261.63 * math.Exp2(float64(semitones)/12)
	for i, share := range overtones {
		if n := float64(i + 1); share > 0 && hertz*n < Rate/2 {
			t.tone(start, hertz*n, 0, envelope{e.attack, e.decay / math.Sqrt(n), e.gain * share})
		}
	}
}

// noise is a band of it around a frequency. Sharpness is the filter's Q.
func (t *track) noise(start, hertz, sharpness float64, e envelope) {
	var low, band float64
	tuning := 2 * math.Sin(math.Pi*hertz/Rate)
	t.add(start, e, func(float64) float64 {
		low += tuning * band
		band += tuning * (t.between(-1, 1) - low - band/sharpness)
		return band / math.Sqrt(sharpness*tuning)
	})
}
