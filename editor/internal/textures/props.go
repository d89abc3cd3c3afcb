package textures

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/editor/internal/scripts"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// Rows shows a field for each prop of the script that a slot's images all name, and a button that opens it.
// For any other image it shows nothing.
func Rows(s *session.Session, image form.Slot) form.Part {
	return form.When(func() bool { return scriptOf(image) != "" }, func() form.Part {
		return form.Stack(propRows(s, image), form.Titled("", form.Button("script", "Edit the script", func() {
			problem := faultOf(s, image)
			if problem.Line == 0 {
				problem.File = scriptOf(image)
			}
			s.OpenScript(problem.File, problem.Line, problem.Column)
		})))
	})
}

func scriptOf(image form.Slot) (file string) {
	for name := range image.Texts {
		texture, drawn := world.ParseTexture(name)
		if !drawn || file != "" && texture.File != file {
			return ""
		}
		file = texture.File
	}
	return file
}

func faultOf(s *session.Session, image form.Slot) diag.Problem {
	name, _ := image.Text()
	_, err := s.State().Library.Image(name)
	problem, _ := errors.AsType[diag.Problem](err)
	return problem
}

func propRows(s *session.Session, image form.Slot) form.Part {
	var source *scriptfile.Source
	var program *scripting.Program
	// A script that does not compile keeps the fields that it had.
	lastGood := func() *scripting.Program {
		if now := s.State().Library.Script(scriptOf(image)); now != source {
			if compiled := scripting.Compile(now); compiled.Problems.Err() == nil || program != nil && program.Path != now.Path {
				program = compiled
			}
			source = now
		}
		return program
	}
	return form.Stack(
		form.Keyed(lastGood, func(program *scripting.Program) form.Part {
			var rows []form.Part
			for _, prop := range program.Props {
				control := propControl(image, prop)
				rows = append(rows, form.Part{View: widgets.HelpRow(form.Label(prop.Name), scripts.PropHelp(source.Files[program.Path], prop.Name), control.View), Update: control.Update})
			}
			return form.Stack(rows...)
		}),
		form.Keyed(func() diag.Problem { return faultOf(s, image) }, func(problem diag.Problem) form.Part {
			return form.Fixed(widgets.Paragraph(fmt.Sprintf("It failed at line %d: %s.", max(problem.Line, 1), problem.Message), theme.Bad))
		}))
}

// propStep is what a pixel of dragging adds to a prop, whose range is not known.
const propStep = 0.1

func propControl(image form.Slot, prop scripting.Prop) form.Part {
	switch prop.Kind {
	case scripting.NumberProp:
		return form.Control(propSlot[float64](image, prop).In("", propStep))
	case scripting.VectorProp:
		return form.Control(propSlot[world.Vec3](image, prop).In("", propStep))
	case scripting.BoolProp:
		return form.Control(propSlot[bool](image, prop))
	case scripting.ColorProp:
		return form.Control(propSlot[world.Color](image, prop))
	case scripting.ChoiceProp:
		return form.Picker{Title: form.Label, Options: func() []form.Option { return form.Options(prop.Options, form.Label) }}.For(propSlot[string](image, prop))
	case scripting.DataProp:
		return form.Control(propSlot[jsontext.Value](image, prop))
	default:
		return form.Control(propSlot[string](image, prop))
	}
}

// propSlot returns a prop's value in each image's name as a T. The default is left out of the name.
func propSlot[T any](image form.Slot, prop scripting.Prop) form.Slot {
	read := func(name string) *T {
		texture, _ := world.ParseTexture(name)
		text, given := texture.Props[prop.Name]
		value, typed := prop.Parse(text), new(T)
		if !given || !prop.Accepts(value) {
			value = prop.Default
		}
		_ = json.Unmarshal(value.JSON(), typed) // Its kind has been checked.
		return typed
	}
	write := func(name string, typed *T) string {
		texture, _ := world.ParseTexture(name)
		value, _ := data.Of(typed) // The controls give only what JSON can hold.
		if texture.Props[prop.Name] = prop.Spell(value); value == prop.Default {
			delete(texture.Props, prop.Name)
		}
		return texture.String()
	}
	return form.Within(image, read, write).As(form.Label(prop.Name))
}
