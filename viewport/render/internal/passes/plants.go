package passes

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/terrain"
)

const (
	cornerBytes = 16
	bladeWidth  = 0.011
	// A draft has this many times fewer plants, each of them wider.
	draftThinning = 4
	// A picture has at most one plant for every pixelsPerPlant pixels; more would only shimmer.
	pixelsPerPlant = 3
	maxPonds       = 8
)

type plants struct {
	terrain.Placement
	grow, draw              wgpu.Pipeline
	field                   fieldValues
	uniform, tiles, corners wgpu.Buffer
	indices                 [terrain.Kinds]wgpu.Buffer
}

// fieldValues is grow.wgsl's Field.
type fieldValues struct {
	size                                 float32
	cells                                uint32
	height                               float32
	tiles                                uint32
	density, falloff, reach, flowerShare float32
	firstPlant, firstVertex              [terrain.Kinds + 1]uint32
	dry                                  vec3
	width                                float32
	petals, habits                       [3]vec4
	ponds                                [maxPonds]vec4
	pondLevels                           [maxPonds]float32
}

func (s *plants) release() {
	for _, buffer := range append(s.indices[:], s.uniform, s.tiles, s.corners) {
		buffer.Release()
	}
}

func (p *Painter) declareGrowth(lights handles) framegraph.Handle {
	g, s := &p.ground, &p.ground.plants
	s.Plants = [terrain.Kinds]int{}
	if g.Mesh == nil || g.Terrain.Foliage == nil || g.Terrain.Foliage.Blades == 0 || !ready(s.grow, s.draw) {
		return 0
	}
	foliage, deck := g.Terrain.Foliage, terrain.DeckNamed(g.Terrain.Foliage.Deck)
	budget := min(foliage.Blades, p.camera.Size.X*p.camera.Size.Y/pixelsPerPlant)
	if p.view.Draft {
		budget = min(budget, foliage.Blades/draftThinning)
	}
	height := foliage.Height * deck.Height
	if s.Place(g.Mesh, &p.camera, budget, float64(height), float64(deck.FlowerShare)); s.Total() == 0 {
		return 0
	}
	p.Animated = p.Animated || p.values.windStrength > 0
	p.describeField(&deck, height)
	p.gpu.Fill(&s.uniform, wgpu.Uniform, wgpu.BytesOf(&s.field))
	p.gpu.Fill(&s.tiles, wgpu.Storage, wgpu.Bytes(s.Tiles))
	p.gpu.Reserve(&s.corners, wgpu.Storage|wgpu.Vertices, int(s.field.firstVertex[terrain.Kinds])*cornerBytes)
	for kind := range terrain.Kinds {
		s.index(p.gpu, kind)
	}
	grown := p.graph.Import("plants")
	p.graph.Add(framegraph.Pass{Name: "grow", Reads: lights, Writes: handles{grown}, Run: func() {
		pass := p.compute("grow", 0)
		pass.Bind(1, p.lightGroup)
		pass.Bind(2, p.bind(gpushared.GrowGroup, s.uniform, s.tiles, g.soil.View, s.corners))
		pass.Dispatch(s.grow, groupsFor(s.Total(), 64), 1)
		pass.End()
	}})
	return grown
}

func (p *Painter) describeField(deck *terrain.Deck, height float32) {
	g, s := &p.ground, &p.ground.plants
	s.field = fieldValues{
		size: g.Terrain.Size, cells: uint32(g.Terrain.Cells), height: height, tiles: uint32(len(s.Tiles)),
		density: float32(s.Density), falloff: terrain.Falloff, reach: terrain.Reach, flowerShare: deck.FlowerShare,
		dry: deck.Dry, width: deck.Width * bladeWidth,
	}
	f := &s.field
	for kind, count := range s.Plants {
		f.firstPlant[kind+1] = f.firstPlant[kind] + uint32(count)
		f.firstVertex[kind+1] = f.firstVertex[kind] + uint32(count*terrain.Kind(kind).Corners())
	}
	for i, flower := range deck.Flowers {
		f.petals[i], f.habits[i] = with(flower.Color, flower.Radius), vec4{flower.Petals, flower.Stem, flower.Length, flower.UpTo}
	}
	slices.SortStableFunc(g.ponds, func(a, b mesh.Bounds) int { return cmp.Compare(p.camera.Distance(a), p.camera.Distance(b)) })
	for i, pond := range g.ponds[:min(len(g.ponds), maxPonds)] {
		f.ponds[i] = vec4{float32(pond.Min[0]), float32(pond.Min[2]), float32(pond.Max[0]), float32(pond.Max[2])}
		f.pondLevels[i] = float32(pond.Max[1])
	}
}

// index makes sure that a kind has triangles for all its plants.
func (s *plants) index(gpu *gpushared.Device, kind terrain.Kind) {
	outline, corners := terrain.Indices[kind], uint32(kind.Corners())
	plantBytes := len(wgpu.Bytes(outline))
	if !gpu.Reserve(&s.indices[kind], wgpu.Indices, s.Plants[kind]*plantBytes) {
		return
	}
	indices := make([]uint32, 0, s.indices[kind].Size/4)
	for plant := range uint32(s.indices[kind].Size / plantBytes) {
		for _, corner := range outline {
			indices = append(indices, plant*corners+corner)
		}
	}
	gpu.Write(s.indices[kind], 0, wgpu.Bytes(indices))
}

func (p *Painter) drawPlants(pass wgpu.RenderPass) {
	s := &p.ground.plants
	if s.Total() == 0 {
		return
	}
	pass.Use(s.draw)
	pass.SetVertices(0, s.corners)
	for kind, count := range s.Plants {
		pass.SetIndices(s.indices[kind])
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(count * len(terrain.Indices[kind])), Instances: 1, BaseVertex: s.field.firstVertex[kind]})
	}
}
