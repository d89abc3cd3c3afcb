package kernel

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/world"
)

// Assets supplies a world's models, each with the hash of its files, and its scripts.
type Assets interface {
	Model(path string) (*mesh.Model, string, error)
	Script(path string) *scriptfile.Source
}

// Content is an authored world as the simulation sees it. It never changes, so simulations may share one.
type Content struct {
	World    *world.World
	Expanded *expand.Expanded
	Products product.Set

	expander *expand.Cache
	// fileHash is how a checkpoint of format 1 names the world.
	fileHash string
	sum      multisetHash
	models   loadedModels
	programs map[world.AssetPath]*scripting.Program
	// sounds are only named: no tick depends on what is in them.
	sounds map[world.AssetPath]bool
}

type loadedModel struct {
	model *mesh.Model
	hash  string
}

// Load reads a world file's content, and every model and script in it.
func Load(data []byte, assets Assets) (*Content, error) {
	w, problems := world.Parse("world", data)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	content, err := (&Content{World: &world.World{}, expander: expand.New()}).Edited(w, assets)
	if err != nil {
		return nil, err
	}
	content.fileHash = checkpoint.Hash(data)
	return content, nil
}

// Edited returns the content of a valid world. It costs what changed when that was edited from this one's.
func (c *Content) Edited(w *world.World, assets Assets) (*Content, error) {
	made := product.Of(assets)
	next := &Content{World: w, Products: made, Expanded: c.expander.Using(made).World(w), expander: c.expander, sum: c.sum, models: loadedModels{}}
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
	if assets != nil {
		next.loadAssets(assets, c)
	}
	return next, next.sum.err
}

func (c *Content) loadAssets(assets Assets, old *Content) {
	scripts := scriptfile.Gather(c.Expanded.World.Scripts(), assets.Script)
	c.programs, c.sounds = map[world.AssetPath]*scripting.Program{}, map[world.AssetPath]bool{}
	for path, source := range scripts {
		program := old.programs[world.AssetPath(path)]
		if program == nil || program.Hash != source.Hash() {
			program = scripting.Compile(source)
		}
		c.programs[world.AssetPath(path)] = program
	}
	paths := c.Expanded.World.Assets()
	for _, path := range scripts.Models() {
		paths = append(paths, world.AssetPath(path))
	}
	for _, path := range paths {
		// The projection reports a model that fails to load; here it stands as its placeholder.
		if loader.IsModel(string(path)) {
			model, hash, _ := assets.Model(string(path))
			c.models[path] = loadedModel{model, hash}
		} else if loader.IsSound(string(path)) {
			c.sounds[path] = true
		}
	}
}

// Program returns a compiled script, or nil if neither the world nor any script names it.
func (c *Content) Program(path world.AssetPath) *scripting.Program { return c.programs[path] }

// Knows reports whether the world or one of its scripts names a model, a sound or a script.
func (c *Content) Knows(path world.AssetPath) bool {
	_, isModel := c.models[path]
	return isModel || path.IsCharacter() || c.sounds[path] || c.programs[path] != nil
}

func (c *Content) hashOf(path world.AssetPath) string {
	if program := c.programs[path]; program != nil {
		return program.Hash
	}
	return c.models[path].hash
}

func (c *Content) assetPaths() []world.AssetPath {
	return append(slices.Sorted(maps.Keys(c.models)), slices.Sorted(maps.Keys(c.programs))...)
}

// Model returns an object's model, or nil when it has none or the file failed to load.
func (c *Content) Model(o *world.Object) *mesh.Model {
	if model, _, builtIn := character.Model(string(o.Model)); builtIn {
		return model
	}
	return c.models[o.Model].model
}

// Models finds the models by path. One that failed to load is nil.
func (c *Content) Models() rig.Models { return c.models }

type loadedModels map[world.AssetPath]loadedModel

func (m loadedModels) Model(path string) (*mesh.Model, string, error) {
	loaded := m[world.AssetPath(path)]
	return loaded.model, loaded.hash, nil
}

// reloadedSince lists the models and scripts that have changed, come or gone.
func (c *Content) reloadedSince(old *Content) []world.AssetPath {
	paths := slices.DeleteFunc(append(c.assetPaths(), old.assetPaths()...), func(path world.AssetPath) bool { return c.hashOf(path) == old.hashOf(path) })
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Identity returns the hashes by which a checkpoint names the content.
func (c *Content) Identity() (checkpoint.Content, error) {
	text, err := jsonfile.Compact(c.World.Settings())
	var models []byte
	for _, path := range c.assetPaths() {
		models = fmt.Appendln(models, path, c.hashOf(path))
	}
	if len(c.Products) > len(c.Products.Textures()) {
		models = append(models, c.Products.Hash()...)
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
		return errors.New("a model or a script has changed since it was taken")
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
