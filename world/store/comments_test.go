package store_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

const commentedYard = `// The yard.
{"format": 1, "places": [{
  "id": "yard", // where it starts
  "surfaceGraphs": {
    // weathered
    "paint": {"format": 2, "nodes": [
      {"id": "tint", "op": "input", "source": "color"},
      {"id": "wear", "op": "parameter", "value": 0.5, "min": 0, "max": 1} // how worn
    ], "outputs": {"color": "tint", "roughness": "wear", "metalness": "wear", "emission": "tint"}}
  },
  "objects": [
    // pushed about
    {"id": "crate", "shape": "box", "mass": 20 /* on purpose */, "material": {"graph": "paint", "parameters": {"wear": 1 /* battered */}}},
    {"id": "post", "shape": "cylinder"} // by the gate
  ]}]}
`

func (d *fixture) apply(ops ...edit.Op) {
	d.Helper()
	d.show(d.history.Apply(edit.New("Edit", ops...)))
}

func (d *fixture) show(next *edit.History, err error) {
	d.Helper()
	d.check(err)
	d.history = next
	d.document.Autosave(next)
}

// wantSaved saves, and looks for pieces of text, in which any run of spaces is one space.
func (d *fixture) wantSaved(pieces ...string) string {
	d.Helper()
	d.check(d.document.Save(d.history))
	text := d.read(d.document.Path())
	saved, problems := world.Parse("saved", []byte(text))
	if len(problems) > 0 || !edit.Equal(saved, d.history.World()) {
		d.Fatal(problems, text)
	}
	for _, piece := range pieces {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), piece) {
			d.Fatalf("%q is not in\n%s", piece, text)
		}
	}
	return text
}

var yardComments = []string{
	"// The yard. {", `"yard", // where it starts`, `// weathered "paint"`, `"max": 1} // how worn`,
	`// pushed about { "id": "crate"`, `"mass": 20 /* on purpose */`, `"wear": 1 /* battered */`, `"cylinder"} // by the gate`,
}

func TestCommentsAreKeptThroughEdits(t *testing.T) {
	t.Parallel()
	d := newFixture(t, []byte(commentedYard))
	d.nudge()
	first := d.wantSaved(yardComments...)

	d.apply(edit.UpdatePlace("yard", func(p *world.Place) { p.Objects = p.Objects.WithAfter("", p.Objects.Get("post")) }))
	d.wantSaved(`"cylinder"}, // by the gate // pushed about { "id": "crate"`)

	d.apply(edit.RenamePlace("yard", "court"))
	d.apply(edit.RenameRecipe("court", "paint", "coat"))
	renamed := d.history.World().StartPlace().SurfaceGraphs["coat"].Clone()
	renamed.Nodes[slices.IndexFunc(renamed.Nodes, func(n surface.Node) bool { return n.ID == "wear" })].ID = "age"
	renamed.Outputs.Roughness, renamed.Outputs.Metalness = "age", "age"
	d.apply(edit.SetRecipe("court", "coat", renamed), edit.Update("court", "crate", func(o *world.Object) {
		o.Material.Parameters = map[string]surface.Value{"age": surface.Number(1)}
	}))
	d.wantSaved(`"court", // where it starts`, `// weathered "coat"`, `"max": 1} // how worn`, `"age": 1 /* battered */`, "// by the gate")

	d.apply(edit.UpdatePlace("court", func(p *world.Place) { p.Objects = p.Objects.Without("post") }))
	if text := d.wantSaved(); strings.Contains(text, "by the gate") {
		t.Fatal("a deleted object left its comment:\n", text)
	}
	d.reopen()
	d.show(d.history.Undo())
	d.wantSaved("// by the gate")
	if d.show(d.history.GoTo(1)); d.wantSaved() != first {
		t.Fatal("undoing everything gave\n", d.read(d.path))
	}
}

func TestCommentsTypedWhileOpenAreKept(t *testing.T) {
	t.Parallel()
	typed := strings.NewReplacer("// by the gate", "// typed later", "// The yard.\n", "").Replace(commentedYard)
	for name, save := range map[string]func(*fixture){
		"Save":    func(*fixture) {},
		"Save As": func(d *fixture) { d.check(d.document.SaveAs(d.beside("other/b.world.json"), d.history)) },
		"keep mine": func(d *fixture) {
			d.write(d.path, []byte(strings.Replace(typed, `"box"`, `"cone"`, 1)))
			d.document.Acknowledge(d.awaitOutside())
		},
		"reload": func(d *fixture) {
			d.write(d.path, []byte(strings.ReplaceAll(typed, `"yard"`, `"court"`)))
			outside := d.awaitOutside()
			d.document.Acknowledge(outside)
			d.apply(edit.Replace(outside.World))
			d.apply(edit.RenamePlace("court", "yard"))
		},
		"a crash, and the file deleted": func(d *fixture) {
			d.check(d.document.Abandon())
			d.check(os.Remove(d.path))
			d.adopt(d.store.Recover(d.store.Recoveries()[0]))
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newFixture(t, []byte(commentedYard))
			d.nudge()
			d.write(d.path, []byte(typed))
			save(d)
			if text := d.wantSaved(`"cylinder"} // typed later`, `// weathered "paint"`); strings.Contains(text, "The yard") {
				t.Fatal("a deleted comment came back:\n", text)
			}
		})
	}
}

func TestACopyHasTheComments(t *testing.T) {
	t.Parallel()
	d := newFixture(t, []byte(commentedYard))
	d.nudge()
	d.check(d.document.SaveCopy(d.beside("copy.world.json"), d.history.World()))
	if d.read(d.beside("copy.world.json")) != d.wantSaved(yardComments...) {
		t.Fatal(d.read(d.beside("copy.world.json")))
	}
}
