package expand

import (
	"fmt"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/content/expand/internal/csg"
	"github.com/atelier/atelier/internal/memo"
	"github.com/atelier/atelier/world"
)

// mostSolids is the most convex pieces in a collider. A shape that would need more collides as its triangles.
const mostSolids = 512

// form is a shape with its settings.
type form struct {
	shape world.Shape
	steps int
	// bevel is a share of each side's length.
	bevel mgl64.Vec3
}

// cut is a form within the cut object's frame.
type cut struct {
	form
	matrix mgl64.Mat4
}

// shapePlan is all that a shape's geometry depends on.
type shapePlan struct {
	form
	cuts []cut
}

type madeShape struct {
	// geometry is nil where the built-in shape serves.
	geometry *built.Geometry
	// refusals is keyed by the positions of the cuts that were not made.
	refusals map[int]error
}

// madeShapes spares the instances of a prefab, and the several caches of one process, from each doing the same work.
var madeShapes = memo.Cache[string, madeShape]{Limit: 256}

func (p shapePlan) remembered() madeShape { return madeShapes.Get(fmt.Sprint(p), p.make) }

func (p shapePlan) make() madeShape {
	made, shape := madeShape{refusals: map[int]error{}}, p.mesh()
	pieces, walk := p.solids()
	cells := pieces
	if p.shape == world.Plane {
		cells = nil
	}
	body := csg.NewBody(shape, cells)
	for i, c := range p.cuts {
		if err := body.Cut(c.convex().Under(c.matrix)); err != nil {
			made.refusals[i] = err
		}
	}
	if len(body.Cutters()) > 0 {
		shape = body.Mesh()
	} else if p.bevel == (mgl64.Vec3{}) && (p.steps == 0 || p.steps == mesh.StairSteps) {
		return made
	}
	hashed, err := mesh.Intern(shape)
	if err != nil {
		for i := range p.cuts {
			made.refusals[i] = csg.ErrNothingLeft
		}
		return made
	}
	solids := built.Solids{Pieces: carved(pieces, body.Cutters()), Walk: carved(walk, body.Cutters())}
	made.geometry = built.New([]built.Surface{{Mesh: hashed, TwoSided: p.shape == world.Plane}}, solids)
	return made
}

func carved(pieces, cutters []csg.Convex) (solids []built.Convex) {
	pieces, _ = csg.Carve(pieces, cutters, mostSolids)
	for _, piece := range pieces {
		points, triangles := piece.Outline()
		solids = append(solids, built.Convex{Points: points, Triangles: triangles})
	}
	return solids
}

func (f form) mesh() *mesh.Mesh {
	switch {
	case f.shape == world.Stairs:
		return mesh.Stairs(f.steps)
	case f.bevel != mgl64.Vec3{}:
		return mesh.BevelledBox(f.bevel)
	}
	shape, _ := mesh.Shape(string(f.shape))
	return shape
}

// convexShapes holds a csg.Convex for each plain shape that has been asked for.
var convexShapes sync.Map

func (f form) convex() csg.Convex {
	if f.bevel != (mgl64.Vec3{}) {
		return csg.ConvexOf(f.mesh())
	}
	known, found := convexShapes.Load(f.shape)
	if !found {
		known, _ = convexShapes.LoadOrStore(f.shape, csg.ConvexOf(f.mesh()))
	}
	convex, _ := known.(csg.Convex)
	return convex
}

// solids returns the convex pieces of the uncut form, and any that the traveler meets in their place.
func (f form) solids() (pieces, walk []csg.Convex) {
	type v = mgl64.Vec3
	switch f.shape {
	case world.Plane:
		return []csg.Convex{csg.Box(v{-0.5, -mesh.PlaneDepth, -0.5}, v{0.5, 0, 0.5})}, nil
	case world.Stairs:
		step := 1 / float64(max(f.steps, 1))
		for i := range f.steps {
			near := 0.5 - float64(i)*step
			pieces = append(pieces, csg.Box(v{-0.5, -0.5, near - step}, v{0.5, float64(i+1)*step - 0.5, near}))
		}
		// The slope runs through the middle of each tread.
		foot := v{0, -0.5, 0.5 + step/2}
		return pieces, []csg.Convex{csg.Box(v{-0.5, -0.5, -0.5}, v{0.5, 0.5, foot[2]}).Behind(foot, v{0, 1, 1})}
	case world.Arch:
		const inner = mesh.ArchHalfWidth
		pieces = []csg.Convex{csg.Box(v{-0.5, -0.5, -0.5}, v{-inner, 0.5, 0.5}), csg.Box(v{inner, -0.5, -0.5}, v{0.5, 0.5, 0.5})}
		curve := func(i int) v {
			sin, cos := math.Sincos(math.Pi * float64(i) / mesh.ArchSegments)
			return v{-inner * cos, mesh.ArchSpring + (mesh.ArchCrown-mesh.ArchSpring)*sin, 0}
		}
		for i := range mesh.ArchSegments {
			from, to := curve(i), curve(i+1)
			pieces = append(pieces, csg.Box(v{from[0], -0.5, -0.5}, v{to[0], 0.5, 0.5}).Behind(from, to.Sub(from).Cross(v{0, 0, 1})))
		}
		return pieces, nil
	}
	return []csg.Convex{f.convex()}, nil
}
