package worldtest

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/internal/fieldtest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Special fills the document's types that have a form of their own. What it gives can be read, but is not a valid world.
func Special(f *fieldtest.Filler, path string, v reflect.Value) bool {
	switch target := v.Addr().Interface().(type) {
	case *world.Objects:
		var o world.Object
		f.Fill(path, &o)
		*target = world.NewObjects(&o)
	case *world.Override:
		// An override holds objects' fields, so filling all of them would never end.
		values := world.NewObject("")
		values.Name = strconv.Itoa(f.Leaf(path))
		*target = world.NewOverride(values, world.FieldMask{"name": nil})
	case *world.Prefab:
		// A place's object has every field already.
		part := world.NewObject("part")
		part.Name = strconv.Itoa(f.Leaf(path + ".Objects"))
		target.Objects = world.NewObjects(part)
		f.Fill(path+".SurfaceGraphs", &target.SurfaceGraphs)
	case *world.Grid:
		*target = world.Grid{{int16(f.Leaf(path))}}
	case *jsontext.Value:
		*target = strconv.AppendInt(nil, int64(f.Leaf(path)), 10)
	case *surface.Value:
		*target = surface.Triple(float64(f.Leaf(path)), 2, 3)
	case *surface.Groups:
		*target = surface.Groups{"grey": {Nodes: []surface.Node{{ID: "out", Op: surface.GroupOutput, A: surface.Link{Value: surface.Number(float64(f.Leaf(path)))}}}}}
	case **surface.Recipe:
		*target, _ = surface.Parse("", []byte(Recipe(float64(f.Leaf(path))/64)))
	default:
		return false
	}
	return true
}

// Diff compares two values through all their Go fields, whatever their tags say.
func Diff(want, got any) string {
	return cmp.Diff(want, got, cmp.Transformer("list", func(s world.Objects) []*world.Object { return slices.Collect(s.All()) }))
}
