package ops

var blend = &Kernel{WGSL: "surface_mix($a, $b, $c)", CPU: each3(mix), Range: spans3(mixSpan)}

var shapingEntries = []*Entry{
	{
		Operation: Operation{
			Name: "mix", Title: "Mix", Category: "Shaping", Format: 1, Cost: 3,
			Ports: []Port{port("a", "A", Any), port("b", "B", Any), port("factor", "Factor", Float).help("Clamped to 0–1.")},
			Help:  "Blends from A, at factor 0, to B, at factor 1.",
		},
		Kernel: blend,
	},
	{
		Operation: Operation{Name: "saturate", Title: "Saturate", Category: "Shaping", Format: 1, Cost: 1, Ports: onePort, Help: "A clamped to 0–1."},
		Kernel:    &Kernel{WGSL: "saturate($a)", CPU: each1(saturate), Range: rising(saturate)},
	},
	{
		Operation: Operation{
			Name: "step", Title: "Step", Category: "Shaping", Format: 2, Cost: 1,
			Ports: []Port{port("a", "Value", Any), port("b", "Edge", Any).preset(0.5)},
			Help:  "0 below the edge and 1 from the edge up: a hard mask.",
		},
		Kernel: &Kernel{WGSL: "step($b, $a)", CPU: each2(step), Range: monotonic(step)},
	},
	{
		Operation: Operation{
			Name: "smoothstep", Title: "Smooth step", Category: "Shaping", Format: 2, Cost: 3,
			Ports: []Port{port("a", "Value", Any), port("low", "Low", Any).preset(0), port("high", "High", Any).preset(1)},
			Help:  "Eases from 0 at low to 1 at high: a soft mask. Swap the two to invert it.",
		},
		Kernel: &Kernel{
			WGSL: "surface_smooth(surface_progress($a, $b, $c))", Range: spans3(smoothSpan),
			CPU: each3(func(a, low, high float32) float32 { return smooth(progress(a, low, high)) }),
		},
	},
	{
		Operation: Operation{
			Name: "remap", Title: "Remap", Category: "Shaping", Format: 2, Cost: 4,
			Ports: []Port{
				port("a", "Value", Any),
				port("low", "From low", Any).preset(0), port("high", "From high", Any).preset(1),
				port("toLow", "To low", Any).preset(0), port("toHigh", "To high", Any).preset(1),
			},
			Help: "Maps one range onto another in a straight line, and stops at the ends.",
		},
		Kernel: &Kernel{WGSL: "surface_progress($a, $b, $c)", CPU: each3(progress), Range: spans3(progressSpan)},
		Then:   blend,
	},
	{
		Operation: Operation{
			Name: "ramp", Title: "Colour ramp", Category: "Shaping", Format: 2, Cost: 6, Result: Vec3,
			Ports:    []Port{port("a", "Position", Float)},
			Settings: []Setting{{Name: "stops", Kind: StopsSetting, Help: "2 to 8 of `{\"at\", \"color\"}`, in rising order within 0–1."}},
			Help:     "Turns a number into a colour, blending between stops.",
		},
		Kernel: &Kernel{
			WGSL: "surface_ramp($a.x, $index, $mode)", Heavy: true, Range: rampBox,
			CPU: func(c *Call) Vector { return ramp(c.A.X, c.Stops) },
		},
	},
}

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

func ramp(at float32, stops [][4]float32) Vector {
	color := Vector{stops[0][0], stops[0][1], stops[0][2]}
	for i := 1; i < len(stops) && at >= stops[i-1][3]; i++ {
		next := &stops[i]
		t := progress(at, stops[i-1][3], next[3])
		color = Vector{mix(color.X, next[0], t), mix(color.Y, next[1], t), mix(color.Z, next[2], t)}
	}
	return color
}
