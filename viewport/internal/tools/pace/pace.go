// Package pace trades sharpness for frames on an adapter that cannot give both.
package pace

import (
	"image"
	"time"
)

const (
	// Rest is how long the picture must have been still before it is drawn sharp.
	Rest = 200 * time.Millisecond
	// A sharp frame slower than fluid cannot follow a drag, and one slower than prompt cannot answer a click.
	fluid  = 34 * time.Millisecond
	prompt = 150 * time.Millisecond
	// fewestRows is the height below which a draft would no longer show what is being edited.
	fewestRows = 220
)

var scales = [...]float64{1, 0.75, 0.5, 0.35, 0.25}

// Activity is how the picture differs from the last one asked for.
type Activity uint8

// The activities.
const (
	Still Activity = iota
	Changed
	Moving
)

// Pacer chooses each frame's size and quality from what earlier ones cost. Its zero value is ready.
type Pacer struct {
	// sharp is what the last sharp frame cost, and 0 before the first.
	sharp   time.Duration
	step    int
	stirred time.Time
	drafted bool
	// retried is set once a movement has tried sharp frames again, in case the slow one was only a warm-up.
	retried bool
}

// Plan returns the size at which to draw a picture that fills some pixels, and whether to draw it as a draft.
func (p *Pacer) Plan(now time.Time, activity Activity, pixels image.Point) (size image.Point, draft bool) {
	recent := now.Sub(p.stirred) < Rest
	if activity != Still {
		p.stirred = now
	}
	switch {
	case activity == Still && !recent:
		p.retried = false
	case activity == Still:
		draft = p.drafted
	case p.sharp == 0:
		draft = true
	case activity == Moving || recent:
		draft = p.sharp > fluid
	default:
		draft = p.sharp > prompt
	}
	if p.drafted = draft; !draft {
		return pixels, false
	}
	for p.step > 0 && float64(pixels.Y)*scales[p.step] < fewestRows {
		p.step--
	}
	scale := scales[p.step]
	return image.Pt(max(int(float64(pixels.X)*scale), 1), max(int(float64(pixels.Y)*scale), 1)), true
}

// Measured records what a frame cost.
func (p *Pacer) Measured(draft bool, took time.Duration) {
	took = max(took, 1)
	switch {
	case !draft:
		if p.sharp = took; took > prompt && p.step == 0 {
			p.step = 2
		}
	case took > fluid*3/2:
		p.step = min(p.step+1, len(scales)-1)
	case p.step > 0:
		if growth := scales[p.step-1] / scales[p.step]; float64(took)*growth*growth < float64(fluid) {
			p.step--
		}
	case took < fluid/2 && !p.retried:
		p.sharp, p.retried = took, true
	}
}
