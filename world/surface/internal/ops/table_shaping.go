package ops

var (
	valuePort = port("a", "Value", Any)
	mixFactor = port("factor", "Factor", Float).usually(0, 1)
)

var shapingEntries = []*Entry{
	{
		Operation: Operation{
			Name: "mix", Title: "Mix", Category: "Shaping", Format: 1, Cost: 3, Synonyms: words("lerp, interpolate, crossfade"),
			Ports: []Port{port("a", "A", Any), port("b", "B", Any), mixFactor.help("Clamped to 0–1.")},
			Help:  "Blends from A, at factor 0, to B, at factor 1.",
		},
		Kernel: blend,
	},
	{
		Operation: Operation{
			Name: "saturate", Title: "Saturate", Category: "Shaping", Format: 1, Cost: 1, Synonyms: words("clamp01, limit"), Ports: onePort, Help: "A clamped to 0–1.",
		},
		Kernel: saturated,
	},
	{
		Operation: Operation{
			Name: "clamp", Title: "Clamp", Category: "Shaping", Format: 3, Cost: 2, Synonyms: words("limit, bound"),
			Ports: []Port{valuePort, option("low", "Low", Any, 0), option("high", "High", Any, 1)},
			Help:  "The value held between low and high.",
		},
		Lower: func(n *Node) Expr { return n.In[0].max(n.In[1]).min(n.In[2]) },
	},
	{
		Operation: Operation{
			Name: "step", Title: "Step", Category: "Shaping", Format: 2, Cost: 1, Synonyms: words("threshold, cutoff"),
			Ports: []Port{valuePort, port("b", "Edge", Any).preset(0.5)},
			Help:  "0 below the edge and 1 from the edge up: a hard mask.",
		},
		Kernel: stepped,
	},
	{
		Operation: Operation{
			Name: "smoothstep", Title: "Smooth step", Category: "Shaping", Format: 2, Cost: 3, Synonyms: words("ease, threshold, histogram scan, contrast"),
			Ports: []Port{valuePort, port("low", "Low", Any).preset(0), port("high", "High", Any).preset(1)},
			Help:  "Eases from 0 at low to 1 at high: a soft mask. Swap the two to invert it.",
		},
		Kernel: smoothed,
	},
	{
		Operation: Operation{
			Name: "compare", Title: "Compare", Category: "Shaping", Format: 3, Cost: 4, Synonyms: words("greater than, less than, equal, condition"),
			Ports: []Port{
				port("a", "A", Any), option("b", "B", Any, 0.5),
				option("amount", "Tolerance", Float, 0.001).usually(0, 1).help("How far apart two values may be and still be equal."),
			},
			Settings: []Setting{choice("mode", "greater", "What must hold of A.", "greater", "less", "atLeast", "atMost", "equal", "unequal")},
			Help:     "1 where the comparison holds, and 0 elsewhere.",
		},
		Lower: func(n *Node) Expr {
			a, b := n.In[0], n.In[1]
			near := n.In[2].atLeast(a.sub(b).abs())
			return [...]Expr{b.atLeast(a).oneMinus(), a.atLeast(b).oneMinus(), a.atLeast(b), b.atLeast(a), near, near.oneMinus()}[n.Mode]
		},
	},
	{
		Operation: Operation{
			Name: "select", Title: "Select", Category: "Shaping", Format: 3, Cost: 4, Synonyms: words("if, switch, branch, choose"),
			Ports: []Port{option("a", "If not", Any, 0), option("b", "If so", Any, 1), option("factor", "Condition", Float, 0).usually(0, 1)},
			Help:  "B where the condition is at least a half, and A elsewhere.",
		},
		Lower: func(n *Node) Expr { return n.In[0].mix(n.In[1], n.In[2].atLeast(n.number(0.5))) },
	},
	{
		Operation: Operation{
			Name: "remap", Title: "Remap", Category: "Shaping", Format: 2, Cost: 4, Synonyms: words("map range, fit, inverse lerp, linear step"),
			Ports: []Port{
				valuePort,
				port("low", "From low", Any).preset(0), port("high", "From high", Any).preset(1),
				port("toLow", "To low", Any).preset(0), port("toHigh", "To high", Any).preset(1),
			},
			Help: "Maps one range onto another in a straight line, and stops at the ends.",
		},
		Lower: func(n *Node) Expr { return n.In[3].mix(n.In[4], n.In[0].progress(n.In[1], n.In[2])) },
	},
	{
		Operation: Operation{
			Name: "levels", Title: "Levels", Category: "Shaping", Format: 3, Cost: 9, Synonyms: words("tones, contrast, brightness, gamma"),
			Ports: []Port{
				valuePort, option("low", "Black", Any, 0).usually(0, 1), option("high", "White", Any, 1).usually(0, 1),
				option("gamma", "Gamma", Any, 1).usually(0.1, 10).help("Above 1 it lifts the middle tones."),
				option("toLow", "To black", Any, 0).usually(0, 1), option("toHigh", "To white", Any, 1).usually(0, 1),
			},
			Help: "Stretches the tones between black and white, bends them by gamma, and fits them to a new range.",
		},
		Lower: func(n *Node) Expr {
			return n.In[4].mix(n.In[5], n.In[0].progress(n.In[1], n.In[2]).power(n.number(1).div(n.In[3])))
		},
	},
	{
		Operation: Operation{
			Name: "curves", Title: "Curves", Category: "Shaping", Format: 3, Cost: 8, Synonyms: words("float curve, rgb curves, tonality, profile, spline"),
			Ports:    []Port{valuePort},
			Settings: []Setting{{Name: "points", Kind: PointsSetting, Help: "2 to 32 of `[x, y]` within 0–1, with x rising."}},
			Help:     "Bends each component along a smooth curve, which passes through its points and never overshoots them.",
		},
		Kernel: curved,
	},
	{
		Operation: Operation{
			Name: "ramp", Title: "Colour ramp", Category: "Shaping", Format: 2, Cost: 6, Result: Vec3, Synonyms: words("gradient map, colorize, color ramp, palette"),
			Ports:    []Port{port("a", "Position", Float).usually(0, 1)},
			Settings: []Setting{{Name: "stops", Kind: StopsSetting, Help: "2 to 32 of `{\"at\", \"color\"}`, in rising order within 0–1."}},
			Help:     "Turns a number into a colour, blending between stops.",
		},
		Kernel: ramped,
	},
}

// ramped takes its position's width as a second operand.
var ramped = &Kernel{
	WGSL: "surface_ramp($a.x, $b.x, $index, $mode)", Heavy: true, Table: Stops, Range: rampBox,
	CPU: func(c *Call) Vector {
		if c.B.X == 0 {
			return ramp(c.A.X, c.Stops)
		}
		color := colorOf(c.Stops[0])
		for i, next := range c.Stops[1:] {
			low, high := c.Stops[i][3], next[3]
			share := ease(ratioOf(c.A.X, low, high, false), ratioOf(c.B.X, low, high, true), false)
			color = color.add(colorOf(next).subtract(colorOf(c.Stops[i])).scale(share))
		}
		return color
	},
}

func colorOf(stop [4]float32) Vector { return Vector{stop[0], stop[1], stop[2]} }

func ramp(at float32, stops [][4]float32) Vector {
	color := colorOf(stops[0])
	for i := 1; i < len(stops) && at >= stops[i-1][3]; i++ {
		next := &stops[i]
		t := progress(at, stops[i-1][3], next[3])
		color = Vector{mix(color.X, next[0], t), mix(color.Y, next[1], t), mix(color.Z, next[2], t)}
	}
	return color
}

var curved = &Kernel{
	WGSL: "surface_curve($a, $index, $mode)", Heavy: true, Table: Stops, Range: within(0, 1),
	CPU: func(c *Call) Vector { return c.A.each(func(x float32) float32 { return CurveAt(c.Stops, x) }) },
}

// CurveStops gives each point of a curve as its height, its slope, 0 and its position. A slope is the harmonic mean
// of the chords on either side, or level where they disagree, which keeps each span monotonic.
func CurveStops(points [][2]float64) [][4]float32 {
	chord := func(from int) float32 {
		from = min(max(from, 0), len(points)-2)
		return divide(float32(points[from+1][1]-points[from][1]), float32(points[from+1][0]-points[from][0]))
	}
	stops := make([][4]float32, len(points))
	for i, point := range points {
		stops[i] = [4]float32{float32(point[1]), 0, 0, float32(point[0])}
		if before, after := chord(i-1), chord(i); before*after > 0 {
			stops[i][1] = 2 * before * after / (before + after)
		}
	}
	return stops
}

// CurveAt follows cubic Hermite spans through the stops.
func CurveAt(stops [][4]float32, x float32) float32 {
	y := stops[0][0]
	for i, next := range stops[1:] {
		last := stops[i]
		t := progress(x, last[3], next[3])
		y += (next[0]-last[0])*smooth(t) + (next[3]-last[3])*t*(1-t)*(last[1]*(1-t)-next[1]*t)
	}
	return saturate(y)
}
