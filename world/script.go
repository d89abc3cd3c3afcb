package world

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Script gives an object a behaviour.
type Script struct {
	File  AssetPath                 `json:"file" required:"true" ref:"script" help:"A TypeScript or JavaScript module that exports hooks."`
	Props map[string]jsontext.Value `json:"props" limit:"256" help:"This object's values for the script's props."`
	Links []ScriptLink              `json:"links" limit:"256" help:"Props that name objects. A link follows its object when that is renamed or copied."`
}

// Given lists, sorted, the props that have a value or a link.
func (s *Script) Given() []string {
	names := slices.Collect(maps.Keys(s.Props))
	for _, link := range s.Links {
		names = append(names, link.Prop)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Gives reports whether a prop has a value or a link. It is false for nil.
func (s *Script) Gives(prop string) bool { return s != nil && slices.Contains(s.Given(), prop) }

// ScriptLink gives a prop the ID of an object.
type ScriptLink struct {
	Prop   string `json:"prop" required:"true" help:"The prop's name."`
	Object string `json:"object" required:"true" ref:"object" help:"An object of the same place."`
}

// Scripts lists the script files that the world names, sorted.
func (w *World) Scripts() []string {
	files := w.named(ScriptRef)
	for _, texture := range w.Textures() {
		files = append(files, FileOf(texture))
	}
	slices.Sort(files)
	return slices.Compact(files)
}
