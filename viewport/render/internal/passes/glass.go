package passes

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// The layers of transparent objects, in drawing order. Water is too wide to be sorted by its middle.
const (
	submerged = iota
	waterline
	inAir
)

// glass draws the blended objects, water among them, from back to front.
type glass struct {
	noResources
	sorted []blendedObject
}

type blendedObject struct {
	batch    *batchDraw
	record   *gpuscene.Record
	layer    int
	distance float64
}

func (*glass) prepare(*frame) {}

func (g *glass) declare(f *frame) {
	if g.sort(f); len(g.sorted) > 0 {
		f.transparent.add(func(pass wgpu.RenderPass) { g.draw(f, pass) }, f.mirror)
	}
}

func (g *glass) sort(f *frame) {
	clear(g.sorted)
	g.sorted = g.sorted[:0]
	for i := range f.batches {
		batch := &f.batches[i]
		if !batch.blended || !ready(batch.surface) {
			continue
		}
		for _, record := range batch.Records {
			if f.volume.Intersects(record.Bounds) {
				distance := record.Bounds.Center().Sub(f.camera.Eye).Dot(f.camera.Forward)
				g.sorted = append(g.sorted, blendedObject{batch, record, layerOf(record, f.ponds), distance})
			}
		}
	}
	slices.SortFunc(g.sorted, func(a, b blendedObject) int {
		if order := cmp.Or(a.layer-b.layer, cmp.Compare(b.distance, a.distance)); order != 0 {
			return order
		}
		return byID(a.record, b.record)
	})
}

func layerOf(record *gpuscene.Record, ponds []mesh.Bounds) int {
	if record.Water != nil {
		return waterline
	}
	center := record.Bounds.Center()
	for _, pond := range ponds {
		if center.Y() < pond.Max[1] && center.X() > pond.Min[0] && center.X() < pond.Max[0] && center.Z() > pond.Min[2] && center.Z() < pond.Max[2] {
			return submerged
		}
	}
	return inAir
}

func (g *glass) draw(f *frame, pass wgpu.RenderPass) {
	depth, mirror := f.bindDepth(), f.bind(mirrorGroup, f.viewOr(f.mirror, f.gpu.Black), f.gpu.Clamping)
	pass.SetVertices(gpushared.InstanceSlot, f.scene.Instances)
	var current *batchDraw
	for _, object := range g.sorted {
		if batch := object.batch; batch != current {
			if current = batch; batch.Water {
				batch.bind(f, pass, batch.surface, depth)
				pass.Bind(3, mirror)
			} else {
				batch.bind(f, pass, batch.surface, batch.Geometry.Material.Group)
			}
		}
		drawWhole(pass, object.record, 1)
	}
}
