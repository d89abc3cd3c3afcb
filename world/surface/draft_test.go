package surface_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
)

func TestCanConnect(t *testing.T) {
	recipe := parse(t, blend)
	for wire, want := range map[[3]string]string{
		{"glow", "blend", "a"}:       "",
		{"zero", "blend", "factor"}:  "",
		{"u", "", "height"}:          "",
		{"zero", "blend", "a"}:       "",
		{"uv", "", "roughness"}:      "needs a float",
		{"blend", "u", "a"}:          "cycle",
		{"blend", "blend", "a"}:      "cycle",
		{"nothing", "blend", "a"}:    "no node",
		{"zero", "blend", "mortar"}:  "no port",
		{"zero", "nothing", "a"}:     "no port",
		{"zero", "", "displacement"}: "no port",
	} {
		if err := recipe.CanConnect(wire[0], wire[1], wire[2]); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: got %v, want %q", wire, err, want)
		}
	}
}

// damage does to a recipe what an editor or a careless program might.
func damage(dice *recipetest.Dice, recipe *surface.Recipe) {
	operations, outputs := surface.Operations(), surface.OutputPorts()
	node, other := &recipe.Nodes[dice.IntN(len(recipe.Nodes))], recipe.Nodes[dice.IntN(len(recipe.Nodes))].ID
	switch dice.IntN(9) {
	case 0:
		node.A = surface.Link{Node: other}
	case 1:
		node.B = surface.Link{}
	case 2:
		node.ID = []string{other, "", "not valid"}[dice.IntN(3)]
	case 3:
		node.Op = surface.Op(operations[dice.IntN(len(operations))].Name)
	case 4:
		node.Op = "nonesuch"
	case 5:
		node.Value = []surface.Value{surface.Number(math.NaN()), surface.Triple(0, 99, 0), surface.Triple(0, 0, 0), {}}[dice.IntN(4)]
	case 6:
		node.Factor = surface.Link{Value: surface.Triple(1, 2, math.Inf(1))}
	case 7:
		node.Stops, node.Path, node.Octaves, node.Source = nil, "../up.png", 99, "nonesuch"
	default:
		recipe.Outputs.Set(outputs[dice.IntN(len(outputs))].Name, other)
	}
}

func TestAnyDraftCanBeCheckedEvaluatedAndCompleted(t *testing.T) {
	dice := recipetest.New(4)
	for i := range 300 {
		recipe := dice.Recipe(1 + i%3)
		for range 1 + dice.IntN(5) {
			damage(dice, recipe)
		}
		before := fmt.Sprint(recipe)
		if (surface.Check(recipe).Problems.Err() == nil) != (surface.Validate(recipe).Err() == nil) {
			t.Fatalf("Check and Validate disagree on %s", before)
		}
		surface.Compile(recipe).Evaluator(nil, nil).Evaluate(new(dice.Inputs()))
		for _, problem := range surface.Validate(surface.Complete(recipe)) {
			if !strings.Contains(problem.Message, "limit of") {
				t.Fatalf("%v after completing %s", problem, before)
			}
		}
		if fmt.Sprint(recipe) != before {
			t.Fatalf("the draft changed: %s", before)
		}
	}
}

func TestCompletingAValidRecipeChangesNoNode(t *testing.T) {
	dice := recipetest.New(5)
	for i := range 100 {
		recipe := dice.Recipe(1 + i%2)
		recipe.Format, _ = recipe.NeededFormat()
		if completed := surface.Complete(recipe); !completed.Equal(recipe) {
			t.Fatalf("%s\nbecame\n%s", surface.Marshal(recipe), surface.Marshal(completed))
		}
	}
}

func TestCanonicalFormIgnoresOrderAndReadsBackExactly(t *testing.T) {
	dice := recipetest.New(6)
	for i := range 100 {
		dice.Extreme = i%3 == 0
		recipe := dice.Recipe(1 + i%2)
		want := surface.Marshal(recipe)
		dice.Shuffle(len(recipe.Nodes), func(a, b int) { recipe.Nodes[a], recipe.Nodes[b] = recipe.Nodes[b], recipe.Nodes[a] })
		read := parse(t, string(want))
		if !bytes.Equal(surface.Marshal(recipe), want) || !bytes.Equal(surface.Marshal(read), want) || !read.Equal(recipe) {
			t.Fatalf("not stable:\n%s", want)
		}
		for n := range read.Nodes {
			earlier := &surface.Recipe{Format: 2, Nodes: read.Nodes[:n+1]}
			if problems := surface.Check(earlier).Nodes[read.Nodes[n].ID].Problems; problems.Err() != nil {
				t.Fatalf("a node comes before one that it reads: %v", problems)
			}
		}
	}
}

func TestAwkwardLiteralsSurviveSaving(t *testing.T) {
	for _, literal := range []string{"1", "1.0", "-0", "1e-7", "63.999996", "-64"} {
		recipe := parse(t, strings.Replace(blend, `"value": 0}`, `"value": `+literal+`}`, 1))
		if saved := surface.Marshal(recipe); !parse(t, string(saved)).Equal(recipe) {
			t.Errorf("%s was saved as\n%s", literal, saved)
		}
	}
	for _, x := range []float64{math.NaN(), math.Inf(-1), 65} {
		recipe := surface.Original()
		recipe.Nodes[1] = surface.Node{ID: "roughness", Op: "constant", Value: surface.Number(x)}
		if problems := surface.Validate(recipe); !mentions(problems, "nodes.roughness", "finite and within ±64") {
			t.Errorf("%g: %v", x, problems)
		}
	}
}

func TestARecipeAsPeopleSaveItReadsTheSame(t *testing.T) {
	saved := "\ufeff// moss\r\n" + strings.NewReplacer(
		"\n", "\r\n", `"format": 1`, `"format": 1.0`, `"op": "mix"`, `"op": "Mix"`, `"x"`, `"X"`, `"glow"}}`, `"glow",},}`,
	).Replace(blend)
	if !parse(t, saved).Equal(parse(t, blend)) {
		t.Error("the recipes differ")
	}
}

func TestACloneSharesNothing(t *testing.T) {
	recipe := &surface.Recipe{Nodes: []surface.Node{surface.NewNode("a", "ramp"), surface.NewNode("b", "parameter")}}
	clone := recipe.Clone()
	clone.Nodes[0].Stops[0].At, *clone.Nodes[1].Max = 0.5, 9
	if recipe.Nodes[0].Stops[0].At != 0 || *recipe.Nodes[1].Max != 1 || clone.Equal(recipe) {
		t.Errorf("got %s", surface.Marshal(recipe))
	}
}
