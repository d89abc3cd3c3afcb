package ops

// A lattice kernel reads a position in cells, two operands of its own, and then these.
const (
	SeedOperand = 3
	// PeriodOperand is how many whole cells the pattern takes to repeat along each axis, or 0 where it need not.
	// Bricks count x in bricks. A checker repeats every two cells, and ignores it.
	PeriodOperand    = 4
	FootprintOperand = 5
)

// latticePeriod is how many cells every pattern takes to repeat. Ten bits an axis pack a cell into one
// word, and a pattern that repeats can scroll for days without losing precision.
const latticePeriod = 1024

var wrapLattice = &Kernel{
	WGSL: "$a - 1024.0 * floor($a / 1024.0 + 0.5)",
	CPU:  each1(func(x float32) float32 { return x - latticePeriod*floor(x/latticePeriod+0.5) }),
}

// isotropic turns the length of a footprint into the side of a square one.
const isotropic = 0.7071

// The footprints, in cells, between which a cell's own values fade to their means.
const cellFadeFrom, cellFadeTo = 0.35, 1.3

// cellAt returns the index of a whole coordinate.
func cellAt(whole, period float32) uint32 {
	if period > 0 {
		whole -= period * floor((whole+0.5)/period)
	}
	return uint32(int64(whole) & (latticePeriod - 1))
}

// seedOf leaves four bits for a pattern's own layers. Fractions count, so that a random number can be a seed.
// Rounding keeps a computed whole number off the border between two seeds.
func seedOf(c *Call) uint32 { return uint32(int32(floor(clamp(c.D.X, -1e6, 1e6)*256+0.5))) << 4 }

func hash(x, y, z, seed uint32) uint32 {
	h := (x | y<<10 | z<<20) + (seed+1)*0x9e3779b9
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return h ^ h>>16
}

// randomByte is one byte of a hash, from 0 to 1.
func randomByte(h uint32, index uint) float32 { return float32(h>>(8*index)&255) / 255 }

// The styles of noise, which are the second choice of its mode. The first is its last octave.
const (
	blotchyNoise = iota << 4
	gradientNoise
	ridgedNoise
)

// fractalNoise gives its value in x, and that value's width over the pixel in y.
var fractalNoise = &Kernel{
	WGSL: "surface_fractal($a, $b.x, $d.x, $e, $f, $mode)", Heavy: true, Lattice: true, Range: within(0, 1), Reduce: wrapLattice,
	CPU:    fractal,
	Detail: func(mode int) float32 { return float32(int(1) << firstChoice(mode)) },
	Cost:   octavesCost,
}

const noiseCost = 24

func octavesCost(mode int) int { return (firstChoice(mode) + 1) * noiseCost }

// corner gives each lattice point a slope and, by some weight, a value, so that whole coordinates differ too.
func corner(h uint32, x, y, z, weight float32) float32 {
	const middle = 127.5
	return (float32(h&255)-middle)*x + (float32(h>>8&255)-middle)*y + (float32(h>>16&255)-middle)*z + (float32(h>>24)-middle)*weight
}

func fade(t float32) float32 { return t * t * t * (t*(t*6-15) + 10) }

// signedNoise is centred on zero and stays mostly within ±0.5.
func signedNoise(p, period Vector, seed uint32, weight float32) float32 {
	whole := p.each(floor)
	f := p.subtract(whole)
	left, right := cellAt(whole.X, period.X), cellAt(whole.X+1, period.X)
	bottom, top := cellAt(whole.Y, period.Y), cellAt(whole.Y+1, period.Y)
	u, v := fade(f.X), fade(f.Y)
	var layers [2]float32
	for layer := range layers {
		k, depth := cellAt(whole.Z+float32(layer), period.Z), f.Z-float32(layer)
		near := lerp(corner(hash(left, bottom, k, seed), f.X, f.Y, depth, weight), corner(hash(right, bottom, k, seed), f.X-1, f.Y, depth, weight), u)
		far := lerp(corner(hash(left, top, k, seed), f.X, f.Y-1, depth, weight), corner(hash(right, top, k, seed), f.X-1, f.Y-1, depth, weight), u)
		layers[layer] = lerp(near, far, v)
	}
	return lerp(layers[0], layers[1], fade(f.Z)) / 192
}

// fractal divides by the root of the summed squares, so that more octaves add detail without losing contrast.
// Each octave fades as the footprint outgrows it.
func fractal(c *Call) Vector {
	// A layer's slope and its whole spread, and what centres the ridges on zero, are measured.
	const slope, spread, meanRidge = 0.47, 0.62, 0.29
	p, period, size, style := *c.A, *c.E, c.F.length()*isotropic, c.Mode&^15
	if style == ridgedNoise {
		size *= 2
	}
	var sum, energy, variance float32
	weight := float32(1)
	for octave := range uint32(firstChoice(c.Mode) + 1) {
		if kept := 1 - smoothstep(size, 0.25, 1.4); kept > 0 {
			switch seed := seedOf(c) + octave; style {
			case blotchyNoise:
				sum += weight * kept * signedNoise(p, period, seed, 0.5)
			case gradientNoise:
				sum += weight * kept * signedNoise(p, period, seed, 0) * 1.4
			default:
				sum += weight * kept * (meanRidge - abs(signedNoise(p, period, seed, 0))*3.2)
			}
		}
		width := weight * min(slope*size, spread)
		energy, variance = energy+weight*weight, variance+width*width
		weight *= saturate(c.B.X)
		p, period, size = p.add(p), period.add(period), size*2
	}
	return Vector{X: saturate(0.5 + sum/sqrt(energy)), Y: sqrt(variance / energy)}
}

// The choices of the cells' mode: what they give, and then their space.
const (
	// fromSeed gives the point's x and y from the nearest seed, and the cell's random number.
	fromSeed = 1
	inPlane  = 1 << 4
)

// cells gives the distance to the nearest seed, the gap to the second nearest, and the cell's random number.
var cells = &Kernel{
	WGSL: "surface_cellular($a, $b.x, $d.x, $e, $f, $mode)", Heavy: true, Lattice: true, Reduce: wrapLattice, CPU: cellular, Cost: cellsCost,
	Range: func(_, _, _ Box, step Fixed) Box {
		if firstChoice(step.Mode) == fromSeed {
			return Box{{-2, 2}, {-2, 2}, {0, 1}}
		}
		return unit
	},
}

func cellsCost(mode int) int { return noiseCost * (3 - 2*secondChoice(mode)) }

func cellular(c *Call) Vector {
	p, footprint, jitter, seed := *c.A, *c.F, saturate(c.B.X), seedOf(c)+7
	reach, depth, means := float32(1), float32(1), Vector{0.52, 0.18, 0.5}
	if c.Mode&inPlane != 0 {
		p.Z, footprint.Z, reach, depth, means = 0, 0, 0, 0, Vector{0.43, 0.27, 0.5}
	}
	whole := p.each(floor)
	f := p.subtract(whole)
	var columns [3]uint32
	for i := range columns {
		columns[i] = cellAt(whole.X+float32(i-1), c.E.X)
	}
	nearest, second := float32(9), float32(9)
	var best Vector
	for dz := -reach; dz <= reach; dz++ {
		for dy := float32(-1); dy <= 1; dy++ {
			row, layer := cellAt(whole.Y+dy, c.E.Y), cellAt(whole.Z+dz, c.E.Z)
			for i, column := range columns {
				h := hash(column, row, layer, seed)
				to := Vector{
					float32(i-1) + 0.5 + (randomByte(h, 0)-0.5)*jitter - f.X,
					dy + 0.5 + (randomByte(h, 1)-0.5)*jitter - f.Y,
					(dz + 0.5 + (randomByte(h, 2)-0.5)*jitter - f.Z) * depth,
				}
				if squared := to.dot(to); squared < nearest {
					nearest, second, best = squared, nearest, Vector{-to.X, -to.Y, randomByte(h, 3)}
				} else if squared < second {
					second = squared
				}
			}
		}
	}
	size := footprint.length() * isotropic
	faded := smoothstep(size, cellFadeFrom, cellFadeTo)
	if firstChoice(c.Mode) == fromSeed {
		return towards(best, Vector{Z: 0.5}, faded)
	}
	return towards(Vector{sqrt(nearest), fold(sqrt(second)-sqrt(nearest), size*1.4), best.Z}.Clamp(0, 1), means, faded)
}

func towards(from, to Vector, share float32) Vector {
	return from.scale(1 - share).add(to.scale(share))
}

// randomCells gives three random numbers for each unit cube.
var randomCells = &Kernel{
	WGSL: "surface_random($a, $d.x, $e, $f)", Heavy: true, Lattice: true, Range: within(0, 1), Reduce: wrapLattice,
	Cost: func(int) int { return 4 },
	CPU: func(c *Call) Vector {
		whole := c.A.each(floor)
		h := hash(cellAt(whole.X, c.E.X), cellAt(whole.Y, c.E.Y), cellAt(whole.Z, c.E.Z), seedOf(c)+10)
		return towards(Vector{randomByte(h, 0), randomByte(h, 1), randomByte(h, 2)}, Splat(0.5), smoothstep(c.F.length()*isotropic, cellFadeFrom, cellFadeTo))
	},
}

var checkered = &Kernel{
	WGSL: "vec3f(surface_checker($a, $f))", Heavy: true, Lattice: true, Range: within(0, 1), Reduce: wrapLattice,
	CPU: func(c *Call) Vector {
		return Splat(saturate(0.5 - 0.5*squareWave(c.A.X, c.F.X)*squareWave(c.A.Y, c.F.Y)*squareWave(c.A.Z, c.F.Z)))
	},
}

// squareWave is the mean, over a width, of 1 in even cells and −1 in odd ones.
func squareWave(x, width float32) float32 {
	// The nudge keeps a face that lies exactly on a boundary from flickering.
	const nudge = 1.0 / 1024
	x = 2 * fract((x+nudge)*0.5)
	if width < nudge {
		return 1 - 2*step(x, 1)
	}
	integral := func(x float32) float32 { return 1 - abs(2*fract(x*0.5)-1) }
	return (integral(x+width*0.5) - integral(x-width*0.5)) / width * (1 - smoothstep(width, 1, 2))
}
