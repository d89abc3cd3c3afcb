package inspector

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/controls"
)

const everyKindOfProp = `import { choice, objectRef } from "atelier"
export const props = { worth: 1, shiny: false, motto: "hi", tint: "#ff8800", drift: [0, 1, 0], mood: choice("calm", "wild"), opens: objectRef(), loot: {} }`

func writeScript(t *testing.T, s *session.Session, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(s.State().Document.Folder, "coin.ts"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s.Document.AssetsWritten("coin.ts")
	s.Sync()
}

// openCoins selects two objects that have one script.
func openCoins(t *testing.T) (s *session.Session, view fyne.CanvasObject, expect func(want string)) {
	s = sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "gate", "name": "Gate"},
	 {"id": "a", "script": {"file": "coin.ts", "props": {"drift": [2,1,0]}}}, {"id": "b", "script": {"file": "coin.ts", "props": {"worth": 5}}}]}]}`)
	view = New(s)
	s.Show(view)
	s.Select("a", "b")
	writeScript(t, s, everyKindOfProp)
	return s, view, func(want string) {
		t.Helper()
		a, b := s.Selected()[0].Script, s.Selected()[1].Script
		sessiontest.Expect(t, "the values", []any{a.Props, a.Links, b.Props}, want)
	}
}

func TestPropsAreEditedOnSeveralObjectsAtOnce(t *testing.T) {
	s, view, expect := openCoins(t)
	choose := func(label, option string) {
		widgettest.After[*widgets.Choice](t, view, label).Tapped(nil)
		widgettest.Tap(t, s.Window.Canvas().Overlays().Top(), option)
	}
	widgettest.After[*controls.Number](t, view, "Drift").OnCommit(7)
	expect("[map[drift:[7,1,0]] [] map[drift:[7,1,0] worth:5]]")
	sessiontest.Undo(t, s)
	expect("[map[drift:[2,1,0]] [] map[worth:5]]")
	widgettest.After[*widgets.ToolButton](t, view, "Drift").Tapped(nil)
	widgettest.After[*controls.Number](t, view, "Worth").OnCommit(1)
	expect("[map[] [] map[]]")

	widgettest.After[*widgets.Check](t, view, "Shiny").Tapped(nil)
	widgettest.After[*widgets.Entry](t, view, "Motto").OnCommit("ho")
	widgettest.After[*controls.Color](t, view, "Tint").OnCommit([3]uint8{0, 0, 255})
	widgettest.After[*widgets.Entry](t, view, "Loot").OnCommit(`{"gems":2}`)
	widgettest.After[*widgets.Entry](t, view, "Loot").OnCommit(`{"gems":`)
	choose("Mood", "Wild")
	choose("Opens", "Gate")
	const all = `map[loot:{"gems":2} mood:"wild" motto:"ho" shiny:true tint:"#0000ff"]`
	expect("[" + all + " [{opens gate}] " + all + "]")
}

func TestAValueWhosePropHasGoneIsListedAndCanBeMoved(t *testing.T) {
	s, view, expect := openCoins(t)
	writeScript(t, s, "export const props = {")
	if !widgettest.Shows(view, "Go to line 1") || !widgettest.Shows(view, "Worth") {
		t.Fatalf("a broken script shows %q", widgettest.Texts(view))
	}
	writeScript(t, s, "export const props = { value: 1 }")
	widgettest.Tap(t, view, "Drop the value")
	widgettest.Tap(t, view, "Move to…")
	widgettest.Tap(t, s.Window.Canvas().Overlays().Top(), "Value")
	expect("[map[] [] map[value:5]]")
}

func TestAGeneratorHasItsPropsAndANewSeed(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "a", "generator": {"file": "coin.ts", "seed": 4}}]}]}`)
	view := New(s)
	s.Show(view)
	s.Select("a")
	writeScript(t, s, "export const props = { floors: 1 }\nexport function generate() {}")
	widgettest.After[*controls.Number](t, view, "Floors").OnCommit(3)
	widgettest.Tap(t, view, "New seed")
	if g := s.Selected()[0].Generator; string(g.Props["floors"]) != "3" || g.Seed == 4 {
		t.Errorf("got %+v", g)
	}
}
