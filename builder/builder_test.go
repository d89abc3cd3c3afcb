package builder

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/worker/buildproto"
)

// built runs some statements, which begin on line 3.
func built(body string, request product.Request) buildproto.Result {
	files := fstest.MapFS{"g.ts": {Data: []byte("export const props = { floors: 2 }\nexport function generate(g) {\n" + body + "\n}")}}
	return build(scripting.Compile(scriptfile.Read(files, "g.ts", nil)), request)
}

func decoded(t *testing.T, result buildproto.Result) *product.Product {
	t.Helper()
	if result.Fault.Message != "" {
		t.Fatal(result.Fault)
	}
	made, err := product.Decode(result.Product)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

const triangle = "positions: [0,0,0, 1,0,0, 0,1,0], indices: [0,1,2]"

func TestPropsAndTheSeedDecideTheProduct(t *testing.T) {
	const body = `for (let i = 0; i < g.props.floors; i++) g.add({ shape: "box", position: [g.random(), i, Math.random()] })`
	first := decoded(t, built(body, product.Request{Props: `{"floors":3}`, Seed: 1}))
	if len(first.Objects) != 3 || first.Objects[2].Position[1] != 2 || len(decoded(t, built(body, product.Request{Props: "{}"})).Objects) != 2 {
		t.Errorf("got %d objects", len(first.Objects))
	}
	for seed, same := range map[int]bool{1: true, 2: false} {
		if again := built(body, product.Request{Props: `{"floors":3}`, Seed: seed}); bytes.Equal(again.Product, first.Encoded) != same {
			t.Errorf("with the seed %d, being the same is not %v", seed, same)
		}
	}
}

func TestMeshesJoinByMaterialAndGlassStandsApart(t *testing.T) {
	made := decoded(t, built(`g.mesh({`+triangle+`})
		g.mesh({ positions: new Float32Array([0,0,1, 1,0,1, 0,1,1]), indices: new Uint16Array([0,1,2]) })
		g.mesh({ positions: [0,0,2, 1,0,2, 0,1,2, 0,0,3, 1,0,3, 0,1,3], colors: [1,1,1,1, 1,1,1,1, 1,1,1,1, 1,0,0,0.5, 1,0,0,0.5, 1,0,0,0.5] })
		g.mesh({`+triangle+`, solid: false, sway: [0, 0, 0.25], material: { color: "#00ff00" } })`, product.Request{Props: "{}"}))
	if len(made.Surfaces) != 3 {
		t.Fatalf("got %d surfaces", len(made.Surfaces))
	}
	own, glass, leaf := made.Surfaces[0], made.Surfaces[1], made.Surfaces[2]
	if m := own.Mesh.Mesh(); own.Material != nil || !own.Solid || len(m.Indices) != 9 || m.Vertices[m.Indices[8]].Position != [3]float32{0, 1, 2} || m.Vertices[0].Normal != [3]float32{0, 0, 1} {
		t.Errorf("the opaque surface is %+v, %+v", own.Look, m)
	}
	if glass.Material.Opacity != 0.5 || glass.Mesh.Mesh().Vertices[0].Color != [4]float32{1, 0, 0, 1} {
		t.Errorf("the glass is %+v", glass.Material)
	}
	if leaf.Solid || leaf.Mesh.Mesh().Vertices[2].UV[1][0] != 0.25 {
		t.Errorf("the leaf is %+v", leaf.Look)
	}
}

func TestAFaultHasItsLine(t *testing.T) {
	for body, says := range map[string]string{
		`for (;;) {}`:                       "past the limit of 40000000 steps",
		`throw new Error("no")`:             "no",
		`g.log("at", 4); null.x`:            "it last logged: at 4",
		`g.mesh({ positions: [0, NaN, 0]})`: "positions.1 is NaN",
		`g.mesh({ positions: [0,0,0, 1,0,0, 0,1,0], indices: [0,1,3] })`: "indices[2] is 3, and there are 3 vertices",
		`g.mesh({ positions: [[0,0,0]] })`:                               "the list is flat",
		`g.mesh({ positions: [0,0,1e30] })`:                              "past the limit",
		`g.mesh({ positions: new Float32Array(3 * 600000) })`:            "may make 500000 vertices",
		`g.mesh({` + triangle + `, normals: [0] })`:                      "3 vertices need 9",
		`g.mesh({` + triangle + `, colours: [] })`:                       `"colors"`,
		`g.mesh({` + triangle + `, material: { opacity: 2 } })`:          "material.opacity",
		`g.mesh({` + triangle + `, material: { image: "../a.png" } })`:   "not inside",
		`g.add({ shape: "blob" })`:                                       "g.add: shape",
		`g.add({ scale: [0, 1, 1] })`:                                    "g.add: scale",
		`g.add({ model: "../a.glb" })`:                                   "not inside",
		`g.add({ id: "a", parent: "a" })`:                                "parent",
		`for (;;) g.add({})`:                                             "may add 20000 objects",
	} {
		if fault := built(body, product.Request{Props: "{}"}).Fault; fault.File != "g.ts" || fault.Line != 3 || !strings.Contains(fault.Message, says) {
			t.Errorf("%s: got %q, want %q on line 3", body, fault.Error(), says)
		}
	}
}

func TestTheShippedGeneratorsBuild(t *testing.T) {
	files := fstest.MapFS{}
	for _, script := range append(assets.Generators(), assets.GeneratorLibrary) {
		files[script.Path()] = &fstest.MapFile{Data: script.Text()}
	}
	more := map[string][]string{"tree": {`{"kind":"birch","leaves":0}`, `{"kind":"pine"}`}, "fence": {`{"style":"rails"}`}, "house": {`{"floors":0,"width":0}`}}
	for _, script := range assets.Generators() {
		program := scripting.Compile(scriptfile.Read(files, script.Path(), nil))
		if len(program.Problems) > 0 || len(program.Props) == 0 {
			t.Fatalf("%s: %v", script.Name, program.Problems)
		}
		for _, props := range append(more[script.Name], "{}") {
			made := decoded(t, build(program, product.Request{Props: props, Seed: 3}))
			// The house takes the most: what is solid, its trim, its glass and its plants.
			if n := len(made.Surfaces); n == 0 || n > 4 {
				t.Errorf("%s with %s takes %d draws", script.Name, props, n)
			}
		}
	}
}
