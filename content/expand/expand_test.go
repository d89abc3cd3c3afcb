package expand_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

func object(id, text string) *world.Object {
	o := world.NewObject(id)
	o.Text = text
	return o
}

func worldOf(objects ...*world.Object) *world.World {
	w := world.New("")
	w.Places[0].Objects = world.NewObjects(objects...)
	return w
}

func consumed(o *world.Object) *world.Object {
	done := *o
	done.Text = ""
	return &done
}

func ids(p *world.Place) (list []string) {
	for o := range p.Objects.All() {
		list = append(list, o.ID)
	}
	return list
}

// repeat expands the text "23" to two parts, each with the text "3". The parts carry the world's name and their
// owner's place in the world.
func repeat(calls *int) expand.Expander {
	return expand.Expander{
		Applies: func(o *world.Object) bool { return o.Text != "" && o.Text[0] >= '0' && o.Text[0] <= '9' },
		Expand: func(in *expand.Inputs, o *world.Object) expand.Result {
			*calls++
			result := expand.Result{Object: consumed(o)}
			for i := range int(o.Text[0] - '0') {
				part := object(strconv.Itoa(i), o.Text[1:])
				part.Name = expand.Setting(in, "name", func(w *world.World, _ *world.Place) string { return w.Name })
				part.Position[1] = in.WorldMatrix(o.ID)[12]
				result.Parts = append(result.Parts, part)
			}
			return result
		},
	}
}

// cut names a parent after its children that have the text "cut", and gives it a part that may collide with repeat's.
var cut = expand.Expander{
	Applies:         func(o *world.Object) bool { return o.Text == "cut" },
	AppliesToParent: func(o *world.Object) bool { return o.Text == "cut" },
	Expand: func(in *expand.Inputs, o *world.Object) expand.Result {
		result := expand.Result{Object: new(*o)}
		if o.Text == "cut" {
			result.Object.Text = ""
		}
		for _, child := range in.Children(o.ID) {
			if child.Text == "cut" {
				result.Object.Name += "-" + child.ID
				result.Parts = []*world.Object{object("1", "")}
			}
		}
		return result
	},
}

func TestAWorldWithNothingToExpandComesBackItself(t *testing.T) {
	w := worldOf(object("a", ""))
	for _, cache := range []*expand.Cache{expand.New(), expand.NewWith(repeat(new(int)), cut)} {
		if cache.World(w).World != w {
			t.Error("got a copy")
		}
	}
	cache := expand.New()
	if allocations := testing.AllocsPerRun(10, func() { _, _ = cache.Place(w, w.Places[0]) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestPartsNestBelowTheirSource(t *testing.T) {
	cache := expand.NewWith(repeat(new(int)))
	expanded := cache.World(worldOf(object("post", "21"), object("rock", "")))
	place := expanded.World.Places[0]
	if got, want := ids(place), []string{"post", "post/0", "post/0/0", "post/1", "post/1/0", "rock"}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	if parent := place.Objects.Get("post/1/0").Parent; parent != "post/1" {
		t.Errorf("the parent is %q", parent)
	}
	if expand.Source("post/1/0") != "post" || expand.Source("rock") != "rock" || len(expand.From(place, "post")) != 5 {
		t.Error("parts do not map to their source and back")
	}
	if cache.World(expanded.World).World != expanded.World {
		t.Error("an effective world expanded further")
	}
}

func TestOnlyWhatChangedIsExpandedAgain(t *testing.T) {
	calls := 0
	cache, child := expand.NewWith(repeat(&calls)), object("child", "2")
	child.Parent = "group"
	w := worldOf(object("a", "2"), object("group", ""), child, object("rock", ""))
	last := cache.World(w).World.Places[0]
	for _, step := range []struct {
		moved          string
		calls, changed int
	}{{"rock", 0, 1}, {"a", 1, 3}, {"group", 1, 3}} {
		moved := *w.Places[0].Objects.Get(step.moved)
		moved.Position[0]++
		w, calls = w.WithPlace(w.Places[0].WithObject(&moved)), 0
		place := cache.World(w).World.Places[0]
		if changed := len(world.Diff(last, place).Objects); calls != step.calls || changed != step.changed {
			t.Errorf("moving %s: %d calls and %d changes, want %+v", step.moved, calls, changed, step)
		}
		if last = place; cache.World(w).World.Places[0] != place {
			t.Error("the same world gave another place")
		}
	}
}

func generated(id string) *world.Object {
	o := world.NewObject(id)
	o.Generator = &world.Generator{File: "tower.ts"}
	return o
}

func TestAProductIsAskedForAndThenUsed(t *testing.T) {
	tower := generated("tower")
	cache, w, request := expand.New(), worldOf(tower), product.RequestOf(tower.Generator)
	if _, asked := cache.Requests(w)[request]; !asked || !cache.World(w).Incomplete {
		t.Fatalf("got %+v", cache.Requests(w))
	}
	roof := object("roof", "")
	roof.Parent, roof.Door = "floor", &world.Door{Key: "floor"}
	got := cache.Using(product.Set{request: {Product: &product.Product{Objects: []*world.Object{object("floor", ""), roof}}}}).World(w)
	if part := got.World.Places[0].Objects.Get("tower/roof"); part == nil || part.Parent != "tower/floor" || part.Door.Key != "tower/floor" || roof.Door.Key != "floor" || got.Incomplete {
		t.Fatalf("got %v, incomplete %v", ids(got.World.Places[0]), got.Incomplete)
	}
}

func TestRunawayExpansionIsRefused(t *testing.T) {
	for _, c := range []struct {
		parts int
		says  string
	}{{1, "contain themselves"}, {400, "budget's limit"}} {
		made, a := &product.Product{}, generated("a")
		for i := range c.parts {
			made.Objects = append(made.Objects, generated(strconv.Itoa(i)))
			made.Objects[i].Shape = world.Box
		}
		cache := expand.New().Using(product.Set{product.RequestOf(a.Generator): {Product: made}})
		if err := cache.World(worldOf(a)).Problems.Err(); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
}

func TestAnyRunOfEditsGivesWhatAFreshCacheDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list := []expand.Expander{repeat(new(int)), cut}
	cache, w := expand.NewWith(list...), worldOf()
	pick := func() string { return string(rune('a' + random.IntN(8))) }
	for step := range 2000 {
		place := *w.Places[0]
		for range 1 + random.IntN(3) {
			o := object(pick(), []string{"", "", "cut", "1", "2", "21", "2cut"}[random.IntN(7)])
			if o.Position[0] = float64(random.IntN(2)); random.IntN(2) == 0 {
				if parent := pick(); parent < o.ID {
					o.Parent = parent
				}
			}
			switch random.IntN(6) {
			case 0:
				place.Objects = place.Objects.Without(o.ID)
			case 1:
				place.Objects = place.Objects.WithAfter(pick(), o)
			default:
				place.Objects = place.Objects.With(o)
			}
		}
		w = w.WithPlace(&place)
		w.Name = strconv.Itoa(step / 10)
		got, want := cache.World(w), expand.NewWith(list...).World(w)
		if !fields.Equal(got.World, want.World) || !slices.Equal(got.Problems, want.Problems) {
			t.Fatalf("step %d: got %v %v, want %v %v", step, ids(got.World.Places[0]), got.Problems, ids(want.World.Places[0]), want.Problems)
		}
	}
}

func BenchmarkMoveOneObject(b *testing.B) {
	for _, count := range []int{4000, 40000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var objects []*world.Object
			for i := range count / 4 {
				objects = append(objects, object(fmt.Sprint("o", i), "3"))
			}
			cache, w := expand.NewWith(repeat(new(int))), worldOf(objects...)
			cache.World(w)
			for moved := *objects[7]; b.Loop(); {
				moved.Position[0]++
				w = w.WithPlace(w.Places[0].WithObject(new(moved)))
				cache.World(w)
			}
		})
	}
}
