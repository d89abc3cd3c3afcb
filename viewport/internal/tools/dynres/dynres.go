// Package dynres is dynamic resolution: on a slow adapter it draws small drafts while the picture moves.
package dynres

import (
	"image"
	"time"
)

const (
	minSettleDelay, maxSettleDelay = 200 * time.Millisecond, 1500 * time.Millisecond
	// Drafts are drawn during a drag if a sharp frame takes more than dragLimit, and after a click if more than clickLimit.
	dragLimit  = 34 * time.Millisecond
	clickLimit = 150 * time.Millisecond
	// A draft shrinks when it is slower than draftLimit, and grows when it would stay within dragLimit.
	draftLimit = 50 * time.Millisecond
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

// Scaler chooses each frame's size and quality from what earlier ones cost. Its zero value is ready.
type Scaler struct {
	// sharp is what the last sharp frame cost, and 0 before the first.
	sharp      time.Duration
	step       int
	lastChange time.Time
	drafted    bool
	// retried is set once a movement has tried sharp frames again, in case the slow one was only a warm-up.
	retried bool
}

// SettleDelay returns how long the picture must have been still before it is drawn sharp. A frame cannot be interrupted,
// so a slower one waits for a longer pause.
func (p *Scaler) SettleDelay() time.Duration {
	return min(max(p.sharp, minSettleDelay), maxSettleDelay)
}

// Plan returns the size at which to draw a picture that fills some pixels, and whether to draw it as a draft.
func (p *Scaler) Plan(now time.Time, activity Activity, pixels image.Point) (size image.Point, draft bool) {
	recent := now.Sub(p.lastChange) < p.SettleDelay()
	if activity != Still {
		p.lastChange = now
	}
	switch {
	case activity == Still && !recent:
		p.retried = false
	case activity == Still:
		draft = p.drafted
	case p.sharp == 0:
		draft = true
	case activity == Moving || recent:
		draft = p.sharp > dragLimit
	default:
		draft = p.sharp > clickLimit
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
func (p *Scaler) Measured(draft bool, took time.Duration) {
	took = max(took, 1)
	drawn := scales[p.step]
	costAt := func(step int) time.Duration {
		side := scales[step] / drawn
		return time.Duration(float64(took) * side * side)
	}
	switch {
	case !draft:
		p.sharp = took
	case took > draftLimit:
		for p.step < len(scales)-1 && costAt(p.step) > draftLimit {
			p.step++
		}
	case p.step > 0:
		if costAt(p.step-1) < dragLimit {
			p.step--
		}
	case took < dragLimit/2 && !p.retried:
		p.sharp, p.retried = took, true
	}
}
