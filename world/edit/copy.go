package edit

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/internal/tidy"
	"github.com/atelier/atelier/world/surface"
)

// Duplicate returns the operation that copies objects, and all below them, where they stand, and the
// IDs that the topmost copies will have. References among the originals become references among the copies.
func Duplicate(w *world.World, place string, ids ...string) (op Op, newRoots []string, err error) {
	p := w.Place(place)
	if p == nil {
		return nil, nil, errNoPlace(place)
	}
	originals := p.Objects.Assemblies(ids...)
	if len(originals) == 0 {
		return nil, nil, errNoSelection
	}
	c := newCopier(originals)
	return c.into(place), c.roots, nil
}

// Copy returns objects, and all below them, as the text of an arrangement.
func Copy(w *world.World, place string, ids ...string) ([]byte, error) {
	a, err := arrangement.Capture(w, place, "", ids...)
	if err != nil {
		return nil, err
	}
	return arrangement.Marshal(a)
}

// Paste places what Copy wrote, at an offset from where it was copied.
func Paste(data []byte, place string, offset world.Vec3) (op Op, newRoots []string, err error) {
	a, problems := arrangement.Parse("", data)
	if a == nil {
		return nil, nil, fmt.Errorf("the clipboard does not hold objects that can be pasted: %w", problems[:min(len(problems), 3)])
	}
	op, newRoots = PlaceArrangement(a, place, world.Vec3(mgl64.Vec3(a.Origin).Add(mgl64.Vec3(offset))))
	return op, newRoots, nil
}

// PlaceArrangement returns the operation that copies an arrangement into a place with its origin at a
// point, and the IDs that its topmost objects will have. A recipe or a prefab whose ID is in use for a
// different one gets a new ID. A reference to an object that is neither among the copies nor in the world
// is dropped, and a gateway to a place that the world lacks leads to its start.
func PlaceArrangement(a *arrangement.Arrangement, place string, at world.Vec3) (op Op, newRoots []string) {
	c := newCopier(slices.Collect(a.Objects.All()))
	c.recipes, c.prefabs, c.offset = a.SurfaceGraphs, a.Prefabs, at
	return c.into(place), c.roots
}

// copier adds copies of some objects to a place.
type copier struct {
	originals []*world.Object
	// newIDs gives the ID of each original's copy, and newPickups that of each pickup's.
	newIDs, newPickups map[string]string
	roots              []string
	recipes            map[string]*surface.Recipe
	prefabs            map[string]*world.Prefab
	offset             world.Vec3
}

func newCopier(originals []*world.Object) *copier {
	c := &copier{originals: originals, newIDs: make(map[string]string, len(originals)), newPickups: map[string]string{}}
	for _, o := range originals {
		if c.newIDs[o.ID] = world.NewID(); o.Pickup != nil {
			c.newPickups[o.ID] = c.newIDs[o.ID]
		}
	}
	for _, o := range originals {
		if c.newIDs[o.Parent] == "" {
			c.roots = append(c.roots, c.newIDs[o.ID])
		}
	}
	return c
}

func (c *copier) into(place string) Op {
	return func(w *world.World) (*world.World, error) {
		flags := c.ownFlags(w)
		w, prefabs, err := c.addPrefabs(w)
		if err != nil {
			return nil, err
		}
		return inPlace(place, func(p *world.Place) error {
			names := labelsOf(p.Objects)
			renamed := renames{
				world.ParentRef: c.newIDs, world.ObjectRef: c.newIDs, world.PickupRef: c.newPickups,
				world.RecipeRef: c.addRecipes(p), world.PrefabRef: prefabs, world.FlagRef: flags, world.SetsFlagRef: flags,
			}
			for _, original := range c.originals {
				o := fields.Clone(original)
				c.name(o, names)
				if o.ID = c.newIDs[o.ID]; o.Parent == "" {
					o.Position = world.Vec3(mgl64.Vec3(o.Position).Add(mgl64.Vec3(c.offset)))
				}
				renamed.rewire(o, w, p)
				p.Objects = p.Objects.With(tidy.Object(o, original))
			}
			return nil
		})(w)
	}
}

// addRecipes puts the recipes in the place's catalog, and returns the ID that each has there.
func (c *copier) addRecipes(p *world.Place) map[string]string {
	ids := map[string]string{}
	for _, id := range slices.Sorted(maps.Keys(c.recipes)) {
		recipe := p.SurfaceGroups.Adopt(c.recipes[id])
		// The search stops at an equal recipe too, so placing an arrangement again adds nothing.
		ids[id] = freeID(id, func(candidate string) bool {
			if present := p.SurfaceGraphs[candidate]; present != nil {
				return !present.Equal(recipe)
			}
			return candidate != id && c.recipes[candidate] != nil
		})
		if p.SurfaceGraphs[ids[id]] == nil {
			storeRecipe(p, ids[id], recipe.Canonical())
		}
	}
	return ids
}

// ownFlags gives new names to the flags that the originals both set and ask for, where the world has
// them already: a copied lever opens the copied gate, and no other.
func (c *copier) ownFlags(w *world.World) map[string]string {
	set, asked := map[string]bool{}, map[string]bool{}
	for _, o := range c.originals {
		for ref := range o.Refs() {
			if ref.Kind() == world.SetsFlagRef {
				set[ref.Name()] = true
			} else if ref.Kind() == world.FlagRef {
				asked[ref.Name()] = true
			}
		}
	}
	renamed, taken := map[string]string{}, w.Flags()
	// A prefab's parts are not copied, so the flags that they use keep their names.
	shared := w.Prefabs
	if c.prefabs != nil {
		shared = c.prefabs
	}
	inPrefabs := (&world.World{Prefabs: shared}).Flags()
	for _, flag := range slices.Sorted(maps.Keys(set)) {
		if asked[flag] && !slices.Contains(inPrefabs, flag) && slices.Contains(taken, flag) {
			renamed[flag] = freeID(flag, func(name string) bool { return set[name] || asked[name] || slices.Contains(taken, name) })
			taken = append(taken, renamed[flag])
		}
	}
	return renamed
}

// name keeps a readable ID as the copy's name, and numbers the copies that people pick from lists.
func (c *copier) name(o *world.Object, names labels) {
	if o.Name = nameOfCopy(o); o.Name != "" && (c.newIDs[o.Parent] == "" || o.Pickup != nil || o.Door != nil) {
		o.Name = names.claim(o.Name)
	}
}

func nameOfCopy(o *world.Object) string {
	if uuid.Validate(o.Label()) == nil {
		return o.Name
	}
	return o.Label()
}

// renames gives, for each kind of reference, the new names of what was copied.
type renames map[world.RefKind]map[string]string

// follow returns the new name of what a reference names. A part goes with its instance.
func (r renames) follow(ref world.Ref) (name string, copied bool) {
	if name, copied = r[ref.Kind()][ref.Name()]; copied || !ref.Kind().IsObject() {
		return name, copied
	}
	if owner := path.Dir(ref.Name()); owner != "." {
		name, copied = world.Renamed(r[world.ObjectRef], owner)
		name += ref.Name()[len(owner):]
	}
	return name, copied
}

// rewire points a copy's references at the other copies, and mends those that its destination cannot resolve.
func (r renames) rewire(o *world.Object, w *world.World, p *world.Place) {
	if o.Gateway != nil && w.Place(o.Gateway.Place) == nil {
		o.Gateway.Arrival = nil // It is a point in the missing place.
	}
	o.DropRefs(func(ref world.Ref) bool {
		switch name, copied := r.follow(ref); {
		case copied:
			ref.Set(name)
		case w.Resolves(p, ref):
		case ref.Kind() == world.PlaceRef:
			ref.Set(w.StartPlace().ID)
		default:
			// A missing parent, recipe or prefab would change the copy's pose or look, so validation refuses it instead.
			return ref.Kind() != world.ParentRef && ref.Kind() != world.RecipeRef && ref.Kind() != world.PrefabRef
		}
		return false
	})
}
