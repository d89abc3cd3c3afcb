package collider

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

// planeBox is what a plane's collider fills of the unit cube: a little below its surface.
var planeBox = Box{mgl64.Vec3{-0.5, -mesh.PlaneDepth, -0.5}, mgl64.Vec3{0.5, 0, 0.5}}

var (
	cube     = hullOfShape(Cube, world.Box)
	cylinder = hullOfShape(Cylinder, world.Cylinder)

	shapePieces = map[world.Shape][]Piece{
		world.Box:       whole(cube),
		world.Lettering: whole(cube),
		world.Plane:     {fitted(cube, planeBox)},
		world.Cylinder:  whole(cylinder),
		world.Cone:      whole(hullOfShape(Hull, world.Cone)),
		world.Sphere:    whole(hullOfShape(Sphere, world.Sphere)),
		world.Ramp:      whole(hullOfShape(Hull, world.Ramp)),
		world.Gable:     whole(hullOfShape(Hull, world.Gable)),
		world.Stairs:    treads(),
		world.Arch:      arch(),
	}
	// hullsOfShapes holds those that are not convex already.
	hullsOfShapes = map[world.Shape][]Piece{world.Stairs: whole(hullOfShape(Hull, world.Stairs)), world.Arch: whole(cube)}

	// stairSlope runs through the middle of each tread.
	stairSlope = whole(extruded(0, [][2]float64{{0.5 + halfTread, -0.5}, {-0.5 + halfTread, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}))
)

const halfTread = 0.5 / mesh.StairSteps

func whole(f *Form) []Piece { return []Piece{{f, mgl64.Ident4()}} }

func hullOfShape(kind Kind, shape world.Shape) *Form {
	drawn, _ := mesh.Shape(string(shape))
	return hullOf(kind, positions(drawn))
}

func positions(m *mesh.Mesh) []mgl64.Vec3 {
	points := make([]mgl64.Vec3, len(m.Vertices))
	for i := range points {
		p := m.Vertices[i].Position
		points[i] = mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	return points
}

// extruded stretches a convex profile across the unit cube, along X or Z. The profile gives the other of them, and Y.
func extruded(axis int, profile [][2]float64) *Form {
	var points []mgl64.Vec3
	for _, at := range profile {
		for _, side := range []float64{-0.5, 0.5} {
			point := mgl64.Vec3{at[0], at[1], at[0]}
			point[axis] = side
			points = append(points, point)
		}
	}
	return hullOf(Hull, points)
}

func treads() (pieces []Piece) {
	const step = 1.0 / mesh.StairSteps
	for i := range mesh.StairSteps {
		near := 0.5 - float64(i)*step
		pieces = append(pieces, fitted(cube, Box{mgl64.Vec3{-0.5, -0.5, near - step}, mgl64.Vec3{0.5, float64(i+1)*step - 0.5, near}}))
	}
	return pieces
}

// arch is two pillars and the wedges that follow the curve between them.
func arch() []Piece {
	const wedges, inner = 8, mesh.ArchHalfWidth
	pieces := []Piece{
		fitted(cube, Box{mgl64.Vec3{-0.5, -0.5, -0.5}, mgl64.Vec3{-inner, 0.5, 0.5}}),
		fitted(cube, Box{mgl64.Vec3{inner, -0.5, -0.5}, mgl64.Vec3{0.5, 0.5, 0.5}}),
	}
	curve := func(i int) [2]float64 {
		sin, cos := math.Sincos(math.Pi * float64(i) / wedges)
		return [2]float64{-inner * cos, mesh.ArchSpring + (mesh.ArchCrown-mesh.ArchSpring)*sin}
	}
	for i := range wedges {
		from, to := curve(i), curve(i+1)
		pieces = append(pieces, whole(extruded(2, [][2]float64{from, to, {to[0], 0.5}, {from[0], 0.5}}))...)
	}
	return pieces
}

// letterings remembers the forms of recent texts.
var letterings = struct {
	sync.Mutex
	byText map[string][]Piece
}{byText: map[string][]Piece{}}

func letteringPieces(text string) []Piece {
	const most = 1024
	letterings.Lock()
	defer letterings.Unlock()
	pieces, known := letterings.byText[text]
	if !known {
		if len(letterings.byText) == most {
			clear(letterings.byText)
		}
		pieces = meshOf([]*mesh.Mesh{mesh.Lettering(text)})
		letterings.byText[text] = pieces
	}
	return pieces
}
