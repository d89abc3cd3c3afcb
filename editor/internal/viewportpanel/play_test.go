package viewportpanel

import (
	"fmt"
	"os"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/adrg/xdg"

	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/play/bindings"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/qa/workertest"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	os.Exit(m.Run())
}

// fakePad is a gamepad in the hands of a test.
type fakePad struct {
	*playInput
	t    *testing.T
	held bindings.Pad
	now  time.Time
}

func (f *fakePad) Read() bindings.Pad { return f.held }

func withFakePad(t *testing.T) *fakePad {
	home := xdg.ConfigHome
	t.Cleanup(func() { xdg.ConfigHome = home })
	xdg.ConfigHome = t.TempDir()
	s, f := sessiontest.Parse(t, twoPlaces), &fakePad{t: t, now: time.Now()}
	f.playInput = mount(s, f)
	hud.Mount(s, hud.Player)
	s.Show(s.ViewportArea())
	return f
}

// hold works the pad for a tenth of a second.
func (f *fakePad) hold(pad bindings.Pad) {
	f.held, f.now = pad, f.now.Add(time.Second)
	f.poll(f.now)
}

func (f *fakePad) press(button bindings.Button) {
	f.hold(bindings.Pad{Down: []bindings.Button{button}})
}

func (f *fakePad) await(met func(play.State) bool) {
	f.t.Helper()
	if _, err := f.Engine.Await(f.t.Context(), func(now *engine.State) bool { return now.Play.Phase == play.Failed || met(now.Play) }); err != nil {
		f.t.Fatal(err)
	}
	f.Sync()
	expect(f.t, "the failure", f.State().Play.Err, "<nil>")
}

func (f *fakePad) awaitPhase(phase play.Phase) {
	f.await(func(now play.State) bool { return now.Phase == phase && now.State != nil })
}

func (f *fakePad) start() {
	expect(f.t, "starting", f.Play.Start(play.Options{}), "<nil>")
	f.awaitPhase(play.Running)
}

func TestAGamepadMovesLooksPausesAndContinues(t *testing.T) {
	f := withFakePad(t)
	f.start()
	f.hold(bindings.Pad{Left: bindings.Stick{0.1, 0.1}})
	expect(t, "within the dead zone", f.steered == state.Input{}, "true")
	half := bindings.Stick{0, -0.575}
	f.hold(bindings.Pad{Left: half, Down: []bindings.Button{"RT"}})
	expect(t, "half a tilt with the trigger", f.steered == state.Input{Move: [2]float64{0, -0.5}, Run: true}, "true")
	f.await(func(now play.State) bool { return now.State.Traveler.Position[2] < -0.5 })
	recording, err := f.Play.Recording()
	expect(t, "recording", err, "<nil>")
	expect(t, "what a drill would hold", recording.Inputs.At(recording.Last) == f.steered, "true")
	expect(t, "the hints", widgettest.Shows(f.ViewportArea(), "Left stick"), "true")
	f.hold(bindings.Pad{})
	expect(t, "unplugged", f.steered == state.Input{}, "true")

	f.press(bindings.Start)
	f.awaitPhase(play.Paused)
	f.press(bindings.Start)
	expect(t, "the menu while Start is still held", widgettest.Shows(f.ViewportArea(), "Continue (A)"), "true")
	f.press(bindings.Confirm)
	f.awaitPhase(play.Running)
	f.press(bindings.Confirm)
	expect(t, "jumping from the press that continued", f.steered.Jump, "false")
	f.hold(bindings.Pad{})
	f.press(bindings.Confirm)
	expect(t, "jumping from the next", f.steered.Jump, "true")
}

func TestTheControlsDialogRebindsWarnsSavesAndResets(t *testing.T) {
	f := withFakePad(t)
	f.Run(session.ControlsCommand)
	c := f.Window.Canvas()
	dialog := c.Overlays().Top()
	typeKey := func(name fyne.KeyName) { c.Focused().TypedKey(&fyne.KeyEvent{Name: name}) }
	saved := func() string {
		settings, err := bindings.Load(bindings.Path())
		return fmt.Sprint(settings.Changed, settings.InvertY, err)
	}
	widgettest.Tap(t, dialog, "Space")
	typeKey(fyne.KeyF5)
	typeKey(fyne.KeyE)
	expect(t, "the conflict", widgettest.Shows(dialog, "E is bound to Jump and Use."), "true")
	widgettest.Tap(t, dialog, "RT")
	f.press(bindings.Start)
	f.press("LB")
	widgettest.Tap(t, dialog, "Up")
	typeKey(fyne.KeyBackspace)
	widgettest.Tap(t, dialog, "Down")
	typeKey(fyne.KeyEscape)
	widgettest.Tap(t, dialog, "Invert Y")
	expect(t, "the file", saved(), "map[forward:{[W ] } jump:{[E ] A} run:{[LeftShift RightShift] LB}] true <nil>")
	widgettest.Tap(t, dialog, "Reset all")
	expect(t, "the file after a reset", saved(), "map[] false <nil>")
	expect(t, "the old key", widgettest.Shows(dialog, "Space"), "true")
}
