package ops

var oneVector = []Port{port("a", "Vector", Vec3)}

var vectorEntries = []*Entry{
	{
		Operation: Operation{
			Name: "scale", Title: "Scale", Category: "Vectors", Format: 1, Cost: 1, Result: Vec3,
			Ports: []Port{port("a", "Vector", Vec3), port("factor", "Factor", Float)},
			Help:  "A vector times a number. Scale a position up to make a pattern finer.",
		},
		Kernel: product,
	},
	{
		Operation: Operation{
			Name: "dot", Title: "Dot product", Category: "Vectors", Format: 1, Cost: 3, Result: Float,
			Ports: []Port{port("a", "A", Vec3), port("b", "B", Vec3)},
			Help:  "How far A reaches along B. The normal with (0, 1, 0) finds faces that look up.",
		},
		Kernel: &Kernel{
			WGSL: "vec3f(dot($a, $b))", Linearity: Bilinear, Range: dotBox,
			CPU: func(c *Call) Vector { return Splat(c.A.dot(*c.B)) },
		},
	},
	{
		Operation: Operation{
			Name: "length", Title: "Length", Category: "Vectors", Format: 2, Cost: 3, Result: Float, Ports: oneVector,
			Help: "The distance from zero, for rings and spots.",
		},
		Kernel: &Kernel{
			WGSL: "vec3f(length($a))", Heavy: true, Range: lengthBox,
			CPU: func(c *Call) Vector { return Splat(sqrt(c.A.dot(*c.A))) },
		},
	},
	{
		Operation: Operation{
			Name: "normalize", Title: "Normalize", Category: "Vectors", Format: 2, Cost: 4, Result: Vec3, Ports: oneVector,
			Help: "The same direction with length 1. A zero vector stays zero.",
		},
		Kernel: &Kernel{
			WGSL: "surface_normalize($a)", Heavy: true, Range: within(-1, 1),
			CPU: func(c *Call) Vector { return normalize(*c.A) },
		},
	},
	{
		Operation: Operation{
			Name: "channel", Title: "Channel", Category: "Vectors", Format: 1, Result: Float, Ports: oneVector,
			Settings: []Setting{choice("axis", "", "Which component to take.", "x", "y", "z")},
			Help:     "One component of a vector or colour.",
		},
		Kernel: &Kernel{
			WGSL: "surface_pick($a, $mode)", Linearity: Additive,
			CPU:   func(c *Call) Vector { return pick(*c.A, c.Mode) },
			Range: func(a, _, _ Box, step Fixed) Box { return pickBox(a, step.Mode) },
		},
	},
	{
		Operation: Operation{
			Name: "combine", Title: "Combine", Category: "Vectors", Format: 1, Result: Vec3,
			Ports: []Port{port("x", "X", Float), port("y", "Y", Float), port("z", "Z", Float)},
			Help:  "A vector or colour from three numbers.",
		},
		Kernel: &Kernel{
			WGSL: "vec3f($a.x, $b.x, $c.x)", Linearity: Additive,
			CPU:   func(c *Call) Vector { return Vector{c.A.X, c.B.X, c.C.X} },
			Range: func(a, b, c Box, _ Fixed) Box { return Box{a[0], b[0], c[0]} },
		},
	},
	{
		Operation: Operation{
			Name: "project", Title: "Box projection", Category: "Vectors", Format: 2, Cost: 3, Result: Vec3,
			Ports: []Port{port("a", "Position", Vec3), port("b", "Normal", Vec3)},
			Help:  "Lays a flat pattern on every side of a box, without UVs: x and y run along the face, and z through it. On walls, y is up.",
		},
		Kernel: &Kernel{
			WGSL: "surface_project($a, $b)", Heavy: true,
			CPU: func(c *Call) Vector { return project(*c.A, *c.B) },
			Range: func(a, _, _ Box, _ Fixed) Box {
				return Box{a[0].hull(a[2]), a[1].hull(a[2]), a[0].hull(a[1]).hull(a[2])}
			},
		},
	},
}

func normalize(v Vector) Vector {
	length := sqrt(v.dot(v))
	return Vector{divide(v.X, length), divide(v.Y, length), divide(v.Z, length)}.Clamp(-1, 1)
}

// allComponents is the choice, after x, y and z, that keeps a whole vector.
const allComponents = 3

func pick(v Vector, component int) Vector {
	if component == allComponents {
		return v
	}
	return Splat(v.Array()[component])
}

func pickBox(b Box, component int) Box {
	if component == allComponents {
		return b
	}
	return b[component].cube()
}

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
