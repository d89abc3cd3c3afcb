package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
)

// Walls returns how far a ray gets, up to a limit, and the normal of what stops it.
type Walls func(ray Ray, limit float64) (distance float64, normal mgl64.Vec3)

// boom is the line from the traveler's head back to the follow camera.
type boom struct {
	head       mgl64.Vec3
	yaw, pitch float64
	// radius is the gap that the eye keeps from walls.
	radius float64
	walls  Walls
}

func (b boom) along(yaw, pitch float64) mgl64.Vec3 {
	return projection.Heading(b.yaw+yaw, b.pitch+pitch).Mul(-1)
}

// deflection returns the yaw and pitch that would push the end of a boom of some length out of the wall that it
// meets. They level off, to keep the traveler near the middle of the picture.
func (b boom) deflection(length float64) mgl64.Vec2 {
	const most = 16
	reach, normal := b.sweep(length+b.radius, 1.25*b.radius)
	depth := (length + b.radius - reach) * math.Abs(normal.Dot(b.along(0, 0)))
	angle := most * math.Tanh(mgl64.RadToDeg(depth/length)/most)
	return mgl64.Vec2{normal.Dot(projection.Heading(b.yaw-90, 0)), normal.Dot(b.along(0, 90))}.Mul(angle)
}

// free returns how far the eye can go, up to a limit.
func (b boom) free(limit float64) float64 {
	reach, _ := b.sweep(limit+b.radius, b.radius)
	return max(reach-b.radius, 0)
}

// sweep casts a bundle of parallel rays along the boom, so that a wall met at a shallow angle is found a radius away.
func (b boom) sweep(limit, radius float64) (reach float64, normal mgl64.Vec3) {
	const rays = 8
	back, side, up := b.along(0, 0), projection.Heading(b.yaw+90, 0), b.along(0, 90)
	reach, normal = b.walls(Ray{b.head, back}, limit)
	for i := range rays {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / rays)
		outwards := side.Mul(cos).Add(up.Mul(sin))
		// A ray must not start beyond a wall that the head is close to.
		room, _ := b.walls(Ray{b.head, outwards}, 2*radius)
		if distance, facing := b.walls(Ray{b.head.Add(outwards.Mul(room / 2)), back}, reach); distance < reach {
			reach, normal = distance, facing
		}
	}
	return reach, normal
}

// preferred shortens a length for walls that are about to cross the boom, such as the sides and the lintel of a
// doorway, so that the eye is nearly there when it has to be. Walls that run along the boom do not count.
func (b boom) preferred(length float64) float64 {
	const step, widest = 6.0, 48.0
	back, shortest := b.along(0, 0), length
	for angle := step; angle < widest; angle += step {
		for _, way := range [...]mgl64.Vec3{b.along(-angle, 0), b.along(angle, 0), b.along(0, angle)} {
			if distance, normal := b.walls(Ray{b.head, way}, length); distance < length {
				facing, nearness := normal.Dot(back), 1-angle*angle/(widest*widest)
				shortest = min(shortest, length-(length-distance*way.Dot(back))*nearness*min(2*facing*facing, 1))
			}
		}
	}
	return shortest
}
