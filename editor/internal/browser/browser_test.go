package browser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
)

func TestAScanFindsModelsImagesAndGenerators(t *testing.T) {
	folder := t.TempDir()
	const generator = "export function generate(g) { for (;;) {} }"
	for name, text := range map[string]string{
		"Fox.GLB": "", "a/b/c/d/near.png": "", "a/b/c/d/e/far.png": "", "a/b/c/d/e/used.png": "", ".git/hidden.png": "", "notes.txt": "",
		"a/b/c/d/near_Normal.png": "", "rough.png": "",
		"scripts/tower.ts": generator, "scripts/coin.ts": "export function update() {}", "scripts/broken.ts": "export (", "elsewhere.ts": generator,
	} {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	w, _ := world.Parse("", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [{"id": "wall", "shape": "box", "material": {"image": "a/b/c/d/e/used.png"}}]}]}`))
	found := scan(folder, w, listing{})
	var names []string
	for _, f := range append(found.models, found.images...) {
		names = append(names, f.path)
	}
	sessiontest.Expect(t, "what was found", fmt.Sprint(names, found.generators), "[Fox.GLB a/b/c/d/e/used.png a/b/c/d/near.png rough.png] [scripts/tower.ts]")
}

func TestTheKeysChooseAndPlaceAmongThousandsOfAssets(t *testing.T) {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard"}]}`)
	objects.RegisterAdd(s)
	b := Mount(s)
	s.Show(b.whole)
	s.Window.Resize(fyne.NewSize(530, 200))
	s.ShowPanel(panelID)
	used := -1
	many := make([]Asset, 5000)
	for i := range many {
		many[i] = Asset{Key: Key{Model, fmt.Sprint(i)}, Title: fmt.Sprint("Model ", i), Use: func() { used = i }}
	}
	b.Set(Model, many)
	press := func(keys ...fyne.KeyName) {
		for _, key := range keys {
			s.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
		}
	}
	widgettest.Tap(t, b.whole, "Box")
	press(fyne.KeyRight, fyne.KeyReturn)
	sessiontest.Expect(t, "the added shape", s.Selected()[0].Shape, "sphere")
	press(fyne.KeyEnd, fyne.KeyUp, fyne.KeyLeft, fyne.KeyReturn)
	if want := 4999 - b.grid.columns() - 1; used != want || !widgettest.Shows(b.whole, many[want].Title) || len(b.grid.pool) > 20 {
		t.Errorf("model %d was used, and %d cards show %q", used, len(b.grid.pool), widgettest.Texts(b.whole))
	}
}
