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
	"github.com/atelier/atelier/viewport/render/internal/shadow"
)

// The cells of cluster_grid.wgsl.
const (
	clusterTiles  = 32 * 16
	clusterSlices = 16
	lampsPerWord  = 32
)

var (
	clusterGroup   = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{wgpu.WriteImageSlot(wgpu.R32Uint)}}
	clusterProgram = &gpushared.Program{File: "cluster", Compute: "assign", Groups: []*gpushared.Group{gpushared.FrameGroup, clusterGroup}}
)

// lamps sorts lights into clusters, and binds them with the shadow maps and the indirect light as the light group.
type lamps struct {
	noResources
	assign wgpu.Pipeline
	// These are the lamps that reach the view. Shadowed and beams have shadows, and are in order of importance.
	shadowed, beams []shadowedLamp
	plain           []*gpuscene.Record
	texels          []gpuscene.Texel
}

func positionOf(lamp *gpuscene.Record) mgl64.Vec3 { return lamp.Placed.Col(3).Vec3() }

func (l *lamps) prepare(f *frame) {
	if l.assign = (wgpu.Pipeline{}); f.Features.Has(shader.Lamps) {
		l.assign = f.program(clusterProgram)
	}
	l.selectVisible(f)
}

func (l *lamps) declare(f *frame) {
	l.place(f)
	group, clusters, maps := f.graph.Import("light group"), l.declareClusters(f), f.shadowMaps
	f.graph.Add(framegraph.Pass{Name: "lights", Reads: handles{maps.handle, clusters}, Writes: handles{group}, Run: func() {
		gpu := f.gpu
		f.lightGroup = f.bind(gpushared.LightGroup, maps.sun, maps.lamps, gpu.Comparing, f.viewOr(clusters, gpu.NoClusters),
			cmp.Or(f.probes.cells, gpu.NoProbeCells).View, cmp.Or(f.probes.bricks, gpu.NoProbeBricks).View, gpu.Clamping,
			cmp.Or(f.probes.mirrors, gpu.NoMirrors).View, cmp.Or(f.skyImage, gpu.NoSky).View)
	}})
	f.lights = handles{group, clusters}
}

// place writes the lamps into the table, those with shadows first, and fits the clusters' depth slices to them.
func (l *lamps) place(f *frame) {
	nearest, furthest := math.Inf(1), math.Inf(-1)
	l.texels = l.texels[:0]
	add := func(record *gpuscene.Record, place vec4) {
		beam := lamp.BeamOf(record.Light, &record.Placed)
		offset := beam.Position.Sub(f.camera.Eye)
		if ahead := offset.Dot(f.camera.Forward); !record.Light.Directional {
			nearest, furthest = min(nearest, ahead-float64(beam.Range)), max(furthest, ahead+float64(beam.Range))
		}
		l.texels = append(l.texels, with(narrow(offset), 1/(beam.Range*beam.Range)),
			with(mgl32.Vec3(beam.Color).Mul(record.Glow), beam.ConeOffset), with(narrow(beam.Axis), beam.ConeScale), place)
	}
	for _, list := range [][]shadowedLamp{l.beams, l.shadowed} {
		for _, each := range list {
			add(each.Record, each.place)
		}
	}
	for _, record := range l.plain {
		add(record, vec4{})
	}
	f.scene.Table.SetLamps(l.texels)
	v := &f.values
	v.shadowedLamps, v.sliceStep = uint32(len(l.beams)+len(l.shadowed)), 1
	if v.lamps = v.shadowedLamps + uint32(len(l.plain)); nearest < furthest {
		bits := func(distance float64) int32 {
			return int32(math.Float32bits(float32(max(distance-f.camera.Near, 0) + 1)))
		}
		v.sliceStart, v.sliceStep = bits(nearest), (bits(furthest)-bits(nearest))/clusterSlices+1
	}
}

func (l *lamps) selectVisible(f *frame) {
	clear(l.plain)
	clear(l.shadowed)
	l.plain, l.shadowed, l.beams = l.plain[:0], l.shadowed[:0], l.beams[:0]
	for record := range f.scene.Lamps {
		light := record.Light
		reaches := light.Directional || light.Range > 0 && f.volume.Intersects(frustum.Around(positionOf(record), float64(light.Range)))
		switch {
		case !f.Features.Has(shader.Lamps) || light.Intensity <= 0 || !reaches:
		case !light.Shadows:
			l.plain = append(l.plain, record)
		case light.Directional:
			l.beams = append(l.beams, shadowedLamp{Record: record})
		default:
			l.shadowed = append(l.shadowed, shadowedLamp{Record: record})
		}
	}
	l.beams, l.shadowed = l.keep(f, l.beams, maxShadowedBeams), l.keep(f, l.shadowed, shadow.MaxLamps)
	// A fixed order keeps the sum of light the same from frame to frame.
	slices.SortFunc(l.plain, byID)
	f.shadowedBeams, f.shadowedLamps = l.beams, l.shadowed
}

// keep returns the most important of some lamps, and leaves the others without shadows.
func (l *lamps) keep(f *frame, list []shadowedLamp, most int) []shadowedLamp {
	slices.SortFunc(list, func(a, b shadowedLamp) int {
		return cmp.Or(cmp.Compare(importance(f, b.Record), importance(f, a.Record)), byID(a.Record, b.Record))
	})
	most = min(most, len(list))
	for _, each := range list[most:] {
		l.plain = append(l.plain, each.Record)
	}
	return list[:most]
}

// importance grows with the share of the picture that a lamp can light, and more slowly with its brightness.
func importance(f *frame, record *gpuscene.Record) float64 {
	light := record.Light
	brightness := math.Sqrt(float64(light.Intensity * max(light.Color[0], light.Color[1], light.Color[2])))
	if light.Directional {
		return brightness
	}
	reach := float64(light.Range * light.Range)
	return brightness * reach / (reach + 4*positionOf(record).Sub(f.camera.Eye).LenSqr())
}

func (l *lamps) declareClusters(f *frame) framegraph.Handle {
	if !ready(l.assign) {
		return 0
	}
	rows := clusterSlices * max(ceilDiv(int(f.values.lamps), lampsPerWord), 1)
	clusters := f.target("clusters", image.Pt(clusterTiles, rows), wgpu.R32Uint, 1, wgpu.Stored|wgpu.Sampled)
	f.graph.Add(framegraph.Pass{Name: "clusters", Writes: handles{clusters}, Run: func() {
		pass := f.compute("clusters", 0)
		pass.Bind(1, f.bind(clusterGroup, f.graph.Get(clusters).View))
		pass.Dispatch(l.assign, clusterTiles/64, rows)
		pass.End()
	}})
	return clusters
}
