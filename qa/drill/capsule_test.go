package drill

import (
	"archive/zip"
	"encoding/binary"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/checkpoint"
)

// capsuleOf runs a drill and returns its capsule. The drill's own folder is gone by then.
func capsuleOf(t *testing.T, plan *Plan) (string, *Result) {
	t.Helper()
	result := run(t, plan, Options{NoGraphics: true, Digests: true})
	path := filepath.Join(t.TempDir(), "run"+CapsuleExtension)
	must(t, result.SaveCapsule(path))
	must(t, os.RemoveAll(plan.folder))
	return path, result
}

const failing = jumping + `, "faults": [{"tick": 40, "kind": "kill"}], "expect": [{"tick": 42, "grounded": true}]`

func unpack(t testing.TB, path string) map[string]string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	entries := map[string]string{}
	for _, file := range archive.File {
		data, err := fs.ReadFile(archive, file.Name)
		must(t, err)
		entries[file.Name] = string(data)
	}
	return entries
}

// repack rewrites a capsule with its entries changed.
func repack(t *testing.T, path string, change func(entries map[string]string)) string {
	t.Helper()
	entries := unpack(t, path)
	change(entries)
	var files []atomicfile.File
	for name, text := range entries {
		files = append(files, atomicfile.File{Name: name, Data: []byte(text)})
	}
	packed, err := pack(files)
	must(t, err)
	changed := filepath.Join(t.TempDir(), "changed"+CapsuleExtension)
	must(t, os.WriteFile(changed, packed, 0o600))
	return changed
}

func TestACapsuleRepeatsItsRunAndNamesWhatDiffers(t *testing.T) {
	path, recorded := capsuleOf(t, planOf(t, failing))
	replayed, err := Replay(patient(t), path, headless)
	if must(t, err); !replayed.Identical || replayed.Result.Passed || replayed.Result.Final.Digest != recorded.Final.Digest {
		t.Errorf("recorded:\n%v\nreplayed:\n%v", recorded, replayed)
	}
	slower := repack(t, path, func(entries map[string]string) {
		entries[drillName] = strings.Replace(entries[drillName], `"tick": 10`, `"tick": 12`, 1)
	})
	replayed, err = Replay(patient(t), slower, headless)
	if must(t, err); replayed.Identical || replayed.Difference.Tick != 10 || replayed.Difference.Entity != "traveler" {
		t.Errorf("with other input:\n%v", replayed)
	}
}

// triangle is a model of one triangle, whose bounds are a wall two metres wide and high.
const triangle = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [2, 2, 2]}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]}`

const walled = `{"format": 1, "places": [{"id": "yard", "objects": [
	{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60]},
	{"id": "wall", "model": "models/wall.gltf", "collider": "box", "position": [2, 0, -1]}]}]}`

// writeWalk writes a drill that walks east, and a world of some name that has a modelled wall there.
func writeWalk(t *testing.T, worldFile, fields string) string {
	t.Helper()
	drill := writeDrill(t, `"ticks": 60, "inputs": [{"tick": 1, "move": [1, 0]}]`+fields)
	corners, err := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 2, 0, 2, 0, 2, 0})
	must(t, err)
	must(t, atomicfile.WriteAll(filepath.Dir(drill), []atomicfile.File{
		{Name: "models/wall.gltf", Data: []byte(triangle)},
		{Name: "models/corners.bin", Data: corners},
		{Name: worldFile, Data: []byte(walled)},
	}))
	return drill
}

func TestACapsuleCarriesTheFilesThatItsModelsNeed(t *testing.T) {
	path, recorded := capsuleOf(t, load(t, writeWalk(t, "yard.world.json", "")))
	replayed, err := Replay(patient(t), path, headless)
	if must(t, err); !replayed.Identical || !recorded.Passed || math.Abs(recorded.Final.Position[0]-1.7) > 0.05 {
		t.Errorf("the wall should stop the traveler at 1.7:\n%v", replayed)
	}
	wallless := repack(t, path, func(entries map[string]string) { delete(entries, worldFolder+"/models/wall.gltf") })
	if _, err := Replay(patient(t), wallless, headless); err == nil || !strings.Contains(err.Error(), "models/wall.gltf") {
		t.Errorf("without its model the capsule gave %v", err)
	}
}

func TestAModelThatDoesNotLoadFailsTheDrill(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393\nsize 12345\n"
	damages := map[string]func(path string) error{
		"missing": os.Remove,
		"damaged": func(path string) error { return os.Truncate(path, 40) },
		"pointer": func(path string) error { return os.WriteFile(path, []byte(pointer), 0o600) },
	}
	uses := map[string]string{"yard.world.json": "", "later.world.json": `, "edits": [{"tick": 2, "world": "later.world.json"}]`}
	for how, damage := range damages {
		for worldFile, fields := range uses {
			path := writeWalk(t, worldFile, fields)
			plan, folder := load(t, path), filepath.Dir(path)
			must(t, plan.Drill.CheckWorlds(folder, products.Effective).Err())
			must(t, damage(filepath.Join(folder, "models", "wall.gltf")))
			if err := plan.Drill.CheckWorlds(folder, products.Effective).Err(); err == nil || !strings.Contains(err.Error(), "models/wall.gltf") {
				t.Errorf("%s in %s: validation gave %v", how, worldFile, err)
			}
			swept, err := Sweep(patient(t), plan, 5, 5, headless, nil)
			must(t, err)
			for _, result := range []*Result{run(t, plan, headless), swept} {
				if text := result.String(); result.Passed || !strings.Contains(text, "models/wall.gltf") || strings.Contains(text, "LFS") != (how == "pointer") {
					t.Errorf("%s in %s: %v", how, worldFile, result)
				}
			}
		}
	}
}

func TestTheEditorOpensACapsuleAtItsFailingTick(t *testing.T) {
	path, recorded := capsuleOf(t, planOf(t, failing))
	e := editorOn(t)
	about, err := OpenCapsule(patient(t), e, path)
	must(t, err)
	run := e.State().Play
	if run.Phase != play.Paused || run.State.Tick != 42 || run.Digest != recorded.digests()[42] || !strings.Contains(about, "in the air") {
		t.Errorf("play is %v at %+v: %s", run.Phase, run.State, about)
	}
}

func TestARecordedPlayBecomesACapsule(t *testing.T) {
	e := editorOn(t)
	must(t, e.Document.Create(planOf(t, `"ticks": 0`).worlds[0], nil))
	digest := playByHand(t, e)
	recording, err := e.Play.Recording()
	must(t, err)
	path := filepath.Join(t.TempDir(), "played"+CapsuleExtension)
	must(t, SaveCapsule(patient(t), recording, path))
	replayed, err := Replay(patient(t), path, headless)
	if must(t, err); !replayed.Identical || !replayed.Result.Passed || replayed.Result.Final.Digest != digest {
		t.Error(replayed)
	}
}

func TestADamagedCapsuleIsRefused(t *testing.T) {
	path, _ := capsuleOf(t, planOf(t, `"ticks": 1`))
	for want, change := range map[string]func(map[string]string){
		"lies outside":       func(entries map[string]string) { entries["world/../../escape"] = "" },
		"capsule.json":       func(entries map[string]string) { delete(entries, manifestName) },
		"format":             func(entries map[string]string) { entries[manifestName] = `{"format": 2}` },
		"capsule.world.json": func(entries map[string]string) { entries[worldFolder+"/"+worldName] = "{" },
		"cannot name a file": func(entries map[string]string) {
			entries[drillName] = `{"format": 1, "world": "w", "ticks": 1, "edits": [{"tick": 0, "world": "other.world.json"}]}`
		},
	} {
		if _, err := Replay(patient(t), repack(t, path, change), headless); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	must(t, os.Truncate(path, 200))
	if _, err := Replay(patient(t), path, headless); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("half a capsule gave %v", err)
	}
}

func TestThePinnedCapsuleStillRuns(t *testing.T) {
	replayed, err := Replay(patient(t), pinnedCapsule, headless)
	must(t, err)
	sameRules := checkpoint.Profile == firstProfile
	if !replayed.Identical || replayed.VerdictOnly == sameRules || !replayed.Result.Passed || len(replayed.Result.Recoveries) != 2 {
		t.Error(replayed)
	}
	about, err := OpenCapsule(patient(t), editorOn(t), pinnedCapsule)
	if must(t, err); strings.Contains(about, firstProfile) == sameRules {
		t.Error(about)
	}
}

// changeDigest spoils the record of one tick, and makes the checkpoints unreadable.
func changeDigest(entries map[string]string, tick int) {
	digests := strings.Fields(entries[digestsName])
	digests[tick] = strings.Repeat("0", len(digests[tick]))
	entries[digestsName] = strings.Join(digests, "\n")
	for name := range entries {
		if strings.HasPrefix(name, "checkpoints/") {
			entries[name] = `{"format": 0}`
		}
	}
}

func TestUnderTheSameRulesEveryDigestCounts(t *testing.T) {
	path, _ := capsuleOf(t, planOf(t, jumping))
	replayed, err := Replay(patient(t), path, headless)
	if must(t, err); !replayed.Identical || replayed.VerdictOnly || replayed.Warning != "" {
		t.Errorf("as recorded: %v\n%s", replayed, replayed.Warning)
	}
	for _, tick := range []int{0, 77, 120} {
		replayed, err = Replay(patient(t), repack(t, path, func(entries map[string]string) { changeDigest(entries, tick) }), headless)
		if must(t, err); replayed.Identical || int(replayed.Difference.Tick) != tick {
			t.Errorf("with the digest of tick %d changed: %v", tick, replayed)
		}
	}
}

func TestUnderOtherRulesOnlyTheVerdictCounts(t *testing.T) {
	const other = "atelier.simulation.0"
	path, recorded := capsuleOf(t, planOf(t, failing))
	old := repack(t, path, func(entries map[string]string) {
		changeDigest(entries, 5)
		entries[manifestName] = strings.Replace(entries[manifestName], checkpoint.Profile, other, 1)
	})
	replayed, err := Replay(patient(t), old, headless)
	if must(t, err); !replayed.Identical || !replayed.VerdictOnly || !strings.Contains(replayed.Warning, other) {
		t.Errorf("%v\n%s", replayed, replayed.Warning)
	}
	e := editorOn(t)
	about, err := OpenCapsule(patient(t), e, old)
	if must(t, err); !strings.Contains(about, other) || e.State().Play.Digest != recorded.digests()[42] {
		t.Errorf("the editor is at %+v: %s", e.State().Play.State, about)
	}
	mended := repack(t, old, func(entries map[string]string) {
		entries[drillName] = strings.Replace(entries[drillName], `"grounded": true`, `"grounded": false`, 1)
	})
	replayed, err = Replay(patient(t), mended, headless)
	if must(t, err); replayed.Identical || !strings.Contains(replayed.Difference.Message, "passes now") {
		t.Errorf("with another verdict: %v", replayed)
	}
}

func TestADrillAndItsCapsuleBeginFromAJourneyOfTheFirstFormat(t *testing.T) {
	plan := planOf(t, `"ticks": 5, "journey": {"format": 1, "place": "yard", "position": [0, 0, -1], "inventory": ["key"], "flags": ["warned"]},
		"expect": [{"position": [0, 0, -1], "inventory": {"key": true}, "flags": {"warned": true}}]`)
	path, recorded := capsuleOf(t, plan)
	replayed, err := Replay(patient(t), path, headless)
	if must(t, err); !recorded.Passed || !replayed.Identical {
		t.Errorf("recorded:\n%v\nreplayed:\n%v", recorded, replayed)
	}
	e := editorOn(t)
	_, err = OpenCapsule(patient(t), e, path)
	if must(t, err); e.State().Play.Digest != recorded.Final.Digest {
		t.Errorf("the editor is at %+v", e.State().Play.State)
	}
}
