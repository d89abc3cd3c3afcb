package workshop

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

func TestWiresAreDraggedFromEitherEndAndPulledOff(t *testing.T) {
	r := newRig(t, nil)
	r.drag(r.at("u result"), r.at("Surface input roughness"))
	r.expectWire("u", draft.Output, "roughness")
	r.drag(r.at("Surface input height"), r.at("rough result"))
	r.expectWire("rough", draft.Output, "height")
	if !strings.Contains(r.status.message, "format 2") {
		t.Errorf("taking on format 2 was announced as %q", r.status.message)
	}
	r.drag(r.at("Surface input height"), r.at("Surface input alpha"))
	r.expectWire("", draft.Output, "height")
	r.expectWire("rough", draft.Output, "alpha")
	r.drag(r.at("Surface input alpha"), emptySpot)
	r.expectWire("", draft.Output, "alpha")
}

func TestAWireThatDoesNotFitIsRefusedWithTheReason(t *testing.T) {
	r := newRig(t, nil)
	for _, c := range [][3]string{{"moss result", "Surface input roughness", "float"}, {"blend result", "u input a", "cycle"}} {
		r.drag(r.at(c[0]), r.at(c[1]))
		if r.Changed() || !r.status.refusal || !strings.Contains(r.status.message, c[2]) {
			t.Errorf("%s to %s: changed %v, with the message %q", c[0], c[1], r.Changed(), r.status.message)
		}
	}
}

func TestAWireDroppedOnTheCanvasGetsANewNode(t *testing.T) {
	r := newRig(t, nil)
	r.drag(r.at("uv result"), emptySpot)
	r.enter("noise")
	r.expectWire("uv", "noise", "a")
	if r.command("undo").Run(); r.Changed() {
		t.Error("the node and its wire were not one step")
	}
}

func TestANewPatternNeedsNoWire(t *testing.T) {
	r := newRig(t, nil)
	r.add("noise")
	if r.drag(r.at("noise result"), r.at("Surface input color")); len(r.Recipe().Nodes) != 9 || r.shows("noise error") {
		t.Errorf("the recipe is\n%s", surface.Marshal(r.Recipe()))
	}
}

func TestACardDroppedOnAWireIsInsertedAndCanBeDissolved(t *testing.T) {
	r := newRig(t, nil)
	r.add("sine")
	from, to := r.at("u result"), r.at("blend input factor")
	r.drag(r.at("sin card"), fyne.NewPos((from.X+to.X)/2, (from.Y+to.Y)/2))
	r.expectWire("u", "sin", "a")
	r.expectWire("sin", "blend", "factor")
	if r.key(fyne.KeyX); r.Changed() {
		t.Errorf("dissolving it left\n%s", surface.Marshal(r.Recipe()))
	}
}

func TestABoxSelectsCardsThatThenMoveTogether(t *testing.T) {
	r := newRig(t, nil)
	recipe, stone, moss, uv := r.Recipe(), r.at("stone card"), r.at("moss card"), r.at("uv card")
	r.drag(stone.SubtractXY(100, 40), moss)
	if got := slices.Sorted(slices.Values(r.state.Selection())); !slices.Equal(got, []string{"moss", "stone"}) {
		t.Fatalf("selected %v", got)
	}
	r.drag(stone, stone.AddXY(-40, -80))
	if r.at("moss card") != moss.AddXY(-40, -80) || r.at("uv card") != uv {
		t.Errorf("moss went from %v to %v, and uv from %v to %v", moss, r.at("moss card"), uv, r.at("uv card"))
	}
	if r.Recipe() != recipe {
		t.Error("moving cards gave the preview a new recipe to compile")
	}
}

func TestEscapeCancelsADragBeforeItLeaves(t *testing.T) {
	r := newRig(t, nil)
	field := r.at("rough field value")
	r.beginDrag(field, field.AddXY(60, 0))
	if r.value("rough") <= 0.5 {
		t.Fatalf("scrubbing right gave %v", r.value("rough"))
	}
	r.key(fyne.KeyEscape)
	r.view.DragEnd()
	if r.value("rough") != 0.5 || r.command("undo").Enabled() || r.escapes != 0 {
		t.Errorf("the value is %v, can undo %v, after %d escapes", r.value("rough"), r.command("undo").Enabled(), r.escapes)
	}
	if r.key(fyne.KeyEscape); r.escapes != 1 {
		t.Error("Escape did not reach the host")
	}
}

func TestTypedConstantsCompileAndRoundTrip(t *testing.T) {
	r := newRig(t, nil)
	for _, c := range []struct {
		text string
		want float64
	}{{"0,25", 0.25}, {"1", 1}, {"-0", 0}, {"1e-7", 1e-7}, {"63.999996", 63.999996}, {"NaN", 63.999996}, {"2000", 2000}, {"1e7", 2000}} {
		r.tap("rough field value")
		r.enter(c.text)
		if refused := c.text == "NaN" || c.text == "1e7"; refused && !r.status.refusal {
			t.Errorf("%s was not refused aloud", c.text)
		}
		recipe, err := r.Finish()
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		again, problems := surface.Parse("", surface.Marshal(recipe))
		if _, err := wgsl.Standalone(recipe); err != nil || again == nil || !again.Equal(recipe) || r.value("rough") != c.want {
			t.Errorf("%s gave %v, want %v; compiling: %v; reading back: %v", c.text, r.value("rough"), c.want, err, problems)
		}
	}
}

func TestNodesArePastedIntoAnotherRecipe(t *testing.T) {
	r := newRig(t, nil)
	r.tap("u card")
	r.key(fyne.KeyU)
	r.TypedShortcut(&fyne.ShortcutCopy{})
	r.StartFrom(surface.Original())
	r.TypedShortcut(&fyne.ShortcutPaste{})
	r.expectWire("uv", "u", "a")
	if len(r.Recipe().Nodes) != 6 || len(r.state.Selection()) != 2 {
		t.Errorf("%d nodes, of which %v are selected", len(r.Recipe().Nodes), r.state.Selection())
	}
}

func TestRenamingFollowsTheWiresAndKeysInAFieldAreText(t *testing.T) {
	r := newRig(t, nil)
	r.tap("moss card")
	r.key(fyne.KeyF2)
	r.key(fyne.KeyX)
	r.enter("lichen")
	r.expectWire("lichen", "blend", "b")
	if r.Selected() != "lichen" || r.canvas.Focused() != r.view {
		t.Errorf("%q is selected, and %T has the keyboard", r.Selected(), r.canvas.Focused())
	}
}

func TestWarningsAndShaderErrorsShowOnTheirCards(t *testing.T) {
	r := newRig(t, nil)
	r.drag(r.at("zero result"), r.at("Surface input roughness"))
	if findings := r.state.Findings(); len(findings) != 1 || !findings[0].Warning || !strings.Contains(findings[0].Text, "always clamps") {
		t.Errorf("found %v", findings)
	}
	if r.ShowShaderErrors(map[string]string{"blend": "no such function"}); !r.shows("blend error") {
		t.Error("the shader's error is not on its card")
	}
	if r.command("undo").Run(); r.shows("blend error") {
		t.Error("the shader's error outlived its recipe")
	}
}

func TestAProbeFollowsEdits(t *testing.T) {
	r := newRig(t, nil)
	r.Probe(&surface.Inputs{UV: [3]float32{0.5, 0.25}})
	green := func() float64 {
		value, _ := r.state.Probed("blend")
		return value.XYZ[1]
	}
	if math.Abs(green()-0.45) > 1e-6 {
		t.Errorf("halfway, green is %v, want 0.45", green())
	}
	if r.drag(r.at("zero result"), r.at("blend input factor")); math.Abs(green()-0.6) > 1e-6 {
		t.Errorf("after rewiring, green is %v, want 0.6", green())
	}
}

func TestEveryCardGetsAThumbnailOfTheLatestRecipe(t *testing.T) {
	r := newRig(t, nil)
	var pictures map[string]*image.RGBA
	drawings := 0
	r.thumbnails.Done = func(drawn map[string]*image.RGBA) { pictures, drawings = drawn, drawings+1 }
	for i := range 50 {
		r.state.Try(func(g *draft.Graph) error {
			return g.SetValue(draft.OwnValue("rough"), surface.Number(float64(i+1)/50))
		})
	}
	for drawings < 2 {
		(<-r.posted)()
	}
	if got := slices.Sorted(maps.Keys(pictures)); !slices.Equal(got, slices.Sorted(slices.Values(r.state.Graph().Cards()))) {
		t.Fatalf("there are pictures for %v", got)
	}
	if grey, ramp := pictures["rough"].RGBAAt(0, 0).R, pictures["u"]; grey != 255 || ramp.RGBAAt(0, 0).R > 5 || ramp.RGBAAt(70, 0).R/8 != 16 {
		t.Errorf("the constant is %d, and the gradient runs from %v to %v", grey, ramp.RGBAAt(0, 0), ramp.RGBAAt(70, 0))
	}
}

func TestTheViewIsRememberedAndABrokenOneIgnored(t *testing.T) {
	r := newRig(t, nil)
	r.drag(r.at("moss card"), emptySpot)
	r.command("note").Run()
	r.enter("Greener near the pond")
	r.view.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -25)})
	view, err := r.View()
	if err != nil {
		t.Fatal(err)
	}
	again := newRig(t, view)
	if notes := again.state.Graph().Layout.Notes; again.at("moss card") != r.at("moss card") || len(notes) != 1 || notes[0].Text != "Greener near the pond" {
		t.Errorf("moss is at %v, and was at %v; the notes are %v", again.at("moss card"), r.at("moss card"), notes)
	}
	if newRig(t, view[:len(view)/2]).at("moss card") != newRig(t, nil).at("moss card") {
		t.Error("half a view was not ignored")
	}
}

func TestEachPortIsHitAtEveryZoom(t *testing.T) {
	r := newRig(t, nil)
	for _, zoom := range []float64{0.25, 0.5, 1, 2} {
		r.view.LookAt(geom.Point{}, zoom)
		for _, port := range []string{"roughness", "metalness", "height", "alpha"} {
			r.drag(r.at("u result"), r.at("Surface input "+port))
			r.expectWire("u", draft.Output, port)
			if r.command("undo").Run(); r.Changed() {
				t.Fatalf("at %v, wiring %s changed more", zoom, port)
			}
		}
	}
}

func TestARightClickOpensTheSearchOrTheMenu(t *testing.T) {
	r := newRig(t, nil)
	r.click(emptySpot, desktop.MouseButtonSecondary, 0)
	r.enter("time")
	if r.Selected() != "time" {
		t.Errorf("%q is selected", r.Selected())
	}
	if r.click(r.at("moss card"), desktop.MouseButtonSecondary, 0); r.Selected() != "moss" || r.canvas.Overlays().Top() == nil {
		t.Errorf("%q is selected, under the overlay %v", r.Selected(), r.canvas.Overlays().Top())
	}
}
