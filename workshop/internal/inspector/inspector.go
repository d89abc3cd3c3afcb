// Package inspector is the workshop's side panel: the settings of what is selected, or else of the recipe.
package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/world/surface"
)

// Hooks are what the inspector asks of its owner. Only ChooseTexture may be nil.
type Hooks struct {
	// Leave gives the keyboard back to the canvas.
	Leave func()
	// Reveal selects a card and brings it into view.
	Reveal                     func(card string)
	ChooseImage, ChooseTexture func(card string)
	// Buttons returns a button for each of some commands that is enabled.
	Buttons func(commands ...string) []fyne.CanvasObject
	// Sample returns some of the values that a result takes.
	Sample func(source string) []float64
	// Sharing says whom else an edit to a group reaches, or "".
	Sharing func(group string) string
}

// Inspector shows the selection of an edit state.
type Inspector struct {
	// Panel is what to put in the window.
	Panel *container.Scroll

	state *editstate.State
	hooks Hooks
	whole form.Part
	// name is the field for the selected item's name or text, or nil.
	name *widgets.Entry
	// stop is the chosen stop of the ramp on show.
	stop int
}

const rowGap = 4

// New returns an inspector that is up to date.
func New(state *editstate.State, hooks Hooks) *Inspector {
	in := &Inspector{state: state, hooks: hooks}
	in.whole = form.Spaced(rowGap, form.Keyed(in.outline, in.build), form.Keyed(in.findingsKey, in.findingRows))
	in.Panel = container.NewVScroll(widgets.Inset(8, 10, in.whole.View))
	in.Sync()
	return in
}

// Sync brings the inspector up to date with the state.
func (in *Inspector) Sync() { in.whole.Update() }

// EditName starts typing the name or the text of the selected item.
func (in *Inspector) EditName() {
	if in.name == nil {
		return
	}
	in.Panel.ScrollToTop()
	widgets.Adopt()
	if on := widgets.CanvasOf(in.name); on != nil {
		in.name.Edit(on)
	}
}

func (in *Inspector) build(string) form.Part {
	in.name = nil
	var rows []form.Part
	switch selection := in.state.Selection(); {
	case len(selection) == 0 && in.state.Graph().Group() != "":
		rows = in.groupRows()
	case len(selection) == 0:
		rows = in.recipeRows()
	case len(selection) > 1:
		rows = []form.Part{heading(fmt.Sprintf("%d selected", len(selection))), in.buttons("group", "frame", "duplicate", "copy", "remove")}
	case in.state.Graph().Layout.Note(selection[0]) != nil:
		rows = in.noteRows(*in.state.Graph().Layout.Note(selection[0]))
	case in.state.Graph().Layout.Reroute(selection[0]) != nil:
		rows = []form.Part{heading("Reroute point"), explain("Drag it to lead its wires around, or its port to branch them. Delete straightens them again.")}
	default:
		rows = in.cardRows(selection[0])
	}
	return form.Spaced(rowGap, rows...)
}

// outline changes whenever the form needs other controls. It ignores the edit in progress, so that a field outlives
// its own gesture.
func (in *Inspector) outline() string {
	graph, selection := in.state.Draft().Applied(), in.state.Selection()
	var outline strings.Builder
	fmt.Fprint(&outline, in.state.Draft().Path())
	describe := func(socket draft.Socket) {
		fmt.Fprint(&outline, socket, graph.Link(socket).Wire(), graph.Value(socket).Type, graph.Span(socket))
	}
	switch len(selection) {
	case 0:
		fmt.Fprint(&outline, "the recipe ", in.formatNote())
		for _, node := range graph.Recipe.Nodes {
			if node.Value.Type != surface.Any || draft.IsPort(node) {
				describe(draft.OwnValue(node.ID))
			}
		}
	case 1:
		id := selection[0]
		if note := graph.Layout.Note(id); note != nil {
			return fmt.Sprint(id, note.Frame, note.Text)
		}
		node, _ := graph.Node(id)
		fmt.Fprint(&outline, id, node.Op, node.Group, node.Source, node.Path, node.Value.Type, graph.Span(draft.OwnValue(id)).Color)
		for _, port := range graph.Ports(id) {
			describe(draft.Socket{Card: id, Port: port.Name})
		}
	default:
		fmt.Fprint(&outline, len(selection), " items ", len(graph.Groupable(selection)) > 0)
	}
	return outline.String()
}

func heading(text string) form.Part {
	return form.Fixed(widgets.Sized(0, 20, widgets.NewLabel(text, theme.Text).Bold()))
}

func explain(text string) form.Part { return form.Fixed(widgets.Paragraph(text, theme.Muted)) }

// nameField makes an entry the one that EditName goes to. It shows text again after a commit that is refused.
func (in *Inspector) nameField(entry *widgets.Entry, text string, commit func(string)) form.Part {
	in.name = entry
	return in.textField(entry, func() string { return text }, commit)
}

func (in *Inspector) textField(entry *widgets.Entry, text func() string, commit func(string)) form.Part {
	entry.OnCommit, entry.OnDone = commit, in.hooks.Leave
	return form.Part{View: entry, Update: func() { entry.Settle(text()) }}
}

func (in *Inspector) noteRows(note draft.Note) []form.Part {
	field := func(entry *widgets.Entry) form.Part {
		entry.Limit = draft.LongestNote
		return in.nameField(entry, note.Text, func(text string) {
			in.state.Apply(func(g *draft.Graph) error { return g.SetText(note.ID, text) })
		})
	}
	if note.Frame {
		return []form.Part{heading("Frame"), explain("Drag a frame by its title to move all that lies in it."), form.Titled("Title", field(widgets.NewEntry("")))}
	}
	return []form.Part{heading("Note"), explain("Shift+Enter starts a new line."), field(widgets.NewTextArea("", 5))}
}

func (in *Inspector) recipeRows() []form.Part {
	rows := []form.Part{heading("Recipe"), explain("Press Space or right-click to add a node. Drag from a port to wire it. Pan with the middle or right button.")}
	if note := in.formatNote(); note != "" {
		rows = append(rows, explain(note))
	}
	return slices.Concat(rows, in.valueRows("Parameter defaults", "parameter"), in.valueRows("Constants", "constant"))
}

func (in *Inspector) formatNote() string {
	if graph := in.state.Draft().Applied(); graph.Recipe.Format > 1 && graph.Group() == "" {
		return fmt.Sprintf("It needs format %d: %s.", graph.Recipe.Format, draft.FormatReason(graph.Recipe))
	}
	return ""
}

// valueRows gathers the values of one operation's nodes under a heading.
func (in *Inspector) valueRows(title string, op surface.Op) []form.Part {
	rows := []form.Part{heading(title)}
	for _, node := range in.state.Draft().Applied().Recipe.Nodes {
		if node.Op == op {
			rows = append(rows, form.Titled(draft.Words(node.ID), in.valueField(draft.OwnValue(node.ID), true)))
		}
	}
	if len(rows) == 1 {
		return nil
	}
	return rows
}

func (in *Inspector) node(id string) surface.Node {
	node, _ := in.state.Graph().Node(id)
	return node
}
