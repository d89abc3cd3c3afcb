package windowtest

import (
	"bytes"
	"fmt"
	"image"
	"log"
	"os"
	"reflect"
	"runtime/debug"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/presentation"
)

const (
	childVariable = "ATELIER_WINDOWTEST"
	questionsFD   = 3
	answersFD     = 4
)

// RunIfEditor turns a test binary that Start launched into the program under test, and does not return then.
// Call it from TestMain, after the check for being a worker. run gets Options.Args, then Options.World if there is one.
func RunIfEditor(run func(args []string) error) {
	if os.Getenv(childVariable) == "" {
		return
	}
	log.SetOutput(withStack{})
	go answer(fyne.CurrentApp())
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// withStack says where each logged line came from, as Fyne's errors name only a place in Fyne.
type withStack struct{}

func (withStack) Write(line []byte) (int, error) {
	stack := debug.Stack()
	// Fyne complains, harmlessly, when a drag over a text field ends after the field has closed.
	if bytes.Contains(stack, []byte("(*entryContent).DragEnd")) {
		return len(line), nil
	}
	_, err := fmt.Fprintf(os.Stderr, "%s%s", line, stack)
	return len(line), err
}

// element is something on screen that has a name, takes clicks, or both. Rectangles are in pixels.
type element struct {
	Name string
	Box  image.Rectangle
	// Clip is the part of the window in which it can be seen.
	Clip image.Rectangle
	// Control marks a widget that takes clicks, and InControl anything that is or lies in one.
	Control, InControl, Disabled bool
}

func (e element) centre() image.Point { return Centre(e.Box) }
func (e element) inView() bool        { return e.centre().In(e.Clip) }

// Centre returns the middle of a rectangle.
func Centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// sight is what the window shows. Top is the top overlay, or else the content.
type sight struct {
	Title     string
	Size      image.Point
	Top, Menu []element
	Overlaid  bool
	// Camera is the viewport's editing camera.
	Camera presentation.Camera
}

// answer describes the window for each byte that the test sends. It only reads: all input comes through X.
func answer(placeholder fyne.App) {
	questions, answers := os.NewFile(questionsFD, "questions"), jsontext.NewEncoder(os.NewFile(answersFD, "answers"), jsontext.AllowInvalidUTF8(true))
	for fyne.CurrentApp() == placeholder {
		time.Sleep(pollPause)
	}
	for {
		if _, err := questions.Read(make([]byte, 1)); err != nil || json.MarshalEncode(answers, settledSight()) != nil {
			os.Exit(1)
		}
	}
}

// settledSight waits for two turns of the event loop, so that earlier input has been handled and drawn.
func settledSight() sight {
	turned, turns := make(chan struct{}), 0
	clock := &fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		if turns++; turns == 2 {
			close(turned)
		}
	}}
	fyne.Do(clock.Start)
	<-turned
	var seen sight
	fyne.DoAndWait(func() {
		clock.Stop()
		if windows := fyne.CurrentApp().Driver().AllWindows(); len(windows) > 0 {
			seen = look(windows[0])
		}
	})
	return seen
}

func look(window fyne.Window) sight {
	c := window.Canvas()
	var camera presentation.Camera
	survey := func(root fyne.CanvasObject) []element {
		s := surveyor{scale: c.Scale(), root: root, camera: &camera}
		s.visit(root, fyne.Position{}, element{Clip: s.pixels(fyne.Position{}, c.Size())})
		return s.found
	}
	seen := sight{Title: window.Title(), Size: image.Pt(int(c.Size().Width*c.Scale()), int(c.Size().Height*c.Scale()))}
	if top := c.Overlays().Top(); top != nil {
		seen.Top, seen.Overlaid = survey(top), true
		return seen
	}
	seen.Top = survey(c.Content())
	seen.Camera = camera
	if trees := c.(interface{ ObjectTrees() []fyne.CanvasObject }).ObjectTrees(); len(trees) > 1 {
		seen.Menu = survey(trees[1])
	}
	return seen
}

type surveyor struct {
	scale  float32
	root   fyne.CanvasObject
	found  []element
	camera *presentation.Camera
}

func (s *surveyor) pixels(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rect(int(at.X*s.scale), int(at.Y*s.scale), int((at.X+size.Width)*s.scale), int((at.Y+size.Height)*s.scale))
}

func (s *surveyor) visit(o fyne.CanvasObject, origin fyne.Position, parent element) {
	if view, ok := o.(interface{ Camera() presentation.Camera }); ok {
		*s.camera = view.Camera()
	}
	if o == nil || !o.Visible() {
		return
	}
	at := origin.Add(o.Position())
	e := element{Name: nameOf(o), Box: s.pixels(at, o.Size()), Clip: parent.Clip, Control: o != s.root && isControl(o)}
	e.InControl, e.Disabled = e.Control || parent.InControl, parent.Disabled || isDisabled(o)
	if text, ok := o.(*canvas.Text); ok {
		e.Box = s.pixels(inkOf(text, at))
	}
	if e.Name != "" || e.Control {
		s.found = append(s.found, e)
	}
	if painted, ok := o.(interface {
		AccessibleParts() map[string]fyne.Position
	}); ok {
		for name, centre := range painted.AccessibleParts() {
			s.found = append(s.found, element{Name: name, Box: s.pixels(at.Add(centre), fyne.Size{}).Inset(-1), Clip: e.Clip, InControl: true})
		}
	}
	switch o.(type) {
	case fyne.Scrollable, *container.Clip:
		if clip := e.Clip.Intersect(e.Box); !clip.Empty() {
			e.Clip = clip
		}
	}
	for _, child := range childrenOf(o) {
		s.visit(child, at, e)
	}
}

// inkOf returns the part of a text's box that its letters cover.
func inkOf(text *canvas.Text, at fyne.Position) (fyne.Position, fyne.Size) {
	size := text.MinSize()
	spare := max(text.Size().Width-size.Width, 0)
	shift := map[fyne.TextAlign]float32{fyne.TextAlignCenter: spare / 2, fyne.TextAlignTrailing: spare}[text.Alignment]
	return at.AddXY(shift, max(text.Size().Height-size.Height, 0)/2), size
}

func childrenOf(o fyne.CanvasObject) []fyne.CanvasObject {
	switch o := o.(type) {
	case *fyne.Container:
		return o.Objects
	case fyne.Widget:
		return test.WidgetRenderer(o).Objects()
	}
	return nil
}

func nameOf(o fyne.CanvasObject) string {
	switch o := o.(type) {
	case interface{ AccessibleName() string }:
		return o.AccessibleName()
	case *canvas.Text:
		return o.Text
	case *widget.RichText:
		if o.Wrapping != fyne.TextWrapOff {
			return o.String()
		}
	}
	return ""
}

func isControl(o fyne.CanvasObject) bool {
	_, tappable := o.(fyne.Tappable)
	return tappable
}

func isDisabled(o fyne.CanvasObject) bool {
	if d, ok := o.(fyne.Disableable); ok {
		return d.Disabled()
	}
	// Fyne's menu rows are of an unexported type, with their item in an exported field.
	if value := reflect.Indirect(reflect.ValueOf(o)); value.Type().Name() == "menuItem" {
		return value.FieldByName("Item").Interface().(*fyne.MenuItem).Disabled
	}
	return false
}
