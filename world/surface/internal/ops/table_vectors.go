package ops

var (
	oneVector  = []Port{port("a", "Vector", Vec3)}
	twoVectors = []Port{port("a", "A", Vec3), port("b", "B", Vec3)}
)

var vectorEntries = []*Entry{
	{
		Operation: Operation{
			Name: "scale", Title: "Scale", Category: "Vectors", Format: 1, Cost: 1, Result: Vec3, Synonyms: words("frequency, zoom"),
			Ports: []Port{port("a", "Vector", Vec3), port("factor", "Factor", Float)},
			Help:  "A vector times a number. Scale a position up to make a pattern finer.",
		},
		Kernel: product,
	},
	{
		Operation: Operation{
			Name: "dot", Title: "Dot product", Category: "Vectors", Format: 1, Cost: 3, Result: Float, Synonyms: words("scalar product, facing"), Ports: twoVectors,
			Help: "How far A reaches along B. The normal with (0, 1, 0) finds faces that look up.",
		},
		Kernel: dotProduct,
	},
	{
		Operation: Operation{
			Name: "cross", Title: "Cross product", Category: "Vectors", Format: 3, Cost: 6, Result: Vec3, Synonyms: words("perpendicular"), Ports: twoVectors,
			Help: "The vector at right angles to A and B.",
		},
		Lower: func(n *Node) Expr {
			cycled := func(v Expr) Expr { return v.pick(1).combine(v.pick(2), v.pick(0)) }
			return cycled(n.In[0].mul(cycled(n.In[1])).sub(cycled(n.In[0]).mul(n.In[1])))
		},
	},
	{
		Operation: Operation{
			Name: "length", Title: "Length", Category: "Vectors", Format: 2, Cost: 3, Result: Float, Synonyms: words("magnitude, norm"), Ports: oneVector,
			Help: "The distance from zero, for rings and spots.",
		},
		Kernel: vectorLength,
	},
	{
		Operation: Operation{
			Name: "distance", Title: "Distance", Category: "Vectors", Format: 3, Cost: 4, Result: Float, Synonyms: words("sphere mask, proximity"),
			Ports: []Port{port("a", "A", Vec3), option("b", "B", Vec3, 0)},
			Help:  "How far apart two points are.",
		},
		Lower: func(n *Node) Expr { return n.In[0].sub(n.In[1]).length() },
	},
	{
		Operation: Operation{
			Name: "normalize", Title: "Normalize", Category: "Vectors", Format: 2, Cost: 4, Result: Vec3, Synonyms: words("normalise, unit"), Ports: oneVector,
			Help: "The same direction with length 1. A zero vector stays zero.",
		},
		Kernel: normalized,
	},
	{
		Operation: Operation{
			Name: "reflect", Title: "Reflect", Category: "Vectors", Format: 3, Cost: 6, Result: Vec3, Synonyms: words("mirror, bounce"),
			Ports: []Port{oneVector[0], standIn("b", "Normal", "normal")},
			Help:  "The vector after bouncing off a surface with that normal.",
		},
		Lower: func(n *Node) Expr {
			normal := n.or(1, normalSource)
			return n.In[0].sub(normal.mul(n.In[0].dot(normal).times(2)))
		},
	},
	{
		Operation: Operation{
			Name: "channel", Title: "Channel", Category: "Vectors", Format: 1, Result: Float, Synonyms: words("separate, split, decompose, component, swizzle"), Ports: oneVector,
			Settings: []Setting{choice("axis", "", "Which component to take.", "x", "y", "z")},
			Help:     "One component of a vector or colour.",
		},
		Kernel: picked,
	},
	{
		Operation: Operation{
			Name: "combine", Title: "Combine", Category: "Vectors", Format: 1, Result: Vec3, Synonyms: words("join, compose, append, xyz"),
			Ports: []Port{port("x", "X", Float), port("y", "Y", Float), port("z", "Z", Float)},
			Help:  "A vector or colour from three numbers.",
		},
		Kernel: combined,
	},
	{
		Operation: Operation{
			Name: "project", Title: "Box projection", Category: "Vectors", Format: 2, Cost: 3, Result: Vec3, Synonyms: words("box mapping, cube, planar"),
			Ports: []Port{port("a", "Position", Vec3), port("b", "Normal", Vec3)},
			Help:  "Lays a flat pattern on every side of a box, without UVs: x and y run along the face, and z through it. On walls, y is up.",
		},
		Kernel: projected,
	},
}
