package viewportpanel

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport"
)

const twoPlaces = `{"format": 1, "places": [{"id": "yard", "objects": [
 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [40, 1, 40]},
 {"id": "crate", "shape": "box", "position": [3, 5, 0]},
 {"id": "ferry", "shape": "box", "position": [-6, 1, 0], "route": {"waypoints": [[4, 0, 0]]}}]},
 {"id": "cellar"}]}`

var expect = sessiontest.Expect

func open(t *testing.T) (*session.Session, *viewport.Viewport) {
	s := sessiontest.Parse(t, twoPlaces)
	Mount(s)
	s.Show(s.ViewportArea())
	return s, widgettest.After[*viewport.Viewport](t, s.ViewportArea(), "Viewport")
}

func TestCommandsChangeTheSettingsAndSwitchesAreRemembered(t *testing.T) {
	s, view := open(t)
	s.Run("tool.rotate")
	s.Run("view.grid")
	s.Run("view.guides")
	now := view.Settings()
	expect(t, "the settings", fmt.Sprint(now.Tool == viewport.Rotate, now.Grid, now.Guides), "true true false")
	expect(t, "the ticks", fmt.Sprint(s.Command("tool.rotate").Checked(), s.Command("tool.move").Checked()), "true false")
	next := rememberedSettings()
	expect(t, "the next start", fmt.Sprint(next.Tool == viewport.Move, next.Grid, next.Guides), "true true false")
}

func TestEachPlaceKeepsItsCamera(t *testing.T) {
	s, view := open(t)
	visit := func(place string) {
		s.Document.ShowPlace(place)
		s.Sync()
	}
	view.SetCamera(presentation.Camera{Eye: presentation.Vec3{0, 6, 8}})
	left := view.Camera()
	visit("cellar")
	view.SetCamera(presentation.Camera{Eye: presentation.Vec3{3, 4, 0}})
	visit("yard")
	for axis, back := range view.Camera().Eye {
		expect(t, "the camera being where it was left", back-left.Eye[axis] < 1e-6 && left.Eye[axis]-back < 1e-6, "true")
	}
}

func TestDropToFloorIsOneStep(t *testing.T) {
	s, _ := open(t)
	expect(t, "available with no selection", s.Available(s.Command("object.drop")), "false")
	s.Select("crate")
	s.Run("object.drop")
	expect(t, "dropped", s.Place().Objects.Get("crate").Position, "[3 0.5 0]")
	sessiontest.Undo(t, s)
	expect(t, "undone", s.Place().Objects.Get("crate").Position, "[3 5 0]")
}

func TestTheSpawnGoesToTheGroundInTheMiddleOfTheView(t *testing.T) {
	s, view := open(t)
	view.SetCamera(presentation.Camera{Eye: presentation.Vec3{8, 5, 12}, Target: presentation.Vec3{8, 0, 7}})
	s.Run("play.spawnHere")
	at := s.Place().Spawn.Position
	expect(t, "the spawn", fmt.Sprintf("%.1f %v %.1f", at[0], at[1] > -0.01 && at[1] < 0.1, at[2]), "8.0 true 7.0")
}

func TestKeysNudgeAndDeselect(t *testing.T) {
	s, view := open(t)
	s.Select("crate")
	view.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageUp})
	expect(t, "raised by one step", s.Place().Objects.Get("crate").Position[1] == 5+view.Settings().MoveStep, "true")
	view.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	expect(t, "after Escape", s.Selection(), "[]")
}

func TestTheScrubberShowsOnlyForWhatMoves(t *testing.T) {
	s, _ := open(t)
	for id, want := range map[string]string{"crate": "false", "ferry": "true", "floor": "false"} {
		s.Select(id)
		expect(t, "the scrubber for the "+id, widgettest.Shows(s.ViewportArea(), "Back to the start"), want)
	}
}
