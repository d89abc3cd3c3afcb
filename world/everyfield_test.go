package world_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/fieldtest"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/worldtest"
)

func TestEveryFieldIsWrittenAndRead(t *testing.T) {
	full := fieldtest.Full[world.World](worldtest.Special)
	var read world.World
	if err := jsonfile.Read("", []byte(worldtest.Bytes(t, full)), &read, nil).Err(); err != nil {
		t.Fatal(err)
	}
	if diff := worldtest.Diff(full, &read); diff != "" {
		t.Fatal(diff)
	}
}

func TestEveryFieldIsCompared(t *testing.T) {
	full := fieldtest.Full[world.Place](worldtest.Special)
	if again := fieldtest.Full[world.Place](worldtest.Special); !fields.Equal(full, again) || !world.Diff(full, again).Empty() {
		t.Fatal("equal places differ")
	}
	for path, altered := range fieldtest.Altered[world.Place](worldtest.Special) {
		if fields.Equal(full, altered) || world.Diff(full, altered).Empty() {
			t.Errorf("%s is not compared", path)
		}
	}
}

func TestEveryFieldIsCloned(t *testing.T) {
	type both struct {
		World  world.World  `json:"world"`
		Object world.Object `json:"object"`
	}
	full := fieldtest.Full[both](worldtest.Special)
	clone := fields.Clone(full)
	if diff := worldtest.Diff(full, clone); diff != "" {
		t.Error(diff)
	}
	if shared := fieldtest.Shared(full, clone, reflect.TypeFor[world.Objects](), reflect.TypeFor[world.Grid](), reflect.TypeFor[jsontext.Value]()); shared != nil {
		t.Error("the clone shares", shared)
	}
}

func TestEveryReferenceIsIndexedAndValidated(t *testing.T) {
	o := fieldtest.Full[world.Object](worldtest.Special)
	for ref := range o.Refs() {
		if ref.Kind().IsAsset() {
			ref.Set("../" + ref.Name())
		}
	}
	w := world.New("")
	w = w.WithPlace(w.Places[0].WithObject(o))
	// A script may set any flag, so flags are checked only in a world without one.
	unscripted := *o
	unscripted.Script, unscripted.Generator, unscripted.Spline = nil, nil, nil
	problems, count := world.Validate(w).Error()+world.Validate(w.WithPlace(w.Places[0].WithObject(&unscripted))).Error(), 0
	for ref := range o.Refs() {
		count++
		if !slices.Contains(slices.Collect(w.Places[0].Objects.Naming(ref.Kind(), ref.Name())), o) {
			t.Errorf("%s is not indexed", ref.Path())
		}
		if ref.Kind().IsAsset() != slices.Contains(w.Assets(), world.AssetPath(ref.Name())) {
			t.Errorf("the list of assets is wrong about %s", ref.Path())
		}
		anyNameWillDo := slices.Contains([]world.RefKind{world.SetsFlagRef, world.PartRef, world.ClipRef, world.BoneRef, world.ModelVariantRef}, ref.Kind())
		if !anyNameWillDo && !strings.Contains(problems, o.ID+"."+ref.Path()+":") {
			t.Errorf("%s names nothing, yet passes: is %q a kind of reference?", ref.Path(), ref.Kind())
		}
	}
	if count == 0 {
		t.Fatal("no references")
	}
}

func TestVisitingReferencesAllocatesNothing(t *testing.T) {
	o, count := fieldtest.Full[world.Object](worldtest.Special), 0
	o.Overrides = nil // A map is walked in order, which needs a list of its keys.
	allocations := testing.AllocsPerRun(10, func() {
		for range o.Refs() {
			count++
		}
	})
	if allocations > 0 || count == 0 {
		t.Errorf("%v allocations for %d references", allocations, count)
	}
}

func TestAWrittenRoughnessOrMetalnessIsKept(t *testing.T) {
	w := worldtest.With(t, `{"id": "written", "model": "a.glb", "material": {"roughness": 0.8, "metalness": 0}}, {"id": "own", "model": "a.glb"}`)
	objects := worldtest.Parse(t, []byte(worldtest.Bytes(t, w))).StartPlace().Objects
	for id, want := range map[string][2]float64{"written": {0.8, 0}, "own": {0.3, 1}} {
		if roughness, metalness := objects.Get(id).Material.Factors(0.3, 1); [2]float64{roughness, metalness} != want {
			t.Errorf("%s has %v and %v, want %v", id, roughness, metalness, want)
		}
	}
	if w, _ := world.Parse("", worldtest.Text(`"objects": [{"id": "a", "material": {"metalness": -1}}]`)); w != nil {
		t.Error("a file may spell Unset")
	}
}
