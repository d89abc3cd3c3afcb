package draft

import (
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

func checkNoOverlap(t *testing.T, name string, g *Graph) {
	t.Helper()
	cards := g.Cards()
	for i, a := range cards {
		for _, b := range cards[:i] {
			if g.Rect(a).Overlaps(g.Rect(b)) {
				t.Errorf("%s: %s covers %s", name, a, b)
			}
		}
	}
}

func TestArrangedCardsAreApartAndTheirWiresRunForwards(t *testing.T) {
	for _, entry := range assets.Gallery() {
		g := New(parse(t, entry.Source), View{}, nil).Graph()
		checkNoOverlap(t, entry.ID, g)
		for _, wire := range g.Wires() {
			if g.Rect(wire.Source()).Max[0] >= g.Rect(wire.To.Card).Min[0] {
				t.Errorf("%s: the wire %v runs backwards", entry.ID, wire)
			}
		}
	}
}

func TestARememberedLayoutMakesRoomForNodesAddedElsewhere(t *testing.T) {
	remembered := newDraft(t).Graph().Layout.clone()
	delete(remembered.Cards, "moss")
	remembered.Cards["gone"], remembered.Cards["zero"] = geom.Point{}, geom.Point{700, 700}
	g := New(parse(t, []byte(mossy)), View{Layout: remembered}, nil).Graph()
	checkNoOverlap(t, "settled", g)
	if _, kept := g.Layout.Cards["gone"]; kept || len(g.Layout.Cards) != len(g.Cards()) || g.Layout.Cards["zero"] != remembered.Cards["zero"] {
		t.Errorf("the cards are at %v", g.Layout.Cards)
	}
}

func TestAFrameCarriesWhatLiesInIt(t *testing.T) {
	d := newDraft(t)
	before, by := d.Graph().Layout.Cards, geom.Point{30, -500}
	apply(t, d, func(g *Graph) error {
		g.Move(by, g.AddFrame(geom.Point{}, "moss"), "moss")
		return nil
	})
	if after := d.Graph().Layout.Cards; after["moss"] != before["moss"].Add(by) || after["stone"] != before["stone"] {
		t.Errorf("moss went from %v to %v, and stone from %v to %v", before["moss"], after["moss"], before["stone"], after["stone"])
	}
}

func TestATripleIsAColourOnlyWhereItPaints(t *testing.T) {
	d := newDraft(t)
	apply(t, d, func(g *Graph) error {
		if _, err := g.Add(surface.Node{ID: "domain", Op: "constant", Value: surface.Triple(0.5, 0.2, 0.1)}, geom.Point{}); err != nil {
			return err
		}
		return g.Connect(Wire{"domain", Socket{"u", "a"}})
	})
	if g := d.Graph(); !g.Span(OwnValue("moss")).Color || g.Span(OwnValue("domain")).Color {
		t.Errorf("moss is %+v, and domain %+v", g.Span(OwnValue("moss")), g.Span(OwnValue("domain")))
	}
}
