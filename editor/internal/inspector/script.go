package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/scripts"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// compiled is a script as the inspector last read it.
type compiled struct {
	source *scriptfile.Source
	// problem is the first error, if there is one. program is then the last version that had none, or nil.
	problem diag.Problem
	program *scripting.Program
}

// scripted is the inspector of a component that has a script and values for its props.
type scripted struct {
	*inspector
	field string
	use   func(*world.Object) *world.Script
	set   func(*world.Object, *world.Script)
}

func (in *inspector) behaviour() scripted {
	return scripted{in, "script", func(o *world.Object) *world.Script { return o.Script }, func(o *world.Object, use *world.Script) { o.Script = use }}
}

// drop takes away the selected objects' values for a prop.
func (in scripted) drop(verb, name string) {
	s := in.session
	s.Apply(objects.Update(s.Place(), s.Selection(), verb+" "+name+" of "+objects.Describe(s.Place(), s.Selection()), func(o *world.Object) {
		if use := in.use(o); use != nil {
			use = new(*use)
			edit.MoveProp(use, name, "")
			in.set(o, use)
		}
	}))
}

// script returns the script that all the selected objects have, or nothing.
func (in scripted) script() compiled {
	slot := in.object
	for name := range strings.SplitSeq(in.field, ".") {
		if slot = slot.At(name); !slot.Present() {
			return compiled{}
		}
	}
	file, mixed := slot.At("file").Text()
	if mixed {
		return compiled{}
	}
	known, source := in.compiled[file], in.session.State().Library.Script(file)
	if known.source != source && (known.source == nil || known.source.Hash() != source.Hash() || len(source.Unreadable) > 0) {
		program := scripting.Compile(source)
		if at := slices.IndexFunc(program.Problems, func(p diag.Problem) bool { return !p.Warning }); at >= 0 {
			known.problem = program.Problems[at]
		} else {
			known = compiled{program: program}
		}
	}
	known.source = source
	in.compiled[file] = known
	return known
}

func (in scripted) scriptRows(script form.Slot) form.Part {
	s, file := in.session, script.At("file")
	picker := form.Picker{
		Title:   func(path string) string { return strings.TrimPrefix(path, "scripts/") },
		Options: func() []form.Option { return form.Options(scripts.Known(s), orNone) },
	}
	if in.field == "script" {
		picker.More = fyne.MenuItem{Label: "New script…", Icon: theme.Icon("add"), Action: func() { s.Run(scripts.NewCommand) }}
	} else {
		picker.Options = func() []form.Option { return form.Options(scripts.Generators(s), orNone) }
	}
	open := widgets.NewToolButton(theme.Icon("script"), "Edit the script", func() {
		path, _ := file.Text()
		s.OpenScript(path, 0, 0)
	}).With(widgets.Quiet)
	return form.Stack(
		form.Labelled(file, form.Beside(picker.For(file), open)),
		form.Keyed(func() diag.Problem { return in.script().problem }, func(problem diag.Problem) form.Part {
			return in.faultRows("It has an error", problem)
		}),
		form.Keyed(func() *scripting.Program { return in.script().program }, in.propRows),
		form.Keyed(in.strays, in.strayRows),
		form.Rest(script, "file", "props", "links", "seed"),
		in.liveRows(),
	)
}

// faultRows shows a problem, with a button that goes to its line.
func (in *inspector) faultRows(title string, problem diag.Problem) form.Part {
	text := form.Fixed(widgets.Paragraph(title+": "+problem.Message+".", theme.Bad))
	if problem.Line == 0 {
		return text
	}
	return form.Stack(text, form.Button("error", fmt.Sprint("Go to line ", problem.Line), func() {
		in.session.OpenScript(problem.File, problem.Line, problem.Column)
	}))
}

func (in scripted) propRows(program *scripting.Program) form.Part {
	var rows []form.Part
	for _, prop := range program.Props {
		valued := func() bool {
			return slices.ContainsFunc(in.selected, func(o *world.Object) bool { return in.use(o).Gives(prop.Name) })
		}
		control := form.Resettable(in.propControl(prop), "Use the script's default", valued, func() {
			in.drop("Reset", prop.Name)
		})
		help := scripts.PropHelp(in.script().source.Files[program.Path], prop.Name)
		rows = append(rows, form.Part{View: widgets.HelpRow(form.Label(prop.Name), help, control.View), Update: control.Update})
	}
	return form.Stack(rows...)
}

// stray is a value that the script has no use for as it is.
type stray struct {
	program     *scripting.Program
	name, value string
}

// strays returns the first such value of the selected objects. Once it has been dealt with, the next one shows.
func (in scripted) strays() stray {
	program := in.script().program
	if program == nil {
		return stray{}
	}
	for _, o := range in.selected {
		for _, name := range in.use(o).Given() {
			value := givenValue(in.use(o), name)
			if !slices.ContainsFunc(program.Props, func(prop scripting.Prop) bool { return prop.Name == name && prop.Accepts(value) }) {
				return stray{program, name, fmt.Sprintf("%.60s", value)}
			}
		}
	}
	return stray{}
}

func (in scripted) strayRows(found stray) form.Part {
	s := in.session
	move := widgets.NewButton(nil, "Move to…", nil)
	move.SetTip("On every object with this script")
	var items []*fyne.MenuItem
	for _, prop := range found.program.Props {
		if prop.Name != found.name {
			items = append(items, fyne.NewMenuItem(form.Label(prop.Name), func() {
				s.ApplyAsStored(edit.New("Move "+found.name+" to "+prop.Name, edit.RenameProp(found.program.Path, found.name, prop.Name)))
			}))
		}
	}
	move.OnTapped = func() { widgets.DropMenu(move, items...) }
	move.SetEnabled(len(items) > 0)
	return form.Stack(
		form.Fixed(widgets.Paragraph(fmt.Sprintf("The script has no prop “%s” that takes %s.", found.name, found.value), theme.Warn)),
		form.Across(form.Fixed(move), form.Button("", "Drop the value", func() {
			in.drop("Drop", found.name)
		})))
}

// scriptItems offers the ready-made behaviours, a new script and the world's own.
func (in *inspector) scriptItems() []*fyne.MenuItem {
	return in.session.ContextItems(append([]string{scripts.NewCommand, scripts.AttachCommand, ""}, scripts.BehaviourCommands()...)...)
}
