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
)

// MaxOutlineColors is how many outline colours one picture has, the selection's included.
const MaxOutlineColors = 8

var selectionColor = presentation.RGB{1, 0.42, 0.04}

type outlines struct {
	inks    []ink
	strokes []stroke
}

// ink is one outline colour, at the highest priority that asks for it.
type ink struct {
	presentation.Outline
	example *gpuscene.Record
}

// stroke is one record to outline.
type stroke struct {
	*gpuscene.Record
	view     int
	pipeline wgpu.Pipeline
}

// chooseInks returns the colours that fit, most important first.
func (p *Painter) chooseInks(room int) []ink {
	inks := p.outlines.inks[:0]
	for record := range p.scene.Outlined {
		inks = append(inks, ink{*record.Outline, record})
	}
	slices.SortFunc(inks, func(a, b ink) int { return cmp.Or(cmp.Compare(b.Priority, a.Priority), byID(a.example, b.example)) })
	distinct := inks[:0]
	for _, next := range inks {
		if !slices.ContainsFunc(distinct, func(i ink) bool { return i.Color == next.Color }) {
			distinct = append(distinct, next)
		}
	}
	room = min(room, len(distinct))
	for _, dropped := range distinct[room:] {
		p.DroppedOutlines = append(p.DroppedOutlines, dropped.example)
	}
	p.outlines.inks = inks
	return distinct[:room]
}

// gatherStrokes lists the records to outline, the most important last, and returns the pixels that they can touch.
func (p *Painter) gatherStrokes() (cover image.Rectangle) {
	o, room := &p.outlines, MaxOutlineColors
	if len(p.view.Selection) > 0 {
		room--
	}
	clear(o.strokes)
	o.strokes = o.strokes[:0]
	addInk := func(color presentation.RGB, throughWalls float32) {
		p.views = append(p.views, p.views[0])
		p.views[len(p.views)-1].tint = with(color, throughWalls)
	}
	addOwner := func(owner string) {
		for _, record := range p.scene.Owned(owner) {
			if record.Batch != nil && record.Batch.Geometry != nil && p.volume.Intersects(record.Bounds) {
				o.strokes = append(o.strokes, stroke{Record: record, view: len(p.views) - 1})
				if cover != p.camera.Picture() {
					cover = cover.Union(p.camera.ScreenBounds(record.Bounds, int(p.values.lineWidth)+3))
				}
			}
		}
	}
	for _, ink := range slices.Backward(p.chooseInks(room)) {
		addInk(ink.Color, 0)
		for record := range p.scene.Outlined {
			if record.Outline.Color == ink.Color && p.leadsOutline(record) {
				addOwner(record.Owner)
			}
		}
	}
	addInk(selectionColor, 1)
	for _, owner := range p.view.Selection {
		addOwner(owner)
	}
	slices.SortFunc(o.strokes, func(a, b stroke) int { return cmp.Or(a.view-b.view, a.Slot-b.Slot) })
	return cover
}

// leadsOutline reports whether a record is the first of its owner's to have an outline, and so speaks for them all.
func (p *Painter) leadsOutline(record *gpuscene.Record) bool {
	owned := p.scene.Owned(record.Owner)
	return owned[slices.IndexFunc(owned, func(r *gpuscene.Record) bool { return r.Outline != nil })] == record
}

func (p *Painter) declareOutlines(depth, picture framegraph.Handle) {
	cover := p.gatherStrokes()
	strokes := p.outlines.strokes
	if cover.Empty() {
		return
	}
	for i := range strokes {
		if i > 0 && strokes[i-1].Batch == strokes[i].Batch {
			strokes[i].pipeline = strokes[i-1].pipeline
		} else {
			strokes[i].pipeline = p.pipeline(p.worn(strokes[i].Batch).outline(p.features))
		}
	}
	trace := p.program(gpushared.Outline)
	if !ready(trace) {
		return
	}
	p.values.outlineOrigin = [2]uint32{uint32(cover.Min.X), uint32(cover.Min.Y)}
	mask := p.target("outline mask", p.camera.Size, gpushared.MaskFormat, 1, wgpu.Attached|wgpu.Sampled)
	p.graph.Add(framegraph.Pass{Name: "outline mask", Reads: handles{depth}, Writes: handles{mask}, Run: func() { p.drawMask(mask, depth) }})
	p.graph.Add(framegraph.Pass{Name: "outlines", Reads: handles{mask, picture}, Writes: handles{picture}, Run: func() {
		pass := p.compute("outlines", 0)
		pass.Bind(1, p.bind(gpushared.FinishGroup, p.graph.Get(mask).View, p.gpu.Black.View, p.gpu.Black.View, p.gpu.Clamping, p.pixels))
		pass.Dispatch(trace, groupsFor(cover.Dx(), 32), groupsFor(cover.Dy(), 4))
		pass.End()
	}})
}

func (p *Painter) drawMask(mask, depth framegraph.Handle) {
	pass := p.render("outlines", 0, wgpu.Targets{Color: p.graph.Get(mask).View})
	pass.Bind(1, p.gpu.Blank(gpushared.LightGroup))
	pass.Bind(2, p.depthGroup(depth))
	pass.SetVertices(gpushared.InstanceSlot, p.scene.Instances)
	for strokes := p.outlines.strokes; len(strokes) > 0; {
		s, run := strokes[0], 1
		for run < len(strokes) && strokes[run].Batch == s.Batch && strokes[run].view == s.view && strokes[run].Slot == s.Slot+run {
			run++
		}
		if strokes = strokes[run:]; ready(s.pipeline) {
			pass.Use(s.pipeline)
			pass.Bind(0, p.frameGroup, uint32(s.view*gpushared.ViewStride))
			pass.Bind(3, p.imagesOf(s.Batch))
			setMesh(pass, s.Batch)
			drawWhole(pass, s.Record, run)
		}
	}
	pass.End()
}
