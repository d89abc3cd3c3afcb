package catalog

import (
	"strings"

	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world"
)

// ExtendTitle names the way out of a full catalog.
const ExtendTitle = "Extend the budget"

// Commit saves an edit, and calls done if that succeeds. Where the standard budget has no room, it offers the extended one.
func Commit(s *session.Session, e pending.Edit, done func()) {
	commit := func() {
		if place := s.State().Document.World.Place(e.Place); place != nil && s.Apply(e.Transaction(place)) {
			done()
		}
	}
	place := s.State().Document.World.Place(e.Place)
	overrun := e.Overruns(place)
	if overrun == nil || place.Budget != world.Standard {
		commit()
		return
	}
	e.Extend = true
	widgets.Ask(s.Window, "The catalog is full", OverrunText(overrun), widgets.Cancel, widgets.Action{Title: ExtendTitle, Primary: true, Run: commit})
}

// OverrunText puts the limits that would be passed into sentences.
func OverrunText(overrun error) string {
	var lines []string
	for _, problem := range diag.From(overrun) {
		lines = append(lines, session.Capitalize(problem.Message)+".")
	}
	return strings.Join(lines, "\n")
}
