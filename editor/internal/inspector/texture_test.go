package inspector

import (
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world/edit"
)

func TestATextureScriptHasAFieldForEachProp(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "objects": [
	 {"id": "a", "shape": "box", "material": {"image": "coin.ts?worth=5"}}, {"id": "b", "shape": "box", "material": {"image": "coin.ts"}}]}]}`)
	view := New(s)
	s.Show(view)
	writeScript(t, s, everyKindOfProp+"\nexport function draw() {}")
	s.Select("a", "b")
	expect := func(want string) {
		t.Helper()
		sessiontest.Expect(t, "the images", s.Selected()[0].Material.Image+" "+s.Selected()[1].Material.Image, want)
	}
	widgettest.After[*widgets.Entry](t, view, "Motto").OnCommit("a/b&c")
	widgettest.After[*controls.Number](t, view, "Drift").OnCommit(7)
	expect("coin.ts?drift=7,1,0&motto=a%2Fb%26c&worth=5 coin.ts?drift=7,1,0&motto=a%2Fb%26c")
	sessiontest.Undo(t, s)
	sessiontest.Undo(t, s)
	widgettest.After[*controls.Color](t, view, "Tint").OnCommit([3]uint8{0, 0, 255})
	widgettest.After[*controls.Number](t, view, "Worth").OnCommit(1)
	expect("coin.ts?tint=#0000ff coin.ts?tint=#0000ff")
	s.Apply(edit.New("Rename", edit.RenameProp("coin.ts", "tint", "paint")))
	expect("coin.ts?paint=#0000ff coin.ts?paint=#0000ff")
}
