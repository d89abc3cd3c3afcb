package passes

import (
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// drawList is the draws that features add to a shared render pass. Groups 0 and 1 are the frame and its lights.
type drawList struct {
	draws []listedDraw
	reads handles
}

type listedDraw struct {
	run func(wgpu.RenderPass)
	// normals marks a draw whose pipelines follow shader.Normals.
	normals bool
}

// add appends a draw, and what it reads besides the lights and the pass's targets.
func (l *drawList) add(draw func(wgpu.RenderPass), reads ...framegraph.Handle) {
	l.draws, l.reads = append(l.draws, listedDraw{run: draw}), append(l.reads, reads...)
}

// addSurfaces is add for an opaque draw that also writes normals, in a frame that has them.
func (l *drawList) addSurfaces(draw func(wgpu.RenderPass), reads ...framegraph.Handle) {
	l.add(draw, reads...)
	l.draws[len(l.draws)-1].normals = true
}

func (l *drawList) emptied() drawList {
	clear(l.draws)
	return drawList{draws: l.draws[:0], reads: l.reads[:0]}
}

// run draws the list. It takes several render passes if there is a second target that only some draws have.
func (l *drawList) run(f *frame, name string, targets wgpu.Targets) {
	second := targets.Second
	for rest := l.draws; len(rest) > 0; {
		if targets.Second = 0; rest[0].normals {
			targets.Second = second
		}
		pass := f.render(name, 0, targets)
		pass.Bind(1, f.lightGroup)
		for normals := rest[0].normals; len(rest) > 0 && (second == 0 || rest[0].normals == normals); rest = rest[1:] {
			rest[0].run(pass)
		}
		pass.End()
		targets.KeepColor, targets.KeepDepth, targets.KeepSecond = true, true, targets.KeepSecond || targets.Second != 0
	}
}

// declareOpaque adds a pass that draws the list's light. The colour is never cleared: the sky fills what is left.
func (l *drawList) declareOpaque(f *frame, keepNormals bool) {
	if len(l.draws) == 0 {
		return
	}
	color, normals, keepDepth := f.color, f.normals, f.depthBegun
	if l.reads, f.depthBegun = append(append(l.reads, color, f.depth), f.lights...), true; keepNormals {
		l.reads = append(l.reads, normals)
	}
	f.graph.Add(framegraph.Pass{Name: "solids", Reads: l.reads, Writes: handles{color, normals, f.depth}, Run: func() {
		l.run(f, "solids", wgpu.Targets{
			Color: f.graph.Get(color).View, Second: f.graph.Get(normals).View, Depth: f.graph.Get(f.depth).View,
			KeepColor: true, KeepSecond: keepNormals, KeepDepth: keepDepth,
		})
	}})
}

// declareIdentified adds a pass that draws the list's IDs, in a frame that is shaded in compute.
func (l *drawList) declareIdentified(f *frame, keepIDs bool) {
	if !f.isDeferred() {
		return
	}
	keepDepth := f.depthBegun
	l.reads, f.depthBegun = append(append(l.reads, f.depth), f.lights...), true
	f.graph.Add(framegraph.Pass{Name: "ids", Reads: l.reads, Writes: handles{f.ids, f.depth}, Run: func() {
		l.run(f, "ids", wgpu.Targets{Color: f.graph.Get(f.ids).View, Depth: f.graph.Get(f.depth).View, KeepColor: keepIDs, KeepDepth: keepDepth})
	}})
}

// opaquePass runs the opaque draws: those that write light, and then those that write IDs.
type opaquePass struct{ noResources }

func (*opaquePass) prepare(*frame) {}

func (*opaquePass) declare(f *frame) {
	f.opaque.declareOpaque(f, false)
	// Unless some samples have light already, each gets a new ID or is the sky's.
	f.identified.declareIdentified(f, len(f.opaque.draws) == 0)
}

// transparentPass runs the transparent draws. They may sample the depth buffer. They go straight over the opaque
// ones if those are light already and no lists lie between, and otherwise into an overlay, which the resolve lays over them.
type transparentPass struct{ noResources }

func (*transparentPass) prepare(*frame) {}

func (*transparentPass) declare(f *frame) {
	color, list := f.color, &f.transparent
	if len(list.draws) == 0 {
		return
	}
	list.reads = append(append(list.reads, f.color, f.depth), f.lights...)
	if f.isDeferred() || f.lists != nil {
		color = f.target("overlay", f.camera.Size, gpushared.LightFormat, gpushared.SamplesFor(f.Features), wgpu.Attached|wgpu.Sampled)
		f.overlay = color
	}
	f.graph.Add(framegraph.Pass{Name: "glass", Reads: list.reads, Writes: handles{color}, Run: func() {
		list.run(f, "glass", wgpu.Targets{
			Color: f.graph.Get(color).View, KeepColor: f.overlay == 0, Clear: [4]float64{3: 1}, Depth: f.graph.Get(f.depth).View, ReadOnlyDepth: true,
		})
	}})
}
