package surface_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

// builder grows the pass-through recipe, whose four nodes cost nothing.
type builder struct{ *surface.Recipe }

func newBuilder(format int) builder {
	b := builder{surface.Original()}
	b.Format = format
	return b
}

func (b builder) add(node surface.Node) surface.Link {
	node.ID = fmt.Sprintf("n%d", len(b.Nodes))
	b.Nodes = append(b.Nodes, node)
	return surface.Link{Node: node.ID}
}

// chain passes an output through the same operation several times.
func (b builder) chain(output string, op surface.Op, times int) builder {
	for range times {
		b.Outputs.Set(output, b.add(surface.Node{Op: op, A: surface.Link{Node: b.Outputs.Get(output)}}).Node)
	}
	return b
}

// spread adds operations to each output in turn, which keeps the recipe shallow.
func (b builder) spread(op surface.Op, count int) builder {
	for i := range count {
		b.chain([]string{"color", "roughness", "metalness", "emission"}[i%4], op, 1)
	}
	return b
}

// sum adds up the colour and some leaves in a balanced tree.
func (b builder) sum(count int, leaf func(i int) surface.Node) builder {
	terms := []surface.Link{{Node: b.Outputs.Color}}
	for i := range count {
		terms = append(terms, b.add(leaf(i)))
	}
	for len(terms) > 1 {
		terms = append(terms[2:], b.add(surface.Node{Op: "add", A: terms[0], B: terms[1]}))
	}
	b.Outputs.Color = terms[0].Node
	return b
}

func TestEachBudgetAdmitsItsLimitAndNoMore(t *testing.T) {
	parameter := func(int) surface.Node { return surface.Node{Op: "parameter", Value: surface.Triple(0, 0, 0)} }
	picture := func(i int) surface.Node {
		return surface.Node{Op: "image", A: surface.Link{Node: "color"}, Path: surface.ImagePath(fmt.Sprint(i, ".png"))}
	}
	for message, build := range map[string]func(over int) builder{
		"33 nodes is 1 over format 1's limit of 32":           func(over int) builder { return newBuilder(1).spread("fract", 28+over) },
		"17 levels of depth is 1 over format 1's limit of 16": func(over int) builder { return newBuilder(1).chain("color", "fract", 15+over) },
		"97 units of cost is 1 over format 1's limit of 96":   func(over int) builder { return newBuilder(1).spread("sin", 24).spread("fract", over) },
		"129 nodes is 1 over format 2's limit of 128": func(over int) builder {
			return newBuilder(2).sum(8, parameter).spread("fract", 108).chain("emission", "fract", over)
		},
		"33 levels of depth is 1 over format 2's limit of 32": func(over int) builder { return newBuilder(2).chain("color", "fract", 31+over) },
		"513 units of cost is 1 over format 2's limit of 512": func(over int) builder {
			return newBuilder(2).sum(8, picture).spread("sin", 92).noises(3).chain("emission", "fract", over)
		},
		"17 parameters is 1 over": func(over int) builder { return newBuilder(2).sum(16+over, parameter) },
		"9 images is 1 over":      func(over int) builder { return newBuilder(2).sum(8+over, picture) },
	} {
		if problems := surface.Validate(build(0).Recipe); len(problems) > 0 {
			t.Errorf("refused at the limit: %v", problems)
		}
		if problems := surface.Validate(build(1).Recipe); len(problems) != 1 || !strings.Contains(problems[0].Message, message) {
			t.Errorf("want only %q, got %v", message, problems)
		}
	}
}

// noises passes the emission through noise, at 24 units a time.
func (b builder) noises(times int) builder {
	for range times {
		noise := b.add(surface.Node{Op: "noise", A: surface.Link{Node: b.Outputs.Emission}})
		b.Outputs.Emission = b.add(surface.Node{Op: "combine", X: noise, Y: noise, Z: noise}).Node
	}
	return b
}

func TestASharedNodeCostsOnce(t *testing.T) {
	if got, want := newBuilder(1).noises(4).Usage(), (surface.Usage{Nodes: 12, Depth: 9, Cost: 96}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheSizeOfTheSourceIsLimited(t *testing.T) {
	const long = -1.2345678901234567e-100
	stops := slices.Repeat([]surface.Stop{{At: -long, Color: [3]float64{long, long, long}}}, surface.MaxStops)
	ramps := newBuilder(2).sum(62, func(int) surface.Node {
		return surface.Node{Op: "ramp", A: surface.Link{Value: surface.Number(long)}, Stops: stops}
	})
	for i := range ramps.Nodes {
		for _, id := range []*string{&ramps.Nodes[i].ID, &ramps.Nodes[i].A.Node, &ramps.Nodes[i].B.Node} {
			if strings.HasPrefix(*id, "n") {
				*id += strings.Repeat("_", 40)
			}
		}
	}
	ramps.Outputs.Color += strings.Repeat("_", 40)
	for format, limit := range map[int]string{1: "16384", 2: "65536"} {
		ramps.Format = format
		if problems := surface.Validate(ramps.Recipe); !mentions(problems, "nodes", "limit of "+limit) {
			t.Errorf("format %d: %v", format, problems)
		}
	}
}

func TestFormat2IsNeededOnlyForAReason(t *testing.T) {
	withHeight := newBuilder(2)
	withHeight.Outputs.Height = "roughness"
	for reason, b := range map[string]builder{
		"":                                 newBuilder(2).spread("sin", 24),
		`node "n4" uses the abs operation`: newBuilder(1).chain("color", "abs", 1),
		"it has the height output":         withHeight,
		"100 units of cost is 4 over format 1's limit of 96": newBuilder(1).spread("sin", 25),
	} {
		if format, reasons := b.NeededFormat(); strings.Join(reasons, "; ") != reason || (format == 1) != (reason == "") {
			t.Errorf("want %q, got format %d for %q", reason, format, reasons)
		}
	}
}

func TestFormat2Settings(t *testing.T) {
	const black = `"color": [0, 0, 0]`
	for node, want := range map[string]string{
		`"op": "parameter", "value": 2`:                                                         "outside the parameter's range, 0 to 1",
		`"op": "parameter", "value": 0, "min": 1, "max": -1`:                                    "min 1 is above max -1",
		`"op": "parameter", "value": 0, "max": 65`:                                              "±64",
		`"op": "abs", "a": 65`:                                                                  "±64",
		`"op": "fresnel", "factor": [1, 2, 3]`:                                                  "needs a float",
		`"op": "brick", "a": 0, "aspect": 2, "mortar": 0, "feature": "distance"`:                "mask, edge, cell, all",
		`"op": "ramp", "a": 0, "stops": [{"at": 0, ` + black + `}]`:                             "2 to 8 stops",
		`"op": "ramp", "a": 0, "stops": [{"at": 1, ` + black + `}, {"at": 0.5, ` + black + `}]`: "out of place",
		`"op": "image", "a": 0`:                                                                 "required",
		`"op": "image", "a": 0, "path": "..\\secret.png"`:                                       "inside this file's folder",
		`"op": "image", "a": 0, "path": "/secret.png"`:                                          "inside this file's folder",
		`"op": "image", "a": 0, "path": "C:\\secret.png"`:                                       "inside this file's folder",
	} {
		problems := surface.Check(draft(t, `{"id": "n", `+node+`}`, surface.Outputs{})).Nodes["n"].Problems
		if len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s: want %q, got %v", node, want, problems)
		}
	}
}

func TestOverridesAreCheckedAgainstTheirParameters(t *testing.T) {
	recipe := draft(t, `{"id": "wear", "op": "parameter", "value": 0.5}, {"id": "tint", "op": "parameter", "value": [1, 1, 1]}`, surface.Outputs{})
	problems := recipe.CheckOverrides(map[string]surface.Value{"wear": surface.Number(2), "tint": surface.Number(1)})
	if !mentions(problems, "wear", "0 to 1") || !mentions(problems, "tint", "is a vec3") {
		t.Error(problems)
	}
	problems = recipe.CheckOverrides(map[string]surface.Value{"wear": surface.Number(1), "tnit": surface.Triple(0, 0, 0)})
	if problems.Err() != nil || !mentions(problems, "tnit", "no parameter") {
		t.Errorf("an unknown name is only a warning, got %v", problems)
	}
}
