package ops

// ParallaxSteps is how many times parallax reads the height.
const ParallaxSteps = 5

// Parallax moves framed inputs to where the ray from the eye meets the relief. Each step goes a smaller share of the way,
// so that the result settles on a cliff instead of swinging across it.
func (in *Inputs) Parallax(height func(*Inputs) float32) Inputs {
	// At a lower view than this, the shift would grow without bound.
	const lowestView = 0.3
	view, tangent, bitangent := FromArray(in.View), FromArray(in.Tangent.WorldPosition), FromArray(in.Bitangent.WorldPosition)
	rise := max(abs(view.dot(tangent.cross(bitangent))), lowestView)
	moved, level := *in, float32(0)
	for i := range ParallaxSteps {
		level += (height(&moved) - level) / (1 + 0.6*float32(i))
		moved = in.Moved(view.dot(tangent)/rise*level, view.dot(bitangent)/rise*level)
	}
	return moved
}

// Slope is the height half a pixel away from a point, along each of its directions.
type Slope struct {
	in              *Inputs
	reaches, levels [2]float32
}

// Slope measures the height beside framed inputs.
func (in *Inputs) Slope(height func(*Inputs) float32) Slope {
	// A shorter step would be lost to rounding.
	shortest := 2e-5 + 4e-7*FromArray(in.WorldPosition).length()
	across, up := max(in.Footprint[0]*0.5, shortest), max(in.Footprint[1]*0.5, shortest)
	return Slope{in, [2]float32{across, up}, [2]float32{height(new(in.Moved(across, 0))), height(new(in.Moved(0, up)))}}
}

// Tilt leans a normal down the slope, given the point's own height.
func (s Slope) Tilt(normal Vector, height float32) Vector {
	rise := FromArray(s.in.Tangent.WorldPosition).scale((s.levels[0] - height) / s.reaches[0]).
		add(FromArray(s.in.Bitangent.WorldPosition).scale((s.levels[1] - height) / s.reaches[1]))
	// The cap keeps a cliff in the height from turning the normal over.
	return normal.subtract(rise.scale(min(1, 2/max(rise.length(), 1e-6)))).UnitOr(normal)
}

// UnitOr returns a vector with length 1, or the fallback if it has none.
func (v Vector) UnitOr(fallback Vector) Vector {
	if v.dot(v) < tiny {
		return fallback
	}
	return normalize(v)
}
