package passes

import (
	"cmp"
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

// shadows keeps the maps of the sun and the lamps, and redraws the parts that are stale.
type shadows struct {
	clearDepth wgpu.Pipeline
	// sun has the cascades, and then a map for each directional lamp.
	sun        layers
	lamps      lampAtlas
	viewpoints []frustum.Viewpoint
}

func (s *shadows) prepare(f *frame) {
	if f.HasShadows() {
		s.clearDepth = f.program(clearDepthProgram)
	}
}

func (s *shadows) declare(f *frame) {
	maps := f.graph.Import("shadow maps")
	s.aimSun(f)
	for i := range s.sun.used {
		s.redraw(f, maps, &s.sun.maps[i], s.sun.layers[i], image.Rectangle{})
	}
	s.lamps.aim(f, func(m *shadow.Map, tile image.Rectangle) {
		if ready(s.clearDepth) {
			s.redraw(f, maps, m, s.lamps.layer, tile)
		}
	})
	f.scene.ShadowChanges, f.scene.AllShadowsStale = f.scene.ShadowChanges[:0], false
	f.shadowMaps = shadowMaps{handle: maps, sun: s.sun.view(f.gpu), lamps: cmp.Or(s.lamps.texture, f.gpu.NoShadows).View}
}

// redraw declares the pass for the stale part of a map, which fills a layer unless it is given a tile of the atlas.
func (s *shadows) redraw(f *frame, maps framegraph.Handle, m *shadow.Map, layer wgpu.View, tile image.Rectangle) {
	if m.Stale.Empty() {
		return
	}
	if !ready(s.clearDepth) {
		m.Stale = m.Viewpoint.Picture()
	}
	part, view, scissor := m.Stale, f.addView(&m.Viewpoint, m.Stale, gpuscene.ForLights), m.Stale.Add(tile.Min)
	if !tile.Empty() {
		f.views[view].intoTile(tile)
	} else if part == m.Viewpoint.Picture() {
		scissor = image.Rectangle{}
	}
	f.graph.Add(framegraph.Pass{Name: "shadows", Writes: handles{maps}, Run: func() { s.drawMap(f, layer, m.Viewpoint.Frustum(part), scissor, view) }})
	if !f.castersPending {
		m.Stale = image.Rectangle{}
	}
}

func (s *shadows) close() {
	s.sun.release()
	s.lamps.release()
}

// aimSun points the layers at what the camera sees, and marks what has changed in them as stale.
func (s *shadows) aimSun(f *frame) {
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
	}
	s.viewpoints = s.viewpoints[:0]
	if casting && f.Features.Has(shader.SunShadows) && f.values.sunlight != (vec3{}) {
		s.viewpoints = shadow.Cascades(s.viewpoints, &f.camera, f.daylight.Source, casters)
	}
	describeCascades(f, s.viewpoints)
	for i := 0; casting && i < len(f.shadowedBeams); i++ {
		// One map serves a directional lamp: the second cascade that the sun would have.
		beam := &f.shadowedBeams[i]
		cascades := shadow.Cascades(nil, &f.camera, beam.Placed.Col(1).Vec3().Normalize(), casters)
		from := cascades[min(1, len(cascades)-1)]
		beam.place, f.values.beamAxes[i] = vec4{float32(len(s.viewpoints)), -float32(2 * from.HalfWidth / shadow.SunMapSize), float32(i)}, mapAxes(f, &from)
		s.viewpoints = append(s.viewpoints, from)
	}
	s.sun.aim(f.gpu, s.viewpoints)
	invalidate(s.sun.maps, f.scene.ShadowChanges)
}

// mapAxes returns the rows that take a position to its place and depth in an orthographic map.
func mapAxes(f *frame, from *frustum.Viewpoint) (rows [3]vec4) {
	matrix := from.Matrix().Mul4(mgl64.Translate3D(f.camera.Eye.Sub(from.Eye).Elem()))
	for i, row := range [3]mgl64.Vec4{matrix.Row(0).Add(matrix.Row(3)).Mul(0.5), matrix.Row(3).Sub(matrix.Row(1)).Mul(0.5), matrix.Row(2)} {
		rows[i] = with(narrow(row.Vec3()), float32(row[3]))
	}
	return rows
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

func (s *shadows) drawMap(f *frame, layer wgpu.View, volume frustum.Frustum, scissor image.Rectangle, view int) {
	for _, each := range f.casters {
		each.cull(f, view)
	}
	partial := !scissor.Empty()
	pass := f.render("shadows", view, wgpu.Targets{Depth: layer, KeepDepth: partial})
	if partial {
		pass.Scissor(scissor.Min.X, scissor.Min.Y, scissor.Dx(), scissor.Dy())
		pass.Use(s.clearDepth)
		pass.Draw(3, 0, 1)
	}
	pass.Bind(1, f.gpu.Blank(gpushared.LightGroup))
	for _, each := range f.casters {
		each.drawShadow(f, pass, volume)
	}
	pass.End()
}

// layers is a texture of shadow maps, which keep their content from frame to frame.
type layers struct {
	texture wgpu.Texture
	layers  []wgpu.View
	maps    []shadow.Map
	used    int
}

// aim points the first maps along some viewpoints, growing the texture if it must.
func (a *layers) aim(gpu *gpushared.Device, viewpoints []frustum.Viewpoint) {
	if len(viewpoints) > len(a.maps) {
		a.release()
		size := viewpoints[0].Size
		*a = layers{maps: make([]shadow.Map, len(viewpoints)), texture: gpu.NewTexture(wgpu.TextureSpec{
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

func invalidate(maps []shadow.Map, boxes []mesh.Bounds) {
	for i := range maps {
		for _, box := range boxes {
			maps[i].Invalidate(box)
		}
	}
}

func (a *layers) view(gpu *gpushared.Device) wgpu.View {
	if a.used == 0 {
		return gpu.NoShadows.View
	}
	return a.texture.View
}

func (a *layers) release() {
	for _, layer := range a.layers {
		layer.Release()
	}
	a.texture.Release()
}
