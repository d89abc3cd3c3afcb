package edit_test

import (
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestAnAmendedStepIsUndoneWholeAfterAReopening(t *testing.T) {
	start, _ := world.Parse("", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [{"id": "box", "shape": "box"}]}]}`))
	h := edit.NewHistory(start)
	move := func(axis int, amends *world.World) {
		tx := edit.New("Move", edit.Update("yard", "box", func(o *world.Object) { o.Position[axis] = 1 }))
		tx.Amends = amends
		var err error
		if h, err = h.Apply(tx); err != nil {
			t.Fatal(err)
		}
	}
	move(0, start)
	stale := h.World()
	move(1, stale)
	move(2, stale)
	data, err := h.Marshal("stamp")
	if err == nil {
		h, err = edit.ParseHistory(data, h.World(), "stamp")
	}
	for _, want := range []world.Vec3{{1, 1, 0}, {}} {
		if err == nil {
			h, err = h.Undo()
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := h.World().Places[0].Objects.Get("box").Position; got != want {
			t.Errorf("undone to %v, want %v", got, want)
		}
	}
}
