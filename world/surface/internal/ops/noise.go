package ops

// latticePeriod is how many cells every pattern takes to repeat. Ten bits an axis pack a cell into one
// word, and a pattern that repeats can scroll for days without losing precision.
const latticePeriod = 1024

var wrapLattice = &Kernel{
	WGSL: "$a - 1024.0 * floor($a / 1024.0 + 0.5)",
	CPU:  each1(func(x float32) float32 { return x - latticePeriod*floor(x/latticePeriod+0.5) }),
}

// lattice splits a coordinate into its cell and the position within that cell.
func lattice(x float32) (cell uint32, inside float32) {
	whole := floor(x)
	return uint32(int64(whole) & (latticePeriod - 1)), x - whole
}

func hash(x, y, z, seed uint32) uint32 {
	const mask = latticePeriod - 1
	h := (x&mask | y&mask<<10 | z&mask<<20) + (seed+1)*0x9e3779b9
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return h ^ h>>16
}

// randomByte is one byte of a hash, from 0 to 1.
func randomByte(h uint32, index uint) float32 { return float32(h>>(8*index)&255) / 255 }

// corner gives each lattice point a value as well as a slope, so that whole coordinates differ too.
func corner(h uint32, x, y, z float32) float32 {
	const middle = 127.5
	return (float32(h&255)-middle)*x + (float32(h>>8&255)-middle)*y + (float32(h>>16&255)-middle)*z + (float32(h>>24)-middle)*0.5
}

func fade(t float32) float32 { return t * t * t * (t*(t*6-15) + 10) }

// signedNoise is centred on zero and stays mostly within ±0.5.
func signedNoise(p Vector, seed uint32) float32 {
	i, x := lattice(p.X)
	j, y := lattice(p.Y)
	k, z := lattice(p.Z)
	u, v := fade(x), fade(y)
	var layers [2]float32
	for layer := range uint32(2) {
		depth := z - float32(layer)
		near := lerp(corner(hash(i, j, k+layer, seed), x, y, depth), corner(hash(i+1, j, k+layer, seed), x-1, y, depth), u)
		far := lerp(corner(hash(i, j+1, k+layer, seed), x, y-1, depth), corner(hash(i+1, j+1, k+layer, seed), x-1, y-1, depth), u)
		layers[layer] = lerp(near, far, v)
	}
	return lerp(layers[0], layers[1], fade(z)) / 192
}

// fractal divides by the root of the summed squares, so that more octaves add detail without losing contrast.
func fractal(p Vector, gain float32, lastOctave int) float32 {
	var sum, energy float32
	weight := float32(1)
	for octave := range uint32(lastOctave + 1) {
		sum += weight * signedNoise(p, octave)
		energy += weight * weight
		weight *= saturate(gain)
		p = p.add(p)
	}
	return saturate(0.5 + sum/sqrt(energy))
}

// cellular returns the distance to the nearest seed, the gap to the second nearest, and the cell's random number.
func cellular(p Vector, jitter float32, plane bool) Vector {
	i, x := lattice(p.X)
	j, y := lattice(p.Y)
	k, z := lattice(p.Z)
	jitter = saturate(jitter)
	reach, depth := int32(1), float32(1)
	if plane {
		k, reach, depth = 0, 0, 0
	}
	nearest, second, random := float32(9), float32(9), float32(0)
	for dz := -reach; dz <= reach; dz++ {
		for dy := int32(-1); dy <= 1; dy++ {
			for dx := int32(-1); dx <= 1; dx++ {
				h := hash(i+uint32(dx), j+uint32(dy), k+uint32(dz), 7)
				to := Vector{
					float32(dx) + 0.5 + (randomByte(h, 0)-0.5)*jitter - x,
					float32(dy) + 0.5 + (randomByte(h, 1)-0.5)*jitter - y,
					(float32(dz) + 0.5 + (randomByte(h, 2)-0.5)*jitter - z) * depth,
				}
				if squared := to.dot(to); squared < nearest {
					nearest, second, random = squared, nearest, randomByte(h, 3)
				} else if squared < second {
					second = squared
				}
			}
		}
	}
	return Vector{sqrt(nearest), sqrt(second) - sqrt(nearest), random}.Clamp(0, 1)
}

func checker(p Vector) float32 {
	// The nudge keeps a face that lies exactly on a boundary from flickering.
	const nudge = 1.0 / 1024
	i, _ := lattice(p.X + nudge)
	j, _ := lattice(p.Y + nudge)
	k, _ := lattice(p.Z + nudge)
	return float32((i + j + k) & 1)
}

// The choices of a brick's bond.
const (
	runningBond = 0
	randomBond  = 2
)

// brick returns the mask, the distance from the joint and the brick's random number.
func brick(p Vector, aspect, mortar float32, bond int) Vector {
	aspect = max(aspect, 1.0/64)
	row, y := lattice(p.Y)
	var shift, stray float32
	switch bond {
	case runningBond:
		shift = float32(row&1) * 0.5
	case randomBond:
		shift, stray = randomByte(hash(0, row, 0, 8), 0), 0.6
	}
	column, x := lattice(p.X/aspect + shift)
	// Each cell holds one joint; the point lies in the brick on one side of it.
	joint := func(offset int32) float32 {
		return float32(offset) + randomByte(hash(column+uint32(offset), row, 0, 9), 0)*stray
	}
	var side int32
	if x < joint(0) {
		side = -1
	}
	along := min(x-joint(side), joint(side+1)-x) * aspect
	edge := min(along, y, 1-y) - mortar*0.5
	return Vector{step(edge, 0), saturate(edge * 2), randomByte(hash(column+uint32(side), row, 0, 9), 3)}
}
