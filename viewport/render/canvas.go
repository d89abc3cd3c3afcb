package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"
	"unique"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/passes"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shaderbudget"
)

// maxPixels is the largest picture that fits the storage buffer every adapter offers.
const maxPixels = 1 << 25

// Canvas draws one changing scene.
type Canvas struct {
	renderer  *Renderer
	assets    Assets
	scene     *gpuscene.Scene
	pipelines *pipelines.Set
	passes    *passes.Renderer

	candidate *candidate
	// quality is what the last finished view asked for, and staging whether scenes arrive through Stage.
	quality passes.Quality
	staging bool

	// failedRecipes holds the code of the recipes that failed to build.
	failedRecipes map[unique.Handle[string]]bool
	budget        shaderbudget.Budget
	// lastTook is the time of the last frame read, until the shader budget has counted it.
	lastTook   atomic.Int64
	shrinkable bool
	waits      map[*gpuscene.Batch]*undrawnWait
	// droppedOutlines holds the colours that have been reported as not fitting.
	droppedOutlines map[presentation.RGB]bool
}

// NewCanvas returns a canvas with an empty scene. Assets may be nil if its scenes name no files.
func (r *Renderer) NewCanvas(assets Assets) *Canvas {
	c := &Canvas{
		renderer: r, assets: assets, scene: gpuscene.New(r.store, assets), pipelines: pipelines.NewSet(r.builder), quality: r.quality,
		failedRecipes: map[unique.Handle[string]]bool{}, droppedOutlines: map[presentation.RGB]bool{},
	}
	c.passes = passes.New(r.gpu, c.scene, c.pipelines)
	c.passes.Assets, c.passes.Changed = assets, func() { r.workEnded(nil) }
	c.passes.Disabled = func(recipe *gpuscene.Recipe) bool {
		return c.failedRecipes[recipe.Code] || c.budget.Disabled(recipe.ID)
	}
	r.canvases = append(r.canvases, c)
	return c
}

// Show accepts a scene at once, and drops any that is staged. It suits previews: a recipe that is
// rewired appears in the next frame, through an interpreter, while its own pipeline is built.
func (c *Canvas) Show(scene *presentation.Scene) {
	c.passes.Interpret, c.passes.Continuous, c.passes.Deferred, c.staging = true, true, false, false
	c.accept(scene)
}

func (c *Canvas) accept(scene *presentation.Scene) {
	c.commit(scene, presentation.Diff(c.scene.Source, scene))
}

func (c *Canvas) commit(scene *presentation.Scene, patch presentation.Patch) {
	if patch.Environment != nil {
		for id, recipe := range c.scene.Recipes {
			if patch.Environment.Recipes[id] != recipe.Source {
				c.budget.Forget(id)
			}
		}
	}
	c.scene.Update(scene, patch)
	c.discard()
	if patch.Environment == nil {
		return
	}
	c.pipelines.Prune(c.scene.Recipes.Has)
	for code := range c.failedRecipes {
		if !c.scene.Recipes.Has(code) {
			delete(c.failedRecipes, code)
		}
	}
}

// Frame is a picture that the adapter is drawing.
type Frame struct {
	// Incomplete means that something is missing, or drawn with a fallback, until background work ends. Read may set it too.
	Incomplete bool
	// Unsettled means that the picture is whole, but its indirect light is still being worked out. While things move, it
	// may never settle.
	Unsettled bool
	// Animated means that the view would look different at another time. Otherwise there is no need to
	// draw again until the scene or the view changes.
	Animated bool
	// Redrawn is the part of the picture whose solids were drawn anew.
	Redrawn image.Rectangle

	canvas   *Canvas
	readback *passes.Readback
	began    time.Time
}

// Timing is how long a frame took.
type Timing struct {
	// Took runs from the start of Draw to the end of Read, less the time spent behind earlier frames.
	Took time.Duration
	// Passes is empty on an adapter without timestamps.
	Passes []Pass
	// Hidden counts the objects in view that lay behind others, in a frame that tested for it.
	Hidden int
}

// Pass is the time that the adapter spent on one step of a frame.
type Pass struct {
	Name string
	Took time.Duration
}

// Draw starts a frame of the accepted scene and returns without waiting for it. Each frame must be read.
func (c *Canvas) Draw(view presentation.View) (*Frame, error) {
	began := time.Now()
	if err := checkView(&view); err != nil {
		return nil, err
	}
	if c.renderer.gpu.Lost() {
		return nil, ErrLost
	}
	if !view.Draft && view.Channel == presentation.Lit {
		if c.quality = passes.QualityOf(&view); c.staging {
			c.renderer.quality = c.quality
		}
	}
	if took := time.Duration(c.lastTook.Swap(0)); took > 0 && c.staging {
		c.applyShaderBudget(began, took, c.shrinkable)
	}
	c.shrinkable = view.Shrinkable
	c.reportFailures()
	readback, result, err := c.passes.Draw(&view)
	if err != nil {
		return nil, err
	}
	// If a build failed during this frame, the next one shows the plain surface instead.
	incomplete := c.reportFailures() || result.Incomplete
	c.reportUndrawn(&view, result.Undrawn, began)
	c.reportOutlines(result.DroppedOutlines)
	return &Frame{Incomplete: incomplete, Unsettled: result.Unsettled, Animated: result.Animated, Redrawn: result.Redrawn, canvas: c, readback: readback, began: began}, nil
}

func checkView(view *presentation.View) error {
	switch {
	case min(view.Width, view.Height) < 1 || max(view.Width, view.Height) > wgpu.MaxTextureSize || view.Width*view.Height > maxPixels:
		return fmt.Errorf("cannot draw %d×%d pixels: a side is 1 to %d, and the whole at most %d", view.Width, view.Height, wgpu.MaxTextureSize, maxPixels)
	case !(view.Camera.FOV > 0 && view.Camera.FOV < 180):
		return fmt.Errorf("the field of view is %g degrees, and must lie between 0 and 180", view.Camera.FOV)
	}
	return nil
}

// Read waits for the frame and copies it into pixels as tightly packed, opaque sRGB RGBA rows; nil throws
// it away. It may run on another goroutine while the next frame is drawn, and must end before Close.
func (f *Frame) Read(pixels []byte) (Timing, error) {
	if f.readback == nil {
		return Timing{}, errors.New("the frame has already been read")
	}
	report, err := f.readback.Collect(pixels)
	if f.readback = nil; report.Overflowed {
		f.Incomplete = true
		defer f.canvas.renderer.workEnded(nil)
	}
	ended, began := time.Now(), f.began
	if before := f.canvas.renderer.lastRead.Swap(&ended); before != nil && before.After(began) {
		began = *before
	}
	timing := Timing{Took: ended.Sub(began), Passes: make([]Pass, len(report.Passes)), Hidden: report.Hidden}
	for i, pass := range report.Passes {
		timing.Passes[i] = Pass(pass)
	}
	if f.Incomplete {
		f.canvas.renderer.notifyDelay.Store(int64(min(3*timing.Took, maxNotifyDelay)))
	} else {
		f.canvas.renderer.notifyDelay.Store(0)
		f.canvas.lastTook.Store(int64(timing.Took))
	}
	return timing, err
}

// Picture waits until the newest scene is accepted or rejected and nothing is missing or unsettled, and returns a frame.
func (c *Canvas) Picture(ctx context.Context, view presentation.View) (*image.RGBA, error) {
	if err := checkView(&view); err != nil {
		return nil, err
	}
	for {
		if err := cmp.Or(c.renderer.Err(), ctx.Err()); err != nil {
			return nil, err
		}
		staging := c.Advance()
		if staging.Rejection != nil {
			c.renderer.notify(*staging.Rejection)
		}
		if !staging.Building && c.passes.Prepare(&view) && (!c.staging || !c.passes.Optimizing()) {
			picture, complete, err := c.attempt(view)
			if err != nil || complete {
				return picture, err
			}
		}
		select {
		case <-c.renderer.settled:
		case <-ctx.Done():
		}
	}
}

func (c *Canvas) attempt(view presentation.View) (picture *image.RGBA, complete bool, err error) {
	frame, err := c.Draw(view)
	if err != nil {
		return nil, false, err
	}
	picture = image.NewRGBA(image.Rect(0, 0, view.Width, view.Height))
	if _, err := frame.Read(picture.Pix); err != nil {
		return nil, false, err
	}
	return picture, !frame.Incomplete && !frame.Unsettled, nil
}

// RedrawShadows makes the next frame draw every shadow map afresh, to measure a frame without their cache.
func (c *Canvas) RedrawShadows() { c.scene.AllShadowsStale = true }

// Close frees the canvas. Closing it again does nothing.
func (c *Canvas) Close() {
	at := slices.Index(c.renderer.canvases, c)
	if at < 0 {
		return
	}
	c.renderer.canvases = slices.Delete(c.renderer.canvases, at, at+1)
	c.discard()
	c.passes.Close()
	c.pipelines.Close()
	c.scene.Close()
}
