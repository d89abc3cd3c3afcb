package passes

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shadow"
)

type shadows struct {
	wipe       wgpu.Pipeline
	toSun      mgl64.Vec3
	sun, lamps atlas
	lenses     []frustum.Viewpoint
}

// atlas is a texture of shadow maps, which keep their content from frame to frame.
type atlas struct {
	texture wgpu.Texture
	layers  []wgpu.View
	maps    []shadow.Map
	used    int
}

// aim points the first maps along some lenses, growing the texture if it must.
func (a *atlas) aim(gpu *gpushared.Device, lenses []frustum.Viewpoint) {
	if len(lenses) > len(a.maps) {
		a.release()
		size := lenses[0].Size
		*a = atlas{maps: make([]shadow.Map, len(lenses)), texture: gpu.NewTexture(wgpu.TextureSpec{
			Width: size.X, Height: size.Y, Layers: len(lenses), Format: wgpu.Depth32Float, Usage: wgpu.Attached | wgpu.Sampled,
		})}
		for i := range lenses {
			a.layers = append(a.layers, a.texture.Layer(i))
		}
	}
	for i, l := range lenses {
		a.maps[i].Aim(l)
	}
	a.used = len(lenses)
}

func (a *atlas) disturb(boxes []mesh.Bounds) {
	for i := range a.maps {
		for _, box := range boxes {
			a.maps[i].Invalidate(box)
		}
	}
}

func (a *atlas) view(gpu *gpushared.Device) wgpu.View {
	if a.used == 0 {
		return gpu.NoShadows.View
	}
	return a.texture.View
}

func (a *atlas) release() {
	for _, layer := range a.layers {
		layer.Release()
	}
	a.texture.Release()
}

// RedrawShadows makes the next frame draw every shadow map afresh.
func (p *Painter) RedrawShadows() {
	clear(p.shadows.sun.maps)
	clear(p.shadows.lamps.maps)
}

func (p *Painter) aimShadows() {
	s := &p.shadows
	casters, casting := p.scene.CasterBounds()
	if ground := p.ground.Mesh; ground != nil && ground.Bounds.Size().Y() > 0 {
		if !casting {
			casters = ground.Bounds
		}
		casters, casting = casters.Union(ground.Bounds), true
	}
	s.lenses = s.lenses[:0]
	if casting && p.features.Has(shader.SunShadows) && p.values.sunlight != (vec3{}) {
		s.lenses = shadow.Cascades(s.lenses, &p.camera, s.toSun, casters)
	}
	s.sun.aim(p.gpu, s.lenses)
	p.describeCascades(s.lenses)

	s.lenses = s.lenses[:0]
	for _, lamp := range p.lamps.lit[:p.values.shadowedLamps] {
		for face := range shadow.LampFaces {
			s.lenses = append(s.lenses, shadow.LampFace(positionOf(lamp), float64(lamp.Light.Range), face))
		}
	}
	s.lamps.aim(p.gpu, s.lenses)

	s.sun.disturb(p.scene.ShadowChanges)
	s.lamps.disturb(p.scene.ShadowChanges)
	p.scene.ShadowChanges = p.scene.ShadowChanges[:0]
}

func (p *Painter) describeCascades(cascades []frustum.Viewpoint) {
	if len(cascades) == 0 {
		// Every point then lies in the middle of a blank map.
		for i := range p.values.cascades {
			p.values.cascades[i] = vec4{2: 1}
		}
		return
	}
	first := &cascades[0]
	depth := first.Far - first.Near
	p.values.shadowAxes = [3]vec4{
		with(narrow(first.Right), 0), with(narrow(first.Up), 0),
		with(narrow(first.Forward.Mul(-1/depth)), float32((first.Far-p.camera.Eye.Sub(first.Eye).Dot(first.Forward))/depth)),
	}
	for i := range p.values.cascades {
		layer := min(i, len(cascades)-1)
		offset := cascades[layer].Eye.Sub(p.camera.Eye)
		p.values.cascades[i] = vec4{float32(offset.Dot(first.Right)), float32(offset.Dot(first.Up)), float32(0.5 / cascades[layer].HalfWidth), float32(layer)}
	}
}

func (p *Painter) declareShadows() framegraph.Handle {
	p.values.chunks, p.values.batches = uint32(p.scene.Chunks), uint32(len(p.scene.Batches))
	maps := p.graph.Import("shadow maps")
	for _, a := range []*atlas{&p.shadows.sun, &p.shadows.lamps} {
		for i := range a.used {
			m := &a.maps[i]
			if m.Stale.Empty() {
				continue
			}
			if !ready(p.shadows.wipe) {
				m.Stale = m.Viewpoint.Picture()
			}
			part, view := m.Stale, p.addView(&m.Viewpoint, m.Stale, gpuscene.ForLights)
			p.graph.Add(framegraph.Pass{Name: "shadows", Writes: handles{maps}, Run: func() { p.drawShadow(a.layers[i], &m.Viewpoint, part, view) }})
			if !p.meshes.castersPending {
				m.Stale = image.Rectangle{}
			}
		}
	}
	return maps
}

func (p *Painter) drawShadow(layer wgpu.View, from *frustum.Viewpoint, part image.Rectangle, view int) {
	p.cull(view)
	partial := part != from.Picture()
	pass := p.render("shadows", view, wgpu.Targets{Depth: layer, KeepDepth: partial})
	if partial {
		pass.Scissor(part.Min.X, part.Min.Y, part.Dx(), part.Dy())
		pass.Use(p.shadows.wipe)
		pass.Draw(3, 0, 1)
	}
	pass.Bind(1, p.gpu.Blank(gpushared.LightGroup))
	p.drawCulled(pass, func(c *call) wgpu.Pipeline { return c.caster })
	p.drawTerrainShadow(pass, from.Frustum(part))
	pass.End()
}
