package world

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

// Number is one of an object's numeric fields, which a timeline can change.
type Number struct {
	// Path is its name in a track, such as "light.intensity".
	Path  string
	Field *fields.Field
	// steps leads to the field, and item is the index within it, or −1.
	steps []*fields.Field
	item  int
}

// unkeyed lists the fields that are built into meshes and objects before play, or that cannot change in it.
var unkeyed = []string{"timeline", "scatter", "spline", "generator", "steps", "bevel", "layer"}

var numbers = sync.OnceValues(func() (list []*Number, byPath map[string]*Number) {
	var visit func(layout *fields.Layout, prefix string, steps []*fields.Field)
	visit = func(layout *fields.Layout, prefix string, steps []*fields.Field) {
		for i := range layout.Fields {
			f := &layout.Fields[i]
			path, own, inner := prefix+f.Name, append(slices.Clip(steps), f), f.Layout
			if f.Type.Kind() == reflect.Pointer {
				inner = inner.Elem
			}
			switch kind := f.Type.Kind(); {
			case slices.Contains(unkeyed, path):
			case kind == reflect.Float64 || kind == reflect.Int:
				list = append(list, &Number{path, f, own, -1})
			case kind == reflect.Array:
				letters := "xyzw"
				if f.Type == reflect.TypeFor[Color]() {
					letters = "rgb"
				}
				for item := range min(f.Type.Len(), len(letters)) {
					list = append(list, &Number{path + "." + letters[item:item+1], f, own, item})
				}
			case inner.Type.Kind() == reflect.Struct && inner.Form == fields.Plain:
				visit(inner, path+".", own)
			}
		}
	}
	visit(fields.LayoutOf(reflect.TypeFor[Object]()), "", nil)
	byPath = map[string]*Number{}
	for _, number := range list {
		byPath[number.Path] = number
	}
	return list, byPath
})

// NumberAt returns the number that a path names.
func NumberAt(path string) (number *Number, found bool) {
	_, byPath := numbers()
	number, found = byPath[path]
	return number, found
}

// Numbers lists those that the object has, which leaves out the components that it lacks.
func (o *Object) Numbers() []*Number {
	list, _ := numbers()
	return slices.DeleteFunc(slices.Clone(list), func(n *Number) bool { return !n.in(o, false).IsValid() })
}

// in returns the number within an object. To be changed, it gets copies of the components on the way, which are shared.
func (n *Number) in(o *Object, toChange bool) reflect.Value {
	value := reflect.ValueOf(o).Elem()
	for _, step := range n.steps {
		if value = step.In(value); value.Kind() != reflect.Pointer {
			continue
		}
		if value.IsNil() {
			return reflect.Value{}
		}
		if toChange {
			copied := reflect.New(value.Type().Elem())
			copied.Elem().Set(value.Elem())
			value.Set(copied)
		}
		value = value.Elem()
	}
	if n.item >= 0 {
		return value.Index(n.item)
	}
	return value
}

// Range returns the least and the greatest value. A colour's channel runs to 255.
func (n *Number) Range() (low, high float64) {
	switch {
	case n.Field.Type == reflect.TypeFor[Color]():
		return 0, math.MaxUint8
	case n.Field.Ranged:
		return n.Field.Min, n.Field.Max
	}
	return math.Inf(-1), math.Inf(1)
}

// Get returns an object's value, or 0 if it lacks the component.
func (n *Number) Get(o *Object) float64 {
	switch value := n.in(o, false); {
	case n.Path == "material.roughness" && o.Material.Roughness == Unset:
		return ShapeRoughness
	case n.Path == "material.metalness" && o.Material.Metalness == Unset:
		return ShapeMetalness
	case value.IsValid():
		return value.Convert(reflect.TypeFor[float64]()).Float()
	}
	return 0
}

// Set changes an object's value, unless it lacks the component. A scale that would be 0 is the least that it may be.
func (n *Number) Set(o *Object, to float64) {
	value := n.in(o, true)
	if !value.IsValid() {
		return
	}
	if !value.CanFloat() {
		to = math.Round(to)
	} else if n.steps[0].Name == "scale" {
		to = math.Copysign(max(math.Abs(to), minScale), to)
	}
	value.Set(reflect.ValueOf(to + 0).Convert(value.Type()))
}

func (v *placeValidator) checkTimeline(o *Object) {
	if o.Timeline == nil {
		return
	}
	v.apply(o, []rule{{
		o.KeyedMotion() && (o.Body == Dynamic || o.Door != nil || o.Route != nil || o.Wheel != nil || o.NPC != nil), false, "timeline",
		"a timeline cannot move a prop, a door, a platform, a wheel or an NPC, which move by themselves: put it in a group, and move that",
	}})
	for i, track := range o.Timeline.Tracks {
		path := objectPath(v.path, o, "timeline.tracks."+strconv.Itoa(i))
		number, found := NumberAt(track.Field)
		switch {
		case !found:
			var paths []string
			for _, number := range o.Numbers() {
				paths = append(paths, number.Path)
			}
			v.problems = append(v.problems, diag.Problem{Path: path + ".field", Message: "a timeline cannot change " + strconv.Quote(track.Field), Suggestion: diag.Suggest(track.Field, paths)})
		case !number.in(o, false).IsValid():
			v.problems.Warnf(path+".field", "the object has no %s for this track to change", number.steps[0].Name)
		case slices.ContainsFunc(o.Timeline.Tracks[:i], func(earlier Track) bool { return earlier.Field == track.Field }):
			v.problems.Addf(path+".field", "%s has two tracks", track.Field)
		default:
			low, high := number.Range()
			if at := slices.IndexFunc(track.Keys, func(key Key) bool { return key.Value < low || key.Value > high }); at >= 0 {
				v.problems.Addf(path+".keys."+strconv.Itoa(at)+".value", "%s must be from %g to %g", track.Field, low, high)
			}
		}
	}
}
