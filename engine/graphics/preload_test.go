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

func TestPreloadingGoesOnToUnvisitedPlacesWhenIdleAndKeepsToItsBudget(t *testing.T) {
	w, problems := world.Parse("hub", []byte(`{"format": 1, "places": [{"id": "seen"}, {"id": "huge"}, {"id": "far"}, {"id": "next"},
		{"id": "hub", "objects": [{"id": "door", "shape": "box", "gateway": {"place": "next"}}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	p := preloads{active: map[string]*preloader{}, bytes: map[string]int{}, visited: map[string]bool{}}
	p.want(w, "seen", nil)
	p.want(w, "hub", nil)
	loaded := func(place string, bytes int) {
		p.active[place] = &preloader{sceneLink: &sceneLink{connection: connection{settled: 1, bytes: bytes}}}
	}
	expect := func(idle bool, want ...string) {
		t.Helper()
		if got := p.admitted(idle); !slices.Equal(got, want) {
			t.Fatalf("idle %v: it loads %v, not %v", idle, got, want)
		}
	}
	expect(true, "next")
	loaded("next", preloadBudget/2)
	expect(false, "next")
	expect(true, "next", "huge")
	loaded("huge", preloadBudget)
	expect(true, "next", "far")
	delete(p.active, "huge")
	loaded("far", preloadBudget/2)
	expect(true, "next", "far")
	loaded("next", preloadBudget/2+1)
	expect(true, "next")
}
