// Package gpuscene keeps a scene's objects on the device, in batches of instances, at the cost of what changes.
package gpuscene

import (
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
)

// Set is some of a scene's records.
type Set map[*Record]struct{}

func (s Set) keep(record *Record, wanted bool) {
	if wanted {
		s[record] = struct{}{}
	} else {
		delete(s, record)
	}
}

// Scene is the device's copy of a presentation scene. Other packages write only ShadowChanges and AllShadowsStale.
type Scene struct {
	Source          *presentation.Scene
	Recipes         Recipes
	Batches         []*Batch
	Lamps, Outlined Set
	// ShadowChanges lists the boxes in which shadow casters have changed. The shadow pass empties it.
	ShadowChanges []mesh.Bounds
	// AllShadowsStale asks the shadow pass to draw every map afresh. The pass clears it.
	AllShadowsStale bool
	// Revision rises whenever a record of Source has changed, or its geometry has arrived.
	Revision int

	Table Table
	Skins Skins
	// Instances, ChunkList and BatchList are cull.wgsl's inputs, and Chunks is the length of ChunkList.
	Instances, ChunkList, BatchList wgpu.Buffer
	Chunks                          int

	store     *gpuassets.Store
	assets    gpuassets.Assets
	records   map[string]*Record
	owned     map[string][]*Record
	moving    Set
	batches   map[BatchKey]*Batch
	travelers map[string]*traveler
	time      float64

	instances   []instance
	chunks      []chunk
	staleChunks []bool
	freeChunks  []int
	regrouped   bool
	texels      []Texel
	recolored   recolored
}

// New returns an empty scene.
func New(store *gpuassets.Store, assets gpuassets.Assets) *Scene {
	return &Scene{
		Recipes: Recipes{}, Lamps: Set{}, Outlined: Set{}, store: store, assets: assets, regrouped: true,
		records: map[string]*Record{}, owned: map[string][]*Record{}, moving: Set{}, batches: map[BatchKey]*Batch{},
		travelers: map[string]*traveler{}, Skins: Skins{records: Set{}},
	}
}

// Owned returns the records that belong to an authored object.
func (r *Scene) Owned(owner string) []*Record { return r.owned[owner] }

// Update applies the patch that leads to a new source scene.
func (r *Scene) Update(scene *presentation.Scene, patch presentation.Patch) {
	r.recolored.note(r.Source, patch)
	if r.Source = scene; len(patch.Objects)+len(patch.Removed) > 0 {
		r.Revision++
	}
	for _, id := range patch.Removed {
		record := r.records[id]
		r.leave(record)
		r.disown(record)
		delete(r.Lamps, record)
		delete(r.Outlined, record)
		delete(r.moving, record)
		delete(r.records, id)
	}
	if patch.Environment != nil {
		r.updateRecipes(scene.Environment())
	}
	for _, object := range patch.Objects {
		r.putObject(object)
	}
	r.updateBatches()
}

func (r *Scene) putObject(object *presentation.Object) {
	record := r.records[object.ID]
	if record == nil {
		record = &Record{sourced: true}
		r.records[object.ID] = record
	}
	if record.Object == nil || record.Owner != object.Owner {
		r.disown(record)
		r.owned[object.Owner] = append(r.owned[object.Owner], record)
	}
	reshaped := record.Object == nil || !sameShadow(record.Object, object) || record.Batch != nil && record.Batch.Recipe.shapesShadow()
	r.Lamps.keep(record, object.Light != nil)
	r.Outlined.keep(record, object.Outline != nil)
	r.moving.keep(record, object.Motion != presentation.Still)
	r.place(record, object, reshaped)
}

func sameShadow(a, b *presentation.Object) bool {
	return a.Matrix == b.Matrix && a.CastShadow == b.CastShadow && a.Material.Opacity == b.Material.Opacity &&
		a.Motion == b.Motion && a.Pivot == b.Pivot && slices.Equal(a.Skin, b.Skin) && a.Mix.Equal(b.Mix) && slices.Equal(a.Morph, b.Morph)
}

func (r *Scene) place(record *Record, object *presentation.Object, reshaped bool) {
	record.Object = object
	if key, drawn := BatchKeyOf(object); record.Batch == nil || record.Batch.BatchKey != key {
		r.leave(record)
		if reshaped = true; drawn {
			r.join(record, r.batchFor(key))
		}
	}
	r.write(record, reshaped)
}

func (r *Scene) disown(record *Record) {
	if record.Object == nil {
		return
	}
	r.owned[record.Owner] = slices.DeleteFunc(r.owned[record.Owner], func(other *Record) bool { return other == record })
	if len(r.owned[record.Owner]) == 0 {
		delete(r.owned, record.Owner)
	}
}

// Animate poses what moves by itself for a view, and reports whether another time would look different.
func (r *Scene) Animate(view *presentation.View) (animated bool) {
	elapsed := view.Time - r.time
	r.time = view.Time
	if elapsed != 0 {
		for record := range r.moving {
			r.write(record, record.Motion != presentation.Flicker)
		}
	}
	// A figure that arrives is posed in the same frame.
	for revision, elapsedNow := -1, elapsed; revision != r.Revision; elapsedNow = 0 {
		revision, animated = r.Revision, r.poseTravelers(view, elapsedNow) || len(r.moving) > 0
		r.updateBatches()
	}
	for _, batch := range r.Batches {
		if batch.Water {
			animated = animated || slices.ContainsFunc(batch.Records, func(record *Record) bool { return record.Water.Ripples > 0 })
		}
		if batch.Recipe == nil || !batch.Recipe.Animated {
			continue
		}
		if animated = true; elapsed != 0 && batch.Recipe.shapesShadow() {
			for _, record := range batch.Records {
				if record.casting {
					r.InvalidateShadows(record.Bounds)
				}
			}
		}
	}
	return animated
}

// Sways reports whether anything would move in a wind.
func (r *Scene) Sways() bool {
	return slices.ContainsFunc(r.Batches, func(batch *Batch) bool { return batch.Geometry != nil && batch.Geometry.Sway > 0 })
}

// Close frees what the scene holds.
func (r *Scene) Close() {
	for _, batch := range r.Batches {
		batch.Loading.Release()
	}
	r.Recipes.Release()
	r.Table.Texture.Release()
	r.Skins.release()
	r.Instances.Release()
	r.ChunkList.Release()
	r.BatchList.Release()
}
