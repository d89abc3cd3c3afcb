package passes

import (
	"cmp"
	"image"
	"slices"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// MaxOutlineColors is how many outline colours one picture has, the selection's included.
const MaxOutlineColors = 8

var selectionColor = presentation.RGB{1, 0.42, 0.04}

const maskFormat = wgpu.RGBA8

var (
	outlineMaskProgram = &gpushared.Program{
		File: "outline_mask", Follows: shader.Multisampled,
		Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.DepthGroup, gpushared.MaterialGroup, gpushared.RecipeGroup},
		State: func(spec *wgpu.PipelineSpec, features shader.Features) {
			spec.Buffers, spec.Target, spec.Samples, spec.DepthTest = gpushared.MeshLayouts(features), maskFormat, 1, 0
		},
	}
	outlineProgram = &gpushared.Program{File: "finish", Compute: "outline", Groups: finishProgram.Groups, Options: finishProgram.Options}
)

// outlines draws outlined and selected objects into a mask, and traces its edges onto the finished picture.
type outlines struct {
	noResources
	colors  []outlineColor
	objects []outlinedObject
}

// outlineColor is one outline colour, at the highest priority that asks for it.
type outlineColor struct {
	presentation.Outline
	example *gpuscene.Record
}

// outlinedObject is one record to outline.
type outlinedObject struct {
	*gpuscene.Record
	view     int
	pipeline wgpu.Pipeline
}

// chooseColors returns the colours that fit, most important first.
func (o *outlines) chooseColors(f *frame, room int) []outlineColor {
	colors := o.colors[:0]
	for record := range f.scene.Outlined {
		colors = append(colors, outlineColor{*record.Outline, record})
	}
	slices.SortFunc(colors, func(a, b outlineColor) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), byID(a.example, b.example))
	})
	distinct := colors[:0]
	for _, next := range colors {
		if !slices.ContainsFunc(distinct, func(i outlineColor) bool { return i.Color == next.Color }) {
			distinct = append(distinct, next)
		}
	}
	room = min(room, len(distinct))
	for _, dropped := range distinct[room:] {
		f.DroppedOutlines = append(f.DroppedOutlines, dropped.example)
	}
	o.colors = colors
	return distinct[:room]
}

// gatherObjects lists the records to outline, the most important last, and returns the pixels that they can touch.
func (o *outlines) gatherObjects(f *frame) (cover image.Rectangle) {
	room := MaxOutlineColors
	if len(f.view.Selection) > 0 {
		room--
	}
	clear(o.objects)
	o.objects = o.objects[:0]
	addColor := func(color presentation.RGB, throughWalls float32) {
		f.views = append(f.views, f.views[0])
		f.views[len(f.views)-1].tint = with(color, throughWalls)
	}
	addOwner := func(owner string) {
		for _, record := range f.scene.Owned(owner) {
			if record.Batch != nil && record.Batch.Geometry != nil && f.volume.Intersects(record.Bounds) {
				o.objects = append(o.objects, outlinedObject{Record: record, view: len(f.views) - 1})
				if cover != f.camera.Picture() {
					cover = cover.Union(f.camera.ScreenBounds(record.Bounds, int(f.values.lineWidth)+3))
				}
			}
		}
	}
	for _, each := range slices.Backward(o.chooseColors(f, room)) {
		addColor(each.Color, 0)
		for record := range f.scene.Outlined {
			if record.Outline.Color == each.Color && leadsOutline(f, record) {
				addOwner(record.Owner)
			}
		}
	}
	addColor(selectionColor, 1)
	for _, owner := range f.view.Selection {
		addOwner(owner)
	}
	slices.SortFunc(o.objects, func(a, b outlinedObject) int { return cmp.Or(a.view-b.view, a.Slot-b.Slot) })
	return cover
}

// leadsOutline reports whether a record is the first of its owner's to have an outline, which then applies to them all.
func leadsOutline(f *frame, record *gpuscene.Record) bool {
	owned := f.scene.Owned(record.Owner)
	return owned[slices.IndexFunc(owned, func(r *gpuscene.Record) bool { return r.Outline != nil })] == record
}

// prepare does nothing: pipelines are asked for only once something in view has an outline.
func (*outlines) prepare(*frame) {}

func (o *outlines) declare(f *frame) {
	cover := o.gatherObjects(f)
	objects := o.objects
	if cover.Empty() {
		return
	}
	for i := range objects {
		if i > 0 && objects[i-1].Batch == objects[i].Batch {
			objects[i].pipeline = objects[i-1].pipeline
		} else {
			objects[i].pipeline = f.pipeline(styleOf(f, objects[i].Batch).outline(f.Conditions))
		}
	}
	trace := f.program(outlineProgram)
	if !ready(trace) {
		return
	}
	f.values.outlineOrigin = [2]uint32{uint32(cover.Min.X), uint32(cover.Min.Y)}
	mask := f.target("outline mask", f.camera.Size, maskFormat, 1, wgpu.Attached|wgpu.Sampled)
	f.graph.Add(framegraph.Pass{Name: "outline mask", Reads: handles{f.depth}, Writes: handles{mask}, Run: func() { o.drawMask(f, mask) }})
	f.graph.Add(framegraph.Pass{Name: "outlines", Reads: handles{mask, f.picture}, Writes: handles{f.picture}, Run: func() {
		pass := f.compute("outlines", 0)
		pass.Bind(1, f.bind(finishGroup, f.graph.Get(mask).View, f.gpu.Black.View, f.gpu.Black.View, f.gpu.Clamping, f.pixels))
		pass.Dispatch(trace, ceilDiv(cover.Dx(), 32), ceilDiv(cover.Dy(), 4))
		pass.End()
	}})
}

func (o *outlines) drawMask(f *frame, mask framegraph.Handle) {
	pass := f.render("outlines", 0, wgpu.Targets{Color: f.graph.Get(mask).View})
	pass.Bind(1, f.bindDepth())
	pass.SetVertices(gpushared.InstanceSlot, f.scene.Instances)
	for objects := o.objects; len(objects) > 0; {
		s, run := objects[0], 1
		for run < len(objects) && objects[run].Batch == s.Batch && objects[run].view == s.view && objects[run].Slot == s.Slot+run {
			run++
		}
		if objects = objects[run:]; ready(s.pipeline) {
			pass.Use(s.pipeline)
			pass.Bind(0, f.frameGroup, uint32(s.view*gpushared.ViewStride))
			pass.Bind(2, s.Batch.Geometry.Material.Group)
			pass.Bind(3, imagesOf(f, s.Batch.Recipe))
			s.Batch.Geometry.SetBuffers(pass)
			drawWhole(pass, s.Record, run)
		}
	}
	pass.End()
}
