package projection_test

import (
	"testing"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/world"
)

func TestATimelineIsPreviewedWhileEditing(t *testing.T) {
	w, problems := world.Parse("", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [
	 {"id": "lift", "position": [0, 1, 0], "timeline": {"tracks": [
	  {"field": "position.y", "keys": [{"time": 2, "value": 4}]}, {"field": "scale.x", "keys": [{"time": 2, "value": 3}]}]}},
	 {"id": "deck", "parent": "lift", "shape": "box"}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	projector := projection.New(nil)
	for _, at := range []struct{ seconds, height, width float64 }{{0, 1, 1}, {1, 3, 2}, {2, 5, 3}, {0, 1, 1}} {
		scene, err := projector.Project(projection.Input{World: w, Place: "yard", Time: at.seconds})
		if err != nil {
			t.Fatal(err)
		}
		if matrix, _ := projection.DrawnMatrix(scene, w.Places[0].Objects.Get("deck"), nil); matrix[13] != at.height || matrix[0] != at.width {
			t.Errorf("at %g s the deck is at %g and %g wide", at.seconds, matrix[13], matrix[0])
		}
	}
}
