// Package roster keeps a scene's objects on the device, in batches of instances, at the cost of what changes.
package roster

import (
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/stock"
)

// Set is some of a roster's records.
type Set map[*Record]struct{}

func (s Set) keep(record *Record, wanted bool) {
	if wanted {
		s[record] = struct{}{}
	} else {
		delete(s, record)
	}
}

// Roster is one scene. Its exported fields are for reading.
type Roster struct {
	Scene           *presentation.Scene
	Catalog         Catalog
	Batches         []*Batch
	Lamps, Outlined Set
	// Disturbed lists where casters have come or gone; whoever draws the shadows empties it.
	Disturbed []mesh.Bounds

	Table Table
	// Instances, ChunkList and BatchList are cull.wgsl's inputs, and Chunks is the length of ChunkList.
	Instances, ChunkList, BatchList wgpu.Buffer
	Chunks                          int

	stock   *stock.Stock
	assets  stock.Assets
	records map[string]*Record
	owned   map[string][]*Record
	moving  Set
	batches map[Look]*Batch
	crowd   crowd
	time    float64

	instances   []instance
	chunks      []chunk
	staleChunks []bool
	freeChunks  []int
	regrouped   bool
	texels      []Texel
}

// New returns the roster of an empty scene.
func New(store *stock.Stock, assets stock.Assets) *Roster {
	return &Roster{
		Catalog: Catalog{}, Lamps: Set{}, Outlined: Set{}, stock: store, assets: assets, regrouped: true,
		records: map[string]*Record{}, owned: map[string][]*Record{}, moving: Set{}, batches: map[Look]*Batch{},
		crowd: crowd{travelers: map[string]*traveler{}},
	}
}

// Owned returns the records that belong to an authored object.
func (r *Roster) Owned(owner string) []*Record { return r.owned[owner] }

// Follow takes up a scene, given what differs from the last.
func (r *Roster) Follow(scene *presentation.Scene, patch presentation.Patch) {
	r.Scene = scene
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
		r.followCatalog(scene.Environment())
	}
	for _, object := range patch.Objects {
		r.admit(object)
	}
	r.tidyBatches()
}

func (r *Roster) admit(object *presentation.Object) {
	record := r.records[object.ID]
	if record == nil {
		record = &Record{}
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
		a.Motion == b.Motion && a.Pivot == b.Pivot && slices.Equal(a.Skin, b.Skin)
}

func (r *Roster) place(record *Record, object *presentation.Object, reshaped bool) {
	record.Object = object
	if look, drawn := LookOf(object); record.Batch == nil || record.Batch.Look != look {
		r.leave(record)
		if reshaped = true; drawn {
			r.join(record, r.batchFor(look))
		}
	}
	r.write(record, reshaped)
}

func (r *Roster) disown(record *Record) {
	if record.Object == nil {
		return
	}
	r.owned[record.Owner] = slices.DeleteFunc(r.owned[record.Owner], func(other *Record) bool { return other == record })
	if len(r.owned[record.Owner]) == 0 {
		delete(r.owned, record.Owner)
	}
}

// Animate poses what moves by itself for a view, and reports whether another time would look different.
func (r *Roster) Animate(view *presentation.View) (animated bool) {
	elapsed := view.Time - r.time
	r.time = view.Time
	if elapsed != 0 {
		for record := range r.moving {
			r.write(record, record.Motion != presentation.Flicker)
		}
	}
	animated = r.walk(view, elapsed) || len(r.moving) > 0
	r.tidyBatches()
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
					r.Disturb(record.Bounds)
				}
			}
		}
	}
	return animated
}

// Close frees what the roster holds.
func (r *Roster) Close() {
	for _, batch := range r.Batches {
		batch.Loading.Release()
	}
	r.Catalog.Release()
	r.Table.Texture.Release()
	r.Instances.Release()
	r.ChunkList.Release()
	r.BatchList.Release()
}
