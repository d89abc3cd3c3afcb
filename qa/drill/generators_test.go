package drill

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/validate"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const (
	floorScript = `import { level } from "./level"
export const props = { half: 5 }
export function generate(g) {
  const h = g.props.half
  g.mesh({ positions: [-h, level, h, h, level, h, h, level, -h, -h, level, -h], indices: [0, 1, 2, 0, 2, 3] })
}`
	generatedWorld = `{"format": 1, "prefabs": {"post": {"objects": [{"id": "top", "generator": {"file": "post.ts", "variety": 2}}]}},
"places": [{"id": "yard", "spawn": {"position": [0, 1.5, 0]}, "objects": [
  {"id": "floor", "generator": {"file": "floor.ts"}}, {"id": "grove", "position": [0, 0, 40], "scatter": {"count": 20}, "generator": {"file": "post.ts", "variety": 2}},
  {"id": "row", "spline": {"points": [[9, 0, 0], [12, 0, 0]], "profile": {"generator": {"file": "row.ts"}}}},
  {"id": "post", "prefab": "post", "position": [3, 1, 3]}]}]}`
)

func generatedFolder(t *testing.T, level string) string {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"w.world.json": generatedWorld, "floor.ts": floorScript, "level.ts": level,
		"post.ts":      `export const generate = (g) => g.add({ id: "cap", shape: "box", position: [0, g.random(), 0] })`,
		"row.ts":       `export const generate = (g) => g.add({ id: "end", shape: "box", position: g.path.at(-1) })`,
		"d.drill.json": `{"format": 1, "world": "w.world.json", "ticks": 5}`,
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

func TestProductsFollowEditsIntoPlayAndItsCapsule(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	folder := generatedFolder(t, "export const level = 1")
	e := engine.New(engine.Options{NoGraphics: true})
	defer e.Close()
	await := func(done func(*engine.State) bool) *engine.State {
		t.Helper()
		now, err := e.Await(ctx, done)
		must(t, err)
		return now
	}
	atRest := func(s *engine.State) bool { return s.Play.AtRest }
	standsAt := func(tick state.Tick, height float64) {
		t.Helper()
		await(atRest)
		must(t, e.Play.RunTo(tick))
		now := await(func(s *engine.State) bool { return s.Play.AtRest && s.Play.State.Tick == tick })
		if y := now.Play.State.Traveler.Position[1]; y < height-0.1 || y > height+0.1 {
			t.Fatalf("at tick %d the traveler is at a height of %v, not %v", tick, y, height)
		}
	}
	setLevel := func(text string) {
		must(t, e.Document.ApplyWithScripts(edit.New("Nothing"), map[string]string{"level.ts": text}))
	}
	must(t, e.Document.OpenReadOnly(ctx, filepath.Join(folder, "w.world.json")))
	must(t, e.Play.Start(play.Options{Paused: true}))
	standsAt(30, 1)
	before := e.State().Library.Products()
	if scene := e.State().Scene; len(before) != 4 || scene.Object("post/top/cap") == nil || len(scene.Objects()) != 23 || scene.Object("row/end").Matrix[12] != 12 {
		t.Fatalf("the products are %v", before)
	}

	setLevel("export const level = 0")
	standsAt(60, 0)
	changed := maps.Clone(e.State().Library.Products())
	maps.DeleteFunc(changed, func(r product.Request, entry product.Entry) bool { return before[r] == entry })
	if _, remade := changed[product.Request{File: "floor.ts", Props: "{}"}]; !remade || len(changed) != 1 {
		t.Errorf("an edit of an import remade %v", changed)
	}

	// The last good floor outlasts a broken script, also once its props have changed.
	setLevel("export const level = NaN")
	must(t, e.Document.Apply(edit.New("Reseed", edit.Update("yard", "floor", func(o *world.Object) {
		o.Generator = &world.Generator{File: "floor.ts", Seed: 9, Variety: 1}
	}))))
	standsAt(90, 0)
	if problems := e.State().Problems; len(problems) != 1 || problems[0].File != "floor.ts" || problems[0].Line != 5 || problems[0].Path != "places.yard.objects.floor.generator" {
		t.Errorf("the problems are %v", problems)
	}

	// This play begins on a floor that no script can make any more.
	must(t, e.Play.Start(play.Options{Paused: true}))
	standsAt(30, 0)
	setLevel("export const level = -1")
	standsAt(60, -1)
	recording, err := e.Play.Recording()
	must(t, err)
	capsule := filepath.Join(t.TempDir(), "run.capsule")
	must(t, SaveCapsule(ctx, recording, capsule))
	replayed, err := Replay(ctx, capsule, Options{})
	if must(t, err); !replayed.Identical || !replayed.Result.Passed {
		t.Error(replayed)
	}
}

func TestAFailedGeneratorFailsValidationAndDrills(t *testing.T) {
	folder := generatedFolder(t, "export const level = NaN")
	const says = "floor.ts:5:"
	file, problems := validate.Read(filepath.Join(folder, "w.world.json"))
	must(t, problems.Err())
	if problems := file.CheckNeighbours(); problems.Err() == nil || !strings.Contains(problems.Error(), says) {
		t.Errorf("validation gives %v", problems)
	}
	plan, problems := Load(filepath.Join(folder, "d.drill.json"))
	must(t, problems.Err())
	result, err := Run(t.Context(), plan, Options{})
	if must(t, err); result.Passed || len(result.Failures) != 1 || !strings.Contains(result.Failures[0].Message, says) {
		t.Error(result)
	}
}

func TestDrillsKnowGeneratedObjects(t *testing.T) {
	folder := generatedFolder(t, "export const level = 1")
	loaded := func(fields string) (*Plan, error) {
		for name, text := range map[string]string{
			"row.ts":       `export const generate = (g) => g.add({ id: "0", shape: "box", position: g.path.at(-1), door: { open: true } })`,
			"w.world.json": strings.Replace(generatedWorld, `"row.ts"}}}`, `"row.ts"}}}, "generator": {"file": "post.ts"}`, 1),
			"d.drill.json": `{"format": 1, "world": "w.world.json", "ticks": 2, ` + fields + `}`,
		} {
			must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
		plan, problems := Load(filepath.Join(folder, "d.drill.json"))
		return plan, problems.Err()
	}
	plan, err := loaded(`"expect": [{"doors": {"row/profile/0": "open"}}], "watch": ["row/1/cap"]`)
	must(t, err)
	if result := run(t, plan, Options{}); !result.Passed {
		t.Error(result)
	}
	_, err = loaded(`"expect": [{"doors": {"row/profile/1": "closed"}}], "watch": ["row/1/cup"]`)
	if err == nil || !strings.Contains(err.Error(), `no door "row/profile/1"`) || !strings.Contains(err.Error(), `no object "row/1/cup"`) {
		t.Errorf("misspelt names give %v", err)
	}
}
