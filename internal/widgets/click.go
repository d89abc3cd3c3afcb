package widgets

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
)

// The two clicks of a double click are at most this far apart.
const (
	doubleClickTime  = 500 * time.Millisecond
	doubleClickReach = 4
)

var (
	// now is replaced by tests.
	now = time.Now
	// lastClick is the newest click on a button. Only the UI thread uses it.
	lastClick struct {
		at                     fyne.Position
		running, ignoresSecond bool
		ended                  time.Time
	}
)

// IgnoreSecondClick is for a button's action that puts other buttons under the pointer. If the user was double
// clicking, the second click presses none of them. Outside a button's action, no click is ignored.
func IgnoreSecondClick() { lastClick.ignoresSecond = lastClick.running }

// click runs a button's action, unless IgnoreSecondClick applies.
func click(event *fyne.PointEvent, action func()) {
	if event == nil {
		action()
		return
	}
	moved := event.AbsolutePosition.Subtract(lastClick.at)
	second := lastClick.ignoresSecond && now().Sub(lastClick.ended) < doubleClickTime &&
		math.Hypot(float64(moved.X), float64(moved.Y)) <= doubleClickReach
	lastClick.ignoresSecond = false
	if !second {
		lastClick.at, lastClick.running = event.AbsolutePosition, true
		action()
		lastClick.running, lastClick.ended = false, now()
	}
}
