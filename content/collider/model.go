package collider

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/world"
)

// modelForms is a model's colliders, each built when it is first asked for. It must not point to the model.
type modelForms struct {
	sync.Mutex
	box        *Box
	byCollider map[world.Collider][]Piece
}

var models weakmap.Map[mesh.Model, *modelForms]

func formsOf(model *mesh.Model) *modelForms {
	return models.Get(model, func() *modelForms { return &modelForms{byCollider: map[world.Collider][]Piece{}} })
}

func skinned(model *mesh.Model) bool {
	return slices.ContainsFunc(model.Parts, func(part mesh.Part) bool { return len(part.Joints) > 0 })
}

func boxOf(bounds mesh.Bounds) Box { return Box{bounds.Min, bounds.Max} }

func (m *modelForms) bounds(model *mesh.Model) Box {
	m.Lock()
	defer m.Unlock()
	if m.box == nil {
		m.box = new(boxOf(model.Bounds()))
	}
	return *m.box
}

func (m *modelForms) pieces(model *mesh.Model, collider world.Collider) []Piece {
	box := m.bounds(model)
	m.Lock()
	defer m.Unlock()
	pieces, built := m.byCollider[collider]
	if built {
		return pieces
	}
	switch collider {
	case world.MeshCollider:
		pieces = meshOf(atRest(model))
	case world.HullCollider:
		pieces = []Piece{hullAround(atRest(model)...)}
	case HullsCollider:
		for _, part := range atRest(model) {
			pieces = append(pieces, hullAround(part))
		}
	case world.PartsCollider:
		for _, bounds := range model.PartBounds() {
			pieces = append(pieces, fitted(cube, boxOf(bounds)))
		}
	case world.CylinderCollider:
		pieces = []Piece{fitted(cylinder, box)}
	default:
		pieces = []Piece{fitted(cube, box)}
	}
	m.byCollider[collider] = pieces
	return pieces
}

// atRest returns a model's parts as they are drawn with no clip playing.
func atRest(model *mesh.Model) (parts []*mesh.Mesh) {
	for i, pose := range model.Pose("", 0) {
		geometry := model.Parts[i].Mesh
		if pose.Mirrored {
			geometry = geometry.Mirrored()
		}
		if geometry = geometry.Skinned(pose.Palette); pose.Matrix != mgl64.Ident4() {
			geometry = geometry.Transformed(pose.Matrix)
		}
		if len(geometry.Indices) > 0 {
			parts = append(parts, geometry)
		}
	}
	return parts
}

func boxAround(parts []*mesh.Mesh) Box {
	box := EmptyBox()
	for _, part := range parts {
		box = box.Union(boxOf(mesh.BoundsOf(part.Vertices)))
	}
	return box
}

// hullAround stretches the points to the unit cube first, so that a tolerance means the same in any model.
func hullAround(parts ...*mesh.Mesh) Piece {
	if len(parts) == 0 {
		return fitted(cube, Box{})
	}
	piece := fitted(cube, boxAround(parts))
	var points []mgl64.Vec3
	inverse := inverseOfFit(piece.Matrix)
	for _, part := range parts {
		for _, point := range positions(part) {
			points = append(points, Apply(inverse, point))
		}
	}
	// Points with no volume keep their box.
	if hull := hullOf(Hull, points); hull != nil {
		piece.Form = hull
	}
	return piece
}

// inverseOfFit inverts a matrix that only scales and moves, however small its determinant.
func inverseOfFit(fit mgl64.Mat4) mgl64.Mat4 {
	return mgl64.Scale3D(1/fit[0], 1/fit[5], 1/fit[10]).Mul4(mgl64.Translate3D(-fit[12], -fit[13], -fit[14]))
}

// meshOf joins parts into one surface. It is brought to a usual size, since Jolt drops triangles by their area.
func meshOf(parts []*mesh.Mesh) []Piece {
	const usualSize = 128
	box := boxAround(parts)
	size := box.Size()
	scale := max(size[0], size[1], size[2]) / usualSize
	if box.Empty() || !(scale > 0) {
		return nil
	}
	fit := mgl64.Translate3D(box.Center().Elem()).Mul4(mgl64.Scale3D(scale, scale, scale))
	inverse := inverseOfFit(fit)
	var points [][3]float32
	var triangles []uint32
	// Vertices that a seam has split are joined again, or props would trip on every seam.
	joined := map[[3]float32]uint32{}
	for _, part := range parts {
		renumbered := make([]uint32, len(part.Vertices))
		for i, position := range positions(part) {
			point := narrow(Apply(inverse, position))
			index, known := joined[point]
			if !known {
				index, points = uint32(len(points)), append(points, point)
				joined[point] = index
			}
			renumbered[i] = index
		}
		for _, corner := range part.Indices {
			triangles = append(triangles, renumbered[corner])
		}
	}
	return []Piece{{newForm(Mesh, points, triangles), fit}}
}
