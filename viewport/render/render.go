// Package render draws presentation scenes to pixels on the GPU, with no window.
//
// [Renderer.Picture] makes one finished picture. A [Canvas] follows a changing scene: it uploads only what
// differs, loads models and builds pipelines in the background, and never makes a frame wait for them.
//
// A renderer and its canvases belong to one goroutine at a time; only [Frame.Read] may run beside it. A
// driver can abort or hang its process, so a program with work to lose should render in a child process.
package render

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/passes"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
)

const (
	buildDeadline = 15 * time.Second
	// stagingGrace is how much longer than one build a whole scene may take.
	stagingGrace   = 5 * time.Second
	maxNotifyDelay = 3 * time.Second
)

// After either of these errors a renderer should be closed and another opened.
var (
	// ErrLost means that the graphics device is gone.
	ErrLost = wgpu.ErrLost
	// ErrLate means that a recipe's build has hung. It keeps the one slot that recipes build in.
	ErrLate = errors.New("a recipe's shader was not built within 15 seconds")
)

// Assets finds the models and images that scenes name. Its methods are called from several goroutines.
type Assets interface {
	// Model returns a model and the hash of its content.
	Model(path string) (model *mesh.Model, hash string, err error)
	Image(path string) (*mesh.Image, error)
}

// Adapter describes what a renderer draws with.
type Adapter struct {
	// Backend is "Vulkan" or "Metal".
	Name, Backend string
	// Software is set for a driver that runs on the CPU.
	Software bool
	// Preset is the quality that suits it in a window.
	Preset presentation.Preset
	// Library is the path that wgpu-native was loaded from.
	Library string
}

// Counts is what a renderer has built, and what it holds on the device.
type Counts struct {
	PipelinesBuilt, GPUObjects int
}

// Renderer is an open graphics device, and the pipelines, meshes and textures that its canvases share.
type Renderer struct {
	// Deferred has the scenes that are staged from now on shaded in compute shaders, if the adapter can. That draws
	// the same picture, and shades each pixel once. Open sets it for a discrete GPU.
	Deferred bool

	gpu     *gpushared.Device
	store   *gpuassets.Store
	builder *pipelines.PipelineBuilder
	changed func()
	// settled wakes whoever waits for a finished picture.
	settled chan struct{}
	closing chan struct{}
	late    atomic.Bool
	// lastRead is when the last frame had been read.
	lastRead atomic.Pointer[time.Time]
	// notifyDelay postpones the call of changed while more builds are queued. On a slow adapter, redrawing
	// after every build would take longer than the builds.
	notifyDelay atomic.Int64
	postponed   atomic.Bool
	notifiers   sync.WaitGroup

	canvases     []*Canvas
	notices      []Notice
	faultyBuilds []faultyBuild
	// quality is that of the last staged canvas drawn. Warm builds its pipelines for it.
	quality passes.Quality
	// stagingTimeout is how long a scene may take to stage.
	stagingTimeout time.Duration
}

// Open returns a renderer on the machine's fastest adapter. If wgpu-native or a driver is missing, the
// error says how to get it.
//
// Changed, which may be nil, is called from any goroutine whenever background work has ended. It must not
// block; it is the cue to call [Canvas.Advance] and to draw an incomplete frame again.
func Open(changed func()) (*Renderer, error) { return open(changed, buildDeadline) }

func open(changed func(), deadline time.Duration) (*Renderer, error) {
	device, err := wgpu.Open()
	if err != nil {
		return nil, err
	}
	r := &Renderer{
		Deferred: !device.Software && !device.Integrated,
		gpu:      gpushared.New(device), changed: changed, settled: make(chan struct{}, 1), closing: make(chan struct{}),
		quality: passes.Quality{Multisampled: true}, stagingTimeout: deadline + stagingGrace,
	}
	r.store, r.builder = gpuassets.New(r.gpu, gpuassets.TextureBudget, r.workEnded), pipelines.NewPipelineBuilder(r.gpu, deadline, r.workEnded)
	return r, nil
}

func (r *Renderer) workEnded(outcome error) {
	if errors.Is(outcome, asynccache.ErrTimeout) {
		r.late.Store(true)
	}
	select {
	case r.settled <- struct{}{}:
	default:
	}
	switch notifyDelay := time.Duration(r.notifyDelay.Load()); {
	case r.changed == nil:
	case outcome != nil || notifyDelay == 0 || !r.builder.Queued():
		r.changed()
	case r.postponed.CompareAndSwap(false, true):
		r.notifiers.Go(func() {
			select {
			case <-time.After(notifyDelay):
				r.postponed.Store(false)
				r.changed()
			case <-r.closing:
			}
		})
	}
}

// Adapter says what the renderer draws with.
func (r *Renderer) Adapter() Adapter {
	preset := presentation.High
	if r.gpu.Software || r.gpu.Integrated {
		preset = presentation.Medium
	}
	return Adapter{Preset: preset, Name: r.gpu.Name, Backend: r.gpu.Backend, Software: r.gpu.Software, Library: r.gpu.Library}
}

// Counts returns the running totals.
func (r *Renderer) Counts() Counts {
	return Counts{PipelinesBuilt: r.builder.Built(), GPUObjects: r.gpu.Objects()}
}

// Err returns [ErrLost] or [ErrLate] once the renderer should be replaced.
func (r *Renderer) Err() error {
	switch {
	case r.gpu.Lost():
		return ErrLost
	case r.late.Load():
		return ErrLate
	}
	return nil
}

// Picture draws a scene once, with everything loaded and built. What could not be drawn is left out and
// named in [Renderer.Notices]. Assets may be nil for a scene that names no files.
func (r *Renderer) Picture(ctx context.Context, scene *presentation.Scene, assets Assets, view presentation.View) (*image.RGBA, error) {
	canvas := r.NewCanvas(assets)
	defer canvas.Close()
	canvas.accept(scene)
	return canvas.Picture(ctx, view)
}

// Close closes the canvases, waits for the builds that have begun, and frees the device.
func (r *Renderer) Close() {
	close(r.closing)
	for _, canvas := range slices.Clone(r.canvases) {
		canvas.Close()
	}
	for _, build := range r.faultyBuilds {
		build.Release()
	}
	r.builder.Close()
	r.store.Close()
	r.notifiers.Wait()
	r.gpu.Close()
}
