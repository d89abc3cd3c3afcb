package probes

// alike is the ratio of brightness up to which neighbouring probes are averaged. A greater one is an edge, and not noise.
const alike = 3

// neighbours is the share of a probe's light that smoothing replaces.
const neighbours = 0.6

// light gives every node of a cell its light. The parent must have had its own.
func (l *lattice) light(open *sample) {
	var probed []index3
	for i := range l.everyNode() {
		if n := l.node(i); n.probe != nil && !n.probe.buried {
			probed = append(probed, i)
		}
	}
	lights, smoothed := make([]sample, len(probed)), make([]sample, len(probed))
	for at, i := range probed {
		lights[at], l.node(i).light = l.node(i).probe.total, &lights[at]
	}
	for axis := range 3 {
		for at, i := range probed {
			smoothed[at] = l.smoothed(i, axis)
		}
		copy(lights, smoothed)
	}
	inherited := func(i index3) *sample {
		if c, offset := l.parent.find(l.position(i)); c != nil {
			return new(c.interpolate(offset))
		}
		return open
	}
	for at, i := range probed {
		if inside := min(i[0], i[1], i[2], l.size[0]-i[0], l.size[1]-i[1], l.size[2]-i[2]); inside < fadeCells {
			share := float32(inside) / fadeCells
			lights[at] = sample{}
			lights[at].addScaled(&smoothed[at], share)
			lights[at].addScaled(inherited(i), 1-share)
		}
	}
	for _, c := range l.cells {
		for corner := 0; c != nil && corner < len(c.nodes); corner++ {
			if n := c.nodes[corner]; n.probe == nil && n.light == nil {
				n.light = inherited(c.index.corner(corner))
			}
		}
	}
}

// smoothed averages a probe with its neighbours along an axis. It takes both or neither, which keeps a steady slope.
func (l *lattice) smoothed(i index3, axis int) sample {
	own := l.node(i)
	if i[axis] == 0 || i[axis] == l.size[axis] {
		return *own.light
	}
	i[axis]--
	before := l.node(i)
	i[axis] += 2
	after := l.node(i)
	if before.light == nil || after.light == nil || len(before.crossings[axis])+len(own.crossings[axis]) > 0 {
		return *own.light
	}
	mean := *own.light
	for face, light := range mean.cube {
		a, b, c := luminance(before.light.cube[face]), luminance(light), luminance(after.light.cube[face])
		if max(a, c) <= alike*b && min(a, c)*alike >= b {
			mean.cube[face] = mix(light, mix(before.light.cube[face], after.light.cube[face], 0.5), neighbours)
		}
	}
	mean.open += ((before.light.open+after.light.open)/2 - mean.open) * neighbours
	return mean
}
