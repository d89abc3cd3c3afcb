package inspector

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// propStep is what a pixel of dragging adds to a prop, whose range is not known.
const propStep = 0.1

// propControl edits one prop of the selected objects' script.
func (in scripted) propControl(prop scripting.Prop) form.Part {
	switch prop.Kind {
	case scripting.NumberProp:
		return form.Control(propSlot[float64](in, prop).In("", propStep))
	case scripting.VectorProp:
		return form.Control(propSlot[world.Vec3](in, prop).In("", propStep))
	case scripting.BoolProp:
		return form.Control(propSlot[bool](in, prop))
	case scripting.ColorProp:
		return form.Control(propSlot[world.Color](in, prop))
	case scripting.TextProp:
		return form.Control(propSlot[string](in, prop))
	case scripting.ChoiceProp:
		return form.Picker{Title: form.Label, Options: func() []form.Option { return form.Options(prop.Options, form.Label) }}.For(propSlot[string](in, prop))
	case scripting.ObjectProp:
		return withNone(in.objectPicker()).For(propSlot[string](in, prop))
	default:
		return form.Control(propSlot[jsontext.Value](in, prop))
	}
}

// propSlot returns a prop's value on each selected object as a T. Where one has none that fits, it is the default.
func propSlot[T any](in scripted, prop scripting.Prop) form.Slot {
	s := in.session
	read := func(use *world.Script) *T {
		given, value := givenValue(use, prop.Name), new(T)
		if len(given) == 0 || !prop.Accepts(given) {
			given = prop.Default
		}
		_ = json.Unmarshal(given.JSON(), value) // Its kind has been checked.
		return value
	}
	values := func() (values []*T) {
		for _, o := range in.selected {
			if in.use(o) != nil {
				values = append(values, read(in.use(o)))
			}
		}
		return values
	}
	ops := func(change func(*T)) []edit.Op {
		return objects.Update(s.Place(), s.Selection(), "", func(o *world.Object) {
			if in.use(o) != nil {
				value := read(in.use(o))
				change(value)
				text, _ := json.Marshal(value) // The controls give only what JSON can hold.
				in.set(o, withValue(*in.use(o), prop, text))
			}
		}).Ops
	}
	return root(in.inspector, values, func() string { return objects.Describe(s.Place(), s.Selection()) }, ops).As(form.Label(prop.Name))
}

// givenValue returns an object's own value for a prop, which is empty if it has none.
func givenValue(use *world.Script, name string) (value data.Value) {
	for _, link := range use.Links {
		if link.Prop == name {
			return data.OfString(link.Object)
		}
	}
	if text, given := use.Props[name]; given {
		value, _ = data.FromJSON(text) // The Problems panel tells of one that cannot be read.
	}
	return value
}

// withValue gives a prop a value. The default is left out, and an object becomes a link.
func withValue(use world.Script, prop scripting.Prop, text jsontext.Value) *world.Script {
	edit.MoveProp(&use, prop.Name, "")
	switch value, _ := data.FromJSON(text); {
	case value == prop.Default:
	case prop.Kind == scripting.ObjectProp:
		use.Links = append(slices.Clip(use.Links), world.ScriptLink{Prop: prop.Name, Object: value.Text()})
	default:
		props := map[string]jsontext.Value{prop.Name: text}
		maps.Copy(props, use.Props)
		use.Props = props
	}
	return &use
}
