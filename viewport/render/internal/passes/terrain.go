package passes

import (
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/terrain"
)

// terrainInstance returns the identity transform, with a rough material that receives shadows.
func terrainInstance() [gpushared.InstanceBytes / 16]vec4 {
	return [gpushared.InstanceBytes / 16]vec4{{0: 1}, {1: 1}, {2: 1}, {1, 1, 1, 1}, {3: 1}, {1: 1}}
}

var terrainCaster = gpushared.Key{Program: casterProgram, Features: shader.ShapeOnly}

func terrainSurface(c Conditions) gpushared.Key {
	key := surfaceProgram.With(c.Features)
	key.Features |= shader.Terrain | shader.Lambert
	return key
}

// outerSurface draws the land beyond the terrain, which may fill half the picture, without lamps or shadows.
func outerSurface(c Conditions) gpushared.Key {
	c.Features &= shader.Fog | shader.Channel | shader.Multisampled
	return terrainSurface(c)
}

// PaintSurface returns the key that adds the light of a paint with a recipe to that of the terrain's plain paints.
func PaintSurface(c Conditions, recipe *gpuscene.Recipe) gpushared.Key {
	key := surfaceProgram.With(c.Features)
	key.Features |= shader.Terrain
	return Style{Recipe: recipe}.withRecipe(key, shader.Bump)
}

// terrainData is what other features may know of the terrain.
type terrainData struct {
	*terrain.Mesh
	// texels holds [terrain.Mesh.GroundTexels].
	texels wgpu.Texture
}

// ground draws the terrain, its shadow, and the land around it.
type ground struct {
	terrainData
	caster, outer wgpu.Pipeline
	// draws is the plain paints together, and then each paint that has a recipe.
	draws                           [5]groundDraw
	vertices, instances, allIndices wgpu.Buffer
	indicesPerPatch                 int
	outerVertices, outerIndices     wgpu.Buffer
	outerCount                      int
	scratch                         []uint32
}

// groundDraw is one pass over the patches in view. Its pipeline is zero when it is not drawn.
type groundDraw struct {
	pipeline wgpu.Pipeline
	recipe   *gpuscene.Recipe
	indices  wgpu.Buffer
	count    int
	// current is set while indices holds the patches in view.
	current bool
}

func (*ground) required(c Conditions) []gpushared.Key {
	if c.Environment.Terrain == nil {
		return nil
	}
	return []gpushared.Key{terrainSurface(c), outerSurface(c), terrainCaster}
}

func (g *ground) prepare(f *frame) {
	changed := g.update(f)
	if g.Mesh == nil {
		return
	}
	changed = g.Refine(&f.camera) || changed
	g.outer = f.pipeline(outerSurface(f.Conditions))
	f.terrain, g.draws[0].pipeline = &g.terrainData, f.pipeline(terrainSurface(f.Conditions))
	g.preparePaints(f)
	for i := range g.draws {
		draw := &g.draws[i]
		if draw.current = draw.current && !changed; !draw.current && ready(draw.pipeline) {
			g.scratch = g.Triangles(g.scratch[:0], max(i-1, 0))
			f.gpu.Fill(&draw.indices, wgpu.Indices, wgpu.Bytes(g.scratch))
			draw.count, draw.current = len(g.scratch), true
		}
	}
	if f.HasShadows() {
		g.caster = f.pipeline(terrainCaster)
		f.castersPending = f.castersPending || !ready(g.caster)
		f.casters = append(f.casters, g)
	}
}

// preparePaints chooses how each paint is drawn. One whose recipe is not ready, or is disabled, is its plain colour.
func (g *ground) preparePaints(f *frame) {
	instances := [len(g.draws)][gpushared.InstanceBytes / 16]vec4{terrainInstance()}
	for i, material := range g.Terrain.Materials {
		draw, instance := &g.draws[i+1], &instances[i+1]
		draw.pipeline, draw.recipe, f.values.paints[i] = wgpu.Pipeline{}, f.scene.Recipes[material.Recipe], with(g.Terrain.Colors[i], 0)
		if draw.recipe == nil || f.options.Disabled(draw.recipe) {
			continue
		}
		f.Incomplete = !draw.recipe.RefreshImages() || f.Incomplete
		if draw.pipeline = f.pipeline(PaintSurface(f.Conditions, draw.recipe)); ready(draw.pipeline) {
			f.values.paints[i][3], f.Animated = 1, f.Animated || draw.recipe.Animated
			*instance = terrainInstance()
			instance[5][2], instance[5][3] = draw.recipe.Addresses()
			instance[6] = vec4{float32(i), material.Tile}
		}
	}
	f.gpu.Fill(&g.instances, wgpu.Vertices, wgpu.BytesOf(&instances))
}

// update follows the environment's terrain, at the cost of the rows that changed. It reports whether any did.
func (g *ground) update(f *frame) bool {
	source := f.Environment.Terrain
	if g.Mesh != nil && !g.Fits(source) {
		f.scene.InvalidateShadows(g.Bounds)
		g.close()
	}
	switch {
	case source == nil, g.Mesh != nil && g.Terrain == source:
		return false
	case g.Mesh == nil:
		g.create(f.gpu, source)
		f.scene.InvalidateShadows(g.Bounds)
	default:
		change := g.Update(source)
		g.upload(f.gpu, change.FirstRow, change.Rows)
		if change.Reshaped {
			f.scene.InvalidateShadows(change.Box)
		}
	}
	vertices, indices := g.Surroundings()
	f.gpu.Fill(&g.outerVertices, wgpu.Vertices, wgpu.Bytes(vertices))
	f.gpu.Fill(&g.outerIndices, wgpu.Indices, wgpu.Bytes(indices))
	g.outerCount = len(indices)
	return true
}

func (g *ground) create(gpu *gpushared.Device, source *presentation.Terrain) {
	side := source.Cells + 1
	g.Mesh = terrain.New(source)
	indices, perPatch := g.FullTriangles()
	g.allIndices, g.indicesPerPatch = gpu.Upload(wgpu.Indices, wgpu.Bytes(indices)), perPatch
	g.vertices = gpu.NewBuffer(wgpu.Vertices, len(wgpu.Bytes(g.Vertices)))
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
	if !ready(g.draws[0].pipeline) {
		return
	}
	f.opaque.add(func(pass wgpu.RenderPass) {
		for i, draw := range g.draws {
			if !ready(draw.pipeline) {
				continue
			}
			g.bind(f, pass, draw.pipeline, draw.recipe)
			triangles := func(vertices, indices wgpu.Buffer, count int) {
				pass.SetVertices(gpushared.VertexSlot, vertices)
				pass.SetIndices(indices)
				pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(count), Instances: 1, FirstInstance: uint32(i)})
			}
			triangles(g.vertices, draw.indices, draw.count)
			if i == 0 && ready(g.outer) {
				pass.Use(g.outer)
			}
			triangles(g.outerVertices, g.outerIndices, g.outerCount)
		}
	})
}

func (g *ground) bind(f *frame, pass wgpu.RenderPass, pipeline wgpu.Pipeline, recipe *gpuscene.Recipe) {
	pass.Use(pipeline)
	pass.Bind(2, f.gpu.Blank(gpushared.MaterialGroup))
	pass.Bind(3, imagesOf(f, recipe))
	pass.SetVertices(gpushared.InstanceSlot, g.instances)
}

// casterBounds leaves out a flat terrain, which can shade nothing.
func (g *ground) casterBounds(*frame) (mesh.Bounds, bool) { return g.Bounds, g.Bounds.Size().Y() > 0 }

func (*ground) cull(*frame, int) {}

// drawShadow draws at full detail, so that a cached map does not depend on where the camera was.
func (g *ground) drawShadow(f *frame, pass wgpu.RenderPass, volume frustum.Frustum) {
	if !ready(g.caster) || g.Bounds.Size().Y() == 0 {
		return
	}
	g.bind(f, pass, g.caster, nil)
	pass.SetVertices(gpushared.VertexSlot, g.vertices)
	pass.SetIndices(g.allIndices)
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
	release(g.vertices, g.instances, g.allIndices, g.outerVertices, g.outerIndices)
	for _, draw := range g.draws {
		draw.indices.Release()
	}
	g.texels.Release()
	*g = ground{}
}
