package pending

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// Renaming says that the source last given renamed some parameters. Their values follow, saved or not.
func (e Edit) Renaming(place *world.Place, renames edit.Renames) Edit {
	next := e.surface(place)
	next.Renamed = next.Renamed.Then(renames)
	var defaults []string
	for _, name := range e.Defaults {
		if to := renames.Follow(name); to != "" {
			defaults = append(defaults, to)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.Overrides)) {
		if renames.Follow(name) == "" {
			e.Displaced = append(slices.Clip(e.Displaced), Override{name, e.Overrides[name]})
		}
	}
	e.Surface, e.Overrides, e.Defaults = &next, renames.Apply(e.Overrides), defaults
	return e
}

func (e Edit) renames() edit.Renames {
	if e.Surface == nil {
		return nil
	}
	return e.Surface.Renamed
}

// InferRenames finds the renames between two texts of a recipe: a parameter has gone, and a new one feeds exactly
// the ports that it fed.
func InferRenames(before, after *surface.Recipe) edit.Renames {
	renames, old, now := edit.Renames{}, parameterUses(before), parameterUses(after)
	for from, ports := range old {
		for to, newPorts := range now {
			if now[from] == nil && old[to] == nil && slices.Equal(ports, newPorts) {
				renames[from] = to
			}
		}
	}
	return renames
}

// parameterUses lists, in order, the ports that each parameter feeds.
func parameterUses(recipe *surface.Recipe) map[string][]string {
	fed := map[string][]string{}
	for _, port := range surface.OutputPorts() {
		from := recipe.Outputs.Get(port.Name)
		fed[from] = append(fed[from], port.Name)
	}
	for _, node := range recipe.Nodes {
		for port, link := range node.Links() {
			fed[link.Node] = append(fed[link.Node], node.ID+"."+port)
		}
	}
	uses := map[string][]string{}
	for _, parameter := range recipe.Parameters() {
		uses[parameter.Name] = slices.Sorted(slices.Values(fed[parameter.Name]))
	}
	return uses
}

// Loss is a value that saving would drop, because its parameter or its group's port has gone, or no longer accepts it.
type Loss struct {
	// Holder names the object, and the part or variant of it.
	Holder, Parameter string
	Value             surface.Value
	// Wire stands in for Value where a group's port took or gave one.
	Wire, Why string
}

const parameterGone = "no longer a parameter"

// Losses lists the values for the recipe's parameters that saving would drop.
func (e Edit) Losses(place *world.Place) []Loss {
	id, source := e.Recipe(place)
	if source == nil {
		return nil
	}
	var losses []Loss
	check := func(holder string, values map[string]surface.Value, renames edit.Renames) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if why := whyUnfit(source, renames.Follow(name), values[name]); why != "" {
				losses = append(losses, Loss{Holder: holder, Parameter: name, Value: values[name], Why: why})
			}
		}
	}
	edited := map[string]bool{}
	for _, o := range e.Targets(place) {
		edited[o.ID] = true
		if e.changesParameters() && (o.Material.Graph == id || e.Surface != nil && o.Material.Graph == e.Surface.CopyOf) {
			check(o.Label(), e.untouched(o.Material.Parameters), e.renames())
		}
		check(o.Label(), e.Overrides, nil)
		for _, lost := range e.Displaced {
			losses = append(losses, Loss{Holder: o.Label(), Parameter: lost.Parameter, Value: lost.Value, Why: parameterGone})
		}
	}
	if e.Surface == nil || e.Surface.Source == nil {
		return losses
	}
	for o := range place.Objects.UsingRecipe(id) {
		for ref := range o.Refs() {
			if ref.Is(world.RecipeRef, id) && len(ref.Parameters()) > 0 && (!edited[o.ID] || ref.Path() != "material.graph") {
				check(holderName(o, ref), ref.Parameters(), e.renames())
			}
		}
	}
	return append(losses, e.portLosses(place)...)
}

func (e Edit) changesParameters() bool {
	return e.Surface != nil || len(e.Overrides)+len(e.Defaults) > 0
}

// untouched returns the saved values that the user has neither replaced nor reset.
func (e Edit) untouched(saved map[string]surface.Value) map[string]surface.Value {
	saved = maps.Clone(saved)
	maps.DeleteFunc(saved, func(name string, _ surface.Value) bool {
		name = e.renames().Follow(name)
		_, replaced := e.Overrides[name]
		return replaced || slices.Contains(e.Defaults, name)
	})
	return saved
}

// parameters returns an object's values as the edit leaves them.
func (e Edit) parameters(saved map[string]surface.Value, recipe *surface.Recipe) map[string]surface.Value {
	values := e.renames().Apply(e.untouched(saved))
	maps.Copy(values, e.Overrides)
	maps.DeleteFunc(values, func(name string, value surface.Value) bool { return whyUnfit(recipe, name, value) != "" })
	if len(values) == 0 {
		return nil
	}
	return values
}

// whyUnfit says in a few words why a recipe does not take a value, or returns "".
func whyUnfit(recipe *surface.Recipe, name string, value surface.Value) string {
	if len(recipe.CheckOverrides(map[string]surface.Value{name: value})) == 0 {
		return ""
	}
	for _, parameter := range recipe.Parameters() {
		switch {
		case parameter.Name != name:
		case parameter.Default.Type != value.Type:
			return fmt.Sprintf("now a %s", parameter.Default.Type)
		default:
			return fmt.Sprintf("outside %g to %g", parameter.Min, parameter.Max)
		}
	}
	return parameterGone
}

// holderName turns a reference at "variants.0.material.graph" into "Urn, variant 1".
func holderName(o *world.Object, ref world.Ref) string {
	field, rest, _ := strings.Cut(ref.Path(), ".")
	item, _, _ := strings.Cut(rest, ".")
	switch index, err := strconv.Atoi(item); {
	case field == "material":
		return o.Label()
	case err != nil:
		return o.Label() + ", " + field
	case field == "parts":
		return o.Label() + ", part " + o.Parts[index].Name
	default:
		return fmt.Sprintf("%s, %s %d", o.Label(), strings.TrimSuffix(field, "s"), index+1)
	}
}
