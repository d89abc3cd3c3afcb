// Package expand turns an authored place into the effective one, which is what is drawn, simulated and exported.
// The result depends only on the world and the products, never on what a Cache saw before. Expanding an
// effective place changes nothing.
package expand

import (
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// expanders run in this order. The list is repeated while any has work, so their parts may nest.
var expanders = []Expander{prefabs, paths, generators, splines, scatters, shapes, characters}

// MaxNesting is how often the list is repeated.
const MaxNesting = 16

// Expander turns the objects that ask for it into ordinary ones.
type Expander struct {
	// Applies reports whether the object asks to be expanded.
	Applies func(o *world.Object) bool
	// AppliesToParent, which may be nil, reports whether the object asks for its parent to be expanded.
	AppliesToParent func(child *world.Object) bool
	// Expand must be pure, and read everything but the object through in.
	Expand func(in *Inputs, o *world.Object) Result
}

// Result is what one object expands to.
type Result struct {
	// Object takes the expanded object's place, and must no longer ask for this expander. Nil keeps it as it is.
	Object *world.Object
	// Parts are added below the object. Their IDs and references to each other are local: the part "bulb" of
	// "post" becomes "post/bulb". A part with no parent becomes a child of the object.
	Parts []*world.Object
	// Recipes are those that the parts need in the place's catalog. Each is counted once, however many bring it.
	Recipes map[string]*surface.Recipe
	// Problems have paths within the object.
	Problems diag.Problems
	// ChildProblems is keyed by the IDs of the children that are at fault, and has paths within those.
	ChildProblems map[string]diag.Problem

	// instance is set where Parts are a prefab's, which have their full IDs already.
	instance *world.Instance
	// copies is set where Parts are a scatter's or a spline's, which have their full IDs too.
	copies *copySet
	// path is made in the place's terrain.
	path *layout.Path
	// request is what a generator asked for.
	request product.Request
}

// Asks reports whether an object is one that expansion would change, or would change the parent of.
func Asks(o *world.Object) bool { return asks(expanders, o) }

func asks(expanders []Expander, o *world.Object) bool {
	return slices.ContainsFunc(expanders, func(e Expander) bool { return e.Applies(o) || e.AppliesToParent != nil && e.AppliesToParent(o) })
}

// Source returns the ID of the authored object that an effective one comes from. An authored object is its own source.
func Source(id string) string {
	source, _, _ := strings.Cut(id, "/")
	return source
}

// From lists the objects of an effective place that come from an authored one: itself, and then its parts.
func From(effective *world.Place, source string) []*world.Object {
	var objects []*world.Object
	if o := effective.Objects.Get(source); o != nil {
		objects = append(objects, o)
	}
	for i := 0; i < len(objects); i++ {
		for child := range effective.Objects.Children(objects[i].ID) {
			if Source(child.ID) == source {
				objects = append(objects, child)
			}
		}
	}
	return objects
}

// Expanded is an effective world.
type Expanded struct {
	// World is the authored world itself when nothing in it expands, and likewise each of its places.
	World    *world.World
	Problems diag.Problems
	// Incomplete means that some generator's product is not at hand.
	Incomplete bool
}

// Cache expands successive versions of a world, at the cost of what changed. It is not safe for concurrent use.
type Cache struct {
	expanders []Expander
	products  product.Set
	places    map[string]*placeCache
	last      comparison
}

type placeCache struct {
	// layers holds one layer for each run of an expander.
	layers    []*layer
	templates *world.Templates
}

// New returns a cache for the program's expanders.
func New() *Cache { return NewWith(expanders...) }

// NewWith returns a cache for the given expanders.
func NewWith(list ...Expander) *Cache {
	return &Cache{expanders: list, places: map[string]*placeCache{}}
}

// Using replaces the products at hand, and returns the cache.
func (c *Cache) Using(products product.Set) *Cache {
	c.products = products
	return c
}

// World expands every place.
func (c *Cache) World(w *world.World) *Expanded {
	maps.DeleteFunc(c.places, func(id string, _ *placeCache) bool { return w.Place(id) == nil })
	expanded := &Expanded{World: w}
	for _, authored := range w.Places {
		effective, problems := c.Place(w, authored)
		if effective != authored {
			expanded.World = expanded.World.WithPlace(effective)
		}
		expanded.Problems = append(expanded.Problems, problems...)
	}
	for request := range c.asked() {
		expanded.Incomplete = expanded.Incomplete || c.products[request].Product == nil
	}
	return expanded
}

// Effective returns the expanded world, and whether it is complete: no product was missing.
func (c *Cache) Effective(w *world.World) (effective *world.World, complete bool) {
	expanded := c.World(w)
	return expanded.World, !expanded.Incomplete
}

// Diff is world.Diff for two versions of an effective place. It costs nothing for the last two that Place returned,
// since expanding has compared them. The caller must not change the result.
func (c *Cache) Diff(old, next *world.Place) world.Changes { return c.last.diff(old, next) }

// Place expands one place of the world. What cannot be expanded is left as it is, with a problem.
func (c *Cache) Place(w *world.World, authored *world.Place) (*world.Place, diag.Problems) {
	cached := c.places[authored.ID]
	if cached == nil {
		cached = &placeCache{}
		c.places[authored.ID] = cached
	}
	cached.templates = cached.templates.For(w, authored)
	var problems diag.Problems
	layers, used := cached.layers, 0
	place := authored
	for round, settled := 0, false; !settled; round++ {
		before := place
		for _, expander := range c.expanders {
			if used == len(layers) {
				layers = append(layers, &layer{expander: expander})
			}
			place = layers[used].update(scope{w, place, c.products, cached.templates}, &c.last, c.expanders)
			problems = append(problems, layers[used].problems...)
			used++
		}
		if settled = place == before; !settled && round == MaxNesting {
			problems.Addf("objects", "expanded objects nest deeper than the limit of %d levels, or contain themselves", MaxNesting)
			place, settled = before, true
		}
	}
	if cached.layers = slices.Delete(layers, used, len(layers)); problems == nil {
		return place, nil
	}
	slices.SortFunc(problems, func(a, b diag.Problem) int { return strings.Compare(a.Error(), b.Error()) })
	return place, slices.Compact(problems).Under(diag.Join("places", authored.ID))
}
