package status

import (
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestInstancesThatDoNotFitAreOfferedRoom(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "prefabs": {"lamp": {"objects": [{"id": "a", "light": {}}, {"id": "b", "light": {}}, {"id": "c", "light": {}}]}},
		"places": [{"id": "yard", "objects": [{"id": "first", "prefab": "lamp"}, {"id": "second", "prefab": "lamp"}]}]}`)
	thread := sessiontest.NewUIThread(t, s)
	RegisterBudget(s)
	s.Show(widgets.Gap(0, 0))
	op, _ := edit.AddInstance("yard", "lamp", world.Vec3{})
	s.Apply(edit.New("Add lamp", op))
	thread.Await("the offer", func() bool {
		return strings.Contains(strings.Join(widgettest.Texts(s.Window.Content()), " "), "yard would have 9 lights, and has room for 8: that is 1 too many.")
	})
	widgettest.Tap(t, s.Window.Content(), session.ExtendTitle)
	sessiontest.Expect(t, "the lights drawn", s.State().Scene.Usage().Lights, "9")
}
