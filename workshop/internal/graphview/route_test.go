package graphview

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

func TestNoWireOfTheGalleryPassesBehindACard(t *testing.T) {
	test.NewTempApp(t)
	for _, entry := range assets.Gallery() {
		recipe, problems := surface.Parse(entry.ID, entry.Source)
		if recipe == nil {
			t.Fatal(problems)
		}
		v := New(editstate.New(draft.New(recipe, draft.View{}, nil)), Hooks{})
		if len(v.backdrop.strokes) != len(v.wires) {
			t.Fatalf("%s: %d of %d wires are drawn", entry.ID, len(v.backdrop.strokes), len(v.wires))
		}
		for _, s := range v.backdrop.strokes {
			if at := slices.IndexFunc(v.stack, func(c *card) bool { return s.crosses(c.rect().Grown(-2)) }); at >= 0 {
				t.Errorf("%s: the wire %v passes behind %s", entry.ID, s.wire, v.stack[at].id)
			}
		}
	}
}

func TestAWireTakesNoDetourThatIsNeedlessOrTooLong(t *testing.T) {
	from, to := geom.Point{0, 0}, geom.Point{600, 0}
	for name, c := range map[string]struct {
		top, bottom float64
		lanes       int
	}{"beside": {20, 120, 0}, "in the way": {-20, 80, 1}, "a wall": {-900, 900, 0}} {
		card := geom.Rect{Min: geom.Point{200, c.top}, Max: geom.Point{340, c.bottom}}
		if got := routeAround(from, to, "noise", []geom.Rect{card}); got.count != c.lanes {
			t.Errorf("%s: got the lanes %v, want %d", name, got.lanes[:got.count], c.lanes)
		}
	}
}
