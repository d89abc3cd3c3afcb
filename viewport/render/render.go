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
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/painter"
	"github.com/atelier/atelier/viewport/render/internal/rack"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
	"github.com/atelier/atelier/viewport/render/internal/stock"
)

const (
	buildDeadline = 15 * time.Second
	// stagingGrace is how much longer than one build a whole scene may take.
	stagingGrace   = 5 * time.Second
	longestRespite = 3 * time.Second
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
	// Library is the path that wgpu-native was loaded from.
	Library string
}

// Counts is what a renderer has built, and what it holds on the device.
type Counts struct {
	PipelinesBuilt, GPUObjects int
}

// Renderer is an open graphics device, and the pipelines, meshes and textures that its canvases share.
type Renderer struct {
	kit     *kit.Kit
	stock   *stock.Stock
	foundry *rack.Foundry
	changed func()
	// settled wakes whoever waits for a finished picture.
	settled chan struct{}
	closing chan struct{}
	late    atomic.Bool
	// respite is how long news of a build may wait while more are queued. On a slow adapter, drawing an
	// incomplete frame again after every one would take longer than the builds.
	respite    atomic.Int64
	postponed  atomic.Bool
	messengers sync.WaitGroup

	canvases []*Canvas
	notices  []Notice
	doomed   []doomed
	// quality is what the last staged canvas was drawn at, which places are warmed for.
	quality shader.Features
	// patience is how long a scene may take to stage.
	patience time.Duration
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
		kit: kit.New(device), changed: changed, settled: make(chan struct{}, 1), closing: make(chan struct{}),
		quality: shader.Multisampled | painter.Sharp, patience: deadline + stagingGrace,
	}
	r.stock, r.foundry = stock.New(r.kit, r.hear), rack.NewFoundry(r.kit, deadline, r.hear)
	return r, nil
}

func (r *Renderer) hear(outcome error) {
	if errors.Is(outcome, shelf.ErrLate) {
		r.late.Store(true)
	}
	select {
	case r.settled <- struct{}{}:
	default:
	}
	switch respite := time.Duration(r.respite.Load()); {
	case r.changed == nil:
	case outcome != nil || respite == 0 || !r.foundry.Queued():
		r.changed()
	case r.postponed.CompareAndSwap(false, true):
		r.messengers.Go(func() {
			select {
			case <-time.After(respite):
				r.postponed.Store(false)
				r.changed()
			case <-r.closing:
			}
		})
	}
}

// Adapter says what the renderer draws with.
func (r *Renderer) Adapter() Adapter {
	return Adapter{Name: r.kit.Name, Backend: r.kit.Backend, Software: r.kit.Software, Library: r.kit.Library}
}

// Counts returns the running totals.
func (r *Renderer) Counts() Counts {
	return Counts{PipelinesBuilt: r.foundry.Built(), GPUObjects: r.kit.Objects()}
}

// Err returns [ErrLost] or [ErrLate] once the renderer should be replaced.
func (r *Renderer) Err() error {
	switch {
	case r.kit.Lost():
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
	for _, build := range r.doomed {
		build.Release()
	}
	r.foundry.Close()
	r.stock.Close()
	r.messengers.Wait()
	r.kit.Close()
}
