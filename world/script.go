package world

import "github.com/go-json-experiment/json/jsontext"

// Script gives an object a behaviour.
type Script struct {
	File  AssetPath                 `json:"file" required:"true" ref:"script" help:"A TypeScript or JavaScript module that exports hooks."`
	Props map[string]jsontext.Value `json:"props" limit:"256" help:"This object's values for the script's props."`
	Links []ScriptLink              `json:"links" limit:"256" help:"Props that name objects. A link follows its object when that is renamed or copied."`
}

// ScriptLink gives a prop the ID of an object.
type ScriptLink struct {
	Prop   string `json:"prop" required:"true" help:"The prop's name."`
	Object string `json:"object" required:"true" ref:"object" help:"An object of the same place."`
}

// Scripts lists the script files that the world names, sorted.
func (w *World) Scripts() []string { return w.named(ScriptRef) }
