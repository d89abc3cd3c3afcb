// Package history is Undo, Redo and the panel that lists the steps.
package history

import (
	"slices"

	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const panelID = "history"

// RegisterUndo adds Undo and Redo.
func RegisterUndo(s *session.Session) {
	s.Register(session.Command{
		ID: "edit.undo", Title: "Undo", Menu: session.EditMenu, Group: "history", Keys: "Ctrl+Z", Icon: theme.Icon("undo"),
		Enabled: func() bool { return len(s.State().Document.Undo) > 0 },
		Run:     func() { s.Succeeded("Cannot undo", s.Document.Undo()) },
	}, session.Command{
		ID: "edit.redo", Title: "Redo", Menu: session.EditMenu, Group: "history", Keys: "Ctrl+Shift+Z", OtherKeys: "Ctrl+Y", Icon: theme.Icon("redo"),
		Enabled: func() bool { return len(s.State().Document.Redo) > 0 },
		Run:     func() { s.Succeeded("Cannot redo", s.Document.Redo()) },
	})
}

// MountPanel adds the list of steps. A click goes back or forward to a step; its button undoes that step alone.
func MountPanel(s *session.Session) {
	list, empty := widgets.NewList(), widgets.Empty(theme.Icon("history"), "Your changes will be listed here, and kept when you reopen the world.")
	s.AddPanel(session.Panel{ID: panelID, Title: "History", Icon: theme.Icon("history"), Content: container.NewStack(widgets.Inset(4, 4, list.Scroll), empty)})
	var undo, redo []string
	s.OnChange(func(session.Change) {
		document := s.State().Document
		if !s.PanelShown(panelID) || slices.Equal(undo, document.Undo) && slices.Equal(redo, document.Redo) {
			return
		}
		undo, redo = document.Undo, document.Redo
		items := steps(s, undo, redo)
		widgets.SetVisible(empty, len(items) == 0)
		list.SetItems(items)
		list.Reveal(len(redo))
	})
}

// steps lists the history, newest first.
func steps(s *session.Session, undo, redo []string) []widgets.Item {
	if len(undo)+len(redo) == 0 {
		return nil
	}
	undone := slices.Clone(redo)
	slices.Reverse(undone)
	var items []widgets.Item
	for done, label := range slices.Concat([]string{"Start of history"}, undo, undone) {
		item := widgets.Item{
			Title: label, Selected: done == len(undo), Faded: done > len(undo),
			Tapped: func() { s.Succeeded("Cannot go to that step", s.Document.GoTo(done)) },
		}
		if done > 0 && done < len(undo) {
			item.Action, item.Act = "Undo only this", func() {
				if err := s.Document.Revert(done - 1); err != nil {
					s.Refuse("Cannot undo only “"+label+"”", err)
				}
			}
		}
		items = append(items, item)
	}
	slices.Reverse(items)
	return items
}
