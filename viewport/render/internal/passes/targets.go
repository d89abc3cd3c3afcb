package passes

import (
	"cmp"
	"image"
	"reflect"
	"slices"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

var clearPartProgram = &gpushared.Program{
	File: clearDepthProgram.File, Groups: clearDepthProgram.Groups, State: clearDepthProgram.State, Follows: shader.Multisampled,
}

// targets keeps the colour and the depth from one frame to the next, so that after an edit of a recipe only the
// part of the picture that it covers is drawn again.
type targets struct {
	color, depth wgpu.Texture
	clearPart    wgpu.Pipeline
	// view and features are those of the picture in the targets. intact is set while only the scene can have changed it.
	view     presentation.View
	features shader.Features
	intact   bool
}

func (t *targets) prepare(f *frame) {
	if t.clearPart = (wgpu.Pipeline{}); f.options.Continuous && len(f.scene.Recipes) > 0 {
		t.clearPart = f.optional(clearPartProgram.With(f.Features))
	}
}

// forgetIfChanging is called once every feature has prepared.
func (t *targets) forgetIfChanging(f *frame) {
	// Water is drawn over the solids, and mirrors them.
	t.intact = t.intact && !f.Incomplete && !f.Unsettled && !f.Animated && !f.isDeferred() && len(f.ponds) == 0 && !f.Features.Has(shader.Normals)
}

func (t *targets) declare(f *frame) {
	size, samples := f.camera.Size, gpushared.SamplesFor(f.Features)
	if spec := (wgpu.TextureSpec{Width: size.X, Height: size.Y, Format: gpushared.LightFormat, Samples: samples, Usage: wgpu.Attached | wgpu.Sampled}); spec != t.color.TextureSpec {
		t.close()
		t.color, spec.Format = f.gpu.NewTexture(spec), wgpu.Depth32Float
		t.depth = f.gpu.NewTexture(spec)
	}
	f.color, f.depth, f.picture = f.graph.Adopt("color", t.color), f.graph.Adopt("depth", t.depth), f.graph.Import("picture")
	if f.isDeferred() {
		f.ids = f.target("ids", size, gpushared.IDFormat, samples, wgpu.Attached|wgpu.Sampled)
	}
	if f.Features.Has(shader.Normals) {
		f.normals = f.target("normals", size, gpushared.LightFormat, samples, wgpu.Attached|wgpu.Sampled)
	}
	if f.Redrawn = t.damage(f); f.Redrawn != f.camera.Picture() {
		f.depthBegun, f.clipped = true, [2]wgpu.View{t.color.View, t.depth.View}
		f.graph.Add(framegraph.Pass{Name: "depth", Writes: handles{f.depth}, Run: func() {
			pass := f.render("depth", 0, wgpu.Targets{Depth: t.depth.View, KeepDepth: true})
			pass.Use(t.clearPart)
			pass.Draw(3, 0, 1)
			pass.End()
		}})
	}
}

// damage returns the part of the picture that has to be drawn, and remembers the frame.
func (t *targets) damage(f *frame) (part image.Rectangle) {
	view := *f.view
	view.Time = 0
	box, onlyRecipes := f.scene.TakeRecolored()
	if onlyRecipes && t.intact && ready(t.clearPart) && t.features == f.Features && reflect.DeepEqual(view, t.view) {
		part = f.camera.ScreenBounds(box, 1)
	}
	view.Selection, view.Lines = slices.Clone(view.Selection), slices.Clone(view.Lines)
	t.view, t.features, t.intact = view, f.Features, true
	return cmp.Or(part, f.camera.Picture())
}

func (t *targets) close() {
	t.color.Release()
	t.depth.Release()
}
