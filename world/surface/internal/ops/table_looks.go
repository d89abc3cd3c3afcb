package ops

// The buffers of the finished picture, as the host's surface_scene numbers them.
const (
	sceneColor = iota
	sceneDepth
	SceneNormal
)

const (
	// lookHeight is the height of the picture in whose pixels offsets are given, so that a look is the same at every size.
	lookHeight = 720
	// skyDistance is the depth of the sky, in metres.
	skyDistance = 10000
)

// Scene reads the buffer that its mode names, at a UV and an offset in pixels.
var Scene = &Kernel{
	WGSL: "surface_scene($mode, $a.xy, $b.xy)", Heavy: true, Cost: func(int) int { return sceneCost },
	CPU:   func(c *Call) Vector { return standInScene(c.A.X+c.B.X/lookHeight, c.A.Y+c.B.Y/lookHeight)[c.Mode] },
	Range: func(_, _, _ Box, step Fixed) Box { return [...]Box{unit, Cube(0, skyDistance), direction}[step.Mode] },
}

const sceneCost = 4

var lookEntries = []*Entry{
	sceneEntry(sceneColor, "sceneColor", "Scene colour", Vec3, "The finished picture's linear colour at any point: for blurs, ripples and big pixels."),
	sceneEntry(sceneDepth, "sceneDepth", "Scene depth", Float, "Metres along the view to the solid at a point of the picture. The sky is at 10,000."),
	sceneEntry(SceneNormal, "sceneNormal", "Scene normal", Vec3, "The way that the solid at a point of the picture faces, in world space. It is zero on the sky and on foliage."),
}

func sceneEntry(buffer int, name, title string, result Type, help string) *Entry {
	return &Entry{
		Operation: Operation{
			Name: name, Title: title, Category: "Looks", Only: Look, Format: 3, Cost: sceneCost, Result: result, Help: help,
			Synonyms: words("screen, picture, buffer"),
			Ports: []Port{
				standIn("a", "UV", "uv").help("From (0, 0) at the top left to (1, 1). Beyond an edge is the edge."),
				option("b", "Offset", Vec3, 0).help("Right and down from there, in pixels of a picture that is 720 high."),
			},
		},
		Lower: func(n *Node) Expr {
			return n.or(0, uvSource).apply(Scene, buffer, n.In[1])
		},
	}
}

// standInScene is what the CPU reads in place of a picture, for thumbnails: a ball on the ground, under a sky.
func standInScene(u, v float32) [3]Vector {
	const radius, horizon = 0.3, 0.45
	u, v = saturate(u), saturate(v)
	if x, y := (u-0.5)/radius, (0.55-v)/radius; x*x+y*y < 1 {
		normal := Vector{x, y, sqrt(1 - x*x - y*y)}
		light := 0.1 + 0.9*saturate(normal.dot(Vector{-0.48, 0.64, 0.6}))
		return [3]Vector{Vector{0.8, 0.25, 0.1}.multiply(Splat(light)), Splat(4 - normal.Z), normal}
	}
	if v > horizon {
		return [3]Vector{{0.14, 0.25, 0.08}, Splat(min(2/(v-horizon), skyDistance)), {Y: 1}}
	}
	return [3]Vector{Vector{0.2, 0.4, 0.8}.add(Splat(v * 0.4)), Splat(skyDistance), {}}
}
