package inspector

import (
	"strings"

	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// groupRows edit the group that is open.
func (in *Inspector) groupRows() []form.Part {
	group := func() *surface.Group { return in.state.Graph().Groups()[in.state.Graph().Group()] }
	set := func(title, help string) {
		in.state.Apply(func(g *draft.Graph) error { return g.SetGroupText(title, help) })
	}
	title := in.textField(widgets.NewEntry(""), func() string { return group().Title }, func(text string) { set(strings.TrimSpace(text), group().Help) })
	help := in.textField(widgets.NewTextArea("What it is for", 2), func() string { return group().Help }, func(text string) {
		set(draft.GroupTitle(in.state.Graph().Group(), group()), text)
	})
	rows := []form.Part{
		heading("Group"), form.Titled("Title", title), help,
		explain("Drag from a port to empty canvas and choose Group input or Group output to add one. The pictures show this instance."),
	}
	for _, side := range []struct {
		title string
		op    surface.Op
	}{{"Inputs", surface.GroupInput}, {"Outputs", surface.GroupOutput}} {
		rows = append(rows, heading(side.title))
		for _, node := range in.state.Draft().Applied().Recipe.Nodes {
			if node.Op == side.op {
				rows = append(rows, in.portListRow(node.ID))
			}
		}
	}
	return append(rows, in.buttons("library"))
}

func (in *Inspector) portListRow(id string) form.Part {
	mover := func(icon, tip string, step int) *widgets.ToolButton {
		return widgets.NewToolButton(theme.Icon(icon), tip, func() {
			in.state.Apply(func(g *draft.Graph) error {
				g.MovePort(id, step)
				return nil
			})
		}).With(widgets.Quiet)
	}
	name := in.textField(widgets.NewEntry(""), func() string { return id }, func(to string) { in.state.Rename(id, strings.TrimSpace(to)) })
	show := widgets.NewToolButton(theme.Icon("focus"), "Show "+id, func() { in.hooks.Reveal(id) }).With(widgets.Quiet)
	return form.Beside(name, mover("chevron-up", "Move "+id+" up", -1), mover("chevron-down", "Move "+id+" down", 1), show)
}

// instanceRows say what can be done with an instance's group.
func (in *Inspector) instanceRows(node surface.Node) []form.Part {
	rows := []form.Part{in.buttons("enter", "ungroup", "unique", "library")}
	if sharing := in.hooks.Sharing(node.Group); sharing != "" {
		rows = append(rows, form.Fixed(widgets.Paragraph(sharing, theme.Cool)))
	}
	return rows
}

func (in *Inspector) portHelpRow(id string) form.Part {
	return form.Titled("Help", in.textField(widgets.NewEntry("What it is for"), func() string { return in.node(id).Help }, func(text string) {
		in.state.Apply(func(g *draft.Graph) error { return g.SetPortHelp(id, text) })
	}))
}

func (in *Inspector) buttons(commands ...string) form.Part {
	return form.Fixed(container.NewGridWithColumns(2, in.hooks.Buttons(commands...)...))
}
