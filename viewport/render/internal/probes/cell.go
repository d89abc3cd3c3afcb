package probes

import (
	"cmp"
	"math"
	"slices"

	"github.com/atelier/atelier/viewport/render/internal/raytrace"
)

// cell is the space between eight nodes. Its planes cut it into regions, numbered with a bit for each plane.
type cell struct {
	lattice *lattice
	index   index3
	middle  vec
	nodes   [8]*node
	// live has a bit for each corner that is in the air.
	live    uint8
	planes  []plane
	regions []region
}

// region is a part of a cell. It takes its light from the corners in seeds, or else from a probe of its own.
type region struct {
	seeds uint8
	// within is a point of a region that sees no corner, and own the probe there.
	within *vec
	own    *probe
	// corners is the light to interpolate, once it has been asked for.
	corners *[8]sample
}

func cornerOffset(corner int) vec {
	return vec{X: float32(corner&1) - 0.5, Y: float32(corner>>1&1) - 0.5, Z: float32(corner>>2) - 0.5}
}

func (c *cell) local(p vec) vec { return p.Sub(c.middle).Mul(1 / c.lattice.spacing()) }

func (c *cell) regionAt(offset vec) int {
	number := 0
	for i, p := range c.planes {
		if p.distance(offset) > 0 {
			number |= 1 << i
		}
	}
	return number
}

// crossings returns the surfaces between a corner and its neighbour along an axis.
func (c *cell) crossings(corner, axis int) []crossing {
	return c.nodes[corner&^(1<<axis)].crossings[axis]
}

// open reports whether a corner and its neighbour along an axis see each other.
func (c *cell) open(corner, axis int) bool {
	return c.live>>corner&(c.live>>(corner^1<<axis))&1 == 1 && len(c.crossings(corner, axis)) == 0
}

// newCell returns nil for a cell that has neither a probe in the air nor a surface.
func newCell(l *lattice, i index3) *cell {
	c, needed := cell{lattice: l, index: i}, false
	for corner := range c.nodes {
		n := l.node(i.corner(corner))
		if c.nodes[corner] = n; n.probe == nil || !n.probe.buried {
			c.live, needed = c.live|1<<corner, needed || n.probe != nil
		}
	}
	for corner, axis := range edges {
		if needed = needed || len(c.crossings(corner, axis)) > 0; needed || c.nodes[0].probe == nil {
			break
		}
	}
	if !needed {
		return nil
	}
	c.middle = l.position(i).Add(white.Mul(l.spacing() / 2))
	return new(c)
}

// divide chooses the planes, and finds what lights each region.
func (c *cell) divide(g *gatherer) {
	c.choosePlanes()
	c.regions = make([]region, 1<<len(c.planes))
	for corner := range c.nodes {
		c.regions[c.regionAt(cornerOffset(corner))].seeds |= c.live & (1 << corner)
	}
	for number := range c.regions {
		if c.regions[number].seeds != 0 {
			continue
		}
		if within, found := c.airIn(g, number); found {
			c.seedFrom(g, &c.regions[number], within)
		}
	}
	// A sliver that touches no edge, as between the facets of an arch, goes with its neighbour across an open plane.
	for i, p := range slices.Backward(c.planes) {
		for number := range c.regions {
			if r := &c.regions[number]; r.seeds == 0 && r.within == nil && c.openAcross(p) {
				*r = c.regions[number^1<<i]
			}
		}
	}
}

// airIn returns a point in front of that surface of a region which has the most room.
func (c *cell) airIn(g *gatherer, number int) (within vec, found bool) {
	const standOff = 0.12
	var most float32
	for corner, axis := range edges {
		for _, x := range c.crossings(corner, axis) {
			if c.regionAt(c.local(x.air())) != number {
				continue
			}
			// A face inside another solid sees the back of that.
			ray := raytrace.Ray{Origin: x.air(), Direction: x.normal, Length: 3}
			hit, blocked := g.tracer.Cast(&ray)
			if blocked {
				ray.Length = hit.Distance
			}
			if ray.Length > most && hit.Normal.Dot(x.normal) <= 0 && !g.underground(ray.Origin) {
				within, most = ray.At(min(ray.Length/2, standOff)), ray.Length
			}
		}
	}
	return within, most > 0
}

// openAcross reports whether some edge passes through a plane without meeting a surface.
func (c *cell) openAcross(p plane) bool {
	for corner, axis := range edges {
		if c.open(corner, axis) && p.distance(cornerOffset(corner))*p.distance(cornerOffset(corner|1<<axis)) < 0 {
			return true
		}
	}
	return false
}

// seedFrom gives a region that holds no corner those that can be seen from a point in it.
func (c *cell) seedFrom(g *gatherer, r *region, within vec) {
	for corner := range c.nodes {
		if c.live&(1<<corner) == 0 {
			continue
		}
		offset := c.lattice.position(c.index.corner(corner)).Sub(within)
		if _, hidden := g.tracer.Cast(&raytrace.Ray{Origin: within, Direction: offset.Unit(), Length: offset.Len()}); !hidden {
			r.seeds |= 1 << corner
		}
	}
	if r.seeds == 0 {
		r.within = &within
	}
}

// nearest returns the probe that best stands for a point of the cell, or nil. Inherited says that the parent knows better.
func (c *cell) nearest(offset vec) (best *probe, inherited bool) {
	r, most := &c.regions[c.regionAt(offset)], float32(-math.MaxFloat32)
	for corner, n := range c.nodes {
		if r.seeds&(1<<corner) != 0 && n.probe != nil {
			if closeness := offset.Dot(cornerOffset(corner)); closeness > most {
				best, most = n.probe, closeness
			}
		}
	}
	return cmp.Or(best, r.own), best == nil && r.seeds != 0
}
