package room

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/world"
)

func TestATextureScriptIsPublishedWithItsImports(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"t.ts":    "import { tint } from './tint'\nexport const props = { n: 1 }\nexport function draw(c) { c.fillStyle = tint }",
		"tint.ts": "export const tint = 'red'",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	w, _ := world.Parse("", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [{"id": "a", "shape": "box", "material": {"image": "t.ts?n=3"}}]}]}`))
	packed, err := pack(w, loader.New(folder))
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, file := range packed.manifest.Files {
		paths = append(paths, file.Path)
	}
	if !slices.Equal(paths, []string{"t.ts", "tint.ts"}) {
		t.Errorf("it publishes %v", paths)
	}
}
