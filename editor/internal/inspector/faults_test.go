package inspector

import (
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestAnObjectsErrorShowsUntilItIsMended(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "prefabs": {"post": {"objects": [{"id": "pole", "shape": "box"}]}},
		"places": [{"id": "yard", "objects": [{"id": "wood", "scatter": {"prefab": "post", "count": 1000000000}}, {"id": "woodshed"}]}]}`)
	ui, view := sessiontest.NewUIThread(t, s), New(s)
	s.Show(view)
	shown := func() bool {
		return slices.ContainsFunc(widgettest.Texts(view), func(text string) bool { return strings.HasPrefix(text, "It makes nothing") })
	}
	s.Select("woodshed")
	sessiontest.Expect(t, "whether another object shows it", shown(), "false")
	s.Select("wood")
	ui.Await("the error", shown)
	s.Apply(edit.New("Thin", edit.Update("yard", "wood", func(o *world.Object) { o.Scatter.Count = 3 })))
	ui.Await("the error to go", func() bool { return !shown() })
}
