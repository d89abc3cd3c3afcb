package world_test

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/worldtest"
)

// The file is pinned: it stands for what users have stored in format 1.
func pinnedWorld(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("../testdata/formats/every-field-1.world.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFormat1OpensWholeAndSavesAlike(t *testing.T) {
	pinned := pinnedWorld(t)
	w, problems := world.Parse("pinned", pinned)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if diff := cmp.Diff(string(pinned), worldtest.Bytes(t, w)); diff != "" {
		t.Fatal(diff)
	}
}

func TestThePinnedWorldUsesEveryField(t *testing.T) {
	// A new field is pinned in a new file, since a pinned one never changes.
	files, _ := filepath.Glob("../testdata/formats/every-field-*.world.json")
	pinned, seen := "", map[reflect.Type]bool{}
	for _, file := range files {
		w, problems := world.Load(file)
		if w == nil {
			t.Fatal(problems)
		}
		pinned += worldtest.Bytes(t, w)
	}
	var visit func(*fields.Layout)
	visit = func(layout *fields.Layout) {
		if layout == nil || seen[layout.Type] || strings.HasSuffix(layout.Type.PkgPath(), "surface") {
			return
		}
		seen[layout.Type] = true
		visit(layout.Elem)
		for _, field := range layout.Fields {
			if visit(field.Layout); !strings.Contains(pinned, `"`+field.Name+`":`) {
				t.Errorf("no pinned world has %v's %q", layout.Type, field.Name)
			}
		}
	}
	visit(fields.LayoutOf(reflect.TypeFor[world.World]()))
	visit(fields.LayoutOf(reflect.TypeFor[world.Object]()))
	if !seen[reflect.TypeFor[world.Foliage]()] || !seen[reflect.TypeFor[world.Variant]()] {
		t.Fatal("the walk missed types:", slices.Collect(maps.Keys(seen)))
	}
}

func TestLooseSpellingsSaveAsCanonicalOnes(t *testing.T) {
	loose := worldtest.With(t, `{"id": "a", "model": "models\\Café.glb", "body": "DYNAMIC", "scale": [1.0, 1, 1e0], "light": null,
		"material": {"color": "#F80", "opacity": 1,}, /* defaults go */ "castShadow": true},`)
	clean := worldtest.With(t, `{"id": "a", "model": "models/Café.glb", "body": "dynamic", "material": {"color": "#ff8800"}}`)
	if diff := cmp.Diff(worldtest.Bytes(t, clean), worldtest.Bytes(t, loose)); diff != "" {
		t.Fatal(diff)
	}
}

func TestANewerFormatIsRefusedByNumber(t *testing.T) {
	w, problems := world.Parse("next.world.json", []byte(`{"format": 7, "realms": []}`))
	if w != nil || len(problems) != 1 || !strings.Contains(problems[0].Message, "7") {
		t.Fatal(problems)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(pinnedWorld(f))
	f.Add(worldtest.Text(`"objects": [{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}]`))
	f.Add(worldtest.Text(`"terrain": {"cells": 16, "heights": [[1, 2], "3*600"]}, "surfaceGraphs": {"a": null}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		w, problems := world.Parse("fuzz", data)
		if (w == nil) != (problems.Err() != nil) {
			t.Fatal("the world and its problems disagree:", problems)
		}
		if w == nil {
			return
		}
		saved := worldtest.Bytes(t, w)
		if again := worldtest.Bytes(t, worldtest.Parse(t, []byte(saved))); again != saved {
			t.Fatal(cmp.Diff(saved, again))
		}
	})
}
