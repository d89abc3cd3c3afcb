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
	switch choice := random.IntN(14); {
	case choice < 2 || node.ID == "":
		_, err = g.Add(pick(random, Offers()).Node, at)
	case choice < 5:
		err = g.Connect(Wire{node.ID, socket})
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
		err = g.Swap(node.ID, pick(random, Offers()).Node.Op)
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
		if g.index(wire.From) < 0 {
			t.Fatalf("the wire %v comes from nowhere", wire)
		}
	}
	if problems := d.Analysis().Problems; len(g.Layout.Cards) != len(g.Cards()) || strings.Contains(problems.Error(), "cycle") {
		t.Fatalf("%d places for %d cards, with the problems %v", len(g.Layout.Cards), len(g.Cards()), problems)
	}
	if problems := surface.Validate(surface.Complete(g.Recipe)); problems.Err() != nil {
		t.Fatalf("cannot be previewed: %v", problems)
	}
}

func TestRandomEditsKeepADraftSoundAndUndoExactly(t *testing.T) {
	for seed := range uint64(30) {
		random, d := rand.New(rand.NewPCG(seed, 0)), newDraft(t)
		states := []string{state(t, d)}
		for range UndoSteps {
			before := d.Applied()
			if d.Apply(func(g *Graph) error { return randomEdit(random, g) }) == nil && d.Applied() != before {
				checkSound(t, d)
				states = append(states, state(t, d))
			}
		}
		if resumed, err := Resume([]byte(state(t, d))); err != nil || state(t, resumed) != state(t, d) {
			t.Fatalf("seed %d: the draft does not resume as it was: %v", seed, err)
		}
		for _, want := range slices.Backward(states) {
			if got := state(t, d); got != want {
				t.Fatalf("seed %d: undo gave\n%s\nwant\n%s", seed, got, want)
			}
			d.Undo()
		}
	}
}
