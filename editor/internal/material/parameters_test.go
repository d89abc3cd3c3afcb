package material

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/editor/internal/dock"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world/surface"
)

const paintedYard = `{"format": 1, "places": [{"id": "yard",
 "surfaceGraphs": {"paint": {"format": 2, "nodes": [
   {"id": "tint", "op": "constant", "value": [1, 0, 0]},
   {"id": "wear", "op": "parameter", "value": 0.5, "min": 0, "max": 1},
   {"id": "shine", "op": "parameter", "value": 0, "min": 0, "max": 1}],
  "outputs": {"color": "tint", "roughness": "wear", "metalness": "shine", "emission": "tint"}}},
 "objects": [
  {"id": "post", "name": "Post", "shape": "box", "material": {"graph": "paint", "parameters": {"wear": 0.1, "shine": 0.9}}},
  {"id": "rail", "name": "Rail", "shape": "box", "material": {"graph": "paint", "parameters": {"wear": 0.2}}},
  {"id": "fox", "name": "Fox", "model": "fox.glb", "parts": [{"name": "tail", "graph": "paint", "parameters": {"wear": 0.3}}]},
  {"id": "sign", "name": "Sign", "shape": "box", "variants": [{"flag": "old", "material": {"graph": "paint", "parameters": {"wear": 0.4}}}]}]}]}`

var expect = sessiontest.Expect

// editor is the material dialog, open on the post.
type editor struct {
	*session.Session
	t *testing.T
}

func openDialog(t *testing.T) editor { return openDialogOn(t, paintedYard) }

func openDialogOn(t *testing.T, source string) editor {
	s := sessiontest.Parse(t, source)
	Mount(s)
	none := func() fyne.CanvasObject { return widgets.Gap(0, 0) }
	s.Show(s.Assemble(dock.Fixtures{Toolbar: func(slot fyne.CanvasObject) fyne.CanvasObject { return slot }, Outliner: none(), Inspector: none(), Status: none()}))
	s.Select("post")
	s.Run("material.edit")
	return editor{s, t}
}

func (e editor) top() fyne.CanvasObject {
	return cmp.Or(e.Window.Canvas().Overlays().Top(), e.Window.Content())
}

func (e editor) tap(texts ...string) {
	e.t.Helper()
	for _, text := range texts {
		widgettest.Tap(e.t, e.top(), text)
	}
}

// rename visits the workshop to rename nodes, given as pairs of old and new names.
func (e editor) rename(pairs ...string) {
	e.t.Helper()
	e.tap("Open visual workshop")
	e.renameCards(pairs...)
	e.Run("material.use")
}

func (e editor) shop() (shop *workshop.Workshop) {
	for _, o := range widgettest.Shown(e.top()) {
		if found, ok := o.(*workshop.Workshop); ok {
			shop = found
		}
	}
	return shop
}

func (e editor) key(name fyne.KeyName) { e.shop().TypedKey(&fyne.KeyEvent{Name: name}) }

func (e editor) clickOnCanvas(part string) {
	e.t.Helper()
	e.shop().Focus()
	graph := e.Window.Canvas().Focused().(interface {
		desktop.Mouseable
		AccessibleParts() map[string]fyne.Position
	})
	at, found := graph.AccessibleParts()[part]
	if !found {
		e.t.Fatalf("the canvas has no %q", part)
	}
	click := &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary}
	graph.MouseDown(click)
	graph.MouseUp(click)
}

func (e editor) renameCards(pairs ...string) {
	e.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		e.clickOnCanvas(pair[0] + " card")
		e.key(fyne.KeyF2)
		widgettest.Enter(e.Window.Canvas(), pair[1])
	}
}

// editSource changes the recipe's text, with pairs of old and new pieces.
func (e editor) editSource(pairs ...string) {
	e.t.Helper()
	e.tap("Advanced recipe source")
	text := widgettest.After[*widgets.Entry](e.t, e.top(), "Recipe source")
	text.SetText(strings.NewReplacer(pairs...).Replace(strings.Join(strings.Fields(text.Text), "")))
	e.tap("Use source")
}

// saved lists the committed values of the post, the rail, the fox's tail and the sign's variant.
func (e editor) saved() string {
	objects := e.State().Document.World.Places[0].Objects
	var all []string
	for _, values := range []map[string]surface.Value{
		objects.Get("post").Material.Parameters, objects.Get("rail").Material.Parameters,
		objects.Get("fox").Parts[0].Parameters, objects.Get("sign").Variants[0].Material.Parameters,
	} {
		var own []string
		for _, name := range slices.Sorted(maps.Keys(values)) {
			own = append(own, fmt.Sprint(name, "=", values[name].XYZ[0]))
		}
		all = append(all, strings.Join(own, " "))
	}
	return strings.Join(all, "; ")
}

const savedAtFirst = "shine=0.9 wear=0.1; wear=0.2; wear=0.3; wear=0.4"

func TestValuesFollowARenamedParameter(t *testing.T) {
	const aged = "age=0.1 shine=0.9; age=0.2; age=0.3; age=0.4"
	for name, c := range map[string]struct {
		change func(editor)
		want   string
	}{
		"in the workshop": {func(e editor) { e.rename("wear", "age") }, aged},
		"over two visits": {func(e editor) { e.rename("wear", "use"); e.rename("use", "age") }, aged},
		"in the source":   {func(e editor) { e.editSource(`"wear"`, `"age"`) }, aged},
		"swapped": {
			func(e editor) { e.rename("wear", "spare", "shine", "wear", "spare", "shine") }, "shine=0.1 wear=0.9; shine=0.2; shine=0.3; shine=0.4",
		},
		"in a copy": {
			func(e editor) { e.rename("wear", "age"); e.tap("Edit a copy") }, "age=0.1 shine=0.9; wear=0.2; wear=0.3; wear=0.4",
		},
		"with an unsaved value": {func(e editor) {
			test.Tap(widgettest.After[*controls.Number](e.t, e.top(), "Wear"))
			widgettest.Enter(e.Window.Canvas(), "0.7")
			e.rename("wear", "age")
		}, "age=0.7 shine=0.9; age=0.2; age=0.3; age=0.4"},
	} {
		t.Run(name, func(t *testing.T) {
			e := openDialog(t)
			c.change(e)
			e.tap("Save")
			expect(t, "after Save", e.saved(), c.want)
			sessiontest.Undo(t, e.Session)
			expect(t, "after one undo", e.saved(), savedAtFirst)
		})
	}
}

func TestValuesAreListedBeforeTheyAreDropped(t *testing.T) {
	const wear = `"op":"parameter","value":0.5,"min":0,"max":1`
	everyWear := []string{"Post: wear = 0.1", "Rail: wear = 0.2", "Fox, part tail: wear = 0.3", "Sign, variant 1: wear = 0.4"}
	for name, c := range map[string]struct {
		source, listed []string
		why, left      string
	}{
		"removed": {[]string{wear, `"op":"constant","value":0.5`}, everyWear, "no longer a parameter", "shine=0.9; ; ; "},
		"retyped": {
			[]string{wear, `"op":"parameter","value":[1,1,1],"min":0,"max":1`, `"roughness":"wear"`, `"roughness":"shine"`, `"color":"tint"`, `"color":"wear"`},
			everyWear, "now a vec3", "shine=0.9; ; ; ",
		},
		"narrowed": {
			[]string{wear, `"op":"parameter","value":0.5,"min":0.25,"max":1`}, everyWear[:2], "outside 0.25 to 1", "shine=0.9; ; wear=0.3; wear=0.4",
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := openDialog(t)
			e.editSource(c.source...)
			e.tap("Save")
			listed := slices.DeleteFunc(widgettest.Texts(e.top()), func(text string) bool { return !strings.Contains(text, " = ") })
			expect(t, "the list", slices.Sorted(slices.Values(listed)), fmt.Sprint(slices.Sorted(slices.Values(c.listed))))
			expect(t, "the reason being given", widgettest.Shows(e.top(), c.why), "true")
			e.tap("Cancel")
			expect(t, "after Cancel", e.saved(), savedAtFirst)

			// Keeping the material on the way out asks too.
			e.PassGuards(func() {})
			e.tap("Keep")
			expect(t, "before the answer", e.saved(), savedAtFirst)
			e.tap("Drop and save")
			expect(t, "what is left", e.saved(), c.left)
		})
	}
}
