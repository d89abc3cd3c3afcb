package ops

import "math"

// Span is a closed interval. Rounding is monotonic, so a correctly rounded operation applied to the ends
// bounds its own results; other operations widen theirs.
type Span struct{ Low, High float32 }

// Box bounds each component of a wire.
type Box [3]Span

// Cube is the box with the same span in each component.
func Cube(low, high float32) Box { return Box{{low, high}, {low, high}, {low, high}} }

// Point is the box that holds one value.
func Point(v Vector) Box { return Box{{v.X, v.X}, {v.Y, v.Y}, {v.Z, v.Z}} }

// Clamp is the box of the clamped values.
func (b Box) Clamp(low, high float32) Box {
	return Box{b[0].clamp(low, high), b[1].clamp(low, high), b[2].clamp(low, high)}
}

// Abs is the box of the absolute values.
func (b Box) Abs() Box { return Box{b[0].abs(), b[1].abs(), b[2].abs()} }

// Magnitude is the largest absolute value in the box.
func (b Box) Magnitude() float32 { return max(b[0].abs().High, b[1].abs().High, b[2].abs().High) }

func (s Span) cube() Box { return Box{s, s, s} }

func (s Span) clamp(low, high float32) Span {
	return Span{clamp(s.Low, low, high), clamp(s.High, low, high)}
}

func (s Span) hull(t Span) Span     { return Span{min(s.Low, t.Low), max(s.High, t.High)} }
func (s Span) add(t Span) Span      { return Span{s.Low + t.Low, s.High + t.High} }
func (s Span) subtract(t Span) Span { return Span{s.Low - t.High, s.High - t.Low} }

func (s Span) multiply(t Span) Span {
	return corners(s, t, func(a, b float32) float32 { return a * b })
}

func (s Span) abs() Span {
	return Span{max(s.Low, -s.High, 0), max(-s.Low, s.High)}
}

// roundingSlack covers a few float32 roundings, relative to the operands' size.
const roundingSlack = 1e-6

func (s Span) widen(size float32) Span {
	return Span{s.Low - size*roundingSlack, s.High + size*roundingSlack}
}

// corners bounds a function that is monotonic in each argument.
func corners(s, t Span, f func(a, b float32) float32) Span {
	p, q, r, u := f(s.Low, t.Low), f(s.Low, t.High), f(s.High, t.Low), f(s.High, t.High)
	return Span{min(p, q, r, u), max(p, q, r, u)}
}

type rangeForm = func(a, b, c Box, step Fixed) Box

func spans3(f func(a, b, c Span) Span) rangeForm {
	return func(a, b, c Box, _ Fixed) Box {
		return Box{f(a[0], b[0], c[0]), f(a[1], b[1], c[1]), f(a[2], b[2], c[2])}
	}
}

func spans2(f func(a, b Span) Span) rangeForm {
	return spans3(func(a, b, _ Span) Span { return f(a, b) })
}

func spans1(f func(a Span) Span) rangeForm {
	return spans3(func(a, _, _ Span) Span { return f(a) })
}

func rising(f func(float32) float32) rangeForm {
	return spans1(func(a Span) Span { return Span{f(a.Low), f(a.High)} })
}

func monotonic(f func(a, b float32) float32) rangeForm {
	return spans2(func(a, b Span) Span { return corners(a, b, f) })
}

func within(low, high float32) rangeForm {
	return func(_, _, _ Box, _ Fixed) Box { return Cube(low, high) }
}

func divideSpan(a, b Span) Span {
	if b.Low >= tiny || b.High <= -tiny {
		return corners(a, b, divide)
	}
	var result Span
	if b.High >= tiny {
		result = result.hull(corners(a, Span{tiny, b.High}, divide))
	}
	if b.Low <= -tiny {
		result = result.hull(corners(a, Span{b.Low, -tiny}, divide))
	}
	return result
}

func powerSpan(a, b Span) Span {
	base := a.abs()
	result := corners(Span{max(base.Low, tiny), max(base.High, tiny)}, b, power)
	if base.Low < tiny {
		result.Low = 0
	}
	return result
}

func mixSpan(a, b, factor Span) Span {
	factor = factor.clamp(0, 1)
	at := func(t float32) Span { return Span{lerp(a.Low, b.Low, t), lerp(a.High, b.High, t)} }
	both := a.hull(b)
	return at(factor.Low).hull(at(factor.High)).widen(both.abs().High).clamp(both.Low, both.High)
}

func fractSpan(a Span) Span {
	if floor(a.Low) != floor(a.High) {
		return Span{0, 1}
	}
	return Span{fract(a.Low), fract(a.High)}
}

func sinSpan(a Span) Span {
	const exactUpTo = 1000
	if a.abs().High > exactUpTo {
		return Span{-1, 1}
	}
	reaches := func(phase float64) bool {
		return phase+2*math.Pi*math.Ceil((float64(a.Low)-phase)/(2*math.Pi)) <= float64(a.High)
	}
	result := Span{min(sin(a.Low), sin(a.High)), max(sin(a.Low), sin(a.High))}
	if reaches(math.Pi / 2) {
		result.High = 1
	}
	if reaches(-math.Pi / 2) {
		result.Low = -1
	}
	return result.widen(result.abs().High).clamp(-1, 1)
}

func progressSpan(a, low, high Span) Span {
	width := high.subtract(low)
	if width.Low < tiny && width.High > -tiny {
		return Span{0, 1}
	}
	return divideSpan(a.subtract(low), width).clamp(0, 1)
}

func smoothSpan(a, low, high Span) Span {
	t := progressSpan(a, low, high)
	return Span{smooth(t.Low) * (1 - roundingSlack), smooth(t.High) * (1 + roundingSlack)}.clamp(0, 1)
}

func dotBox(a, b, _ Box, _ Fixed) Box {
	return a[0].multiply(b[0]).add(a[1].multiply(b[1])).add(a[2].multiply(b[2])).cube()
}

func lengthBox(a, _, _ Box, step Fixed) Box {
	size := a.Abs()
	squared := dotBox(size, size, size, step)[0]
	return Cube(sqrt(squared.Low), sqrt(squared.High))
}

func rampBox(a, _, _ Box, step Fixed) Box {
	result := Point(ramp(a[0].Low, step.Stops))
	include := func(v Vector) {
		for i, span := range Point(v) {
			result[i] = result[i].hull(span)
		}
	}
	include(ramp(a[0].High, step.Stops))
	for _, stop := range step.Stops {
		if stop[3] >= a[0].Low-roundingSlack && stop[3] <= a[0].High+roundingSlack {
			include(Vector{stop[0], stop[1], stop[2]})
		}
	}
	for i, span := range result {
		result[i] = Span{span.Low - abs(span.Low)*roundingSlack, span.High + abs(span.High)*roundingSlack}
	}
	return result
}
