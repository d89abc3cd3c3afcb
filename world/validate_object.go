package world

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

// minScale keeps an object from collapsing to a plane, a line or a point.
const minScale = 1e-6

var usualSteps = NewObject("").Steps

func objectPath(placePath string, o *Object, field string) string {
	return diag.Join(placePath, "objects", o.ID, field)
}

func (v *placeValidator) refuse(o *Object, field, format string, args ...any) {
	v.problems.Addf(objectPath(v.path, o, field), format, args...)
}

// checkObject checks all that concerns one object, except its place in the hierarchy.
func (v *placeValidator) checkObject(o *Object) {
	if !ValidID(o.ID) {
		v.checkID(objectPath(v.path, o, "id"), o.ID)
	}
	if !v.fieldsChecked {
		if problems := fields.Check(o); problems != nil {
			v.problems = append(v.problems, problems.Under(objectPath(v.path, o, ""))...)
		}
	}
	v.checkAlone(o)
	v.checkObjectRefs(o, "")
}

// CheckPart checks an object that is in no place yet, such as one that a generator adds.
func CheckPart(o *Object) diag.Problems {
	v := placeValidator{validator: &validator{world: &World{}}, place: &Place{}}
	v.checkID("id", o.ID)
	v.checkAlone(o)
	for ref := range o.Refs() {
		if ref.Kind().IsAsset() {
			v.problems = append(v.problems, v.checkRef(v.place, ref)...)
		}
	}
	for i := range v.problems {
		v.problems[i].Path = strings.TrimPrefix(v.problems[i].Path, objectPath("", o, "")+".")
	}
	return v.problems
}

// checkAlone checks the rules among an object's fields.
func (v *placeValidator) checkAlone(o *Object) {
	if o.collapsed() {
		v.refuse(o, "scale", "a scale cannot be 0, or nearer to it than 0.000001")
	}
	v.checkCombinations(o)
	v.checkPhysics(o)
	v.checkParts(o)
	v.checkTimeline(o)
	v.checkScatter(o)
	v.checkSpline(o)
	for id := range o.Overrides {
		if !ValidPartID(id) {
			v.refuse(o, "overrides", `%.60q is not the ID of a part, such as "bulb", or "lamp/bulb" for a nested one`, id)
		}
	}
}

func (o *Object) collapsed() bool {
	return slices.ContainsFunc(o.Scale[:], func(factor float64) bool { return math.Abs(factor) < minScale })
}

// checkCombinations refuses fields that contradict each other, and warns of those that do nothing.
func (v *placeValidator) checkCombinations(o *Object) {
	v.apply(o, attachmentRules(o))
	v.apply(o, []rule{
		{o.Shape != "" && o.Model != "", false, "model", "an object has a shape or a model, not both"},
		{o.Body == Dynamic && o.Door != nil, false, "body", "a door cannot be a dynamic body"},
		{o.Body == Dynamic && o.Route != nil, false, "body", "a platform on a route cannot be a dynamic body"},
		{o.Door != nil && o.Route != nil, false, "door", "an object cannot be both a door and a platform: make the door a child of the platform"},
		{o.NPC != nil && (o.Body == Dynamic || o.Door != nil || o.Wheel != nil), false, "npc", "an NPC walks by itself, so it cannot be a dynamic body, a door or a wheel"},
		{o.NPC != nil && o.NPC.Target == o.ID, false, "npc.target", "an NPC cannot be its own target"},
		{len(o.Overrides) > 0 && o.Prefab == "", true, "overrides", "only an instance of a prefab has parts to override"},
		{o.Text != "" && o.Shape != Lettering, true, "text", "only the lettering shape shows text"},
		{o.Text == "" && o.Shape == Lettering, true, "shape", "lettering with no text shows nothing"},
		{o.Bevel > 0 && o.Shape != Box, true, "bevel", "only a box has a bevel"},
		{o.Steps != usualSteps && o.Shape != Stairs, true, "steps", "only stairs have steps"},
		{o.Material.Image != "" && o.Model != "", true, "material.image", "a model keeps its own textures: only a shape takes an image"},
		{len(o.Parts) > 0 && o.Model == "", true, "parts", "only a model has parts"},
		{o.ModelVariant != "" && o.Model == "", true, "modelVariant", "only a model has variants of its materials"},
		{o.Animation != nil && o.Model == "" && o.NPC == nil, true, "animation", "only a model has clips"},
		{o.Water != nil && !o.Drawn(), true, "water", "water needs a shape, usually a plane"},
		{o.Route != nil && len(o.Route.Waypoints) == 0 && o.Route.Spline == "", true, "route", "a route with no waypoints stands still"},
		{o.Dialogue != nil && len(o.Dialogue.Lines) == 0, true, "dialogue", "dialogue with no lines says nothing"},
	})
}

// rule is one thing that may be wrong with an object.
type rule struct {
	broken, warning bool
	field, message  string
}

func (v *placeValidator) apply(o *Object, rules []rule) {
	for _, rule := range rules {
		if rule.broken {
			v.problems = append(v.problems, diag.Problem{Path: objectPath(v.path, o, rule.field), Message: rule.message, Warning: rule.warning})
		}
	}
}

func (v *placeValidator) checkParts(o *Object) {
	for i, part := range o.Parts {
		if slices.ContainsFunc(o.Parts[:i], func(earlier Part) bool { return earlier.Name == part.Name }) {
			v.problems.Warnf(objectPath(v.path, o, "parts."+strconv.Itoa(i)+".name"), "the part %q is listed twice", part.Name)
		}
	}
}
