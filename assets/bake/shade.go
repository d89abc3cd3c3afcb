package bake

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

// shade evaluates the recipe at every covered texel, a row at a time on every core.
func shade(ctx context.Context, r *surface.Recipe, l *layout, o *Options, rowDone func()) (*mapSet, error) {
	program, baked := surface.Compile(r), newMapSet(l.size)
	shaders := make([]*shader, runtime.GOMAXPROCS(0))
	var nextRow atomic.Int64
	var workers sync.WaitGroup
	for i := range shaders {
		s := &shader{Options: o, evaluator: program.Evaluator(o.Parameters, o.Images), bumpy: r.Outputs.Height != "", peaks: peaks{leastAlpha: 1}}
		shaders[i] = s
		workers.Go(func() {
			for y := int(nextRow.Add(1) - 1); y < l.size && ctx.Err() == nil; y = int(nextRow.Add(1) - 1) {
				s.row(l, y, baked)
				rowDone()
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, s := range shaders {
		baked.include(s.peaks)
	}
	baked.finishEmission()
	l.pad(baked.copyTexel)
	baked.hashImages()
	return baked, nil
}

// shader is one goroutine's part of a bake.
type shader struct {
	*Options
	evaluator *surface.Evaluator
	bumpy     bool
	peaks     peaks
}

func (s *shader) row(l *layout, y int, baked *mapSet) {
	for x := range l.size {
		owner := l.owners[y*l.size+x]
		if owner == 0 {
			continue
		}
		f := &l.faces[owner-1]
		// The texel's centre, in the repeat of the maps where the face lies.
		u, v := f.inside(float64(f.left+wrap(x-f.left, l.size))+0.5, float64(f.top+wrap(y-f.top, l.size))+0.5)
		result := s.at(f, u, v)
		s.peaks.include(peaksOf(&result))
		baked.set(y*l.size+x, &result, s.normal(f, u, v, result.Height))
	}
}

// at returns the surface at a point of the maps, faded towards the edges of a seamless tile.
func (s *shader) at(f *face, x, y float64) surface.Surface {
	if !s.Seamless {
		return s.evaluate(f, x, y)
	}
	size := float64(s.Size)
	across := func(y float64) surface.Surface {
		return fadeOut(x/size, s.evaluate(f, x, y), func() surface.Surface { return s.evaluate(f, x-size, y) })
	}
	return fadeOut(y/size, across(y), func() surface.Surface { return across(y - size) })
}

// fadeOut blends the end of a tile into what lies just before its start. A pattern that already repeats is unchanged.
func fadeOut(along float64, own surface.Surface, beforeStart func() surface.Surface) surface.Surface {
	const band = 0.2
	t := float32(min((along-(1-band))/band, 1))
	if t <= 0 {
		return own
	}
	t = t * t * (3 - 2*t)
	other := beforeStart()
	blend := func(a *float32, b float32) { *a += (b - *a) * t }
	for i := range own.Color {
		blend(&own.Color[i], other.Color[i])
		blend(&own.Emission[i], other.Emission[i])
	}
	blend(&own.Roughness, other.Roughness)
	blend(&own.Metalness, other.Metalness)
	blend(&own.Height, other.Height)
	blend(&own.Alpha, other.Alpha)
	return own
}

func (s *shader) evaluate(f *face, x, y float64) surface.Surface {
	local, world := f.pointAt(x, y)
	in := surface.Inputs{
		LocalPosition: local.Position, WorldPosition: world.Position, LocalNormal: local.Normal, Normal: world.Normal, View: world.Normal,
		Size: f.size, UV: [3]float32{local.UV[0][0], local.UV[0][1]}, Time: s.Time,
	}
	setIncoming(&in, f.incoming, &local)
	return s.evaluator.Evaluate(&in)
}

// pointAt interpolates the face's vertices. The world vertex has only a position and a normal.
func (f *face) pointAt(x, y float64) (local, world mesh.Vertex) {
	for i, weight := range f.weights(x, y) {
		w, near, far := float32(weight), &f.local.Vertices[f.corners[i]], &f.world.Vertices[f.corners[i]]
		for axis := range 3 {
			local.Position[axis] += w * near.Position[axis]
			local.Normal[axis] += w * near.Normal[axis]
			world.Position[axis] += w * far.Position[axis]
			world.Normal[axis] += w * far.Normal[axis]
		}
		for c := range 4 {
			local.Color[c] += w * near.Color[c]
			local.UV[c/2][c%2] += w * near.UV[c/2][c%2]
		}
	}
	up := mgl32.Vec3{0, 1, 0}
	local.Normal, world.Normal = unitOr(local.Normal, up), unitOr(world.Normal, up)
	return local, world
}
