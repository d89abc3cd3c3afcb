package ops

var oneColor = []Port{port("a", "Colour", Vec3).colored()}

type blendMode struct {
	name string
	of   func(base, layer Expr) Expr
}

var blendModes = []blendMode{
	{"normal", func(_, layer Expr) Expr { return layer }},
	{"multiply", Expr.mul},
	{"screen", screen},
	{"overlay", overlay},
	{"softLight", func(base, layer Expr) Expr { return base.mul(base.add(layer.times(2).mul(base.oneMinus()))) }},
	{"hardLight", func(base, layer Expr) Expr { return overlay(layer, base) }},
	{"add", Expr.add},
	{"subtract", func(base, layer Expr) Expr { return base.sub(layer).max(base.at(0)) }},
	{"difference", func(base, layer Expr) Expr { return base.sub(layer).abs() }},
	{"darken", Expr.min},
	{"lighten", Expr.max},
	{"dodge", dodge},
	{"burn", func(base, layer Expr) Expr { return dodge(base.oneMinus(), layer.oneMinus()).oneMinus() }},
}

func screen(base, layer Expr) Expr { return base.oneMinus().mul(layer.oneMinus()).oneMinus() }

func overlay(base, layer Expr) Expr {
	return screen(base.times(2).min(base.number(1)).mul(layer), base.times(2).plus(-1).max(base.at(0)))
}

func dodge(base, layer Expr) Expr {
	return base.div(layer.oneMinus().max(base.number(1e-4))).min(base.number(1))
}

func blendModeNames() (names []string) {
	for _, mode := range blendModes {
		names = append(names, mode.name)
	}
	return names
}

var colorEntries = []*Entry{
	{
		Operation: Operation{
			Name: "blend", Title: "Blend", Category: "Colour", Format: 3, Cost: 10, Synonyms: append(words("mix color, mix rgb, layer, composite"), blendModeNames()[2:6]...),
			Ports:    []Port{port("a", "Base", Any).colored(), option("b", "Layer", Any, 0.5).colored(), option("factor", "Opacity", Float, 1).usually(0, 1)},
			Settings: []Setting{choice("mode", "multiply", "How the layer meets the base, in linear light.", blendModeNames()...)},
			Help:     "Lays one colour or mask over another, as a paint program does.",
		},
		Lower: func(n *Node) Expr { return n.In[0].mix(blendModes[n.Mode].of(n.In[0], n.In[1]), n.In[2]) },
	},
	{
		Operation: Operation{
			Name: "hsv", Title: "Adjust HSV", Category: "Colour", Format: 3, Cost: 18, Result: Vec3, Synonyms: words("hue saturation value, hsl, hue shift, desaturate"),
			Ports: []Port{
				oneColor[0], option("hue", "Hue", Float, 0).usually(-0.5, 0.5).help("Turns around the colour wheel."),
				option("saturation", "Saturation", Float, 1).usually(0, 2), option("brightness", "Value", Float, 1).usually(0, 2),
			},
			Help: "Shifts a colour's hue, and multiplies its saturation and its value.",
		},
		Lower: func(n *Node) Expr {
			return n.In[0].apply(hsv, toHSV).mul(n.number(1).combine(n.In[2], n.In[3])).add(n.In[1].mul(n.vector(1, 0, 0))).apply(hsv, fromHSV)
		},
	},
	{
		Operation: Operation{
			Name: "toHsv", Title: "Colour to HSV", Category: "Colour", Format: 3, Cost: 8, Result: Vec3, Synonyms: words("rgb to hsv, separate hsv"), Ports: oneColor,
			Help: "A colour's hue in turns, its saturation and its value.",
		},
		Lower: func(n *Node) Expr { return n.In[0].apply(hsv, toHSV) },
	},
	{
		Operation: Operation{
			Name: "fromHsv", Title: "HSV to colour", Category: "Colour", Format: 3, Cost: 8, Result: Vec3, Synonyms: words("hsv to rgb, combine hsv, rainbow"),
			Ports: []Port{port("a", "HSV", Vec3)},
			Help:  "The colour with a hue in turns, a saturation and a value.",
		},
		Lower: func(n *Node) Expr { return n.In[0].apply(hsv, fromHSV) },
	},
	{
		Operation: Operation{
			Name: "luminance", Title: "Luminance", Category: "Colour", Format: 3, Cost: 3, Result: Float, Synonyms: words("greyscale, grayscale, rgb to bw"), Ports: oneColor,
			Help: "How bright a colour looks.",
		},
		Lower: func(n *Node) Expr { return n.In[0].dot(n.vector(0.2126, 0.7152, 0.0722)) },
	},
}

// The modes of the hsv kernel.
const (
	toHSV = iota
	fromHSV
)

// hsv counts negative components as zero.
var hsv = &Kernel{
	WGSL: "surface_hsv($a, $mode)", Heavy: true,
	CPU: func(c *Call) Vector {
		if c.Mode == toHSV {
			return hsvOf(c.A.Clamp(0, Limit))
		}
		pure := Vector{0, 2.0 / 3, 1.0 / 3}.each(func(phase float32) float32 { return saturate(abs(fract(fract(c.A.X)+phase)*6-3) - 1) })
		return towards(Splat(1), pure, saturate(c.A.Y)).Clamp(0, 1).scale(max(c.A.Z, 0))
	},
	Range: func(a, _, _ Box, step Fixed) Box {
		if step.Mode == toHSV {
			return Box{{0, 1}, {0, 1}, {0, max(a[0].High, a[1].High, a[2].High, 0)}}
		}
		return Cube(0, max(a[2].High, 0))
	},
}

func hsvOf(c Vector) Vector {
	value := max(c.X, c.Y, c.Z)
	chroma := value - min(c.X, c.Y, c.Z)
	sixths := 4 + divide(c.X-c.Y, chroma)
	switch value {
	case c.X:
		sixths = divide(c.Y-c.Z, chroma)
	case c.Y:
		sixths = 2 + divide(c.Z-c.X, chroma)
	}
	return Vector{fract(sixths / 6), divide(chroma, value), value}
}
