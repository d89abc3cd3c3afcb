package ops

var (
	gainPort       = port("gain", "Gain", Float).preset(0.5).usually(0, 1).help("How strong each layer is beside the one before, 0–1.")
	noiseScale     = scalePort(4, "Blotches in a unit. A triple stretches them.")
	optionalGain   = option("gain", gainPort.Label, Float, 0.5).usually(0, 1).help(gainPort.Help)
	octavesSetting = choice("octaves", "3", "The number of layers; each costs 24.", "1", "2", "3", "4", "5", "6")
	cellResult     = port("cell", "Random", Float).help("From 0 to 1, the same all over a cell.")
)

func (x Expr) noise(mode int, gain, seed Expr) Expr {
	return x.apply(fractalNoise, mode, gain, x.at(0), seed).pick(0)
}

func layered(name, title string, format, style int, gain Port, synonyms, help string) *Entry {
	return &Entry{
		Operation: Operation{
			Name: name, Title: title, Category: "Patterns", Format: format, Cost: 3 * noiseCost, Result: Float, Synonyms: words(synonyms), Help: help,
			Ports: []Port{position, gain, noiseScale, seedPort}, Settings: []Setting{octavesSetting},
		},
		Lower:  func(n *Node) Expr { return n.position(false).mul(n.In[2]).noise(n.Mode|style, n.In[1], n.In[3]) },
		CostIn: octavesCost,
	}
}

func featureType(mode int) Type {
	if firstChoice(mode) == allComponents {
		return Vec3
	}
	return Float
}

// features gives the chosen one of a pattern's three values, and offers each by name.
func (n *Node) features(all Expr) Expr {
	n.Others = []Expr{all.pick(0), all.pick(1), all.pick(2)}
	return all.pick(firstChoice(n.Mode))
}

var (
	imagePath  = Setting{Name: "path", Kind: PathSetting, Help: "A PNG or JPEG inside the folder of the world or recipe file."}
	imageScale = scalePort(1, "Repeats in a unit.")
)

var patternEntries = []*Entry{
	{
		Operation: Operation{
			Name: "noise", Title: "Noise", Category: "Patterns", Format: 1, Cost: noiseCost, Result: Float, Synonyms: words("value noise, simplex, blotches"),
			Ports: []Port{position, noiseScale, seedPort},
			Help:  "Smooth random blotches from 0 to 1, about one unit across.",
		},
		Lower: func(n *Node) Expr { return n.position(false).mul(n.In[1]).noise(blotchyNoise, n.Expr, n.In[2]) },
	},
	layered("fractal", "Fractal noise", 2, blotchyNoise, gainPort, "fbm, clouds, musgrave, grunge",
		"Layers of noise, each twice as fine as the last: clouds, rust and stone. From 0 to 1."),
	layered("gradientNoise", "Gradient noise", 3, gradientNoise, optionalGain, "perlin, simplex, fbm",
		"Layers of noise made from slopes alone, more even than fractal noise. From 0 to 1."),
	layered("ridged", "Ridged noise", 3, ridgedNoise, optionalGain, "veins, creases, mountains, billow, musgrave",
		"Layers of sharp, winding ridges: bark, rock and veins. From 0 to 1."),
	{
		Operation: Operation{
			Name: "cellular", Title: "Cellular noise", Category: "Patterns", Format: 2, Cost: 3 * noiseCost, Synonyms: words("voronoi, worley, cracks, cells"),
			Ports: []Port{
				position, port("jitter", "Jitter", Float).preset(1).usually(0, 1).help("From a regular grid, at 0, to random cells, at 1."),
				scalePort(4, "Cells in a unit."), seedPort,
			},
			Settings: []Setting{
				choice("feature", "distance", "Distance to the cell's seed, distance to its edge, a random number for each cell, or all three as a vec3.",
					"distance", "edge", "cell", "all"),
				choice("space", "volume", "A plane ignores z and costs 24.", "volume", "plane"),
			},
			Results: []Port{port("", "Feature", Any), port("distance", "Distance", Float), port("edge", "Edge", Float), cellResult},
			Help:    "Irregular cells about one unit across: paving, scales and cracks. From 0 to 1.",
		},
		Lower: func(n *Node) Expr {
			return n.features(n.position(n.Mode&inPlane != 0).mul(n.In[2]).apply(cells, n.Mode&inPlane, n.In[1], n.Expr, n.In[3]))
		},
		ResultIn: featureType,
		CostIn:   cellsCost,
	},
	{
		Operation: Operation{
			Name: "random", Title: "Random", Category: "Patterns", Format: 3, Cost: 4, Result: Float, Synonyms: words("white noise, hash, speckle, grain"),
			Ports:   []Port{position, scalePort(16, "Cubes in a unit."), seedPort},
			Results: []Port{port("", "Value", Float), port("color", "Colour", Vec3)},
			Help:    "A random number, and three more, for each unit cube. From 0 to 1.",
		},
		Lower: func(n *Node) Expr {
			// The nudge keeps a face that lies exactly on a boundary from flickering.
			p := n.position(false).mul(n.In[1]).plus(1.0 / 1024)
			n.Others = []Expr{p.apply(randomCells, 0, n.Expr, n.Expr, n.In[2].plus(0.5))}
			return p.apply(randomCells, 0, n.Expr, n.Expr, n.In[2]).pick(0)
		},
	},
	{
		Operation: Operation{
			Name: "checker", Title: "Checker", Category: "Patterns", Format: 2, Cost: 3, Result: Float, Synonyms: words("chequer, chessboard, squares"),
			Ports: []Port{position, scalePort(4, "Cubes in a unit.")},
			Help:  "Unit cubes of 0 and 1 in turn.",
		},
		Lower: func(n *Node) Expr { return n.position(false).mul(n.In[1]).apply(checkered, 0) },
	},
	{
		Operation: Operation{
			Name: "brick", Title: "Brick", Category: "Patterns", Format: 2, Cost: brickCost, Synonyms: words("wall, masonry, planks, tiles"),
			Ports: []Port{
				position,
				port("aspect", "Length", Float).preset(2).usually(0.25, 16).help("A brick's length, in rows."),
				port("mortar", "Mortar", Float).preset(0.1).usually(0, 0.5).help("A joint's width, in rows."),
				scalePort(8, "Rows in a unit."), seedPort,
			},
			Settings: []Setting{
				choice("feature", "mask", "1 on a brick and 0 in a joint, distance from the joint, a random number for each brick, or all three as a vec3.",
					"mask", "edge", "cell", "all"),
				choice("bond", "running", "Rows shifted by half a brick, stacked in line, or with random shifts and lengths.", "running", "stack", "random"),
			},
			Results: []Port{port("", "Feature", Any), port("mask", "Mask", Float), port("edge", "Edge", Float), cellResult},
			Help:    "Rows of bricks along x, each one unit tall in y. From 0 to 1.",
		},
		Lower: func(n *Node) Expr {
			return n.features(n.position(true).mul(n.In[3]).apply(bricks, secondChoice(n.Mode), n.In[1], n.In[2], n.In[4]))
		},
		ResultIn: featureType,
	},
	{
		Operation: Operation{
			Name: "fresnel", Title: "Fresnel", Category: "Patterns", Format: 2, Cost: 8, Result: Float, Synonyms: words("rim, facing, layer weight"),
			Ports: []Port{port("factor", "Power", Float).preset(3).help("Higher keeps it nearer the rim.")},
			Help:  "0 where the surface faces the eye, rising to 1 at its rim.",
		},
		Lower: func(n *Node) Expr {
			return n.source(normalSource).dot(n.source(viewSource)).abs().oneMinus().saturate().power(n.In[0]).saturate()
		},
	},
	{
		Operation: Operation{
			Name: "image", Title: "Image texture", Category: "Patterns", Format: 2, Cost: 8, Synonyms: words("picture, bitmap, sample, triplanar, photo"),
			Ports: []Port{standIn("a", "Coordinates", "uv").help("Unwired, they are the UVs, or metres for a triplanar projection."), imageScale},
			Settings: []Setting{
				imagePath,
				choice("content", "color", "An sRGB colour, raw data such as roughness, or the alpha channel as a float.", "color", "data", "alpha"),
				choice("projection", "uv", "By x and y, or blended from three sides by the world or local normal, which costs 24.",
					"uv", "triplanar", "triplanarLocal"),
			},
			Help: "A picture that repeats every unit. A missing file reads as white.",
		},
		Lower: func(n *Node) Expr {
			at := [...]Expr{n.or(0, uvSource), n.or(0, WorldPosition), n.position(false)}[secondChoice(n.Mode)]
			return at.mul(n.In[1]).apply(textured, n.Mode, n.source(normalSource), n.source(localNormal))
		},
		ResultIn: func(mode int) Type { return [...]Type{Vec3, Vec3, Float}[firstChoice(mode)] },
		CostIn:   textureCost,
	},
	{
		Operation: Operation{
			Name: "normalMap", Title: "Normal map", Category: "Patterns", Format: 3, Cost: 32, Result: Vec3, Synonyms: words("tangent space, bump map, detail normal"),
			Ports: []Port{
				standIn("a", "Coordinates", "uv"), imageScale, option("amount", "Strength", Float, 1).usually(0, 4),
				standIn("b", "Normal", "normal").help("The normal that it tilts, such as another map's."),
			},
			Settings: []Setting{imagePath, choice("mode", "opengl", "Green points up the picture, as in glTF, or down it.", "opengl", "directx")},
			Help:     "Reads a tangent-space normal map, and gives the normal in world space. It follows its coordinates however they are turned.",
		},
		Resamples: true,
		Lower: func(n *Node) Expr {
			at := n.or(0, uvSource).mul(n.In[1])
			stored := at.apply(textured, dataContent).times(2).plus(-1)
			// The coordinates' change over a short way gives the directions of the picture's x and y.
			const reach = 1.0 / 512
			across, up := at.shifted(n.number(reach), n.Expr, n.Expr).sub(at).sharp(), at.shifted(n.Expr, n.number(reach), n.Expr).sub(at).sharp()
			towards := func(axis int) Expr {
				return across.pick(axis).alongSurface(up.pick(axis)).normalize().mul(stored.pick(axis))
			}
			tilt := towards(0).add(towards(1).times(float32(2*n.Mode - 1)))
			return n.or(3, normalSource).mul(stored.pick(2).max(n.number(1e-3))).add(tilt.mul(n.In[2])).normalize()
		},
	},
}
