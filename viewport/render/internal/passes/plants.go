package passes

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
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

var (
	growGroup = &gpushared.Group{
		Stages: wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.UniformSlot, wgpu.ReadStorageSlot, wgpu.FloatTexelsSlot, wgpu.WriteStorageSlot},
	}
	growProgram = &gpushared.Program{
		File: "grow", Compute: "grow", Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup, growGroup},
		Follows: shader.OfFrame &^ shader.SoftShadows,
	}
	grassProgram = &gpushared.Program{
		File: "grass", Groups: []*gpushared.Group{gpushared.FrameGroup}, Follows: shader.Multisampled,
		State: func(spec *wgpu.PipelineSpec, _ shader.Features) {
			spec.DepthWrite, spec.Buffers = true, []wgpu.VertexLayout{{Stride: cornerBytes, Attributes: []wgpu.Attribute{
				{Location: 0, Format: wgpu.Float32x3}, {Location: 1, Format: wgpu.Uint32, Offset: 12},
			}}}
		},
	}
)

// plants places, bends and lights the terrain's foliage in a compute pass, and draws the vertices that it makes.
type plants struct {
	terrain.Placement
	grow, grass             wgpu.Pipeline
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

func (*plants) required(c Conditions) []gpushared.Key {
	if foliageOf(c) == nil {
		return nil
	}
	return []gpushared.Key{growProgram.With(c.Features), grassProgram.With(c.Features)}
}

func foliageOf(c Conditions) *presentation.Foliage {
	if c.Environment.Terrain == nil {
		return nil
	}
	return c.Environment.Terrain.Foliage
}

func (s *plants) prepare(f *frame) {
	foliage := foliageOf(f.Conditions)
	if foliage == nil {
		s.close()
		return
	}
	s.grow, s.grass = f.program(growProgram), f.program(grassProgram)
	if foliage.Blades > 0 {
		deck := terrain.DeckNamed(foliage.Deck)
		f.values.foliage = with(deck.Tint, deck.TintShare)
	}
}

func (s *plants) close() {
	release(s.uniform, s.tiles, s.corners)
	release(s.indices[:]...)
	*s = plants{}
}

func (s *plants) declare(f *frame) {
	foliage := foliageOf(f.Conditions)
	if foliage == nil || foliage.Blades == 0 || !ready(s.grow, s.grass) {
		return
	}
	deck := terrain.DeckNamed(foliage.Deck)
	budget := min(foliage.Blades, f.camera.Size.X*f.camera.Size.Y/pixelsPerPlant)
	if f.view.Draft {
		budget = min(budget, foliage.Blades/draftThinning)
	}
	height := foliage.Height * deck.Height
	if s.Place(f.terrain.Mesh, &f.camera, budget, float64(height), float64(deck.FlowerShare)); s.Total() == 0 {
		return
	}
	f.Animated = f.Animated || f.values.windStrength > 0
	s.describeField(f, &deck, height)
	f.gpu.Fill(&s.uniform, wgpu.Uniform, wgpu.BytesOf(&s.field))
	f.gpu.Fill(&s.tiles, wgpu.Storage, wgpu.Bytes(s.Tiles))
	f.gpu.Reserve(&s.corners, wgpu.Storage|wgpu.Vertices, int(s.field.firstVertex[terrain.Kinds])*cornerBytes)
	for kind := range terrain.Kinds {
		s.index(f.gpu, kind)
	}
	grown := f.graph.Import("plants")
	f.graph.Add(framegraph.Pass{Name: "grow", Reads: f.lights, Writes: handles{grown}, Run: func() {
		pass := f.compute("grow", 0)
		pass.Bind(1, f.lightGroup)
		pass.Bind(2, f.bind(growGroup, s.uniform, s.tiles, f.terrain.texels.View, s.corners))
		pass.Dispatch(s.grow, ceilDiv(s.Total(), 64), 1)
		pass.End()
	}})
	f.opaque.add(s.draw, grown)
}

func (s *plants) describeField(f *frame, deck *terrain.Deck, height float32) {
	s.field = fieldValues{
		size: f.terrain.Terrain.Size, cells: uint32(f.terrain.Terrain.Cells), height: height, tiles: uint32(len(s.Tiles)),
		density: float32(s.Density), falloff: terrain.Falloff, reach: terrain.Reach, flowerShare: deck.FlowerShare,
		dry: deck.Dry, width: deck.Width * bladeWidth,
	}
	field := &s.field
	for kind, count := range s.Plants {
		field.firstPlant[kind+1] = field.firstPlant[kind] + uint32(count)
		field.firstVertex[kind+1] = field.firstVertex[kind] + uint32(count*terrain.Kind(kind).Corners())
	}
	for i, flower := range deck.Flowers {
		field.petals[i], field.habits[i] = with(flower.Color, flower.Radius), vec4{flower.Petals, flower.Stem, flower.Length, flower.UpTo}
	}
	slices.SortStableFunc(f.ponds, func(a, b mesh.Bounds) int { return cmp.Compare(f.camera.Distance(a), f.camera.Distance(b)) })
	for i, pond := range f.ponds[:min(len(f.ponds), maxPonds)] {
		field.ponds[i] = vec4{float32(pond.Min[0]), float32(pond.Min[2]), float32(pond.Max[0]), float32(pond.Max[2])}
		field.pondLevels[i] = float32(pond.Max[1])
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

func (s *plants) draw(pass wgpu.RenderPass) {
	pass.Use(s.grass)
	pass.SetVertices(0, s.corners)
	for kind, count := range s.Plants {
		pass.SetIndices(s.indices[kind])
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(count * len(terrain.Indices[kind])), Instances: 1, BaseVertex: s.field.firstVertex[kind]})
	}
}
