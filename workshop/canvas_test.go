package workshop

import (
	"bytes"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

func (r *rig) finish() (*surface.Recipe, []byte) {
	r.t.Helper()
	recipe, err := r.Finish()
	if err != nil {
		r.t.Fatal(err)
	}
	view, err := r.View()
	if err != nil {
		r.t.Fatal(err)
	}
	return recipe, view
}

func (r *rig) doubleClick(at fyne.Position) {
	r.click(emptySpot, desktop.MouseButtonPrimary, 0) // The last click may have been here, a moment ago.
	r.click(at, desktop.MouseButtonPrimary, 0)
	r.click(at, desktop.MouseButtonPrimary, 0)
}

func (r *rig) between(from, to string) fyne.Position {
	a, b := r.at(from), r.at(to)
	return fyne.NewPos((a.X+b.X)/2, (a.Y+b.Y)/2)
}

func TestUnusedNodesNeverBlockFinishingAndComeBack(t *testing.T) {
	r := newRig(t, nil)
	before := surface.Marshal(r.Recipe())
	r.add("mix")
	r.drag(r.at("moss result"), r.at("mix input a"))
	r.add("checker")
	recipe, view := r.finish()
	if !bytes.Equal(surface.Marshal(recipe), before) {
		t.Fatalf("the stored recipe became\n%s", surface.Marshal(recipe))
	}
	again := newRig(t, view)
	again.expectWire("moss", "mix", "a")
	if again.Changed() || again.at("checker card") != r.at("checker card") {
		t.Errorf("changed: %v; the checker is at %v, and was at %v", again.Changed(), again.at("checker card"), r.at("checker card"))
	}
	again.status.unused.Tapped(nil)
	if _, view = again.finish(); newRig(t, view).shows("mix card") {
		t.Error("a removed node came back")
	}
}

func TestASecondPasteCoversNothing(t *testing.T) {
	r := newRig(t, nil)
	r.state.Select("stone", "moss", "blend")
	r.command("copy").Run()
	for range 3 {
		r.command("paste").Run()
	}
	graph := r.state.Graph()
	cards := graph.Cards()
	for i, card := range cards {
		if covered := slices.IndexFunc(cards[:i], func(other string) bool { return graph.Rect(other).Overlaps(graph.Rect(card)) }); covered >= 0 {
			t.Errorf("%s covers %s", card, cards[covered])
		}
	}
	if len(cards) != 18 {
		t.Errorf("the cards are %v", cards)
	}
}

func TestAWholeRecipeIsPastedWithItsOutputs(t *testing.T) {
	r := newRig(t, nil)
	want, _ := r.finish()
	r.command("all").Run()
	r.command("copy").Run()
	for _, text := range []string{fyne.CurrentApp().Clipboard().Content(), banded} {
		r.StartFrom(surface.Original())
		r.drag(r.at("roughness result"), r.at("Surface input height"))
		fyne.CurrentApp().Clipboard().SetContent(text)
		r.command("paste").Run()
		if got, _ := r.finish(); !got.Equal(want) {
			t.Errorf("got\n%s", surface.Marshal(got))
		}
		r.command("undo").Run()
		r.expectWire("color", draft.Output, "color")
	}
}

func TestAFileKeepsFramesNotesAndLayout(t *testing.T) {
	r := newRig(t, nil)
	r.drag(r.at("moss card"), emptySpot)
	r.command("frame").Run()
	r.enter("Près de l’étang")
	r.doubleClick(r.between("u result", "blend input factor"))
	text, err := FileOf(r.finish()).Marshal()
	if err != nil {
		t.Fatal(err)
	}
	file, problems := surface.ParseFile("", text)
	if file == nil {
		t.Fatal(problems)
	}
	imported, pasted := newRig(t, ViewOf(file)), newRigOn(t, string(surface.Marshal(surface.Original())), nil)
	fyne.CurrentApp().Clipboard().SetContent(string(text))
	pasted.command("paste").Run()
	offset := func(g *draft.Graph) geom.Point { return g.Layout.Cards["moss"].Sub(g.Layout.Cards[draft.Output]) }
	for _, got := range []*draft.Graph{imported.state.Graph(), pasted.state.Graph()} {
		if notes := got.Layout.Notes; len(notes) != 1 || notes[0].Text != "Près de l’étang" || len(got.Layout.Reroutes) != 1 || offset(got) != offset(r.state.Graph()) {
			t.Errorf("the layout is %v, and was %v", got.Layout, r.state.Graph().Layout)
		}
	}
}

func TestReroutePointsLeadWiresAndNeverTouchTheRecipe(t *testing.T) {
	r := newRig(t, nil)
	recipe := r.Recipe()
	paths := func(card, port string) int {
		return len(r.state.Graph().Layout.Paths()[draft.Socket{Card: card, Port: port}])
	}
	r.doubleClick(r.between("u result", "blend input factor"))
	r.drag(r.at("~1 reroute"), emptySpot)
	if r.Recipe() != recipe || paths("blend", "factor") != 1 || r.at("~1 reroute").Y < emptySpot.Y-2 {
		t.Fatalf("the layout is %v", r.state.Graph().Layout)
	}
	r.drag(r.at("~1 branch"), r.at("Surface input roughness"))
	r.expectWire("u", draft.Output, "roughness")
	r.drag(r.at("Surface input roughness"), r.at("Surface input metalness"))
	r.rename("u", "across")
	r.rename("blend", "both")
	if paths("both", "factor") != 1 || paths(draft.Output, "metalness") != 1 || paths(draft.Output, "roughness") != 0 {
		t.Fatalf("after branching and renaming, the points are %v", r.state.Graph().Layout.Reroutes)
	}
	if r.drag(r.at("zero result"), r.at("both input factor")); paths("both", "factor") != 0 {
		t.Error("a wire from another node took the old one's path")
	}
	r.tap("~1 reroute")
	r.key(fyne.KeyDelete)
	r.expectWire("across", draft.Output, "metalness")
	if r.command("undo").Run(); paths(draft.Output, "metalness") != 1 {
		t.Error("undo did not bring the point back")
	}
}

func TestANodeIsFoundByNameOrOperation(t *testing.T) {
	r := newRig(t, nil)
	for query, want := range map[string]string{"mos": "moss", "channel": "u"} {
		r.view.LookAt(geom.Point{9000, 9000}, 0.1)
		r.command("find").Run()
		r.enter(query)
		if at := r.at(want + " card"); r.Selected() != want || at.X < 0 || at.Y < 0 || at.X > r.view.Size().Width || at.Y > r.view.Size().Height {
			t.Errorf("%q selected %q, and %s is at %v", query, r.Selected(), want, at)
		}
	}
}

func TestTheMinimapShowsWhatIsOutOfSightAndLeadsThere(t *testing.T) {
	r := newRig(t, nil)
	if r.shows("Minimap") {
		t.Error("there is a minimap with everything in sight")
	}
	r.view.LookAt(geom.Point{9000, 9000}, 2)
	r.tap("Minimap")
	if centre, _ := r.view.Looking(); centre.Distance(r.state.Graph().Bounds(r.state.Graph().Items()).Centre()) > 1 {
		t.Errorf("its middle leads to %v", centre)
	}
	if r.key(fyne.KeyM); r.shows("Minimap") {
		t.Error("it was not turned off")
	}
}

func TestASoloNodeStaysWhileOthersAreEdited(t *testing.T) {
	r := newRig(t, nil)
	r.tap("u card")
	r.key(fyne.KeyS)
	r.rename("u", "across")
	if r.tap("moss card"); r.SoloTap().Node != "across" || r.SelectedTap().Node != "moss" {
		t.Errorf("%q is solo and %q selected", r.SoloTap().Node, r.SelectedTap().Node)
	}
	r.tap("across card")
	if r.key(fyne.KeyDelete); r.SoloTap() != (Tap{}) {
		t.Error("a removed node is still solo")
	}
}

func TestTitlesKeepTheirSizeAtEveryZoom(t *testing.T) {
	r := newRig(t, nil)
	for _, zoom := range []float64{0.1, 0.2, 0.4} {
		r.view.LookAt(geom.Point{}, zoom)
		for _, card := range []string{"stone", "rough", "Surface"} {
			if r.view.MouseMoved(mouse(r.at(card+" card").AddXY(0, float32(14*zoom)), 0, 0)); !r.shows(card + " label") {
				t.Errorf("at %v, %s has no label under the pointer", zoom, card)
			}
		}
	}
	r.view.MouseOut()
	for _, node := range r.Recipe().Nodes {
		if !r.shows(node.ID + " label") {
			t.Errorf("%s has no label, though there is room", node.ID)
		}
	}
}

func TestACardThatGoesWhileItIsPressedIsLetGo(t *testing.T) {
	r := newRig(t, nil)
	r.add("levels")
	at := r.at("levels field gamma")
	r.view.MouseMoved(mouse(at, 0, 0))
	r.view.MouseDown(mouse(at, desktop.MouseButtonPrimary, 0))
	r.command("undo").Run()
	r.view.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at.AddXY(9, 0)}})
	if r.view.DragEnd(); r.Changed() || r.view.Cursor() != desktop.DefaultCursor {
		t.Errorf("changed: %v, with the cursor %v", r.Changed(), r.view.Cursor())
	}
}
