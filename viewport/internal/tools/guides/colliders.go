package guides

import (
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

const (
	// mostEdges is how many edges stand for one object, and mostLines how many for all of them.
	mostEdges, mostLines = 6000, 60000
	// quickTriangles is the size of model whose collider is built within a frame.
	quickTriangles = 5000
)

var (
	roleColors = map[collider.Role]presentation.RGB{
		collider.Solid: {0.15, 0.9, 0.45}, collider.PropPart: {1, 0.35, 0.08}, collider.Trigger: {0.85, 0.2, 1},
	}
	cutColor  = presentation.RGB{1, 0.45, 0.1}
	walkColor = presentation.RGB{0.15, 0.55, 1}
)

// Collider adds the solids that the simulation builds for an object. It reports false while a large model's are
// still being worked out.
func (l *Lines) Collider(place *world.Place, o *world.Object, assets projection.Library) (ready bool) {
	role, matrix := collider.RoleOf(place, o), place.WorldMatrix(o.ID)
	color, shown := roleColors[role]
	if !shown || len(*l) >= mostLines {
		return true
	}
	var model *mesh.Model
	if o.Model != "" && assets != nil {
		model, _, _ = assets.Model(string(o.Model)) // One that fails to load collides as its placeholder.
	}
	edges, ready := wireframe(o, role, model)
	l.edges(color, edges, matrix)
	l.edges(walkColor, collider.Wireframe(collider.WalkPieces(o, role, mgl64.Ident4()), mostEdges), matrix)
	return ready
}

func (l *Lines) edges(color presentation.RGB, edges [][2]mgl64.Vec3, matrix mgl64.Mat4) {
	for _, edge := range edges {
		l.add(color, collider.Apply(matrix, edge[0]), collider.Apply(matrix, edge[1]))
	}
}

// pendingEdges is nil until a wireframe has been built.
type pendingEdges = atomic.Pointer[[][2]mgl64.Vec3]

// wireframes holds a *pendingEdges for each collider of a model.
var wireframes weakmap.Map[mesh.Model, *sync.Map]

// wireframe returns an object's collider in its own frame.
func wireframe(o *world.Object, role collider.Role, model *mesh.Model) (edges [][2]mgl64.Vec3, ready bool) {
	build := func() *[][2]mgl64.Vec3 {
		return new(collider.Wireframe(collider.Pieces(o, role, mgl64.Ident4(), model), mostEdges))
	}
	if model == nil {
		return *build(), true
	}
	entry, begun := wireframes.Get(model, func() *sync.Map { return new(sync.Map) }).LoadOrStore(collider.Chosen(o, role, model), new(pendingEdges))
	pending := entry.(*pendingEdges)
	switch {
	case begun:
	case triangles(model) <= quickTriangles:
		pending.Store(build())
	default:
		go func() { pending.Store(build()) }()
	}
	if built := pending.Load(); built != nil {
		return *built, true
	}
	return nil, false
}

func triangles(model *mesh.Model) (count int) {
	for _, part := range model.Parts {
		count += len(part.Mesh.Indices) / 3
	}
	return count
}

// Cut adds the edges of a shape that cuts its parent.
func (l *Lines) Cut(place *world.Place, o *world.Object) {
	const mostCutEdges = 200
	l.edges(cutColor, collider.Wireframe(collider.Pieces(o, collider.Solid, mgl64.Ident4(), nil), mostCutEdges), place.WorldMatrix(o.ID))
}
