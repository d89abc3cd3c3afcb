package validate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/content/validate"
)

func TestScriptsAndTheirPropsAreChecked(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, fstest.MapFS{
		"a.world.json": {Data: []byte(`{"format": 1, "prefabs": {"lamp": {"objects": [{"id": "bulb", "script": {"file": "lost.ts"}}]}}, "places": [{"id": "a", "objects": [
			{"id": "coin", "script": {"file": "coin.ts", "props": {"wroth": 5, "shiny": 1}}},
			{"id": "ghost", "script": {"file": "none.ts"}}]}]}`)},
		"coin.ts":  {Data: []byte(`export const props = { worth: 1, shiny: true }; export const update = (api) => api.spawn({ script: { file: "spark.ts" } })`)},
		"spark.ts": {Data: []byte("let n = 0\nexport const update = () => n++")},
	}); err != nil {
		t.Fatal(err)
	}
	file, _ := validate.Read(filepath.Join(folder, "a.world.json"))
	got := file.CheckNeighbours().Error()
	for _, want := range []string{
		filepath.Join(folder, "spark.ts") + ":2:29: n changes",
		`props.wroth: coin.ts declares no prop "wroth" (did you mean "worth"?)`, "props.shiny: 1 is not of the kind that coin.ts declares: boolean",
		"a.world.json:3:", "cannot load the script none.ts", "prefabs.lamp.objects.bulb.script.file: cannot load the script lost.ts",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s\nlacks %s", got, want)
		}
	}
}
