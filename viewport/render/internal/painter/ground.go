package painter

import (
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/land"
	"github.com/atelier/atelier/viewport/render/internal/lens"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// terrainInstance places the terrain where it is, rough and receiving shadows.
var terrainInstance = [kit.InstanceBytes / 16]vec4{{0: 1}, {1: 1}, {2: 1}, {1, 1, 1, 1}, {3: 1}, {1: 1}}

// ground is the terrain on the device.
type ground struct {
	*land.Ground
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
	g, terrain := &p.ground, p.roster.Scene.Environment().Terrain
	if g.Ground != nil && !g.Fits(terrain) {
		p.roster.Disturb(g.Bounds)
		g.release()
	}
	switch {
	case terrain == nil:
	case g.Ground == nil:
		p.raiseGround(terrain)
	case g.Terrain != terrain:
		change := g.Update(terrain)
		p.uploadGround(change.FirstRow, change.Rows)
		if change.Reshaped {
			p.roster.Disturb(change.Box)
		}
	}
	if g.Ground != nil && g.Refine(&p.camera) {
		g.shown = g.Triangles(g.shown[:0])
		p.kit.Fill(&g.shownIndices, wgpu.Indices, wgpu.Bytes(g.shown))
	}
	g.ponds = g.ponds[:0]
	for _, batch := range p.roster.Batches {
		if batch.Water && batch.Geometry != nil {
			for _, record := range batch.Records {
				g.ponds = append(g.ponds, record.Bounds)
			}
		}
	}
}

func (p *Painter) raiseGround(terrain *presentation.Terrain) {
	g, side := &p.ground, terrain.Cells+1
	g.Ground = land.New(terrain)
	indices, perPatch := g.FullTriangles()
	g.everyTriangle, g.perPatch = p.kit.Upload(wgpu.Indices, wgpu.Bytes(indices)), perPatch
	g.vertices = p.kit.NewBuffer(wgpu.Vertices, len(wgpu.Bytes(g.Vertices)))
	g.instance = p.kit.Upload(wgpu.Vertices, wgpu.BytesOf(&terrainInstance))
	g.soil = p.kit.NewTexture(wgpu.TextureSpec{Width: 2 * side, Height: side, Format: wgpu.RGBA32Float, Usage: wgpu.Sampled | wgpu.Uploaded})
	p.uploadGround(0, side)
	p.roster.Disturb(g.Bounds)
}

func (p *Painter) uploadGround(firstRow, rows int) {
	if g, side := &p.ground, p.ground.Terrain.Cells+1; rows > 0 {
		p.kit.Write(g.vertices, len(wgpu.Bytes(g.Vertices[:firstRow*side])), wgpu.Bytes(g.Vertices[firstRow*side:][:rows*side]))
		p.kit.WriteTexture(g.soil, wgpu.Rows{First: firstRow, Count: rows}, wgpu.Bytes(g.Soil(firstRow, rows)))
	}
}

func (p *Painter) chooseForGround() {
	g := &p.ground
	if g.Ground == nil {
		return
	}
	g.surface = p.pipeline(terrainSurface(p.features))
	if p.features.Has(shader.SunShadows | shader.LampShadows) {
		g.caster = p.pipeline(terrainCaster)
		p.meshes.castersPending = p.meshes.castersPending || !ready(g.caster)
	}
	if g.Terrain.Foliage != nil {
		g.plants.grow, g.plants.draw = p.program(kit.Grow), p.program(kit.Grass)
	}
}

func (p *Painter) describeGround() {
	if p.ground.Ground == nil {
		return
	}
	terrain := p.ground.Terrain
	for i, color := range terrain.Colors {
		p.values.paints[i] = with(color, 0)
	}
	if terrain.Foliage != nil && terrain.Foliage.Blades > 0 {
		deck := land.DeckNamed(terrain.Foliage.Deck)
		p.values.foliage = with(deck.Tint, deck.TintShare)
	}
}

func (p *Painter) prepareTerrain(pass wgpu.RenderPass, pipeline wgpu.Pipeline, indices wgpu.Buffer) {
	pass.Use(pipeline)
	pass.Bind(2, p.kit.Blank(kit.MaterialGroup))
	pass.Bind(3, p.kit.Blank(kit.RecipeGroup))
	pass.SetVertices(kit.VertexSlot, p.ground.vertices)
	pass.SetVertices(kit.InstanceSlot, p.ground.instance)
	pass.SetIndices(indices)
}

func (p *Painter) drawTerrain(pass wgpu.RenderPass) {
	if g := &p.ground; len(g.shown) > 0 && ready(g.surface) {
		p.prepareTerrain(pass, g.surface, g.shownIndices)
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(len(g.shown)), Instances: 1})
	}
}

// drawTerrainShadow draws at full detail, so that a cached map does not depend on where the camera was.
func (p *Painter) drawTerrainShadow(pass wgpu.RenderPass, frustum lens.Frustum) {
	g := &p.ground
	if !ready(g.caster) || g.Bounds.Size().Y() == 0 {
		return
	}
	p.prepareTerrain(pass, g.caster, g.everyTriangle)
	for i := 0; i < len(g.Patches); i++ {
		first := i
		for i < len(g.Patches) && frustum.Touches(g.Patches[i].Bounds) {
			i++
		}
		if i > first {
			pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32((i - first) * g.perPatch), Instances: 1, FirstIndex: uint32(first * g.perPatch)})
		}
	}
}
