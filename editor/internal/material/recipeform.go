package material

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/material/catalog"
	"github.com/atelier/atelier/editor/internal/material/gallery"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world/surface"
)

// mostNamed is how many of the objects that share a recipe are named in the dialog itself.
const mostNamed = 4

func (d *dialog) recipeOutline() string {
	place := d.committed()
	id, recipe := d.edit.Recipe(place)
	if recipe == nil {
		return ""
	}
	var outline strings.Builder
	fmt.Fprint(&outline, id, place.SurfaceGraphs[id] == nil, d.sharing())
	for _, constant := range workshop.Constants(recipe) {
		fmt.Fprint(&outline, constant.Node, constant.Value.Type, constant.Parameter, constant.Style)
	}
	return outline.String()
}

func (d *dialog) recipeRows() []form.Part {
	start := func(entry gallery.Entry) { d.set(d.edit.Starting(d.committed(), entry.ID, entry.Recipe)) }
	id, recipe := d.edit.Recipe(d.committed())
	var starters []form.Part
	for _, entry := range gallery.Starters() {
		tile := entry.Swatch(d.Session, 78, 60, func() { start(entry) })
		tile.Set("", strings.HasPrefix(id, entry.ID))
		starters = append(starters, form.Fixed(tile))
	}
	rename := widgets.NewToolButton(theme.Icon("rename"), "Name the new recipe…", func() {
		catalog.AskID(d.Session, "Name the new recipe", d.committed(), id, func(to string) { d.set(d.edit.Named(d.committed(), to)) })
	})
	widgets.SetVisible(rename, recipe != nil && d.committed().SurfaceGraphs[id] == nil)
	rows := []form.Part{
		form.Grid(3, starters...),
		form.Beside(d.recipeChoice(id), widgets.Line(2, rename, widgets.NewButton(nil, "Gallery…", func() { gallery.Show(d.Session, start) }))),
		form.Fixed(widgets.Sized(0, 30, widgets.NewButton(theme.Icon("material"), "Open visual workshop", func() {
			d.FinishTyping()
			d.openWorkshop(d.edit, nil)
		}))),
	}
	if recipe != nil {
		rows = slices.Concat(rows, d.sharingRows(), d.valueRows(recipe), []form.Part{form.Fixed(widgets.Gap(0, 2))})
	}
	return append(rows, form.Fixed(widgets.NewButton(theme.Icon("file"), "Advanced recipe source", d.editSource).With(widgets.Flat)))
}

// recipeChoice offers the place's recipes, and the chosen one if that is new.
func (d *dialog) recipeChoice(id string) form.Part {
	choice := widgets.NewChoice(nil, func(chosen string) {
		if chosen != id {
			d.set(d.edit.Assigning(chosen))
		}
	})
	choice.Placeholder = "From this place…"
	choice.SetSelected(id)
	return form.Part{View: choice, Update: func() {
		catalog := d.committed().SurfaceGraphs
		choice.Options = slices.DeleteFunc(slices.Sorted(maps.Keys(catalog)), func(each string) bool { return catalog[each].Kind == surface.LookKind })
		if id != "" && !slices.Contains(choice.Options, id) {
			choice.Options = append(choice.Options, id)
		}
		widgets.SetVisible(choice, len(choice.Options) > 0)
	}}
}

// sharing says which other objects an edit to the recipe reaches, or "".
func (d *dialog) sharing() string {
	others := d.edit.Others(d.committed())
	if len(others) == 0 {
		return ""
	}
	var names []string
	for _, object := range others[:min(len(others), mostNamed)] {
		names = append(names, widgets.Elide(object.Label(), 150, theme.TextSize, fyne.TextStyle{}))
	}
	text := "Editing this recipe also changes " + strings.Join(names, ", ")
	if rest := len(others) - len(names); rest > 0 {
		text += fmt.Sprintf(" and %d more", rest)
	}
	return text + "."
}

func (d *dialog) sharingRows() []form.Part {
	text := d.sharing()
	if text == "" {
		return nil
	}
	list := widgets.NewButton(nil, "List them", func() { catalog.ShowUsers(d.Session, d.edit.Others(d.committed())) })
	fork := widgets.NewButton(theme.Icon("copy"), "Edit a copy", func() {
		id, _ := d.edit.Recipe(d.committed())
		d.set(d.edit.Named(d.committed(), id))
	})
	body := widgets.Column(6, widgets.Lines(text, 236), container.NewGridWithColumns(2, list, fork))
	return []form.Part{form.Fixed(widgets.Card(theme.Fade(theme.Cool, 0x18), theme.Fade(theme.Cool, 0x60), widgets.Inset(7, 8, body)))}
}

func (d *dialog) valueRows(recipe *surface.Recipe) []form.Part {
	var parameters, constants []form.Part
	for _, constant := range workshop.Constants(recipe) {
		if constant.Parameter {
			parameters = append(parameters, d.parameterRow(constant))
		} else {
			constants = append(constants, d.constantRow(constant))
		}
	}
	if len(parameters) > 0 {
		parameters = slices.Insert(parameters, 0, heading("Parameters, for this object only"))
	}
	if len(constants) > 0 {
		constants = slices.Insert(constants, 0, heading("Constants of the recipe"))
	}
	return append(parameters, constants...)
}

// recipeValue returns the value that a node of the recipe holds.
func (d *dialog) recipeValue(node string) surface.Value {
	_, recipe := d.edit.Recipe(d.committed())
	return recipe.Nodes[slices.IndexFunc(recipe.Nodes, func(n surface.Node) bool { return n.ID == node })].Value
}

func (d *dialog) valueField(constant workshop.Constant, get func() surface.Value, with func(pending.Edit, surface.Value) pending.Edit) form.Part {
	return form.Value(controls.NewValue(constant.Value, constant.Style), bind(d, func() (surface.Value, bool) { return get(), false }, with))
}

func (d *dialog) constantRow(constant workshop.Constant) form.Part {
	return form.Titled(constant.Title, d.valueField(constant, func() surface.Value { return d.recipeValue(constant.Node) },
		func(e pending.Edit, value surface.Value) pending.Edit {
			return e.WithValue(d.committed(), constant.Node, value)
		}))
}

func (d *dialog) parameterRow(constant workshop.Constant) form.Part {
	own := func() surface.Value { return d.material().Parameters[constant.Node] }
	field := d.valueField(constant, func() surface.Value { return cmp.Or(own(), d.recipeValue(constant.Node)) },
		func(e pending.Edit, value surface.Value) pending.Edit { return e.Overriding(constant.Node, value) })
	return form.Titled(constant.Title, form.Resettable(field, "Use the recipe's value", func() bool { return own() != surface.Value{} },
		func() { d.set(d.edit.Overriding(constant.Node, surface.Value{})) }))
}
