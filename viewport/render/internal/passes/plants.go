package passes

import (
	"cmp"
	"iter"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/terrain"
)

const (
	cornerBytes = 16
	bladeWidth  = 0.011
	// A picture has at most one plant for every pixelsPerPlant pixels; more would only shimmer.
	pixelsPerPlant = 3
	maxPonds       = 8
	// usualReach is the draw distance of a layer that gives none.
	usualReach = 70
	// No plant is taller than tallestPlant times its layer's height, and a flower's head.
	tallestPlant, flowerHead = 1.8, 0.3
)

var (
	growGroup = &gpushared.Group{
		Stages: wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.UniformSlot, wgpu.ReadStorageSlot, wgpu.FloatTexelsSlot, wgpu.WriteStorageSlot, wgpu.ReadStorageSlot, wgpu.ReadStorageSlot},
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
	grow, grass wgpu.Pipeline
	// identified draws the plants among IDs.
	identified wgpu.Pipeline
	floors     terrain.Floors
	layers     []*plantLayer
}

// plantLayer is the plants of one layer of foliage.
type plantLayer struct {
	terrain.Placement
	field                               fieldValues
	uniform, tiles, corners, clearances wgpu.Buffer
	indices                             [terrain.Kinds]wgpu.Buffer
	// cleared holds the grid that was last uploaded, for a terrain of clearedCells.
	cleared      wgpu.Buffer
	uploaded     presentation.Grid
	clearedCells int
}

// fieldValues is grow.wgsl's Field.
type fieldValues struct {
	size                                 float32
	cells                                uint32
	height                               float32
	tiles                                uint32
	density, falloff, reach, flowerShare float32
	firstPlant, firstVertex              [terrain.Kinds + 1]uint32
	tint                                 vec4
	dry                                  vec3
	width                                float32
	petals, habits                       [3]vec4
	ponds                                [maxPonds]vec4
	pondLevels                           [maxPonds]float32
	layer                                uint32
	_                                    [3]uint32
}

func (*plants) required(c Conditions) []gpushared.Key {
	if len(c.Environment.Terrain.FoliageLayers()) == 0 {
		return nil
	}
	return []gpushared.Key{growProgram.With(c.Features), grassProgram.With(c.Features)}
}

func (s *plants) prepare(f *frame) {
	layers := f.Environment.Terrain.FoliageLayers()
	if len(layers) == 0 {
		s.close()
		return
	}
	s.resize(len(layers))
	s.grow, s.grass = f.program(growProgram), f.program(grassProgram)
	if f.wantsDeferred() {
		s.identified = f.optional(gpushared.Key{Program: grassProgram, Features: grassProgram.With(f.Features).Features | shader.Identified})
	}
	// Far off, the ground stands in for the first layer.
	if first := f.Environment.Terrain.Foliage; first != nil && first.Blades > 0 {
		deck := terrain.DeckNamed(first.Deck)
		f.values.foliage = with(deck.Tint, deck.TintShare)
	}
}

func (s *plants) resize(count int) {
	for len(s.layers) < count {
		s.layers = append(s.layers, &plantLayer{})
	}
	for _, layer := range s.layers[count:] {
		release(layer.uniform, layer.tiles, layer.corners, layer.clearances, layer.cleared)
		release(layer.indices[:]...)
	}
	s.layers = slices.Delete(s.layers, count, len(s.layers))
}

func (s *plants) close() {
	s.resize(0)
	*s = plants{}
}

func (s *plants) declare(f *frame) {
	layers := f.Environment.Terrain.FoliageLayers()
	if len(layers) == 0 || !ready(s.grow, s.grass) {
		return
	}
	var reach, height float32
	for _, foliage := range layers {
		reach, height = max(reach, cmp.Or(foliage.Distance, usualReach)), max(height, foliage.Height*terrain.DeckNamed(foliage.Deck).Height)
	}
	s.floors.Update(f.terrain.Mesh, f.camera.Eye, float64(reach), float64(height)*tallestPlant+flowerHead, f.scene.Revision, solidsOf(f.scene))
	var growing []*plantLayer
	for i, foliage := range layers {
		if s.layers[i].place(f, &s.floors, foliage, i) {
			growing = append(growing, s.layers[i])
		}
	}
	if len(growing) == 0 {
		return
	}
	f.Animated = f.Animated || f.values.windStrength > 0
	grown := f.graph.Import("plants")
	f.graph.Add(framegraph.Pass{Name: "grow", Reads: f.lights, Writes: handles{grown}, Run: func() {
		pass := f.compute("grow", 0)
		pass.Bind(1, f.lightGroup)
		for _, layer := range growing {
			pass.Bind(2, f.bind(growGroup, layer.uniform, layer.tiles, f.terrain.texels.View, layer.corners, layer.clearances, layer.cleared))
			pass.Dispatch(s.grow, ceilDiv(layer.Total(), 64), 1)
		}
		pass.End()
	}})
	list, pipeline := &f.opaque, s.grass
	if f.isDeferred() && ready(s.identified) {
		list, pipeline = &f.identified, s.identified
	}
	list.add(func(pass wgpu.RenderPass) {
		pass.Use(pipeline)
		for _, layer := range growing {
			layer.draw(pass)
		}
	}, grown)
}

// solidsOf visits what plants may not grow through: all but water, travelers, and what is skinned, bobs or spins.
func solidsOf(scene *gpuscene.Scene) iter.Seq2[string, terrain.Solid] {
	return func(yield func(string, terrain.Solid) bool) {
		for _, batch := range scene.Batches {
			if batch.Water || batch.Geometry == nil || batch.Shape.Mesh.Skinned {
				continue
			}
			for _, record := range batch.Records {
				if record.Fixed() && !yield(record.ID, terrain.Solid{Mesh: batch.Geometry.Source, Matrix: &record.Placed, Bounds: record.Bounds}) {
					return
				}
			}
		}
	}
}

// place chooses the layer's plants for a frame and uploads what grows them. It reports whether there are any.
func (s *plantLayer) place(f *frame, floors *terrain.Floors, foliage *presentation.Foliage, number int) bool {
	if foliage.Blades == 0 {
		return false
	}
	deck := terrain.DeckNamed(foliage.Deck)
	layer := terrain.Layer{
		Cleared: foliage.Cleared, Budget: min(ceilDiv(foliage.Blades, f.detail().plantThinning), f.camera.Size.X*f.camera.Size.Y/pixelsPerPlant),
		Height: float64(foliage.Height * deck.Height), FlowerShare: float64(deck.FlowerShare), Reach: float64(cmp.Or(foliage.Distance, usualReach)),
	}
	if s.Place(f.terrain.Mesh, floors, &f.camera, layer); s.Total() == 0 {
		return false
	}
	s.describeField(f, &deck, &layer)
	s.field.layer = uint32(number)
	f.gpu.Fill(&s.uniform, wgpu.Uniform, wgpu.BytesOf(&s.field))
	f.gpu.Fill(&s.tiles, wgpu.Storage, wgpu.Bytes(s.Tiles))
	f.gpu.Fill(&s.clearances, wgpu.Storage, wgpu.Bytes(s.Clearances))
	f.gpu.Reserve(&s.corners, wgpu.Storage|wgpu.Vertices, int(s.field.firstVertex[terrain.Kinds])*cornerBytes)
	s.uploadCleared(f.gpu, foliage.Cleared, f.terrain.Terrain.Cells)
	for kind := range terrain.Kinds {
		s.index(f.gpu, kind)
	}
	return true
}

// uploadCleared writes the rows that have changed. Each is padded to a whole number of 32-bit words.
func (s *plantLayer) uploadCleared(gpu *gpushared.Device, grid presentation.Grid, cells int) {
	stride := (cells + 2) &^ 1
	if cells != s.clearedCells {
		s.cleared.Release()
		s.cleared, s.uploaded, s.clearedCells = gpu.NewBuffer(wgpu.Storage, 2*stride*(cells+1)), nil, cells
	}
	for z := range max(len(grid), len(s.uploaded)) {
		if terrain.SameRow(grid, s.uploaded, z) {
			continue
		}
		row := make([]int16, stride)
		if z < len(grid) {
			copy(row, grid[z])
		}
		gpu.Write(s.cleared, 2*stride*z, wgpu.Bytes(row))
	}
	s.uploaded = grid
}

func (s *plantLayer) describeField(f *frame, deck *terrain.Deck, layer *terrain.Layer) {
	s.field = fieldValues{
		size: f.terrain.Terrain.Size, cells: uint32(f.terrain.Terrain.Cells), height: float32(layer.Height), tiles: uint32(len(s.Tiles)),
		density: float32(s.Density), falloff: terrain.Falloff, reach: float32(layer.Reach), flowerShare: deck.FlowerShare,
		tint: with(deck.Tint, deck.TintShare), dry: deck.Dry, width: deck.Width * bladeWidth,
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
func (s *plantLayer) index(gpu *gpushared.Device, kind terrain.Kind) {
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

func (s *plantLayer) draw(pass wgpu.RenderPass) {
	pass.SetVertices(0, s.corners)
	for kind, count := range s.Plants {
		pass.SetIndices(s.indices[kind])
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(count * len(terrain.Indices[kind])), Instances: 1, BaseVertex: s.field.firstVertex[kind]})
	}
}
