package material

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// outline describes all that decides which controls the form has.
func (d *dialog) outline() string {
	place := d.committed()
	return fmt.Sprint(d.edit.Subject(place), d.isProcedural(), d.sourcesRead(), d.recipeOutline())
}

func (d *dialog) isProcedural() bool {
	_, recipe := d.edit.Recipe(d.committed())
	return d.procedural || recipe != nil
}

func (d *dialog) material() world.Material { return d.edit.Object(d.committed()).Material }

// onRefresh runs an updater after every change, for as long as the form lasts.
func (d *dialog) onRefresh(update func()) { d.updaters = append(d.updaters, update) }

func (d *dialog) build() []fyne.CanvasObject {
	original := widgets.NewButton(nil, "Original surface", func() { d.setPlain(d.edit.Wearing("")) })
	procedural := widgets.NewButton(nil, "Procedural surface", func() {
		d.procedural = true
		d.refresh()
	})
	original.SetActive(!d.isProcedural())
	procedural.SetActive(d.isProcedural())
	form := []fyne.CanvasObject{
		widgets.NewLabel(d.edit.Subject(d.committed()), theme.Text).Bold(), container.NewGridWithColumns(2, original, procedural),
	}
	if !d.isProcedural() {
		return append(form, heading("Finish"), d.finishes(), heading("Surface"), d.colorRow(), d.roughnessRow(), d.metalnessRow())
	}
	form = append(form, d.recipeRows()...)
	rows := map[surface.Source]func() fyne.CanvasObject{"color": d.colorRow, "roughness": d.roughnessRow, "metalness": d.metalnessRow}
	for i, source := range d.sourcesRead() {
		if i == 0 {
			form = append(form, heading("Surface under the recipe"))
		}
		form = append(form, rows[source]())
	}
	return append(form, heading("Or a plain finish"), d.finishes())
}

// sourcesRead lists those of the object's own values that the recipe reads. The others would make no difference.
func (d *dialog) sourcesRead() []surface.Source {
	_, recipe := d.edit.Recipe(d.committed())
	return slices.DeleteFunc([]surface.Source{"color", "roughness", "metalness"}, func(source surface.Source) bool {
		return recipe == nil || !slices.ContainsFunc(recipe.Nodes, func(n surface.Node) bool { return n.Source == source })
	})
}

func heading(text string) fyne.CanvasObject {
	return widgets.Column(0, widgets.Gap(0, 6), widgets.NewLabel(text, theme.Muted).Small().Bold())
}

func (d *dialog) setPlain(e pending.Edit) {
	d.procedural = false
	d.set(e)
}

func (d *dialog) finishes() fyne.CanvasObject {
	grid := container.NewGridWithColumns(3)
	for _, finish := range pending.Finishes {
		button := widgets.NewButton(nil, finish.Name, func() { d.setPlain(d.edit.WithFinish(finish)) })
		d.onRefresh(func() { button.SetActive(finish.Of(d.material())) })
		grid.Add(button)
	}
	return grid
}

// gesture returns the callbacks that preview a control's values as they come, and keep its last.
func gesture[T any](d *dialog, with func(pending.Edit, T) pending.Edit) (live, commit func(T), cancel func()) {
	return func(value T) { d.preview(with(d.edit, value)) }, func(value T) { d.set(with(d.edit, value)) }, func() { d.preview(d.edit) }
}

func (d *dialog) refuseValue(err error) { d.Refuse("The value was not changed", err) }

// mixed reports whether the objects differ in a field that the edit has not set.
func mixed[T comparable](d *dialog, edited *T, field func(world.Material) T) bool {
	targets := d.edit.Targets(d.committed())
	for _, object := range targets {
		if edited == nil && field(object.Material) != field(targets[0].Material) {
			return true
		}
	}
	return false
}

func (d *dialog) colorRow() fyne.CanvasObject {
	field := controls.NewColor(d.material().Color)
	field.OnLive, field.OnCommit, field.OnCancel = gesture(d, func(e pending.Edit, srgb [3]uint8) pending.Edit {
		e.Color = new(world.Color(srgb))
		return e
	})
	d.onRefresh(func() {
		if mixed(d, d.edit.Color, func(m world.Material) world.Color { return m.Color }) {
			field.SetMixed(d.material().Color)
		} else {
			field.SetValue(d.material().Color)
		}
	})
	return widgets.Row("Colour", field)
}

func (d *dialog) roughnessRow() fyne.CanvasObject {
	return d.shareRow("Roughness", func(e *pending.Edit) **float64 { return &e.Roughness }, func(m world.Material) float64 { return m.Roughness })
}

func (d *dialog) metalnessRow() fyne.CanvasObject {
	return d.shareRow("Metalness", func(e *pending.Edit) **float64 { return &e.Metalness }, func(m world.Material) float64 { return m.Metalness })
}

// shareRow edits a number from 0 to 1.
func (d *dialog) shareRow(label string, edited func(*pending.Edit) **float64, value func(world.Material) float64) fyne.CanvasObject {
	field := controls.NewNumber("", 0)
	field.Max, field.Slider, field.OnRefuse = 1, true, d.refuseValue
	field.OnLive, field.OnCommit, field.OnCancel = gesture(d, func(e pending.Edit, x float64) pending.Edit {
		*edited(&e) = &x
		return e
	})
	d.onRefresh(func() {
		if mixed(d, *edited(&d.edit), value) {
			field.SetMixed(value(d.material()))
		} else {
			field.SetValue(value(d.material()))
		}
	})
	return widgets.Row(label, field)
}
