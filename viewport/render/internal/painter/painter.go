// Package painter turns a roster and a view into one frame's passes.
package painter

import (
	"image"
	"slices"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/lens"
	"github.com/atelier/atelier/viewport/render/internal/rack"
	"github.com/atelier/atelier/viewport/render/internal/roster"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
)

// Result is what is known of a frame once it has been submitted.
type Result struct {
	// Incomplete says that something was left out or stood in for, and is on its way.
	Incomplete bool
	Animated   bool
	// DroppedOutlines is one record for each outline colour that did not fit. The next frame reuses it.
	DroppedOutlines []*roster.Record
	// Undrawn lists the batches whose pipeline is missing or has failed. The next frame reuses it.
	Undrawn []*roster.Batch
}

// Painter draws one roster.
type Painter struct {
	// Plain says which recipes are to be left off their objects.
	Plain func(*roster.Recipe) bool
	// Interpret lets the interpreter show a recipe while its own pipeline is built.
	Interpret bool

	kit    *kit.Kit
	roster *roster.Roster
	rack   *rack.Rack
	graph  *framegraph.Graph[wgpu.TextureSpec, wgpu.Texture]

	frame
	uniform, viewUniforms, pixels wgpu.Buffer
	// samples is whether the last frame was multisampled.
	samples shader.Features

	meshes   meshes
	lamps    lamps
	shadows  shadows
	ground   ground
	guides   guides
	outlines outlines
	tickets  tickets
}

// frame is the state that lasts for one frame.
type frame struct {
	Result
	view     *presentation.View
	camera   lens.Lens
	frustum  lens.Frustum
	features shader.Features
	values   frameValues
	views    []viewValues
	// lacking is set when a pipeline is missing, and hopeless when the frame cannot do without it.
	lacking, hopeless bool

	sky, resolve, finish wgpu.Pipeline
	effects              effects

	encoder                wgpu.Encoder
	ticket                 *Ticket
	frameGroup, lightGroup wgpu.BindGroup
	groups                 []wgpu.BindGroup
}

// New returns a painter that takes its pipelines from a rack.
func New(k *kit.Kit, scene *roster.Roster, pipelines *rack.Rack) *Painter {
	return &Painter{
		kit: k, roster: scene, rack: pipelines, graph: framegraph.New(k.NewTexture, wgpu.Texture.Release),
		uniform: k.NewBuffer(wgpu.Uniform, len(wgpu.BytesOf(&frameValues{}))),
	}
}

// Prepare starts what a view needs, and reports whether its surfaces and effects are all ready.
func (p *Painter) Prepare(view *presentation.View) bool {
	p.frame = frame{
		Result: Result{DroppedOutlines: p.DroppedOutlines[:0], Undrawn: p.Undrawn[:0]},
		view:   view, camera: lens.Of(view), views: p.views[:0], groups: p.groups[:0],
	}
	// The shaders know the eye as a float32, and positions worked out here must agree with theirs.
	for axis, value := range p.camera.Eye {
		p.camera.Eye[axis] = float64(float32(value))
	}
	p.frustum = p.camera.Frustum(p.camera.Picture())
	p.addView(&p.camera, p.camera.Picture(), roster.ForCamera)
	p.Animated = p.roster.Animate(view)
	p.followGround()
	p.choose(Quality(view))
	return !p.Incomplete
}

// Paint submits a frame, and returns the ticket that its pixels are collected with.
func (p *Painter) Paint(view *presentation.View) (*Ticket, Result, error) {
	p.Prepare(view)
	p.ticket = p.tickets.take(p.kit, p.camera.Size)
	if p.hopeless {
		return p.ticket, p.Result, nil
	}
	p.describeFrame()
	p.placeLamps()
	p.aimShadows()
	p.roster.Upload(p.kit)
	p.declarePasses()
	if err := p.submit(); err != nil {
		p.RedrawShadows()
		p.ticket.giveBack()
		return nil, p.Result, err
	}
	return p.ticket, p.Result, nil
}

// choose finds the frame's pipelines. While those for a new sample count are built, the old count stays.
func (p *Painter) choose(quality shader.Features) {
	environment := p.roster.Scene.Environment()
	features := FrameFeatures(quality, &environment.Sky, func(yield func(*presentation.Light) bool) {
		for lamp := range p.roster.Lamps {
			if !yield(lamp.Light) {
				return
			}
		}
	})
	p.chooseFor(features)
	if previous := features&^shader.Multisampled | p.samples; p.lacking && previous != features && p.rack.Covers(skyOver(environment, previous)) {
		p.chooseFor(previous)
	}
	p.samples = p.features & shader.Multisampled
}

func (p *Painter) chooseFor(features shader.Features) {
	p.features, p.lacking, p.hopeless, p.Undrawn = features, false, false, p.Undrawn[:0]
	p.sky, p.finish = p.pipeline(skyOver(p.roster.Scene.Environment(), features)), p.essential(kit.Finish)
	p.hopeless = p.hopeless || !ready(p.sky)
	if features.Has(shader.Multisampled) {
		p.resolve = p.essential(kit.Resolve)
	}
	p.chooseForMeshes()
	p.chooseForGround()
	if features.Has(shader.Lamps) {
		p.lamps.assign = p.program(kit.Cluster)
	}
	if features.Has(shader.SunShadows | shader.LampShadows) {
		p.shadows.wipe = p.program(kit.Wipe)
	}
	p.chooseForEffects()
}

// pipeline returns the best pipeline there is for a key, or the zero Pipeline.
func (p *Painter) pipeline(key kit.Key) wgpu.Pipeline {
	pipeline, _ := p.bestFit(key)
	return pipeline
}

func (p *Painter) bestFit(key kit.Key) (wgpu.Pipeline, rack.Fit) {
	pipeline, fit := p.rack.Get(key, shelf.Soon)
	p.Incomplete, p.lacking = p.Incomplete || fit.Pending(), p.lacking || fit == rack.Missing
	return pipeline, fit
}

func (p *Painter) program(program kit.Program) wgpu.Pipeline {
	return p.pipeline(program.With(p.features))
}

func (p *Painter) essential(program kit.Program) wgpu.Pipeline {
	pipeline := p.program(program)
	p.hopeless = p.hopeless || !ready(pipeline)
	return pipeline
}

func ready(pipelines ...wgpu.Pipeline) bool { return !slices.Contains(pipelines, wgpu.Pipeline{}) }

func (p *Painter) submit() error {
	p.kit.Write(p.uniform, 0, wgpu.BytesOf(&p.values))
	p.kit.Fill(&p.viewUniforms, wgpu.Uniform, wgpu.Bytes(p.views))
	p.kit.Reserve(&p.pixels, wgpu.Storage|wgpu.CopySource, p.ticket.pixelBytes())
	p.frameGroup = p.bind(kit.FrameGroup, p.uniform, p.viewUniforms.Window(kit.ViewStride), p.roster.Table.Texture.View, p.kit.Noise.View, p.kit.Repeating)
	var graphErr, err error
	p.ticket.submission, err = p.kit.Submit(func(e wgpu.Encoder) {
		p.encoder = e
		graphErr = p.graph.Run(p.effects.picture)
		p.ticket.record(e, p.pixels)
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
func (p *Painter) bind(group kit.Group, resources ...wgpu.Resource) wgpu.BindGroup {
	p.groups = append(p.groups, p.kit.Bind(group, resources...))
	return p.groups[len(p.groups)-1]
}

type handles = []framegraph.Handle

// compute begins a timed compute pass for one of the frame's views.
func (p *Painter) compute(name string, view int) wgpu.ComputePass {
	pass := p.encoder.Compute(p.ticket.timer(name))
	pass.Bind(0, p.frameGroup, uint32(view*kit.ViewStride))
	return pass
}

// render begins a timed render pass for one of the frame's views.
func (p *Painter) render(name string, view int, targets wgpu.Targets) wgpu.RenderPass {
	pass := p.encoder.Render(targets, p.ticket.timer(name))
	pass.Bind(0, p.frameGroup, uint32(view*kit.ViewStride))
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
	p.tickets.release()
}
