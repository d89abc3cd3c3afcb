package viewport_test

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/play/bindings"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// recorder is a host that notes what it is told.
type recorder struct {
	redraws, previews int
	applied           []string
	input             viewport.Input
	keys              []fyne.KeyName
}

func (r *recorder) Redraw()                        { r.redraws++ }
func (*recorder) Select(...string)                 {}
func (r *recorder) Preview(edit.Transaction) error { r.previews++; return nil }
func (r *recorder) EndPreview()                    { r.previews = 0 }
func (r *recorder) Steer(input viewport.Input)     { r.input = input }
func (*recorder) ShowMenu(fyne.Position)           {}
func (r *recorder) TypedKey(event *fyne.KeyEvent)  { r.keys = append(r.keys, event.Name) }

func (r *recorder) Apply(t edit.Transaction) bool {
	r.applied, r.previews = append(r.applied, t.Label), 0
	return true
}

// mounted returns a viewport that looks along −Z at a selected crate, whose X arrow lies right of the middle.
func mounted(t *testing.T) (*viewport.Viewport, *recorder, viewport.Content) {
	test.NewTempApp(t)
	crate := world.NewObject("crate")
	crate.Shape = world.Box
	w := world.New("Yard")
	w = w.WithPlace(w.StartPlace().WithObject(crate))
	host, content := &recorder{}, viewport.Content{World: w, Place: w.StartPlace(), Selection: []string{"crate"}}
	v := viewport.New(host)
	window := test.NewTempWindow(t, v)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(400, 300))
	v.SetSettings(viewport.Settings{Tool: viewport.Move})
	v.SetContent(content)
	v.SetCamera(presentation.Camera{Eye: presentation.Vec3{0, 0, 10}})
	t.Cleanup(v.Close)
	return v, host, content
}

func mouse(button desktop.MouseButton, x, y float32) *desktop.MouseEvent {
	return &desktop.MouseEvent{Button: button, PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y)}}
}

func key(name fyne.KeyName) *fyne.KeyEvent { return &fyne.KeyEvent{Name: name} }

func pullArrow(v *viewport.Viewport) {
	v.MouseDown(mouse(desktop.MouseButtonPrimary, 270, 150))
	v.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(900, 150)}})
}

func TestEachFrameIsReleasedOnceItIsReplaced(t *testing.T) {
	v, _, _ := mounted(t)
	var released []int
	for i := range 2 {
		v.Present(viewport.Frame{
			Image: image.NewRGBA(image.Rect(0, 0, 4, 3)), View: presentation.View{Camera: v.Camera()}, Release: func() { released = append(released, i) },
		})
	}
	if !slices.Equal(released, []int{0}) {
		t.Fatalf("with the second frame on show, %v are released", released)
	}
	v.Close()
	if v.Close(); !slices.Equal(released, []int{0, 1}) {
		t.Fatalf("after closing, %v are released", released)
	}
}

func TestAStillOrCoveredViewportAsksForNothing(t *testing.T) {
	v, host, content := mounted(t)
	host.redraws = 0
	v.MouseMoved(mouse(0, 270, 150))
	v.SetContent(content)
	if host.redraws > 0 {
		t.Fatalf("hovering over a handle asked for %d frames", host.redraws)
	}
	content.Covered = true
	v.SetContent(content)
	if view, _ := v.Direct(nil); view.Width != 0 {
		t.Fatalf("covered, it wants a frame %d wide", view.Width)
	}
	content.Covered, host.redraws = false, 0
	v.SetContent(content)
	if view, _ := v.Direct(nil); view.Width != 400 || host.redraws != 1 {
		t.Fatalf("uncovered, it asks for %d frames %d wide", host.redraws, view.Width)
	}
}

func TestADragLetGoOutsideIsCommitted(t *testing.T) {
	v, host, _ := mounted(t)
	pullArrow(v)
	v.TypedKey(key(fyne.KeyDelete))
	v.DragEnd()
	if !slices.Equal(host.applied, []string{"Move crate"}) || len(host.keys) > 0 {
		t.Fatalf("it applied %q, and passed on the keys %q", host.applied, host.keys)
	}
}

func TestLosingTheFocusAbandonsADrag(t *testing.T) {
	v, host, _ := mounted(t)
	if pullArrow(v); host.previews == 0 {
		t.Fatal("the arrow was missed")
	}
	v.FocusLost()
	if v.DragEnd(); len(host.applied) > 0 || host.previews > 0 {
		t.Fatalf("it applied %q, and left %d previews", host.applied, host.previews)
	}
}

func TestAnOrbitLetGoOutsideEnds(t *testing.T) {
	v, _, _ := mounted(t)
	start := v.Camera()
	v.MouseDown(mouse(desktop.MouseButtonSecondary, 100, 100))
	v.MouseMoved(mouse(desktop.MouseButtonSecondary, 10, 100))
	turned := v.Camera()
	v.MouseOut()
	v.MouseIn(mouse(0, 300, 200))
	if turned == start || v.Camera() != turned {
		t.Fatalf("the camera went from %v to %v, and then to %v", start.Eye, turned.Eye, v.Camera().Eye)
	}
}

func TestNoKeySticks(t *testing.T) {
	v, host, content := mounted(t)
	content.Playing = true
	v.SetContent(content)
	v.KeyDown(key(fyne.KeyW))
	v.KeyDown(key(fyne.KeyUp))
	v.TypedKey(key(fyne.KeyW))
	v.TypedKey(key(fyne.KeyF5))
	v.KeyUp(key(fyne.KeyUp))
	if host.input.Move != [2]float64{0, -1} || !slices.Equal(host.keys, []fyne.KeyName{fyne.KeyF5}) {
		t.Fatalf("with W held the input is %+v, and the host got the keys %q", host.input, host.keys)
	}
	v.FocusLost()
	v.FocusGained()
	v.KeyDown(key(fyne.KeySpace))
	if host.input != (viewport.Input{Jump: true}) {
		t.Fatalf("after coming back and jumping, the input is %+v", host.input)
	}
}

func TestAKeyStillDownAfterFlyingTakesUpNoTool(t *testing.T) {
	v, host, _ := mounted(t)
	v.MouseDown(mouse(desktop.MouseButtonSecondary, 100, 100))
	for _, name := range []fyne.KeyName{fyne.KeyE, fyne.KeyUp} {
		v.KeyDown(key(name))
		v.TypedKey(key(name))
	}
	v.MouseUp(mouse(desktop.MouseButtonSecondary, 100, 100))
	v.TypedKey(key(fyne.KeyE))
	if v.TypedKey(key(fyne.KeyUp)); len(host.keys)+len(host.applied) > 0 {
		t.Fatalf("the repeats reached the host as %q, and applied %q", host.keys, host.applied)
	}
	v.KeyUp(key(fyne.KeyE))
	v.KeyDown(key(fyne.KeyE))
	if v.TypedKey(key(fyne.KeyE)); len(host.keys) != 1 {
		t.Fatalf("a new press reached the host as %q", host.keys)
	}
}

func TestUnusableSettingsTakeTheirDefaults(t *testing.T) {
	v, _, _ := mounted(t)
	v.SetSettings(viewport.Settings{MoveStep: -1, BrushRadius: math.NaN(), BrushStrength: 7, BrushPaint: 9})
	if want := (viewport.Settings{MoveStep: 0.5, TurnStep: 15, ScaleStep: 0.1, Shape: world.Box, CutShape: world.Box, BrushRadius: 3, BrushStrength: 1, BrushPaint: 3}); v.Settings() != want {
		t.Fatalf("the settings are %+v", v.Settings())
	}
}

func TestTheRightStickTurnsTheCameraAsTheSettingsSay(t *testing.T) {
	v, host, content := mounted(t)
	content.Playing = true
	v.SetContent(content)
	scene, err := presentation.NewScene(presentation.Environment{Place: content.Place.ID, Limits: presentation.StandardLimits}, nil, []presentation.Actor{{ID: "you"}})
	if err != nil {
		t.Fatal(err)
	}
	before, _ := v.Direct(scene)
	v.SetBindings(bindings.Settings{Sensitivity: 2, InvertY: true})
	v.SetGamepad(bindings.Pad{Left: bindings.Stick{0, -1}, Right: bindings.Stick{1, 0}}, time.Second/4)
	if host.input.Move != [2]float64{1, 0} {
		t.Fatalf("after a quarter turn to the right, ahead is %v", host.input.Move)
	}
	v.SetGamepad(bindings.Pad{Right: bindings.Stick{0, -1}}, time.Second/10)
	if after, _ := v.Direct(scene); after.Camera.Eye[1] < before.Camera.Eye[1]+1 {
		t.Fatalf("inverted, pushing up moved the eye from %v to %v", before.Camera.Eye, after.Camera.Eye)
	}
}
