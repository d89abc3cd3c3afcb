package inspector

import (
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestAShippedLookIsChosenAndTuned(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "a", "shape": "box"}]}]}`)
	view := New(s)
	s.Show(view)
	widgettest.After[*widgets.Choice](t, view, "Look").Tapped(nil)
	widgettest.Tap(t, s.Window.Canvas().Overlays().Top(), "Ink")
	widgettest.After[*controls.Number](t, view, "Width").OnCommit(3)
	look := func() []any {
		own := s.Place().Atmosphere.Look
		return []any{own.Graph, own.Parameters["width"].XYZ[0], own.Parameters["pen"].XYZ[0]}
	}
	sessiontest.Expect(t, "the look", look(), "[ink 3 0]")

	for want, op := range map[string]edit.Op{
		"still the place's look": edit.DeleteRecipe("yard", "ink"),
		"not for a surface":      edit.Update("yard", "a", func(o *world.Object) { o.Material.Graph = "ink" }),
	} {
		if err := s.Document.Apply(edit.New("Refused", op)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	s.Apply(edit.New("Rename", edit.RenameParameters("yard", "ink", edit.Renames{"width": "pen"}), edit.RenameRecipe("yard", "ink", "sketch")))
	sessiontest.Expect(t, "the renamed look", look(), "[sketch 0 3]")
	for range 3 {
		sessiontest.Undo(t, s)
	}
	sessiontest.Expect(t, "after undoing", []any{s.Place().Atmosphere.Look, len(s.Place().SurfaceGraphs)}, "[<nil> 0]")
}
