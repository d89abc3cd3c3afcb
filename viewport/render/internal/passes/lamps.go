package passes

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lamp"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// The cells of cluster_grid.wgsl.
const (
	clusterTiles  = 32 * 16
	clusterSlices = 16
	lampsPerWord  = 32
)

// maxShadowedLamps is how many lamps have shadows at once; the nearest get them.
const maxShadowedLamps = 8

var (
	clusterGroup   = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{wgpu.WriteImageSlot(wgpu.R32Uint)}}
	clusterProgram = &gpushared.Program{File: "cluster", Compute: "assign", Groups: []*gpushared.Group{gpushared.FrameGroup, clusterGroup}}
)

// lamps sorts point and spot lights into clusters, and binds them with the shadow maps as the light group.
type lamps struct {
	noResources
	assign wgpu.Pipeline
	// lit is the lamps that reach the view, those with shadows first.
	lit    []*gpuscene.Record
	texels []gpuscene.Texel
}

func positionOf(lamp *gpuscene.Record) mgl64.Vec3 { return lamp.Placed.Col(3).Vec3() }

func (l *lamps) prepare(f *frame) {
	if l.assign = (wgpu.Pipeline{}); f.Features.Has(shader.Lamps) {
		l.assign = f.program(clusterProgram)
	}
	l.place(f)
}

func (l *lamps) declare(f *frame) {
	group, clusters, maps := f.graph.Import("light group"), l.declareClusters(f), f.shadowMaps
	f.graph.Add(framegraph.Pass{Name: "lights", Reads: handles{maps.handle, clusters}, Writes: handles{group}, Run: func() {
		f.lightGroup = f.bind(gpushared.LightGroup, maps.sun, maps.lamps, f.gpu.Comparing, f.viewOr(clusters, f.gpu.NoClusters),
			cmp.Or(f.probes.cells, f.gpu.NoProbeCells).View, cmp.Or(f.probes.bricks, f.gpu.NoProbeBricks).View, f.gpu.Clamping)
	}})
	f.lights = handles{group, clusters}
}

// place writes the lamps that reach the view into the table, and fits the clusters' depth slices to them.
func (l *lamps) place(f *frame) {
	l.selectVisible(f)
	nearest, furthest := math.Inf(1), math.Inf(-1)
	l.texels = l.texels[:0]
	for _, record := range l.lit {
		light, offset := lamp.BeamOf(record.Light, &record.Placed), positionOf(record).Sub(f.camera.Eye)
		ahead := offset.Dot(f.camera.Forward)
		nearest, furthest = min(nearest, ahead-float64(light.Range)), max(furthest, ahead+float64(light.Range))
		color, axis := with(mgl32.Vec3(light.Color).Mul(record.Glow), light.ConeOffset), with(narrow(light.Axis), light.ConeScale)
		l.texels = append(l.texels, with(narrow(offset), 1/(light.Range*light.Range)), color, axis)
	}
	f.scene.Table.SetLamps(l.texels)
	f.values.sliceStep = 1
	if f.values.lamps = uint32(len(l.lit)); len(l.lit) > 0 {
		bits := func(distance float64) int32 {
			return int32(math.Float32bits(float32(max(distance-f.camera.Near, 0) + 1)))
		}
		f.values.sliceStart, f.values.sliceStep = bits(nearest), (bits(furthest)-bits(nearest))/clusterSlices+1
	}
}

func (l *lamps) selectVisible(f *frame) {
	clear(l.lit)
	lit, shadowed := l.lit[:0], 0
	for lamp := range f.scene.Lamps {
		light := lamp.Light
		if !f.Features.Has(shader.Lamps) || light.Range <= 0 || light.Intensity <= 0 || !f.volume.Intersects(frustum.Around(positionOf(lamp), float64(light.Range))) {
			continue
		}
		if lit = append(lit, lamp); light.Shadows {
			lit[shadowed], lit[len(lit)-1] = lamp, lit[shadowed]
			shadowed++
		}
	}
	slices.SortFunc(lit[:shadowed], func(a, b *gpuscene.Record) int {
		return cmp.Or(cmp.Compare(positionOf(a).Sub(f.camera.Eye).LenSqr(), positionOf(b).Sub(f.camera.Eye).LenSqr()), byID(a, b))
	})
	// A fixed order keeps each lamp on its cached shadow maps, and the sum of light the same from frame to frame.
	shadowed = min(shadowed, maxShadowedLamps)
	slices.SortFunc(lit[:shadowed], byID)
	slices.SortFunc(lit[shadowed:], byID)
	l.lit, f.shadowedLamps, f.values.shadowedLamps = lit, lit[:shadowed], uint32(shadowed)
}

func (l *lamps) declareClusters(f *frame) framegraph.Handle {
	if !ready(l.assign) {
		return 0
	}
	rows := clusterSlices * max(ceilDiv(len(l.lit), lampsPerWord), 1)
	clusters := f.target("clusters", image.Pt(clusterTiles, rows), wgpu.R32Uint, 1, wgpu.Stored|wgpu.Sampled)
	f.graph.Add(framegraph.Pass{Name: "clusters", Writes: handles{clusters}, Run: func() {
		pass := f.compute("clusters", 0)
		pass.Bind(1, f.bind(clusterGroup, f.graph.Get(clusters).View))
		pass.Dispatch(l.assign, clusterTiles/64, rows)
		pass.End()
	}})
	return clusters
}
