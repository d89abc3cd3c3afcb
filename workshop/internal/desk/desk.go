// Package desk is the state that the workshop's canvas and inspector share: the draft, what is selected,
// and what the preview has found out. It tells them whenever any of that changes, and knows no UI toolkit.
package desk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// Desk wraps a draft. Make every edit through it.
type Desk struct {
	// OnChange is called after any change, and OnMessage with news or a refusal for the user.
	OnChange  func()
	OnMessage func(text string, refusal bool)

	draft     *draft.Draft
	selection []string
	// faults are the shader compiler's complaints by node, which hold for the recipe faulted only.
	faults  map[string]string
	faulted *surface.Recipe
	probed  map[string]surface.Value
}

// New returns a desk with nothing selected.
func New(d *draft.Draft) *Desk {
	return &Desk{draft: d, OnChange: func() {}, OnMessage: func(string, bool) {}}
}

// Draft returns the draft, for reading.
func (d *Desk) Draft() *draft.Draft { return d.draft }

// Graph returns what is on show.
func (d *Desk) Graph() *draft.Graph { return d.draft.Graph() }

// Apply makes an edit, or tells the user why not.
func (d *Desk) Apply(edit draft.Edit) bool {
	before := d.draft.Applied().Recipe.Format
	err := d.draft.Apply(edit)
	if err != nil {
		d.Refuse(err)
	} else if recipe := d.Graph().Recipe; recipe.Format > before {
		d.OnMessage(fmt.Sprintf("This recipe now needs format %d: %s.", recipe.Format, draft.FormatReason(recipe)), false)
	}
	d.changed()
	return err == nil
}

// Create makes an edit that adds items, and selects them.
func (d *Desk) Create(edit func(*draft.Graph) ([]string, error)) bool {
	return d.Apply(func(g *draft.Graph) error {
		added, err := edit(g)
		if err == nil {
			d.selection = added
		}
		return err
	})
}

// Try shows an edit in progress. One that is refused leaves the last on show.
func (d *Desk) Try(edit draft.Edit) {
	if d.draft.Try(edit) == nil {
		d.changed()
	}
}

// Abandon drops the edit in progress.
func (d *Desk) Abandon() {
	d.draft.Abandon()
	d.changed()
}

// Undo takes back the last edit.
func (d *Desk) Undo() {
	d.draft.Undo()
	d.changed()
}

// Redo makes the last undone edit again.
func (d *Desk) Redo() {
	d.draft.Redo()
	d.changed()
}

// Refuse tells the user why something was not done.
func (d *Desk) Refuse(err error) { d.OnMessage(err.Error(), true) }

func (d *Desk) changed() {
	items := d.Graph().Items()
	d.selection = slices.DeleteFunc(slices.Clone(d.selection), func(id string) bool { return !slices.Contains(items, id) })
	d.OnChange()
}

// Selection lists the selected cards, frames and notes.
func (d *Desk) Selection() []string { return d.selection }

// Selected reports whether an item is selected.
func (d *Desk) Selected(id string) bool { return slices.Contains(d.selection, id) }

// Select replaces the selection.
func (d *Desk) Select(ids ...string) {
	if !slices.Equal(ids, d.selection) {
		d.selection = ids
		d.changed()
	}
}

// Toggle adds an item to the selection, or takes it out.
func (d *Desk) Toggle(id string) {
	others := slices.DeleteFunc(slices.Clone(d.selection), func(other string) bool { return other == id })
	if !d.Selected(id) {
		others = append(others, id)
	}
	d.Select(others...)
}

// SetFaults records the shader compiler's complaints about the recipe on show.
func (d *Desk) SetFaults(byNode map[string]string) {
	if len(byNode) > 0 || len(d.faults) > 0 {
		d.faults, d.faulted = byNode, d.Graph().Recipe
		d.changed()
	}
}

// Problems lists a card's errors, then its warnings.
func (d *Desk) Problems(card string) diag.Problems {
	analysis := d.draft.Analysis()
	var problems diag.Problems
	if fault, ok := d.faults[card]; ok && d.faulted == d.Graph().Recipe {
		problems.Addf(card, "shader error: %s", fault)
	}
	problems = append(problems, analysis.Nodes[card].Problems...)
	for _, port := range d.Graph().Ports(card) {
		// The language names a port by its field, and a card by its label.
		for i := range problems {
			problems[i].Message = strings.ReplaceAll(problems[i].Message, fmt.Sprintf("port %q", port.Name), port.Label)
		}
	}
	if card == draft.Output {
		for _, port := range surface.OutputPorts() {
			problems = append(problems, analysis.Outputs[port.Name]...)
		}
	}
	slices.SortStableFunc(problems, func(a, b diag.Problem) int {
		switch {
		case a.Warning == b.Warning:
			return 0
		case b.Warning:
			return -1
		}
		return 1
	})
	return problems
}

// SetProbed records each node's value at one point of the surface; nil forgets them. It tells no one.
func (d *Desk) SetProbed(values map[string]surface.Value) { d.probed = values }

// Probed returns a node's value at the probed point, if there is one.
func (d *Desk) Probed(node string) (surface.Value, bool) {
	value, ok := d.probed[node]
	return value, ok
}

// Rename gives a node another ID, and keeps it selected if it was.
func (d *Desk) Rename(from, to string) bool {
	return d.Apply(func(g *draft.Graph) error {
		err := g.Rename(from, to)
		if at := slices.Index(d.selection, from); err == nil && at >= 0 {
			d.selection = slices.Clone(d.selection)
			d.selection[at] = to
		}
		return err
	})
}

// Disconnect clears a socket.
func (d *Desk) Disconnect(socket draft.Socket) {
	d.Apply(func(g *draft.Graph) error {
		g.Disconnect(socket)
		return nil
	})
}
