package passes

import (
	"image"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/probes"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

const (
	// polished is the roughness up to which a surface mirrors the picture. It matches surface.wgsl.
	polished = 0.32
	// manyPolished is the number of objects from which the whole picture is searched, and not only around them.
	manyPolished = 256
)

var keepProgram, mirrorProgram = reflectProgram("keep"), reflectProgram("mirror")

func reflectProgram(entry string) *gpushared.Program {
	return &gpushared.Program{
		File: "reflect", Compute: entry, Follows: shader.Multisampled | shader.Indirect | shader.Mirrors | shader.SkyImage,
		Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup, gpushared.DepthGroup, filterGroup},
	}
}

// reflections mirrors what is in the picture on polished surfaces, in place of what they took from the sky and the probes.
type reflections struct {
	noResources
	keep, mirror wgpu.Pipeline
	// records is those that may be polished, as of a revision of the scene and an environment.
	records     []*gpuscene.Record
	revision    int
	environment *presentation.Environment
	recipes     map[*gpuscene.Recipe]bool
}

func (r *reflections) prepare(f *frame) {
	if r.keep, r.mirror = (wgpu.Pipeline{}), (wgpu.Pipeline{}); !f.Features.Has(shader.Mirrors) {
		return
	}
	if r.revision != f.scene.Revision || r.environment != f.Environment {
		r.revision, r.environment = f.scene.Revision, f.Environment
		r.findPolished(f.scene)
	}
	if len(r.records) > 0 {
		r.keep, r.mirror = f.program(keepProgram), f.program(mirrorProgram)
	}
}

func (r *reflections) findPolished(scene *gpuscene.Scene) {
	known := r.recipes
	r.records, r.recipes = r.records[:0], map[*gpuscene.Recipe]bool{}
	for _, batch := range scene.Batches {
		if batch.Geometry == nil || batch.Shading != presentation.PBR || batch.Water || batch.Glass {
			continue
		}
		smooth, found := known[batch.Recipe]
		if recipe := batch.Recipe; recipe != nil {
			if !found {
				smooth = recipe.Images != nil || probes.LeastRoughness(recipe.Source) < polished
			}
			r.recipes[recipe] = smooth
		}
		smooth = smooth || batch.Geometry.Features.Has(shader.AllMaps|shader.Clearcoat)
		for _, record := range batch.Records {
			if len(r.records) < manyPolished && (smooth || record.Material.Roughness < polished || len(record.Material.Parameters) > 0) {
				r.records = append(r.records, record)
			}
		}
	}
}

func (r *reflections) declare(f *frame) {
	if !ready(r.keep, r.mirror) {
		return
	}
	var part image.Rectangle
	for _, record := range r.records {
		if f.volume.Intersects(record.Bounds) {
			part = part.Union(f.camera.ScreenBounds(record.Bounds, 1))
		}
	}
	if len(r.records) == manyPolished {
		part = f.camera.Picture()
	}
	if part.Empty() {
		return
	}
	light, size := f.color, f.camera.Size
	f.values.polishedCorner = vec4{float32(part.Min.X), float32(part.Min.Y)}
	result := f.target("reflections", size, gpushared.LightFormat, 1, wgpu.Stored|wgpu.Sampled|wgpu.Attached)
	f.graph.Add(framegraph.Pass{Name: "reflections", Reads: append(handles{light, f.depth}, f.lights...), Writes: handles{result}, Run: func() {
		pass := f.compute("reflections", 0)
		pass.Bind(1, f.lightGroup)
		pass.Bind(2, f.bindDepth())
		pass.Bind(3, f.bind(filterGroup, f.graph.Get(light).View, f.gpu.Black.View, f.gpu.Clamping, f.graph.Get(result).View))
		pass.Dispatch(r.keep, ceilDiv(size.X, 32), ceilDiv(size.Y, 4))
		pass.Dispatch(r.mirror, ceilDiv(part.Dx(), 8), ceilDiv(part.Dy(), 8))
		pass.End()
	}})
	f.color = result
}
