package objects

import (
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestTheAddMenuHasACar(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard"}]}`)
	s.DropPoint = func() world.Vec3 { return world.Vec3{5, 0, 0} }
	RegisterAdd(s)
	s.Run("add.car")
	if added := s.Selected(); len(added) != 1 || added[0].Vehicle == nil {
		t.Errorf("the selection is %v", s.Selection())
	}
}

func TestBuryingTheSpawnIsAProblemUntilItIsUndone(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "rock", "shape": "box", "position": [5, 0.5, 0]}]}]}`)
	await := func(met func(*engine.State) bool) {
		if _, err := s.Engine.Await(t.Context(), met); err != nil {
			t.Fatal(err)
		}
	}
	s.Apply(edit.New("Move", edit.MoveBy("yard", world.Vec3{-5, 0, 0}, "rock")))
	await(func(now *engine.State) bool {
		return len(now.Problems) == 1 && strings.Contains(now.Problems[0].Message, `inside "rock"`)
	})
	sessiontest.Undo(t, s)
	await(func(now *engine.State) bool { return len(now.Problems) == 0 })
}
