package scripting

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/world"
)

// PropsOf returns the props that the script sees on an object: its defaults, under the object's values. The warnings
// are for values that do not fit what the script declares. Those are passed on all the same, so none is lost.
func (p *Program) PropsOf(use *world.Script) (props data.Value, warnings diag.Problems) {
	props = data.EmptyObject
	var names []string
	for _, prop := range p.Props {
		props, names = props.With(prop.Name, prop.Default), append(names, prop.Name)
	}
	give := func(path, name string, value data.Value) {
		warning := diag.Problem{Path: path, Warning: true}
		switch i := slices.Index(names, name); {
		case i < 0:
			warning.Message, warning.Suggestion = fmt.Sprintf("%s declares no prop %.60q", p.Path, name), diag.Suggest(name, names)
		case p.Props[i].Accepts(value):
		case p.Props[i].Kind == ChoiceProp:
			warning.Message = fmt.Sprintf("%.60s is not one of %s", value, strings.Join(p.Props[i].Options, ", "))
		default:
			warning.Message = fmt.Sprintf("%.60s is not of the kind that %s declares: %s", value, p.Path, p.Props[i].Kind)
		}
		if props = props.With(name, value); warning.Message != "" {
			warnings = append(warnings, warning)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(use.Props)) {
		if value, err := data.FromJSON(use.Props[name]); err != nil {
			warnings.Warnf("props."+name, "the value is left out: %v", err)
		} else {
			give("props."+name, name, value)
		}
	}
	for i, link := range use.Links {
		give(fmt.Sprintf("links.%d.prop", i), link.Prop, data.OfString(link.Object))
	}
	return props, warnings
}
