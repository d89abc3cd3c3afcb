package expand

import (
	"hash/crc32"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/world"
)

// generators gives an object the surfaces and the children that its script has made.
var generators = Expander{
	Applies: func(o *world.Object) bool {
		return o.Generator != nil && o.Scatter == nil && o.Spline == nil || o.Spline.ProfileGenerator() != nil && !laysCopies(o)
	},
	Expand: func(in *Inputs, o *world.Object) Result {
		g, field, result := o.Generator, "generator", Result{Object: new(*o)}
		if result.Object.Generator = nil; g == nil {
			g, field, result.Object.Spline = o.Spline.ProfileGenerator(), "spline.profile.generator", new(*o.Spline)
			result.Object.Spline.Profile = nil
		}
		if result.request = product.RequestOf(g); g.Variety > 1 && strings.Contains(o.ID, "/") {
			result.request.Seed += int(crc32.ChecksumIEEE([]byte(o.ID)) >> 8 % uint32(g.Variety))
		}
		if s := o.Spline; s != nil {
			path, _ := json.Marshal(layout.Draped(s, in.frame(o.ID, s.FollowGround))) // Its numbers are finite.
			result.request.Path = string(path)
		}
		entry := in.product(result.request)
		if fault := entry.Fault; fault.Message != "" {
			fault.Path, fault.Message = field, "the generator failed: "+fault.Message
			result.Problems = diag.Problems{fault}
		}
		made := entry.Product
		if made == nil {
			return result
		}
		result.Parts = made.Objects
		if len(made.Surfaces) == 0 {
			return result
		}
		geometry := geometries.Get(made, func() *built.Geometry { return geometryOf(made) })
		if o.Shape != "" || o.Model != "" {
			// The object keeps its own shape.
			holder := copyOf(o)
			holder.ID, holder.Parent, holder.Built = "mesh", "", geometry
			result.Parts = append([]*world.Object{holder}, result.Parts...)
		} else if in.Reserve(world.Size{Instances: geometry.Instances()}) {
			result.Object.Built = geometry
		}
		return result
	},
}

// geometries lets all that use one product share its draws and its collider.
var geometries weakmap.Map[product.Product, *built.Geometry]

func geometryOf(made *product.Product) *built.Geometry {
	surfaces := make([]built.Surface, len(made.Surfaces))
	for i, s := range made.Surfaces {
		surfaces[i] = built.Surface{Mesh: s.Mesh, Material: s.Material, TwoSided: s.TwoSided, Passable: !s.Solid}
	}
	return built.New(surfaces, built.Solids{})
}

func (in *Inputs) product(request product.Request) product.Entry {
	key := dependency{onProduct, request.Key()}
	entry := watched(in, key, func(s scope) product.Entry { return s.products[request] })
	w := in.watches[key]
	if w.request = request; in.earlier != nil && in.earlier.request != request {
		w.replaced = in.earlier.request
	}
	return entry
}

// Requests holds what a world's generators ask for. With each is what one of its objects asked for before an
// edit, if anything: that product may stand in until the new one is built.
type Requests map[product.Request]product.Request

// Requests expands a world, and returns what it asks for with the products at hand.
func (c *Cache) Requests(w *world.World) Requests {
	c.World(w)
	requests := c.asked()
	// A script may spawn a prefab that no place holds.
	for _, id := range w.PrefabIDs() {
		for o := range w.Prefabs[id].Objects.All() {
			for i := 0; o.Generator != nil && o.Spline == nil && i < o.Generator.Variety; i++ {
				request := product.RequestOf(o.Generator)
				request.Seed += i
				if _, asked := requests[request]; !asked {
					requests[request] = product.Request{}
				}
			}
		}
	}
	return requests
}

func (c *Cache) asked() Requests {
	requests := Requests{}
	for _, place := range c.places {
		for _, l := range place.layers {
			for key, w := range l.watches {
				if key.kind == onProduct {
					requests[w.request] = w.replaced
				}
			}
		}
	}
	return requests
}
