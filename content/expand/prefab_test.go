package expand_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const lamp = `"lamp": {"objects": [{"id": "pole", "shape": "cylinder"},
	{"id": "bulb", "parent": "pole", "shape": "sphere", "position": [0, 1, 0], "material": {"color": "#ffff00", "glow": 3}, "light": {"range": 4}}]}`

// parse reads a world of some prefabs, and of one place with some fields.
func parse(t testing.TB, prefabs, place string) *world.World {
	t.Helper()
	w, problems := world.Parse("", fmt.Appendf(nil, `{"format": 1, "prefabs": {%s}, "places": [{"id": "yard", %s}]}`, prefabs, place))
	if w == nil {
		t.Fatal(problems)
	}
	return w
}

func grey(shade float64) string {
	return fmt.Sprintf(`{"format": 1, "nodes": [{"id": "grey", "op": "constant", "value": [%[1]g, %[1]g, %[1]g]},
		{"id": "half", "op": "constant", "value": 0.5}], "outputs": {"color": "grey", "roughness": "half", "metalness": "half", "emission": "grey"}}`, shade)
}

func TestAnOverrideReplacesOnlyTheFieldsThatItNames(t *testing.T) {
	w := parse(t, lamp+`, "street": {"objects": [{"id": "a", "prefab": "lamp", "overrides": {"bulb": {"material": {"glow": 5}, "light": {"intensity": 7}}}}]}`,
		`"objects": [{"id": "plain", "prefab": "lamp"}, {"id": "lane", "prefab": "street", "overrides": {"a/bulb": {"light": {"intensity": 9}}}},
		{"id": "post", "prefab": "lamp", "overrides": {"bulb": {"position": [0, 0, 0], "material": {"color": "#ff0000"}, "light": null}}}]`)
	expanded := expand.New().World(w)
	objects := expanded.World.Places[0].Objects
	if expanded.Problems != nil || objects.Len() != 10 || expand.New().World(expanded.World).World != expanded.World {
		t.Fatal(expanded.Problems, ids(expanded.World.Places[0]))
	}
	if o := objects.Get("post/bulb"); o.Material.Color != (world.Color{255, 0, 0}) || o.Material.Glow != 3 || o.Position[1] != 0 || o.Light != nil || o.Parent != "post/pole" {
		t.Errorf("got %+v", o)
	}
	if o := objects.Get("lane/a/bulb"); o.Material.Glow != 5 || o.Light.Intensity != 9 || o.Light.Range != 4 || objects.Get("lane/a/pole").Parent != "lane/a" {
		t.Errorf("got %+v", o)
	}
	if o := objects.Get("plain/bulb"); o.Material.Glow != 3 || o.Light.Intensity != 20 {
		t.Errorf("an override has spread: %+v", o)
	}
	for o := range objects.All() {
		if found := w.Find(w.Places[0], o.ID); !fields.Equal(found.Unlinked(), o) {
			t.Errorf("Find disagrees about %s", o.ID)
		}
	}
}

func TestLinksInsideAnInstanceStayInsideIt(t *testing.T) {
	w := parse(t, `"lock": {"objects": [{"id": "key", "pickup": {}}, {"id": "door", "door": {"key": "key"}}]}`,
		`"objects": [{"id": "key", "pickup": {}}, {"id": "a", "prefab": "lock"}, {"id": "b", "prefab": "lock", "overrides": {"door": {"door": {"key": "key"}}}}]`)
	objects := expand.New().World(w).World.Places[0].Objects
	if a, b := objects.Get("a/door").Door.Key, objects.Get("b/door").Door.Key; a != "a/key" || b != "key" {
		t.Errorf("the keys are %q and %q", a, b)
	}
}

func TestWhatCannotBeExpandedIsAProblemOfThatObjectAlone(t *testing.T) {
	var doubling, chain []string
	for i := range 100 {
		doubling = append(doubling, fmt.Sprintf(`"d%d": {"objects": [{"id": "a", "prefab": "d%d"}, {"id": "b", "prefab": "d%[2]d"}]}`, i, i+1))
		chain = append(chain, fmt.Sprintf(`"c%d": {"objects": [{"id": "inner", "prefab": "c%d"}]}`, i, i+1))
	}
	for _, c := range []struct{ prefabs, bad, says string }{
		{`"x": {"objects": [{"id": "a", "prefab": "y"}]}, "y": {"objects": [{"id": "a", "prefab": "x"}]}`, `"prefab": "x"`, "(x → y → x)"},
		{strings.Join(doubling, ",") + `, "d100": {}`, `"prefab": "d0"`, "limit of 393216 objects"},
		{strings.Join(chain, ",") + `, "c100": {}`, `"prefab": "c0"`, "nests too deeply"},
		{strings.Join(doubling[96:], ",") + `, "d100": {"objects": [{"id": "l", "light": {}}]}`, `"prefab": "d96"`, "standard budget's limit of 8 lights"},
		{`"x": {}`, `"prefab": "x", "overrides": {"bulb": {}}`, `warning: places.yard.objects.bad.overrides.bulb: the override does nothing`},
		{`"x": {"objects": [{"id": "a", "shape": "box"}]}`, `"prefab": "x", "overrides": {"a": {"scale": [0, 1, 1]}}`, "not applied: a scale cannot be 0"},
		{`"x": {"objects": [{"id": "a"}]}`, `"prefab": "x", "overrides": {"a": {"gateway": {}}}`, "would have no gateway.place"},
	} {
		expanded := expand.New().World(parse(t, lamp+","+c.prefabs, `"objects": [{"id": "bad", `+c.bad+`}, {"id": "post", "prefab": "lamp"}]`))
		if p := expanded.Problems; len(p) != 1 || !strings.HasPrefix(p[0].Path, "places.yard.objects.bad") || !strings.Contains(p.Error(), c.says) {
			t.Errorf("got %v, want %q", p, c.says)
		}
		if expanded.World.Places[0].Objects.Get("post/bulb") == nil {
			t.Errorf("%q took the rest of the place with it", c.says)
		}
	}
}

func TestAPrefabBringsItsRecipesOnce(t *testing.T) {
	user := func(id, recipe string, shade float64) string {
		return fmt.Sprintf(`%q: {"surfaceGraphs": {%q: %s}, "objects": [{"id": "p", "shape": "box", "material": {"graph": %[2]q}}]}`, id, recipe, grey(shade))
	}
	w := parse(t, strings.Join([]string{user("equal", "stone", 0.1), user("other", "stone", 0.2), user("own", "iron", 0.3), user("unused", "moss", 0.4)}, ","),
		`"surfaceGraphs": {"stone": `+grey(0.1)+`}, "objects": [{"id": "a", "prefab": "equal"}, {"id": "b", "prefab": "other"},
		{"id": "c", "prefab": "own"}, {"id": "d", "prefab": "own"}]`)
	place := expand.New().World(w).World.Places[0]
	if got := w.Targets(place, world.RecipeRef); !slices.Equal(got, []string{"iron", "other/stone", "stone"}) || place.Usage().Nodes != 6 {
		t.Errorf("the catalog is %v", got)
	}
	for id, prefab := range map[string]string{"a/p": "equal", "b/p": "other"} {
		if !place.Recipe(place.Objects.Get(id).Material.Graph).Equal(w.Prefabs[prefab].SurfaceGraphs["stone"]) {
			t.Errorf("%s has another recipe than its prefab's", id)
		}
	}
}

func TestAnyRunOfEditsToPrefabsGivesWhatAFreshCacheDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	w := parse(t, `"x": {}, "y": {}, "z": {}`, `"surfaceGraphs": {"a": `+grey(0.1)+`, "b": `+grey(0.2)+`}`)
	recipes, cache, refusals := w.Places[0].SurfaceGraphs, expand.New(), 0
	edit := func(p *world.Place, prefab string) *world.Place {
		own, o := *p, object(pick("a", "b", "c", "d"), "")
		if o.Prefab, o.Position[0] = prefab, float64(random.IntN(2)); random.IntN(2) == 0 {
			o.Light, o.Door = new(fields.Default[world.Light]()), &world.Door{Key: pick("", "a", "a/b")}
		}
		if random.IntN(3) == 0 {
			o.Overrides = map[string]world.Override{pick("a", "b", "a/b"): world.NewOverride(o, world.FieldMask{pick("position", "light"): nil})}
		}
		switch random.IntN(8) {
		case 0:
			own.Objects = own.Objects.Without(o.ID)
		case 1:
			own.Objects = own.Objects.WithAfter(pick("", "a", "b"), o)
		case 2:
			own.SurfaceGraphs = map[string]*surface.Recipe{pick("r", "s"): recipes[pick("a", "b")]}
		default:
			own.Objects = own.Objects.With(o)
		}
		return &own
	}
	for step := range 600 {
		if id := pick("x", "y", "z", "", ""); id == "" {
			w = w.WithPlace(edit(w.Places[0], pick("", "x", "y", "z")))
		} else {
			w = w.WithPrefab(id, edit(w.Prefabs[id].AsPlace(id), map[string]string{"x": pick("", "y", "z"), "y": pick("", "z"), "z": pick(append(make([]string, 20), "x")...)}[id]).AsPrefab())
		}
		got, want := cache.World(w), expand.New().World(w)
		if !fields.Equal(got.World, want.World) || !slices.Equal(got.Problems, want.Problems) {
			t.Fatalf("step %d: got %v %v, want %v %v", step, ids(got.World.Places[0]), got.Problems, ids(want.World.Places[0]), want.Problems)
		}
		if strings.Contains(got.Problems.Error(), "lights") {
			refusals++
		}
	}
	if refusals < 30 || refusals > 570 {
		t.Errorf("the budget was passed in %d steps", refusals)
	}
}
