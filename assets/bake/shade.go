package bake

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

const (
	// gpuPoints is how many texels of a model a GPU is given at once.
	gpuPoints = 1 << 15
	// slopeStep is how far, in texels, the height is sampled again to find its slope.
	slopeStep = 0.5
)

// spot is the point of a face that one texel shows.
type spot struct {
	*face
	x, y  float64
	texel *wgsl.Texel
}

// shadeFaces evaluates the recipe at every covered texel, and pads the rest.
func (j *job) shadeFaces(ctx context.Context, program *surface.Program, l *layout) (*mapSet, error) {
	baked, samples := j.newMapSet(l.size, 0), 1
	if baked.occluded = j.recipe.Outputs.Occlusion != ""; j.recipe.Outputs.Height != "" {
		samples = 3
	}
	if err := j.shadeRows(ctx, program, l.size, gpuPoints/l.size, func(e evaluator, from, to int) error {
		spots := l.spots(baked, from, to)
		points := make([]surface.Inputs, 0, samples*len(spots))
		var framed surface.Inputs
		for i, s := range spots {
			if i == 0 || s.face != spots[i-1].face {
				framed = s.framed(j.Size)
			}
			for _, step := range [][2]float64{{}, {slopeStep, 0}, {0, slopeStep}}[:samples] {
				points = append(points, j.inputsAt(s.face, framed, s.x+step[0], s.y+step[1]))
			}
		}
		surfaces, err := e.Points(points)
		for i := 0; err == nil && i < len(spots); i++ {
			spots[i].store(surfaces[i*samples:][:samples], j.Size)
		}
		return err
	}); err != nil {
		return nil, err
	}
	j.texelWidth = meanTexelWidth(l.faces, l.size)
	l.pad(func(to, from int) { baked.texels[to] = baked.texels[from] })
	baked.findPeaks()
	return baked, nil
}

func (l *layout) spots(baked *mapSet, from, to int) (spots []spot) {
	for i := from * l.size; i < to*l.size; i++ {
		if l.owners[i] == 0 {
			continue
		}
		f := &l.faces[l.owners[i]-1]
		// The texel's centre, in the repeat of the maps where the face lies.
		x, y := f.inside(float64(f.left+wrap(i%l.size-f.left, l.size))+0.5, float64(f.top+wrap(i/l.size-f.top, l.size))+0.5)
		spots = append(spots, spot{f, x, y, &baked.texels[i]})
	}
	return spots
}

// store takes the surface at the spot and, if it has a height, a step along u and along v.
func (s spot) store(surfaces []surface.Surface, size int) {
	_, world := s.pointAt(s.x, s.y)
	own, along := surfaces[0], s.chartGradients()
	if len(surfaces) > 1 {
		rise := mgl32.Vec2{surfaces[1].Height - own.Height, surfaces[2].Height - own.Height}
		own.Normal = bump(own.Normal, along, rise.Mul(float32(size)/slopeStep))
	}
	own.Normal = unitOr(tangentFrame(world.Normal, along).Transpose().Mul3x1(own.Normal), flatNormal)
	*s.texel = wgsl.TexelOf(&own)
}

// meanTexelWidth returns the side, in metres, of a texel of the mean area.
func meanTexelWidth(faces []face, size int) float64 {
	var metres, charted float64
	for i := range faces {
		along, area := faces[i].chartGradients(), math.Abs(faces[i].sides.Det())
		metres, charted = metres+area*float64(along[0].Cross(along[1]).Len()), charted+area
	}
	return max(math.Sqrt(metres/charted)/float64(size), 1e-9)
}

// inputsAt completes a face's framed inputs with what a recipe knows of one point.
func (j *job) inputsAt(f *face, in surface.Inputs, x, y float64) surface.Inputs {
	local, world := f.pointAt(x, y)
	in.LocalPosition, in.WorldPosition, in.Size, in.Time = local.Position, world.Position, f.size, j.Time
	in.LocalNormal, in.Normal, in.View = local.Normal, f.mappedNormal(&local, world.Normal, x, y), world.Normal
	in.UV, in.UV2 = [3]float32{local.UV[0][0], local.UV[0][1]}, [3]float32{local.UV[1][0], local.UV[1][1]}
	setIncoming(&in, f.incoming, &local)
	return in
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
