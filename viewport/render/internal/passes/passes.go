package passes

import (
	"image"
	"slices"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

const bloomLevels = 5

// effects is the steps between the lit scene and the picture.
type effects struct {
	occlude, smooth, extract, shrink, spread wgpu.Pipeline
	picture                                  framegraph.Handle
}

func (p *Painter) chooseForEffects() {
	e := &p.effects
	if p.features.Has(shader.Occlusion) {
		e.occlude, e.smooth = p.program(gpushared.Occlude), p.program(gpushared.SmoothOcclusion)
	}
	if p.features.Has(shader.Bloom) {
		e.extract, e.shrink, e.spread = p.program(gpushared.Extract), p.program(gpushared.Shrink), p.program(gpushared.Spread)
	}
	if p.features.Has(shader.Reflections) && len(p.ground.ponds) > 0 {
		e.shrink = p.program(gpushared.Shrink)
	}
	if p.guides.pipeline = (wgpu.Pipeline{}); p.view.Grid || len(p.view.Lines) > 0 {
		p.guides.pipeline = p.program(gpushared.Guide)
	}
}

func (p *Painter) declarePasses() {
	lights := p.declareLights(p.declareShadows(), p.declareClusters())
	light, depth := p.declareScene(lights, p.declareGrowth(lights))
	occlusion, bloom := p.declareOcclusion(depth), p.declareBloom(light)
	picture := p.graph.Import("picture")
	p.graph.Add(framegraph.Pass{Name: "finish", Reads: handles{light, occlusion, bloom}, Writes: handles{picture}, Run: func() {
		pass := p.compute("finish", 0)
		pass.Bind(1, p.bind(gpushared.FinishGroup, p.graph.Get(light).View, p.seen(bloom, p.gpu.Black), p.seen(occlusion, p.gpu.Black), p.gpu.Clamping, p.pixels))
		pass.Dispatch(p.finish, groupsFor(p.camera.Size.X, 32), groupsFor(p.camera.Size.Y, 4))
		pass.End()
	}})
	p.declareOutlines(depth, picture)
	p.effects.picture = picture
}

// declareLights returns what a pass that uses the light group must read.
func (p *Painter) declareLights(shadows, clusters framegraph.Handle) handles {
	group := p.graph.Import("light group")
	p.graph.Add(framegraph.Pass{Name: "lights", Reads: handles{shadows, clusters}, Writes: handles{group}, Run: func() {
		p.lightGroup = p.bind(gpushared.LightGroup, p.shadows.sun.view(p.gpu), p.shadows.lamps.view(p.gpu), p.gpu.Comparing, p.seen(clusters, p.gpu.NoClusters))
	}})
	return handles{group, clusters}
}

// declareScene draws the solid things, then whatever is laid over them.
func (p *Painter) declareScene(lights handles, plants framegraph.Handle) (light, depth framegraph.Handle) {
	size, samples := p.camera.Size, gpushared.SamplesFor(p.features)
	color := p.target("color", size, gpushared.LightFormat, samples, wgpu.Attached|wgpu.Sampled)
	depth = p.target("depth", size, wgpu.Depth32Float, samples, wgpu.Attached|wgpu.Sampled)
	p.graph.Add(framegraph.Pass{Name: "solids", Reads: append(handles{plants}, lights...), Writes: handles{color, depth}, Run: func() {
		p.cull(0)
		// The sky fills every sample that is left, so clearing the colour would be wasted.
		targets := wgpu.Targets{Color: p.graph.Get(color).View, Depth: p.graph.Get(depth).View, KeepColor: true}
		targets.KeepDepth = p.layDepth(targets.Depth)
		pass := p.render("solids", 0, targets)
		pass.Bind(1, p.lightGroup)
		p.drawPlants(pass)
		p.drawSolids(pass)
		p.drawTerrain(pass)
		pass.Use(p.sky)
		pass.Draw(3, 0, 1)
		pass.End()
	}})
	var mirror framegraph.Handle
	if p.features.Has(shader.Reflections) && ready(p.effects.shrink) && slices.ContainsFunc(p.ground.ponds, p.volume.Intersects) {
		mirror, p.values.mirrored = p.filter("mirror", p.effects.shrink, shrunk(size, 2), p.resolved(color), 0, 0), 1
	}
	p.sortGlass()
	if p.layGuides(); len(p.meshes.glass) > 0 || len(p.guides.lines) > 0 {
		p.graph.Add(framegraph.Pass{Name: "glass", Reads: append(handles{color, depth, mirror}, lights...), Writes: handles{color}, Run: func() {
			targets := wgpu.Targets{Color: p.graph.Get(color).View, Depth: p.graph.Get(depth).View, KeepColor: true, ReadOnlyDepth: true}
			pass, behind := p.render("glass", 0, targets), p.depthGroup(depth)
			pass.Bind(1, p.lightGroup)
			p.drawGlass(pass, behind, p.bind(gpushared.MirrorGroup, p.seen(mirror, p.gpu.Black), p.gpu.Clamping))
			p.drawGuides(pass, behind)
			pass.End()
		}})
	}
	return p.resolved(color), depth
}

// resolved returns what the colour target holds at this point of the frame, with one sample to a pixel.
func (p *Painter) resolved(color framegraph.Handle) framegraph.Handle {
	if !p.features.Has(shader.Multisampled) {
		return color
	}
	size := p.camera.Size
	light := p.target("light", size, gpushared.LightFormat, 1, wgpu.Stored|wgpu.Sampled)
	p.graph.Add(framegraph.Pass{Name: "resolve", Reads: handles{color}, Writes: handles{light}, Run: func() {
		pass := p.compute("resolve", 0)
		pass.Bind(1, p.bind(gpushared.ResolveGroup, p.graph.Get(color).View, p.graph.Get(light).View))
		pass.Dispatch(p.resolve, groupsFor(size.X, 32), groupsFor(size.Y, 4))
		pass.End()
	}})
	return light
}

func (p *Painter) depthGroup(depth framegraph.Handle) wgpu.BindGroup {
	return p.bind(gpushared.DepthGroupFor(p.features), p.graph.Get(depth).View)
}

// filter declares a step that makes one image from others. Any of them may be the zero handle.
func (p *Painter) filter(name string, pipeline wgpu.Pipeline, size image.Point, source, coarser, depth framegraph.Handle) framegraph.Handle {
	result := p.target(name, size, gpushared.LightFormat, 1, wgpu.Stored|wgpu.Sampled)
	p.graph.Add(framegraph.Pass{Name: name, Reads: handles{source, coarser, depth}, Writes: handles{result}, Run: func() {
		pass := p.compute(name, 0)
		pass.Bind(1, p.bind(gpushared.FilterGroup, p.seen(source, p.gpu.Black), p.seen(coarser, p.gpu.Black), p.gpu.Clamping, p.graph.Get(result).View))
		if depth != 0 {
			pass.Bind(2, p.depthGroup(depth))
		}
		pass.Dispatch(pipeline, groupsFor(size.X, 8), groupsFor(size.Y, 8))
		pass.End()
	}})
	return result
}

func shrunk(size image.Point, by int) image.Point {
	return image.Pt(groupsFor(size.X, by), groupsFor(size.Y, by))
}

func (p *Painter) declareOcclusion(depth framegraph.Handle) framegraph.Handle {
	e, half := &p.effects, shrunk(p.camera.Size, 2)
	if !ready(e.occlude, e.smooth) {
		return 0
	}
	return p.filter("occlusion", e.smooth, half, p.filter("occlusion", e.occlude, half, 0, 0, depth), 0, 0)
}

func (p *Painter) declareBloom(light framegraph.Handle) framegraph.Handle {
	e := &p.effects
	if !ready(e.extract, e.shrink, e.spread) {
		return 0
	}
	var levels [bloomLevels]framegraph.Handle
	levels[0] = p.filter("bloom", e.extract, shrunk(p.camera.Size, 4), light, 0, 0)
	for i := 1; i < bloomLevels; i++ {
		levels[i] = p.filter("bloom", e.shrink, shrunk(p.camera.Size, 4<<i), levels[i-1], 0, 0)
	}
	glow := levels[bloomLevels-1]
	for i := bloomLevels - 2; i >= 0; i-- {
		glow = p.filter("bloom", e.spread, shrunk(p.camera.Size, 4<<i), levels[i], glow, 0)
	}
	return glow
}
