package session_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const twoPlaces = `{"format": 1, "places": [
 {"id": "yard", "objects": [{"id": "urn", "name": "Old urn", "shape": "sphere"}, {"id": "post", "shape": "box"}]},
 {"id": "cellar"}]}`

var expect = sessiontest.Expect

// open returns a session that shows a label, and a function that takes the changes delivered since its last call.
func open(t *testing.T) (s *session.Session, changes func() []string) {
	s = sessiontest.Parse(t, twoPlaces)
	s.Show(container.NewStack(widgets.Caption("The editor")))
	var log []string
	s.OnChange(func(c session.Change) {
		var set []string
		for name, on := range map[string]bool{"opened": c.Opened, "place": c.Place, "world": c.World, "selection": c.Selection} {
			if on {
				set = append(set, name)
			}
		}
		if slices.Sort(set); len(set) > 0 {
			log = append(log, strings.Join(set, "+"))
		}
	})
	return s, func() (taken []string) {
		taken, log = log, nil
		return taken
	}
}

func TestTheSelectionHoldsOnlyWhatExists(t *testing.T) {
	s, changes := open(t)
	s.Select("urn", "ghost", "post", "urn")
	expect(t, "the selection", s.Selection(), "[urn post]")
	s.Toggle("urn")
	s.Toggle("urn")
	expect(t, "after toggling twice", s.Selection(), "[post urn]")
	changes()

	s.Select("post", "urn")
	expect(t, "selecting the same again", changes(), "[]")
	s.Apply(edit.New("Delete", edit.Delete("yard", "urn")))
	expect(t, "after a deletion", fmt.Sprint(s.Selection(), changes()), "[post] [selection+world]")
	s.Document.ShowPlace("cellar")
	s.Sync()
	expect(t, "in another place", fmt.Sprint(s.Selection(), changes()), "[] [place+selection+world]")
}

func TestAChangeMadeByAListenerComesAfterTheRound(t *testing.T) {
	s, _ := open(t)
	var order []string
	s.OnChange(func(c session.Change) {
		if order = append(order, fmt.Sprint("first ", c.Selection)); c.World {
			s.Select("post")
		}
	})
	s.OnChange(func(c session.Change) { order = append(order, fmt.Sprint("second ", c.Selection)) })
	s.Apply(edit.New("Move", edit.Update("yard", "urn", func(o *world.Object) { o.Position[0] = 1 })))
	expect(t, "the calls", strings.Join(order, ", "), "first false, second false, first true, second true")
}

func TestARefusedEditEndsItsPreviewAndIsExplainedByName(t *testing.T) {
	s, _ := open(t)
	weigh := func(mass float64) edit.Transaction {
		return edit.New("Weigh", edit.Update("yard", "urn", func(o *world.Object) { o.Mass = mass }))
	}
	if err := s.Document.Preview(weigh(5)); err != nil {
		t.Fatal(err)
	}
	s.Sync()
	expect(t, "the previewed mass", s.Place().Objects.Get("urn").Mass, "5")
	expect(t, "applied", s.Apply(weigh(-1)), "false")
	expect(t, "the mass", s.Place().Objects.Get("urn").Mass, "20")
	if said := strings.Join(widgettest.Texts(s.Window.Content()), " "); !strings.Contains(said, "Not done: Weigh Old urn › mass: Must be from") {
		t.Errorf("the window says %q", said)
	}
}

func TestCommandsFollowTheirConditionsAndWaitBehindAPage(t *testing.T) {
	s, _ := open(t)
	var ran []string
	command := func(id string, c session.Command) session.Command {
		c.ID, c.Run = id, func() { ran = append(ran, id) }
		return c
	}
	s.Register(command("selected", session.Command{Enabled: s.HasSelection}), command("anywhere", session.Command{Anywhere: true}))
	button := s.Button("selected")
	tryAll := func() {
		test.Tap(button)
		s.Run("anywhere")
		s.Run("unknown")
	}
	s.Refresh()
	tryAll()
	expect(t, "with no selection", fmt.Sprint(button.Disabled(), ran), "true [anywhere]")
	s.Select("urn")
	tryAll()
	expect(t, "with one", fmt.Sprint(button.Disabled(), ran), "false [anywhere selected anywhere]")
	ran = nil
	s.Cover(widgets.Caption("A page"))
	tryAll()
	expect(t, "behind a page", fmt.Sprint(button.Disabled(), ran), "true [anywhere]")
}

func TestHalfTypedTextGoesToTheObjectsItWasTypedFor(t *testing.T) {
	s, _ := open(t)
	field, committedFor := widgets.NewEntry(""), ""
	field.OnCommit = func(text string) { committedFor = fmt.Sprint(text, s.Selection()) }
	s.Show(field)
	s.Select("urn")
	s.Window.Canvas().Focus(field)
	field.TypedRune('x')
	s.Select("post")
	expect(t, "the commit", committedFor, "x[urn]")
}

func TestEveryGuardMustAgree(t *testing.T) {
	s, _ := open(t)
	var waiting []func()
	for range 2 {
		s.Guard(func(proceed func()) { waiting = append(waiting, proceed) })
	}
	passed := false
	s.PassGuards(func() { passed = true })
	expect(t, "before any answer", fmt.Sprint(len(waiting), passed), "1 false")
	waiting[0]()
	expect(t, "after one", fmt.Sprint(len(waiting), passed), "2 false")
	waiting[1]()
	expect(t, "after both", passed, "true")
}

// forgetfulApp counts requests for a frame. Like Fyne after an object has been hidden for a minute, it does not know
// which canvas an object is on.
type forgetfulApp struct {
	fyne.App
	frames *int
}

type forgetfulDriver struct {
	fyne.Driver
	frames *int
}

type countingWindow struct {
	fyne.Window
	frames *int
}

type countingCanvas struct {
	fyne.Canvas
	frames *int
}

func (a forgetfulApp) Driver() fyne.Driver                            { return forgetfulDriver{a.App.Driver(), a.frames} }
func (forgetfulDriver) CanvasForObject(fyne.CanvasObject) fyne.Canvas { return nil }
func (d forgetfulDriver) AllWindows() []fyne.Window {
	return []fyne.Window{countingWindow{d.Driver.AllWindows()[0], d.frames}}
}
func (w countingWindow) Canvas() fyne.Canvas { return countingCanvas{w.Window.Canvas(), w.frames} }
func (c countingCanvas) SetDirty()           { *c.frames++ }

func TestADoubleClickThatUncoversPressesNothingBeneath(t *testing.T) {
	s, _ := open(t)
	pressed := 0
	widgets.NewButton(nil, "Use recipe", s.Cover(widgets.Caption("A page"))).Tapped(&fyne.PointEvent{})
	play := widgets.NewButton(nil, "Play", func() { pressed++ })
	play.Tapped(&fyne.PointEvent{})
	play.Tapped(&fyne.PointEvent{})
	expect(t, "presses by the second and third clicks", pressed, "1")
}

func TestCoveringAndUncoveringEachAskForAFrame(t *testing.T) {
	s, _ := open(t)
	frames := 0
	fyne.SetCurrentApp(forgetfulApp{fyne.CurrentApp(), &frames})
	uncover := s.Cover(widgets.Caption("A page"))
	expect(t, "covered", fmt.Sprint(widgettest.Texts(s.Window.Content()), frames > 0), "[A page] true")
	frames = 0
	uncover()
	expect(t, "uncovered", fmt.Sprint(widgettest.Texts(s.Window.Content()), frames > 0), "[The editor] true")
}
