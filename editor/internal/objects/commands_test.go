package objects

import (
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const twoPosts = `{"format": 1, "places": [{"id": "yard", "objects": [
 {"id": "a", "shape": "box", "position": [4, 2, 0], "scale": [1, 2, 1]}, {"id": "b", "shape": "box", "position": [8, 3, 0], "scale": [1, 4, 1]}]}]}`

func TestDuplicateRepeatsTheLastOffset(t *testing.T) {
	s := sessiontest.Parse(t, twoPosts)
	RegisterEdits(s)
	s.Select("a")
	s.Run("edit.duplicate")
	s.Apply(edit.New("Move", edit.MoveBy("yard", world.Vec3{0, 0, 2}, s.Selection()...)))
	s.Run("edit.duplicate")
	s.Run("edit.duplicate")
	sessiontest.Expect(t, "the third copy", s.Selected()[0].Position, "[4 2 6]")
	s.Select("b")
	s.Run("edit.duplicate")
	sessiontest.Expect(t, "a copy of something else", s.Selected()[0].Position, "[8 3 0]")
}

func TestAGroupsPivotStartsAtItsBase(t *testing.T) {
	s := sessiontest.Parse(t, twoPosts)
	RegisterEdits(s)
	s.Select("a", "b")
	s.Run("object.group")
	sessiontest.Expect(t, "the pivot", s.Selected()[0].Position, "[6 1 0]")
	s.Run("object.pivot.top")
	sessiontest.Expect(t, "the pivot", s.Selected()[0].Position, "[6 5 0]")
	sessiontest.Expect(t, "a member", s.Place().WorldMatrix("a").Col(3), "[4 2 0 1]")
}
