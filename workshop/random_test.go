package workshop

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/workshop/internal/draft"
)

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// fidget does one thing that a hand can do, whether or not a drag is in progress or a field is open.
func (r *rig) fidget(random *rand.Rand) {
	parts := r.view.AccessibleParts()
	spot := func() fyne.Position {
		if random.IntN(4) == 0 {
			return fyne.NewPos(900*random.Float32(), 800*random.Float32())
		}
		return parts[pick(random, slices.Sorted(maps.Keys(parts)))]
	}
	switch random.IntN(10) {
	case 0:
		r.click(spot(), desktop.MouseButtonPrimary, pick(random, []fyne.KeyModifier{0, fyne.KeyModifierShift, fyne.KeyModifierAlt}))
	case 1:
		r.drag(spot(), spot())
	case 2:
		r.beginDrag(spot(), spot())
	case 3:
		r.view.DragEnd()
	case 4:
		r.view.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: spot()}, Scrolled: fyne.NewDelta(0, pick(random, []float32{-25, 25}))})
	case 5:
		r.view.MouseMoved(mouse(spot(), 0, 0))
		r.view.Cursor()
	case 6:
		r.enter(pick(random, []string{"0,5", "ramp", "blend", "", "mix", "1e9"}))
	case 7:
		r.key(pick(random, []fyne.KeyName{fyne.KeyEscape, fyne.KeyDelete, fyne.KeyLeft, fyne.KeyReturn}))
	default:
		pick(random, r.commands).Run()
	}
	if top := r.canvas.Overlays().Top(); top != nil {
		if _, typing := r.canvas.Focused().(fyne.Shortcutable); typing {
			r.enter(pick(random, r.offers()).Title)
		}
		r.canvas.Overlays().Remove(top)
	}
	if _, typing := r.canvas.Focused().(fyne.Shortcutable); !typing {
		r.Focus()
	}
}

func TestNoSequenceOfGesturesSpoilsTheDraft(t *testing.T) {
	for seed := range uint64(6) {
		r, random := newRig(t, nil), rand.New(rand.NewPCG(seed, 0))
		for range draft.UndoSteps {
			r.fidget(random)
		}
		r.Focus()
		r.view.Cancel()
		snapshot, err := r.Snapshot()
		if _, resumeErr := Resume(snapshot, Options{}); err != nil || resumeErr != nil {
			t.Fatalf("seed %d: the draft cannot be kept: %v, %v", seed, err, resumeErr)
		}
		for r.command("undo").Enabled() {
			r.command("undo").Run()
		}
		if r.Changed() {
			t.Fatalf("seed %d: undoing everything left changes", seed)
		}
	}
}
