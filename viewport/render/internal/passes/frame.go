package passes

import (
	"cmp"
	"image"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

type handles = []framegraph.Handle

// resources is the part of a frame that lasts from one to the next.
type resources struct {
	options   *Options
	gpu       *gpushared.Device
	scene     *gpuscene.Scene
	pipelines *pipelines.Set
	graph     *framegraph.Graph[wgpu.TextureSpec, wgpu.Texture]
	// pixels holds the picture's bytes while the graph runs.
	pixels wgpu.Buffer
	// bindGroups are released when the frame has been submitted.
	bindGroups []wgpu.BindGroup
}

// frame is what the features share while they make one picture.
type frame struct {
	resources
	Conditions
	Result

	view   *presentation.View
	camera frustum.Viewpoint
	volume frustum.Frustum
	// values is the frame's uniform, of which each feature fills in its part. views begins with the camera's.
	values frameValues
	views  []viewValues

	pipelineMissing, skipFrame bool

	// Set by features as they prepare, for any feature to read as it declares.
	// targets is the features that say what the colour target holds: see ofTargets.
	targets shader.Features
	// cached is the recipe cache's targets, if some batch is drawn from them.
	cached [2]wgpu.View
	meshes *meshes
	// skyKernel shades the sky in compute, and blend the lists of transparent fragments.
	skyKernel, blend             wgpu.Pipeline
	daylight                     sky.Daylight
	shadowedLamps, shadowedBeams []shadowedLamp
	// adaptation is added to the exposure.
	adaptation float64
	skyImage   wgpu.Texture
	ponds      []mesh.Bounds
	batches    []batchDraw
	terrain    *terrainData
	casters    []caster
	// castersPending is set while some shadow is drawn with a fallback, so that it is not cached.
	castersPending bool

	// Set by features as they declare, for those later in the list.
	// identified has the opaque draws that write ids, in a frame that is shaded in compute.
	opaque, identified, transparent drawList
	ids                             framegraph.Handle
	shadowMaps                      shadowMaps
	probes                          probeMaps
	// shadeJobs shade the IDs that opaque draws leave, into shaded.
	shadeJobs []shadeJob
	shaded    wgpu.Buffer
	// lists is nil unless transparent fragments are to be listed.
	lists *listedDraws
	// depthBegun is set once a pass has cleared the depth buffer. Passes into the clipped targets draw only the Redrawn part.
	depthBegun bool
	clipped    [2]wgpu.View
	// lights is what a pass must read to bind lightGroup.
	lights handles
	// color holds linear light. Until it is resolved it has the frame's sample count, and resolvedColor reads it. An effect replaces it.
	color, depth framegraph.Handle
	// normals, in a frame with shader.Normals, has each pixel's world normal and roughness once it is resolved. They are
	// zero for the sky and for plants. overlay is what the transparent draws made, if they did not draw into color.
	normals, overlay framegraph.Handle
	// mirror, occlusion and bloom are zero in a frame without them. picture stands for pixels.
	mirror, occlusion, bloom, picture framegraph.Handle

	// Valid while the graph runs.
	encoder                wgpu.Encoder
	readback               *Readback
	frameGroup, lightGroup wgpu.BindGroup
}

// reset begins a frame, and keeps the memory of the last one's lists.
func (f *frame) reset(view *presentation.View, c Conditions) {
	*f = frame{
		resources: f.resources, Conditions: c, view: view, camera: frustum.Of(view), targets: c.Features & ofTargets,
		Result: Result{DroppedOutlines: f.DroppedOutlines[:0], Undrawn: f.Undrawn[:0]},
		views:  f.views[:0], casters: f.casters[:0], shadeJobs: f.shadeJobs[:0],
		opaque: f.opaque.emptied(), identified: f.identified.emptied(), transparent: f.transparent.emptied(),
	}
	// The shaders know the eye as a float32, and positions worked out here must agree with theirs.
	for axis, value := range f.camera.Eye {
		f.camera.Eye[axis] = float64(float32(value))
	}
	f.volume = f.camera.Frustum(f.camera.Picture())
	f.addView(&f.camera, f.camera.Picture(), gpuscene.ForCamera)
	f.describeView()
}

// pipeline returns the best pipeline there is for a key, or the zero Pipeline while there is none.
func (f *frame) pipeline(key gpushared.Key) wgpu.Pipeline {
	pipeline, _ := f.bestMatch(key)
	return pipeline
}

func (f *frame) bestMatch(key gpushared.Key) (wgpu.Pipeline, pipelines.Match) {
	pipeline, match := f.pipelines.Get(key, asynccache.Normal)
	f.Incomplete, f.pipelineMissing = f.Incomplete || match.Pending(), f.pipelineMissing || match == pipelines.Missing
	return pipeline, match
}

// program is pipeline for a program that depends on nothing but the frame's features.
func (f *frame) program(program *gpushared.Program) wgpu.Pipeline {
	return f.pipeline(program.With(f.Features))
}

// essential is pipeline for a key without which the frame is skipped.
func (f *frame) essential(key gpushared.Key) wgpu.Pipeline {
	pipeline := f.pipeline(key)
	f.skipFrame = f.skipFrame || !ready(pipeline)
	return pipeline
}

// optional returns a key's own pipeline, or the zero Pipeline, for work that only saves time.
func (f *frame) optional(key gpushared.Key) wgpu.Pipeline {
	pipeline, pending := f.pipelines.Optional(key)
	f.Optimizing = f.Optimizing || pending
	return pipeline
}

func ready(all ...wgpu.Pipeline) bool { return !slices.Contains(all, wgpu.Pipeline{}) }

// target declares a texture that lasts for part of the frame.
func (f *frame) target(name string, size image.Point, format wgpu.Format, samples int, usage wgpu.TextureUsage) framegraph.Handle {
	return f.graph.Transient(name, wgpu.TextureSpec{Width: size.X, Height: size.Y, Format: format, Samples: samples, Usage: usage})
}

// viewOr returns a declared texture's view, or the blank's for the zero handle.
func (f *frame) viewOr(h framegraph.Handle, blank wgpu.Texture) wgpu.View {
	if h == 0 {
		return blank.View
	}
	return f.graph.Get(h).View
}

// bind returns a bind group that lasts for this frame.
func (f *frame) bind(group *gpushared.Group, resources ...wgpu.Resource) wgpu.BindGroup {
	f.bindGroups = append(f.bindGroups, f.gpu.Bind(group, resources...))
	return f.bindGroups[len(f.bindGroups)-1]
}

// bindDepth returns the depth buffer's bind group to a pass that reads it.
func (f *frame) bindDepth() wgpu.BindGroup {
	return f.bind(gpushared.DepthGroup.For(f.Features), f.graph.Get(f.depth).View)
}

// compute begins a timed compute pass for one of the frame's views.
func (f *frame) compute(name string, view int) wgpu.ComputePass {
	pass := f.encoder.Compute(f.readback.timer(name))
	pass.Bind(0, f.frameGroup, uint32(view*gpushared.ViewStride))
	return pass
}

// render begins a timed render pass for one of the frame's views.
func (f *frame) render(name string, view int, targets wgpu.Targets) wgpu.RenderPass {
	pass := f.encoder.Render(targets, f.readback.timer(name))
	if target := cmp.Or(targets.Color, targets.Depth); target != 0 && slices.Contains(f.clipped[:], target) {
		pass.Scissor(f.Redrawn.Min.X, f.Redrawn.Min.Y, f.Redrawn.Dx(), f.Redrawn.Dy())
	}
	pass.Bind(0, f.frameGroup, uint32(view*gpushared.ViewStride))
	return pass
}

func ceilDiv(count, size int) int { return (count + size - 1) / size }
