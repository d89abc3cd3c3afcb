package passes

import (
	"cmp"
	"image"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/probes"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Result is what is known of a frame once it has been submitted.
type Result struct {
	// Incomplete says that something was left out or replaced by a fallback, and is on its way.
	Incomplete bool
	// Unsettled says that better indirect light is on its way.
	Unsettled bool
	Animated  bool
	// Optimizing says that pipelines are on their way which will draw the same picture sooner.
	Optimizing bool
	// Redrawn is the part of the solids that was drawn. The rest is the last frame's.
	Redrawn image.Rectangle
	// DroppedOutlines is one record for each outline colour that did not fit. The next frame reuses it.
	DroppedOutlines []*gpuscene.Record
	// Undrawn lists the batches whose pipeline is missing or has failed. The next frame reuses it.
	Undrawn []*gpuscene.Batch
}

// Options is how a renderer treats recipes, and what it invests in later frames.
type Options struct {
	// Disabled says which recipes are to be left off their objects.
	Disabled func(*gpuscene.Recipe) bool
	// Interpret lets the interpreter show a recipe while its own pipeline is built.
	Interpret bool
	// Continuous says that more frames will follow, and Deferred that they are to be shaded in compute if the adapter can.
	Continuous, Deferred bool
	Assets               probes.Assets
	// Changed is called, from any goroutine, when an unsettled frame should be drawn again.
	Changed func()
}

// Renderer runs the features over one scene, frame after frame.
type Renderer struct {
	Options

	features []feature
	targets  targets
	frame    frame

	uniform, viewUniforms wgpu.Buffer
	readbacks             readbacks
}

// New returns a renderer that takes its pipelines from a set.
func New(gpu *gpushared.Device, scene *gpuscene.Scene, set *pipelines.Set) *Renderer {
	r := &Renderer{uniform: gpu.NewBuffer(wgpu.Uniform, len(wgpu.BytesOf(&frameValues{})))}
	r.features = newFeatures(&r.targets)
	r.frame = frame{
		resources: resources{options: &r.Options, gpu: gpu, scene: scene, pipelines: set, graph: framegraph.New(gpu.NewTexture, wgpu.Texture.Release)},
		skipFrame: true,
	}
	return r
}

// Required returns the keys that an environment needs whatever objects it holds.
func (r *Renderer) Required(c Conditions) (keys []gpushared.Key) {
	for _, each := range r.features {
		if needy, ok := each.(requirer); ok {
			keys = append(keys, needy.required(c)...)
		}
	}
	return keys
}

// Prepare starts what a view needs, and reports whether its surfaces, light and effects are all ready.
func (r *Renderer) Prepare(view *presentation.View) bool {
	f := &r.frame
	const ofAttachments = shader.Multisampled | shader.Normals
	lastDrawn, lastAttachments := !f.skipFrame, f.Features&ofAttachments
	animated := f.scene.Animate(view)
	wanted := QualityOf(view).Conditions(f.scene.Source.Environment(), func(yield func(*presentation.Light) bool) {
		for lamp := range f.scene.Lamps {
			if !yield(lamp.Light) {
				return
			}
		}
	})
	if !lastDrawn {
		// Builds run in the order asked for, and without these the picture would stay blank until every surface had been built.
		for _, key := range r.Required(wanted) {
			f.pipelines.Get(key, asynccache.Normal)
		}
	}
	r.prepareFeatures(view, wanted)
	if f.pipelineMissing && lastDrawn && wanted.Features&ofAttachments != lastAttachments {
		// While the pipelines for other targets are built, the old targets stay.
		wanted.Features = wanted.Features&^ofAttachments | lastAttachments
		r.prepareFeatures(view, wanted)
		f.Incomplete = true
	}
	f.Animated = f.Animated || animated || f.values.windStrength > 0 && f.scene.Sways()
	r.targets.forgetIfChanging(f)
	return !f.Incomplete && !f.Unsettled
}

// Optimizing reports whether the view that was last prepared will be drawn sooner once more pipelines are built.
func (r *Renderer) Optimizing() bool { return r.frame.Optimizing }

func (r *Renderer) prepareFeatures(view *presentation.View, c Conditions) {
	r.frame.reset(view, c)
	for _, each := range r.features {
		each.prepare(&r.frame)
	}
}

// Draw submits a frame, and returns the readback that its pixels are collected from.
func (r *Renderer) Draw(view *presentation.View) (*Readback, Result, error) {
	r.Prepare(view)
	f := &r.frame
	f.readback = r.readbacks.take(f.gpu, f.camera.Size)
	if f.skipFrame {
		return f.readback, f.Result, nil
	}
	f.scene.Upload(f.gpu)
	for _, each := range r.features {
		each.declare(f)
	}
	r.targets.forgetIfChanging(f)
	if err := r.submit(); err != nil {
		f.scene.AllShadowsStale = true
		f.readback.giveBack()
		return nil, f.Result, err
	}
	return f.readback, f.Result, nil
}

func (r *Renderer) submit() error {
	f, gpu := &r.frame, r.frame.gpu
	f.scene.Table.Upload(gpu)
	f.values.chunks, f.values.batches = uint32(f.scene.Chunks), uint32(len(f.scene.Batches))
	gpu.Write(r.uniform, 0, wgpu.BytesOf(&f.values))
	gpu.Fill(&r.viewUniforms, wgpu.Uniform, wgpu.Bytes(f.views))
	gpu.Reserve(&f.pixels, wgpu.Storage|wgpu.CopySource, f.readback.pixelBytes())
	f.frameGroup = f.bind(gpushared.FrameGroup, r.uniform, r.viewUniforms.Window(gpushared.ViewStride), f.scene.Table.Texture.View, gpu.Noise.View, gpu.Repeating)
	var graphErr, err error
	f.readback.submission, err = gpu.Submit(func(e wgpu.Encoder) {
		f.encoder = e
		graphErr = f.graph.Run(f.picture)
		f.readback.record(e, f.pixels)
	})
	f.graph.Reset()
	for _, group := range f.bindGroups {
		group.Release()
	}
	f.bindGroups = f.bindGroups[:0]
	return cmp.Or(graphErr, err)
}

// Close frees the renderer and its features. Every readback must have been collected.
func (r *Renderer) Close() {
	for _, each := range r.features {
		each.close()
	}
	r.frame.graph.Close()
	release(r.uniform, r.viewUniforms, r.frame.pixels)
	r.readbacks.release()
}

func release(buffers ...wgpu.Buffer) {
	for _, buffer := range buffers {
		buffer.Release()
	}
}
