package draft

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

func collapsing(title string, ids ...string) Edit {
	return func(g *Graph) error {
		_, err := g.Collapse(title, ids...)
		return err
	}
}

func ungrouping(instance string) Edit {
	return func(g *Graph) error {
		_, err := g.Ungroup(instance)
		return err
	}
}

func renaming(from, to string) Edit { return func(g *Graph) error { return g.Rename(from, to) } }

func connecting(from, card, port string) Edit {
	return func(g *Graph) error { return g.Connect(Wire{from, Socket{card, port}}) }
}

var somewhere = surface.Inputs{UV: [3]float32{0.8, 0.3}, Color: [3]float32{1, 0.5, 0.25}, Roughness: 0.7, Normal: [3]float32{0, 0, 1}}

// surfaceOf returns what the stored recipe, which must be valid, gives one point.
func surfaceOf(t *testing.T, d *Draft) surface.Surface {
	t.Helper()
	stored := parse(t, surface.Marshal(d.Stored()))
	return surface.Compile(stored).Evaluator(nil, nil).Evaluate(&somewhere)
}

// newGroupDraft has the instance "moss_mask", with the inputs "uv" and "amount" and the output "result".
func newGroupDraft(t *testing.T) *Draft {
	t.Helper()
	d := newDraft(t)
	apply(t, d, collapsing("Moss mask", "u", "cover"))
	return d
}

func portsOf(d *Draft, instance string) string {
	var names []string
	for _, port := range d.Graph().Ports(instance) {
		names = append(names, port.Name+"="+d.Graph().Link(Socket{instance, port.Name}).Wire())
	}
	return fmt.Sprint(slices.Sorted(slices.Values(names)), d.Graph().Results(instance))
}

func TestCollapsingNestingAndUngroupingKeepTheSurface(t *testing.T) {
	d := newDraft(t)
	want, original := surfaceOf(t, d), d.Stored()
	for _, edit := range []Edit{
		collapsing("Moss mask", "u", "cover"), collapsing("Mossy stone", "moss_mask", "blend", "stone", "moss", "rough"),
		ungrouping("mossy_stone"), ungrouping("moss_mask"),
	} {
		if apply(t, d, edit); surfaceOf(t, d) != want {
			t.Fatalf("the surface is %v, and was %v:\n%s", surfaceOf(t, d), want, surface.Marshal(d.Stored()))
		}
	}
	if !d.Stored().Equal(original) {
		t.Errorf("ungrouping left\n%s", surface.Marshal(d.Stored()))
	}
	d.Undo()
	d.Undo()
	if got := portsOf(d, "mossy_stone"); got != "[amount=amount uv=uv] [mossy_stone.color mossy_stone.roughness]" {
		t.Errorf("the outer group's ports are %s", got)
	}
}

func TestASelectionThatCannotBeAGroupSaysWhy(t *testing.T) {
	d := newGroupDraft(t)
	refused(t, d, `"moss_mask" lies between`, collapsing("Ends", "uv", "blend"))
	refused(t, d, "select the nodes", collapsing("None", Output))
	refused(t, d, "title", collapsing("", "blend"))
	text, _ := d.Graph().Copy("moss_mask")
	d.Open([]string{"moss_mask"})
	refused(t, d, "cannot hold itself", paste(string(text)))
	if slices.ContainsFunc(d.Graph().Offers(), func(o Offer) bool { return o.Node.Group != "" || o.Node.Op == "parameter" }) {
		t.Error("a group is offered itself, or a parameter")
	}
}

func TestAParameterStaysOutsideItsGroup(t *testing.T) {
	d := newDraft(t)
	apply(t, d, func(g *Graph) error { return g.ToggleParameter("amount") })
	apply(t, d, collapsing("Cover", "amount", "cover"))
	if got := portsOf(d, "cover"); got != "[amount=amount u=u] [cover.result]" || len(d.Stored().Parameters()) != 1 {
		t.Errorf("the ports are %s, and the parameters %v", got, d.Stored().Parameters())
	}
}

func TestUndoAcrossGroupsGivesTheSameBytesAndGoesWhereTheEditWas(t *testing.T) {
	d := newGroupDraft(t)
	var before, after []string
	for _, step := range []struct {
		path []string
		edit Edit
	}{
		{[]string{"moss_mask"}, renaming("amount", "share")},
		{[]string{"moss_mask"}, func(g *Graph) error { return g.SetValue(OwnValue("share"), surface.Triple(1, 2, 3)) }},
		{nil, remove("rough")},
	} {
		d.Open(step.path)
		before = append(before, state(t, d))
		apply(t, d, step.edit)
		after = append(after, state(t, d))
	}
	for round := range 20 {
		for step, want := range []string{before[2], before[1], before[0], after[0], after[1], after[2]} {
			if step < 3 {
				d.Undo()
			} else {
				d.Redo()
			}
			if state(t, d) != want {
				t.Fatalf("round %d, step %d: the state is\n%s\nand was\n%s", round, step, state(t, d), want)
			}
		}
		if wired := d.Graph().Link(Socket{"blend", "factor"}).Wire(); wired != "moss_mask.result" || d.Analysis().Nodes["blend"].Problems.Err() == nil {
			t.Fatalf("round %d: the mistyped wire comes from %q, with no error", round, wired)
		}
	}
}

func TestPastedInstancesShareTheirGroupAndReplaceNoOther(t *testing.T) {
	d := newGroupDraft(t)
	text, _ := d.Graph().Copy("uv", "moss_mask", "blend")
	before := state(t, d)
	apply(t, d, paste(string(text)))
	if got := portsOf(d, "moss_mask2"); got != "[amount= uv=uv2] [moss_mask2.result]" || len(d.Graph().Recipe.Groups) != 1 ||
		d.Graph().Link(Socket{"blend2", "factor"}).Wire() != "moss_mask2.result" {
		t.Errorf("the copy has %s, among %d groups", got, len(d.Graph().Recipe.Groups))
	}
	if d.Undo(); state(t, d) != before {
		t.Error("one undo did not take the paste back")
	}

	other := newDraft(t)
	apply(t, other, collapsing("Moss mask", "rough"))
	want := surfaceOf(t, other)
	apply(t, other, paste(string(text)))
	pasted, _ := other.Graph().Node("moss_mask2")
	other.Open([]string{"moss_mask2"})
	d.Open([]string{"moss_mask"})
	if pasted.Group != "moss_mask-2" || surfaceOf(t, other) != want || !maps.Equal(other.Graph().Layout.Cards, d.Graph().Layout.Cards) {
		t.Errorf("the group came as %q, with its cards at %v", pasted.Group, other.Graph().Layout.Cards)
	}
}

func TestEveryInstanceFollowsARenamedOrRemovedPort(t *testing.T) {
	first := newGroupDraft(t)
	apply(t, first, func(g *Graph) error {
		_, err := g.Duplicate("moss_mask")
		return err
	})
	apply(t, first, connecting("moss_mask2.result", Output, "metalness"))
	apply(t, first, collapsing("Outer", "moss_mask2"))
	d := New(first.Stored(), first.View(), nil)
	want := surfaceOf(t, d)
	d.Open([]string{"outer", "moss_mask2"})
	for _, pair := range [][2]string{{"uv", "spare"}, {"amount", "uv"}, {"spare", "amount"}, {"result", "mask"}} {
		apply(t, d, renaming(pair[0], pair[1]))
	}
	if got := fmt.Sprint(d.PortRenames()); surfaceOf(t, d) != want || got != "map[moss_mask:map[amount:uv result:mask uv:amount]]" {
		t.Errorf("the surface is %v, and was %v; the renames are %s", surfaceOf(t, d), want, got)
	}
	apply(t, d, func(g *Graph) error { return g.ToggleParameter("uv") })
	if d.Open(nil); portsOf(d, "moss_mask") != "[amount=uv] [moss_mask.mask]" || surfaceOf(t, d) != want {
		t.Errorf("with an input made a constant, the ports are %s", portsOf(d, "moss_mask"))
	}
}

func TestAUniqueCopyChangesAlone(t *testing.T) {
	d := newGroupDraft(t)
	shared := d.Graph().Groups()["moss_mask"]
	apply(t, d, func(g *Graph) error { return g.MakeUnique("moss_mask") })
	d.Open([]string{"moss_mask"})
	if apply(t, d, renaming("result", "mask")); !d.Graph().Groups()["moss_mask"].Equal(shared) || d.Stored().Groups["moss_mask-2"].Equal(shared) {
		t.Errorf("the groups are\n%s", surface.Marshal(d.Stored()))
	}
}

func TestNodesInsideAGroupShowTheValuesOfItsInstance(t *testing.T) {
	d := newGroupDraft(t)
	apply(t, d, setNumber("amount", 0.25))
	apply(t, d, collapsing("Outer", "moss_mask", "blend"))
	d.Open([]string{"outer", "moss_mask"})
	apply(t, d, add("fract"))
	apply(t, d, connecting("cover", "fract", "a"))
	flat := d.Flat()
	evaluator := surface.Compile(flat.Recipe).Evaluator(nil, nil)
	evaluator.Evaluate(&somewhere)
	for card, want := range map[string]float32{"amount": 0.25, "u": 0.8, "fract": 0.2, "result": 0.2} {
		if got := float32(evaluator.Value(flat.Wire(card)).XYZ[0]); got != want {
			t.Errorf("%s is %v, want %v", card, got, want)
		}
	}
}

func TestAHalfWiredDraftResumesInsideItsGroup(t *testing.T) {
	saved := newGroupDraft(t)
	for name, edits := range map[string][]Edit{"rewired": {renaming("amount", "share"), remove("u"), add("mix")}, "only a loose node": {add("mix")}} {
		d := New(saved.Stored(), saved.View(), saved.Stored().Groups)
		d.Open([]string{"moss_mask"})
		for _, edit := range edits {
			apply(t, d, edit)
		}
		resumed, err := Resume([]byte(state(t, d)), saved.Stored().Groups)
		if err != nil {
			t.Fatal(err)
		}
		if _, has := resumed.Graph().Node("mix"); !has || !d.Changed() || !resumed.Changed() || state(t, resumed) != state(t, d) {
			t.Errorf("%s: it resumed as\n%s\nand was\n%s", name, state(t, resumed), state(t, d))
		}
	}
}

func TestWhatIsUnusedInOrAmongGroupsIsKeptBesideTheRecipe(t *testing.T) {
	d := newGroupDraft(t)
	d.Open([]string{"moss_mask"})
	apply(t, d, add("mix"))
	d.Open(nil)
	apply(t, d, add("sin"))
	apply(t, d, collapsing("Half made", "sin"))
	surfaceOf(t, d)
	text, _ := d.View().Marshal()
	view, err := ParseView(text)
	if err != nil {
		t.Fatal(err)
	}
	// Meanwhile, another recipe has given the place a group with the same ID.
	taken := surface.Groups{"half_made": d.Stored().Groups["moss_mask"]}
	again := New(d.Stored(), view, taken)
	for instance, node := range map[string]string{"moss_mask": "mix", "half_made": "sin"} {
		again.Open([]string{instance})
		if _, has := again.Graph().Node(node); !has || again.Changed() {
			t.Errorf("%s holds %v", instance, again.Graph().Cards())
		}
	}
}

func TestANewInputStartsFromThePortThatItFeeds(t *testing.T) {
	d := newGroupDraft(t)
	d.Open([]string{"moss_mask"})
	apply(t, d, add("smoothstep"))
	apply(t, d, func(g *Graph) error {
		_, err := g.Attach(Search(g.Offers(), "group input")[0], geom.Point{}, Loose{To: Socket{"smoothstep", "high"}})
		return err
	})
	if d.Open(nil); d.Graph().Value(Socket{"moss_mask", "high"}) != surface.Number(1) {
		t.Errorf("the ports are %v", d.Graph().Ports("moss_mask"))
	}
}
