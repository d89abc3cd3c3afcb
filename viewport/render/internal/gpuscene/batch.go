package gpuscene

import (
	"math"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
)

// ChunkSize is how many instances a batch takes room for at a time, as in cull.wgsl.
const ChunkSize = 32

// BatchKey is what the objects of one draw have in common.
type BatchKey struct {
	Shape        gpuassets.GeometryKey
	RecipeID     string
	Shading      presentation.Shading
	Glass, Water bool
}

// BatchKeyOf returns the key of an object's batch, unless it has nothing to draw.
func BatchKeyOf(object *presentation.Object) (BatchKey, bool) {
	key := BatchKey{Shape: gpuassets.GeometryKey{Mesh: object.Mesh, Detail: object.Detail}, Water: object.Water != nil}
	if maps := object.Material.Maps; maps != nil {
		key.Shape.Maps = *maps
	}
	if !key.Water {
		key.Shape.Matcap = object.Material.Matcap
		key.RecipeID, key.Shading, key.Glass = object.Material.Recipe, object.Material.Shading, object.Material.Opacity < 1
	}
	return key, object.Mesh != presentation.Mesh{}
}

// Batch is the objects that share a BatchKey.
type Batch struct {
	BatchKey
	// Geometry is nil until Loading has made it.
	Geometry *gpuassets.Geometry
	Loading  *asynccache.Entry[*gpuassets.Geometry]
	Recipe   *Recipe
	Records  []*Record
	Casters  int
	// Revision rises whenever one of its instances changes.
	Revision int
	// FirstChunk is the batch's place in ChunkList, as of the last upload.
	FirstChunk int
	chunks     []int
}

// chunk is what is known of ChunkSize instances together.
type chunk struct {
	batch *Batch
	// first is the place in the batch of the chunk's first record.
	first   int
	casters mesh.Bounds
	// measured says that casters and casting are up to date.
	casting, measured bool
}

func (r *Scene) batchFor(key BatchKey) *Batch {
	batch := r.batches[key]
	if batch == nil {
		batch = &Batch{BatchKey: key, Loading: r.store.Geometry(key.Shape, r.assets, asynccache.Normal), Recipe: r.Recipes[key.RecipeID]}
		batch.Geometry, _ = batch.Loading.Value()
		r.batches[key], r.Batches, r.regrouped = batch, append(r.Batches, batch), true
	}
	return batch
}

func (r *Scene) join(record *Record, batch *Batch) {
	if len(batch.Records) == len(batch.chunks)*ChunkSize {
		batch.chunks = append(batch.chunks, r.takeChunk(chunk{batch: batch, first: len(batch.Records)}))
	}
	batch.Records = append(batch.Records, nil)
	batch.assign(record, len(batch.Records)-1)
}

func (b *Batch) assign(record *Record, place int) {
	b.Records[place] = record
	record.Batch, record.place, record.Slot = b, place, b.chunks[place/ChunkSize]*ChunkSize+place%ChunkSize
}

func (r *Scene) takeChunk(c chunk) (index int) {
	r.regrouped = true
	if last := len(r.freeChunks) - 1; last >= 0 {
		index, r.freeChunks = r.freeChunks[last], r.freeChunks[:last]
		r.chunks[index] = c
		return index
	}
	r.chunks, r.staleChunks = append(r.chunks, c), append(r.staleChunks, true)
	r.instances = append(r.instances, make([]instance, ChunkSize)...)
	return len(r.chunks) - 1
}

// leave takes a record out of its batch, and moves the batch's last record into the gap.
func (r *Scene) leave(record *Record) {
	batch := record.Batch
	if batch == nil {
		return
	}
	r.setCasting(record, false, true)
	delete(r.Skins.records, record)
	r.Table.put(&record.skin, nil)
	r.Table.put(&record.parameters, nil)
	last := len(batch.Records) - 1
	moved := batch.Records[last]
	vacated := moved.Slot
	batch.assign(moved, record.place)
	r.setInstance(moved.Slot, &r.instances[vacated])
	r.setInstance(vacated, &instance{})
	batch.Records[last], record.Batch = nil, nil
	if batch.Records = batch.Records[:last]; last%ChunkSize == 0 {
		r.chunks[vacated/ChunkSize] = chunk{}
		r.freeChunks, batch.chunks, r.regrouped = append(r.freeChunks, vacated/ChunkSize), batch.chunks[:last/ChunkSize], true
	}
}

func (r *Scene) setInstance(slot int, value *instance) {
	r.chunks[slot/ChunkSize].batch.Revision++
	r.instances[slot], r.staleChunks[slot/ChunkSize], r.chunks[slot/ChunkSize].measured = *value, true, false
}

// updateBatches drops the empty batches, and fills in those whose geometry has arrived.
func (r *Scene) updateBatches() {
	r.Batches = slices.DeleteFunc(r.Batches, func(batch *Batch) bool {
		if len(batch.Records) == 0 {
			batch.Loading.Release()
			delete(r.batches, batch.BatchKey)
			r.regrouped = true
			return true
		}
		if batch.Geometry == nil && batch.Loading.Settled() && batch.Loading.Err() == nil {
			batch.Geometry, _ = batch.Loading.Value()
			r.regrouped = true
			r.Revision++
			for _, record := range batch.Records {
				r.write(record, true)
			}
		}
		return false
	})
}

// batchEntry is cull.wgsl's Batch.
type batchEntry struct {
	firstChunk, chunks  uint32
	_                   [2]uint32
	errors              [lod.MaxLevels]float32
	firstIndex, indices [lod.MaxLevels]uint32
}

// Upload sends the device the instances and batches that have changed since the last call.
func (r *Scene) Upload(gpu *gpushared.Device) {
	if gpu.Reserve(&r.Instances, wgpu.Storage|wgpu.Vertices, max(len(r.instances), 1)*gpushared.InstanceBytes) {
		gpu.Write(r.Instances, 0, wgpu.Bytes(r.instances))
		clear(r.staleChunks)
	}
	flush(r.staleChunks, func(first, count int) {
		gpu.Write(r.Instances, first*ChunkSize*gpushared.InstanceBytes, wgpu.Bytes(r.instances[first*ChunkSize:][:count*ChunkSize]))
	})
	if !r.regrouped {
		return
	}
	chunks, entries := make([][2]uint32, 0, len(r.chunks)), make([]batchEntry, len(r.Batches))
	for i, batch := range r.Batches {
		batch.FirstChunk = len(chunks)
		entries[i] = batch.entry()
		for _, index := range batch.chunks {
			chunks = append(chunks, [2]uint32{uint32(index * ChunkSize), uint32(i)})
		}
	}
	gpu.Fill(&r.ChunkList, wgpu.Storage, wgpu.Bytes(chunks))
	gpu.Fill(&r.BatchList, wgpu.Storage, wgpu.Bytes(entries))
	r.Chunks, r.regrouped = len(chunks), false
}

func (b *Batch) entry() batchEntry {
	const never = math.MaxFloat32 / 1e12
	entry := batchEntry{firstChunk: uint32(b.FirstChunk), chunks: uint32(len(b.chunks)), errors: [lod.MaxLevels]float32{never, never, never, never}}
	if b.Geometry != nil {
		for i, level := range b.Geometry.Levels {
			entry.errors[i], entry.firstIndex[i], entry.indices[i] = level.Error, uint32(level.First), uint32(level.Count)
		}
	}
	return entry
}

// CasterBounds returns the box around everything that casts a shadow, if anything does.
func (r *Scene) CasterBounds() (all mesh.Bounds, found bool) {
	for i := range r.chunks {
		c := &r.chunks[i]
		if !c.measured && c.batch != nil {
			c.casting, c.measured = false, true
			for _, record := range c.batch.Records[c.first:min(c.first+ChunkSize, len(c.batch.Records))] {
				if record.casting {
					grow(&c.casters, &c.casting, record.Bounds)
				}
			}
		}
		if c.casting {
			grow(&all, &found, c.casters)
		}
	}
	return all, found
}

func grow(box *mesh.Bounds, begun *bool, by mesh.Bounds) {
	if *begun {
		by = box.Union(by)
	}
	*box, *begun = by, true
}
