// Package tidy removes the noise of arithmetic from edited numbers, so that ten moves of 0.1 store 1.
// Numbers that an edit left alone stay exactly as they were written.
package tidy

import (
	"math"
	"reflect"
	"strconv"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// decimals is how many are kept: a nanometre, or a billionth of a degree.
const decimals = 9

// Object returns a deep copy of o with the numbers that differ from those of before tidied. before may be nil.
func Object(o, before *world.Object) *world.Object {
	tidied := fields.Clone(o)
	walk(reflect.ValueOf(tidied), reflect.ValueOf(before))
	for axis, factor := range o.Scale {
		// A small scale matters in its significant digits, and not in its decimals.
		if math.Abs(factor) < 0.01 && tidied.Scale[axis] != factor {
			tidied.Scale[axis] = reread(factor, 'g', decimals, 64)
		}
	}
	return tidied
}

// Settings tidies what differs from before in a place's own settings. It changes p itself, and nothing that p points to.
func Settings(p, before *world.Place) {
	own := fields.Clone(p.Settings())
	walk(reflect.ValueOf(own), reflect.ValueOf(before.Settings()))
	if own.Terrain == nil || p.Terrain == before.Terrain {
		own.Terrain = p.Terrain
	} else {
		for _, grid := range own.Terrain.Grids() {
			*grid = grid.Compact()
		}
	}
	own.Objects, own.SurfaceGraphs = p.Objects, p.SurfaceGraphs
	*p = *own
}

// World tidies a world's own settings in the same way.
func World(w, before *world.World) {
	own := fields.Clone(w.Settings())
	walk(reflect.ValueOf(own), reflect.ValueOf(before.Settings()))
	own.Prefabs, own.Places = w.Prefabs, w.Places
	*w = *own
}

// walk tidies v in place. before is its earlier version, or invalid when there is none.
func walk(v, before reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		if !before.IsValid() || math.Float64bits(before.Float()) != math.Float64bits(v.Float()) {
			v.SetFloat(number(v.Float()))
		}
	case reflect.String:
		if v.Type() == reflect.TypeFor[world.AssetPath]() {
			v.SetString(string(world.AssetPath(v.String()).Clean()))
		}
	case reflect.Pointer:
		walk(v.Elem(), reflect.Indirect(before))
	case reflect.Struct:
		for i := range v.NumField() {
			var earlier reflect.Value
			if before.IsValid() {
				earlier = before.Field(i)
			}
			walk(v.Field(i), earlier)
		}
	case reflect.Array, reflect.Slice:
		for i := 0; i < v.Len() && v.Type() != reflect.TypeFor[world.Grid](); i++ {
			var earlier reflect.Value
			if before.IsValid() && i < before.Len() {
				earlier = before.Index(i)
			}
			walk(v.Index(i), earlier)
		}
	default:
	}
}

func number(x float64) float64 {
	rounded := x
	if x != math.Trunc(x) {
		rounded = reread(x, 'f', decimals, 64)
	}
	switch {
	case rounded == 0:
		return 0
	case rounded != x && float64(float32(x)) == x && math.Abs(x) < 16:
		// A slider's float32 0.1 arrives as 0.10000000149. Below 16 the two are under a micrometre apart.
		return reread(reread(x, 'g', -1, 32), 'f', decimals, 64)
	}
	return rounded
}

func reread(x float64, style byte, digits, bits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, style, digits, bits), 64) // Every formatted number parses.
	return rounded
}
