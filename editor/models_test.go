package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

func TestModelsAreRefusedMissedFoundAndExported(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "hall", "objects": [{"id": "statue", "name": "Statue", "model": "statue.glb"}]}]}`)
	folder := filepath.Dir(path)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Click("Problems")
	w.Click(w.WaitPrefix("Statue › model: "))
	w.Wait("Model  ·  statue")
	mustDo(t, os.Rename(writeStatue(t), filepath.Join(folder, "statue.glb")))
	w.Wait("No problems.")

	w.Click("Give one part a recipe")
	expect(t, "the part", w.SaveWorld(path).StartPlace().Objects.Get("statue").Parts[0].Name != "", true)

	compressed := filepath.Join(t.TempDir(), "small.gltf")
	mustDo(t, os.WriteFile(compressed, []byte(`{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_meshopt_compression"]}`), 0o600))
	w.Key("ctrl+i")
	w.GivePath(compressed)
	w.Wait("Cannot import small.gltf")
	expect(t, "whether the refusal names the extension", strings.Contains(strings.Join(w.Texts(), " "), "KHR_meshopt_compression"), true)

	w.Menu("File", "Export this place as GLB…")
	w.GivePath(filepath.Join(folder, "hall"))
	waitFile(w, filepath.Join(folder, "hall.glb"))
	exported, err := loader.Inspect(filepath.Join(folder, "hall.glb"))
	mustDo(t, err)
	expect(t, "the number of exported parts", len(exported.Info().Parts), 2)

	// Two lights become four, then eight, which is all that the standard budget holds.
	w.Command("Point light")
	w.Key("ctrl+d")
	for range 3 {
		w.Key("ctrl+f")
		w.Enter("light")
		w.Key("ctrl+d")
	}
	w.Wait("Not done: Duplicate 8 objects")
	w.Click("Use the extended budget")
	hall := w.SaveWorld(path).StartPlace()
	expect(t, "the budget", hall.Budget, world.Extended)
	expect(t, "the number of lights", hall.Usage().Lights, 16)
}

func TestAnExportSaysWhichTextureItLacks(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "hall", "objects": [{"id": "tree", "model": "tree.gltf"}]}]}`)
	folder := filepath.Dir(path)
	mustDo(t, os.WriteFile(filepath.Join(folder, "tree.gltf"), []byte(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
		"materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "bark.png"}]}`), 0o600))
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Menu("File", "Export this place as GLB…")
	w.GivePath(filepath.Join(folder, "hall"))
	w.Wait("hall.glb is incomplete")
	expect(t, "whether the texture is named", strings.Contains(strings.Join(w.Texts(), " "), "bark.png"), true)
}
