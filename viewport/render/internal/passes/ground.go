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

// terrainInstance places the terrain where it is, rough and receiving shadows.
var terrainInstance = [gpushared.InstanceBytes / 16]vec4{{0: 1}, {1: 1}, {2: 1}, {1, 1, 1, 1}, {3: 1}, {1: 1}}

// ground is the terrain on the device.
type ground struct {
	*terrain.Mesh
	surface, caster             wgpu.Pipeline
	vertices, instance          wgpu.Buffer
	shownIndices, everyTriangle wgpu.Buffer
	soil                        wgpu.Texture
	shown                       []uint32
	perPatch                    int
	// ponds is the boxes around the scene's water.
	ponds  []mesh.Bounds
	plants plants
}

func (g *ground) release() {
	for _, buffer := range []wgpu.Buffer{g.vertices, g.instance, g.shownIndices, g.everyTriangle} {
		buffer.Release()
	}
	g.soil.Release()
	g.plants.release()
	*g = ground{}
}

// followGround brings the terrain up to date, and picks its triangles for the camera.
func (p *Painter) followGround() {
	g, source := &p.ground, p.scene.Source.Environment().Terrain
	if g.Mesh != nil && !g.Fits(source) {
		p.scene.InvalidateShadows(g.Bounds)
		g.release()
	}
	switch {
	case source == nil:
	case g.Mesh == nil:
		p.raiseGround(source)
	case g.Terrain != source:
		change := g.Update(source)
		p.uploadGround(change.FirstRow, change.Rows)
		if change.Reshaped {
			p.scene.InvalidateShadows(change.Box)
		}
	}
	if g.Mesh != nil && g.Refine(&p.camera) {
		g.shown = g.Triangles(g.shown[:0])
		p.gpu.Fill(&g.shownIndices, wgpu.Indices, wgpu.Bytes(g.shown))
	}
	g.ponds = g.ponds[:0]
	for _, batch := range p.scene.Batches {
		if batch.Water && batch.Geometry != nil {
			for _, record := range batch.Records {
				g.ponds = append(g.ponds, record.Bounds)
			}
		}
	}
}

func (p *Painter) raiseGround(source *presentation.Terrain) {
	g, side := &p.ground, source.Cells+1
	g.Mesh = terrain.New(source)
	indices, perPatch := g.FullTriangles()
	g.everyTriangle, g.perPatch = p.gpu.Upload(wgpu.Indices, wgpu.Bytes(indices)), perPatch
	g.vertices = p.gpu.NewBuffer(wgpu.Vertices, len(wgpu.Bytes(g.Vertices)))
	g.instance = p.gpu.Upload(wgpu.Vertices, wgpu.BytesOf(&terrainInstance))
	g.soil = p.gpu.NewTexture(wgpu.TextureSpec{Width: 2 * side, Height: side, Format: wgpu.RGBA32Float, Usage: wgpu.Sampled | wgpu.Uploaded})
	p.uploadGround(0, side)
	p.scene.InvalidateShadows(g.Bounds)
}

func (p *Painter) uploadGround(firstRow, rows int) {
	if g, side := &p.ground, p.ground.Terrain.Cells+1; rows > 0 {
		p.gpu.Write(g.vertices, len(wgpu.Bytes(g.Vertices[:firstRow*side])), wgpu.Bytes(g.Vertices[firstRow*side:][:rows*side]))
		p.gpu.WriteTexture(g.soil, wgpu.Rows{First: firstRow, Count: rows}, wgpu.Bytes(g.GroundTexels(firstRow, rows)))
	}
}

func (p *Painter) chooseForGround() {
	g := &p.ground
	if g.Mesh == nil {
		return
	}
	g.surface = p.pipeline(terrainSurface(p.features))
	if p.features.Has(shader.SunShadows | shader.LampShadows) {
		g.caster = p.pipeline(terrainCaster)
		p.meshes.castersPending = p.meshes.castersPending || !ready(g.caster)
	}
	if g.Terrain.Foliage != nil {
		g.plants.grow, g.plants.draw = p.program(gpushared.Grow), p.program(gpushared.Grass)
	}
}

func (p *Painter) describeGround() {
	if p.ground.Mesh == nil {
		return
	}
	source := p.ground.Terrain
	for i, color := range source.Colors {
		p.values.paints[i] = with(color, 0)
	}
	if source.Foliage != nil && source.Foliage.Blades > 0 {
		deck := terrain.DeckNamed(source.Foliage.Deck)
		p.values.foliage = with(deck.Tint, deck.TintShare)
	}
}

func (p *Painter) prepareTerrain(pass wgpu.RenderPass, pipeline wgpu.Pipeline, indices wgpu.Buffer) {
	pass.Use(pipeline)
	pass.Bind(2, p.gpu.Blank(gpushared.MaterialGroup))
	pass.Bind(3, p.gpu.Blank(gpushared.RecipeGroup))
	pass.SetVertices(gpushared.VertexSlot, p.ground.vertices)
	pass.SetVertices(gpushared.InstanceSlot, p.ground.instance)
	pass.SetIndices(indices)
}

func (p *Painter) drawTerrain(pass wgpu.RenderPass) {
	if g := &p.ground; len(g.shown) > 0 && ready(g.surface) {
		p.prepareTerrain(pass, g.surface, g.shownIndices)
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(len(g.shown)), Instances: 1})
	}
}

// drawTerrainShadow draws at full detail, so that a cached map does not depend on where the camera was.
func (p *Painter) drawTerrainShadow(pass wgpu.RenderPass, volume frustum.Frustum) {
	g := &p.ground
	if !ready(g.caster) || g.Bounds.Size().Y() == 0 {
		return
	}
	p.prepareTerrain(pass, g.caster, g.everyTriangle)
	for i := 0; i < len(g.Patches); i++ {
		first := i
		for i < len(g.Patches) && volume.Intersects(g.Patches[i].Bounds) {
			i++
		}
		if i > first {
			pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32((i - first) * g.perPatch), Instances: 1, FirstIndex: uint32(first * g.perPatch)})
		}
	}
}
