package draft

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

func pick[T any](random *rand.Rand, from []T) (picked T) {
	if len(from) > 0 {
		picked = from[random.IntN(len(from))]
	}
	return picked
}

func randomEdit(random *rand.Rand, g *Graph) error {
	node, card, at := pick(random, g.Recipe.Nodes), pick(random, g.Cards()), geom.Point{float64(random.IntN(900)), float64(random.IntN(900))}
	socket := Socket{card, pick(random, g.Ports(card)).Name}
	var err error
	switch choice := random.IntN(17); {
	case choice < 2 || node.ID == "":
		_, err = g.Attach(pick(random, g.Offers()), at, Loose{})
	case choice < 5:
		err = g.ConnectCard(node.ID, socket)
	case choice == 5:
		g.Remove(node.ID)
	case choice == 6:
		err = g.Rename(node.ID, pick(random, []string{"a", "b", "noise", "uv2"}))
	case choice == 7:
		_, err = g.Duplicate(g.Upstream([]string{node.ID})...)
	case choice == 8:
		text, _ := g.Copy(node.ID, card)
		_, err = g.Paste(text, at)
	case choice == 9 && len(g.Wires()) > 0:
		err = g.Insert(node.ID, pick(random, g.Wires()).To)
	case choice == 10 && node.Value.Type != surface.Any:
		err = g.SetValue(OwnValue(node.ID), Retyped(node.Value, pick(random, []surface.Type{surface.Float, surface.Vec3})))
	case choice == 11:
		err = g.Swap(node.ID, pick(random, g.Offers()).Node.Op)
	case choice == 13 || choice == 14:
		_, err = g.Collapse("Part", g.Upstream([]string{node.ID})[:1+random.IntN(len(g.Upstream([]string{node.ID})))]...)
	case choice == 15:
		_, err = g.Ungroup(node.ID)
	case choice == 12:
		g.Dissolve(node.ID)
	default:
		g.AddFrame(at, card)
		g.Arrange()
	}
	return err
}

func checkSound(t *testing.T, d *Draft) {
	t.Helper()
	g := d.Graph()
	for _, wire := range g.Wires() {
		if g.index(wire.Source()) < 0 {
			t.Fatalf("the wire %v comes from nowhere", wire)
		}
	}
	if problems := d.Analysis().Problems; len(g.Layout.Cards) != len(g.Cards()) || strings.Contains(problems.Error(), "cycle") {
		t.Fatalf("%d places for %d cards, with the problems %v", len(g.Layout.Cards), len(g.Cards()), problems)
	}
	if problems := surface.Validate(surface.Complete(d.Root().Recipe)); problems.Err() != nil {
		t.Fatalf("cannot be previewed: %v", problems)
	}
}

func TestRandomEditsKeepADraftSoundAndUndoExactly(t *testing.T) {
	for seed := range uint64(16) {
		random, d := rand.New(rand.NewPCG(seed, 0)), newDraft(t)
		var states []string
		for range UndoSteps {
			d.Open(append(slices.Clone(d.Path()[:random.IntN(len(d.Path())+1)]), pick(random, d.Graph().Cards())))
			before, start := d.Applied(), state(t, d)
			if d.Apply(func(g *Graph) error { return randomEdit(random, g) }) == nil && d.Applied() != before {
				checkSound(t, d)
				states = append(states, start)
			}
		}
		if resumed, err := Resume([]byte(state(t, d)), nil); err != nil || state(t, resumed) != state(t, d) {
			t.Fatalf("seed %d: the draft does not resume as it was: %v", seed, err)
		}
		for _, want := range slices.Backward(states) {
			if d.Undo(); state(t, d) != want {
				t.Fatalf("seed %d: undo gave\n%s\nwant\n%s", seed, state(t, d), want)
			}
		}
	}
}
