package world

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
)

// checkRef returns the problems with one reference made in a place, with paths from the value that holds it.
func (v *validator) checkRef(p *Place, ref Ref) (problems diag.Problems) {
	kind, name := ref.Kind(), ref.Name()
	switch {
	case kind == ParentRef:
		// checkHierarchy looks at each parent once, however many children it has.
	case !v.world.Resolves(p, ref):
		problems = append(problems, v.unknown(ref.Path(), p, kind, name))
	case kind == RecipeRef && kindFault(p, ref) != "":
		problems.Addf(ref.Path(), "%s", kindFault(p, ref))
	case kind == RecipeRef:
		return checkParameters(p, ref)
	case name == "" && !ref.Field.Required:
	case kind == FlagRef && !v.world.setsFlag(name) && len(v.world.Scripts()) == 0:
		problems.Warnf(ref.Path(), "no pickup or dialogue sets the flag %.60q", name)
		problems[0].Suggestion = v.suggest(p, kind, name)
	case kind.IsAsset():
		if fault := AssetPath(name).fault(); fault != "" {
			problems.Addf(ref.Path(), "%s", fault)
		}
	}
	return problems
}

func checkParameters(p *Place, ref Ref) (problems diag.Problems) {
	switch parameters, recipe := ref.Parameters(), p.SurfaceGraphs[ref.Name()]; {
	case len(parameters) == 0:
	case ref.Name() == "":
		problems.Warnf("", "parameters do nothing without a recipe")
	case recipe != nil:
		problems = recipe.CheckOverrides(parameters)
	}
	if len(problems) == 0 {
		return nil
	}
	return problems.Under(strings.TrimSuffix(ref.Path(), ref.Field.Name) + "parameters")
}

// checkObjectRefs checks all of an object's references, or only those of one kind.
func (v *placeValidator) checkObjectRefs(o *Object, only RefKind) {
	for ref := range o.Refs() {
		if only != "" && ref.Kind() != only {
			continue
		}
		if problems := v.checkRef(v.place, ref); problems != nil {
			v.problems = append(v.problems, problems.Under(objectPath(v.path, o, ""))...)
		}
	}
}

// checkSettingsRefs checks the references outside objects. They are few, so every change checks them all.
func (v *validator) checkSettingsRefs() {
	for ref := range refsOf(worldLayout, v.world.Settings()) {
		v.problems = append(v.problems, v.checkRef(&Place{}, ref)...)
	}
	for _, p := range v.world.Places {
		for ref := range refsOf(placeLayout, p.Settings()) {
			v.problems = append(v.problems, v.checkRef(p, ref).Under("places."+p.ID)...)
		}
	}
}

// checkLostObjects refuses the objects, in any place, that still name one that a place no longer has.
// The place is nil if it has gone too.
func (v *validator) checkLostObjects(path string, after *Place, changes []ObjectChange) {
	for _, change := range changes {
		if change.Before == nil {
			continue
		}
		v.partsChanged = v.partsChanged || change.TakesParts()
		if change.After == nil && after != nil {
			v.refuseReferrersIn(path, after, ObjectRef, change.ID, change.Before.Label())
		}
		if change.Before.Pickup != nil && (change.After == nil || change.After.Pickup == nil) {
			v.refuseReferrers(PickupRef, change.ID, change.Before.Label())
		}
	}
}

func (v *validator) refuseReferrers(kind RefKind, target, label string) {
	for path, p := range v.world.Holders() {
		v.refuseReferrersIn(path, p, kind, target, label)
	}
}

// refuseReferrersIn refuses the references to a target that no longer resolve.
func (v *validator) refuseReferrersIn(holder string, p *Place, kind RefKind, target, label string) {
	for o := range p.Objects.Naming(kind, target) {
		for ref := range o.Refs() {
			if !ref.Is(kind, target) || v.world.Resolves(p, ref) {
				continue
			}
			if path := objectPath(holder, o, ref.Path()); kind == PlaceRef {
				v.problems.Addf(path, "%q still leads to the place %q", o.Label(), label)
			} else {
				v.problems.Addf(path, "%q still needs %q as its %s", o.Label(), label, ref.Field.Name)
			}
		}
	}
}

// unknown is the problem with a reference to something that does not exist.
func (v *validator) unknown(path string, p *Place, kind RefKind, name string) diag.Problem {
	return diag.Problem{Path: path, Message: fmt.Sprintf("there is no %s %.60q", kind, name), Suggestion: v.suggest(p, kind, name)}
}

func (v *validator) suggest(p *Place, kind RefKind, name string) string {
	const mostSuggestions = 20
	if v.suggested++; v.suggested > mostSuggestions {
		return ""
	}
	return diag.Suggest(name, v.world.Targets(p, kind))
}

// Targets lists what a reference of some kind, made in the place, can name. For a flag, those are the ones that
// something sets. Files and names within a model are not listed.
func (w *World) Targets(p *Place, kind RefKind) (names []string) {
	switch kind {
	case ParentRef, ObjectRef:
		for o := range p.Objects.All() {
			names = append(names, o.ID)
		}
		if kind == ObjectRef {
			for part := range w.parts(p) {
				names = append(names, part.ID)
			}
		}
	case PrefabRef:
		return w.PrefabIDs()
	case PickupRef:
		for _, pickup := range w.Pickups() {
			names = append(names, pickup.ID)
		}
	case PlaceRef:
		for _, place := range w.Places {
			names = append(names, place.ID)
		}
	case RecipeRef:
		return slices.Sorted(maps.Keys(p.SurfaceGraphs))
	case FlagRef, SetsFlagRef:
		return w.named(SetsFlagRef)
	default:
	}
	return names
}
