package session_test

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/edit"
)

func addLights(count int) edit.Transaction {
	lights := make([]*world.Object, count)
	for i := range lights {
		lights[i] = world.NewObject(fmt.Sprint("light", i))
		lights[i].Light = &world.Light{Kind: world.Spot, Intensity: 1, Range: 5, Angle: 40}
	}
	op, _ := edit.PlaceArrangement(&arrangement.Arrangement{Objects: world.NewObjects(lights...)}, "yard", world.Vec3{})
	return edit.New("Paste", op)
}

func TestARefusalOverBudgetSaysByHowMuchAndOffersRoom(t *testing.T) {
	s, _ := open(t)
	expect(t, "whether it was done", s.Apply(addLights(10)), "false")
	dialog := s.Window.Canvas().Overlays().Top()
	expect(t, "the dialog", widgettest.Texts(dialog)[:2], "[Not done: Paste yard would have 10 lights, and has room for 8: that is 2 too many.]")
	widgettest.Tap(t, dialog, session.ExtendTitle)
	expect(t, "the place", []any{s.Place().Budget, s.Place().Usage().Lights, len(s.Selection()), s.State().Document.Undo}, "[extended 10 10 [Paste]]")

	s.Apply(addLights(250))
	if texts := widgettest.Texts(s.Window.Content()); s.Window.Canvas().Overlays().Top() != nil || !slices.Contains(texts, "Delete some, or move them to another place.") {
		t.Errorf("past the extended budget, the window shows %q", texts)
	}
}

func TestToastsFollowTheViewportAndKeepClearOfItsCards(t *testing.T) {
	s := sessiontest.Parse(t, twoPlaces)
	below, card := widgets.Sized(0, 10, widgets.Gap(0, 0)), float32(0)
	s.KeepClear(func() float32 { return card })
	whole := widgets.Frame(nil, s.ViewportArea(), below)
	s.Show(whole)
	s.Window.Resize(fyne.NewSize(1024, 640))
	s.Notify("Saved")
	height := func() float32 {
		shown := widgettest.Shown(s.Window.Content())
		text := shown[slices.IndexFunc(shown, func(o fyne.CanvasObject) bool { return widgettest.Name(o) == "Saved" })]
		return fyne.CurrentApp().Driver().AbsolutePositionForObject(text).Y
	}
	first := height()
	below.Add(widgets.Gap(0, 210))
	widgets.Arrange(whole)
	expect(t, "its rise over a panel", first-height(), "200")
	card = 58
	s.Select("urn")
	expect(t, "its rise over a card too", first-height(), "250")
}
