package passes

import (
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/terrain"
)

// terrainInstance is the identity transform, with a rough material that receives shadows.
var terrainInstance = [gpushared.InstanceBytes / 16]vec4{{0: 1}, {1: 1}, {2: 1}, {1, 1, 1, 1}, {3: 1}, {1: 1}}

var terrainCaster = gpushared.Key{Program: casterProgram, Features: shader.ShapeOnly}

func terrainSurface(c Conditions) gpushared.Key {
	key := surfaceProgram.With(c.Features)
	key.Features |= shader.Terrain | shader.Lambert
	return key
}

// terrainData is what other features may know of the terrain.
type terrainData struct {
	*terrain.Mesh
	// texels holds [terrain.Mesh.GroundTexels].
	texels wgpu.Texture
}

// ground draws the terrain and its shadow.
type ground struct {
	terrainData
	surface, caster          wgpu.Pipeline
	vertices, instance       wgpu.Buffer
	shownIndices, allIndices wgpu.Buffer
	shown                    []uint32
	indicesPerPatch          int
}

func (*ground) required(c Conditions) []gpushared.Key {
	if c.Environment.Terrain == nil {
		return nil
	}
	return []gpushared.Key{terrainSurface(c), terrainCaster}
}

func (g *ground) prepare(f *frame) {
	if g.update(f); g.Mesh == nil {
		return
	}
	if g.Refine(&f.camera) {
		g.shown = g.Triangles(g.shown[:0])
		f.gpu.Fill(&g.shownIndices, wgpu.Indices, wgpu.Bytes(g.shown))
	}
	f.terrain, g.surface = &g.terrainData, f.pipeline(terrainSurface(f.Conditions))
	for i, paint := range g.Terrain.Colors {
		f.values.paints[i] = with(paint, 0)
	}
	if f.HasShadows() {
		g.caster = f.pipeline(terrainCaster)
		f.castersPending = f.castersPending || !ready(g.caster)
		f.casters = append(f.casters, g)
	}
}

// update follows the environment's terrain, at the cost of the rows that changed.
func (g *ground) update(f *frame) {
	source := f.Environment.Terrain
	if g.Mesh != nil && !g.Fits(source) {
		f.scene.InvalidateShadows(g.Bounds)
		g.close()
	}
	switch {
	case source == nil:
	case g.Mesh == nil:
		g.create(f.gpu, source)
		f.scene.InvalidateShadows(g.Bounds)
	case g.Terrain != source:
		change := g.Update(source)
		g.upload(f.gpu, change.FirstRow, change.Rows)
		if change.Reshaped {
			f.scene.InvalidateShadows(change.Box)
		}
	}
}

func (g *ground) create(gpu *gpushared.Device, source *presentation.Terrain) {
	side := source.Cells + 1
	g.Mesh = terrain.New(source)
	indices, perPatch := g.FullTriangles()
	g.allIndices, g.indicesPerPatch = gpu.Upload(wgpu.Indices, wgpu.Bytes(indices)), perPatch
	g.vertices = gpu.NewBuffer(wgpu.Vertices, len(wgpu.Bytes(g.Vertices)))
	g.instance = gpu.Upload(wgpu.Vertices, wgpu.BytesOf(&terrainInstance))
	g.texels = gpu.NewTexture(wgpu.TextureSpec{Width: 2 * side, Height: side, Format: wgpu.RGBA32Float, Usage: wgpu.Sampled | wgpu.Uploaded})
	g.upload(gpu, 0, side)
}

func (g *ground) upload(gpu *gpushared.Device, firstRow, rows int) {
	if side := g.Terrain.Cells + 1; rows > 0 {
		gpu.Write(g.vertices, len(wgpu.Bytes(g.Vertices[:firstRow*side])), wgpu.Bytes(g.Vertices[firstRow*side:][:rows*side]))
		gpu.WriteTexture(g.texels, wgpu.Rows{First: firstRow, Count: rows}, wgpu.Bytes(g.GroundTexels(firstRow, rows)))
	}
}

func (g *ground) declare(f *frame) {
	if len(g.shown) == 0 || !ready(g.surface) {
		return
	}
	f.opaque.add(func(pass wgpu.RenderPass) {
		g.bind(f, pass, g.surface, g.shownIndices)
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(len(g.shown)), Instances: 1})
	})
}

func (g *ground) bind(f *frame, pass wgpu.RenderPass, pipeline wgpu.Pipeline, indices wgpu.Buffer) {
	pass.Use(pipeline)
	pass.Bind(2, f.gpu.Blank(gpushared.MaterialGroup))
	pass.Bind(3, f.gpu.Blank(gpushared.RecipeGroup))
	pass.SetVertices(gpushared.VertexSlot, g.vertices)
	pass.SetVertices(gpushared.InstanceSlot, g.instance)
	pass.SetIndices(indices)
}

// casterBounds leaves out a flat terrain, which can shade nothing.
func (g *ground) casterBounds(*frame) (mesh.Bounds, bool) { return g.Bounds, g.Bounds.Size().Y() > 0 }

func (*ground) cull(*frame, int) {}

// drawShadow draws at full detail, so that a cached map does not depend on where the camera was.
func (g *ground) drawShadow(f *frame, pass wgpu.RenderPass, volume frustum.Frustum) {
	if !ready(g.caster) || g.Bounds.Size().Y() == 0 {
		return
	}
	g.bind(f, pass, g.caster, g.allIndices)
	for i := 0; i < len(g.Patches); i++ {
		first := i
		for i < len(g.Patches) && volume.Intersects(g.Patches[i].Bounds) {
			i++
		}
		if i > first {
			pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32((i - first) * g.indicesPerPatch), Instances: 1, FirstIndex: uint32(first * g.indicesPerPatch)})
		}
	}
}

func (g *ground) close() {
	release(g.vertices, g.instance, g.shownIndices, g.allIndices)
	g.texels.Release()
	*g = ground{}
}
