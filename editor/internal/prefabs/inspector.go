package prefabs

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// mostRows is how many overrides the inspector lists at once.
const mostRows = 40

// Section returns the inspector's section for a selected instance or part: its prefab, and its overrides.
func Section(s *session.Session) form.Part {
	c := commands{s}
	return form.When(func() bool { return len(s.Selection()) == 1 && c.instance() != nil }, func() form.Part {
		return form.Section{Title: "Prefab", Icon: "prefab"}.Around(func() form.Part {
			var rows []row
			key := func() (key string) {
				rows = c.rows()
				for _, r := range rows {
					key += r.part + "\n" + r.title + "\n"
				}
				return key
			}
			return form.Stack(c.about(), c.buttons(), form.Keyed(key, func(string) form.Part { return c.list(rows) }))
		})
	})
}

// Overridden reports whether a field is overridden in any selected part.
func Overridden(s *session.Session, field []string) bool {
	return slices.ContainsFunc(s.Selection(), func(id string) bool {
		return len(OverrideOf(s, id).Named.Within(field...)) > 0
	})
}

// OverrideOf returns the override that the editor's changes to a part go into. It is empty for any other object.
func OverrideOf(s *session.Session, part string) world.Override {
	if !strings.Contains(part, "/") {
		return world.Override{}
	}
	instance := s.View().Overrider(part)
	return s.View().Overrides(s.World(), instance)[part[len(instance)+1:]]
}

func (c commands) about() form.Part {
	text := widgets.NewLabel("", theme.Text)
	return form.Part{View: text, Update: func() {
		instance := c.instance()
		switch id := c.Selection()[0]; {
		case id == instance.ID:
			text.Set("An instance of "+instance.Prefab, theme.Text)
		case instance.ID == c.View().Inside:
			text.Set("A part of "+instance.Prefab+": all instances follow", theme.Good)
		default:
			text.Set("A part of "+instance.Prefab+": changes override it here", theme.Text)
		}
	}}
}

func (c commands) buttons() form.Part {
	button := func(title, command string) form.Part {
		b := widgets.NewButton(nil, title, func() { c.Run(command) })
		return form.Part{View: b, Update: func() { b.SetEnabled(c.Available(c.Command(command))) }}
	}
	return form.Across(button("Edit the prefab", "prefab.edit"), button("Unpack", "prefab.unpack"))
}

// row is one overridden field of a part, or with no field, all that is overridden in a part that has gone.
type row struct {
	part, title string
	field       []string
}

// rows lists the overrides of the selected part, or of all the parts of the selected instance.
func (c commands) rows() (rows []row) {
	selected, view := c.Selection()[0], c.View()
	var instances []string
	if strings.Contains(selected, "/") {
		instances = append(instances, view.Overrider(selected))
	}
	instances = slices.Compact(append(instances, view.Overrider(selected+"/part")))
	for _, instance := range instances {
		overrides := view.Overrides(c.World(), instance)
		for _, key := range slices.Sorted(maps.Keys(overrides)) {
			id := instance + "/" + key
			if (id == selected || strings.HasPrefix(id, selected+"/")) && view.Overrider(id) == instance {
				rows = append(rows, c.rowsOf(id, id != selected, overrides[key])...)
			}
		}
	}
	return rows
}

func (c commands) rowsOf(id string, named bool, override world.Override) (rows []row) {
	part := c.World().Find(c.Place(), id)
	if part == nil {
		return []row{{part: id, title: world.NewObject(id).Label() + ": its part is gone"}}
	}
	for _, field := range override.Named.Paths() {
		title := fieldTitle(field)
		if named {
			title = part.Label() + ": " + title
		}
		rows = append(rows, row{id, title, field})
	}
	return rows
}

// fieldTitle spells a field's path as the inspector's sections and rows do.
func fieldTitle(field []string) string {
	if len(field) > 1 && field[0] == "material" {
		field = field[1:]
	}
	words := make([]string, len(field))
	for i, name := range field {
		if words[i] = form.Label(name); name == "graph" {
			words[i] = "Recipe"
		}
	}
	return strings.Join(words, " › ")
}

func (c commands) list(rows []row) form.Part {
	column := widgets.Column(0, c.line(widgets.NewLabel(counted(len(rows), "override"), theme.Muted), "all", rows))
	for _, r := range rows[:min(len(rows), mostRows)] {
		ink := theme.Accent
		if r.field == nil {
			ink = theme.Warn
		}
		column.Add(c.line(widgets.NewLabel(r.title, ink), r.title, []row{r}))
	}
	return form.Fixed(column)
}

// line puts the buttons that revert some overrides, or apply them to the prefab, beside a label.
func (c commands) line(label fyne.CanvasObject, what string, rows []row) fyne.CanvasObject {
	do := func(verb string, op func(view edit.View, part string, field ...string) edit.Op, rows []row) func() {
		return func() {
			tx := edit.New(verb + " " + counted(len(rows), "override"))
			for _, r := range rows {
				tx.Ops = append(tx.Ops, op(c.View(), r.part, r.field...))
			}
			c.ApplyAsStored(tx)
		}
	}
	present := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.field == nil })
	revert := widgets.NewToolButton(theme.Icon("undo"), "Revert "+what, do("Revert", edit.View.Revert, rows)).With(widgets.Quiet)
	apply := widgets.NewToolButton(theme.Icon("up"), "Apply "+what+" to the prefab", do("Apply", edit.View.Promote, present)).With(widgets.Quiet)
	apply.SetEnabled(len(present) > 0)
	return container.NewBorder(nil, nil, nil, widgets.Line(0, revert, apply), label)
}
