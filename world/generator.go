package world

import (
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// Generator has a script build an object's mesh and children.
type Generator struct {
	File    AssetPath                 `json:"file" required:"true" ref:"script" help:"A TypeScript or JavaScript module that exports generate."`
	Props   map[string]jsontext.Value `json:"props" limit:"256" help:"This object's values for the script's props."`
	Seed    int                       `json:"seed" range:"0,2147483647" step:"0.1" help:"The same seed always gives the same shape."`
	Variety int                       `json:"variety" default:"1" range:"1,64" step:"0.05" help:"How many seeds, counting up from this one, are shared among a prefab's instances or a scatter's copies."`
}

// Use returns the script and the values that the generator gives it. They share their props. A nil generator has none.
func (g *Generator) Use() *Script {
	if g == nil {
		return nil
	}
	return &Script{File: g.File, Props: g.Props}
}

// Generators yields the object's own generator and that of its spline's profile, each with the path of its field.
func (o *Object) Generators() iter.Seq2[string, *Generator] {
	return func(yield func(string, *Generator) bool) {
		if o.Generator != nil && !yield("generator", o.Generator) {
			return
		}
		if g := o.Spline.ProfileGenerator(); g != nil {
			yield("spline.profile.generator", g)
		}
	}
}
