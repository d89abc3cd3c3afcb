package edit

import (
	"cmp"
	"fmt"
	"maps"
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
	var originals []*world.Object
	for _, root := range p.Objects.Roots(ids...) {
		originals = slices.AppendSeq(append(originals, root), p.Objects.Descendants(root.ID))
	}
	if len(originals) == 0 {
		return nil, nil, errNoSelection
	}
	g := newGraft(originals)
	return g.into(place), g.roots, nil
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
// point, and the IDs that its topmost objects will have. A recipe whose ID the place uses for a
// different one gets a new ID. A door whose key is nowhere in the world is left unlocked, and a gateway
// to a place that the world lacks leads to its start.
func PlaceArrangement(a *arrangement.Arrangement, place string, at world.Vec3) (op Op, newRoots []string) {
	g := newGraft(slices.Collect(a.Objects.All()))
	g.recipes, g.offset = a.SurfaceGraphs, at
	return g.into(place), g.roots
}

// graft is objects on their way into a place as copies.
type graft struct {
	originals []*world.Object
	newIDs    map[string]string
	roots     []string
	recipes   map[string]*surface.Recipe
	offset    world.Vec3
}

func newGraft(originals []*world.Object) *graft {
	g := &graft{originals: originals, newIDs: make(map[string]string, len(originals))}
	for _, o := range originals {
		g.newIDs[o.ID] = world.NewID()
	}
	for _, o := range originals {
		if g.newIDs[o.Parent] == "" {
			g.roots = append(g.roots, g.newIDs[o.ID])
		}
	}
	return g
}

func (g *graft) into(place string) Op {
	return func(w *world.World) (*world.World, error) {
		return inPlace(place, func(p *world.Place) error {
			recipeIDs, flags, names := g.addRecipes(p), g.ownFlags(w), labelsOf(p.Objects)
			for _, original := range g.originals {
				o := fields.Clone(original)
				renameRecipes(o, recipeIDs)
				for _, flag := range slices.Concat(flagsOf(o)) {
					*flag = cmp.Or(flags[*flag], *flag)
				}
				g.name(o, names)
				g.rewire(o, w)
				p.Objects = p.Objects.With(tidy.Object(o, original))
			}
			return nil
		})(w)
	}
}

// addRecipes puts the recipes in the place's catalog, and returns the ID that each has there.
func (g *graft) addRecipes(p *world.Place) map[string]string {
	ids := map[string]string{}
	for _, id := range slices.Sorted(maps.Keys(g.recipes)) {
		recipe := g.recipes[id]
		// The search stops at an equal recipe too, so placing an arrangement again adds nothing.
		ids[id] = freeID(id, func(candidate string) bool {
			if present := p.SurfaceGraphs[candidate]; present != nil {
				return !present.Equal(recipe)
			}
			return candidate != id && g.recipes[candidate] != nil
		})
		if p.SurfaceGraphs[ids[id]] == nil {
			storeRecipe(p, ids[id], recipe.Canonical())
		}
	}
	return ids
}

// ownFlags gives new names to the flags that the originals both set and ask for, where the world has
// them already: a copied lever opens the copied gate, and no other.
func (g *graft) ownFlags(w *world.World) map[string]string {
	set, asked := map[string]bool{}, map[string]bool{}
	for _, o := range g.originals {
		sets, asks := flagsOf(o)
		for _, flag := range sets {
			set[*flag] = true
		}
		for _, flag := range asks {
			asked[*flag] = true
		}
	}
	renamed, taken := map[string]string{}, w.Flags()
	for _, flag := range slices.Sorted(maps.Keys(set)) {
		if asked[flag] && slices.Contains(taken, flag) {
			renamed[flag] = freeID(flag, func(name string) bool { return set[name] || asked[name] || slices.Contains(taken, name) })
			taken = append(taken, renamed[flag])
		}
	}
	return renamed
}

func flagsOf(o *world.Object) (sets, asks []*string) {
	if o.Pickup != nil {
		sets = append(sets, &o.Pickup.Sets)
	}
	if o.Dialogue != nil {
		sets = append(sets, &o.Dialogue.Sets)
	}
	if o.Door != nil {
		asks = append(asks, &o.Door.Flag)
	}
	for i := range o.Variants {
		asks = append(asks, &o.Variants[i].Flag)
		if dialogue := o.Variants[i].Dialogue; dialogue != nil {
			sets = append(sets, &dialogue.Sets)
		}
	}
	return sets, asks
}

// name keeps a readable ID as the copy's name, and numbers the copies that people pick from lists.
func (g *graft) name(o *world.Object, names labels) {
	if o.Name == "" && uuid.Validate(o.ID) != nil {
		o.Name = o.ID
	}
	if o.Name != "" && (g.newIDs[o.Parent] == "" || o.Pickup != nil || o.Door != nil) {
		o.Name = names.claim(o.Name)
	}
}

func (g *graft) rewire(o *world.Object, destination *world.World) {
	o.ID = g.newIDs[o.ID]
	if o.Parent == "" {
		o.Position = world.Vec3(mgl64.Vec3(o.Position).Add(mgl64.Vec3(g.offset)))
	}
	o.Parent = cmp.Or(g.newIDs[o.Parent], o.Parent)
	if o.Door != nil && o.Door.Key != "" {
		if g.holdsPickup(o.Door.Key) {
			o.Door.Key = g.newIDs[o.Door.Key]
		} else if destination.Pickup(o.Door.Key) == nil {
			o.Door.Key = ""
		}
	}
	if o.Gateway != nil && destination.Place(o.Gateway.Place) == nil {
		o.Gateway = &world.Gateway{Place: destination.StartPlace().ID}
	}
}

func (g *graft) holdsPickup(id string) bool {
	return g.newIDs[id] != "" && slices.ContainsFunc(g.originals, func(o *world.Object) bool { return o.Pickup != nil && o.ID == id })
}
