package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// coarseShape is a round shape with sixteen sides. Recorded drills depend on which way each side turns the traveler.
type coarseShape struct {
	pieces []Piece
	// inset is the share of the shape's size, along each axis, by which it can lie inside what is drawn.
	inset mgl64.Vec3
}

var coarseShapes = map[world.Shape]coarseShape{
	world.Cylinder: {lathed([][2]float64{{0.5, -0.5}, {0.5, 0.5}}), mgl64.Vec3{0.01, 0, 0.01}},
	world.Cone:     {lathed([][2]float64{{0.5, -0.5}, {0.005, 0.5}}), mgl64.Vec3{0.01, 0, 0.01}},
	world.Sphere:   {lathed(meridian(-80, -55, -28, 0, 28, 55, 80)), mgl64.Vec3{0.024, 0.015, 0.024}},
}

// coarsePieces returns nil for a shape that is not round, or that a matrix makes too large for sixteen sides.
func coarsePieces(shape world.Shape, matrix mgl64.Mat4) []Piece {
	const deepest = 0.1
	coarse := coarseShapes[shape]
	for axis, share := range coarse.inset {
		if share*matrix.Col(axis).Len() > deepest {
			return nil
		}
	}
	return coarse.pieces
}

// lathed turns a convex profile of radii and heights round Y.
func lathed(profile [][2]float64) []Piece {
	const sides = 16
	var points []mgl64.Vec3
	for _, at := range profile {
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			points = append(points, mgl64.Vec3{at[0] * cos, at[1], at[0] * sin})
		}
	}
	return whole(hullOf(Hull, points))
}

func meridian(latitudes ...float64) (profile [][2]float64) {
	for _, latitude := range latitudes {
		sin, cos := math.Sincos(mgl64.DegToRad(latitude))
		profile = append(profile, [2]float64{cos / 2, sin / 2})
	}
	return profile
}
