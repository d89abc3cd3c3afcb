package ops

import "math"

var (
	onePort  = []Port{port("a", "A", Any)}
	twoPorts = []Port{port("a", "A", Any), port("b", "B", Any)}
)

func maths(name, title string, format, cost int, ports []Port, synonyms, help string) Operation {
	return Operation{Name: name, Title: title, Category: "Maths", Format: format, Cost: cost, Ports: ports, Synonyms: words(synonyms), Help: help}
}

var arithmeticEntries = []*Entry{
	{Operation: maths("add", "Add", 1, 1, twoPorts, "plus, sum, +", "A plus B."), Kernel: Add},
	{Operation: maths("subtract", "Subtract", 2, 1, twoPorts, "minus, difference, -", "A minus B."), Kernel: difference},
	{
		Operation: maths("multiply", "Multiply", 1, 1, twoPorts, "times, product, tint, *", "A times B, component by component. Use it to tint a colour or stretch a pattern."),
		Kernel:    product,
	},
	{Operation: maths("divide", "Divide", 2, 1, twoPorts, "quotient, ratio, reciprocal, /", "A divided by B. Dividing by zero gives 0."), Kernel: quotient},
	{
		Operation: maths("multiplyAdd", "Multiply and add", 3, 2,
			[]Port{port("a", "A", Any), option("b", "Times", Any, 1), option("offset", "Plus", Any, 0)},
			"mad, fma, bias, layer", "A times a factor, plus an offset. A chain of them sums layers of height."),
		Lower: func(n *Node) Expr { return n.In[0].mul(n.In[1]).add(n.In[2]) },
	},
	{
		Operation: maths("oneMinus", "One minus", 3, 1, onePort, "invert, complement, not, 1-x", "1 minus A: the opposite of a mask or a colour."),
		Lower:     func(n *Node) Expr { return n.In[0].oneMinus() },
	},
	{
		Operation: maths("negate", "Negate", 3, 1, onePort, "flip, negative, minus", "A with the other sign."),
		Lower:     func(n *Node) Expr { return n.In[0].times(-1) },
	},
	{
		Operation: maths("power", "Power", 2, 4, []Port{port("a", "Base", Any), port("b", "Exponent", Any).preset(2)}, "pow, exponent, gamma",
			"The base, without its sign, raised to the exponent. A zero base gives 0. Exponents above 1 sharpen a mask."),
		Kernel: raised,
	},
	{Operation: maths("min", "Minimum", 2, 1, twoPorts, "smaller, intersect, and", "The smaller of A and B."), Kernel: least},
	{Operation: maths("max", "Maximum", 2, 1, twoPorts, "larger, union, or", "The larger of A and B."), Kernel: greatest},
	{
		Operation: maths("abs", "Absolute", 2, 1, onePort, "magnitude, mirror", "A without its sign. On noise centred at zero it draws creases and veins."),
		Kernel:    absolute,
	},
	{
		Operation: maths("sign", "Sign", 3, 3, onePort, "signum, sgn", "−1 below zero, 1 above it, and 0 at it."),
		Lower:     func(n *Node) Expr { return n.In[0].atLeast(n.Expr).sub(n.atLeast(n.In[0])) },
	},
	{Operation: maths("floor", "Floor", 2, 1, onePort, "round down, integer, truncate", "A rounded down to a whole number."), Kernel: floored},
	{
		Operation: maths("ceil", "Ceiling", 3, 3, onePort, "round up", "A rounded up to a whole number."),
		Lower:     func(n *Node) Expr { return n.sub(n.In[0].times(-1).floor()) },
	},
	{
		Operation: maths("round", "Round", 3, 4, []Port{port("a", "A", Any), option("b", "Step", Any, 1)}, "snap, quantize, posterize, nearest",
			"The multiple of the step that is nearest to A. Halves round up."),
		Lower: func(n *Node) Expr { return n.In[0].div(n.In[1]).plus(0.5).floor().mul(n.In[1]) },
	},
	{
		Operation: maths("fract", "Fraction", 1, 1, onePort, "frac, sawtooth, repeat", "A minus its floor: a sawtooth from 0 to 1, for stripes and repeats."),
		Kernel:    fraction,
	},
	{
		Operation: maths("modulo", "Modulo", 3, 3, []Port{port("a", "A", Any), option("b", "Period", Any, 1)}, "mod, remainder, wrap, %",
			"What is left of A after whole periods, with the period's sign."),
		Lower: func(n *Node) Expr { return n.In[0].div(n.In[1]).fract().mul(n.In[1]) },
	},
	{
		Operation: maths("pingPong", "Ping-pong", 3, 6, onePort, "triangle wave, zigzag, bounce", "Rises from 0 to 1 as A does, falls back by 2, and repeats."),
		Lower:     func(n *Node) Expr { return n.In[0].times(0.5).fract().times(2).plus(-1).abs().oneMinus() },
	},
}

var functionEntries = []*Entry{
	{
		Operation: maths("sqrt", "Square root", 3, 4, onePort, "root", "The square root of A, or 0 below zero."),
		Lower:     func(n *Node) Expr { return n.In[0].sqrt() },
	},
	{
		Operation: maths("exp", "Exponential", 3, 4, onePort, "falloff, e", "e raised to A."),
		Lower:     func(n *Node) Expr { return n.number(math.E).power(n.In[0]) },
	},
	{Operation: maths("log", "Logarithm", 3, 4, onePort, "ln, natural", "The natural logarithm of A, which counts as at least 10⁻¹²."), Kernel: logarithm},
	{
		Operation: maths("sin", "Sine", 1, 4, onePort, "wave, oscillate, bands", "The sine of A in radians: a wave from −1 to 1, for bands and pulses."),
		Kernel:    sine,
	},
	{
		Operation: maths("cos", "Cosine", 3, 5, onePort, "wave", "The cosine of A in radians."),
		Lower:     func(n *Node) Expr { return n.In[0].cos() },
	},
	{
		Operation: maths("tan", "Tangent", 3, 10, onePort, "trigonometry", "The tangent of A in radians."),
		Lower:     func(n *Node) Expr { return n.In[0].sin().div(n.In[0].cos()) },
	},
	{
		Operation: maths("asin", "Arcsine", 3, 12, onePort, "inverse sine", "The angle, in radians, whose sine is A held within ±1."),
		Lower:     func(n *Node) Expr { return n.In[0].apply(arctangent, 0, otherLeg(n.In[0])) },
	},
	{
		Operation: maths("acos", "Arccosine", 3, 12, onePort, "inverse cosine", "The angle, in radians, whose cosine is A held within ±1."),
		Lower:     func(n *Node) Expr { return otherLeg(n.In[0]).apply(arctangent, 0, n.In[0]) },
	},
	{
		Operation: maths("atan2", "Arctangent", 3, 6, []Port{port("a", "Y", Any), option("b", "X", Any, 1)}, "atan, angle, inverse tangent",
			"The angle of the point (X, Y), from −π to π."),
		Kernel: arctangent,
	},
}

// otherLeg completes a right triangle whose longest side is 1.
func otherLeg(x Expr) Expr { return x.mul(x).oneMinus().sqrt() }
