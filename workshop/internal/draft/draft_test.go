package draft

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

const mossy = `{"format": 1,
 "nodes": [
  {"id": "uv", "op": "input", "source": "uv"},
  {"id": "u", "op": "channel", "a": "uv", "axis": "x"},
  {"id": "amount", "op": "constant", "value": 0.5},
  {"id": "cover", "op": "multiply", "a": "u", "b": "amount"},
  {"id": "stone", "op": "constant", "value": [0.6, 0.6, 0.5]},
  {"id": "moss", "op": "constant", "value": [0.1, 0.3, 0.1]},
  {"id": "blend", "op": "mix", "a": "stone", "b": "moss", "factor": "cover"},
  {"id": "rough", "op": "sin", "a": "amount"},
  {"id": "zero", "op": "constant", "value": 0},
  {"id": "glow", "op": "input", "source": "emission"}],
 "outputs": {"color": "blend", "roughness": "rough", "metalness": "zero", "emission": "glow"}}`

func parse(t *testing.T, source []byte) *surface.Recipe {
	t.Helper()
	recipe, problems := surface.Parse("", source)
	if recipe == nil {
		t.Fatal(problems)
	}
	return recipe
}

func newDraft(t *testing.T) *Draft {
	t.Helper()
	return New(parse(t, []byte(mossy)), View{}, nil)
}

func apply(t *testing.T, d *Draft, edit Edit) {
	t.Helper()
	if err := d.Apply(edit); err != nil {
		t.Fatal(err)
	}
}

func remove(ids ...string) Edit {
	return func(g *Graph) error {
		g.Remove(ids...)
		return nil
	}
}

func setNumber(node string, x float64) Edit {
	return func(g *Graph) error { return g.SetValue(OwnValue(node), surface.Number(x)) }
}

func add(op surface.Op) Edit {
	return func(g *Graph) error {
		_, err := g.Add(surface.NewNode(string(op), op), geom.Point{})
		return err
	}
}

// state is the bytes of the recipe and of its layout.
func state(t interface{ Fatal(...any) }, d *Draft) string {
	data, err := d.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// refused checks that an edit fails with a message, and leaves no trace.
func refused(t *testing.T, d *Draft, message string, edit Edit) {
	t.Helper()
	before, steps := state(t, d), len(d.undo)
	if err := d.Apply(edit); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want one with %q", err, message)
	}
	if state(t, d) != before || len(d.undo) != steps {
		t.Errorf("the edit refused for %q changed the draft", message)
	}
}

func TestUndoAndRedoGiveTheSameBytesEveryTime(t *testing.T) {
	d := newDraft(t)
	states := []string{state(t, d)}
	for _, edit := range []Edit{
		func(g *Graph) error { return g.Rename("amount", "share") },
		func(g *Graph) error { return g.SetValue(OwnValue("share"), surface.Triple(1, 2, 3)) },
		remove("rough"),
	} {
		apply(t, d, edit)
		states = append(states, state(t, d))
	}
	for round := range 20 {
		for step, at := range []int{2, 1, 0, 1, 2, 3} {
			if step < 3 {
				d.Undo()
			} else {
				d.Redo()
			}
			if state(t, d) != states[at] {
				t.Fatalf("round %d: state %d is now\n%s\nand was\n%s", round, at, state(t, d), states[at])
			}
		}
		wired, problems := d.Graph().Link(Socket{"cover", "b"}).Node, d.Analysis().Nodes["blend"].Problems
		if wired != "share" || problems.Err() == nil {
			t.Fatalf("round %d: the mistyped wire comes from %q, with the problems %v", round, wired, problems)
		}
	}
}

func TestSixtyStepsCanBeUndone(t *testing.T) {
	d := newDraft(t)
	for i := 1; i <= 64; i++ {
		apply(t, d, setNumber("amount", float64(i)))
	}
	steps := 0
	for ; d.CanUndo(); steps++ {
		d.Undo()
	}
	if value := d.Graph().Value(OwnValue("amount")); steps != 60 || value != surface.Number(4) {
		t.Errorf("%d steps led back to %v, want 60 and 4", steps, value)
	}
	if apply(t, d, setNumber("amount", 0)); d.CanRedo() {
		t.Error("a new edit left steps to redo")
	}
}

func TestTheDraftIsIsolated(t *testing.T) {
	recipe := parse(t, []byte(mossy))
	before, d := surface.Marshal(recipe), New(recipe, View{}, nil)
	apply(t, d, remove("blend"))
	if !d.Changed() || !bytes.Equal(surface.Marshal(recipe), before) {
		t.Errorf("changed: %v; the recipe that was given is now\n%s", d.Changed(), surface.Marshal(recipe))
	}
	if d.Undo(); d.Changed() {
		t.Error("a draft that was undone counts as changed")
	}
}

func TestAScrubIsOneStepOrNone(t *testing.T) {
	d := newDraft(t)
	scrub := func() {
		for i := 1; i <= 200; i++ {
			if err := d.Try(setNumber("amount", float64(i)/200)); err != nil {
				t.Fatal(err)
			}
		}
	}
	scrub()
	if d.Abandon(); d.CanUndo() || d.Graph().Value(OwnValue("amount")) != surface.Number(0.5) {
		t.Fatal("an abandoned scrub left a trace")
	}
	scrub()
	shown := d.Graph().Recipe
	if apply(t, d, setNumber("amount", 1)); len(d.undo) != 1 || d.Graph().Recipe != shown {
		t.Errorf("%d steps, want 1, with the recipe that was last previewed", len(d.undo))
	}
}

func TestViewStateNeverTouchesTheRecipe(t *testing.T) {
	d := newDraft(t)
	recipe := d.Graph().Recipe
	apply(t, d, func(g *Graph) error {
		g.Move(geom.Point{40, 900}, "blend")
		frame := g.AddFrame(geom.Point{}, "stone", "moss")
		g.AddNote(geom.Point{})
		g.Arrange()
		return g.SetText(frame, "Colours")
	})
	if d.Graph().Recipe != recipe || d.Changed() || !d.CanUndo() {
		t.Errorf("same recipe: %v, changed: %v, can undo: %v", d.Graph().Recipe == recipe, d.Changed(), d.CanUndo())
	}
}

func TestRemovingANodeClearsItsWiresAndNothingElse(t *testing.T) {
	d := newDraft(t)
	before := d.Graph()
	apply(t, d, remove("cover"))
	want := slices.DeleteFunc(before.Wires(), func(w Wire) bool { return w.From == "cover" || w.To.Card == "cover" })
	if got := d.Graph().Wires(); !slices.Equal(got, want) || len(d.Graph().Recipe.Nodes) != len(before.Recipe.Nodes)-1 {
		t.Errorf("got %d nodes with the wires %v, want %v", len(d.Graph().Recipe.Nodes), got, want)
	}
	if unused := slices.Sorted(slices.Values(d.Analysis().Unused)); !slices.Equal(unused, []string{"u", "uv"}) {
		t.Errorf("unused: %v", unused)
	}
}

func TestWiresOfTheWrongTypeAndCyclesAreRefused(t *testing.T) {
	d := newDraft(t)
	connect := func(from, card, port string) Edit {
		return func(g *Graph) error { return g.Connect(Wire{from, Socket{card, port}}) }
	}
	refused(t, d, "float", connect("stone", Output, "roughness"))
	refused(t, d, "cycle", connect("blend", "u", "a"))
	if got, want := d.Graph().Sources(Socket{"u", "a"}), []string{"amount", "glow", "moss", "rough", "stone", "uv", "zero"}; !slices.Equal(got, want) {
		t.Errorf("the menu offers %v, want %v", got, want)
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	d := newDraft(t)
	refused(t, d, "another node", func(g *Graph) error { return g.Rename("moss", "stone") })
	for _, name := range []string{"", "2moss", "mo ss", "мох", Output, strings.Repeat("m", 49)} {
		refused(t, d, "a name is", func(g *Graph) error { return g.Rename("moss", name) })
	}
}

func TestFormatTwoIsTakenOnOnlyWhileNeeded(t *testing.T) {
	d := newDraft(t)
	if apply(t, d, add("sin")); d.Graph().Recipe.Format != 1 {
		t.Error("a format 1 node raised the format")
	}
	if apply(t, d, add("ramp")); d.Graph().Recipe.Format != 2 {
		t.Error("a format 2 node did not raise the format")
	}
	if apply(t, d, remove("ramp")); d.Graph().Recipe.Format != 1 {
		t.Error("the format stayed raised")
	}
}

func TestPastedNodesGetNewIDsAndKeepTheirInnerWires(t *testing.T) {
	d := newDraft(t)
	before := state(t, d)
	text, err := d.Graph().Copy("stone", "moss", "blend")
	if err != nil {
		t.Fatal(err)
	}
	apply(t, d, func(g *Graph) error {
		added, err := g.Paste(text, geom.Point{})
		if slices.Sort(added); !slices.Equal(added, []string{"blend2", "moss2", "stone2"}) {
			t.Errorf("added %v", added)
		}
		return err
	})
	for socket, want := range map[Socket]string{
		{"blend2", "a"}: "stone2", {"blend2", "b"}: "moss2", {"blend2", "factor"}: "", {"blend", "a"}: "stone", {Output, "color"}: "blend",
	} {
		if got := d.Graph().Link(socket).Node; got != want {
			t.Errorf("%v is fed by %q, want %q", socket, got, want)
		}
	}
	if d.Undo(); state(t, d) != before {
		t.Error("one undo did not take the paste back")
	}
}

func TestDuplicatesKeepTheWiresFromOutside(t *testing.T) {
	d := newDraft(t)
	apply(t, d, func(g *Graph) error {
		_, err := g.Duplicate("blend", "moss")
		return err
	})
	if copied, _ := d.Graph().Node("blend2"); copied.A.Node != "stone" || copied.B.Node != "moss2" || copied.Factor.Node != "cover" {
		t.Errorf("the copy reads %q, %q and %q", copied.A.Node, copied.B.Node, copied.Factor.Node)
	}
}

func paste(text string) Edit {
	return func(g *Graph) error {
		_, err := g.Paste([]byte(text), geom.Point{})
		return err
	}
}

func TestAPasteThatDoesNotFitSaysByHowMuch(t *testing.T) {
	many := func(count int, op string) string {
		nodes := make([]string, count)
		for i := range nodes {
			nodes[i] = fmt.Sprintf(`{"id": "n%d", "op": %q}`, i, op)
		}
		return `{"format": 1, "nodes": [` + strings.Join(nodes, ",") + `]}`
	}
	d := newDraft(t)
	refused(t, d, "4099 nodes, 3 over the limit of 4096", paste(many(4089, "fract")))
	refused(t, d, "cost 16400, 16 over the limit of 16384", paste(many(683, "noise")))
	apply(t, d, paste(many(500, "fract")))
}

func TestOnlyNodesCanBePasted(t *testing.T) {
	d := newDraft(t)
	refused(t, d, "no recipe nodes", paste(""))
	refused(t, d, "no recipe nodes", paste("Dear diary"))
	refused(t, d, "sparkle", paste(`{"format": 1, "nodes": [{"id": "a", "op": "sparkle"}]}`))
	refused(t, d, "two nodes", paste(`{"format": 1, "nodes": [{"id": "a", "op": "sin"}, {"id": "a", "op": "sin"}]}`))
	refused(t, d, "8 MiB", paste(strings.Repeat(" ", 9<<20)))
	if apply(t, d, paste("\ufeff// a whole file\r\n"+mossy)); len(d.Graph().Recipe.Nodes) != 20 {
		t.Errorf("pasting a recipe file gave %d nodes, want 20", len(d.Graph().Recipe.Nodes))
	}
}

func TestANodeDroppedOnAWireGoesBetweenItsEnds(t *testing.T) {
	d := newDraft(t)
	apply(t, d, add("saturate"))
	apply(t, d, add("ramp"))
	on := Socket{"blend", "factor"}
	refused(t, d, "does not fit", func(g *Graph) error { return g.Insert("ramp", on) })
	apply(t, d, func(g *Graph) error { return g.Insert("saturate", on) })
	if g := d.Graph(); g.Link(on).Node != "saturate" || g.Link(Socket{"saturate", "a"}).Node != "cover" {
		t.Errorf("the wires are %v", g.Wires())
	}
}

func TestSwappingAnOperationKeepsTheWires(t *testing.T) {
	d := newDraft(t)
	wires := d.Graph().Wires()
	apply(t, d, func(g *Graph) error { return g.Swap("cover", "add") })
	if node, _ := d.Graph().Node("cover"); node.Op != "add" || !slices.Equal(d.Graph().Wires(), wires) {
		t.Errorf("got %s with the wires %v", node.Op, d.Graph().Wires())
	}
	refused(t, d, "no port", func(g *Graph) error { return g.Swap("cover", "sin") })
	refused(t, d, "vec3", func(g *Graph) error { return g.Swap("rough", "combine") })
}

func TestDissolvingANodeJoinsItsWires(t *testing.T) {
	d := newDraft(t)
	apply(t, d, func(g *Graph) error {
		g.Dissolve("cover", "u", "rough")
		return nil
	})
	// Nothing that fed u is a number, so the factor is left open.
	if g := d.Graph(); g.Link(Socket{Output, "roughness"}).Node != "amount" || g.Link(Socket{"blend", "factor"}).Node != "" {
		t.Errorf("the wires are %v", g.Wires())
	}
}

func TestRangesAreRoundedOutwards(t *testing.T) {
	for want, span := range map[string][2]float64{
		"0…1": {0, 1}, "0.12…0.35": {0.129, 0.341}, "−0.01…0": {-0.0004, 0}, "±1.9": {-1.9, 1.9}, "0…0.3": {0, float64(float32(0.3))},
		"−130…∞": {-121, 1e12}, "2.65": {2.65, 2.65},
	} {
		low, high := span[0], span[1]
		if got := RangeText(surface.Range{Min: [3]float64{low, low, low}, Max: [3]float64{high, high, high}}); got != want {
			t.Errorf("%v is written %q, want %q", span, got, want)
		}
	}
}

func TestALooseWireIsOfferedOnlyNodesThatFit(t *testing.T) {
	g := newDraft(t).Graph()
	for _, c := range []struct {
		loose       Loose
		fits, unfit string
	}{
		{Loose{From: "uv"}, "noise", "combine"},
		{Loose{From: "amount"}, "noise", "number"},
		{Loose{To: Socket{Output, "roughness"}}, "time", "normal"},
	} {
		var ids []string
		for _, offer := range g.Fitting(g.Offers(), c.loose) {
			ids = append(ids, offer.Node.ID)
		}
		if !slices.Contains(ids, c.fits) || slices.Contains(ids, c.unfit) {
			t.Errorf("%v is offered %v, want %s and not %s", c.loose, ids, c.fits, c.unfit)
		}
	}
}

func TestEveryOperationIsOfferedWithHelpAndFoundByItsTitle(t *testing.T) {
	offered, offers := map[string]bool{}, newDraft(t).Graph().Offers()
	for _, offer := range offers {
		offered[string(offer.Node.Op)] = true
		if found := Search(offers, offer.Title); offer.Help == "" || len(found) == 0 || found[0].Title != offer.Title {
			t.Errorf("%q has the help %q, and its title finds %v", offer.Title, offer.Help, found)
		}
	}
	if len(offered) != len(surface.OperationsFor(surface.SurfaceKind)) {
		t.Errorf("%d of %d operations are offered", len(offered), len(surface.OperationsFor(surface.SurfaceKind)))
	}
	if found := Search(offers, "COLOR ramp"); len(found) == 0 || found[0].Node.Op != "ramp" {
		t.Errorf("the other spelling finds %v", found)
	}
}

func TestRampStopsStaySortedAndWithinTheirLimits(t *testing.T) {
	d := newDraft(t)
	apply(t, d, add("ramp"))
	refused(t, d, "at least 2", func(g *Graph) error { return g.RemoveStop("ramp", 0) })
	addStop := func(g *Graph) error {
		_, err := g.AddStop("ramp", 0.25)
		return err
	}
	for range surface.MaxStops - 2 {
		apply(t, d, addStop)
	}
	refused(t, d, "at most 32", addStop)
	apply(t, d, func(g *Graph) error {
		index, err := g.MoveStop("ramp", 0, 0.5)
		if index != surface.MaxStops-2 {
			t.Errorf("the moved stop is number %d, want the last but one", index)
		}
		return err
	})
}

func TestThePinnedDraftResumesHalfWired(t *testing.T) {
	pinned, err := os.ReadFile("../../../testdata/formats/workshop-draft-1.json")
	if err != nil {
		t.Fatal(err)
	}
	d, err := Resume(pinned, nil)
	if err != nil {
		t.Fatal(err)
	}
	if state(t, d) != string(pinned) || !d.Changed() || d.Analysis().Problems.Err() == nil {
		t.Errorf("changed: %v, problems: %v, written again as\n%s", d.Changed(), d.Analysis().Problems, state(t, d))
	}
	if d.Undo(); d.Changed() {
		t.Error("one undo did not lead back to the original")
	}
	if _, err := Resume(pinned[:len(pinned)/2], nil); err == nil {
		t.Error("half a draft was accepted")
	}
}

func TestThePinnedViewIsReadAndWrittenAlike(t *testing.T) {
	pinned, err := os.ReadFile("../../../testdata/formats/workshop-view-1.json")
	if err != nil {
		t.Fatal(err)
	}
	view, err := ParseView(pinned)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := view.Marshal(); !bytes.Equal(again, pinned) || view.Zoom != 0.75 {
		t.Errorf("written again as\n%s", again)
	}
}
