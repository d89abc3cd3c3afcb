package ops

// The bricks' mode is their bond, and whether to give the widths of their values in place of the values.
const (
	runningBond = 0
	randomBond  = 2
	brickWidths = 1 << 4
)

const brickCost = 12

// bricks gives the mask, the distance from the joint and the brick's random number.
var bricks = &Kernel{
	WGSL: "surface_brick($a, $b.x, $c.x, $d.x, $e, $f, $mode)", Heavy: true, Lattice: true, Range: within(0, 1), CPU: brick,
	Cost: func(int) int { return brickCost },
}

// nearestJoints returns how far a point is from its brick's end and from its side, and the brick's random number.
func nearestJoints(c *Call, aspect float32) (along, across, random float32) {
	seed, row, y := seedOf(c), cellAt(floor(c.A.Y), c.E.Y), fract(c.A.Y)
	var shift, stray float32
	switch firstChoice(c.Mode) {
	case runningBond:
		shift = float32(row&1) * 0.5
	case randomBond:
		shift, stray = randomByte(hash(0, row, 0, seed+8), 0), 0.6
	}
	u := c.A.X/aspect + shift
	x := fract(u)
	of := func(offset float32) uint32 { return hash(cellAt(floor(u)+offset, c.E.X), row, 0, seed+9) }
	// Each cell holds one joint; the point lies in the brick on one side of it.
	joint := func(offset float32) float32 { return offset + randomByte(of(offset), 0)*stray }
	var side float32
	if x < joint(0) {
		side = -1
	}
	return min(x-joint(side), joint(side+1)-x) * aspect, min(y, 1-y), randomByte(of(side), 3)
}

// jointShare is how much of a width, at some distance from the middle of a joint, lies in joints.
func jointShare(distance, width, mortar, spacing, faded float32) float32 {
	const narrowest = 1e-4
	share := 1 - step(distance-mortar*0.5, 0)
	if width >= narrowest {
		period := max(spacing, 2*distance+mortar)
		covered := func(x float32) float32 {
			passed := floor((x + mortar*0.5) / period)
			return passed*mortar + min(x+mortar*0.5-passed*period, mortar)
		}
		share = saturate((covered(distance+width*0.5) - covered(distance-width*0.5)) / width)
	}
	return lerp(share, saturate(mortar/spacing), faded)
}

func brick(c *Call) Vector {
	aspect, mortar, wide, tall := max(c.B.X, 1.0/64), max(c.C.X, 0), c.F.X, c.F.Y
	along, across, random := nearestJoints(c, aspect)
	covered := max(wide/aspect, tall)
	faded := smoothstep(covered, 0.5, 1.2)
	mask := (1 - jointShare(along, wide, mortar, aspect, faded)) * (1 - jointShare(across, tall, mortar, 1, smoothstep(tall, 0.5, 1.2)))

	along, across = fold(along, wide), fold(across, tall)
	width := tall
	if along < across {
		width = wide
	}
	inset := min(along, across) - c.C.X*0.5
	length, height := max(aspect-mortar, 0), max(1-mortar, 0)
	short := min(length, height)
	meanEdge := short * (0.5 - short/(6*max(length, height, tiny))) * length * height / aspect
	edgeFaded := smoothstep(covered, 0.3, 1)
	edge := lerp(saturate(inset+fold(inset, width*0.5)), meanEdge, edgeFaded)
	if c.Mode&brickWidths != 0 {
		// The edge's width reaches as far below zero as there is mortar in the pixel.
		return Vector{2 * min(mask, 1-mask), min(lerp(2*width, 2, edgeFaded), edge/max(mask-0.5, 0.125)), faded}
	}
	return Vector{mask, edge, lerp(random, 0.5, faded)}
}
