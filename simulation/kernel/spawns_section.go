package kernel

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// rejoin makes the live world from the authored one and what was loaded.
func (s *spawns) rejoin() (lost error) {
	k := s.kernel
	lost = s.forgetLostCopies(k.world)
	k.world = s.withRecipes(s.withCopies(k.world))
	for _, ref := range slices.SortedFunc(maps.Keys(s.removed), state.CompareRefs) {
		if k.Object(ref.Place, ref.Object) == nil {
			lost = fmt.Errorf("the despawned object %.48q is not in the world", ref.Object)
			delete(s.removed, ref)
			continue
		}
		without := *k.world.Place(ref.Place)
		without.Objects = without.Objects.Without(ref.Object)
		k.world = k.world.WithPlace(&without)
	}
	var played []state.Ref
	for _, ref := range append(s.inOrder(), slices.SortedFunc(maps.Keys(s.patches), state.CompareRefs)...) {
		o, place := s.added[ref], k.world.Place(ref.Place)
		if authored := k.Object(ref.Place, ref.Object); o == nil && authored != nil {
			o = s.patches[ref].over(authored)
		}
		if place == nil || o == nil {
			lost = fmt.Errorf("%.48q, which play had added or changed, is not in the world", ref.Object)
			delete(s.added, ref)
			delete(s.patches, ref)
			continue
		}
		k.world, played = k.world.WithPlace(place.WithObject(o)), append(played, ref)
	}
	return cmp.Or(lost, s.mendHierarchy(played))
}

// mendHierarchy removes those of some objects that have lost their parents.
func (s *spawns) mendHierarchy(refs []state.Ref) (lost error) {
	k := s.kernel
	for i := 0; i < len(refs); i++ {
		ref, o := refs[i], k.Object(refs[i].Place, refs[i].Object)
		if o == nil || o.Parent == "" {
			continue
		}
		place := *k.world.Place(ref.Place)
		if s.breakCycles(&place, []*world.Object{o}); place.Objects.Get(o.Parent) == nil {
			lost = fmt.Errorf("%.48q has lost its parent", o.ID)
			s.forget(ref)
			place.Objects = place.Objects.Without(o.ID)
			for child := range place.Objects.Children(o.ID) {
				refs = append(refs, state.Ref{Place: ref.Place, Object: child.ID})
			}
		}
		k.world = k.world.WithPlace(&place)
	}
	return lost
}

// inOrder lists the spawned objects in a fixed order.
func (s *spawns) inOrder() []state.Ref {
	return slices.SortedFunc(maps.Keys(s.added), func(a, b state.Ref) int {
		if len(a.Object) != len(b.Object) {
			return len(a.Object) - len(b.Object)
		}
		return strings.Compare(a.Object, b.Object)
	})
}

type savedSpawns struct {
	Count   uint64            `json:"count,string"`
	Added   []savedObject     `json:"added,omitempty"`
	Removed []state.Ref       `json:"removed,omitempty"`
	Changed []savedPatch      `json:"changed,omitempty"`
	Scaling []savedScaling    `json:"scaling,omitempty"`
	Copies  map[string]string `json:"copies,omitempty"`
	Recipes []savedRecipe     `json:"recipes,omitempty"`
}

type savedRecipe struct {
	state.Ref
	Recipe jsontext.Value `json:"recipe"`
}

type savedPatch struct {
	state.Ref
	patch
}

type savedScaling struct {
	state.Ref
	Solid world.Vec3 `json:"solid"`
}

type savedObject struct {
	state.Ref
	Fields storedObject `json:"fields"`
}

// storedObject is an object as a world file spells it.
type storedObject struct{ *world.Object }

func (o storedObject) MarshalJSON() ([]byte, error) { return jsonfile.Compact(o.Object) }

func (o *storedObject) UnmarshalJSON(data []byte) error {
	o.Object = new(world.Object)
	return jsonfile.Read("", data, o.Object, nil).Err()
}

func (s *spawns) Section() Section { return Section{Name: "spawns", Version: 1, Durable: true} }

func (s *spawns) Save() any {
	if s.count == 0 && len(s.removed)+len(s.patches)+len(s.scalings)+len(s.copies) == 0 {
		return nil
	}
	saved := savedSpawns{Count: s.count, Removed: slices.SortedFunc(maps.Keys(s.removed), state.CompareRefs), Copies: maps.Clone(s.copies)}
	for _, ref := range slices.SortedFunc(maps.Keys(s.patches), state.CompareRefs) {
		// Only the fields that were changed are written, so that the others can be edited.
		p := s.patches[ref]
		saved.Changed = append(saved.Changed, savedPatch{ref, patch{p.Names, storedObject{p.over(world.NewObject(ref.Object))}}})
	}
	for _, ref := range slices.SortedFunc(maps.Keys(s.scalings), state.CompareRefs) {
		saved.Scaling = append(saved.Scaling, savedScaling{ref, s.scalings[ref].solid})
	}
	for _, ref := range slices.SortedFunc(maps.Keys(s.recipes), state.CompareRefs) {
		saved.Recipes = append(saved.Recipes, savedRecipe{ref, surface.Marshal(s.recipes[ref])})
	}
	for _, ref := range s.inOrder() {
		saved.Added = append(saved.Added, savedObject{ref, storedObject{s.added[ref]}})
	}
	return saved
}

func (s *spawns) Load(section checkpoint.Section) error {
	var saved savedSpawns
	if err := section.Decode(&saved); err != nil {
		return err
	}
	s.count = saved.Count
	for _, added := range saved.Added {
		digits, spawned := strings.CutPrefix(expand.Source(added.Object), state.SpawnPrefix)
		number, err := strconv.ParseUint(digits, 10, 64)
		if !spawned || err != nil || number > s.count || added.Fields.Object == nil || added.Fields.ID != added.Object {
			return fmt.Errorf("%.48q is not the ID of a spawned object", added.Object)
		}
		s.added[added.Ref] = added.Fields.Object
	}
	for _, changed := range saved.Changed {
		if changed.Values.Object == nil {
			return fmt.Errorf("the change to %.48q has no values", changed.Object)
		}
		s.patches[changed.Ref] = changed.patch
	}
	for _, held := range saved.Scaling {
		s.scalings[held.Ref] = scaling{solid: held.Solid}
	}
	for _, brought := range saved.Recipes {
		recipe, problems := surface.Parse(brought.Object, brought.Recipe)
		if s.recipes[brought.Ref] = recipe; problems.Err() != nil {
			return problems
		}
	}
	maps.Copy(s.copies, saved.Copies)
	for _, ref := range saved.Removed {
		s.removed[ref] = true
	}
	return nil
}
