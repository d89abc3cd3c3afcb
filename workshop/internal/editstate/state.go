// Package editstate is the state that the workshop's canvas and inspector share: the draft, what is selected,
// and what the preview has found out. It tells them whenever any of that changes, and knows no UI toolkit.
package editstate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// State wraps a draft. Make every edit through it.
type State struct {
	// OnChange is called after any change, and OnMessage with news or a refusal for the user.
	OnChange  func()
	OnMessage func(text string, refusal bool)

	draft     *draft.Draft
	selection []string
	// solo is a source, and path where the selection and the solo were made.
	solo string
	path []string
	// faults are the shader compiler's complaints by node, which hold for the recipe faulted only.
	faults  map[string]string
	faulted *surface.Recipe
	probed  map[string]surface.Value
}

// New returns a state with nothing selected.
func New(d *draft.Draft) *State {
	return &State{draft: d, path: d.Path(), OnChange: func() {}, OnMessage: func(string, bool) {}}
}

// Draft returns the draft, for reading.
func (s *State) Draft() *draft.Draft { return s.draft }

// Graph returns what is on show.
func (s *State) Graph() *draft.Graph { return s.draft.Graph() }

// Apply makes an edit, or tells the user why not.
func (s *State) Apply(edit draft.Edit) bool { return s.record(s.draft.Apply, edit) }

// Amend is Apply for an edit that joins the last undo step.
func (s *State) Amend(edit draft.Edit) bool { return s.record(s.draft.Amend, edit) }

func (s *State) record(apply func(draft.Edit) error, edit draft.Edit) bool {
	before := s.draft.Root().Recipe.Format
	err := apply(edit)
	if err != nil {
		s.Refuse(err)
	} else if recipe := s.draft.Root().Recipe; recipe.Format > before {
		s.OnMessage(fmt.Sprintf("This recipe now needs format %d: %s.", recipe.Format, draft.FormatReason(recipe)), false)
	}
	s.changed()
	return err == nil
}

// Create makes an edit that adds items, and selects them.
func (s *State) Create(edit func(*draft.Graph) ([]string, error)) bool {
	return s.Apply(func(g *draft.Graph) error {
		added, err := edit(g)
		if err == nil {
			s.selection = added
		}
		return err
	})
}

// Try shows an edit in progress. One that is refused leaves the last on show.
func (s *State) Try(edit draft.Edit) {
	if s.draft.Try(edit) == nil {
		s.changed()
	}
}

// Abandon drops the edit in progress.
func (s *State) Abandon() {
	s.draft.Abandon()
	s.changed()
}

// Undo takes back the last edit.
func (s *State) Undo() {
	s.draft.Undo()
	s.changed()
}

// Redo makes the last undone edit again.
func (s *State) Redo() {
	s.draft.Redo()
	s.changed()
}

// Open goes to the graph at the end of a path of instances.
func (s *State) Open(path []string) {
	s.draft.Open(path)
	s.changed()
}

// Refuse tells the user why something was not done.
func (s *State) Refuse(err error) { s.OnMessage(err.Error(), true) }

func (s *State) changed() {
	if path := s.draft.Path(); !slices.Equal(path, s.path) {
		s.path, s.selection, s.solo = path, nil, ""
	}
	items := s.Graph().Items()
	s.selection = slices.DeleteFunc(slices.Clone(s.selection), func(id string) bool { return !slices.Contains(items, id) })
	if solo := surface.ParseLink(s.solo); !slices.Contains(items, solo.Node) || solo.Output != "" && !slices.Contains(s.Graph().Results(solo.Node), s.solo) {
		s.solo = ""
	}
	s.OnChange()
}

// Solo returns the result that the preview shows alone, or "".
func (s *State) Solo() string { return s.solo }

// SetSolo makes the preview show one result alone, or the whole surface for "".
func (s *State) SetSolo(source string) {
	s.solo = source
	s.changed()
}

// Selection lists the selected cards, frames and notes.
func (s *State) Selection() []string { return s.selection }

// Selected reports whether an item is selected.
func (s *State) Selected(id string) bool { return slices.Contains(s.selection, id) }

// Select replaces the selection.
func (s *State) Select(ids ...string) {
	if !slices.Equal(ids, s.selection) {
		s.selection = ids
		s.changed()
	}
}

// Toggle adds an item to the selection, or takes it out.
func (s *State) Toggle(id string) {
	others := slices.DeleteFunc(slices.Clone(s.selection), func(other string) bool { return other == id })
	if !s.Selected(id) {
		others = append(others, id)
	}
	s.Select(others...)
}

// SetFaults records the shader compiler's complaints about the recipe on show.
func (s *State) SetFaults(byNode map[string]string) {
	if len(byNode) > 0 || len(s.faults) > 0 {
		s.faults, s.faulted = byNode, s.draft.Root().Recipe
		s.changed()
	}
}

// Problems lists a card's errors, then its warnings.
func (s *State) Problems(card string) diag.Problems {
	analysis := s.draft.Analysis()
	var problems diag.Problems
	if fault, ok := s.faults[card]; ok && s.faulted == s.Graph().Recipe {
		problems.Addf(card, "shader error: %s", fault)
	}
	problems = append(problems, analysis.Nodes[card].Problems...)
	if fault := s.faultInside(card); fault != "" {
		problems.Addf(card, "inside the group, %s", fault)
	}
	for _, port := range s.Graph().Ports(card) {
		// The language names a port by its field, and a card by its label.
		for i := range problems {
			problems[i].Message = strings.ReplaceAll(problems[i].Message, fmt.Sprintf("port %q", port.Name), port.Label)
		}
	}
	if card == draft.Output {
		for _, port := range s.Graph().Ports(card) {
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
func (s *State) SetProbed(values map[string]surface.Value) { s.probed = values }

// Probed returns a node's value at the probed point, if there is one.
func (s *State) Probed(node string) (surface.Value, bool) {
	value, ok := s.probed[node]
	return value, ok
}

// Rename gives a node another ID, and keeps it selected if it was.
func (s *State) Rename(from, to string) bool {
	return s.Apply(func(g *draft.Graph) error {
		err := g.Rename(from, to)
		if at := slices.Index(s.selection, from); err == nil && at >= 0 {
			s.selection = slices.Clone(s.selection)
			s.selection[at] = to
		}
		if solo := surface.ParseLink(s.solo); err == nil && solo.Node == from {
			s.solo = surface.Link{Node: to, Output: solo.Output}.Wire()
		}
		return err
	})
}

// Disconnect clears a socket.
func (s *State) Disconnect(socket draft.Socket) {
	s.Apply(func(g *draft.Graph) error {
		g.Disconnect(socket)
		return nil
	})
}
