package passes

import (
	"cmp"
	"image"
	"slices"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// glass draws the blended objects. Their fragments go into a list for each pixel, which glassLayers then blends in
// the order of their depth. Water with no glass about is blended as it is drawn, which costs less.
type glass struct {
	noResources
	sorted []blendedObject
	lists  listedDraws
	shrink wgpu.Pipeline
}

type blendedObject struct {
	batch    *batchDraw
	record   *gpuscene.Record
	distance float64
}

// listedDraws is what glass has for glassLayers.
type listedDraws struct {
	draw func(wgpu.RenderPass)
	// part is the rectangle that the fragments lie in, and estimate how many there may be.
	part     image.Rectangle
	estimate int
	// solids is the frame's colour before it is resolved.
	solids framegraph.Handle
	// backdrop is the solids at full size and three smaller ones, if there is glass that refracts them.
	backdrop [4]framegraph.Handle
}

func (g *glass) prepare(f *frame) {
	if f.hasGlass(shader.Transmissive) {
		g.shrink = f.program(shrinkProgram)
	}
	needed := f.hasGlass(shader.Blended)
	for i := range f.batches {
		draw := &f.batches[i]
		if draw.listed = draw.surface; !draw.Water || draw.Geometry == nil {
			continue
		}
		key := draw.style.Surface(f.Conditions)
		key.Features |= shader.Listed
		if draw.listed = (wgpu.Pipeline{}); needed {
			draw.listed = f.pipeline(key)
		} else if f.wantsDeferred() {
			// A list spares the clearing of an overlay.
			draw.listed = f.optional(key)
		}
	}
}

// hasGlass reports whether the scene has a blended batch, other than water, that is drawn with a feature.
func (f *frame) hasGlass(feature shader.Features) bool {
	for i := range f.batches {
		if draw := &f.batches[i]; draw.blended && !draw.Water && (draw.style.Geometry | shader.Blended).Has(feature) {
			return true
		}
	}
	return false
}

func (g *glass) declare(f *frame) {
	if g.sort(f); len(g.sorted) == 0 {
		return
	}
	onlyWater := !slices.ContainsFunc(g.sorted, func(o blendedObject) bool { return !o.batch.Water })
	if onlyWater && (!f.isDeferred() || !ready(f.blend) || slices.ContainsFunc(g.sorted, func(o blendedObject) bool { return !ready(o.batch.listed) })) {
		f.transparent.add(func(pass wgpu.RenderPass) { g.draw(f, pass, func(d *batchDraw) wgpu.Pipeline { return d.surface }) }, f.mirror)
		return
	}
	if !ready(f.blend) {
		return
	}
	g.lists = listedDraws{solids: f.color, draw: func(pass wgpu.RenderPass) { g.draw(f, pass, func(d *batchDraw) wgpu.Pipeline { return d.listed }) }}
	refracts := false
	for _, object := range g.sorted {
		part := f.camera.ScreenBounds(object.record.Bounds, 1)
		g.lists.part, g.lists.estimate = g.lists.part.Union(part), g.lists.estimate+2*part.Dx()*part.Dy()
		refracts = refracts || object.batch.style.Geometry.Has(shader.Transmissive)
	}
	if refracts && ready(g.shrink) {
		g.declareBackdrop(f)
	}
	if !g.lists.part.Empty() {
		f.lists = &g.lists
	}
}

func (g *glass) declareBackdrop(f *frame) {
	level := resolvedColor(f)
	g.lists.backdrop[0] = level
	for i := 1; i < 2*len(g.lists.backdrop)-1; i++ {
		if level = filter(f, "glass", g.shrink, 1<<i, filterInputs{source: level}); i%2 == 0 {
			g.lists.backdrop[i/2] = level
		}
	}
}

// sort lists the objects in view from back to front. That order decides between surfaces in one plane.
func (g *glass) sort(f *frame) {
	clear(g.sorted)
	g.sorted = g.sorted[:0]
	for i := range f.batches {
		batch := &f.batches[i]
		if !batch.blended || !ready(batch.surface) {
			continue
		}
		for _, record := range batch.Records {
			if f.volume.Intersects(record.Bounds) {
				g.sorted = append(g.sorted, blendedObject{batch, record, record.Bounds.Center().Sub(f.camera.Eye).Dot(f.camera.Forward)})
			}
		}
	}
	slices.SortFunc(g.sorted, func(a, b blendedObject) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), byID(a.record, b.record))
	})
}

func (g *glass) draw(f *frame, pass wgpu.RenderPass, pick func(*batchDraw) wgpu.Pipeline) {
	depth, mirror := f.bindDepth(), f.bind(mirrorGroup, f.viewOr(f.mirror, f.gpu.Black), f.gpu.Clamping)
	pass.SetVertices(gpushared.InstanceSlot, f.scene.Instances)
	var current *batchDraw
	for _, object := range g.sorted {
		batch := object.batch
		switch pipeline := pick(batch); {
		case !ready(pipeline):
			continue
		case batch == current:
		case batch.Water:
			batch.bind(f, pass, pipeline, depth)
			pass.Bind(3, mirror)
		default:
			batch.bind(f, pass, pipeline, batch.Geometry.Material.Group)
		}
		current = batch
		drawWhole(pass, object.record, 1)
	}
}
