package passes

import (
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/world/surface"
)

var (
	lookGroup = &gpushared.Group{
		Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.ImageSlot, wgpu.WriteStorageSlot},
	}
	lookProgram = &gpushared.Program{
		File: "look", Compute: "look", Groups: []*gpushared.Group{gpushared.FrameGroup, lookGroup, gpushared.DepthGroup, gpushared.RecipeGroup},
		Follows: shader.Multisampled,
	}
)

// look runs the place's look over the finished picture. While its pipeline is missing, or it is parked, the picture stays as it is.
type look struct {
	recipe   *gpuscene.Recipe
	pipeline wgpu.Pipeline
	// finished is the picture before the look, and values the recipe's data.
	finished, values wgpu.Buffer
}

func lookKey(c Conditions, recipe *gpuscene.Recipe) gpushared.Key {
	key := lookProgram.With(c.Features)
	key.Features, key.Code = key.Features|shader.Recipe, recipe.Code
	return key
}

var readsNormals weakmap.Map[surface.Recipe, bool]

// looksReadNormals counts every look of the catalog, so that a script's change of look rebuilds no surface's pipeline.
func (c Conditions) looksReadNormals() bool {
	for _, recipe := range c.Environment.Recipes {
		if recipe.Kind == surface.LookKind && readsNormals.Get(recipe, recipe.ReadsSceneNormals) {
			return true
		}
	}
	return false
}

func (l *look) prepare(f *frame) {
	if l.recipe, l.pipeline = nil, (wgpu.Pipeline{}); !f.lit() {
		return
	}
	for id, recipe := range f.scene.Recipes {
		switch {
		case recipe.Source.Kind != surface.LookKind || f.options.Disabled(recipe):
		case id != f.Environment.Look.Recipe:
			// A script may turn to it at any tick.
			f.pipelines.Get(lookKey(f.Conditions, recipe), asynccache.Idle)
		default:
			l.recipe, l.pipeline = recipe, f.pipeline(lookKey(f.Conditions, recipe))
			f.Incomplete = !recipe.RefreshImages() || f.Incomplete
			f.Animated = f.Animated || recipe.Animated
		}
	}
}

func (l *look) declare(f *frame) {
	if !ready(l.pipeline) {
		return
	}
	f.graph.Add(framegraph.Pass{Name: "look", Reads: handles{f.picture, f.depth, f.normals}, Writes: handles{f.picture}, Run: func() {
		// The two buffers trade places, which spares a copy.
		l.finished, f.pixels = f.pixels, l.finished
		f.gpu.Reserve(&f.pixels, wgpu.Storage|wgpu.CopySource, f.readback.pixelBytes())
		f.gpu.Fill(&l.values, wgpu.Storage, wgpu.Bytes(l.recipe.DataWith(f.Environment.Look.Parameters)))
		pass := f.compute("look", 0)
		pass.Bind(1, f.bind(lookGroup, l.values, l.finished, f.viewOr(f.normals, f.gpu.Black), f.pixels))
		pass.Bind(2, f.bindDepth())
		pass.Bind(3, imagesOf(f, l.recipe))
		pass.Dispatch(l.pipeline, ceilDiv(f.camera.Size.X, 32), ceilDiv(f.camera.Size.Y, 4))
		pass.End()
	}})
}

func (l *look) close() { release(l.finished, l.values) }
