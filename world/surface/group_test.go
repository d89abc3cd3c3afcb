package surface_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

// nested holds a group inside a group, with a wired default and two outputs.
const nested = `{"format": 3,
 "nodes": [
  {"id": "first", "op": "group", "group": "outer", "inputs": {"by": 100}},
  {"id": "second", "op": "group", "group": "outer", "inputs": {"of": "first.once"}}],
 "outputs": {"color": "first.once", "metalness": "second.twice"},
 "groups": {
  "times": {"nodes": [
   {"id": "x", "op": "groupInput", "value": 0}, {"id": "k", "op": "groupInput", "value": 1},
   {"id": "product", "op": "multiply", "a": "x", "b": "k"}, {"id": "out", "op": "groupOutput", "a": "product"}]},
  "outer": {"title": "Outer", "nodes": [
   {"id": "of", "op": "groupInput", "value": 0, "a": "rough"}, {"id": "by", "op": "groupInput", "value": 2},
   {"id": "rough", "op": "input", "source": "roughness"},
   {"id": "a", "op": "group", "group": "times", "inputs": {"x": "of", "k": "by"}},
   {"id": "b", "op": "group", "group": "times", "inputs": {"x": "a.out", "k": "by"}},
   {"id": "twice", "op": "groupOutput", "a": "b"}, {"id": "once", "op": "groupOutput", "a": "a.out"}]}}}`

func wantNested(t *testing.T, recipe *surface.Recipe) {
	t.Helper()
	if problems := surface.Validate(recipe); len(problems) > 0 {
		t.Fatal(problems)
	}
	got := surface.Compile(recipe).Evaluator(nil, nil).Evaluate(&surface.Inputs{Roughness: 1.0 / 512})
	if got.Color != [3]float32{100.0 / 512, 100.0 / 512, 100.0 / 512} || got.Metalness != 400.0/512 {
		t.Errorf("got %+v", got)
	}
}

func TestGroupsNestAndReadBack(t *testing.T) {
	recipe := parse(t, nested)
	wantNested(t, recipe)
	if saved := surface.Marshal(recipe); !bytes.Equal(surface.Marshal(parse(t, string(saved))), saved) || !surface.Complete(recipe).Equal(recipe) {
		t.Errorf("not stable:\n%s", saved)
	}
	if got, want := recipe.Usage(), (surface.Usage{Nodes: 2, Depth: 2, Cost: 10}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	outer, _ := recipe.Describe(recipe.Nodes[0])
	if got := fmt.Sprintf("%s %s=%s %s=%s %s", outer.Title, outer.Ports[0].Name, outer.Ports[0].Unwired, outer.Ports[1].Name, outer.Ports[1].Default, outer.Results[0].Name); got != "Outer of=rough by=2 twice" {
		t.Error(got)
	}
	inside := surface.Compile(recipe.Inside("outer")).Evaluator(nil, nil)
	if inside.Evaluate(&surface.Inputs{Roughness: 1}); inside.Value("b.out") != surface.Number(4) {
		t.Errorf("inside the group, got %v", inside.Value("b.out"))
	}
}

func TestMistakesInGroupsAreNamed(t *testing.T) {
	for _, c := range [][4]string{
		{`"op": "multiply", "a": "x", "b": "k"`, `"op": "group", "group": "outer"`, "groups.times.nodes.product.group", "outer → times → outer"},
		{`"group": "outer", "inputs": {"by"`, `"group": "outre", "inputs": {"by"`, "nodes.first.group", `did you mean "outer"`},
		{`{"by": 100}`, `{"buy": 100}`, "nodes.first.inputs.buy", "has no input"},
		{`{"by": 100}`, `{"by": [1, 2, 3]}`, "nodes.first", "needs a float"},
		{`{"by": 100}`, `{"by": 2e6}`, "nodes.first", "±1000000"},
		{`"second.twice"`, `"second.thrice"`, "outputs.metalness", "lacks"},
		{`"op": "input", "source": "roughness"`, `"op": "parameter", "value": 0`, "groups.outer.nodes.rough", "no parameters"},
		{`"op": "group", "group": "outer", "inputs": {"by": 100}`, `"op": "groupInput", "value": 0`, "nodes.first", "belongs in a group"},
		{`"groups": {`, `"groups": {"spare": {"nodes": []},`, "groups.spare", "no node uses"},
		{`"groups": {`, `"groups": {"spare": {"nodes": []},`, "groups.spare.nodes", "no output"},
		{`"format": 3`, `"format": 2`, "nodes.first", "needs format 3"},
	} {
		source := []byte(strings.Replace(nested, c[0], c[1], 1))
		if _, problems := surface.Parse("", source); !mentions(problems, c[2], c[3]) {
			t.Errorf("%s: want %q at %s, got %v", c[1], c[3], c[2], problems)
		}
		broken, _ := surface.ParseDraft("", source)
		if problems := surface.Validate(surface.Complete(broken)); len(problems) > 0 {
			t.Errorf("%s: completed, it has %v", c[1], problems)
		}
	}
}

func TestGroupsThatDoubleAtEachLevelAreRefusedByCost(t *testing.T) {
	recipe := parse(t, nested)
	inner := "times"
	for level := range 60 {
		id := fmt.Sprint("level", level)
		recipe.Groups[id] = &surface.Group{Nodes: []surface.Node{
			{ID: "a", Op: surface.GroupOp, Group: inner}, {ID: "b", Op: surface.GroupOp, Group: inner},
			{ID: "sum", Op: "add", A: surface.Link{Node: "a"}, B: surface.Link{Node: "b"}},
			{ID: "out", Op: surface.GroupOutput, A: surface.Link{Node: "sum"}},
		}}
		inner = id
	}
	recipe.Nodes, recipe.Outputs.Height = append(recipe.Nodes, surface.Node{ID: "huge", Op: surface.GroupOp, Group: inner}), "huge"
	if problems := surface.Validate(recipe); !mentions(problems, "nodes", "units of cost") {
		t.Error(problems)
	}
}

func TestInstancesFollowRenamedPorts(t *testing.T) {
	renamed := parse(t, strings.NewReplacer(`"k"`, `"factor"`, `"out"`, `"result"`, `.out"`, `.result"`, `"by"`, `"rate"`, `once"`, `single"`).Replace(nested))
	recipe := parse(t, nested)
	followed := recipe.WithGroup("times", renamed.Groups["times"], map[string]string{"k": "factor", "out": "result"})
	wantNested(t, followed)
	if followed = followed.WithGroup("outer", renamed.Groups["outer"], map[string]string{"by": "rate", "once": "single"}); !followed.Equal(renamed) {
		t.Errorf("got %s", surface.Marshal(followed))
	}
	if !recipe.Equal(parse(t, nested)) {
		t.Error("the original changed")
	}
}

func TestAdoptingRenamesOnlyGroupsThatClash(t *testing.T) {
	recipe := parse(t, nested)
	if !parse(t, nested).Groups.Adopt(recipe).Equal(recipe) {
		t.Error("equal groups were renamed")
	}
	present := parse(t, strings.Replace(nested, `"multiply"`, `"add"`, 1)).Groups
	adopted := present.Adopt(recipe)
	wantNested(t, adopted)
	if adopted.Groups["times-2"] == nil || adopted.Groups["outer-2"] == nil || !present.Including(adopted.Groups).Adopt(recipe).Equal(adopted) {
		t.Errorf("got %s", surface.Marshal(adopted))
	}
}

func TestFormat3IsNeededOnlyForAReason(t *testing.T) {
	for reason, change := range map[string][2]string{
		`uses a float for "a"`:      {`"a": "stone", "b": "moss"`, `"a": "zero", "b": "moss"`},
		"a float feeds emission":    {`"emission": "glow"`, `"emission": "zero"`},
		"uses a value beyond ±64":   {`"value": 0}`, `"value": 65}`},
		"emission is not connected": {`, "emission": "glow"`, ``},
		"it has the kind look":      {`"format": 1`, `"format": 1, "kind": "look"`},
	} {
		recipe, _ := surface.ParseDraft("", []byte(strings.Replace(blend, change[0], change[1], 1)))
		format, reasons := recipe.NeededFormat()
		if format != 3 || !slices.ContainsFunc(reasons, func(r string) bool { return strings.Contains(r, reason) }) {
			t.Errorf("want %q, got format %d for %q", reason, format, reasons)
		}
	}
	if large := newBuilder(3).spread("sin", 1000); len(surface.Validate(large.Recipe)) > 0 {
		t.Error(surface.Validate(large.Recipe))
	}
}
