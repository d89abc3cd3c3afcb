package expand

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// scope is all that an expander can read.
type scope struct {
	world     *world.World
	place     *world.Place
	products  product.Set
	templates *world.Templates
}

// dependency names something that an expansion read.
type dependency struct {
	kind dependencyKind
	name string
}

type dependencyKind uint8

const (
	onObject dependencyKind = iota
	onChildren
	onSetting
	onProduct
	onTemplate
)

// watch is a value outside the place's objects, which is read again at each update to see whether it changed.
type watch struct {
	read func(scope) any
	last any
	// For a product, request is what is asked for, and replaced what the object that first asked had before.
	request, replaced product.Request
}

// Inputs gives an expander the place as earlier expanders left it. An object is expanded again when anything
// that was read for it changes.
type Inputs struct {
	scope   scope
	watches map[dependency]*watch
	read    []dependency
	// earlier is the object's last expansion, or nil.
	earlier  *expansion
	load     *load
	reserved world.Size
	refusal  diag.Problem
}

// Object returns an object of the place, or nil.
func (in *Inputs) Object(id string) *world.Object {
	in.read = append(in.read, dependency{onObject, id})
	return in.scope.place.Objects.Get(id)
}

// Children lists an object's children, in order.
func (in *Inputs) Children(id string) []*world.Object {
	in.read = append(in.read, dependency{onChildren, id})
	return slices.Collect(in.scope.place.Objects.Children(id))
}

// WorldMatrix returns an object's transform within the place.
func (in *Inputs) WorldMatrix(id string) mgl64.Mat4 {
	if o := in.Object(id); o != nil {
		in.Object(o.Parent)
	}
	for ancestor := range in.scope.place.Objects.Ancestors(id) {
		in.Object(ancestor.Parent)
	}
	return in.scope.place.WorldMatrix(id)
}

// Setting reads a value of the world or the place other than an object, such as the terrain. Calls with the
// same name must read the same value. It is compared with ==, so return a pointer to anything large.
func Setting[T comparable](in *Inputs, name string, read func(*world.World, *world.Place) T) T {
	return watched(in, dependency{onSetting, name}, func(s scope) T { return read(s.world, s.place) })
}

func watched[T comparable](in *Inputs, key dependency, read func(scope) T) T {
	value := read(in.scope)
	in.read = append(in.read, key)
	if known := in.watches[key]; known == nil || known.last != any(value) {
		in.watches[key] = &watch{read: func(s scope) any { return read(s) }, last: value}
	}
	return value
}
