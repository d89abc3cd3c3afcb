package ops

const noiseCost = 24

var position = port("a", "Position", Vec3)

var fractalNoise = &Kernel{
	WGSL: "vec3f(surface_fractal($a, $b.x, $mode))", Heavy: true, Range: within(0, 1), Reduce: wrapLattice,
	CPU:    func(c *Call) Vector { return Splat(fractal(*c.A, c.B.X, c.Mode)) },
	Detail: func(mode int) float32 { return float32(int(1) << mode) },
}

func featureType(mode int) Type {
	if firstChoice(mode) == allComponents {
		return Vec3
	}
	return Float
}

var patternEntries = []*Entry{
	{
		Operation: Operation{
			Name: "noise", Title: "Noise", Category: "Patterns", Format: 1, Cost: noiseCost, Result: Float, Ports: []Port{position},
			Help: "Smooth random blotches from 0 to 1, about one unit across.",
		},
		Kernel: fractalNoise,
	},
	{
		Operation: Operation{
			Name: "fractal", Title: "Fractal noise", Category: "Patterns", Format: 2, Cost: 3 * noiseCost, Result: Float,
			Ports:    []Port{position, port("gain", "Gain", Float).preset(0.5).help("How strong each layer is beside the one before, 0–1.")},
			Settings: []Setting{choice("octaves", "3", "The number of layers; each costs 24.", "1", "2", "3", "4", "5", "6")},
			Help:     "Layers of noise, each twice as fine as the last: clouds, rust and stone. From 0 to 1.",
		},
		Kernel: fractalNoise,
		CostIn: func(mode int) int { return (mode + 1) * noiseCost },
	},
	{
		Operation: Operation{
			Name: "cellular", Title: "Cellular noise", Category: "Patterns", Format: 2, Cost: 3 * noiseCost,
			Ports: []Port{position, port("jitter", "Jitter", Float).preset(1).help("From a regular grid, at 0, to random cells, at 1.")},
			Settings: []Setting{
				choice("feature", "distance", "Distance to the cell's seed, distance to its edge, a random number for each cell, or all three as a vec3.",
					"distance", "edge", "cell", "all"),
				choice("space", "volume", "A plane ignores z and costs 24.", "volume", "plane"),
			},
			Help: "Irregular cells about one unit across: paving, scales and cracks. From 0 to 1.",
		},
		Kernel: &Kernel{
			WGSL: "surface_cellular($a, $b.x, $mode)", Heavy: true, Range: within(0, 1), Reduce: wrapLattice,
			CPU: func(c *Call) Vector {
				return pick(cellular(*c.A, c.B.X, secondChoice(c.Mode) == 1), firstChoice(c.Mode))
			},
		},
		ResultIn: featureType,
		CostIn:   func(mode int) int { return noiseCost * (3 - 2*secondChoice(mode)) },
	},
	{
		Operation: Operation{
			Name: "checker", Title: "Checker", Category: "Patterns", Format: 2, Cost: 3, Result: Float, Ports: []Port{position},
			Help: "Unit cubes of 0 and 1 in turn.",
		},
		Kernel: &Kernel{
			WGSL: "vec3f(surface_checker($a))", Heavy: true, Range: within(0, 1), Reduce: wrapLattice,
			CPU: func(c *Call) Vector { return Splat(checker(*c.A)) },
		},
	},
	{
		Operation: Operation{
			Name: "brick", Title: "Brick", Category: "Patterns", Format: 2, Cost: 12,
			Ports: []Port{
				position,
				port("aspect", "Length", Float).preset(2).help("A brick's length, in rows."),
				port("mortar", "Mortar", Float).preset(0.1).help("A joint's width, in rows."),
			},
			Settings: []Setting{
				choice("feature", "mask", "1 on a brick and 0 in a joint, distance from the joint, a random number for each brick, or all three as a vec3.",
					"mask", "edge", "cell", "all"),
				choice("bond", "running", "Rows shifted by half a brick, stacked in line, or with random shifts and lengths.", "running", "stack", "random"),
			},
			Help: "Rows of bricks along x, each one unit tall in y. From 0 to 1.",
		},
		Kernel: &Kernel{
			WGSL: "surface_brick($a, $b.x, $c.x, $mode)", Heavy: true, Range: within(0, 1),
			CPU: func(c *Call) Vector {
				return pick(brick(*c.A, c.B.X, c.C.X, secondChoice(c.Mode)), firstChoice(c.Mode))
			},
		},
		ResultIn: featureType,
	},
	{
		Operation: Operation{
			Name: "fresnel", Title: "Fresnel", Category: "Patterns", Format: 2, Cost: 8, Result: Float,
			Ports: []Port{port("factor", "Power", Float).preset(3).help("Higher keeps it nearer the rim.")},
			Help:  "0 where the surface faces the eye, rising to 1 at its rim.",
		},
		Reads: []string{"normal", "view"},
		Kernel: &Kernel{
			WGSL: "vec3f(surface_fresnel($a.x, $b, $c))", Heavy: true, Range: within(0, 1),
			CPU: func(c *Call) Vector { return Splat(saturate(power(saturate(1-abs(c.B.dot(*c.C))), c.A.X))) },
		},
	},
	{
		Operation: Operation{
			Name: "image", Title: "Image texture", Category: "Patterns", Format: 2, Cost: 8,
			Ports: []Port{port("a", "Coordinates", Vec3)},
			Settings: []Setting{
				{Name: "path", Kind: PathSetting, Help: "A PNG or JPEG inside the folder of the world or recipe file."},
				choice("content", "color", "An sRGB colour, raw data such as roughness, or the alpha channel as a float.", "color", "data", "alpha"),
				choice("projection", "uv", "By x and y, or blended from three sides by the world or local normal, which costs 24.",
					"uv", "triplanar", "triplanarLocal"),
			},
			Help: "A picture that repeats every unit. A missing file reads as white.",
		},
		Reads: []string{"normal", "localNormal"},
		Kernel: &Kernel{
			WGSL: "surface_texture$stage($index, $a, $b, $c, $mode)", Heavy: true, Range: within(0, 1), CPU: texture,
		},
		ResultIn: func(mode int) Type { return [...]Type{Vec3, Vec3, Float}[firstChoice(mode)] },
		CostIn:   func(mode int) int { return [...]int{8, 24, 24}[secondChoice(mode)] },
	},
}
