package drill

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/adrg/xdg"
	"go.uber.org/goleak"

	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/qa/workertest"
)

const (
	examples      = "../../testdata/drills"
	physicsDrill  = examples + "/physics.drill.json"
	pinnedDrill   = "../../testdata/formats/every-field-1.drill.json"
	pinnedCapsule = "../../testdata/formats/gate-1.capsule"
)

// headless is for the tests that are not about graphics.
var headless = Options{NoGraphics: true}

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	home, err := os.MkdirTemp("", "atelier-drill-test-")
	if err != nil {
		panic(err)
	}
	xdg.StateHome = home
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		_ = os.RemoveAll(home)
		os.Exit(code)
	}))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func patient(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// jumping is the fields of a drill that pushes the crate, and is in the air from tick 30 to past tick 40.
const jumping = `"ticks": 120, "checkpoints": [35],
	"inputs": [{"tick": 10, "move": [1, 0]}, {"tick": 30, "move": [1, 0], "jump": true}, {"tick": 60}]`

// writeDrill puts a drill with some fields beside a copy of the yard, and returns its path.
func writeDrill(t testing.TB, fields string) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(examples)))
	path := filepath.Join(folder, "test"+drillfile.Extension)
	must(t, os.WriteFile(path, []byte(`{"format": 1, "world": "yard.world.json", `+fields+`}`), 0o600))
	return path
}

func load(t testing.TB, path string) *Plan {
	t.Helper()
	plan, problems := Load(path)
	must(t, problems.Err())
	return plan
}

func planOf(t testing.TB, fields string) *Plan {
	t.Helper()
	return load(t, writeDrill(t, fields))
}

func run(t testing.TB, plan *Plan, options Options) *Result {
	t.Helper()
	result, err := Run(patient(t), plan, options)
	must(t, err)
	return result
}
