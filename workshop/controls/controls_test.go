package controls

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	fynetheme "fyne.io/fyne/v2/theme"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "10", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// watchedNumber is a field in a window, with a log of its callbacks.
type watchedNumber struct {
	*Number
	canvas fyne.Canvas
	log    []string
}

func watchNumber(t *testing.T, value float64) *watchedNumber {
	t.Helper()
	test.NewTempApp(t)
	w := &watchedNumber{Number: NewNumber("Value", value)}
	w.Min, w.Max = -64, 64
	w.OnLive = func(v float64) { w.log = append(w.log, fmt.Sprint("live ", v)) }
	w.OnCommit = func(v float64) { w.log = append(w.log, fmt.Sprint("commit ", v)) }
	w.OnCancel = func() { w.log = append(w.log, "cancel") }
	w.OnRefuse = func(err error) { w.log = append(w.log, "refuse "+err.Error()) }
	w.canvas = test.NewTempWindow(t, w.Number).Canvas()
	return w
}

func (w *watchedNumber) enter(text string) {
	test.Tap(w.Number)
	for _, r := range text {
		w.canvas.Focused().TypedRune(r)
	}
	press(w.canvas, fyne.KeyReturn)
}

func (w *watchedNumber) drag(pixels float32) {
	w.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(pixels, 0)})
}

func press(on fyne.Canvas, key fyne.KeyName) { on.Focused().TypedKey(&fyne.KeyEvent{Name: key}) }

func expectLog(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("callbacks = %q, want %q", got, want)
	}
}

func TestTypedNumbers(t *testing.T) {
	for typed, want := range map[string]float64{
		"0,5": 0.5, " .5 ": 0.5, "1": 1, "−0": math.Copysign(0, -1), "1e-7": 1e-7, "63.999996": 63.999996,
		"08": 8, "2*(3+1,5)": 9, "-1/4": -0.25, "64": 64,
	} {
		field := watchNumber(t, 7)
		field.enter(typed)
		expectLog(t, field.log, fmt.Sprint("commit ", want))
	}
}

func TestRefusedTextKeepsTheOldValue(t *testing.T) {
	for _, typed := range []string{"NaN", "inf", "1/0", "0/0", "1e999", "1,000.5", "0x10", "1//2", "half", "1+"} {
		field := watchNumber(t, 7)
		field.enter(typed)
		expectLog(t, field.log, fmt.Sprintf("refuse %q is not a finite number", typed))
		if field.Value() != 7 {
			t.Errorf("%q left the value at %v", typed, field.Value())
		}
	}
	field := watchNumber(t, 7)
	field.Integer = true
	field.enter("65")
	field.enter("1,5")
	expectLog(t, field.log, "refuse 65 is outside -64 to 64", "refuse 1.5 is not a whole number")
}

func TestUntouchedTextCommitsNothing(t *testing.T) {
	field := watchNumber(t, 0.123456789)
	field.enter("")
	field.SetMixed(2)
	field.enter("")
	expectLog(t, field.log)
	field.enter("2")
	expectLog(t, field.log, "commit 2")
}

func TestScrubCommitsOnceAndClamps(t *testing.T) {
	field := watchNumber(t, 0.1)
	field.drag(20)
	field.SetValue(5)
	field.drag(1e5)
	field.drag(-100)
	field.DragEnd()
	expectLog(t, field.log, "live 0.3", "live 64", "live 63", "commit 63")
}

func TestEscapeCancelsAScrub(t *testing.T) {
	field := watchNumber(t, 0)
	field.SetMixed(1)
	field.drag(50)
	press(field.canvas, fyne.KeyEscape)
	field.drag(50)
	field.DragEnd()
	expectLog(t, field.log, "live 1.5", "cancel")
	if field.Value() != 1 || !field.mixed {
		t.Errorf("after Escape the value is %v and mixed is %v", field.Value(), field.mixed)
	}
}

func TestTabMovesBetweenFieldsInBothDirections(t *testing.T) {
	test.NewTempApp(t)
	x, y := NewNumber("X", 1), NewNumber("Y", 2)
	on := test.NewTempWindow(t, container.NewVBox(x, y)).Canvas()
	test.Tap(x)
	on.Focused().TypedRune('3')
	on.FocusNext()
	on.Focused().TypedRune('4')
	on.FocusPrevious()
	if x.Value() != 3 || y.Value() != 4 || !x.keyboard.typing || y.keyboard.typing {
		t.Errorf("x = %v, y = %v, typing in x = %v, in y = %v", x.Value(), y.Value(), x.keyboard.typing, y.keyboard.typing)
	}
}

func TestOfferedTextReadsBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Float64().Draw(t, "value")
		if read, err := parseNumber(exactText(value)); err != nil || read != value {
			t.Fatalf("%q read as %v, %v", exactText(value), read, err)
		}
	})
}

func TestColoursSurviveThePicker(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		srgb := [3]uint8(rapid.SliceOfN(rapid.Uint8(), 3, 3).Draw(t, "colour"))
		read, _ := parseHex(hexText(srgb))
		if got := (hsv{}).movedTo(read).srgb(); got != srgb {
			t.Fatalf("%v came back as %v", srgb, got)
		}
	})
}

func TestPickerCommitsOnCloseAndCancelsOnEscape(t *testing.T) {
	test.NewTempApp(t)
	var log []string
	field := NewColor([3]uint8{255, 0, 0})
	field.OnLive = func(c [3]uint8) { log = append(log, "live "+hexText(c)) }
	field.OnCommit = func(c [3]uint8) { log = append(log, "commit "+hexText(c)) }
	field.OnCancel = func() { log = append(log, "cancel") }
	window := test.NewTempWindow(t, field)
	window.Resize(fyne.NewSquareSize(400))

	test.Tap(field)
	field.picker.square.Tapped(&fyne.PointEvent{})
	press(window.Canvas(), fyne.KeyEscape)
	test.Tap(field)
	field.picker.hex.SetText("0F8")
	field.picker.hex.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	expectLog(t, log, "live #ffffff", "cancel", "live #00ff88", "commit #00ff88")
}

// heldApp collects animations for the test to advance. Fyne's test driver would end each at once.
type heldApp struct {
	fyne.App
	driver *heldDriver
}

type heldDriver struct {
	fyne.Driver
	started []*fyne.Animation
}

func (a heldApp) Driver() fyne.Driver                  { return a.driver }
func (d *heldDriver) StartAnimation(a *fyne.Animation) { d.started = append(d.started, a) }

func TestTheRedBorderOfARefusalClears(t *testing.T) {
	field := watchNumber(t, 7)
	driver := &heldDriver{Driver: fyne.CurrentApp().Driver()}
	fyne.SetCurrentApp(heldApp{fyne.CurrentApp(), driver})
	refuse := func() *fyne.Animation {
		field.enter("65")
		return driver.started[len(driver.started)-1]
	}
	expectRed := func(when string, want bool) {
		t.Helper()
		border := test.WidgetRenderer(field.Number).Objects()[0].(*canvas.Rectangle).StrokeColor
		if red := border == fynetheme.Color(fynetheme.ColorNameError); red != want {
			t.Errorf("%s the border is %v", when, border)
		}
	}
	first := refuse()
	first.Tick(0.5)
	expectRed("just after a refusal", true)
	second := refuse()
	first.Tick(1)
	expectRed("just after another", true)
	second.Tick(1)
	expectRed("a while later", false)
}
