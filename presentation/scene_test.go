package presentation

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

func TestMatrixLimits(t *testing.T) {
	with := func(changes map[int]float64) Matrix {
		matrix := Identity
		for i, value := range changes {
			matrix[i] = value
		}
		return matrix
	}
	for name, c := range map[string]struct {
		matrix Matrix
		fault  string
	}{
		"shear":            {with(map[int]float64{4: 3}), ""},
		"the extremes":     {with(map[int]float64{0: 1e-12, 5: 1e9, 12: -1e9}), ""},
		"steep shear":      {with(map[int]float64{4: 9e5}), ""},
		"ill-conditioned":  {with(map[int]float64{4: 2e6}), "flat"},
		"singular":         {with(map[int]float64{4: 1, 5: 0}), "flat"},
		"mirrored":         {with(map[int]float64{0: -1}), "mirrors"},
		"perspective":      {with(map[int]float64{11: -1}), "perspective"},
		"too far":          {with(map[int]float64{13: 1.1e9}), "coefficient"},
		"not a number":     {with(map[int]float64{1: math.NaN()}), "coefficient"},
		"an axis too tiny": {with(map[int]float64{0: 9e-13}), "axis"},
		"an axis too long": {with(map[int]float64{0: 9e8, 1: 9e8}), "axis"},
	} {
		if err := c.matrix.Check(); (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: got %v, want %q", name, err, c.fault)
		}
	}
}

func TestObjectRules(t *testing.T) {
	model := Mesh{Model: Asset{Path: "hill.glb", Hash: "a1"}}
	for fault, spoil := range map[string]func(*Object){
		"the ID":                 func(o *Object) { o.ID = strings.Repeat("x", 257) },
		"UTF-8":                  func(o *Object) { o.Mesh.Text = "\xff" },
		"mirrors":                func(o *Object) { o.Matrix[5] = -1 },
		"not both":               func(o *Object) { o.Mesh.Model = model.Model },
		"hash":                   func(o *Object) { o.Mesh = Mesh{Model: Asset{Path: "hill.glb"}} },
		"neither a mesh":         func(o *Object) { o.Mesh = Mesh{} },
		"roughness":              func(o *Object) { o.Material.Roughness = 1.5 },
		"emission":               func(o *Object) { o.Material.Emission[1] = float32(math.Inf(1)) },
		"shading":                func(o *Object) { o.Material.Shading = Matcap + 1 },
		"a parameter":            func(o *Object) { o.Material.Parameters = map[string]surface.Value{"x": {}} },
		"intensity":              func(o *Object) { o.Light = &Light{Intensity: -1} },
		"pivot":                  func(o *Object) { o.Pivot[0] = 1 },
		"only a model":           func(o *Object) { o.Mesh.Skinned, o.Skin = true, []Matrix{Identity} },
		"go together":            func(o *Object) { o.Mesh, o.Skin = model, []Matrix{Identity} },
		"a palette go together":  func(o *Object) { *o = *skinned("a", 0) },
		"palette's length":       func(o *Object) { *o = *skinned("a", MaxPalette+1) },
		"a joint":                func(o *Object) { *o = *skinned("a", 2); o.Skin[1][0] = -1 },
		"is for imported meshes": func(o *Object) { o.Detail = TerrainDetail },
		"without skin":           func(o *Object) { *o = *skinned("a", 1); o.Detail = TerrainDetail },
		"or motion":              func(o *Object) { o.Mesh, o.Detail, o.Motion = model, TerrainDetail, Bob },
	} {
		object := box("a", 0)
		spoil(object)
		if _, err := newLink(t).source.Patch(objects(object)); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got %v, want a refusal about %q", err, fault)
		}
	}
}

func TestASceneOwnsItsValues(t *testing.T) {
	given := fullScene(t)
	scene := must(NewScene(*given.Environment(), given.Objects(), given.Actors()))(t)
	before := describe(scene)

	sign, environment := given.Object("sign"), given.Environment()
	sign.Matrix[12]++
	sign.Light.Range++
	sign.Water.Clarity++
	sign.Outline.Priority++
	sign.Material.Parameters["cover"] = surface.Number(1)
	given.Object("fox").Skin[0][13]++
	given.Actors()[0].Yaw++
	given.Actors()[0].Stamp.Sequence++
	environment.Sky.FogColor[0]++
	environment.Terrain.Heights[1][1]++
	environment.Terrain.Foliage.Cleared[0][0]++
	environment.Recipes["grey"].Nodes[0].Value.XYZ[0]++
	clear(environment.Images)
	if describe(scene) != before {
		t.Error("changing what was handed in changed the scene")
	}
}

func ids(objects []*Object) string {
	var list []string
	for _, object := range objects {
		list = append(list, object.ID)
	}
	return strings.Join(list, " ")
}

func TestReplacingKeepsOrderAndReorderingNeedsABaseline(t *testing.T) {
	l := newLink(t)
	l.expect(l.patch(objects(box("z", 0), box("m", 0))), Applied)
	l.expect(l.patch(objects(box("k", 0), box("a", 1))), Applied)
	if got := ids(l.receiver.Scene().Objects()); got != "a z m k" {
		t.Fatalf("the order is %q", got)
	}
	rebuilt := func(list ...*Object) *Message {
		return l.source.Publish(must(NewScene(*l.source.Scene().Environment(), list, l.source.Scene().Actors()))(t))
	}
	delta := rebuilt(box("z", 0), box("k", 2), box("new", 0))
	if delta.Kind != DeltaMessage || ids(delta.body.Objects) != "k new" || !slices.Equal(delta.body.Removed, []string{"a", "m"}) {
		t.Fatalf("a rebuilt scene in the same order gave %+v", delta)
	}
	l.expect(delta, Applied)
	baseline := rebuilt(box("k", 2), box("z", 0), box("new", 0))
	if baseline.Kind != BaselineMessage {
		t.Fatalf("a new order gave a %s", baseline.Kind)
	}
	l.expect(baseline, Applied)
	l.expectAgreement()
}

func TestOnlyRealChangesUseCounters(t *testing.T) {
	l := newLink(t)
	scene, before := l.source.Scene(), *l.source
	same := Patch{Environment: &Environment{Limits: StandardLimits}, Objects: []*Object{box("a", 0)}, Actors: cast(walker("you", 0))}
	if message := l.patch(same); message != nil {
		t.Errorf("a patch with no effect gave a %s", message.Kind)
	}
	for _, refused := range []Patch{
		{Objects: []*Object{box("a", 1)}, Removed: []string{"ghost"}},
		{Objects: []*Object{box("a", 1), box("a", 2)}},
		{Objects: many(9, lamp)},
	} {
		if _, err := l.source.Patch(refused); err == nil {
			t.Errorf("%+v was taken", refused)
		}
	}
	if *l.source != before {
		t.Fatal("the source changed")
	}
	if motion := l.patch(Patch{Actors: cast(walker("you", 1))}); motion.Kind != MotionMessage || motion.Revision != before.revision {
		t.Errorf("a step gave %+v", motion)
	}
	if delta := l.patch(objects(box("b", 1))); delta.Sequence != before.sequence+1 || l.source.Scene().Object("a") != scene.Object("a") {
		t.Errorf("adding an object gave %+v, or copied its neighbour", delta)
	}
}

func TestARecipeInUseCannotLeaveTheCatalog(t *testing.T) {
	scene := fullScene(t)
	bare := *scene.Environment()
	bare.Recipes = nil
	if _, err := scene.Apply(Patch{Environment: &bare}); err == nil {
		t.Error("the recipe left while in use")
	}
	if _, err := scene.Apply(Patch{Environment: &bare, Removed: []string{"sign"}}); err != nil {
		t.Error(err)
	}
}

func TestOnlyChangedPartsOfTheEnvironmentTravel(t *testing.T) {
	l := newLink(t)
	environment := *fullScene(t).Environment()
	environment.Terrain = land(512)
	l.expect(l.patch(Patch{Environment: &environment}), Applied)
	before := l.receiver.Scene().Environment()

	environment.Terrain.Heights[200][7] = 150
	stroke := l.patch(Patch{Environment: &environment})
	if size := len(must(stroke.AppendBinary(nil))(t)); size > 1300 {
		t.Errorf("a change to one row of 1,026 bytes took %d", size)
	}
	l.expect(stroke, Applied)
	after := l.receiver.Scene().Environment()
	if &after.Terrain.Heights[3][0] != &before.Terrain.Heights[3][0] || after.Recipes["grey"] != before.Recipes["grey"] {
		t.Error("an unchanged row or recipe lost its identity")
	}

	environment.Sky.Clouds = 1
	l.expect(l.patch(Patch{Environment: &environment}), Applied)
	l.expectAgreement()
	held := l.receiver.Scene()
	l.expect(NewSource(6).Publish(l.source.Scene()), Applied)
	if l.receiver.Scene().Environment().Terrain != after.Terrain || !Diff(held, l.receiver.Scene()).Empty() {
		t.Error("a baseline of the same scene looks like a change")
	}
}
