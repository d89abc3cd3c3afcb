// Package dynres is dynamic resolution: on a slow adapter it draws small drafts while the picture moves.
package dynres

import (
	"image"
	"time"
)

const (
	minSettleDelay, maxSettleDelay = 200 * time.Millisecond, 1500 * time.Millisecond
	// After a click, a draft comes first if a sharp frame takes more than clickLimit.
	clickLimit = 150 * time.Millisecond
	// retryDelay is how long drafts go on before quick ones lead to another try of a sharp frame.
	retryDelay = 15 * time.Second
	// fewestRows is the height below which a draft would no longer show what is being edited.
	fewestRows = 220
)

// limits is when the resolution changes. Movement is drafted if a sharp frame takes more than sharp. A draft shrinks when
// it takes more than draft, and grows when it would stay within grown.
type limits struct{ sharp, draft, grown time.Duration }

var (
	onGPU = limits{sharp: 28 * time.Millisecond, draft: 28 * time.Millisecond, grown: 22 * time.Millisecond}
	onCPU = limits{sharp: 34 * time.Millisecond, draft: 50 * time.Millisecond, grown: 34 * time.Millisecond}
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
	// Software says that the CPU draws the frames.
	Software bool

	// sharp is what the last sharp frame cost, and 0 before the first.
	sharp      time.Duration
	step       int
	lastChange time.Time
	drafted    bool
	// retried is when a movement last tried sharp frames again, in case the slow one was only a hitch.
	retried time.Time
}

func (p *Scaler) limits() limits {
	if p.Software {
		return onCPU
	}
	return onGPU
}

// Shrinkable reports whether a slow frame, as last planned, would lead to a smaller one during movement.
func (p *Scaler) Shrinkable(pixels image.Point) bool {
	return !p.drafted || p.step < len(scales)-1 && float64(pixels.Y)*scales[p.step+1] >= fewestRows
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
		p.retried = time.Time{}
	case activity == Still:
		draft = p.drafted
	case p.sharp == 0:
		draft = true
	case activity == Moving || recent:
		draft = p.sharp > p.limits().sharp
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
	drawn, limits := scales[p.step], p.limits()
	costAt := func(step int) time.Duration {
		side := scales[step] / drawn
		return time.Duration(float64(took) * side * side)
	}
	switch {
	case !draft:
		p.sharp = took
	case took > limits.draft:
		for p.step < len(scales)-1 && costAt(p.step) > limits.draft {
			p.step++
		}
	case p.step > 0:
		if costAt(p.step-1) < limits.grown {
			p.step--
		}
	case took < limits.sharp/2 && p.lastChange.Sub(p.retried) > retryDelay:
		p.sharp, p.retried = took, p.lastChange
	}
}
