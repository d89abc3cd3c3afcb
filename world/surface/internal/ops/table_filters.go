package ops

import "math"

// shifted computes a value again some metres along the tangent and the bitangent, with its patterns filtered over a further width.
func (x Expr) shifted(across, up, blur Expr) Expr {
	return x.at(x.Builder.Rebuild(x.Step, func(source int) int {
		first, second, _, _ := Along(source)
		tangent, bitangent := x.source(first), x.source(second)
		moved := x.source(source).add(tangent.mul(across)).add(bitangent.mul(up))
		if blur.zero() {
			return moved.Step
		}
		return moved.apply(widened, 0, blur.stretched(tangent).hypot(blur.stretched(bitangent))).Step
	}))
}

// alongSurface is the world vector that reaches x along the tangent, and so far up the bitangent.
func (x Expr) alongSurface(up Expr) Expr {
	tangent, bitangent, _, _ := Along(WorldPosition)
	return x.source(tangent).mul(x).add(x.source(bitangent).mul(up))
}

// gradient returns a value's rise in a metre along the tangent and along the bitangent.
func (x Expr) gradient(radius Expr) (across, up Expr) {
	none, back := x.at(0), radius.times(-1)
	return x.shifted(radius, none, none).sub(x.shifted(back, none, none)).div(radius.times(2)),
		x.shifted(none, radius, none).sub(x.shifted(none, back, none)).div(radius.times(2))
}

// blurred is the mean over a square, from a grid of points that are each filtered over their own part of it.
func (x Expr) blurred(radius Expr, side int) Expr {
	sum, spacing := x.at(0), 2/float32(side)
	offset := func(i int) Expr { return radius.times((float32(i)+0.5)*spacing - 1) }
	for row := range side {
		for column := range side {
			sum = sum.add(x.shifted(offset(column), offset(row), radius.times(spacing*math.Sqrt2)))
		}
	}
	return sum.times(1/float32(side*side)).apply(widened, evened)
}

// prominence is how far a value stands above its surroundings, for each metre of radius.
func (x Expr) prominence(radius Expr) Expr { return x.sub(x.blurred(radius, 2)).div(radius) }

var heightPort = port("a", "Height", Float).help("In metres, or any value that a number stands for.")

func radiusPort(metres float64) Port {
	return option("radius", "Radius", Float, metres).usually(0.001, 0.2).help("How far it looks around the point, in metres.")
}

var filterEntries = []*Entry{
	{
		Operation: Operation{
			Name: "blur", Title: "Blur", Category: "Filters", Format: 3, Cost: 12, Synonyms: words("soften, smooth, gaussian, average"),
			Ports:    []Port{valuePort, radiusPort(0.02)},
			Settings: []Setting{choice("mode", "medium", "It computes its input 4, 9 or 16 times, at that cost.", "fast", "medium", "fine")},
			Help:     "The mean of a value around the point.",
		},
		Resamples: true,
		Lower:     func(n *Node) Expr { return n.In[0].blurred(n.In[1], n.Mode+2) },
	},
	{
		Operation: Operation{
			Name: "slope", Title: "Slope", Category: "Filters", Format: 3, Cost: 16, Result: Float, Synonyms: words("derivative, edge detect, steepness, sobel"),
			Ports: []Port{heightPort, radiusPort(0.004)},
			Results: []Port{
				port("", "Steepness", Float),
				port("direction", "Uphill", Vec3).help("The way the value rises, in world space, as long as it is steep."),
			},
			Help: "How much a value rises in a metre, the steepest way. It computes its input 4 more times.",
		},
		Resamples: true,
		Lower: func(n *Node) Expr {
			across, up := n.In[0].gradient(n.In[1])
			n.Others = []Expr{across.alongSurface(up)}
			return across.combine(up, n.Expr).length()
		},
	},
	{
		Operation: Operation{
			Name: "curvature", Title: "Curvature", Category: "Filters", Format: 3, Cost: 16, Result: Float, Synonyms: words("convexity, pointiness, edges, laplacian, high pass"),
			Ports: []Port{heightPort, radiusPort(0.01), option("amount", "Strength", Float, 4).usually(0, 32)},
			Help:  "How far a value stands above its surroundings, over the radius: positive on ridges, negative in hollows. It computes its input 4 more times.",
		},
		Resamples: true,
		Lower:     func(n *Node) Expr { return n.In[0].prominence(n.In[1]).mul(n.In[2]) },
	},
	{
		Operation: Operation{
			Name: "cavity", Title: "Cavity", Category: "Filters", Format: 3, Cost: 18, Result: Float, Synonyms: words("ambient occlusion, ao, concavity, crevice, dirt"),
			Ports:   []Port{heightPort, radiusPort(0.02), option("amount", "Strength", Float, 4).usually(0, 32)},
			Results: []Port{port("", "Cavity", Float), port("occlusion", "Occlusion", Float).help("1 minus the cavity, for the output of that name.")},
			Help:    "0 in the open, rising to 1 where a value lies below its surroundings. It computes its input 4 more times.",
		},
		Resamples: true,
		Lower: func(n *Node) Expr {
			cavity := n.In[0].prominence(n.In[1]).mul(n.In[2]).times(-1).saturate()
			n.Others = []Expr{cavity.oneMinus()}
			return cavity
		},
	},
	{
		Operation: Operation{
			Name: "bump", Title: "Normal from height", Category: "Filters", Format: 3, Cost: 20, Result: Vec3, Synonyms: words("height to normal, relief, emboss"),
			Ports: []Port{
				heightPort, radiusPort(0.002), option("amount", "Strength", Float, 1).usually(0, 4),
				standIn("b", "Normal", "normal").help("The normal that it tilts."),
			},
			Help: "The normal of a relief, for masks such as snow on ledges. The height output needs none. It computes its input 4 more times.",
		},
		Resamples: true,
		Lower: func(n *Node) Expr {
			across, up := n.In[0].gradient(n.In[1])
			return n.or(3, normalSource).sub(across.alongSurface(up).mul(n.In[2])).normalize()
		},
	},
}
