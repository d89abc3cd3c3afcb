package ops

import "math"

// Add is the kernel of the add operation.
var Add = &Kernel{
	WGSL: "$a + $b", Linearity: Additive, Range: spans2(Span.add),
	CPU: func(c *Call) Vector { return c.A.add(*c.B) },
}

// The kernels that work component by component.
var (
	difference = &Kernel{
		WGSL: "$a - $b", Linearity: Additive, Range: spans2(Span.subtract),
		CPU: func(c *Call) Vector { return c.A.subtract(*c.B) },
	}
	product = &Kernel{
		WGSL: "$a * $b", Linearity: Bilinear, Range: spans2(Span.multiply),
		CPU: func(c *Call) Vector { return c.A.multiply(*c.B) },
	}
	quotient = &Kernel{WGSL: "surface_divide($a, $b)", Linearity: LinearInFirst, CPU: each2(divide), Range: spans2(divideSpan)}
	raised   = &Kernel{WGSL: "surface_power($a, $b)", Heavy: true, CPU: each2(power), Range: spans2(powerSpan)}
	least    = &Kernel{WGSL: "min($a, $b)", CPU: each2(smaller), Range: monotonic(smaller)}
	greatest = &Kernel{WGSL: "max($a, $b)", CPU: each2(larger), Range: monotonic(larger)}
	absolute = &Kernel{WGSL: "abs($a)", CPU: each1(abs), Range: spans1(Span.abs)}
	floored  = &Kernel{WGSL: "floor($a)", CPU: each1(floor), Range: rising(floor)}
	fraction = &Kernel{WGSL: "$a - floor($a)", CPU: each1(fract), Range: spans1(fractSpan), Reduce: wrapLattice}
	sine     = &Kernel{WGSL: "sin(surface_wrap_angle($a))", Heavy: true, CPU: each1(sin), Range: spans1(sinSpan), Reduce: wrapTurns}

	wrapTurns  = &Kernel{WGSL: "surface_wrap_angle($a)", Heavy: true, CPU: each1(wrapAngle)}
	logarithm  = &Kernel{WGSL: "log(max($a, vec3f(1e-12)))", Heavy: true, CPU: each1(log), Range: rising(log)}
	arctangent = &Kernel{WGSL: "surface_atan2($a, $b)", Heavy: true, CPU: each2(atan2), Range: within(-math.Pi, math.Pi)}

	blend      = &Kernel{WGSL: "surface_mix($a, $b, $c)", CPU: each3(mix), Range: spans3(mixSpan)}
	saturated  = &Kernel{WGSL: "saturate($a)", CPU: each1(saturate), Range: rising(saturate)}
	stepped    = &Kernel{WGSL: "step($b, $a)", CPU: each2(step), Range: monotonic(step)}
	progressed = &Kernel{WGSL: "surface_progress($a, $b, $c)", CPU: each3(progress), Range: spans3(progressSpan)}
	smoothed   = &Kernel{
		WGSL: "surface_smooth(surface_progress($a, $b, $c))", Range: spans3(smoothSpan),
		CPU: each3(func(a, low, high float32) float32 { return smooth(progress(a, low, high)) }),
	}
)

// The kernels that work on whole vectors.
var (
	dotProduct = &Kernel{
		WGSL: "vec3f(dot($a, $b))", Linearity: Bilinear, Range: dotBox,
		CPU: func(c *Call) Vector { return Splat(c.A.dot(*c.B)) },
	}
	vectorLength = &Kernel{WGSL: "vec3f(length($a))", Range: lengthBox, CPU: func(c *Call) Vector { return Splat(c.A.length()) }}
	normalized   = &Kernel{WGSL: "surface_normalize($a)", Heavy: true, Range: within(-1, 1), CPU: func(c *Call) Vector { return normalize(*c.A) }}
	picked       = &Kernel{
		WGSL: "surface_pick($a, $mode)", Linearity: Additive,
		CPU:   func(c *Call) Vector { return Splat(c.A.Array()[c.Mode]) },
		Range: func(a, _, _ Box, step Fixed) Box { return a[step.Mode].cube() },
	}
	combined = &Kernel{
		WGSL: "vec3f($a.x, $b.x, $c.x)", Linearity: Additive,
		CPU:   func(c *Call) Vector { return Vector{c.A.X, c.B.X, c.C.X} },
		Range: func(a, b, c Box, _ Fixed) Box { return Box{a[0], b[0], c[0]} },
	}
	projected = &Kernel{
		WGSL: "surface_project($a, $b)",
		CPU:  func(c *Call) Vector { return project(*c.A, *c.B) },
		Range: func(a, _, _ Box, _ Fixed) Box {
			return Box{a[0].hull(a[2]), a[1].hull(a[2]), a[0].hull(a[1]).hull(a[2])}
		},
	}
)

// tiny is the size below which a divisor or a base counts as zero.
const tiny = 1e-12

func smaller(a, b float32) float32 { return min(a, b) }
func larger(a, b float32) float32  { return max(a, b) }
func log(x float32) float32        { return float32(math.Log(float64(max(x, tiny)))) }

func divide(a, b float32) float32 {
	if abs(b) < tiny {
		return 0
	}
	return a / b
}

func power(base, exponent float32) float32 {
	if abs(base) < tiny {
		return 0
	}
	return float32(min(math.Pow(float64(abs(base)), float64(exponent)), Limit))
}

// atan2 takes no notice of the sign of a zero, which a GPU need not keep.
func atan2(y, x float32) float32 {
	angle := float32(math.Atan2(float64(abs(y)), float64(max(abs(x), tiny))))
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// wrapAngle takes off whole turns in two steps, the first of which is exact. A GPU's own sine is only
// accurate within one turn.
func wrapAngle(x float32) float32 {
	const turnHead = 6.28125
	turns := floor(x*(1/(2*math.Pi)) + 0.5)
	return clamp(x-turns*turnHead-turns*(2*math.Pi-turnHead), -4, 4)
}

func sin(x float32) float32 { return float32(math.Sin(float64(wrapAngle(x)))) }

// mix never leaves the span of its ends, whatever the rounding.
func mix(a, b, factor float32) float32 {
	if a > b {
		return clamp(lerp(a, b, saturate(factor)), b, a)
	}
	return clamp(lerp(a, b, saturate(factor)), a, b)
}

func step(a, edge float32) float32 {
	if a >= edge {
		return 1
	}
	return 0
}

// progress is how far a lies from low to high, within 0–1. Equal ends make a step.
func progress(a, low, high float32) float32 {
	if abs(high-low) < tiny {
		return step(a, low)
	}
	return saturate((a - low) / (high - low))
}

func smooth(t float32) float32 { return min(t*t*(3-2*t), 1) }

func smoothstep(a, low, high float32) float32 { return smooth(saturate((a - low) / (high - low))) }

func normalize(v Vector) Vector {
	length := v.length()
	return Vector{divide(v.X, length), divide(v.Y, length), divide(v.Z, length)}.Clamp(-1, 1)
}

// allComponents is the choice, after x, y and z, that keeps a whole vector.
const allComponents = 3

func project(position, normal Vector) Vector {
	// The bias keeps a face at exactly 45° from flickering between two sides.
	const bias = 1.01
	x, y, z := abs(normal.X), abs(normal.Y), abs(normal.Z)
	switch {
	case y > max(x, z)*bias:
		return Vector{position.X, position.Z, position.Y}
	case x > z*bias:
		return Vector{position.Z, position.Y, position.X}
	}
	return position
}
