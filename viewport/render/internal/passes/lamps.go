package passes

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// The cells of cluster_grid.wgsl.
const (
	clusterTiles  = 32 * 16
	clusterSlices = 16
	lampsPerWord  = 32
)

const (
	// maxShadowedLamps is how many lamps have shadows at once; the nearest get them.
	maxShadowedLamps = 8
	// spotCore is the share of a spot's angle that is fully lit.
	spotCore = 0.7
)

type lamps struct {
	assign wgpu.Pipeline
	// lit is the lamps that reach the view, those with shadows first.
	lit    []*gpuscene.Record
	texels []gpuscene.Texel
}

func positionOf(lamp *gpuscene.Record) mgl64.Vec3 { return lamp.Placed.Col(3).Vec3() }

func byID(a, b *gpuscene.Record) int { return cmp.Compare(a.ID, b.ID) }

// placeLamps writes the lamps that reach the view into the table, and spreads the cells' slices over them.
func (p *Painter) placeLamps() {
	l := &p.lamps
	p.selectLamps()
	nearest, furthest := math.Inf(1), math.Inf(-1)
	l.texels = l.texels[:0]
	for _, lamp := range l.lit {
		light, offset := lamp.Light, positionOf(lamp).Sub(p.camera.Eye)
		ahead := offset.Dot(p.camera.Forward)
		nearest, furthest = min(nearest, ahead-float64(light.Range)), max(furthest, ahead+float64(light.Range))
		color, axis := vec4{3: 1}, vec4{}
		for i, channel := range light.Color {
			color[i] = channel * light.Intensity * lamp.Glow
		}
		if light.Angle > 0 {
			angle := mgl64.DegToRad(float64(light.Angle))
			sharpness := 1 / max(math.Cos(angle*spotCore)-math.Cos(angle), 1e-4)
			axis, color[3] = with(narrow(lamp.Placed.Col(1).Vec3().Normalize().Mul(-1)), float32(sharpness)), float32(-math.Cos(angle)*sharpness)
		}
		l.texels = append(l.texels, with(narrow(offset), 1/(light.Range*light.Range)), color, axis)
	}
	p.scene.Table.SetLamps(l.texels)
	if p.values.lamps = uint32(len(l.lit)); len(l.lit) > 0 {
		bits := func(distance float64) int32 {
			return int32(math.Float32bits(float32(max(distance-p.camera.Near, 0) + 1)))
		}
		p.values.sliceStart, p.values.sliceStep = bits(nearest), (bits(furthest)-bits(nearest))/clusterSlices+1
	}
}

func (p *Painter) selectLamps() {
	clear(p.lamps.lit)
	lit, shadowed := p.lamps.lit[:0], 0
	for lamp := range p.scene.Lamps {
		light := lamp.Light
		if !p.features.Has(shader.Lamps) || light.Range <= 0 || light.Intensity <= 0 || !p.volume.Intersects(frustum.Around(positionOf(lamp), float64(light.Range))) {
			continue
		}
		if lit = append(lit, lamp); light.Shadows {
			lit[shadowed], lit[len(lit)-1] = lamp, lit[shadowed]
			shadowed++
		}
	}
	slices.SortFunc(lit[:shadowed], func(a, b *gpuscene.Record) int {
		return cmp.Or(cmp.Compare(positionOf(a).Sub(p.camera.Eye).LenSqr(), positionOf(b).Sub(p.camera.Eye).LenSqr()), byID(a, b))
	})
	// A fixed order keeps each lamp on its cached shadow maps, and the sum of light the same from frame to frame.
	shadowed = min(shadowed, maxShadowedLamps)
	slices.SortFunc(lit[:shadowed], byID)
	slices.SortFunc(lit[shadowed:], byID)
	p.lamps.lit, p.values.shadowedLamps = lit, uint32(shadowed)
}

func (p *Painter) declareClusters() framegraph.Handle {
	if !p.features.Has(shader.Lamps) || !ready(p.lamps.assign) {
		return 0
	}
	rows := clusterSlices * max(groupsFor(len(p.lamps.lit), lampsPerWord), 1)
	clusters := p.target("clusters", image.Pt(clusterTiles, rows), wgpu.R32Uint, 1, wgpu.Stored|wgpu.Sampled)
	p.graph.Add(framegraph.Pass{Name: "clusters", Writes: handles{clusters}, Run: func() {
		pass := p.compute("clusters", 0)
		pass.Bind(1, p.bind(gpushared.ClusterGroup, p.graph.Get(clusters).View))
		pass.Dispatch(p.lamps.assign, clusterTiles/64, rows)
		pass.End()
	}})
	return clusters
}
