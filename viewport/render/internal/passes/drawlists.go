package passes

import (
	"slices"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
)

// drawList is the draws that features add to a shared render pass. Groups 0 and 1 are the frame and its lights.
type drawList struct {
	draws []func(wgpu.RenderPass)
	reads handles
}

// add appends a draw, and what it reads besides the lights and the pass's targets.
func (l *drawList) add(draw func(wgpu.RenderPass), reads ...framegraph.Handle) {
	l.draws, l.reads = append(l.draws, draw), append(l.reads, reads...)
}

func (l *drawList) emptied() drawList {
	clear(l.draws)
	return drawList{draws: l.draws[:0], reads: l.reads[:0]}
}

func (l *drawList) run(f *frame, name string, targets wgpu.Targets) {
	pass := f.render(name, 0, targets)
	pass.Bind(1, f.lightGroup)
	for _, draw := range l.draws {
		draw(pass)
	}
	pass.End()
}

// opaquePass runs the opaque draws. It clears the depth buffer, unless the list reads what a prepass put there.
type opaquePass struct{ noResources }

func (*opaquePass) prepare(*frame) {}

func (*opaquePass) declare(f *frame) {
	color, list := f.color, &f.opaque
	list.reads = append(list.reads, f.lights...)
	f.graph.Add(framegraph.Pass{Name: "solids", Reads: list.reads, Writes: handles{color, f.depth}, Run: func() {
		// The sky fills every sample that is left, so clearing the colour would be wasted.
		list.run(f, "solids", wgpu.Targets{
			Color: f.graph.Get(color).View, Depth: f.graph.Get(f.depth).View, KeepColor: true, KeepDepth: slices.Contains(list.reads, f.depth),
		})
	}})
}

// transparentPass runs the transparent draws over the opaque ones. They may sample the depth buffer.
type transparentPass struct{ noResources }

func (*transparentPass) prepare(*frame) {}

func (*transparentPass) declare(f *frame) {
	color, list := f.color, &f.transparent
	if len(list.draws) == 0 {
		return
	}
	list.reads = append(append(list.reads, color, f.depth), f.lights...)
	f.graph.Add(framegraph.Pass{Name: "glass", Reads: list.reads, Writes: handles{color}, Run: func() {
		list.run(f, "glass", wgpu.Targets{Color: f.graph.Get(color).View, Depth: f.graph.Get(f.depth).View, KeepColor: true, ReadOnlyDepth: true})
	}})
}
