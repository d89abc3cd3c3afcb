package prefabs_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/browser"
	"github.com/atelier/atelier/editor/internal/dock"
	"github.com/atelier/atelier/editor/internal/inspector"
	"github.com/atelier/atelier/editor/internal/material/catalog"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/outliner"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/prefabs"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const lamps = `{"format": 1, "prefabs": {"lamp": {"objects": [{"id": "pole", "shape": "cylinder"}, {"id": "bulb", "shape": "sphere"}]},
	"street": {"objects": [{"id": "first", "prefab": "lamp"}]}},
	"places": [{"id": "yard", "objects": [{"id": "a", "prefab": "lamp"}, {"id": "b", "prefab": "lamp"}, {"id": "lane", "prefab": "street"}, {"id": "rock", "shape": "box"}]}]}`

type editor struct {
	*session.Session
	t *testing.T
}

func open(t *testing.T) editor {
	t.Helper()
	s := sessiontest.Parse(t, lamps)
	objects.RegisterEdits(s)
	objects.RegisterAdd(s)
	places.Register(s)
	s.SetViewport(widgets.Gap(0, 0))
	prefabs.Mount(s, browser.Mount(s))
	s.Show(s.Assemble(dock.Fixtures{
		Toolbar: func(tools fyne.CanvasObject) fyne.CanvasObject { return tools }, Status: container.NewStack(),
		Outliner: outliner.New(s), Inspector: inspector.New(s),
	}))
	return editor{s, t}
}

func (e editor) top() fyne.CanvasObject {
	if dialog := e.Window.Canvas().Overlays().Top(); dialog != nil {
		return dialog
	}
	return e.Window.Content()
}

func (e editor) tap(text string) {
	e.t.Helper()
	widgettest.Tap(e.t, e.top(), text)
}

func (e editor) wantShown(texts ...string) {
	e.t.Helper()
	for _, text := range texts {
		if !widgettest.Shows(e.top(), text) {
			e.t.Fatalf("%q is not among %q", text, widgettest.Texts(e.top()))
		}
	}
}

func (e editor) find(id string) *world.Object { return e.World().Find(e.World().Place("yard"), id) }

func (e editor) move(height float64) {
	e.Apply(objects.Update(e.Place(), e.Selection(), "Move", func(o *world.Object) { o.Position[1] = height }))
}

func TestOverridesAreMarkedRevertedAndApplied(t *testing.T) {
	e := open(t)
	e.Select("a/bulb")
	e.move(2)
	e.wantShown("• Position", "• 1 override", "a •", "bulb •", "pole")
	e.tap("Revert…")
	e.tap("Position")
	if e.find("a").Overrides != nil || widgettest.Shows(e.top(), "• Position") {
		t.Fatal("the override, or its mark, is still there")
	}
	sessiontest.Undo(t, e.Session)
	e.Select("a")
	e.tap("Apply…")
	e.tap("bulb: Position")
	if e.find("a").Overrides != nil || e.find("lane/first/bulb").Position[1] != 2 {
		t.Error("the override has not moved into the prefab")
	}
	sessiontest.Expect(t, "the history", e.State().Document.Undo, "[Move Apply 1 override]")
}

func TestAnOverrideWhosePartIsGoneIsReportedAndReturnsOnUndo(t *testing.T) {
	e := open(t)
	e.Select("a/bulb")
	e.move(2)
	e.Select("b/bulb")
	e.Run("prefab.edit")
	e.Run("edit.delete")
	e.Select("a")
	e.wantShown("1 part gone")
	if problems := e.State().Problems.Error(); !strings.Contains(problems, `has no part "bulb"`) {
		t.Errorf("the problems are %q", problems)
	}
	sessiontest.Undo(t, e.Session)
	if e.wantShown("• 1 override"); e.find("a/bulb").Position[1] != 2 || strings.Contains(e.State().Problems.Error(), "has no part") {
		t.Error("the override has not returned:", e.State().Problems)
	}
}

func TestEditingInPlaceAddsPartsAndHasAWayOut(t *testing.T) {
	e := open(t)
	e.Select("lane/first/bulb")
	e.tap("Edit the prefab")
	e.wantShown("Editing the prefab street › lamp", "3 instances")
	e.Run("add.cone")
	added, isPart := strings.CutPrefix(e.Selection()[0], "lane/first/")
	if !isPart || e.find("b/"+added) == nil {
		t.Fatalf("%v is not a part of every lamp", e.Selection())
	}
	e.tap("Done")
	e.wantShown("Editing the prefab street")
	if e.Select("rock"); e.View().Inside != "" || widgettest.Shows(e.top(), "Done") {
		t.Error("choosing an object outside has not ended the editing")
	}
}

func TestAPrefabIsMadePlacedRenamedUnpackedAndDeleted(t *testing.T) {
	e := open(t)
	e.ShowPanel("assets")
	e.Select("rock")
	e.Run("prefab.make")
	e.tap("Make")
	instance := e.Selection()[0]
	e.tap("Place")
	e.wantShown("1 part  ·  2 instances")
	e.tap("Rename the prefab…")
	widgettest.Enter(e.Window.Canvas(), "Big stone")
	e.tap("Unpack")
	e.tap("Select its instances")
	if got := e.Selected(); len(got) != 1 || got[0].ID != instance || got[0].Prefab != "big-stone" {
		t.Fatalf("selected %v of %v", e.Selection(), e.World().PrefabIDs())
	}
	e.tap("Delete the prefab")
	e.tap("Unpack them")
	sessiontest.Expect(t, "the history", e.State().Document.Undo,
		"[Make the prefab rock Add rock Rename the prefab rock Unpack rock 2 Delete the prefab big-stone]")
	e.Enter("a")
	if e.ApplyAsStored(objects.Update(e.Place(), []string{"a"}, "", func(o *world.Object) { o.Prefab = "" })); e.View().Inside != "" {
		t.Error("the editor is inside an instance that has gone")
	}
}

func TestARecipeForAPartGoesWhereThePartIsStored(t *testing.T) {
	e := open(t)
	assign := func(part, id string) {
		recipe, problems := surface.Parse("", []byte(`{"format": 1, "nodes": [{"id": "grey", "op": "constant", "value": [0.2, 0.2, 0.2]},
			{"id": "half", "op": "constant", "value": 0.5}], "outputs": {"color": "grey", "roughness": "half", "metalness": "half", "emission": "grey"}}`))
		e.Select(part)
		saved := false
		catalog.Commit(e.Session, pending.Edit{Place: "yard", Objects: e.Selection(), Surface: &pending.Surface{ID: id, Source: recipe, New: true}}, func() { saved = true })
		if !saved || e.Place().Recipe(e.Selected()[0].Material.Graph) == nil {
			t.Fatal("the recipe was not assigned", problems)
		}
	}
	e.Enter("a")
	assign("a/pole", "iron")
	if e.World().Prefabs["lamp"].SurfaceGraphs["iron"] == nil || e.World().Places[0].Recipe("iron") != nil || e.State().Scene.Object("b/pole").Material.Recipe != "iron" {
		t.Error("inside the prefab, the recipe should be the prefab's")
	}
	assign("b/bulb", "glass")
	if id := e.find("b/bulb").Material.Graph; e.World().Places[0].Recipe(id) == nil || e.find("a/bulb").Material.Graph != "" {
		t.Error("outside the prefab, the recipe should be the place's")
	}
}
