package probes

import "math"

// contrast is how much brighter or darker than its neighbour a probe on the far side of an opening may count as.
// Without a limit, daylight would spread over the wall around a window.
const contrast = 1.5

// filling is the light at a cell's corners as one region sees it. A corner that the region cannot see is given the
// light of a node that it can, chosen so that the next cell along a wall chooses the same.
type filling struct {
	*cell
	region  int
	corners [8]sample
	known   uint8
}

func (c *cell) cornersOf(number int) [8]sample {
	r := &c.regions[number]
	if r.seeds == 0 {
		even := c.darkest()
		if r.own != nil && !r.own.buried {
			even = r.own.total
		}
		return [8]sample{even, even, even, even, even, even, even, even}
	}
	f := filling{cell: c, region: number, known: r.seeds}
	for corner, n := range c.nodes {
		if f.has(corner) {
			f.corners[corner] = *n.light
		}
	}
	for f.spread(true) {
	}
	for f.spread(false) {
	}
	return f.corners
}

func (f *filling) has(corner int) bool { return f.known&(1<<corner) != 0 }

// spread fills in the corners next to the known ones, and reports whether there were any. Through an opening a corner
// keeps its own light, within limits.
func (f *filling) spread(throughOpenings bool) bool {
	var filled uint8
	for corner, n := range f.nodes {
		if f.has(corner) || throughOpenings && f.walledOff(corner) {
			continue
		}
		from := make([]int, 0, 3)
		for axis := range 3 {
			if other := corner ^ 1<<axis; f.has(other) && (!throughOpenings || len(f.crossings(corner, axis)) == 0) {
				from = append(from, other)
			}
		}
		if len(from) == 0 {
			continue
		}
		if f.corners[corner], filled = f.estimate(corner, from), filled|1<<corner; throughOpenings {
			f.corners[corner] = n.light.limited(&f.corners[corner], contrast)
		}
	}
	f.known |= filled
	return filled != 0
}

// walledOff reports whether a corner is inside a solid, or straight behind one from a seed.
func (f *filling) walledOff(corner int) bool {
	for axis := range 3 {
		if f.regions[f.region].seeds&(1<<(corner^1<<axis)) != 0 && len(f.crossings(corner, axis)) > 0 {
			return true
		}
	}
	return f.live&(1<<corner) == 0
}

// estimate takes each face from the node that it looks at, or else from the one in front of the plane that hides the
// corner, or else from some neighbours.
func (f *filling) estimate(corner int, neighbours []int) (light sample) {
	if front := f.ahead(corner, f.wayOut(corner)); front != nil {
		light = *front
	} else {
		for _, other := range neighbours {
			light.addScaled(&f.corners[other], 1/float32(len(neighbours)))
		}
	}
	for face := range light.cube {
		if front := f.ahead(corner, face); front != nil {
			light.cube[face] = front.cube[face]
		}
	}
	return light
}

// wayOut returns the face that looks most nearly from a corner into the region. Without planes it is the top.
func (f *filling) wayOut(corner int) (face int) {
	inwards, least := vec{Y: 1}, float32(math.MaxFloat32)
	for i, p := range f.planes {
		side := float32(f.region>>i&1*2 - 1)
		if depth := side * p.distance(cornerOffset(corner)); depth < least {
			inwards, least = p.normal.Mul(side), depth
		}
	}
	var most float32
	for axis, along := range inwards.Array() {
		if other, cosine := faceOf(axis, along); cosine > most {
			face, most = other, cosine
		}
	}
	return face
}

// ahead returns the light of the first node of the region that a face of a corner looks at, if one is near.
func (f *filling) ahead(corner, face int) *sample {
	const furthest = 2
	l, axis, step := f.lattice, face/2, 1-face%2*2
	at, offset := f.index.corner(corner), cornerOffset(corner)
	for i := range furthest {
		edge := at
		at[axis], offset = at[axis]+step, offset.Add(alongAxis(axis).Mul(float32(step)))
		if i == 0 && corner>>axis&1 == face%2 {
			if f.has(corner ^ 1<<axis) {
				return &f.corners[corner^1<<axis]
			}
			continue
		}
		if edge[axis] = min(edge[axis], at[axis]); edge[axis] < 0 || edge[axis] >= l.size[axis] || !f.accountsFor(l.node(edge).crossings[axis]) {
			return nil
		}
		if n := l.node(at); n.probe != nil && n.light != nil && f.regionAt(offset) == f.region {
			return n.light
		}
	}
	return nil
}

// accountsFor reports whether some surfaces outside the cell all lie on its planes.
// Without planes, one surface is taken for that of the solid in which the corner lies.
func (c *cell) accountsFor(crossings []crossing) bool {
	if len(c.planes) == 0 {
		return len(crossings) <= 1
	}
	for _, x := range crossings {
		onPlane := false
		for _, p := range c.planes {
			onPlane = onPlane || c.liesOn(x, p)
		}
		if !onPlane {
			return false
		}
	}
	return true
}

// darkest returns the light of the darkest probe of the cell, or failing that, of those around it.
func (c *cell) darkest() (light sample) {
	l, least := c.lattice, float32(math.MaxFloat32)
	for reach := 0; reach <= 1 && least == math.MaxFloat32; reach++ {
		var low, high index3
		for axis, at := range c.index {
			low[axis], high[axis] = max(at-reach, 0), min(at+1+reach, l.size[axis])
		}
		for i := range between(low, high) {
			if n := l.node(i); n.probe != nil && n.light != nil && n.light.brightness() < least {
				light, least = *n.light, n.light.brightness()
			}
		}
	}
	return light
}

// interpolate returns the light at an offset from the cell's middle.
func (c *cell) interpolate(offset vec) (light sample) {
	number := c.regionAt(offset)
	r := &c.regions[number]
	if r.corners == nil {
		r.corners = new(c.cornersOf(number))
	}
	for corner := range r.corners {
		light.addScaled(&r.corners[corner], cornerShare(corner, offset))
	}
	return light
}

func cornerShare(corner int, offset vec) float32 {
	shares := offset.Times(cornerOffset(corner)).Mul(2).Add(white.Mul(0.5))
	return shares.X * shares.Y * shares.Z
}
