package graphics

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestTheGatewayIndexFollowsEdits(t *testing.T) {
	w, problems := world.Parse("hub", []byte(`{"format": 1, "places": [{"id": "a"}, {"id": "b"}, {"id": "hub", "objects": [
		{"id": "rock", "shape": "box"},
		{"id": "west", "shape": "box", "gateway": {"place": "b"}},
		{"id": "east", "shape": "box", "gateway": {"place": "a"}},
		{"id": "loop", "shape": "box", "gateway": {"place": "hub"}}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	var index gatewayIndex
	for _, step := range []struct {
		change edit.Op
		want   []string
	}{
		{edit.MoveBy("hub", world.Vec3{1, 0, 0}, "rock"), []string{"b", "a"}},
		{edit.Update("hub", "west", func(o *world.Object) { o.Gateway.Place = "a" }), []string{"a"}},
		{edit.Update("hub", "loop", func(o *world.Object) { o.Gateway.Place = "b" }), []string{"a", "b"}},
		{edit.Delete("hub", "west", "east"), []string{"b"}},
	} {
		var err error
		if w, err = edit.Apply(w, edit.New("", step.change)); err != nil {
			t.Fatal(err)
		}
		if got := index.destinations(w.Place("hub")); !slices.Equal(got, step.want) {
			t.Errorf("the gateways lead to %v, not %v", got, step.want)
		}
	}
	if got := index.destinations(w.Place("a")); len(got) > 0 {
		t.Errorf("a place with no gateway leads to %v", got)
	}
}
