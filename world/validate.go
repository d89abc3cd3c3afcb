package world

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// Validate returns every problem in a world. Warnings mark settings that have no effect.
func Validate(w *World) diag.Problems { return ValidateChange(&World{}, w) }

// ValidateChange finds the errors that Validate would in next, given that old has none, at the cost of what changed.
func ValidateChange(old, next *World) diag.Problems {
	v := validator{world: next}
	return v.since(old)
}

type validator struct {
	world *World
	// fieldsChecked is set when the reader has already applied the fields' own rules.
	fieldsChecked bool
	problems      diag.Problems
	// suggested counts the searches for a near word, each of which may cost as much as the place is large.
	suggested int
	// partsChanged is set once an instance may have lost a part that something names.
	partsChanged bool
}

func (v *validator) since(old *World) diag.Problems {
	v.checkWorld()
	v.checkTraveler()
	v.checkPrefabs(old)
	for i, p := range v.world.Places {
		before := old.Place(p.ID)
		if v.world.placeIndex(p.ID) != i {
			v.problems.Addf(diag.Join("places", p.ID, "id"), "the ID %q is used by an earlier place", p.ID)
		}
		if before != p {
			path := "places." + p.ID
			if p.ID == "" {
				path += strconv.Itoa(i)
			}
			(&placeValidator{validator: v, place: p, path: path}).since(before)
		}
	}
	for _, before := range old.Places {
		if v.world.Place(before.ID) == nil {
			v.checkLostObjects("", nil, Diff(before, nil).Objects)
			v.refuseReferrers(PlaceRef, before.ID, before.ID)
		}
	}
	if v.partsChanged && v.problems.Err() == nil {
		v.checkLinksToParts()
	}
	return v.problems
}

func (v *validator) checkWorld() {
	v.checkFields("", v.world.Settings())
	switch limit := fields.Named[World]("places").Limit; {
	case len(v.world.Places) == 0:
		v.problems.Addf("places", "a world needs at least one place")
	case len(v.world.Places) > limit:
		v.problems.Addf("places", "holds more than the limit of %d places", limit)
	default:
		v.checkSettingsRefs()
	}
}

func (v *validator) checkFields(path string, value any) {
	if !v.fieldsChecked {
		v.problems = append(v.problems, fields.Check(value).Under(path)...)
	}
}

func (v *validator) checkID(path, id string) {
	if !ValidID(id) {
		v.problems.Addf(path, "%.60q is not an ID: use 1 to 48 ASCII letters, digits, _ or -, and put any other text in a name", id)
	}
}

// ValidID reports whether id can be the ID of an object or a place.
func ValidID(id string) bool {
	for _, char := range []byte(id) {
		if letter := char | ' '; (letter < 'a' || letter > 'z') && (char < '0' || char > '9') && char != '_' && char != '-' {
			return false
		}
	}
	return id != "" && len(id) <= 48
}

type placeValidator struct {
	*validator
	place *Place
	path  string
	// parents, set when the whole place is checked, saves a search for the children of each leaf.
	parents map[string]bool
}

func (v *placeValidator) since(before *Place) {
	var changes Changes
	if before == nil {
		changes = Changes{Settings: true, Atmosphere: true, Terrain: true, Recipes: v.world.Targets(v.place, RecipeRef)}
		for o := range v.place.Objects.All() {
			v.checkObject(o)
		}
		v.checkHierarchy()
	} else {
		changes = Diff(before, v.place)
		v.checkChangedObjects(changes)
		v.checkLostObjects(v.path, v.place, changes.Objects)
	}
	v.checkSettings(changes)
	for _, id := range changes.Recipes {
		v.checkRecipe(id)
	}
	used := Usage{Instances: v.place.Objects.drawn, Lights: v.place.Objects.lights}
	if changes.Settings || changes.Recipes != nil {
		used = v.place.Usage()
	}
	v.problems = append(v.problems, v.place.Budget.Exceeded(used).Under(v.path)...)
	if count, limit := v.place.Objects.Len(), fields.Named[Place]("objects").Limit; count > limit {
		v.problems.Addf(v.path+".objects", "%d objects are %d over the limit of %d", count, count-limit, limit)
	}
}

func (v *placeValidator) checkChangedObjects(changes Changes) {
	checked := map[string]bool{}
	for _, change := range changes.Objects {
		if change.After != nil {
			checked[change.ID] = true
			v.checkObject(change.After)
		}
	}
	for _, id := range changes.Recipes {
		for user := range v.place.Objects.UsingRecipe(id) {
			if !checked[user.ID] {
				checked[user.ID] = true
				v.checkObjectRefs(user, RecipeRef)
			}
		}
	}
	v.checkChangedHierarchy(changes.Objects)
}

func (v *placeValidator) checkSettings(changes Changes) {
	if changes.Settings || changes.Atmosphere || changes.Terrain {
		v.checkID(v.path+".id", v.place.ID)
		v.checkFields(v.path, v.place.Settings())
	}
	if changes.Settings {
		v.problems = append(v.problems, v.place.SurfaceGroups.Validate().Under(v.path+".surfaceGroups")...)
	}
	if changes.Terrain && v.place.Terrain != nil {
		v.checkTerrain(v.place.Terrain)
	}
}

func (v *placeValidator) checkRecipe(id string) {
	recipe, listed := v.place.SurfaceGraphs[id]
	if !listed {
		return
	}
	path := v.path + ".surfaceGraphs." + id
	if !surface.ValidID(id) {
		v.problems.Addf(path, "%.60q is not a recipe ID: use up to 48 ASCII letters, digits, _ or -, beginning with a letter or _", id)
	}
	if recipe == nil {
		v.problems.Addf(path, "the recipe is missing")
		return
	}
	if recipe.Kind == surface.GroupKind {
		v.problems.Addf(path+".kind", "a group belongs in surfaceGroups")
	}
	problems := surface.Validate(recipe)
	v.problems = append(v.problems, problems.Under(path)...)
	for _, image := range recipe.Images() {
		if fault := AssetPath(image).fault(); fault != "" && problems == nil {
			v.problems.Addf(path, "%s", fault)
		}
	}
}

func (v *placeValidator) checkTerrain(t *Terrain) {
	path := v.path + ".terrain."
	if bits.OnesCount(uint(t.Cells)) != 1 {
		v.problems.Addf(path+"cells", "must be a power of two, such as 64 or 128, not %d", t.Cells)
		return
	}
	v.checkGrid(path+"heights", t.Heights, t.Cells+1, math.MinInt16, math.MaxInt16)
	for i, paint := range t.Paint {
		v.checkGrid(path+"paint."+strconv.Itoa(i), paint, t.Cells+1, 0, 255)
	}
	if t.Foliage != nil {
		v.checkGrid(path+"foliage.cleared", t.Foliage.Cleared, t.Cells+1, -255, 255)
	}
	for i, layer := range t.MoreFoliage {
		v.checkGrid(path+"moreFoliage."+strconv.Itoa(i)+".cleared", layer.Cleared, t.Cells+1, -255, 255)
	}
}

// checkGrid reports a grid's first fault.
func (v *placeValidator) checkGrid(path string, grid Grid, side int, least, most int16) {
	if len(grid) != 0 && len(grid) != side {
		v.problems.Addf(path, "has %d rows, but %d cells need %d", len(grid), side-1, side)
		return
	}
	for i, row := range grid {
		switch {
		case len(row) == 0:
			continue
		case len(row) != side:
			v.problems.Addf(path+"."+strconv.Itoa(i), "has %d samples, but %d cells need %d", len(row), side-1, side)
		case least > math.MinInt16 && (slices.Min(row) < least || slices.Max(row) > most):
			v.problems.Addf(path+"."+strconv.Itoa(i), "amounts must be from %d to %d", least, most)
		default:
			continue
		}
		return
	}
}
