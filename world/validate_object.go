package world

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// minScale keeps an object from collapsing to a plane, a line or a point.
const minScale = 1e-6

func objectPath(placePath string, o *Object, field string) string {
	return diag.Join(placePath, "objects", o.ID, field)
}

func (v *placeValidator) refuse(o *Object, field, format string, args ...any) {
	v.problems.Addf(objectPath(v.path, o, field), format, args...)
}

// checkObject checks all that concerns one object, except where it hangs in the hierarchy.
func (v *placeValidator) checkObject(o *Object) {
	if !ValidID(o.ID) {
		v.checkID(objectPath(v.path, o, "id"), o.ID)
	}
	if !v.fieldsChecked {
		if problems := fields.Check(o); problems != nil {
			v.problems = append(v.problems, problems.Under(objectPath(v.path, o, ""))...)
		}
	}
	if o.collapsed() {
		v.refuse(o, "scale", "a scale cannot be 0, or nearer to it than 0.000001")
	}
	if o.Model != "" && o.Model.fault() != "" {
		v.refuse(o, "model", "%s", o.Model.fault())
	}
	v.checkCombinations(o)
	v.checkLooks(o)
	v.checkGameplay(o)
}

func (o *Object) collapsed() bool {
	return slices.ContainsFunc(o.Scale[:], func(factor float64) bool { return math.Abs(factor) < minScale })
}

// checkCombinations refuses fields that contradict each other, and warns of those that do nothing.
func (v *placeValidator) checkCombinations(o *Object) {
	for _, rule := range []struct {
		broken, warning bool
		field, message  string
	}{
		{o.Shape != "" && o.Model != "", false, "model", "an object has a shape or a model, not both"},
		{o.Body == Dynamic && o.Door != nil, false, "body", "a door cannot be a dynamic body"},
		{o.Body == Dynamic && o.Route != nil, false, "body", "a platform on a route cannot be a dynamic body"},
		{o.Door != nil && o.Route != nil, false, "door", "an object cannot be both a door and a platform: make the door a child of the platform"},
		{o.Text != "" && o.Shape != Lettering, true, "text", "only the lettering shape shows text"},
		{o.Text == "" && o.Shape == Lettering, true, "shape", "lettering with no text shows nothing"},
		{len(o.Parts) > 0 && o.Model == "", true, "parts", "only a model has parts"},
		{o.Animation != nil && o.Model == "", true, "animation", "only a model has clips"},
		{o.Water != nil && !o.Drawn(), true, "water", "water needs a shape, usually a plane"},
		{o.Body == Dynamic && !o.Drawn(), true, "body", "a dynamic body needs a shape or a model"},
		{o.Route != nil && len(o.Route.Waypoints) == 0, true, "route", "a route with no waypoints stands still"},
		{o.Dialogue != nil && len(o.Dialogue.Lines) == 0, true, "dialogue", "dialogue with no lines says nothing"},
	} {
		if rule.broken {
			v.problems = append(v.problems, diag.Problem{Path: objectPath(v.path, o, rule.field), Message: rule.message, Warning: rule.warning})
		}
	}
}

// checkLooks checks every recipe that the object names, and its values for their parameters.
func (v *placeValidator) checkLooks(o *Object) {
	v.checkLook(o, "material", o.Material.Graph, o.Material.Parameters)
	for i, part := range o.Parts {
		field := "parts." + strconv.Itoa(i)
		v.checkLook(o, field, part.Graph, part.Parameters)
		if slices.ContainsFunc(o.Parts[:i], func(earlier Part) bool { return earlier.Name == part.Name }) {
			v.problems.Warnf(objectPath(v.path, o, field+".name"), "the part %q is listed twice", part.Name)
		}
	}
	for i, variant := range o.Variants {
		if variant.Material != nil {
			v.checkLook(o, "variants."+strconv.Itoa(i)+".material", variant.Material.Graph, variant.Material.Parameters)
		}
	}
}

func (v *placeValidator) checkLook(o *Object, field, graph string, parameters map[string]surface.Value) {
	recipe, listed := v.place.SurfaceGraphs[graph]
	switch {
	case graph != "" && !listed:
		v.unknown(objectPath(v.path, o, field+".graph"), "recipe", graph, v.recipeIDs)
	case len(parameters) == 0:
	case graph == "":
		v.problems.Warnf(objectPath(v.path, o, field+".parameters"), "parameters do nothing without a recipe")
	case recipe != nil:
		v.problems = append(v.problems, recipe.CheckOverrides(parameters).Under(objectPath(v.path, o, field+".parameters"))...)
	}
}

func (v *placeValidator) checkGameplay(o *Object) {
	if o.Door != nil && o.Door.Key != "" && v.world.Pickup(o.Door.Key) == nil {
		v.unknown(objectPath(v.path, o, "door.key"), "pickup", o.Door.Key, v.pickupIDs)
	}
	if o.Door != nil && o.Door.Flag != "" {
		v.checkFlag(o, "door.flag", o.Door.Flag)
	}
	if o.Gateway != nil && v.world.Place(o.Gateway.Place) == nil {
		v.unknown(objectPath(v.path, o, "gateway.place"), "place", o.Gateway.Place, v.placeIDs)
	}
	for i, variant := range o.Variants {
		v.checkFlag(o, "variants."+strconv.Itoa(i)+".flag", variant.Flag)
	}
}

func (v *placeValidator) checkFlag(o *Object, field, flag string) {
	if v.world.setsFlag(flag) {
		return
	}
	v.problems = append(v.problems, diag.Problem{
		Path: objectPath(v.path, o, field), Warning: true,
		Message: fmt.Sprintf("no pickup or dialogue sets the flag %.60q", flag),
		Suggestion: v.suggest(flag, func() []string {
			return slices.DeleteFunc(v.world.Flags(), func(other string) bool { return !v.world.setsFlag(other) })
		}),
	})
}

func (v *validator) pickupIDs() (ids []string) {
	for _, pickup := range v.world.Pickups() {
		ids = append(ids, pickup.ID)
	}
	return ids
}
