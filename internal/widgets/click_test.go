package widgets

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestADoubleClickDoesNotPressTheButtonThatItUncovers(t *testing.T) {
	test.NewTempApp(t)
	clock := time.Unix(0, 0)
	now = func() time.Time { return clock }
	t.Cleanup(func() { now = time.Now })
	for name, c := range map[string]struct {
		first   func()
		pause   time.Duration
		moved   float32
		pressed bool
	}{
		"a double click":         {IgnoreSecondClick, 200 * time.Millisecond, 1, false},
		"a later click":          {IgnoreSecondClick, time.Second, 0, true},
		"a click elsewhere":      {IgnoreSecondClick, 0, 20, true},
		"nothing being revealed": {func() {}, 0, 0, true},
	} {
		pressed := false
		NewButton(nil, "Use recipe", c.first).Tapped(&fyne.PointEvent{})
		clock = clock.Add(c.pause)
		NewButton(nil, "Play", func() { pressed = true }).Tapped(&fyne.PointEvent{AbsolutePosition: fyne.NewPos(c.moved, 0)})
		if pressed != c.pressed {
			t.Errorf("%s: pressed is %v", name, pressed)
		}
	}
}
