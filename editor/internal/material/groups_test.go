package material

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/adrg/xdg"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

// In dimYard, two recipes halve their colours through one group.
const dimYard = `{"format": 1, "places": [{"id": "yard",
 "surfaceGroups": {"dim": {"title": "Dim", "nodes": [
   {"id": "base", "op": "groupInput", "value": 1}, {"id": "lift", "op": "groupInput", "value": 0}, {"id": "half", "op": "constant", "value": 0.5},
   {"id": "less", "op": "multiply", "a": "base", "b": "half"}, {"id": "sum", "op": "add", "a": "less", "b": "lift"},
   {"id": "out", "op": "groupOutput", "a": "sum"}]}},
 "surfaceGraphs": {
  "paint": {"format": 3, "nodes": [{"id": "shade", "op": "constant", "value": 0.5}, {"id": "dim", "op": "group", "group": "dim", "inputs": {"base": "shade"}}], "outputs": {"color": "dim.out"}},
  "tar": {"format": 3, "nodes": [{"id": "dim", "op": "group", "group": "dim", "inputs": {"base": 0.25, "lift": 0.0625}}], "outputs": {"color": "dim.out"}}},
 "objects": [{"id": "post", "name": "Post", "shape": "box", "material": {"graph": "paint"}}, {"id": "rail", "shape": "box", "material": {"graph": "tar"}}]}]}`

func shadeOf(recipe *surface.Recipe) float32 {
	return surface.Compile(recipe).Evaluator(nil, nil).Evaluate(new(surface.DefaultInputs())).Color[0]
}

func (e editor) yard() *world.Place { return e.State().Document.World.Places[0] }

func (e editor) shades() string {
	return fmt.Sprint(shadeOf(e.yard().SurfaceGraphs["paint"]), shadeOf(e.yard().SurfaceGraphs["tar"]))
}

func (e editor) enterDim() {
	e.tap("Open visual workshop")
	e.clickOnCanvas("dim card")
	e.key(fyne.KeyTab)
}

func (e editor) setHalf(text string) {
	e.clickOnCanvas("half field value")
	widgettest.Enter(e.Window.Canvas(), text)
}

func TestAGroupIsChangedOnceForEveryRecipe(t *testing.T) {
	e := openDialogOn(t, dimYard)
	e.enterDim()
	expect(t, "the warning", widgettest.Shows(e.top(), "Editing it also changes tar."), "true")
	e.renameCards("base", "spare", "lift", "base", "spare", "lift", "out", "dimmed")
	e.setHalf("1")
	e.Run("material.use")
	e.tap("Save")
	expect(t, "the shades", e.shades(), "0.5 0.3125")
	sessiontest.Undo(t, e.Session)
	expect(t, "the shades after one undo", e.shades(), "0.25 0.1875")
}

func TestValuesOnARemovedPortAreListedBeforeTheyAreDropped(t *testing.T) {
	e := openDialogOn(t, dimYard)
	e.enterDim()
	e.clickOnCanvas("lift card")
	e.key(fyne.KeyP)
	e.Run("material.use")
	e.tap("Save")
	expect(t, "the value being listed", widgettest.Shows(e.top(), "Recipe tar: dim.lift = 0.0625"), "true")
	expect(t, "the shades meanwhile", e.shades(), "0.25 0.1875")
	e.tap("Drop and save")
	expect(t, "the shades", e.shades(), "0.25 0.125")
}

func TestAnErrorInsideAGroupIsShownWhereItIs(t *testing.T) {
	e := openDialogOn(t, dimYard)
	e.enterDim()
	e.clickOnCanvas("less card")
	e.key(fyne.KeyDelete)
	e.tap("Recipe")
	e.Run("material.use")
	expect(t, "the selected node", e.shop().Selected(), "sum")
}

func TestAnEditThatWasSetAsideDoesNotUndoAChangeToItsGroup(t *testing.T) {
	e := openDialogOn(t, dimYard)
	aside := pending.Edit{Place: "yard"}.Assigning("tar")
	aside = aside.WithSource(e.yard(), e.yard().SurfaceGraphs["tar"].Clone())
	e.enterDim()
	e.setHalf("1")
	e.Run("material.use")
	e.tap("Save")
	e.Apply(aside.Transaction(e.yard()))
	expect(t, "the shades", e.shades(), "0.5 0.3125")
}

func TestGroupsFromElsewhereReplaceNoneOfThePlaces(t *testing.T) {
	e, other := openDialogOn(t, dimYard), openDialogOn(t, dimYard)
	other.enterDim()
	other.setHalf("1")
	other.Run("material.use")
	other.tap("Save")
	e.Apply(pending.Edit{Place: "yard"}.Adding(e.yard(), "imported", other.yard().SurfaceGraphs["paint"]).Transaction(e.yard()))
	expect(t, "the shades", fmt.Sprint(e.shades(), " ", shadeOf(e.yard().SurfaceGraphs["imported"])), "0.25 0.1875 0.5")

	captured, err := arrangement.Capture(other.State().Document.World, "yard", "Post", "post")
	if err != nil {
		t.Fatal(err)
	}
	text, _ := arrangement.Marshal(captured)
	if read, problems := arrangement.Parse("", text); read == nil || shadeOf(read.SurfaceGraphs["paint"]) != 0.5 {
		t.Errorf("an arrangement lost its group: %v\n%s", problems, text)
	}
}

func TestTheLibraryLastsBetweenWorlds(t *testing.T) {
	home := xdg.ConfigHome
	t.Cleanup(func() { xdg.ConfigHome = home })
	xdg.ConfigHome = t.TempDir()
	e := openDialogOn(t, dimYard)
	ui := sessiontest.NewUIThread(t, e.Session)
	e.tap("Open visual workshop")
	e.clickOnCanvas("dim card")
	e.tap("Save to my library")
	folder := filepath.Join(xdg.ConfigHome, "atelier", "groups")
	ui.Await("the library's file", func() bool {
		files, _ := os.ReadDir(folder)
		return slices.ContainsFunc(files, func(f os.DirEntry) bool { return f.Name() == "dim.recipe.json" })
	})
	if err := os.WriteFile(filepath.Join(folder, "broken.recipe.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}

	e = openDialog(t)
	e.tap("Open visual workshop", "Groups")
	widgettest.Enter(e.Window.Canvas(), "dim")
	expect(t, "the group's title", e.shop().Recipe().Groups["dim"].Title, "Dim")
	for id, group := range assets.Groups() {
		e.tap("Groups")
		widgettest.Enter(e.Window.Canvas(), group.Title)
		expect(t, "the shipped "+id+" being added", e.shop().Recipe().Groups[id].Equal(group), "true")
	}
}
