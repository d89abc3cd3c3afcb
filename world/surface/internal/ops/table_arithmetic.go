package ops

import "math"

var (
	onePort  = []Port{port("a", "A", Any)}
	twoPorts = []Port{port("a", "A", Any), port("b", "B", Any)}
)

// Add is the kernel of the add operation.
var Add = &Kernel{
	WGSL: "$a + $b", Linearity: Additive, Range: spans2(Span.add),
	CPU: func(c *Call) Vector { return c.A.add(*c.B) },
}

var product = &Kernel{
	WGSL: "$a * $b", Linearity: Bilinear, Range: spans2(Span.multiply),
	CPU: func(c *Call) Vector { return c.A.multiply(*c.B) },
}

var arithmeticEntries = []*Entry{
	{
		Operation: Operation{Name: "add", Title: "Add", Category: "Maths", Format: 1, Cost: 1, Ports: twoPorts, Help: "A plus B."},
		Kernel:    Add,
	},
	{
		Operation: Operation{Name: "subtract", Title: "Subtract", Category: "Maths", Format: 2, Cost: 1, Ports: twoPorts, Help: "A minus B."},
		Kernel: &Kernel{
			WGSL: "$a - $b", Linearity: Additive, Range: spans2(Span.subtract),
			CPU: func(c *Call) Vector { return c.A.subtract(*c.B) },
		},
	},
	{
		Operation: Operation{
			Name: "multiply", Title: "Multiply", Category: "Maths", Format: 1, Cost: 1, Ports: twoPorts,
			Help: "A times B, component by component. Use it to tint a colour or stretch a pattern.",
		},
		Kernel: product,
	},
	{
		Operation: Operation{
			Name: "divide", Title: "Divide", Category: "Maths", Format: 2, Cost: 1, Ports: twoPorts,
			Help: "A divided by B. Dividing by zero gives 0.",
		},
		Kernel: &Kernel{WGSL: "surface_divide($a, $b)", Linearity: LinearInFirst, CPU: each2(divide), Range: spans2(divideSpan)},
	},
	{
		Operation: Operation{
			Name: "power", Title: "Power", Category: "Maths", Format: 2, Cost: 4,
			Ports: []Port{port("a", "Base", Any), port("b", "Exponent", Any).preset(2)},
			Help:  "The base, without its sign, raised to the exponent. A zero base gives 0. Exponents above 1 sharpen a mask.",
		},
		Kernel: &Kernel{WGSL: "surface_power($a, $b)", Heavy: true, CPU: each2(power), Range: spans2(powerSpan)},
	},
	{
		Operation: Operation{Name: "min", Title: "Minimum", Category: "Maths", Format: 2, Cost: 1, Ports: twoPorts, Help: "The smaller of A and B."},
		Kernel:    &Kernel{WGSL: "min($a, $b)", CPU: each2(smaller), Range: monotonic(smaller)},
	},
	{
		Operation: Operation{Name: "max", Title: "Maximum", Category: "Maths", Format: 2, Cost: 1, Ports: twoPorts, Help: "The larger of A and B."},
		Kernel:    &Kernel{WGSL: "max($a, $b)", CPU: each2(larger), Range: monotonic(larger)},
	},
	{
		Operation: Operation{
			Name: "abs", Title: "Absolute", Category: "Maths", Format: 2, Cost: 1, Ports: onePort,
			Help: "A without its sign. On noise centred at zero it draws creases and veins.",
		},
		Kernel: &Kernel{WGSL: "abs($a)", CPU: each1(abs), Range: spans1(Span.abs)},
	},
	{
		Operation: Operation{Name: "floor", Title: "Floor", Category: "Maths", Format: 2, Cost: 1, Ports: onePort, Help: "A rounded down to a whole number."},
		Kernel:    &Kernel{WGSL: "floor($a)", CPU: each1(floor), Range: rising(floor)},
	},
	{
		Operation: Operation{
			Name: "fract", Title: "Fraction", Category: "Maths", Format: 1, Cost: 1, Ports: onePort,
			Help: "A minus its floor: a sawtooth from 0 to 1, for stripes and repeats.",
		},
		Kernel: &Kernel{WGSL: "$a - floor($a)", CPU: each1(fract), Range: spans1(fractSpan), Reduce: wrapLattice},
	},
	{
		Operation: Operation{
			Name: "sin", Title: "Sine", Category: "Maths", Format: 1, Cost: 4, Ports: onePort,
			Help: "The sine of A in radians: a wave from −1 to 1, for bands and pulses.",
		},
		Kernel: &Kernel{
			WGSL: "sin(surface_wrap_angle($a))", Heavy: true, CPU: each1(sin), Range: spans1(sinSpan),
			Reduce: &Kernel{WGSL: "surface_wrap_angle($a)", Heavy: true, CPU: each1(wrapAngle)},
		},
	},
}

// tiny is the size below which a divisor or a base counts as zero.
const tiny = 1e-12

func smaller(a, b float32) float32 { return min(a, b) }
func larger(a, b float32) float32  { return max(a, b) }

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

// wrapAngle takes off whole turns in two steps, the first of which is exact. A GPU's own sine is only
// accurate within one turn.
func wrapAngle(x float32) float32 {
	const turnHead = 6.28125
	turns := floor(x*(1/(2*math.Pi)) + 0.5)
	return clamp(x-turns*turnHead-turns*(2*math.Pi-turnHead), -4, 4)
}

func sin(x float32) float32 { return float32(math.Sin(float64(wrapAngle(x)))) }
