package bake

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// gpuTexels is how many texels of a tile a GPU is given at once.
const gpuTexels = 1 << 19

// bakeTile bakes a flat square. Its inputs follow from its corners', so a GPU is sent only those.
func (j *job) bakeTile(ctx context.Context, square *piece) (*mapSet, error) {
	whole, err := rasterize(ctx, []*piece{square}, 1)
	if err != nil {
		return nil, err
	}
	if len(whole.faces) == 0 {
		return nil, fmt.Errorf("the %s has no UVs", square.name)
	}
	f := &whole.faces[0]
	corner := func(u, v float64) surface.Inputs { return j.inputsAt(f, f.framed(j.Size), u, v) }
	grid := &wgsl.Grid{Size: j.Size, Border: 1, Plane: surface.Plane{Origin: corner(0, 0), Across: corner(1, 0), Down: corner(0, 1)}}
	program := j.compileTile(grid.Plane)
	if maps := square.incoming.Maps(); slices.ContainsFunc(maps[:], func(texture **mesh.Texture) bool { return *texture != nil }) {
		layout, err := rasterize(ctx, []*piece{square}, j.Size)
		if err != nil {
			return nil, err
		}
		return j.shadeFaces(ctx, program, layout)
	}
	// The border gives the texels at the edges their neighbours.
	baked := j.newMapSet(j.Size, grid.Border)
	stride := baked.stride()
	if err := j.shadeRows(ctx, program, stride, gpuTexels/stride, func(e evaluator, from, to int) error {
		return e.Rows(grid, from, baked.texels[from*stride:to*stride])
	}); err != nil {
		return nil, err
	}
	j.texelWidth, baked.occluded = meanTexelWidth(whole.faces, j.Size), j.recipe.Outputs.Occlusion != ""
	baked.findPeaks()
	return baked, baked.bendNormals(ctx, grid.Origin.Normal, f.chartGradients())
}

// compileTile makes the recipe's patterns repeat with the tile, if that is wanted.
func (j *job) compileTile(tile surface.Plane) *surface.Program {
	if !j.Seamless {
		return surface.Compile(j.recipe)
	}
	program, tiling := surface.CompileTiled(j.recipe, tile, j.Parameters, j.Images)
	j.stretched = tiling.Stretched
	for _, seam := range tiling.Seams {
		j.warnings = append(j.warnings, fmt.Sprintf("nodes.%s: the tile has a seam, because %s", seam.Node, seam.Reason))
	}
	return program
}

// bendNormals tilts each normal by the slope between its neighbours, and turns it into tangent space.
func (s *mapSet) bendNormals(ctx context.Context, geometric mgl32.Vec3, along [2]mgl32.Vec3) error {
	toTangent, stride, perStep := tangentFrame(geometric, along).Transpose(), s.stride(), float32(s.size)/2
	return inParallel(ctx, s.size, func() func(int) error {
		return func(y int) error {
			start := (y+s.border)*stride + s.border
			for i := start; i < start+s.size; i++ {
				t := s.texels
				rise := mgl32.Vec2{(t[i+1].Height - t[i-1].Height) * perStep, (t[i+stride].Height - t[i-stride].Height) * perStep}
				t[i].SetDirection(unitOr(toTangent.Mul3x1(bump(t[i].Direction(), along, rise)), flatNormal))
			}
			return nil
		}
	})
}
