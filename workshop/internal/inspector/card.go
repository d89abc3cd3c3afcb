package inspector

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/workshop/internal/parts"
	"github.com/atelier/atelier/world/surface"
)

func (in *Inspector) cardForm(id string) []fyne.CanvasObject {
	node := in.node(id)
	operation, _ := surface.Describe(node.Op)
	title := cmp.Or(operation.Title, graphview.OutputTitle)
	if operation.Cost > 0 {
		title = fmt.Sprintf("%s  ·  cost %d", title, in.state.Draft().Analysis().Nodes[id].Cost)
	}
	form := []fyne.CanvasObject{parts.Heading(title), explain(graphview.Help(node))}
	if id != draft.Output {
		in.name = parts.NewEntry(id, false, func(to string) bool { return in.state.Rename(id, strings.TrimSpace(to)) }, in.hooks.Leave)
		form = append(form, parts.Row("Name", in.name))
	}
	if len(operation.Ports) > 0 {
		form = append(form, parts.Row("Operation", parts.NewDropDown(operation.Title, func() []*fyne.MenuItem { return in.swapMenu(node) })))
	}
	for _, port := range in.state.Graph().Ports(id) {
		form = append(form, in.portRows(draft.Socket{Card: id, Port: port.Name})...)
	}
	for _, setting := range operation.Settings {
		form = append(form, in.settingRows(node, setting)...)
	}
	if id != draft.Output {
		form = append(form, in.resultRows(id)...)
	}
	return form
}

// swapMenu offers the operations that can take a node's place with its wires as they are.
func (in *Inspector) swapMenu(node surface.Node) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, operation := range surface.Operations() {
		op := surface.Op(operation.Name)
		if swap := func(g *draft.Graph) error { return g.Swap(node.ID, op) }; len(operation.Ports) > 0 && in.state.Graph().Allows(swap) {
			items = append(items, &fyne.MenuItem{Label: operation.Title, Checked: op == node.Op, Action: func() { in.state.Apply(swap) }})
		}
	}
	return items
}

func (in *Inspector) portRows(socket draft.Socket) []fyne.CanvasObject {
	port, link := in.state.Graph().Port(socket), in.state.Graph().Link(socket)
	menu := parts.NewDropDown(link.Node, func() []*fyne.MenuItem { return ConnectionMenu(in.state, socket) })
	rows := []fyne.CanvasObject{parts.Row(port.Label, menu)}
	switch {
	case link.Node != "":
	case link.Value.Type != surface.Any:
		menu.Set("Fixed value", parts.Muted())
		rows = append(rows, parts.Row("", in.valueField(socket, true)))
	case port.Optional:
		menu.Set("Not connected", parts.Muted())
	default:
		menu.Set("Not connected", theme.Color(theme.ColorNameError))
	}
	return rows
}

// ConnectionMenu offers only what may feed a socket: nodes of its type that make no cycle, and fixed values.
func ConnectionMenu(d *editstate.State, socket draft.Socket) []*fyne.MenuItem {
	graph := d.Graph()
	port, link := graph.Port(socket), graph.Link(socket)
	fix := func(label string, value surface.Value) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { d.Apply(func(g *draft.Graph) error { return g.SetValue(socket, value) }) })
	}
	items := []*fyne.MenuItem{{Label: "Disconnect", Disabled: link.Node == "", Action: func() { d.Disconnect(socket) }}}
	if socket.Card != draft.Output {
		start := cmp.Or(link.Value, port.Default)
		if port.Type != surface.Vec3 {
			items = append(items, fix("Fixed number", draft.Retyped(start, surface.Float)))
		}
		if port.Type != surface.Float {
			items = append(items, fix("Fixed triple", draft.Retyped(start, surface.Vec3)))
		}
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, source := range graph.Sources(socket) {
		items = append(items, &fyne.MenuItem{Label: source, Checked: source == link.Node, Action: func() {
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
			d.Apply(func(g *draft.Graph) error {
				return g.Update(id, func(n *surface.Node) { n.SetChoice(setting.Name, choice) })
			})
		}})
	}
	return items
}

func (in *Inspector) settingRows(node surface.Node, setting surface.Setting) []fyne.CanvasObject {
	id := node.ID
	switch setting.Kind {
	case surface.ChoiceSetting:
		menu := parts.NewDropDown("", func() []*fyne.MenuItem { return ChoiceMenu(in.state, id, setting) })
		in.follow(func() { menu.Set(graphview.ChoiceTitle(setting.Name, in.node(id).Choice(setting.Name)), parts.Plain()) })
		return []fyne.CanvasObject{parts.Row(draft.Words(setting.Name), menu)}
	case surface.StopsSetting:
		return in.rampRows(id)
	case surface.PathSetting:
		choose := parts.NewButton(cmp.Or(string(node.Path), "Choose an image…"), func() { in.hooks.ChooseImage(id) })
		return []fyne.CanvasObject{parts.Row("Image", choose)}
	case surface.RangeSetting:
		return []fyne.CanvasObject{parts.Row(draft.Words(setting.Name), in.boundField(id, setting.Name == "max"))}
	default:
		return in.ownValueRows(node)
	}
}

func (in *Inspector) ownValueRows(node surface.Node) []fyne.CanvasObject {
	socket := draft.OwnValue(node.ID)
	titles := map[surface.Type]string{surface.Float: "Number (float)", surface.Vec3: "Triple (vec3)"}
	retype := func(to surface.Type) *fyne.MenuItem {
		return &fyne.MenuItem{Label: titles[to], Checked: to == node.Value.Type, Action: func() {
			in.state.Apply(func(g *draft.Graph) error { return g.SetValue(socket, draft.Retyped(g.Value(socket), to)) })
		}}
	}
	types := parts.NewDropDown(titles[node.Value.Type], func() []*fyne.MenuItem { return []*fyne.MenuItem{retype(surface.Float), retype(surface.Vec3)} })
	rows := []fyne.CanvasObject{parts.Row("Type", types), parts.Row("Value", in.valueField(socket, true))}
	if in.state.Graph().Span(socket).Color {
		rows = append(rows, parts.Row("Linear", in.valueField(socket, false)))
	}
	toggle := "Make it a parameter"
	if node.Op == "parameter" {
		toggle = "Make it a constant"
	}
	return append(rows, parts.Row("", parts.NewButton(toggle, func() {
		in.state.Apply(func(g *draft.Graph) error { return g.ToggleParameter(node.ID) })
	})))
}

// valueField follows a value. It is made again when a parameter's range changes, since that bounds it.
func (in *Inspector) valueField(socket draft.Socket, allowColor bool) fyne.CanvasObject {
	slot := container.NewStack()
	var field *controls.Value
	var span draft.Span
	in.follow(func() {
		if now := in.state.Draft().Applied().Span(socket); field == nil || now != span {
			span = now
			style := Style(span)
			style.Color = style.Color && allowColor
			field = ValueField(in.state, socket, style)
			slot.Objects = []fyne.CanvasObject{field}
			slot.Refresh()
		}
		field.SetValue(in.state.Graph().Value(socket))
	})
	return slot
}

// Style says how a value of some span is edited.
func Style(span draft.Span) controls.ValueStyle {
	return controls.ValueStyle{Min: span.Min, Max: span.Max, Slider: span.Declared, Color: span.Color}
}

// ValueField returns a control that edits a value of the draft.
func ValueField(d *editstate.State, socket draft.Socket, style controls.ValueStyle) *controls.Value {
	field := controls.NewValue(d.Graph().Value(socket), style)
	field.OnLive, field.OnCommit = gesture(d, func(g *draft.Graph, value surface.Value) error { return g.SetValue(socket, value) })
	field.OnCancel, field.OnRefuse = d.Abandon, d.Refuse
	return field
}

// NumberField returns a control for a number that set writes into the draft.
func NumberField(d *editstate.State, label string, low, high float64, set func(*draft.Graph, float64) error) *controls.Number {
	field := controls.NewNumber(label, 0)
	field.Min, field.Max = low, high
	field.OnLive, field.OnCommit = gesture(d, set)
	field.OnCancel, field.OnRefuse = d.Abandon, d.Refuse
	return field
}

// gesture returns the callbacks that make a control's whole gesture one undo step.
func gesture[T any](d *editstate.State, set func(*draft.Graph, T) error) (live, commit func(T)) {
	edit := func(value T) draft.Edit { return func(g *draft.Graph) error { return set(g, value) } }
	return func(value T) { d.Try(edit(value)) }, func(value T) { d.Apply(edit(value)) }
}

func (in *Inspector) boundField(id string, upper bool) fyne.CanvasObject {
	socket := draft.OwnValue(id)
	field := NumberField(in.state, "", -surface.MaxValue, surface.MaxValue, func(g *draft.Graph, x float64) error {
		span := g.Span(socket)
		if upper {
			return g.SetRange(id, span.Min, x)
		}
		return g.SetRange(id, x, span.Max)
	})
	in.follow(func() {
		if span := in.state.Graph().Span(socket); upper {
			field.SetValue(span.Max)
		} else {
			field.SetValue(span.Min)
		}
	})
	return field
}
