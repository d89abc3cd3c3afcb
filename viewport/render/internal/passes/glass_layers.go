package passes

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

const (
	// listedBytes is the size of lists.wgsl's ListedFragment.
	listedBytes = 24
	// maxListBytes bounds the room for fragments. A picture that has more is drawn in bands, each with a counter.
	maxListBytes = 128 << 20
	maxBands     = watchBytes / 4
	// firstLayers is the most fragments to a pixel that room is made for before any have been counted.
	firstLayers = 2
)

var (
	blendGroup = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{
		wgpu.UniformSlot, wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.SamplerSlot, wgpu.ImageSlot, wgpu.ImageSlot, wgpu.ImageSlot, wgpu.ImageSlot,
	}}
	blendProgram = &gpushared.Program{
		File: "blend", Compute: "blend", Follows: ofTargets | shader.Transmissive,
		Groups: []*gpushared.Group{gpushared.FrameGroup, solidsGroup, gpushared.DepthGroup, blendGroup},
	}
)

// listValues is lists.wgsl's Lists.
type listValues struct {
	origin, size                [2]uint32
	band, capacity, overlaid, _ uint32
}

// glassLayers draws the frame's lists, and blends them over the resolved light.
type glassLayers struct {
	counts, heads, fragments wgpu.Buffer
	uniforms                 [maxBands]wgpu.Buffer
	// demand is the last count of fragments, as if every band had as many as the fullest.
	demand atomic.Int64
}

// BlendKeys lists the pipelines that blend a style's fragments, if it has lists of them.
func (s Style) BlendKeys(c Conditions) []gpushared.Key {
	if s.Water || !s.blended() {
		return nil
	}
	return []gpushared.Key{blendProgram.With(c.Features | s.Geometry), resolveProgram.With(c.Features), resolveOverlaidProgram.With(c.Features)}
}

func (l *glassLayers) prepare(f *frame) {
	needed, refracts := f.hasGlass(shader.Blended), shader.Transmissive.If(f.hasGlass(shader.Transmissive))
	if !needed && (len(f.ponds) == 0 || !f.wantsDeferred()) {
		l.close()
		return
	}
	if needed && ready(f.program(resolveProgram), f.program(resolveOverlaidProgram)) {
		f.blend = f.pipeline(blendProgram.With(f.Features | refracts))
	}
	if !f.wantsDeferred() {
		return
	}
	if blend := f.optional(blendProgram.With(f.Features | refracts | shader.Deferred)); f.isDeferred() && ready(blend) {
		f.blend = blend
	} else if needed {
		f.targets &^= shader.Deferred
	}
}

func (l *glassLayers) declare(f *frame) {
	lists := f.lists
	if lists == nil {
		return
	}
	pixels := lists.part.Dx() * lists.part.Dy()
	wanted := max(min(lists.estimate, firstLayers*pixels), int(l.demand.Load())*5/4)
	// Reserve adds a quarter.
	f.gpu.Reserve(&l.fragments, wgpu.Storage, min(wanted*listedBytes, min(maxListBytes, f.gpu.MaxStorageSize)*3/4))
	bands := min(ceilDiv(int(l.demand.Load())*9/8+1, l.fragments.Size/listedBytes), maxBands)
	rows := min(ceilDiv(lists.part.Dy(), bands), max(maxListBytes/2/(4*lists.part.Dx()), 1))
	f.gpu.Reserve(&l.heads, wgpu.Storage, 4*rows*lists.part.Dx())
	f.gpu.Reserve(&l.counts, wgpu.Storage|wgpu.CopySource, watchBytes)

	color, overlay := f.color, f.overlay
	reads := slices.Concat(handles{color, lists.solids, overlay, f.depth, f.mirror}, lists.backdrop[:], f.lights)
	f.graph.Add(framegraph.Pass{Name: "glass", Reads: reads, Writes: handles{color}, Run: func() {
		f.encoder.Clear(l.counts, watchBytes)
		solids, capacity, band := f.bindSolids(lists.solids, cmp.Or(overlay, lists.solids), color), l.fragments.Size/listedBytes, 0
		for part := lists.part; !part.Empty(); part.Min.Y, band = part.Min.Y+rows, band+1 {
			l.drawBand(f, solids, listValues{
				origin: [2]uint32{uint32(part.Min.X), uint32(part.Min.Y)}, size: [2]uint32{uint32(part.Dx()), uint32(min(part.Dy(), rows))},
				band: uint32(band), capacity: uint32(capacity), overlaid: uint32(overlay),
			})
		}
		f.readback.watch(l.counts, func(counts *watched, report *Report) {
			fullest := int(slices.Max(counts[:]))
			l.demand.Store(int64(fullest * band))
			report.Overflowed = fullest > capacity && bands < maxBands
		})
	}})
}

func (l *glassLayers) drawBand(f *frame, solids wgpu.BindGroup, v listValues) {
	uniform, depth, width, height := &l.uniforms[v.band], f.graph.Get(f.depth).View, int(v.size[0]), int(v.size[1])
	f.gpu.Fill(uniform, wgpu.Uniform, wgpu.BytesOf(&v))
	f.encoder.Clear(l.heads, 4*width*height)
	draws := f.render("glass", 0, wgpu.Targets{Depth: depth, ReadOnlyDepth: true})
	draws.Scissor(int(v.origin[0]), int(v.origin[1]), width, height)
	draws.Bind(1, f.lightGroup)
	draws.Bind(gpushared.ListGroupIndex, f.bind(gpushared.ListGroup.For(f.Features), *uniform, depth, l.counts, l.heads, l.fragments))
	f.lists.draw(draws)
	draws.End()

	resources := []wgpu.Resource{*uniform, l.heads, l.fragments, f.gpu.Clamping}
	for _, level := range f.lists.backdrop {
		resources = append(resources, f.viewOr(level, f.gpu.Black))
	}
	blend := f.compute("blend", 0)
	blend.Bind(1, solids)
	blend.Bind(2, f.bindDepth())
	blend.Bind(3, f.bind(blendGroup, resources...))
	blend.Dispatch(f.blend, ceilDiv(width, 8), ceilDiv(height, 8))
	blend.End()
}

func (l *glassLayers) close() {
	release(l.counts, l.heads, l.fragments)
	release(l.uniforms[:]...)
	l.counts, l.heads, l.fragments, l.uniforms = wgpu.Buffer{}, wgpu.Buffer{}, wgpu.Buffer{}, [maxBands]wgpu.Buffer{}
	l.demand.Store(0)
}
