// Package inspector is the workshop's side panel: the settings of what is selected, or else of the recipe.
package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/parts"
	"github.com/atelier/atelier/world/surface"
)

// Hooks are what the inspector asks of its owner. None may be nil.
type Hooks struct {
	// Leave gives the keyboard back to the canvas.
	Leave func()
	// Reveal selects a card and brings it into view.
	Reveal      func(card string)
	ChooseImage func(card string)
	// Actions returns buttons for what can be done to several items.
	Actions func() []fyne.CanvasObject
}

// Inspector follows a state.
type Inspector struct {
	// Panel is what to put in the window.
	Panel *container.Scroll

	state          *editstate.State
	hooks          Hooks
	form, problems *fyne.Container
	// The form and the problems are built again only when their outlines change, so that a field
	// outlives the edits that it makes. Otherwise the updaters bring them up to date.
	formOutline, problemsOutline string
	updaters                     []func()
	name                         *parts.Entry
	// stop is the chosen stop of the ramp on show.
	stop int
}

// New returns an inspector that is up to date.
func New(d *editstate.State, hooks Hooks) *Inspector {
	in := &Inspector{state: d, hooks: hooks, form: parts.Column(), problems: parts.Column()}
	in.Panel = container.NewVScroll(parts.Inset(8, 10, parts.Column(in.form, in.problems)))
	in.Sync()
	return in
}

// Sync brings the inspector up to date with the state.
func (in *Inspector) Sync() {
	rebuilt := false
	if outline := in.outline(); outline != in.formOutline {
		in.formOutline, in.updaters, in.name, rebuilt = outline, nil, nil, true
		in.form.Objects = in.build()
	}
	for _, update := range in.updaters {
		update()
	}
	findings := in.findings()
	if outline := fmt.Sprint(findings); outline != in.problemsOutline {
		in.problemsOutline, in.problems.Objects, rebuilt = outline, in.findingRows(findings), true
	}
	if rebuilt {
		in.Panel.Content.Refresh()
		in.Panel.Refresh()
	}
}

// EditName starts typing the name or the text of the selected item.
func (in *Inspector) EditName() {
	if in.name != nil {
		in.Panel.ScrollToTop()
		in.name.Edit()
	}
}

func (in *Inspector) build() []fyne.CanvasObject {
	selection := in.state.Selection()
	switch {
	case len(selection) == 0:
		return in.recipeForm()
	case len(selection) > 1:
		heading := parts.Heading(fmt.Sprintf("%d selected", len(selection)))
		return []fyne.CanvasObject{heading, container.NewGridWithColumns(2, in.hooks.Actions()...)}
	case in.state.Graph().Layout.Note(selection[0]) != nil:
		return in.noteForm(*in.state.Graph().Layout.Note(selection[0]))
	}
	return in.cardForm(selection[0])
}

// outline describes all that decides which controls the form has. It ignores the edit in progress.
func (in *Inspector) outline() string {
	graph, selection := in.state.Draft().Applied(), in.state.Selection()
	var outline strings.Builder
	describe := func(socket draft.Socket) {
		fmt.Fprint(&outline, socket, graph.Link(socket).Node, graph.Value(socket).Type, graph.Span(socket))
	}
	switch len(selection) {
	case 0:
		fmt.Fprint(&outline, "the recipe ", draft.FormatReason(graph.Recipe))
		for _, node := range graph.Recipe.Nodes {
			if node.Value.Type != surface.Any {
				describe(draft.OwnValue(node.ID))
			}
		}
	case 1:
		id := selection[0]
		if note := graph.Layout.Note(id); note != nil {
			return fmt.Sprint(id, note.Frame, note.Text)
		}
		node, _ := graph.Node(id)
		fmt.Fprint(&outline, id, node.Op, node.Source, node.Path, node.Value.Type, graph.Span(draft.OwnValue(id)).Color)
		for _, port := range graph.Ports(id) {
			describe(draft.Socket{Card: id, Port: port.Name})
		}
	default:
		fmt.Fprint(&outline, len(selection), " items")
	}
	return outline.String()
}

// follow runs an updater after every change, for as long as the form lasts.
func (in *Inspector) follow(update func()) { in.updaters = append(in.updaters, update) }

func (in *Inspector) noteForm(note draft.Note) []fyne.CanvasObject {
	in.name = parts.NewEntry(note.Text, !note.Frame, func(text string) bool {
		return in.state.Apply(func(g *draft.Graph) error {
			g.SetText(note.ID, text)
			return nil
		})
	}, in.hooks.Leave)
	if note.Frame {
		return []fyne.CanvasObject{parts.Heading("Frame"), explain("Drag a frame by its title to move all that lies in it."), parts.Row("Title", in.name)}
	}
	return []fyne.CanvasObject{parts.Heading("Note"), explain("Shift+Enter starts a new line."), in.name}
}

func (in *Inspector) recipeForm() []fyne.CanvasObject {
	recipe := in.state.Draft().Applied().Recipe
	about := "Press Space or right-click to add a node. Drag from a port to wire it. Pan with the middle or right button."
	form := []fyne.CanvasObject{parts.Heading("Recipe"), explain(about)}
	if recipe.Format > 1 {
		form = append(form, explain(fmt.Sprintf("It is stored as format %d: %s.", recipe.Format, draft.FormatReason(recipe))))
	}
	return slices.Concat(form, in.valueRows("Parameter defaults", "parameter"), in.valueRows("Constants", "constant"))
}

// valueRows gathers the values of one operation's nodes under a heading.
func (in *Inspector) valueRows(heading string, op surface.Op) []fyne.CanvasObject {
	rows := []fyne.CanvasObject{parts.Heading(heading)}
	for _, node := range in.state.Draft().Applied().Recipe.Nodes {
		if node.Op == op {
			rows = append(rows, parts.Row(draft.Words(node.ID), in.valueField(draft.OwnValue(node.ID), true)))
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
