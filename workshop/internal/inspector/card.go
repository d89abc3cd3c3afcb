package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/world/surface"
)

func (in *Inspector) cardRows(id string) []form.Part {
	node := in.node(id)
	operation := in.state.Graph().Describe(node)
	title := cmp.Or(operation.Title, in.state.Graph().OutputTitle())
	if operation.Cost > 0 && node.Op != surface.GroupOp {
		title = fmt.Sprintf("%s  ·  cost %d", title, in.state.Draft().Analysis().Nodes[id].Cost)
	}
	rows := []form.Part{heading(title)}
	if help := graphview.Help(in.state.Graph(), id); help != "" {
		rows = append(rows, explain(help))
	}
	if id != draft.Output {
		rename := func(to string) { in.state.Rename(id, strings.TrimSpace(to)) }
		rows = append(rows, form.Titled("Name", in.nameField(widgets.NewEntry(""), id, rename)))
	}
	switch {
	case node.Op == surface.GroupOp:
		rows = append(rows, in.instanceRows(node)...)
	case draft.IsPort(node):
		rows = append(rows, in.portHelpRow(id))
	case len(operation.Ports) > 0:
		rows = append(rows, form.Titled("Operation", form.Fixed(widgets.NewMenuChoice(operation.Title, func() []*fyne.MenuItem { return in.swapMenu(node) }))))
	}
	if hasLevels(in.state.Graph(), id) {
		rows = append(rows, in.levelsRow(id))
	}
	for _, port := range in.state.Graph().Ports(id) {
		rows = append(rows, in.portRow(draft.Socket{Card: id, Port: port.Name}))
	}
	for _, setting := range operation.Settings {
		rows = append(rows, in.settingRows(node, setting)...)
	}
	if id != draft.Output {
		rows = append(rows, in.resultRows(id)...)
	} else if in.state.Graph().Recipe.Kind != surface.LookKind {
		rows = append(rows, in.optionRows()...)
	}
	return rows
}

func (in *Inspector) optionRows() (rows []form.Part) {
	for _, option := range surface.Options() {
		check := widgets.NewCheck(option.Label, func(on bool) {
			in.state.Apply(func(g *draft.Graph) error {
				g.SetOption(option.Name, on)
				return nil
			})
		})
		update := func() { check.Set(in.state.Graph().Recipe.Option(option.Name), false) }
		rows = append(rows, form.Part{View: check, Update: update}, explain(option.Help))
	}
	return rows
}

// swapMenu offers the operations that can take a node's place with its wires as they are.
func (in *Inspector) swapMenu(node surface.Node) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, operation := range surface.OperationsFor(in.state.Graph().Recipe.Kind) {
		op := surface.Op(operation.Name)
		if swap := func(g *draft.Graph) error { return g.Swap(node.ID, op) }; len(operation.Ports) > 0 && operation.Only != surface.GroupKind && in.state.Graph().Allows(swap) {
			items = append(items, &fyne.MenuItem{Label: operation.Title, Checked: op == node.Op, Action: func() { in.state.Apply(swap) }})
		}
	}
	return items
}

func (in *Inspector) editItem(title string, edit draft.Edit) *fyne.MenuItem {
	return fyne.NewMenuItem(title, func() { in.state.Apply(edit) })
}

func presetRow(presets []*fyne.MenuItem) form.Part {
	menu := widgets.NewMenuChoice("", func() []*fyne.MenuItem { return presets })
	menu.Placeholder = "Choose one"
	return form.Titled("Preset", form.Fixed(menu))
}

// helped puts a label, with some help as its tooltip, before a control.
func helped(label, help string, control form.Part) form.Part {
	return control.Wrap(func(view fyne.CanvasObject) fyne.CanvasObject { return widgets.HelpRow(label, help, view) })
}

func (in *Inspector) portRow(socket draft.Socket) form.Part {
	port, link := in.state.Graph().Port(socket), in.state.Graph().Link(socket)
	items := func() []*fyne.MenuItem { return ConnectionMenu(in.state, socket) }
	if link.Node == "" && in.state.Graph().Value(socket).Type != surface.Any {
		wire := widgets.NewToolButton(theme.Icon("chevron-down"), "Connect "+port.Label, nil).With(widgets.Quiet)
		wire.OnTapped = func() { widgets.DropMenu(wire, items()...) }
		return helped(port.Label, port.Help, form.Beside(in.valueField(socket, true), wire))
	}
	menu := widgets.NewMenuChoice(link.Wire(), items)
	switch {
	case link.Node != "":
	case port.Unwired != "":
		menu.Placeholder = "The " + strings.ReplaceAll(strings.ToLower(draft.Words(port.Unwired)), "uv", "UV")
	case port.Optional || socket.Card == draft.Output:
		menu.Placeholder = "Not connected"
	default:
		menu.SetSelected("Not connected")
		menu.SetInk(theme.Bad)
	}
	return helped(port.Label, port.Help, form.Fixed(menu))
}

// ConnectionMenu offers only what may feed a socket: nodes of its type that make no cycle, and fixed values.
func ConnectionMenu(d *editstate.State, socket draft.Socket) []*fyne.MenuItem {
	graph := d.Graph()
	port, link := graph.Port(socket), graph.Link(socket)
	fix := func(label string, value surface.Value) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { d.Apply(func(g *draft.Graph) error { return g.SetValue(socket, value) }) })
	}
	items := []*fyne.MenuItem{{Label: "Disconnect", Disabled: link.Node == "", Action: func() { d.Disconnect(socket) }}}
	if link.Node == "" && port.Optional && socket.Card != draft.Output {
		items[0] = fyne.NewMenuItem("Default", func() { d.Disconnect(socket) })
	}
	if socket.Card != draft.Output {
		start := cmp.Or(graph.Value(socket), port.Default)
		if port.Type != surface.Vec3 {
			items = append(items, fix("Fixed number", draft.Retyped(start, surface.Float)))
		}
		if port.Type != surface.Float {
			items = append(items, fix("Fixed triple or colour", draft.Retyped(start, surface.Vec3)))
		}
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, source := range graph.Sources(socket) {
		items = append(items, &fyne.MenuItem{Label: source, Checked: source == link.Wire(), Action: func() {
			d.Apply(func(g *draft.Graph) error { return g.Connect(draft.Wire{From: source, To: socket}) })
		}})
	}
	return items
}

// ChoiceMenu offers the values of a choice setting.
func ChoiceMenu(d *editstate.State, id string, setting surface.Setting) []*fyne.MenuItem {
	node, _ := d.Graph().Node(id)
	var items []*fyne.MenuItem
	for _, choice := range setting.Choices {
		items = append(items, &fyne.MenuItem{Label: graphview.ChoiceTitle(setting.Name, choice), Checked: choice == node.Choice(setting.Name), Action: func() {
			setChoice(d, id, setting.Name, choice)
		}})
	}
	return items
}

func (in *Inspector) settingRows(node surface.Node, setting surface.Setting) []form.Part {
	id := node.ID
	switch setting.Kind {
	case surface.ChoiceSetting:
		menu := widgets.NewMenuChoice("", func() []*fyne.MenuItem { return ChoiceMenu(in.state, id, setting) })
		update := func() { menu.SetSelected(graphview.ChoiceTitle(setting.Name, in.node(id).Choice(setting.Name))) }
		choice := form.Part{View: menu, Update: update}
		if len(setting.Choices) > 3 {
			choice = form.Beside(choice, in.choiceStepper(id, setting, "chevron-up", "Previous", -1), in.choiceStepper(id, setting, "chevron-down", "Next", 1))
		}
		return []form.Part{helped(draft.Words(setting.Name), setting.Help, choice)}
	case surface.StopsSetting:
		return in.rampRows(id)
	case surface.PointsSetting:
		return in.curveRows(id)
	case surface.PathSetting:
		rows := []form.Part{form.Titled("Image", form.Button("", graphview.ImageTitle(node.Path), func() { in.hooks.ChooseImage(id) }))}
		if in.hooks.ChooseTexture != nil {
			rows = append(rows, form.Titled("", form.Button("", "Texture script…", func() { in.hooks.ChooseTexture(id) })))
		}
		return rows
	case surface.RangeSetting:
		return []form.Part{form.Titled(draft.Words(setting.Name), in.rangeFields(id))}
	default:
		return in.ownValueRows(node)
	}
}

// choiceStepper goes to a neighbouring choice, so that each can be tried with an eye on the preview.
func (in *Inspector) choiceStepper(id string, setting surface.Setting, icon, verb string, step int) fyne.CanvasObject {
	return widgets.NewToolButton(theme.Icon(icon), verb+" "+setting.Name, func() {
		at := slices.Index(setting.Choices, in.node(id).Choice(setting.Name)) + step + len(setting.Choices)
		setChoice(in.state, id, setting.Name, setting.Choices[at%len(setting.Choices)])
	}).With(widgets.Quiet)
}

func setChoice(d *editstate.State, id, setting, choice string) {
	d.Apply(func(g *draft.Graph) error {
		return g.Update(id, func(n *surface.Node) { n.SetChoice(setting, choice) })
	})
}

func (in *Inspector) ownValueRows(node surface.Node) []form.Part {
	socket := draft.OwnValue(node.ID)
	titles := map[surface.Type]string{surface.Float: "Number (float)", surface.Vec3: "Triple (vec3)"}
	retype := func(to surface.Type) *fyne.MenuItem {
		return &fyne.MenuItem{Label: titles[to], Checked: to == node.Value.Type, Action: func() {
			in.state.Apply(func(g *draft.Graph) error { return g.SetValue(socket, draft.Retyped(g.Value(socket), to)) })
		}}
	}
	types := widgets.NewMenuChoice(titles[node.Value.Type], func() []*fyne.MenuItem { return []*fyne.MenuItem{retype(surface.Float), retype(surface.Vec3)} })
	rows := []form.Part{form.Titled("Type", form.Fixed(types)), form.Titled("Value", in.valueField(socket, true))}
	if in.state.Graph().Span(socket).Color {
		rows = append(rows, form.Titled("Linear", in.valueField(socket, false)))
	}
	toggle := "Make it a parameter"
	if node.Op != "constant" {
		toggle = "Make it a constant"
	} else if in.state.Graph().Group() != "" {
		toggle = "Make it an input"
	}
	return append(rows, form.Titled("", form.Button("", toggle, func() {
		in.state.Apply(func(g *draft.Graph) error { return g.ToggleParameter(node.ID) })
	})))
}
