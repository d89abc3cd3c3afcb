package workshop

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// plot is a drawing of the inspector's, worked in its own coordinates.
type plot interface {
	fyne.CanvasObject
	fyne.Draggable
	fyne.SecondaryTappable
}

func (r *rig) plot(name string) plot {
	r.t.Helper()
	for _, o := range widgettest.Shown(r.inspector.Panel) {
		if found, ok := o.(plot); ok && widgettest.Name(o) == name {
			return found
		}
	}
	r.t.Fatalf("the inspector has no %s", name)
	return nil
}

func onPlot(p plot, x, y float32) fyne.Position {
	const inset = 7
	return fyne.NewPos(inset+x*(p.Size().Width-2*inset), inset+(1-y)*(p.Size().Height-2*inset))
}

func pull(p plot, from, to fyne.Position) {
	p.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
}

// addAfter adds a node at the end of a wire from another.
func (r *rig) addAfter(source, title string) {
	r.drag(r.at(source+" result"), emptySpot)
	r.enter(title)
}

func TestACurveIsShapedByDraggingItsPoints(t *testing.T) {
	r := newRig(t, nil)
	r.addAfter("u", "curves")
	curve := r.plot("Curve")
	expect := func(when, want string) {
		t.Helper()
		if node, _ := r.state.Graph().Node("curves"); fmt.Sprint(node.Points) != want {
			t.Errorf("%s, the points are %v, want %s", when, node.Points, want)
		}
	}
	pull(curve, onPlot(curve, 0.5, 0.5), onPlot(curve, 0.25, 0.75))
	curve.DragEnd()
	expect("after a drag from the line", "[[0 0] [0.25 0.75] [1 1]]")
	pull(curve, onPlot(curve, 0, 0), onPlot(curve, 0.9, -3))
	expect("in a drag past a neighbour", "[[0.249 0] [0.25 0.75] [1 1]]")
	r.key(fyne.KeyEscape)
	curve.DragEnd()
	expect("after Escape", "[[0 0] [0.25 0.75] [1 1]]")
	for _, at := range [][2]float32{{0.25, 0.75}, {1, 1}} {
		curve.TappedSecondary(&fyne.PointEvent{Position: onPlot(curve, at[0], at[1])})
	}
	expect("after right clicks", "[[0 0] [1 1]]")
	r.command("undo").Run()
	r.command("undo").Run()
	if expect("after two undos", "[[0 0] [1 1]]"); r.escapes != 0 {
		t.Error("Escape reached the host")
	}
}

func TestLevelsAreSetOnTheHistogram(t *testing.T) {
	r := newRig(t, nil)
	r.addAfter("u", "multiply")
	r.state.Apply(func(g *draft.Graph) error {
		return g.SetValue(draft.Socket{Card: "multiply", Port: "b"}, surface.Number(0.5))
	})
	r.drag(r.at("multiply result"), emptySpot.AddXY(400, 0))
	r.enter("levels")
	value := func(port string) float64 {
		return r.state.Graph().Value(draft.Socket{Card: "levels", Port: port}).XYZ[0]
	}
	histogram := r.plot("Histogram")
	pull(histogram, onPlot(histogram, 0.5, 0), onPlot(histogram, 0.25, 0))
	histogram.DragEnd()
	widgettest.Tap(t, r.inspector.Panel, "Auto")
	if value("gamma") != 2 || value("low") > 0.01 || math.Abs(value("high")-0.5) > 0.01 {
		t.Errorf("gamma is %v, from %v to %v", value("gamma"), value("low"), value("high"))
	}
}

func TestBlendModesAreSteppedThroughAndOptionsSwitched(t *testing.T) {
	r := newRig(t, nil)
	r.addAfter("moss", "blend")
	mode := func() string {
		node, _ := r.state.Graph().Node("blend2")
		return node.Choice("mode")
	}
	first := mode()
	widgettest.Tap(t, r.inspector.Panel, "Next mode")
	next := mode()
	if widgettest.Tap(t, r.inspector.Panel, "Previous mode"); next == first || mode() != first {
		t.Errorf("the mode went from %s to %s and %s", first, next, mode())
	}
	r.tap("Surface card")
	widgettest.Tap(t, r.inspector.Panel, "Two-sided")
	r.command("all").Run()
	r.command("copy").Run()
	r.StartFrom(surface.Original())
	r.command("paste").Run()
	if recipe, _ := r.finish(); !recipe.TwoSided {
		t.Error("the recipe is not two-sided")
	}
}

func TestOtherToolsWordsFindTheirNodes(t *testing.T) {
	offers := newRig(t, nil).offers()
	for word, op := range map[string]surface.Op{"voronoi": "cellular", "lerp": "mix", "levels": "levels", "gradient": "gradient", "colorize": "ramp", "Map Range": "remap"} {
		if found := draft.Search(offers, word); len(found) == 0 || found[0].Node.Op != op {
			t.Errorf("%s does not find %s first", word, op)
		}
	}
	if !slices.ContainsFunc(draft.Search(offers, "perlin"), func(o draft.Offer) bool { return o.Category == "Patterns" }) {
		t.Error("perlin finds no pattern")
	}
}

func TestEachResultOfANodeIsWiredAndSoloed(t *testing.T) {
	r := newRig(t, nil)
	r.add("brick")
	r.drag(r.at("brick result edge"), r.at("Surface input height"))
	r.rename("brick", "wall")
	r.key(fyne.KeyS)
	r.key(fyne.KeyS)
	if recipe, _ := r.finish(); recipe.Outputs.Height != "wall.edge" || r.SoloTap().Node != "wall.mask" {
		t.Errorf("the height is %q, and %q is solo", recipe.Outputs.Height, r.SoloTap().Node)
	}
}

func TestTypingATriplesComponentsIsOneUndoStep(t *testing.T) {
	r := newRig(t, nil)
	r.add("vector")
	for _, step := range []struct {
		axis int
		text string
	}{{0, "2"}, {1, "3"}, {2, "4"}, {0, "5"}} {
		numbers := slices.DeleteFunc(widgettest.Shown(r.inspector.Panel), func(o fyne.CanvasObject) bool { _, is := o.(*controls.Number); return !is })
		numbers[step.axis].(*controls.Number).Tapped(nil)
		r.enter(step.text)
	}
	for _, want := range [][3]float64{{5, 3, 4}, {2, 3, 4}, {1, 1, 1}} {
		if got := r.state.Graph().Value(draft.OwnValue("vector")).XYZ; got != want {
			t.Fatalf("the vector is %v, want %v", got, want)
		}
		r.command("undo").Run()
	}
}

func TestAMixOfColoursOffersOneToPickAndARampHasPresets(t *testing.T) {
	r := newRig(t, nil)
	r.addAfter("moss", "mix")
	if !r.state.Graph().Span(draft.Socket{Card: "mix", Port: "b"}).Color {
		t.Errorf("the other side holds %v", r.state.Graph().Link(draft.Socket{Card: "mix", Port: "b"}))
	}
	r.drag(r.at("u result"), emptySpot.AddXY(400, 0))
	r.enter("colour ramp")
	r.drag(r.at("ramp result"), r.at("Surface input color"))
	for _, preset := range draft.RampPresets {
		r.state.Apply(func(g *draft.Graph) error { return g.SetRamp("ramp", preset) })
		r.finish()
	}
}
