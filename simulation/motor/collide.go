package motor

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

const (
	radius = state.TravelerRadius
	// skin keeps a wall that is only brushed from counting as a floor or a ceiling, and the reverse.
	skin = 0.01
	// stride is the farthest move between two looks for walls: less than the radius, so nothing is skipped.
	stride      = 0.1
	mostStrides = 64
	pushRounds  = 4
)

// Surroundings is what is within the traveler's Reach.
type Surroundings struct {
	// Obstacles are resolved in order, so the later ones win a squeeze.
	Obstacles []Obstacle
	Terrain   *world.Terrain
}

// Obstacle is one solid. Mover names the object that moves it, if any, and Velocity is that object's.
type Obstacle struct {
	Solid    *collider.Solid
	Mover    string
	Velocity mgl64.Vec2
}

type mover struct {
	*Traveler
	Surroundings
	stepHeight float64
}

type footing struct {
	height  float64
	support string
}

func (m *mover) spot() mgl64.Vec2 { return collider.Ground(m.Position) }

func (m *mover) shift(by mgl64.Vec2) { m.Position = m.Position.Add(collider.Raised(by, 0)) }

func (m *mover) stand(on footing) {
	m.Position[1], m.Velocity[1], m.Grounded, m.Support = on.height, 0, true, on.support
}

// walk moves across the ground plane in short strides, following the floor.
func (m *mover) walk(travel mgl64.Vec2) {
	strides := min(max(math.Ceil(travel.Len()/stride), 1), mostStrides)
	travel = Limit(travel.Mul(1/strides), 2*stride)
	for range int(strides) {
		before := *m.Traveler
		m.shift(travel)
		// Rising first keeps a slope from being met as a wall.
		m.Position[1] = max(m.Position[1], m.floor(m.stepHeight).height)
		passable := (m.pushOut() || !m.wedgedSince(before)) && m.leaveSteepTerrain()
		m.followFloor()
		noHeadroom := m.Position[1] > before.Position[1] && m.Position[1]+state.TravelerHeight-skin > m.ceiling(before.Position[1])
		if !passable || noHeadroom {
			*m.Traveler = before
			m.Velocity[0], m.Velocity[2] = 0, 0
			return
		}
	}
}

// wall returns the way out of an obstacle and how deep the traveler is in it, above step height.
func (m *mover) wall(o Obstacle) (outward mgl64.Vec2, depth float64) {
	outline := o.Solid.Slice(m.Position[1]+m.stepHeight, m.Position[1]+state.TravelerHeight-2*skin)
	if outline == nil {
		return outward, 0
	}
	outward, gap := outline.Gap(m.spot())
	return outward, radius - gap
}

func (m *mover) buried() bool {
	for _, o := range m.Obstacles {
		if _, depth := m.wall(o); depth > radius {
			return true
		}
	}
	return false
}

// pushOut moves the traveler out of the walls, and reports whether it is sure that they are all left.
func (m *mover) pushOut() bool {
	for range pushRounds {
		free := true
		for _, o := range m.Obstacles {
			outward, depth := m.wall(o)
			if depth <= 1e-9 {
				continue
			}
			free = false
			// A mover shoves by less than the radius at a time, so it cannot force the traveler through a wall.
			if o.Mover != "" {
				depth = min(depth, radius-stride-skin)
			}
			m.shift(outward.Mul(min(depth, radius)))
			m.deflect(outward, max(o.Velocity.Sub(m.Drift).Dot(outward.Mul(-1)), 0))
		}
		if free {
			return true
		}
	}
	return false
}

// wedgedSince reports whether a move has taken the traveler deeper between fixed walls too close to pass.
func (m *mover) wedgedSince(before Traveler) bool {
	earlier := mover{Traveler: &before, Surroundings: m.Surroundings, stepHeight: m.stepHeight}
	return m.squeeze() > max(earlier.squeeze(), skin)+1e-9
}

func (m *mover) squeeze() (deepest float64) {
	for _, o := range m.Obstacles {
		if o.Mover == "" {
			_, depth := m.wall(o)
			deepest = max(deepest, depth)
		}
	}
	return deepest
}

// deflect takes away the speed into a surface, down to that at which the surface gives way.
func (m *mover) deflect(outward mgl64.Vec2, givingWay float64) {
	if into := -collider.Ground(m.Velocity).Dot(outward) - givingWay; into > 0 {
		m.Velocity = m.Velocity.Add(collider.Raised(outward.Mul(into), 0))
	}
}

func (m *mover) followFloor() {
	floor := m.floor(m.stepHeight)
	switch {
	case m.Grounded && floor.height >= m.Position[1]-m.stepHeight:
		m.stand(floor)
	case m.Grounded:
		m.Grounded, m.Support = false, ""
	case floor.height > m.Position[1]:
		m.Position[1] = floor.height
	}
}

// floor returns the highest footing whose surface is at most reach above the feet.
func (m *mover) floor(reach float64) footing {
	best := footing{height: math.Inf(-1)}
	if height, normal, inside := m.terrain(); inside && normal[1] >= collider.WalkableNormal && height <= m.Position[1]+reach {
		best.height = height
	}
	for _, o := range m.Obstacles {
		height, distance, found := o.Solid.Floor(m.spot(), radius-skin)
		if !found || height > m.Position[1]+reach {
			continue
		}
		// The rounded foot rolls over an edge instead of hopping onto it.
		if distance > 0 {
			height -= radius - math.Sqrt(radius*radius-distance*distance)
		}
		if height > best.height || (height == best.height && o.Mover != "") {
			best = footing{height, o.Mover}
		}
	}
	return best
}

// ceiling returns the lowest underside above the head of a traveler whose feet are at a height.
func (m *mover) ceiling(feet float64) float64 {
	lowest := math.Inf(1)
	for _, o := range m.Obstacles {
		if height, found := o.Solid.Ceiling(m.spot(), radius-skin); found && height >= feet+state.TravelerHeight-3*skin {
			lowest = min(lowest, height)
		}
	}
	return lowest
}

// riseWithin cuts a lift short at a ceiling, which would otherwise be met as a wall and throw the traveler out.
func (m *mover) riseWithin(lift float64) float64 {
	if lift <= 0 {
		return lift
	}
	return min(lift, max(m.ceiling(m.Position[1])-state.TravelerHeight-m.Position[1], 0))
}

// fly moves up or down. Floors and ceilings are sought along the whole way, so no speed passes one.
func (m *mover) fly() {
	speed := m.Velocity[1]
	m.Velocity[1] = max(speed-Gravity*dt, -FastestFall)
	from := m.Position[1]
	to := from + (speed+m.Velocity[1])/2*dt
	if to > from {
		if highest := m.ceiling(from) - state.TravelerHeight; to > highest {
			to, m.Velocity[1] = max(highest, from), 0
		}
		m.Position[1] = to
		return
	}
	if floor := m.floor(m.stepHeight); floor.height >= to {
		m.stand(floor)
		return
	}
	before := *m.Traveler
	m.Position[1] = to
	m.slideDownTerrain(from)
	if !m.pushOut() && m.wedgedSince(before) {
		// Between two steep solids there is no further down, so the crease is stood in.
		*m.Traveler = before
		m.stand(footing{height: from})
	}
}

func (m *mover) terrain() (height float64, normal mgl64.Vec3, inside bool) {
	if m.Terrain == nil {
		return 0, normal, false
	}
	if height, inside = m.Terrain.HeightAt(m.Position[0], m.Position[2]); inside {
		normal = mgl64.Vec3(m.Terrain.NormalAt(m.Position[0], m.Position[2]))
	}
	return height, normal, inside
}

// leaveSteepTerrain moves feet that are inside a steep slope out of it, and reports whether they are
// now somewhere that can be walked to.
func (m *mover) leaveSteepTerrain() bool {
	for range pushRounds {
		height, normal, inside := m.terrain()
		depth := height - m.Position[1]
		if !inside || depth <= skin {
			return true
		}
		if normal[1] >= collider.WalkableNormal {
			return depth <= m.stepHeight
		}
		downhill := collider.Ground(normal).Normalize()
		m.shift(downhill.Mul(min(depth*normal[1]/collider.Ground(normal).Len(), radius-stride)))
		m.deflect(downhill, 0)
	}
	return false
}

func (m *mover) slideDownTerrain(from float64) {
	if height, _, inside := m.terrain(); !inside || height <= m.Position[1] || height > from+m.stepHeight {
		return
	}
	free := m.leaveSteepTerrain()
	switch height, normal, inside := m.terrain(); {
	case !inside || height <= m.Position[1]:
	case normal[1] >= collider.WalkableNormal:
		m.stand(footing{height: height})
	case !free && height >= from-skin:
		// Between two steep slopes there is no further down, so the crease is stood in.
		m.stand(footing{height: height})
	case !free:
		m.Position[1] = height
	}
}
