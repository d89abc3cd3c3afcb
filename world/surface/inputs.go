package surface

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Inputs is what a recipe knows about one point: a field for each Source, such as LocalPosition, UV and Time, and the
// pixel's Footprint in metres along its Tangent and Bitangent. Colours are linear, directions have unit length, and Time is in
// seconds. Patterns are unfiltered at a zero footprint, and tangents that are left zero follow from the normals.
type Inputs ops.Inputs

// Direction is how much the WorldPosition, LocalPosition, UV and UV2 change in a metre along the surface.
type Direction = ops.Direction

// DefaultInputs is the origin of a plain white surface that faces up and is seen from above.
func DefaultInputs() Inputs {
	up, one := [3]float32{0, 1, 0}, [3]float32{1, 1, 1}
	return Inputs{Normal: up, LocalNormal: up, View: up, Size: one, Color: one, VertexColor: one, Roughness: 0.8, Alpha: 1, Occlusion: 1}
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
	switch described := &ops.Sources[i]; {
	case described.Triple != nil:
		*described.Triple((*ops.Inputs)(in)) = ops.VectorOf(value).Array()
	case described.Number != nil:
		*described.Number((*ops.Inputs)(in)) = ops.VectorOf(value).X
	default:
		in.Time = value.XYZ[0]
	}
	return nil
}
