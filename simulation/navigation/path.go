package navigation

import (
	"container/heap"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/navigation/recast"
)

// The limits of one search. It counts the tiles that it enters, built or not, so it stops at the same point everywhere.
const mostPolygons, mostTiles = 2048, 48

// longestDetour is how many metres further it looks for a point nearer to a goal that is off the mesh.
const longestDetour = 10

// Outcome says how a search ended.
type Outcome int

// The outcomes. With any but Reached, the path leads as near to the goal as was found.
const (
	Reached Outcome = iota
	// Unfinished means that the search met its limits, so another from further on may do better.
	Unfinished
	Unreachable
)

// Path returns the corners to walk to from one point to another, the end included.
func (m *Mesh) Path(from, to mgl64.Vec3) (corners []mgl64.Vec3, outcome Outcome) {
	w := m.walker
	first, start := m.locate(from, Reach{Across: w.Width, Up: 2 * w.StepHeight, Down: w.Height})
	if first == nil {
		return nil, Unreachable
	}
	// A goal is often the middle of an object, or someone who is jumping.
	last, end := m.locate(to, Reach{Across: 2 * w.Width, Up: w.Height / 2, Down: 1.5 * w.Height})
	if last == nil {
		end = to
	}
	best, outcome := m.search.run(m, first, start, last, end)
	if last == nil {
		outcome = Unreachable
	}
	if outcome != Reached {
		end = best.into.point(end)
	}
	portals := []portal{{left: end, right: end}}
	for n := best; n.before != nil; n = n.before {
		portals = append(portals, n.portal)
	}
	slices.Reverse(portals)
	return m.widened(start, funnel(start, portals)), outcome
}

func (p *polygon) point(near mgl64.Vec3) mgl64.Vec3 {
	at := p.nearest(collider.Ground(near))
	return collider.Raised(at, p.heightAt(at))
}

// node is a way through a portal. One with no polygon leads out of a tile whose neighbour has not been looked at.
type node struct {
	portal
	before *node
	side   recast.Neighbour
	// entry is where the way crosses the portal.
	entry       mgl64.Vec3
	cost, total float64
}

type frontier []*node

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].total < f[j].total }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(n any)        { *f = append(*f, n.(*node)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// search is A*. It is kept only for its memory.
type search struct {
	open    frontier
	closed  map[*polygon]bool
	entered map[Cell]bool
	goal    mgl64.Vec3
}

func (s *search) run(m *Mesh, first *polygon, start mgl64.Vec3, last *polygon, goal mgl64.Vec3) (best *node, outcome Outcome) {
	if s.closed == nil || len(s.closed) > 64 {
		s.closed, s.entered = map[*polygon]bool{}, map[Cell]bool{}
	}
	clear(s.closed)
	clear(s.entered)
	s.open, s.goal = append(s.open[:0], &node{portal: portal{into: first}, entry: start}), goal
	least := math.Inf(1)
	for len(s.open) > 0 {
		switch n := heap.Pop(&s.open).(*node); {
		case len(s.closed) == mostPolygons || len(s.entered) > mostTiles || last == nil && best != nil && n.total > best.total+longestDetour:
			return best, Unfinished
		case n.into == nil:
			s.cross(m, n)
		case n.into == last:
			return n, Reached
		case !s.closed[n.into]:
			if gap := n.into.point(goal).Sub(goal).LenSqr(); gap < least {
				best, least = n, gap
			}
			s.expand(n)
		}
	}
	return best, Unreachable
}

func (s *search) expand(n *node) {
	s.closed[n.into] = true
	for i, across := range n.into.across {
		switch left, right := n.into.edge(i); {
		case across >= 0:
			s.offer(n, portal{n.into.tile.polygons[across], left, right}, across)
		case across != recast.Wall:
			s.offer(n, portal{nil, left, right}, across)
		}
	}
}

// offer crosses a portal where the way from the last crossing to the goal is shortest.
func (s *search) offer(before *node, through portal, side recast.Neighbour) {
	if s.closed[through.into] {
		return
	}
	a, b := through.left, through.right
	along := collider.Ground(b.Sub(a))
	project := func(point mgl64.Vec3) (share, offset float64) {
		return collider.Ground(point.Sub(a)).Dot(along) / along.LenSqr(), math.Abs(turn(a, b, point))
	}
	share, near := project(before.entry)
	if beyond, far := project(s.goal); near+far > 0 {
		share += (beyond - share) * near / (near + far)
	}
	entry := a.Add(b.Sub(a).Mul(mgl64.Clamp(share, 0, 1)))
	cost := before.cost + entry.Sub(before.entry).Len()
	heap.Push(&s.open, &node{through, before, side, entry, cost, cost + entry.Sub(s.goal).Len()})
}

// cross offers the polygons of the next tile that share a stretch of an edge.
func (s *search) cross(m *Mesh, n *node) {
	cell, facing, axis := n.before.into.cell, recast.LowX, 2
	switch n.side {
	case recast.LowX:
		cell[0], facing = cell[0]-1, recast.HighX
	case recast.HighX:
		cell[0]++
	case recast.LowZ:
		cell[1], facing, axis = cell[1]-1, recast.HighZ, 0
	default:
		cell[1], facing, axis = cell[1]+1, recast.LowZ, 0
	}
	s.entered[cell] = true
	for _, other := range m.tile(cell).sides[facing] {
		low, high := min(other.left[axis], other.right[axis]), max(other.left[axis], other.right[axis])
		on := func(end mgl64.Vec3) mgl64.Vec3 {
			end[axis] = mgl64.Clamp(end[axis], low, high)
			end[1] = n.before.into.heightAt(collider.Ground(end))
			return end
		}
		left, right := on(n.left), on(n.right)
		middle := left.Add(right).Mul(0.5)
		if math.Abs(left[axis]-right[axis]) > 1e-3 && math.Abs(other.into.point(middle)[1]-n.before.into.point(middle)[1]) <= m.walker.StepHeight {
			s.offer(n.before, portal{other.into, left, right}, n.side)
		}
	}
}

// funnel pulls a way through some portals taut. The last portal is its end.
func funnel(apex mgl64.Vec3, portals []portal) (corners []mgl64.Vec3) {
	const tiny = 1e-9
	same := func(a, b mgl64.Vec3) bool { return collider.Ground(a.Sub(b)).LenSqr() < tiny }
	// Side 0 is the left and side 1 the right, for which every turn has the other sign.
	rim, rimAt := [2]mgl64.Vec3{apex, apex}, [2]int{}
	for i := 0; i < len(portals); i++ {
		for side, end := range [2]mgl64.Vec3{portals[i].left, portals[i].right} {
			sign, other := float64(1-2*side), 1-side
			if sign*turn(apex, rim[side], end) > tiny {
				continue
			}
			if same(apex, rim[side]) || same(apex, rim[other]) || sign*turn(apex, rim[other], end) >= -tiny {
				rim[side], rimAt[side] = end, i
				continue
			}
			apex, i = rim[other], rimAt[other]
			corners, rim, rimAt = append(corners, apex), [2]mgl64.Vec3{apex, apex}, [2]int{i, i}
			break
		}
	}
	end := portals[len(portals)-1].left
	if len(corners) > 0 && same(corners[len(corners)-1], end) {
		corners = corners[:len(corners)-1]
	}
	return append(corners, end)
}

// widened moves each corner a little away from what it goes round, so that shoulders clear it.
func (m *Mesh) widened(start mgl64.Vec3, corners []mgl64.Vec3) []mgl64.Vec3 {
	w, before := m.walker, start
	for i, corner := range corners[:len(corners)-1] {
		in, out := collider.Ground(corner.Sub(before)), collider.Ground(corners[i+1].Sub(corner))
		before = corner
		if away := in.Normalize().Sub(out.Normalize()); away.Len() > 0.01 {
			wide := corner.Add(collider.Raised(away.Normalize().Mul(w.Width/4), 0))
			if on, found := m.Nearest(wide, Reach{Across: w.Width / 4, Up: w.StepHeight, Down: w.StepHeight}); found {
				corners[i] = on
			}
		}
	}
	return corners
}
