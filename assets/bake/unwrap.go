package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// island is a run of triangles that lie flat together, measured in metres along their plane.
type island struct {
	indices             []uint32
	origin, right, down mgl32.Vec3
	normal              mgl32.Vec3
	low, high, at       mgl32.Vec2
}

// unwrap gives the pieces charts that share the maps, with no overlaps and the same density everywhere.
func unwrap(pieces []*piece, size int) {
	islands := make([][]*island, len(pieces))
	for i, p := range pieces {
		islands[i] = p.islands()
	}
	scale := pack(slices.Concat(islands...), size)
	for i, p := range pieces {
		p.cutInto(islands[i], scale)
	}
}

// cutInto gives each island vertices of its own, placed on the chart.
func (p *piece) cutInto(islands []*island, scale float32) {
	var picks, indices []uint32
	var chart []mgl32.Vec2
	for _, flat := range islands {
		moved := map[uint32]uint32{}
		for _, index := range flat.indices {
			if _, known := moved[index]; !known {
				moved[index] = uint32(len(chart))
				picks = append(picks, index)
				chart = append(chart, flat.at.Add(flat.place(p.world.Vertices[index].Position).Sub(flat.low).Mul(scale)))
			}
			indices = append(indices, moved[index])
		}
	}
	local := p.local.Pick(picks)
	local.Indices, local.Bounds = indices, p.local.Bounds
	p.local, p.world, p.chart = local, p.world.Pick(picks), chart
}

func (i *island) place(position mgl32.Vec3) mgl32.Vec2 {
	return mgl32.Vec2{position.Sub(i.origin).Dot(i.right), position.Sub(i.origin).Dot(i.down)}
}

// islands joins each triangle to the one before it if they share a vertex and a plane.
func (p *piece) islands() []*island {
	const coplanar = 0.99999
	var all []*island
	var current *island
	var previous []uint32
	for triangle := range slices.Chunk(p.local.Indices, 3) {
		corner := func(i int) mgl32.Vec3 { return p.world.Vertices[triangle[i]].Position }
		toSecond, toThird := corner(1).Sub(corner(0)), corner(2).Sub(corner(0))
		normal := unitOr(toSecond.Cross(toThird), mgl32.Vec3{0, 0, 1})
		touches := slices.ContainsFunc(triangle, func(index uint32) bool { return slices.Contains(previous, index) })
		if !touches || current.normal.Dot(normal) < coplanar {
			right := unitOr(mgl32.Vec3{0, 1, 0}.Cross(normal), mgl32.Vec3{1, 0, 0})
			current = &island{origin: corner(0), normal: normal, right: right, down: right.Cross(normal)}
			all = append(all, current)
		}
		for i := range triangle {
			at := current.place(corner(i))
			current.low = mgl32.Vec2{min(current.low[0], at[0]), min(current.low[1], at[1])}
			current.high = mgl32.Vec2{max(current.high[0], at[0]), max(current.high[1], at[1])}
		}
		current.indices, previous = append(current.indices, triangle...), triangle
	}
	return all
}

// pack sets the islands on shelves, as large as they fit, and returns the UV units in a metre.
func pack(islands []*island, size int) (scale float32) {
	const gutterTexels = 3
	tallestFirst := slices.SortedStableFunc(slices.Values(islands), func(a, b *island) int {
		return cmp.Compare(b.high[1]-b.low[1], a.high[1]-a.low[1])
	})
	// However many islands there are, their gutters leave most of the room to them.
	gutter := min(gutterTexels/float32(size), 0.3/float32(math.Sqrt(float64(len(islands)))+1))
	longest := float32(1e-9)
	for _, flat := range islands {
		longest = max(longest, flat.high[0]-flat.low[0], flat.high[1]-flat.low[1])
	}
	const shrink, smallest = 0.96, 1e-30
	for scale = (1 - gutter) / longest; scale > smallest && !shelve(tallestFirst, scale, gutter); {
		scale *= shrink
	}
	return scale
}

func shelve(islands []*island, scale, gutter float32) (fits bool) {
	var x, y, shelf float32
	for _, flat := range islands {
		room := flat.high.Sub(flat.low).Mul(scale).Add(mgl32.Vec2{gutter, gutter})
		if x+room[0] > 1 {
			x, y, shelf = 0, y+shelf, 0
		}
		flat.at = mgl32.Vec2{x + gutter/2, y + gutter/2}
		x, shelf = x+room[0], max(shelf, room[1])
	}
	return y+shelf <= 1
}
