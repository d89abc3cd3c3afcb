package loader_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/loader"
)

func scriptFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	folder, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
	return folder
}

var gun = map[string]string{
	"scripts/gun.ts":  `import "../lib/aim"; import "./notes"; spawn("scripts/shot.ts", "models/none.glb", "notes.txt")`,
	"scripts/shot.ts": `syntax error`, "lib/aim.ts": ``, "notes.txt": `private`, "scripts/other.ts": ``,
}

func TestAScriptsFilesAreItsImportsAndWhatItNames(t *testing.T) {
	folder := scriptFolder(t, gun)
	if err := os.Symlink("../notes.txt", filepath.Join(folder, "scripts/notes.ts")); err != nil {
		t.Fatal(err)
	}
	assets := loader.New(folder)
	if got, want := assets.Files("scripts/gun.ts"), []string{"lib/aim.ts", "scripts/gun.ts", "scripts/shot.ts"}; !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
	if got := assets.Dependencies("scripts/gun.ts"); !slices.Contains(got, "models/none.glb") {
		t.Errorf("the missing model is not watched: %q", got)
	}
	if got := assets.Forget("lib/aim.ts"); !slices.Equal(got, []string{"scripts/gun.ts"}) {
		t.Errorf("a change of the import drops %q", got)
	}
}

func TestACopiedScriptOverwritesNothingAndKeepsItsImports(t *testing.T) {
	copier, err := loader.Folders{}.Copier(scriptFolder(t, gun), "scripts/gun.ts")
	if err != nil {
		t.Fatal(err)
	}
	for want, present := range map[string]map[string]string{"scripts/gun.ts": {}, "scripts/gun/scripts/gun.ts": {"lib/aim.ts": "mine"}} {
		to := scriptFolder(t, present)
		if got, err := copier(to); err != nil || got != want || len(loader.New(to).Files(got)) != 3 {
			t.Errorf("the copy is %q (%v) with the files %q, want %q", got, err, loader.New(to).Files(got), want)
		}
	}
}
