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

// mostRows is how many overrides a menu lists.
const mostRows = 20

// Section returns the inspector's section for a selected instance or part: its prefab, and its overrides.
func Section(s *session.Session) form.Part {
	c := commands{s}
	return form.When(func() bool { return len(s.Selection()) == 1 && c.instance() != nil }, func() form.Part {
		return form.Section{Title: "Prefab", Icon: "prefab"}.Around(func() form.Part {
			return form.Stack(c.about(), c.buttons(), c.overrides())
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

func isGone(r row) bool { return r.field == nil }

// overrides counts the overrides, beside the menus that revert them or apply them to the prefab. It is always one
// line, so that a first override does not move the field that is being edited.
func (c commands) overrides() form.Part {
	count := widgets.NewLabel("", theme.Muted)
	revert, apply := widgets.NewButton(theme.Icon("undo"), "Revert…", nil), widgets.NewButton(theme.Icon("up"), "Apply…", nil)
	revert.SetTip("Go back to what the prefab has")
	apply.SetTip("Move an override into the prefab, for all of its instances")
	revert.OnTapped = func() { widgets.DropMenu(revert, c.menu("Revert", edit.View.Revert, c.rows())...) }
	apply.OnTapped = func() {
		widgets.DropMenu(apply, c.menu("Apply", edit.View.Promote, slices.DeleteFunc(c.rows(), isGone))...)
	}
	view := container.NewBorder(nil, nil, nil, widgets.Line(0, revert.With(widgets.Quiet), apply.With(widgets.Quiet)), count)
	return form.Part{View: view, Update: func() {
		rows := c.rows()
		present := len(slices.DeleteFunc(slices.Clone(rows), isGone))
		switch {
		case len(rows) == 0:
			count.Set("No overrides", theme.Muted)
		case present < len(rows):
			count.Set(counted(len(rows)-present, "part")+" gone", theme.Warn)
		default:
			count.Set("• "+counted(present, "override"), theme.Accent)
		}
		revert.SetEnabled(len(rows) > 0)
		apply.SetEnabled(present > 0)
	}}
}

func (c commands) menu(verb string, op func(view edit.View, part string, field ...string) edit.Op, rows []row) (items []*fyne.MenuItem) {
	item := func(title string, rows ...row) *fyne.MenuItem {
		return fyne.NewMenuItem(title, func() {
			tx := edit.New(verb + " " + counted(len(rows), "override"))
			for _, r := range rows {
				tx.Ops = append(tx.Ops, op(c.View(), r.part, r.field...))
			}
			c.ApplyAsStored(tx)
		})
	}
	if len(rows) > 1 {
		items = append(items, item(verb+" all", rows...), fyne.NewMenuItemSeparator())
	}
	for _, r := range rows[:min(len(rows), mostRows)] {
		items = append(items, item(r.title, r))
	}
	return items
}
