package kernel

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/world"
)

// Models supplies a world's models, each with the hash of its files.
type Models interface {
	Model(path string) (*mesh.Model, string, error)
}

// Content is an authored world as the simulation sees it. It never changes, so simulations may share one.
type Content struct {
	World    *world.World
	Expanded *expand.Expanded

	expander *expand.Cache
	// fileHash is how a checkpoint of format 1 names the world.
	fileHash string
	sum      multisetHash
	models   map[world.AssetPath]loadedModel
}

type loadedModel struct {
	model *mesh.Model
	hash  string
}

// Load reads a world file's content, and every model in it.
func Load(data []byte, models Models) (*Content, error) {
	w, problems := world.Parse("world", data)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	content, err := (&Content{World: &world.World{}, expander: expand.New()}).Edited(w, models)
	if err != nil {
		return nil, err
	}
	content.fileHash = checkpoint.Hash(data)
	return content, nil
}

// Edited returns the content of a valid world. It costs what changed when that was edited from this one's.
func (c *Content) Edited(w *world.World, models Models) (*Content, error) {
	next := &Content{World: w, Expanded: c.expander.World(w), expander: c.expander, sum: c.sum, models: map[world.AssetPath]loadedModel{}}
	for _, place := range c.World.Places {
		if w.Place(place.ID) == nil {
			next.sum.change(place, nil)
		}
	}
	for _, place := range w.Places {
		next.sum.change(c.World.Place(place.ID), place)
	}
	for _, id := range world.ReplacedPrefabs(c.World, w) {
		// No place can have this ID.
		next.sum.change(c.World.Prefabs[id].AsPlace("prefabs/"+id), w.Prefabs[id].AsPlace("prefabs/"+id))
	}
	for _, path := range next.Expanded.World.Assets() {
		// The projection reports a model that fails to load; here it stands as its placeholder.
		if models != nil && loader.IsModel(string(path)) {
			model, hash, _ := models.Model(string(path))
			next.models[path] = loadedModel{model, hash}
		}
	}
	return next, next.sum.err
}

// Model returns an object's model, or nil when it has none or the file failed to load.
func (c *Content) Model(o *world.Object) *mesh.Model { return c.models[o.Model].model }

// reloadedSince lists the models whose files have changed.
func (c *Content) reloadedSince(old *Content) (paths []world.AssetPath) {
	for _, path := range slices.Sorted(maps.Keys(c.models)) {
		if was, known := old.models[path]; known && was.hash != c.models[path].hash {
			paths = append(paths, path)
		}
	}
	return paths
}

// Identity returns the hashes by which a checkpoint names the content.
func (c *Content) Identity() (checkpoint.Content, error) {
	text, err := jsonfile.Compact(c.World.Settings())
	var models []byte
	for _, path := range slices.Sorted(maps.Keys(c.models)) {
		models = fmt.Appendln(models, path, c.models[path].hash)
	}
	return checkpoint.Content{World: checkpoint.Hash(fmt.Append(text, c.sum.words)), Assets: checkpoint.Hash(models)}, err
}

// Check says why a checkpoint was not taken against this content, if it was not.
func (c *Content) Check(saved checkpoint.Content) error {
	own, err := c.Identity()
	switch {
	case err != nil:
		return err
	case saved.World == c.fileHash && saved.World != "":
		return nil
	case saved.World != own.World:
		return errors.New("it was taken in another revision of the world")
	case saved.Assets != own.Assets:
		return errors.New("a model has changed since it was taken")
	}
	return nil
}

// multisetHash is the sum of the hashes of a world's parts, so that an edit updates it at the cost of what
// changed. It leaves out the order of objects, on which no rule depends.
type multisetHash struct {
	words [4]uint64
	err   error
}

func (h *multisetHash) change(old, next *world.Place) {
	if old == next {
		return
	}
	const remove, add = ^uint64(0), 1
	changes := world.Diff(old, next)
	onlyObjects := (world.Changes{Settings: changes.Settings, Atmosphere: changes.Atmosphere, Terrain: changes.Terrain, Recipes: changes.Recipes}).Empty()
	for sign, place := range map[uint64]*world.Place{remove: old, add: next} {
		if place == nil {
			continue
		}
		if !onlyObjects {
			h.countSettings(sign, place)
		}
		for _, change := range changes.Objects {
			if o := place.Objects.Get(change.ID); o != nil {
				h.count(sign, place.ID, o)
			}
		}
	}
}

func (h *multisetHash) countSettings(sign uint64, place *world.Place) {
	h.count(sign, "", place.Settings())
	for id, recipe := range place.SurfaceGraphs {
		h.count(sign, place.ID+" "+id, recipe.Canonical())
	}
}

func (h *multisetHash) count(sign uint64, scope string, part any) {
	text, err := jsonfile.Compact(part)
	h.err = cmp.Or(h.err, err)
	sum := sha256.Sum256(append(text, scope...))
	for i := range h.words {
		h.words[i] += sign * binary.LittleEndian.Uint64(sum[8*i:])
	}
}
