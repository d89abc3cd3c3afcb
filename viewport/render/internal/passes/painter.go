// Package passes turns a roster and a view into one frame's passes.
package passes

import (
	"image"
	"slices"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Result is what is known of a frame once it has been submitted.
type Result struct {
	// Incomplete says that something was left out or stood in for, and is on its way.
	Incomplete bool
	Animated   bool
	// DroppedOutlines is one record for each outline colour that did not fit. The next frame reuses it.
	DroppedOutlines []*gpuscene.Record
	// Undrawn lists the batches whose pipeline is missing or has failed. The next frame reuses it.
	Undrawn []*gpuscene.Batch
}

// Painter draws one roster.
type Painter struct {
	// Plain says which recipes are to be left off their objects.
	Plain func(*gpuscene.Recipe) bool
	// Interpret lets the interpreter show a recipe while its own pipeline is built.
	Interpret bool

	gpu       *gpushared.Device
	scene     *gpuscene.Scene
	pipelines *pipelines.Set
	graph     *framegraph.Graph[wgpu.TextureSpec, wgpu.Texture]

	frame
	uniform, viewUniforms, pixels wgpu.Buffer
	// samples is whether the last frame was multisampled.
	samples shader.Features

	meshes    meshes
	lamps     lamps
	shadows   shadows
	ground    ground
	guides    guides
	outlines  outlines
	readbacks readbacks
}

// frame is the state that lasts for one frame.
type frame struct {
	Result
	view     *presentation.View
	camera   frustum.Viewpoint
	volume   frustum.Frustum
	features shader.Features
	values   frameValues
	views    []viewValues
	// lacking is set when a pipeline is missing, and hopeless when the frame cannot do without it.
	lacking, hopeless bool

	sky, resolve, finish wgpu.Pipeline
	effects              effects

	encoder                wgpu.Encoder
	readback               *Readback
	frameGroup, lightGroup wgpu.BindGroup
	groups                 []wgpu.BindGroup
}

// New returns a painter that takes its pipelines from a rack.
func New(gpu *gpushared.Device, scene *gpuscene.Scene, pipelines *pipelines.Set) *Painter {
	return &Painter{
		gpu: gpu, scene: scene, pipelines: pipelines, graph: framegraph.New(gpu.NewTexture, wgpu.Texture.Release),
		uniform: gpu.NewBuffer(wgpu.Uniform, len(wgpu.BytesOf(&frameValues{}))),
	}
}

// Prepare starts what a view needs, and reports whether its surfaces and effects are all ready.
func (p *Painter) Prepare(view *presentation.View) bool {
	p.frame = frame{
		Result: Result{DroppedOutlines: p.DroppedOutlines[:0], Undrawn: p.Undrawn[:0]},
		view:   view, camera: frustum.Of(view), views: p.views[:0], groups: p.groups[:0],
	}
	// The shaders know the eye as a float32, and positions worked out here must agree with theirs.
	for axis, value := range p.camera.Eye {
		p.camera.Eye[axis] = float64(float32(value))
	}
	p.volume = p.camera.Frustum(p.camera.Picture())
	p.addView(&p.camera, p.camera.Picture(), gpuscene.ForCamera)
	p.Animated = p.scene.Animate(view)
	p.followGround()
	p.choose(Quality(view))
	return !p.Incomplete
}

// Paint submits a frame, and returns the ticket that its pixels are collected with.
func (p *Painter) Paint(view *presentation.View) (*Readback, Result, error) {
	p.Prepare(view)
	p.readback = p.readbacks.take(p.gpu, p.camera.Size)
	if p.hopeless {
		return p.readback, p.Result, nil
	}
	p.describeFrame()
	p.placeLamps()
	p.aimShadows()
	p.scene.Upload(p.gpu)
	p.declarePasses()
	if err := p.submit(); err != nil {
		p.RedrawShadows()
		p.readback.giveBack()
		return nil, p.Result, err
	}
	return p.readback, p.Result, nil
}

// choose finds the frame's pipelines. While those for a new sample count are built, the old count stays.
func (p *Painter) choose(quality shader.Features) {
	environment := p.scene.Source.Environment()
	features := FrameFeatures(quality, &environment.Sky, func(yield func(*presentation.Light) bool) {
		for lamp := range p.scene.Lamps {
			if !yield(lamp.Light) {
				return
			}
		}
	})
	p.chooseFor(features)
	if previous := features&^shader.Multisampled | p.samples; p.lacking && previous != features && p.pipelines.Covers(skyOver(environment, previous)) {
		p.chooseFor(previous)
	}
	p.samples = p.features & shader.Multisampled
}

func (p *Painter) chooseFor(features shader.Features) {
	p.features, p.lacking, p.hopeless, p.Undrawn = features, false, false, p.Undrawn[:0]
	p.sky, p.finish = p.pipeline(skyOver(p.scene.Source.Environment(), features)), p.essential(gpushared.Finish)
	p.hopeless = p.hopeless || !ready(p.sky)
	if features.Has(shader.Multisampled) {
		p.resolve = p.essential(gpushared.Resolve)
	}
	p.chooseForMeshes()
	p.chooseForGround()
	if features.Has(shader.Lamps) {
		p.lamps.assign = p.program(gpushared.Cluster)
	}
	if features.Has(shader.SunShadows | shader.LampShadows) {
		p.shadows.wipe = p.program(gpushared.ClearDepth)
	}
	p.chooseForEffects()
}

// pipeline returns the best pipeline there is for a key, or the zero Pipeline.
func (p *Painter) pipeline(key gpushared.Key) wgpu.Pipeline {
	pipeline, _ := p.bestFit(key)
	return pipeline
}

func (p *Painter) bestFit(key gpushared.Key) (wgpu.Pipeline, pipelines.Match) {
	pipeline, fit := p.pipelines.Get(key, asynccache.Normal)
	p.Incomplete, p.lacking = p.Incomplete || fit.Pending(), p.lacking || fit == pipelines.Missing
	return pipeline, fit
}

func (p *Painter) program(program gpushared.Program) wgpu.Pipeline {
	return p.pipeline(program.With(p.features))
}

func (p *Painter) essential(program gpushared.Program) wgpu.Pipeline {
	pipeline := p.program(program)
	p.hopeless = p.hopeless || !ready(pipeline)
	return pipeline
}

func ready(pipelines ...wgpu.Pipeline) bool { return !slices.Contains(pipelines, wgpu.Pipeline{}) }

func (p *Painter) submit() error {
	p.gpu.Write(p.uniform, 0, wgpu.BytesOf(&p.values))
	p.gpu.Fill(&p.viewUniforms, wgpu.Uniform, wgpu.Bytes(p.views))
	p.gpu.Reserve(&p.pixels, wgpu.Storage|wgpu.CopySource, p.readback.pixelBytes())
	p.frameGroup = p.bind(gpushared.FrameGroup, p.uniform, p.viewUniforms.Window(gpushared.ViewStride), p.scene.Table.Texture.View, p.gpu.Noise.View, p.gpu.Repeating)
	var graphErr, err error
	p.readback.submission, err = p.gpu.Submit(func(e wgpu.Encoder) {
		p.encoder = e
		graphErr = p.graph.Run(p.effects.picture)
		p.readback.record(e, p.pixels)
	})
	p.graph.Reset()
	for _, group := range p.groups {
		group.Release()
	}
	if graphErr != nil {
		return graphErr
	}
	return err
}

// bind returns a bind group that lasts for this frame.
func (p *Painter) bind(group gpushared.Group, resources ...wgpu.Resource) wgpu.BindGroup {
	p.groups = append(p.groups, p.gpu.Bind(group, resources...))
	return p.groups[len(p.groups)-1]
}

type handles = []framegraph.Handle

// compute begins a timed compute pass for one of the frame's views.
func (p *Painter) compute(name string, view int) wgpu.ComputePass {
	pass := p.encoder.Compute(p.readback.timer(name))
	pass.Bind(0, p.frameGroup, uint32(view*gpushared.ViewStride))
	return pass
}

// render begins a timed render pass for one of the frame's views.
func (p *Painter) render(name string, view int, targets wgpu.Targets) wgpu.RenderPass {
	pass := p.encoder.Render(targets, p.readback.timer(name))
	pass.Bind(0, p.frameGroup, uint32(view*gpushared.ViewStride))
	return pass
}

// target declares a texture that lasts for part of the frame.
func (p *Painter) target(name string, size image.Point, format wgpu.Format, samples int, usage wgpu.TextureUsage) framegraph.Handle {
	return p.graph.Transient(name, wgpu.TextureSpec{Width: size.X, Height: size.Y, Format: format, Samples: samples, Usage: usage})
}

// seen returns a declared texture's view, or the blank for the zero handle.
func (p *Painter) seen(h framegraph.Handle, blank wgpu.Texture) wgpu.View {
	if h == 0 {
		return blank.View
	}
	return p.graph.Get(h).View
}

func groupsFor(count, size int) int { return (count + size - 1) / size }

// Close frees the painter. Every ticket must have been collected.
func (p *Painter) Close() {
	p.graph.Close()
	for _, buffer := range []wgpu.Buffer{
		p.uniform, p.viewUniforms, p.pixels, p.meshes.tallies, p.meshes.draws, p.meshes.visible, p.guides.buffer,
	} {
		buffer.Release()
	}
	p.shadows.sun.release()
	p.shadows.lamps.release()
	p.ground.release()
	p.readbacks.release()
}
