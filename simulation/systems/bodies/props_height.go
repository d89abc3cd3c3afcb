package bodies

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/motor"
)

const (
	// highestLip is the tallest edge that a prop slides over.
	highestLip = 0.12
	// overhang is the rim of a prop that carries no weight, so that leaning on a wall is not resting on it.
	overhang = 0.03
	// slipSpeed is how fast a prop whose middle is past an edge slides off it.
	slipSpeed = 1 + groundDrag
)

// lip returns the height up to which a collider is something that the prop rests on rather than hits.
func (b *prop) lip(c *fixture) float64 {
	lip := min(highestLip, b.height()/2)
	if c != nil && c.prop != nil {
		lip = min(lip, c.prop.height()/2)
	}
	return lip
}

// outline returns the prop's footprint where its state has it, which may be ahead of its colliders.
func (b *prop) outline() collider.Polygon {
	turn := mgl64.HomogRotate3DY(b.Turn)
	turn.SetCol(3, b.Position.Sub(collider.Apply(turn, b.origin)).Vec4(1))
	return b.prism.Outline.Under(turn)
}

// bed is what lies under a prop.
type bed struct {
	height  float64
	support string
	// corners outlines the floors that could bear it.
	corners []mgl64.Vec3
	// steep marks terrain that the prop cannot be pushed up.
	steep bool
}

// bedOf finds the highest floor under a prop, down to some depth.
func (s *System) bedOf(e *prop, depth float64) bed {
	b := e
	outline := b.outline().Inset(overhang)
	found := s.terrainUnder(outline)
	box := collider.EmptyBox()
	for _, at := range outline {
		box = box.With(collider.Raised(at, b.Position[1]-max(depth, b.width/2))).With(collider.Raised(at, b.Position[1]+highestLip))
	}
	for _, c := range s.solidsNear(box) {
		if c.carrier.MountedOn(e.Entity) {
			continue
		}
		corners := c.solid().FloorUnder(outline, nil)
		height := math.Inf(-1)
		for _, corner := range corners {
			height = max(height, corner[1])
		}
		if height > b.Position[1]+b.lip(c) {
			continue
		}
		found.corners = append(found.corners, corners...)
		if height > found.height || (height == found.height && len(corners) > 0 && c.carrier != nil) {
			found.height, found.support, found.steep = height, c.moverID(), false
		}
	}
	return found
}

func (s *System) terrainUnder(outline collider.Polygon) bed {
	found := bed{height: math.Inf(-1)}
	if s.kernel.Place().Terrain == nil {
		return found
	}
	for _, at := range append(slices.Clip(outline), outline.Center()) {
		height, inside := s.kernel.Place().Terrain.HeightAt(at[0], at[1])
		if !inside {
			continue
		}
		found.corners = append(found.corners, collider.Raised(at, height))
		if height > found.height {
			found.height, found.steep = height, s.kernel.Place().Terrain.NormalAt(at[0], at[1])[1] < collider.WalkableNormal
		}
	}
	return found
}

// findSupport notes what a new prop was authored to rest on, so that a platform carries it from the first.
func (s *System) findSupport(e *prop) {
	if under := s.bedOf(e, highestLip); under.height >= e.Position[1]-overhang {
		e.Grounded, e.Support = true, under.support
	}
}

// fall settles the height of a prop that has just moved across the ground plane.
func (s *System) fall(e *prop, before *Prop) {
	b := e
	speed := max(b.Velocity[1]-motor.Gravity*dt, -motor.FastestFall)
	drop := -(speed + b.Velocity[1]) / 2 * dt
	reach := drop
	if b.Grounded {
		reach = 2 * highestLip
	}
	under := s.bedOf(e, reach)
	if rise := under.height - b.Position[1]; before.Grounded && (rise > 4*highestLip || (under.steep && rise > stillness)) {
		b.Position, b.Turn, b.Velocity, b.Spin = before.Position, before.Turn, mgl64.Vec3{}, 0
		under = s.bedOf(e, reach)
	}
	if under.height < b.Position[1]-reach {
		b.Position[1] -= drop
		b.Velocity = collider.Raised(collider.Ground(b.Velocity).Add(b.Carry), speed)
		b.Grounded, b.Support, b.Carry = false, "", mgl64.Vec2{}
		return
	}
	b.Position[1], b.Velocity[1], b.Grounded, b.Support = under.height, 0, true, under.support
	b.slip(under)
}

// slip stands in for toppling, which an upright body cannot do.
func (b *prop) slip(under bed) {
	bearing := collider.Footprint(slices.DeleteFunc(under.corners, func(corner mgl64.Vec3) bool { return corner[1] < under.height-b.width/2 }))
	if bearing == nil {
		return
	}
	if outward, gap := bearing.Gap(collider.Ground(b.Position)); gap > overhang {
		lacking := slipSpeed - collider.Ground(b.Velocity).Dot(outward)
		b.Velocity = b.Velocity.Add(collider.Raised(outward.Mul(max(lacking, 0)), 0))
	}
}
