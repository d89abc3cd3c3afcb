package workshop

import (
	"strings"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
)

// find lists the cards, frames and notes, to be searched by name, operation or text. Choosing one goes to it.
func (w *Workshop) find() {
	window := widgets.WindowOf(w.view)
	if window == nil {
		return
	}
	var items []widgets.Item
	add := func(id, title, detail string) {
		items = append(items, widgets.Item{Title: title, Detail: detail, Tapped: func() {
			w.reveal(id)
			w.Focus()
		}})
	}
	graph := w.state.Graph()
	for _, note := range graph.Layout.Notes {
		add(note.ID, strings.Join(strings.Fields(note.Text), " "), map[bool]string{true: "Frame", false: "Note"}[note.Frame])
	}
	for _, node := range graph.Recipe.Nodes {
		operation := graph.Describe(node)
		if node.Source != "" {
			operation.Title = draft.SourceTitle(string(node.Source))
		}
		add(node.ID, node.ID, strings.TrimSpace(operation.Title+" "+string(node.Path)))
	}
	if graph.Group() == "" {
		add(draft.Output, graph.OutputTitle(), "Output")
	}
	widgets.ShowSearch(window, "Find a node, frame or note", items)
}
