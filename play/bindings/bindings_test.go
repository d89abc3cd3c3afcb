package bindings

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/play/state"
)

func keys(down ...string) func(string) bool {
	return func(key string) bool { return slices.Contains(down, key) }
}

func TestEachDeclaredKeyAndButtonTriggersItsActionAlone(t *testing.T) {
	for _, action := range state.Actions {
		var want state.Input
		action.Set(&want, true)
		for _, key := range action.Keys {
			if got, _, _ := Default().Resolve(keys(key), Pad{}); got != want || Reserved(key) || len(Default().OnKey(key)) != 1 || action.Title == "" {
				t.Errorf("%s: the key %s gives %+v", action.Name, key, got)
			}
		}
		if button := Button(action.Button); button != "" {
			if got, _, _ := Default().Resolve(keys(), Pad{Down: []Button{button}}); got != want || !slices.Contains(Buttons, button) {
				t.Errorf("%s: the button %s gives %+v", action.Name, button, got)
			}
		}
	}
}

func TestAStickMovesByDegreesOutsideItsDeadZone(t *testing.T) {
	for tilt, want := range map[float64]float64{0.19: 0, 0.21: 0.013, 0.575: 0.5, 0.96: 1, math.NaN(): 0} {
		if _, right, ahead := Default().Resolve(keys(), Pad{Left: Stick{0, -tilt}}); right != 0 || !(math.Abs(ahead-want) < 1e-3) {
			t.Errorf("a tilt of %v moves by %v, %v", tilt, right, ahead)
		}
	}
}

func TestARebindingReplacesTheKeyAndShowsConflicts(t *testing.T) {
	s := Default().With("jump", Binding{Keys: [2]string{"E"}})
	if old, _, _ := s.Resolve(keys("Space", ""), Pad{Down: []Button{"A"}}); old.Jump || len(s.OnKey("E")) != 2 || len(s.OnKey("")) > 0 {
		t.Errorf("the old key gives %+v, and E is bound to %v", old, s.OnKey("E"))
	}
	if back := s.With("jump", Default().Of("jump")); len(back.Changed) > 0 || len(s.Changed) != 1 {
		t.Errorf("binding it back leaves %v, and the original %v", back.Changed, s.Changed)
	}
}

func TestThePinnedFileOpensAndIsSavedWhole(t *testing.T) {
	want := Settings{Sensitivity: 2, InvertY: true, Changed: map[string]Binding{
		"glide": {[2]string{"G"}, "RB"}, "jump": {[2]string{"J", "Space"}, "RT"},
	}}
	path := filepath.Join(t.TempDir(), "new", "controls.json")
	if kept, err := Save(path, want); kept != "" || err != nil {
		t.Fatal(kept, err)
	}
	for _, path := range []string{"testdata/format1.json", path} {
		if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s holds %+v, %v", path, got, err)
		}
	}
}

func TestAnUnreadableFileIsExplainedAndNeverOverwritten(t *testing.T) {
	path, saved := filepath.Join(t.TempDir(), "controls.json"), map[string]string{}
	for text, fault := range map[string]string{
		`{"format": 1, "bindings": {"ju`:                           "EOF",
		`{"format": 2, "novelty": 1}`:                              "format 2",
		`{"format": 1, "sensitivity": 0}`:                          "sensitivity",
		`{"format": 1, "bindings": {"run": {"button": "Start"}}}`:  "bindings.run",
		`{"format": 1, "bindings": {"run": {"keys": ["F5", ""]}}}`: "F5",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Load(path)
		if err == nil || !strings.Contains(err.Error(), fault) || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%s gave %+v, %v", text, got, err)
		}
		if saved[text], err = Save(path, got); err != nil {
			t.Fatal(err)
		}
	}
	for text, kept := range saved {
		if data, err := os.ReadFile(kept); string(data) != text {
			t.Errorf("%s was kept as %q, %v", text, data, err)
		}
	}
}
