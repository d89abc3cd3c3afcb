package passes

import (
	"math"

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
	c.Features &= shader.Fog | shader.Channel | shader.Multisampled | shader.Normals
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
	// identify is zero unless the compute pipelines of the outer land and of every draw are built.
	identify, outerKernel wgpu.Pipeline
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
	pipeline, kernel wgpu.Pipeline
	recipe           *gpuscene.Recipe
	indices          wgpu.Buffer
	count            int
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
	g.prepareDeferred(f)
	for i := range g.draws {
		draw := &g.draws[i]
		if draw.current = draw.current && !changed; !draw.current && ready(draw.pipeline) {
			g.scratch = g.Triangles(g.scratch[:0], max(i-1, 0))
			f.gpu.Fill(&draw.indices, wgpu.Indices|wgpu.Storage, wgpu.Bytes(g.scratch))
			draw.count, draw.current = len(g.scratch), true
		}
	}
	if f.HasShadows() {
		g.caster = f.pipeline(terrainCaster)
		f.castersPending = f.castersPending || !ready(g.caster)
		f.casters = append(f.casters, g)
	}
}

func (g *ground) prepareDeferred(f *frame) {
	if g.identify = (wgpu.Pipeline{}); !f.wantsDeferred() {
		return
	}
	key := Style{}.identify(f.Conditions)
	key.Features |= shader.Terrain
	g.outerKernel, g.draws[0].kernel = f.optional(deferred(outerSurface(f.Conditions))), f.optional(deferred(terrainSurface(f.Conditions)))
	identify, built := f.optional(key), ready(g.outerKernel, g.draws[0].kernel)
	for i := 1; i < len(g.draws); i++ {
		if draw := &g.draws[i]; ready(draw.pipeline) {
			draw.kernel = f.optional(deferred(PaintSurface(f.Conditions, draw.recipe)))
			built = built && ready(draw.kernel)
		}
	}
	if built {
		g.identify = identify
	}
}

// preparePaints chooses how each paint is drawn. One whose recipe is not ready, or is disabled, is its plain colour.
func (g *ground) preparePaints(f *frame) {
	instances := [len(g.draws)][gpushared.InstanceBytes / 16]vec4{terrainInstance()}
	for i, material := range g.Terrain.Materials {
		draw, instance := &g.draws[i+1], &instances[i+1]
		*instance = terrainInstance()
		draw.pipeline, draw.recipe, f.values.paints[i] = wgpu.Pipeline{}, f.scene.Recipes[material.Recipe], with(g.Terrain.Colors[i], 0)
		if draw.recipe == nil || f.options.Disabled(draw.recipe) {
			continue
		}
		f.Incomplete = !draw.recipe.RefreshImages() || f.Incomplete
		if draw.pipeline = f.pipeline(PaintSurface(f.Conditions, draw.recipe)); ready(draw.pipeline) {
			f.values.paints[i][3], f.Animated = 1, f.Animated || draw.recipe.Animated
			instance[5][2], instance[5][3] = draw.recipe.Addresses()
			instance[6] = vec4{float32(i), material.Tile}
		}
	}
	// The first two instances also give the terrain and the land beyond their IDs.
	instances[0][7][1], instances[1][7][1] = math.Float32frombits(terrainID), math.Float32frombits(outerID)
	f.gpu.Fill(&g.instances, wgpu.Vertices|wgpu.Storage, wgpu.BytesOf(&instances))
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
	f.gpu.Fill(&g.outerVertices, wgpu.Vertices|wgpu.Storage, wgpu.Bytes(vertices))
	f.gpu.Fill(&g.outerIndices, wgpu.Indices|wgpu.Storage, wgpu.Bytes(indices))
	g.outerCount = len(indices)
	return true
}

func (g *ground) create(gpu *gpushared.Device, source *presentation.Terrain) {
	side := source.Cells + 1
	g.Mesh = terrain.New(source)
	indices, perPatch := g.FullTriangles()
	g.allIndices, g.indicesPerPatch = gpu.Upload(wgpu.Indices, wgpu.Bytes(indices)), perPatch
	g.vertices = gpu.NewBuffer(wgpu.Vertices|wgpu.Storage, len(wgpu.Bytes(g.Vertices)))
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
	if f.isDeferred() && ready(g.identify) {
		g.declareDeferred(f)
		return
	}
	f.opaque.addSurfaces(func(pass wgpu.RenderPass) {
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
			if triangles(g.vertices, draw.indices, draw.count); g.outerCount == 0 {
				continue
			}
			if i == 0 && ready(g.outer) {
				pass.Use(g.outer)
			}
			triangles(g.outerVertices, g.outerIndices, g.outerCount)
		}
	})
}

// declareDeferred draws the IDs of the terrain and of the land beyond. Each paint then adds its light to the plain paints'.
func (g *ground) declareDeferred(f *frame) {
	inner := meshBuffers{g.draws[0].indices, g.vertices, g.instances}
	outer := meshBuffers{g.outerIndices, g.outerVertices, g.instances}
	for i, draw := range g.draws {
		if !ready(draw.pipeline) {
			continue
		}
		job := shadeJob{
			kernel: draw.kernel, firstID: terrainID, firstInstance: i, triangles: landIDs,
			material: f.gpu.Blank(gpushared.MaterialGroup), images: imagesOf(f, draw.recipe), mesh: inner,
		}
		f.shadeJobs = append(f.shadeJobs, job)
		if job.firstID, job.mesh = outerID, outer; i == 0 {
			job.kernel = g.outerKernel
		}
		f.shadeJobs = append(f.shadeJobs, job)
	}
	f.identified.add(func(pass wgpu.RenderPass) {
		g.bind(f, pass, g.identify, nil)
		pass.SetVertices(gpushared.VertexSlot, g.vertices)
		pass.SetIndices(g.draws[0].indices)
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(g.draws[0].count), Instances: 1})
		pass.SetVertices(gpushared.VertexSlot, g.outerVertices)
		pass.SetIndices(g.outerIndices)
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(g.outerCount), Instances: 1, FirstInstance: 1})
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
