package ops

const cos30 = 0.8660254

// outlines gives, for each shape, how far out a flat point lies, where the shape of radius r ends at r.
var outlines = []func(p Expr) Expr{
	Expr.length,
	func(p Expr) Expr { return p.abs().pick(0).max(p.abs().pick(1)) },
	func(p Expr) Expr { return p.abs().dot(p.number(1)) },
	func(p Expr) Expr { return p.abs().dot(p.vector(cos30, 0.5, 0)).max(p.abs().pick(1)) },
	func(p Expr) Expr { return p.abs().pick(0).times(2 * cos30).add(p.pick(1)).max(p.pick(1).times(-2)) },
	func(p Expr) Expr {
		x, y := p.abs().pick(0), p.abs().pick(1)
		return x.max(y).max(x.min(y).times(3))
	},
}

var shapeEntries = []*Entry{
	{
		Operation: Operation{
			Name: "shape", Title: "Shape", Category: "Patterns", Format: 3, Cost: 12, Result: Float, Synonyms: words("circle, disc, polygon, rectangle, sdf, dot"),
			Ports: []Port{
				position, option("radius", "Radius", Float, 0.35).usually(0, 1),
				option("softness", "Softness", Float, 0.02).usually(0, 0.5).help("How far inside its outline it reaches 1."),
			},
			Settings: []Setting{choice("mode", "circle", "The outline.", "circle", "square", "diamond", "hexagon", "triangle", "cross")},
			Results:  []Port{port("", "Mask", Float), port("distance", "Distance", Float).help("How far outside the outline the point is; negative inside.")},
			Help:     "1 inside a flat shape around the origin, and 0 outside. Wire Tile or Scatter to it for many.",
		},
		Lower: func(n *Node) Expr {
			inside := n.In[1].sub(outlines[n.Mode](n.position(true).flat()))
			n.Others = []Expr{inside.times(-1)}
			return inside.smoothstep(n.Expr, n.In[2])
		},
	},
	{
		Operation: Operation{
			Name: "gradient", Title: "Gradient", Category: "Patterns", Format: 3, Cost: 22, Result: Float, Synonyms: words("linear, radial, conic, fade, falloff"),
			Ports:    []Port{position, option("radius", "Radius", Float, 0.5).usually(0, 4).help("How far it reaches from the origin."), anglePort},
			Settings: []Setting{choice("mode", "linear", "Rising along x, falling from the origin in circles or squares, or rising round it.", "linear", "radial", "square", "angular")},
			Help:     "An even change from 0 to 1.",
		},
		Lower: func(n *Node) Expr {
			p, radius := n.position(true).flat().rotated(n.In[2].times(-1), 2), n.In[1]
			return [...]Expr{
				p.pick(0).progress(radius.times(-1), radius), outlines[0](p).progress(radius, n.Expr), outlines[1](p).progress(radius, n.Expr), p.turns().saturate(),
			}[n.Mode]
		},
	},
}
