package editor_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

const redFloor = `{"format": 1, "places": [{"id": "yard", "objects": [
 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60], "material": {"color": "#ff0000"}}]}]}`

func TestTheRendererIsReadyOnlyOnceTheWorldIsDrawn(t *testing.T) {
	// With no shaders cached, the first complete picture comes seconds after the renderer has started.
	w := windowtest.Start(t, windowtest.Options{World: windowtest.WriteWorld(t, redFloor), Env: []string{"MESA_SHADER_CACHE_DISABLE=true"}})
	view := w.Find("Viewport")
	w.Until("the renderer", func() bool {
		texts := w.Texts()
		expect(t, "the notice", slices.Contains(texts, "Loading the world…"), slices.Contains(texts, "Renderer loading"))
		return slices.Contains(texts, "Renderer ready")
	})
	w.Texts() // Lets the window paint what it has been given.
	if floor := w.Screenshot().RGBAAt(windowtest.Centre(view).X+30, windowtest.Centre(view).Y+30); !reddish(floor) {
		t.Errorf("under \"Renderer ready\" the floor is %v", floor)
	}
}

// Fyne logs an error whenever its watcher sees its own write at exit, so there must be no such write.
func TestQuittingStoresOnlyANewSizeAndPrintsNothing(t *testing.T) {
	options := windowtest.Options{World: windowtest.WriteWorld(t, urnYard), Home: t.TempDir(), NoRenderer: true}
	path := filepath.Join(options.Home, ".config", "fyne", "atelier", "preferences.json")
	w := windowtest.Start(t, options)
	w.Menu("View", "Reduce motion")
	w.Quit()
	expect(t, "the first output", w.Output(), "")
	w = windowtest.Start(t, options)
	longAgo := time.Unix(1e9, 0)
	mustDo(t, os.Chtimes(path, longAgo, longAgo))
	w.Quit()
	info, err := os.Stat(path)
	mustDo(t, err)
	expect(t, "the file being untouched", info.ModTime().Equal(longAgo), true)
	expect(t, "the file", fileText(t, path), `{"reducedMotion":true,"window.height":640,"window.width":1024}`)
	expect(t, "the output", w.Output(), "")
}
