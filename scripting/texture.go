package scripting

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/world"
)

// TextureUse returns the values in a texture's name, each read as the kind of prop that the script declares.
// One that is not of that kind, or has no prop, stays text.
func (p *Program) TextureUse(t world.Texture) *world.Script {
	use := &world.Script{File: world.AssetPath(t.File), Props: map[string]jsontext.Value{}}
	for name, text := range t.Props {
		value := data.OfString(text)
		if i := slices.IndexFunc(p.Props, func(prop Prop) bool { return prop.Name == name }); i >= 0 {
			value = p.Props[i].Parse(text)
		}
		use.Props[name] = value.JSON()
	}
	return use
}

// Parse reads the prop's value as a texture's name spells it. What is not of the prop's kind stays text.
func (p Prop) Parse(text string) data.Value {
	source := text
	switch p.Kind {
	case TextProp, ChoiceProp, ObjectProp:
		return data.OfString(text)
	case ColorProp:
		return data.OfString("#" + strings.TrimPrefix(text, "#"))
	case NumberProp:
		if number, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
			return data.OfNumber(number)
		}
	case VectorProp:
		source = "[" + strings.Trim(text, "[]") + "]"
	case BoolProp, DataProp:
	}
	if value, err := data.FromJSON([]byte(source)); err == nil {
		return value
	}
	return data.OfString(text)
}

// Spell is the reverse of Parse.
func (p Prop) Spell(value data.Value) string {
	switch {
	case p.Kind == VectorProp:
		return strings.Trim(value.String(), "[]")
	case p.Kind != DataProp && value.Kind() == data.String:
		return value.Text()
	}
	return value.String()
}
