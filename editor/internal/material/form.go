package material

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// outline changes whenever the form needs other controls.
func (d *dialog) outline() string {
	place := d.committed()
	return fmt.Sprint(d.edit.Subject(place), d.isProcedural(), d.sourcesRead(), d.recipeOutline())
}

func (d *dialog) isProcedural() bool {
	_, recipe := d.edit.Recipe(d.committed())
	return d.procedural || recipe != nil
}

func (d *dialog) material() world.Material { return d.filled(d.edit.Object(d.committed())) }

// filled returns an object's material with the roughness and metalness that are in force.
func (d *dialog) filled(o *world.Object) world.Material {
	m := o.Material
	m.Roughness, m.Metalness = m.Factors(projection.OwnFactors(o, d.State().Library))
	return m
}

const rowGap = 5

func (d *dialog) build(string) form.Part {
	original := widgets.NewButton(nil, "Original surface", func() { d.setPlain(d.edit.Assigning("")) })
	procedural := widgets.NewButton(nil, "Procedural surface", func() {
		d.procedural = true
		d.refresh()
	})
	original.SetActive(!d.isProcedural())
	procedural.SetActive(d.isProcedural())
	rows := []form.Part{
		form.Fixed(widgets.NewLabel(d.edit.Subject(d.committed()), theme.Text).Bold()), form.Grid(2, form.Fixed(original), form.Fixed(procedural)),
	}
	if !d.isProcedural() {
		return form.Spaced(rowGap, append(rows, heading("Finish"), d.finishes(), heading("Surface"), d.colorRow(), d.roughnessRow(), d.metalnessRow())...)
	}
	rows = append(rows, d.recipeRows()...)
	rowOf := map[surface.Source]func() form.Part{"color": d.colorRow, "roughness": d.roughnessRow, "metalness": d.metalnessRow}
	for i, source := range d.sourcesRead() {
		if i == 0 {
			rows = append(rows, heading("Surface under the recipe"))
		}
		rows = append(rows, rowOf[source]())
	}
	return form.Spaced(rowGap, append(rows, heading("Or a plain finish"), d.finishes())...)
}

// sourcesRead lists those of the object's own values that the recipe reads. The others would make no difference.
func (d *dialog) sourcesRead() []surface.Source {
	_, recipe := d.edit.Recipe(d.committed())
	return slices.DeleteFunc([]surface.Source{"color", "roughness", "metalness"}, func(source surface.Source) bool {
		return recipe == nil || !slices.ContainsFunc(recipe.Nodes, func(n surface.Node) bool { return n.Source == source })
	})
}

func heading(text string) form.Part {
	return form.Fixed(widgets.Column(0, widgets.Gap(0, 6), widgets.NewLabel(text, theme.Muted).Small().Bold()))
}

func (d *dialog) setPlain(e pending.Edit) {
	d.procedural = false
	d.set(e)
}

func (d *dialog) finishes() form.Part {
	var buttons []form.Part
	for _, finish := range pending.Finishes {
		button := widgets.NewButton(nil, finish.Name, func() { d.setPlain(d.edit.WithFinish(finish)) })
		buttons = append(buttons, form.Part{View: button, Update: func() { button.SetActive(finish.Of(d.material())) }})
	}
	return form.Grid(3, buttons...)
}

// bind returns a binding to the pending edit.
func bind[T any](d *dialog, get func() (T, bool), with func(pending.Edit, T) pending.Edit) form.Binding[T] {
	return form.Binding[T]{
		Get:     get,
		Preview: func(value T) { d.preview(with(d.edit, value)) },
		Commit:  func(value T) { d.set(with(d.edit, value)) },
		Cancel:  func() { d.preview(d.edit) },
		Refuse:  func(err error) { d.Refuse("The value was not changed", err) },
	}
}

// shown returns a field of the material on show, and whether the objects differ in it and the edit has not set it.
func shown[T comparable](d *dialog, edited bool, field func(world.Material) T) (value T, mixed bool) {
	targets := d.edit.Targets(d.committed())
	differs := func(o *world.Object) bool { return field(d.filled(o)) != field(d.filled(targets[0])) }
	return field(d.material()), !edited && slices.ContainsFunc(targets, differs)
}

func (d *dialog) colorRow() form.Part {
	get := func() ([3]uint8, bool) {
		return shown(d, d.edit.Color != nil, func(m world.Material) [3]uint8 { return m.Color })
	}
	return form.Titled("Colour", form.Color(bind(d, get, func(e pending.Edit, srgb [3]uint8) pending.Edit {
		e.Color = new(world.Color(srgb))
		return e
	})))
}

func (d *dialog) roughnessRow() form.Part {
	return d.fractionRow("Roughness", func(e *pending.Edit) **float64 { return &e.Roughness }, func(m world.Material) float64 { return m.Roughness })
}

func (d *dialog) metalnessRow() form.Part {
	return d.fractionRow("Metalness", func(e *pending.Edit) **float64 { return &e.Metalness }, func(m world.Material) float64 { return m.Metalness })
}

// fractionRow edits a number from 0 to 1.
func (d *dialog) fractionRow(label string, edited func(*pending.Edit) **float64, value func(world.Material) float64) form.Part {
	field := controls.NewNumber("", 0)
	field.Max, field.Slider = 1, true
	get := func() (float64, bool) { return shown(d, *edited(&d.edit) != nil, value) }
	return form.Titled(label, form.Number(field, bind(d, get, func(e pending.Edit, x float64) pending.Edit {
		*edited(&e) = &x
		return e
	})))
}
