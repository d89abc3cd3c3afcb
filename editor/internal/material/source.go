package material

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world/surface"
)

// longestSource is room for the largest recipe with its whitespace.
const longestSource = 256 << 10

// laidOut puts a minified or very long recipe in canonical form. It returns "" for other text.
func laidOut(pasted string) string {
	draft, _ := surface.ParseDraft("", []byte(pasted))
	if draft == nil {
		return ""
	}
	if source := surface.Marshal(draft); len(source) <= longestSource {
		return string(source)
	}
	return ""
}

// editSource opens the recipe as JSON. Text that is refused stays in the editor, with each problem a click away.
func (d *dialog) editSource() {
	d.FinishTyping()
	_, recipe := d.edit.Recipe(d.committed())
	recipe = cmp.Or(recipe, surface.Original())
	initial := string(surface.Marshal(recipe))
	text, list := widgets.NewTextArea("", 8), widgets.NewList()
	text.TextStyle.Monospace, text.Wrapping, text.Scroll = true, fyne.TextWrapOff, fyne.ScrollBoth
	text.Reformat = laidOut
	text.SetText(initial)
	if d.typedOver == initial {
		text.SetText(d.typed)
	}
	d.typedOver = ""
	complaints := widgets.Inset(4, 0, widgets.Card(theme.Well, theme.Bad, widgets.Inset(3, 3, widgets.Sized(0, 3*theme.RowHeight, list.Scroll))))
	complaints.Hide()
	content := widgets.Frame(nil, widgets.NewNamed("Recipe source", text), complaints)

	goTo := func(problem diag.Problem) {
		text.CursorRow, text.CursorColumn = max(problem.Line-1, 0), max(problem.Column-1, 0)
		d.Window.Canvas().Focus(text)
		text.Refresh()
	}
	var closeDialog func()
	apply := func() {
		parsed, problems := surface.Parse("", []byte(text.Text))
		if parsed != nil {
			closeDialog()
			d.set(d.edit.WithSource(d.committed(), parsed).Renaming(d.committed(), pending.InferRenames(recipe, parsed)))
			return
		}
		problems = slices.DeleteFunc(problems, func(p diag.Problem) bool { return p.Warning })
		var items []widgets.Item
		for _, problem := range problems {
			items = append(items, widgets.Item{Icon: theme.Tint(theme.Icon("error"), theme.Bad), Title: problem.Error(), Tapped: func() { goTo(problem) }})
		}
		widgets.SetVisible(complaints, true)
		widgets.Arrange(content)
		list.SetItems(items)
		goTo(problems[0])
	}
	closeDialog = widgets.ShowDialog(d.Window, widgets.Dialog{
		Title: "Advanced recipe source", Content: content, Size: fyne.NewSize(820, 720),
		Dismissed: func() { d.typed, d.typedOver = text.Text, initial },
		Actions:   []widgets.Action{widgets.Cancel, {Title: "Use source", Primary: true, Stay: true, Run: apply}},
	})
}
