package ops

import "math"

var (
	position   = standIn("a", "Position", "position").help("Unwired, it is metres that move with the object.")
	anglePort  = option("angle", "Angle", Float, 0).usually(-180, 180).help("Degrees, anticlockwise.")
	centrePort = option("center", "Centre", Vec3, 0)
	seedPort   = Port{Name: "seed", Label: "Seed", Type: Float, Optional: true, Format: 3, Default: Number(0), Fallback: Number(0), Max: 100, Help: "Another number gives another pattern."}

	axisSetting = choice("axis", "z", "What it turns about.", "x", "y", "z")
	cellResults = []Port{port("", "Position", Vec3), port("random", "Random", Float).help("From 0 to 1, the same all over a tile.")}
)

// scalePort is 1 when left out, so that a pattern of an older format keeps its size.
func scalePort(preset float64, help string) Port {
	return Port{Name: "scale", Label: "Scale", Type: Vec3, Optional: true, Format: 3, Default: Number(preset), Fallback: Number(1), Max: 64, Help: help}
}

func spaceSetting(fallback string) Setting {
	return choice("space", fallback, "An unwired position fills the volume, or is laid flat on each side of a box.", "volume", "plane")
}

var spaceEntries = []*Entry{
	{
		Operation: Operation{
			Name: "position", Title: "Position", Category: "Space", Format: 3, Cost: 4, Result: Vec3, Synonyms: words("texture coordinate, object space, world space, metres"),
			Settings: []Setting{
				choice("mode", "object", "Metres that move with the object, or that run on from one object to the next.", "object", "world"),
				choice("space", "volume", "Filling the volume, for noise, or laid flat on each side of a box, for bricks and tiles.", "volume", "plane"),
			},
			Help: "The point being shaded, in metres. A pattern whose position is unwired reads the object's.",
		},
		Lower: func(n *Node) Expr {
			switch flat := secondChoice(n.Mode) == 1; {
			case firstChoice(n.Mode) == 0:
				return n.objectMetres(flat)
			case flat:
				return n.source(WorldPosition).apply(projected, 0, n.source(normalSource))
			}
			return n.source(WorldPosition)
		},
	},
	{
		Operation: Operation{
			Name: "rotate", Title: "Rotate", Category: "Space", Format: 3, Cost: 16, Result: Vec3, Synonyms: words("turn, spin, vector rotate"),
			Ports:    []Port{position, anglePort.preset(45), centrePort},
			Settings: []Setting{axisSetting, spaceSetting("plane")},
			Help:     "Turns a position about an axis through the centre. A pattern that reads it turns the other way.",
		},
		Lower: func(n *Node) Expr {
			return n.position(secondChoice(n.Mode) == 1).sub(n.In[2]).rotated(n.In[1], firstChoice(n.Mode)).add(n.In[2])
		},
	},
	{
		Operation: Operation{
			Name: "transform", Title: "Transform", Category: "Space", Format: 3, Cost: 18, Result: Vec3, Synonyms: words("mapping, translate, move, stretch, tiling and offset"),
			Ports:    []Port{position, option("offset", "Offset", Vec3, 0), anglePort, option("scale", "Size", Vec3, 1)},
			Settings: []Setting{axisSetting, spaceSetting("plane")},
			Help:     "Sizes, turns and then moves the pattern that reads it.",
		},
		Lower: func(n *Node) Expr {
			return n.position(secondChoice(n.Mode) == 1).sub(n.In[1]).rotated(n.In[2].times(-1), firstChoice(n.Mode)).div(n.In[3])
		},
	},
	{
		Operation: Operation{
			Name: "warp", Title: "Warp", Category: "Space", Format: 3, Cost: 3*noiseCost + 4, Result: Vec3, Synonyms: words("distort, turbulence, perturb, domain warp, wobble"),
			Ports: []Port{
				position, standIn("b", "By", "noise").help("The push, where 0.5 is none."),
				option("amount", "Amount", Vec3, 0.1).usually(0, 1).help("How far a push from 0 to 1 moves it."),
				scalePort(4, "Blotches of the built-in noise in a unit."), seedPort,
			},
			Settings: []Setting{spaceSetting("volume")},
			Help:     "Pushes a position about, so that the pattern that reads it wavers.",
		},
		Lower: func(n *Node) Expr {
			p, by := n.position(n.Mode == 1), n.In[1]
			if !n.wired(1) {
				// Seeds are told apart to 1/256, so these three never meet a whole one.
				layer := func(seed float32) Expr { return p.mul(n.In[3]).noise(0, n.Expr, n.In[4].plus(seed)) }
				z := n.number(0.5)
				if n.Mode == 0 {
					z = layer(0.75)
				}
				by = layer(0.25).combine(layer(0.5), z)
			}
			return p.add(by.plus(-0.5).mul(n.In[2]))
		},
	},
	{
		Operation: Operation{
			Name: "polar", Title: "Polar", Category: "Space", Format: 3, Cost: 12, Result: Vec3, Synonyms: words("radial, circular, cylindrical, circle map"),
			Ports: []Port{position, centrePort},
			Help:  "Bends a pattern round the centre: x becomes the angle, from 0 to 1 in a turn, and y the distance.",
		},
		Lower: func(n *Node) Expr {
			p := n.position(true).sub(n.In[1])
			return p.turns().combine(p.flat().length(), p.pick(2))
		},
	},
	{
		Operation: Operation{
			Name: "tile", Title: "Tile", Category: "Space", Format: 3, Cost: 12, Result: Vec3, Results: cellResults, Synonyms: words("repeat, grid, array, tiler"),
			Ports: []Port{
				position, scalePort(4, "Tiles in a unit."),
				option("offset", "Stagger", Float, 0).usually(0, 1).help("How far every other row is shifted, in tiles."), seedPort,
			},
			Help: "Repeats whatever reads it on a grid. Each tile runs from −0.5 to 0.5 in x and y.",
		},
		Lower: func(n *Node) Expr {
			p := n.position(true).mul(n.In[1]).flat()
			p = p.add(p.pick(1).times(0.5).fract().atLeast(n.number(0.5)).sharp().mul(n.In[2]).mul(n.vector(1, 0, 0)))
			n.Others = []Expr{p.apply(randomCells, 0, n.Expr, n.Expr, n.In[3]).pick(0)}
			return p.fract().sub(n.vector(0.5, 0.5, 0))
		},
	},
	{
		Operation: Operation{
			Name: "scatter", Title: "Scatter", Category: "Space", Format: 3, Cost: noiseCost + 24, Result: Vec3, Results: cellResults,
			Synonyms: words("splatter, bomb, tile sampler, sprinkle, stamp"),
			Ports: []Port{
				position, scalePort(6, "Copies along a unit."), option("jitter", "Jitter", Float, 0.7).usually(0, 1).help("From a regular grid, at 0, to random places."),
				option("angle", "Turn", Float, 180).usually(0, 180).help("The most that a copy turns either way, in degrees."),
				option("amount", "Shrink", Float, 0.4).usually(0, 0.95).help("The most that a copy shrinks by."), seedPort,
			},
			Help: "Repeats whatever reads it at random places, each with its own turn and size. A copy ends half way to the next.",
		},
		Lower: func(n *Node) Expr {
			found := n.position(true).mul(n.In[1]).apply(cells, fromSeed|inPlane, n.In[2], n.Expr, n.In[5])
			random := found.pick(2)
			n.Others = []Expr{random}
			another := func(stride float32) Expr { return random.times(stride).fract() }
			return found.flat().rotated(another(37.3).times(2).plus(-1).mul(n.In[3]).sharp(), 2).div(another(11.7).mul(n.In[4]).oneMinus().sharp())
		},
	},
}

// rotated turns a vector by degrees about an axis.
func (x Expr) rotated(degrees Expr, axis int) Expr {
	if degrees.zero() {
		return x
	}
	radians := degrees.times(math.Pi / 180)
	sin, cos := radians.sin(), radians.cos()
	first, second := (axis+1)%3, (axis+2)%3
	var turned [3]Expr
	turned[axis] = x.pick(axis)
	turned[first] = x.pick(first).mul(cos).sub(x.pick(second).mul(sin))
	turned[second] = x.pick(first).mul(sin).add(x.pick(second).mul(cos))
	return turned[0].combine(turned[1], turned[2])
}

// turns is the angle of x and y, from 0 at −x, anticlockwise.
func (x Expr) turns() Expr {
	return x.pick(1).apply(arctangent, 0, x.pick(0)).times(0.5 / math.Pi).plus(0.5)
}

// sharp marks a value that is chosen for each tile, so that neither it nor what it comes from is filtered.
func (x Expr) sharp() Expr {
	if x.zero() {
		return x
	}
	return x.apply(Unfiltered, 0)
}
