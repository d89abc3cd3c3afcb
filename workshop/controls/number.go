package controls

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
)

const (
	defaultStep = 0.01
	refusalTime = 2 * time.Second
)

// Number is a field that is dragged to scrub and clicked to type. While scrubbing, Shift is fine, Ctrl
// snaps and Escape cancels. Typing accepts a decimal comma and sums such as 2*(3+1); a value that is not
// finite or is out of range is refused, and the old one kept.
type Number struct {
	widget.BaseWidget
	// Label is drawn inside the field, in Accent when that is set.
	Label  string
	Accent color.Color
	// Unit follows the value.
	Unit string
	// Min and Max bound the value when Min is below Max.
	Min, Max float64
	// Slider draws the range as a fill, and makes one width of dragging span it.
	Slider bool
	// Usual, when its ends differ, is drawn and dragged as a slider's range is. Typing may go beyond it.
	Usual [2]float64
	// Proportional makes the change for each pixel follow the size of the value that a drag starts from.
	Proportional bool
	// Step is the change for each pixel dragged; zero picks one.
	Step    float64
	Integer bool

	OnLive, OnCommit func(float64)
	OnCancel         func()
	// OnRefuse hears why typed text was refused.
	OnRefuse func(error)

	value   float64
	mixed   bool
	hovered bool
	// refusal runs for as long as the field is marked as having refused a value.
	refusal  *fyne.Animation
	scrub    *scrub
	keyboard numberKeyboard
}

// scrub is one drag.
type scrub struct {
	start, unrounded float64
	wasMixed         bool
	live, cancelled  bool
}

// NewNumber returns an unbounded field.
func NewNumber(label string, value float64) *Number {
	n := &Number{Label: label, value: value}
	n.ExtendBaseWidget(n)
	return n
}

// Value returns the value shown.
func (n *Number) Value() float64 { return n.value }

// SetValue shows a value.
func (n *Number) SetValue(value float64) { n.set(value, false) }

// SetMixed shows that several values differ. A scrub starts from first.
func (n *Number) SetMixed(first float64) { n.set(first, true) }

func (n *Number) set(value float64, mixed bool) {
	scrubbing := n.scrub != nil && !n.scrub.cancelled
	if scrubbing || (value == n.value && mixed == n.mixed) {
		return
	}
	n.value, n.mixed, n.refusal = value, mixed, nil
	n.Refresh()
}

func (n *Number) bounded() bool { return n.Min < n.Max }

func (n *Number) usually(value float64) bool {
	return n.Usual[0] < n.Usual[1] && n.Usual[0] <= value && value <= n.Usual[1]
}

// Tapped starts typing.
func (n *Number) Tapped(*fyne.PointEvent) { n.startTyping() }

// Dragged scrubs.
func (n *Number) Dragged(event *fyne.DragEvent) {
	if n.scrub == nil {
		n.scrub = &scrub{start: n.value, unrounded: n.value, wasMixed: n.mixed}
		n.refusal = nil
		n.takeFocus(n.tabStop())
	}
	if n.scrub.cancelled {
		return
	}
	step := n.stepPerPixel()
	n.scrub.unrounded = n.clamp(n.scrub.unrounded + float64(event.Dragged.DX)*step)
	if n.usually(n.scrub.start) {
		n.scrub.unrounded = min(max(n.scrub.unrounded, n.Usual[0]), n.Usual[1])
	}
	value := n.clamp(roundTo(n.scrub.unrounded, n.grain(step)))
	if value == n.value || event.Dragged.DX == 0 {
		return
	}
	n.value, n.mixed, n.scrub.live = value, false, true
	n.Refresh()
	report(n.OnLive, value)
}

// DragEnd commits the scrub.
func (n *Number) DragEnd() {
	drag := n.scrub
	if drag == nil {
		return
	}
	if n.value == drag.start && !drag.wasMixed {
		n.cancelScrub()
	}
	n.scrub = nil
	n.returnFocus()
	n.Refresh()
	if drag.live && !drag.cancelled {
		report(n.OnCommit, n.value)
	}
}

func (n *Number) cancelScrub() {
	drag := n.scrub
	if drag == nil || drag.cancelled {
		return
	}
	drag.cancelled = true
	n.value, n.mixed = drag.start, drag.wasMixed
	n.Refresh()
	if drag.live {
		notify(n.OnCancel)
	}
}

func (n *Number) stepPerPixel() float64 {
	step, size := defaultStep, math.Abs(n.scrub.start)
	switch {
	case n.Step > 0:
		step = n.Step
	case n.Slider && n.bounded():
		step = (n.Max - n.Min) / float64(max(n.Size().Width, 1))
	case n.usually(n.scrub.start):
		step = (n.Usual[1] - n.Usual[0]) / float64(max(n.Size().Width, 1))
	case n.Integer:
		step = 0.2
	case n.Proportional && size >= 10:
		step = math.Pow10(int(math.Log10(size)) - 2)
	case n.Proportional && size > 0 && size < 0.1:
		step = math.Pow10(max(int(math.Floor(math.Log10(size)))-1, -6))
	}
	if widgets.Held(fyne.KeyModifierShift) {
		step /= 10
	}
	return step
}

// grain is the power of ten that scrubbed values are rounded to.
func (n *Number) grain(step float64) float64 {
	exponent := math.Round(math.Log10(step))
	if widgets.Held(fyne.KeyModifierShortcutDefault) {
		exponent++
	}
	if n.Integer {
		exponent = max(exponent, 0)
	}
	return math.Pow10(int(exponent))
}

func (n *Number) clamp(value float64) float64 {
	if !n.bounded() {
		return value
	}
	return min(max(value, n.Min), n.Max)
}

// accept commits typed text, or refuses it.
func (n *Number) accept(typed string) {
	value, err := parseNumber(strings.TrimSuffix(strings.TrimSpace(typed), n.Unit))
	switch {
	case err != nil:
	case n.clamp(value) != value:
		err = fmt.Errorf("%s is outside %s to %s", exactText(value), exactText(n.Min), exactText(n.Max))
	case n.Integer && value != math.Trunc(value):
		err = fmt.Errorf("%s is not a whole number", exactText(value))
	}
	if err != nil {
		n.markRefused()
		report(n.OnRefuse, err)
		return
	}
	changed := n.mixed || value != n.value
	n.value, n.mixed = value, false
	n.Refresh()
	if changed {
		report(n.OnCommit, value)
	}
}

// markRefused turns the border red for a moment. The field shows its old value, which is valid.
func (n *Number) markRefused() {
	mark := &fyne.Animation{Duration: refusalTime}
	mark.Tick = func(progress float32) {
		if progress == 1 && n.refusal == mark {
			n.refusal = nil
			n.Refresh()
		}
	}
	n.refusal = mark
	n.Refresh()
	mark.Start()
}

// Cursor shows that the field scrubs.
func (n *Number) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// MouseIn highlights the field.
func (n *Number) MouseIn(*desktop.MouseEvent) {
	n.hovered = true
	n.Refresh()
}

// MouseMoved implements desktop.Hoverable.
func (n *Number) MouseMoved(*desktop.MouseEvent) {}

// MouseOut ends the highlight.
func (n *Number) MouseOut() {
	n.hovered = false
	n.Refresh()
}
