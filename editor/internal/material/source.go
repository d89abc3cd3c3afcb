package material

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/internal/diag"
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
	initial := string(surface.Marshal(cmp.Or(recipe, surface.Original())))
	text, list := ui.NewTextArea("", 8), ui.NewList()
	text.TextStyle.Monospace, text.Wrapping, text.Scroll = true, fyne.TextWrapOff, fyne.ScrollBoth
	text.Reformat = laidOut
	text.SetText(initial)
	if d.typedOver == initial {
		text.SetText(d.typed)
	}
	d.typedOver = ""
	complaints := ui.Inset(4, 0, ui.Card(look.Well, look.Bad, ui.Inset(3, 3, ui.Sized(0, 3*look.RowHeight, list.Scroll))))
	complaints.Hide()
	content := ui.Frame(nil, ui.NewNamed("Recipe source", text), complaints)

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
			d.set(d.edit.WithSource(d.committed(), parsed))
			return
		}
		problems = slices.DeleteFunc(problems, func(p diag.Problem) bool { return p.Warning })
		var items []ui.Item
		for _, problem := range problems {
			items = append(items, ui.Item{Icon: look.Tint(look.Icon("error"), look.Bad), Title: problem.Error(), Tapped: func() { goTo(problem) }})
		}
		complaints.Show()
		ui.Arrange(content)
		list.SetItems(items)
		goTo(problems[0])
	}
	closeDialog = ui.ShowDialog(d.Window, ui.Dialog{
		Title: "Advanced recipe source", Content: content, Size: fyne.NewSize(820, 720),
		Dismissed: func() { d.typed, d.typedOver = text.Text, initial },
		Actions:   []ui.Action{ui.Cancel, {Title: "Use source", Primary: true, Stay: true, Run: apply}},
	})
}
