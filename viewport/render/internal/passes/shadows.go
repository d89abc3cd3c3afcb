package passes

import (
	"image"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shadow"
)

var clearDepthProgram = &gpushared.Program{
	File: "clear_depth", Groups: []*gpushared.Group{gpushared.FrameGroup},
	State: func(spec *wgpu.PipelineSpec, _ shader.Features) {
		spec.Fragment, spec.Target, spec.DepthTest, spec.DepthWrite = "", 0, wgpu.Always, true
	},
}

// caster is a feature that draws into shadow maps. It adds itself to the frame's casters as it prepares, and
// tells the scene where its shadow changes.
type caster interface {
	// casterBounds returns the box around what it draws, if it draws anything.
	casterBounds(*frame) (mesh.Bounds, bool)
	// cull runs before each map's render pass. view is the map's index in the frame's views.
	cull(f *frame, view int)
	drawShadow(*frame, wgpu.RenderPass, frustum.Frustum)
}

// shadowMaps is the frame's maps, and the handle that a pass reads to have them drawn.
type shadowMaps struct {
	handle     framegraph.Handle
	sun, lamps wgpu.View
}

// shadows keeps the maps of the sun and of the nearest lamps, and redraws the parts that are stale.
type shadows struct {
	clearDepth wgpu.Pipeline
	sun, lamps atlas
	viewpoints []frustum.Viewpoint
}

func (s *shadows) prepare(f *frame) {
	if f.HasShadows() {
		s.clearDepth = f.program(clearDepthProgram)
	}
}

func (s *shadows) declare(f *frame) {
	s.aim(f)
	maps := f.graph.Import("shadow maps")
	for _, a := range []*atlas{&s.sun, &s.lamps} {
		for i := range a.used {
			m := &a.maps[i]
			if m.Stale.Empty() {
				continue
			}
			if !ready(s.clearDepth) {
				m.Stale = m.Viewpoint.Picture()
			}
			part, view := m.Stale, f.addView(&m.Viewpoint, m.Stale, gpuscene.ForLights)
			f.graph.Add(framegraph.Pass{Name: "shadows", Writes: handles{maps}, Run: func() { s.drawMap(f, a.layers[i], &m.Viewpoint, part, view) }})
			if !f.castersPending {
				m.Stale = image.Rectangle{}
			}
		}
	}
	f.shadowMaps = shadowMaps{handle: maps, sun: s.sun.view(f.gpu), lamps: s.lamps.view(f.gpu)}
}

func (s *shadows) close() {
	s.sun.release()
	s.lamps.release()
}

// aim points the maps at what the camera sees, and marks what has changed in them as stale.
func (s *shadows) aim(f *frame) {
	var casters mesh.Bounds
	casting := false
	for _, each := range f.casters {
		if box, casts := each.casterBounds(f); casts && casting {
			casters = casters.Union(box)
		} else if casts {
			casters, casting = box, true
		}
	}
	if f.scene.AllShadowsStale {
		clear(s.sun.maps)
		clear(s.lamps.maps)
	}
	s.viewpoints = s.viewpoints[:0]
	if casting && f.Features.Has(shader.SunShadows) && f.values.sunlight != (vec3{}) {
		s.viewpoints = shadow.Cascades(s.viewpoints, &f.camera, f.daylight.Source, casters)
	}
	s.sun.aim(f.gpu, s.viewpoints)
	describeCascades(f, s.viewpoints)

	s.viewpoints = s.viewpoints[:0]
	for _, lamp := range f.shadowedLamps {
		for face := range shadow.LampFaces {
			s.viewpoints = append(s.viewpoints, shadow.LampFace(positionOf(lamp), float64(lamp.Light.Range), face))
		}
	}
	s.lamps.aim(f.gpu, s.viewpoints)

	s.sun.invalidate(f.scene.ShadowChanges)
	s.lamps.invalidate(f.scene.ShadowChanges)
	f.scene.ShadowChanges, f.scene.AllShadowsStale = f.scene.ShadowChanges[:0], false
}

func describeCascades(f *frame, cascades []frustum.Viewpoint) {
	if len(cascades) == 0 {
		// Every point then lies in the middle of a blank map.
		for i := range f.values.cascades {
			f.values.cascades[i] = vec4{2: 1}
		}
		return
	}
	first := &cascades[0]
	depth := first.Far - first.Near
	f.values.shadowAxes = [3]vec4{
		with(narrow(first.Right), 0), with(narrow(first.Up), 0),
		with(narrow(first.Forward.Mul(-1/depth)), float32((first.Far-f.camera.Eye.Sub(first.Eye).Dot(first.Forward))/depth)),
	}
	for i := range f.values.cascades {
		layer := min(i, len(cascades)-1)
		offset := cascades[layer].Eye.Sub(f.camera.Eye)
		f.values.cascades[i] = vec4{float32(offset.Dot(first.Right)), float32(offset.Dot(first.Up)), float32(0.5 / cascades[layer].HalfWidth), float32(layer)}
	}
}

func (s *shadows) drawMap(f *frame, layer wgpu.View, from *frustum.Viewpoint, part image.Rectangle, view int) {
	for _, each := range f.casters {
		each.cull(f, view)
	}
	partial := part != from.Picture()
	pass := f.render("shadows", view, wgpu.Targets{Depth: layer, KeepDepth: partial})
	if partial {
		pass.Scissor(part.Min.X, part.Min.Y, part.Dx(), part.Dy())
		pass.Use(s.clearDepth)
		pass.Draw(3, 0, 1)
	}
	pass.Bind(1, f.gpu.Blank(gpushared.LightGroup))
	for _, each := range f.casters {
		each.drawShadow(f, pass, from.Frustum(part))
	}
	pass.End()
}

// atlas is a texture of shadow maps, which keep their content from frame to frame.
type atlas struct {
	texture wgpu.Texture
	layers  []wgpu.View
	maps    []shadow.Map
	used    int
}

// aim points the first maps along some viewpoints, growing the texture if it must.
func (a *atlas) aim(gpu *gpushared.Device, viewpoints []frustum.Viewpoint) {
	if len(viewpoints) > len(a.maps) {
		a.release()
		size := viewpoints[0].Size
		*a = atlas{maps: make([]shadow.Map, len(viewpoints)), texture: gpu.NewTexture(wgpu.TextureSpec{
			Width: size.X, Height: size.Y, Layers: len(viewpoints), Format: wgpu.Depth32Float, Usage: wgpu.Attached | wgpu.Sampled,
		})}
		for i := range viewpoints {
			a.layers = append(a.layers, a.texture.Layer(i))
		}
	}
	for i, l := range viewpoints {
		a.maps[i].Aim(l)
	}
	a.used = len(viewpoints)
}

func (a *atlas) invalidate(boxes []mesh.Bounds) {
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
