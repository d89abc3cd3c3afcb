package world

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// Override replaces some of the fields of one part of an instance. What it refers to is named as the instance
// itself would name it.
type Override struct {
	// Values has defaults in all but the named fields.
	Values *Object
	Named  FieldMask
}

// FieldMask names fields by their names in a file: {"material": {"color": nil}}.
type FieldMask = fields.Mask

// FixedFields lists the fields that no override can name.
func (Override) FixedFields() []string { return []string{"id", "parent", "prefab", "overrides"} }

// NewOverride returns the override that gives a part the named fields of an object.
func NewOverride(values *Object, named FieldMask) Override {
	named = maps.Clone(named)
	for _, name := range (Override{}).FixedFields() {
		delete(named, name)
	}
	return Override{Values: fields.Overlay(NewObject(""), values, named), Named: named}
}

// Apply returns a copy of the part with the override's fields. It validates nothing.
func (v Override) Apply(part *Object) *Object { return fields.Overlay(part, v.Values, v.Named) }

// Check says why the override would make an invalid object of a part, if it would. References are not checked.
func (v Override) Check(part *Object) error { return checkOverridden(v.Apply(part)).Err() }

func checkOverridden(o *Object) (problems diag.Problems) {
	check := placeValidator{validator: &validator{}, place: prefabPlace}
	check.checkAlone(o)
	for _, problem := range check.problems {
		if !problem.Warning {
			problems.Addf("", "%s", problem.Message)
		}
	}
	for ref := range o.Refs() {
		if ref.Field.Required && ref.Name() == "" {
			problems.Addf("", "the part would have no %s", ref.Path())
		}
	}
	return problems
}

// fit applies the override, unless that would make an invalid object. The prefab may have changed since it was
// written, so values for parameters that the part's recipe does not take are left out.
func (v Override) fit(part *Object, recipeOf func(id string) *surface.Recipe) (*Object, diag.Problems) {
	changed := v.Apply(part)
	problems := checkOverridden(changed)
	for i := range problems {
		problems[i].Message = "the override is not applied: " + problems[i].Message
	}
	if problems != nil {
		return part, problems
	}
	unfit := false
	for ref := range changed.Refs() {
		unfit = unfit || len(unfitParameters(ref, recipeOf)) > 0
	}
	if unfit {
		changed = fields.Clone(changed)
		for ref := range changed.Refs() {
			for _, name := range unfitParameters(ref, recipeOf) {
				problems.Warnf("", "the value of %.60q is left out: the recipe %q does not take it", name, ref.Name())
				delete(ref.Parameters(), name)
			}
		}
	}
	return changed, problems
}

func unfitParameters(ref Ref, recipeOf func(id string) *surface.Recipe) (names []string) {
	if ref.Kind() != RecipeRef || ref.Name() == "" || len(ref.Parameters()) == 0 {
		return nil
	}
	values, recipe := ref.Parameters(), recipeOf(ref.Name())
	if recipe == nil || recipe.CheckOverrides(values) == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(name string) bool {
		return recipe.CheckOverrides(map[string]surface.Value{name: values[name]}) == nil
	})
}
