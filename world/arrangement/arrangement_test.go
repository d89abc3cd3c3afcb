package arrangement_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/internal/worldtest"
)

const pinnedFile = "../../testdata/formats/bench-1.arrangement.json"

func ExampleCapture() {
	yard, _ := world.Parse("yard.world.json", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [
		{"id": "table", "shape": "box", "position": [8, 0.5, 2]},
		{"id": "cup", "parent": "table", "shape": "cylinder", "position": [0, 1, 0]},
		{"id": "tree", "shape": "cone"}]}]}`))
	tea, err := arrangement.Capture(yard, "yard", "Tea table", "table")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tea.Objects.Len(), tea.Origin, tea.Objects.Get("table").Position)
	// Output: 2 [8 0 2] [0 0.5 0]
}

func TestFormat1OpensWholeAndSavesAlike(t *testing.T) {
	a, problems := arrangement.Load(pinnedFile)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	pinned, _ := os.ReadFile(pinnedFile)
	saved, _ := arrangement.Marshal(a)
	if diff := cmp.Diff(string(pinned), string(saved)); diff != "" {
		t.Fatal(diff)
	}
}

func TestCaptureTakesOnlyTheRecipesInUseAndKeepsAShearedPose(t *testing.T) {
	w := worldtest.Parse(t, worldtest.Text(`"surfaceGraphs": {"used": `+worldtest.Recipe(0)+`, "spare": `+worldtest.Recipe(1)+`}, "objects": [
		{"id": "shelf", "shape": "box", "position": [3, 0, 0], "scale": [4, 1, 1], "material": {"graph": "spare"}},
		{"id": "book", "parent": "shelf", "shape": "box", "rotation": [0, 30, 0], "material": {"graph": "used"}, "door": {"key": "key"}},
		{"id": "key", "pickup": {}}]`))
	a, err := arrangement.Capture(w, worldtest.Place, "Book", "book")
	if err != nil {
		t.Fatal(err)
	}
	alone := a.Preview()
	if len(a.SurfaceGraphs) != 1 || a.SurfaceGraphs["used"] == nil || alone.StartPlace().Usage().Instances != 1 || world.Validate(alone).Err() != nil {
		t.Fatal(worldtest.Bytes(t, alone))
	}
	pose := mgl64.Translate3D(a.Origin[0], a.Origin[1], a.Origin[2]).Mul4(alone.StartPlace().WorldMatrix("book"))
	if want := w.StartPlace().WorldMatrix("book"); !pose.ApproxEqualThreshold(want, 1e-6) {
		t.Fatalf("got %v, want %v", pose, want)
	}
}

func TestRefusalsUseTheArrangementsOwnPaths(t *testing.T) {
	for objects, want := range map[string]string{
		``: "objects: an arrangement needs at least one object",
		`{"id": "a", "material": {"graph": "moss"}}`: ` objects.a.material.graph: there is no recipe "moss"`,
		`{"id": "a", "model": "../../secret.glb"}`:   " objects.a.model:",
	} {
		a, problems := arrangement.Parse("bad.arrangement.json", []byte(`{"format": 1, "objects": [`+objects+`]}`))
		if a != nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("want %q, got %v", want, problems)
		}
	}
}

func FuzzParse(f *testing.F) {
	pinned, _ := os.ReadFile(pinnedFile)
	f.Add(pinned)
	f.Fuzz(func(t *testing.T, data []byte) {
		if a, _ := arrangement.Parse("fuzz", data); a != nil {
			worldtest.Parse(t, []byte(worldtest.Bytes(t, a.Preview())))
		}
	})
}
