package probes

import (
	"math"
	"slices"
)

const (
	maxPlanes = 3
	// largeSurface is the size in metres from which a surface gets a plane even if it parts no probes.
	largeSurface = 1.5
)

// plane is in cells, about a cell's middle. It holds exactly what the shader is given.
type plane struct {
	normal vec
	offset float32
}

func (p plane) distance(at vec) float32 { return p.normal.Dot(at) + p.offset }

// candidate is a plane with the weight of the surfaces that lie on it, and a bit for each witness in front of it.
type candidate struct {
	plane
	votes float32
	large bool
	front uint32
}

// witness is a point in the air of a cell that is known to see a corner.
type witness struct {
	at     vec
	corner int
}

// edges visits the twelve edges of a cell, as their lower corner and axis.
func edges(yield func(corner, axis int) bool) {
	for edge := range 8 * 3 {
		if corner, axis := edge/3, edge%3; corner>>axis&1 == 0 && !yield(corner, axis) {
			return
		}
	}
}

// choosePlanes takes, one by one, the planes that best part the corners whose light differs, and then the largest.
func (c *cell) choosePlanes() {
	var candidates []candidate
	// A candidate lies where its first surface does. Those between two buried corners may be joints, so they come last.
	for _, inAir := range []bool{true, false} {
		for corner, axis := range edges {
			if ends := c.live & (1<<corner | 1<<(corner|1<<axis)); (ends != 0) != inAir {
				continue
			}
			for _, x := range c.crossings(corner, axis) {
				candidates = c.vote(candidates, x)
			}
		}
	}
	if len(candidates) == 0 {
		return
	}
	witnesses, conflicts := c.witnesses(), c.conflicts()
	// together has, for each witness, a bit for each later one that it is not yet parted from.
	together := make([]uint32, len(witnesses))
	for i, w := range witnesses {
		together[i] = ^uint32(0) << (i + 1)
		for j := range candidates {
			if candidates[j].distance(w.at) > 0 {
				candidates[j].front |= 1 << i
			}
		}
	}
	for len(c.planes) < maxPlanes {
		best, most := -1, float32(0)
		for i := range candidates {
			if worth := candidates[i].worth(witnesses, together, &conflicts); worth > most {
				best, most = i, worth
			}
		}
		if best < 0 {
			return
		}
		for i := range together {
			together[i] &^= candidates[best].across(i)
		}
		c.planes, candidates = append(c.planes, candidates[best].plane), slices.Delete(candidates, best, best+1)
	}
}

// across returns a bit for each witness on the other side from one.
func (p *candidate) across(witness int) uint32 { return p.front ^ -(p.front >> witness & 1) }

func (p *candidate) worth(witnesses []witness, together []uint32, conflicts *[8][8]float32) (sum float32) {
	for i, w := range witnesses {
		parted := together[i] & p.across(i)
		for j := i + 1; j < len(witnesses) && parted>>j != 0; j++ {
			sum += conflicts[w.corner][witnesses[j].corner] * float32(parted>>j&1)
		}
	}
	if sum > 0 || p.large {
		sum += p.votes / 100
	}
	return sum
}

// vote adds a surface to the candidate that it lies on, or makes it one.
func (c *cell) vote(candidates []candidate, x crossing) []candidate {
	at := slices.IndexFunc(candidates, func(other candidate) bool { return c.liesOn(x, other.plane) })
	if at < 0 {
		p := plane{normal: unpacked(packed(x.normal), 1.0/127)}
		p.offset = float32(math.Round(float64(min(max(-p.normal.Dot(c.local(x.behind())), -1), 1)*127))) / 127
		at, candidates = len(candidates), append(candidates, candidate{plane: p})
	}
	candidates[at].votes += x.weight
	candidates[at].large = candidates[at].large || x.weight >= largeSurface
	return candidates
}

func (c *cell) liesOn(x crossing, p plane) bool {
	cosine, gap, tolerance := p.normal.Dot(x.normal), p.distance(c.local(x.behind())), 0.03+0.04/c.lattice.spacing()
	return cosine*cosine > 0.85 && gap*gap < tolerance*tolerance
}

// witnesses returns the corners in the air, and for each the first surface that it sees along an edge.
func (c *cell) witnesses() (all []witness) {
	for corner := range c.nodes {
		if c.live&(1<<corner) == 0 {
			continue
		}
		all = append(all, witness{cornerOffset(corner), corner})
		for axis := range 3 {
			if crossings := c.crossings(corner, axis); len(crossings) > 0 {
				all = append(all, witness{c.local(crossings[corner>>axis&1*(len(crossings)-1)].air()), corner})
			}
		}
	}
	return all
}

// conflicts says how wrong it would be to light one corner's surroundings by another. Those that the cell's edges
// join may differ somewhat before it counts.
func (c *cell) conflicts() (table [8][8]float32) {
	const joinedTolerance = 0.4
	group, brightness := [8]int{0, 1, 2, 3, 4, 5, 6, 7}, [8]float32{}
	for range 4 {
		for corner, axis := range edges {
			if other := corner | 1<<axis; c.open(corner, axis) {
				group[corner], group[other] = min(group[corner], group[other]), min(group[corner], group[other])
			}
		}
	}
	for corner, n := range c.nodes {
		if brightness[corner] = 1e-9; n.probe != nil {
			brightness[corner] += n.probe.direct.brightness()
		}
	}
	for a, first := range brightness {
		for b, second := range brightness {
			difference := max(first-second, second-first) / (first + second)
			if table[a][b] = difference + 0.1; group[a] == group[b] {
				table[a][b] = max(difference-joinedTolerance, 0)
			}
		}
	}
	return table
}
