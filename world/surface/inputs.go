package surface

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// Inputs is what a recipe knows about one point. Colours are linear, directions have unit length, and
// Time is in seconds.
type Inputs struct {
	LocalPosition, WorldPosition [3]float32
	Normal, LocalNormal, View    [3]float32
	Size, UV                     [3]float32
	Color, Emission              [3]float32
	Roughness, Metalness, Alpha  float32
	Time                         float64
}

// DefaultInputs is the origin of a plain white surface that faces up and is seen from above.
func DefaultInputs() Inputs {
	up, one := [3]float32{0, 1, 0}, [3]float32{1, 1, 1}
	return Inputs{Normal: up, LocalNormal: up, View: up, Size: one, Color: one, Roughness: 0.8, Alpha: 1}
}

// sources follows the order of ops.Sources.
func (in *Inputs) sources() [ops.FineTime + 1]ops.Vector {
	coarse, fine := program.SplitTime(in.Time)
	return [...]ops.Vector{
		ops.FromArray(in.LocalPosition), ops.FromArray(in.WorldPosition), ops.FromArray(in.Normal),
		{X: in.UV[0], Y: in.UV[1]}, ops.Splat(coarse + fine),
		ops.FromArray(in.Color), ops.Splat(in.Roughness), ops.Splat(in.Metalness), ops.FromArray(in.Emission),
		ops.Splat(in.Alpha), ops.FromArray(in.LocalNormal), ops.FromArray(in.View), ops.FromArray(in.Size),
		ops.Splat(coarse), ops.Splat(fine),
	}
}

// Set changes the input that a source reads, named in any letter case. A number fills all of a vec3.
func (in *Inputs) Set(source Source, value Value) error {
	names := source.Values()
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, string(source)) })
	if i < 0 {
		return fmt.Errorf("unknown source %q: the sources are %s", source, strings.Join(names, ", "))
	}
	if value.Type == Vec3 && ops.Sources[i].Type == Float {
		return fmt.Errorf("%s is a float, and takes one number", names[i])
	}
	if slices.ContainsFunc(value.XYZ[:], func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
		return fmt.Errorf("%s must be finite", names[i])
	}
	triples := map[string]*[3]float32{
		"localPosition": &in.LocalPosition, "worldPosition": &in.WorldPosition, "normal": &in.Normal, "localNormal": &in.LocalNormal,
		"view": &in.View, "size": &in.Size, "uv": &in.UV, "color": &in.Color, "emission": &in.Emission,
	}
	numbers := map[string]*float32{"roughness": &in.Roughness, "metalness": &in.Metalness, "alpha": &in.Alpha}
	switch name := names[i]; {
	case i == ops.Time:
		in.Time = value.XYZ[0]
	case triples[name] != nil:
		*triples[name] = ops.VectorOf(value).Array()
	default:
		*numbers[name] = ops.VectorOf(value).X
	}
	return nil
}
