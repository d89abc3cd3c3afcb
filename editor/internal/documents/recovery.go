package documents

import (
	"cmp"
	"context"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world/store"
)

// OfferRecovery offers the unsaved work of editors that did not close, if there is any.
func OfferRecovery(s *session.Session) { findRecoveries(s, false) }

func findRecoveries(s *session.Session, asked bool) {
	var found []store.Recovery
	s.Background("Looking for unsaved work", func(context.Context, func(float64)) error {
		found = s.Document.Store().Recoveries()
		return nil
	}, func(error) {
		if len(found) > 0 {
			showRecoveries(s, found)
		} else if asked {
			s.Notify("No unsaved work was left behind.")
		}
	})
}

func showRecoveries(s *session.Session, found []store.Recovery) {
	list, chosen := widgets.NewList(), 0
	var choose func(int)
	choose = func(index int) {
		chosen = index
		items := make([]widgets.Item, len(found))
		for i, r := range found {
			items[i] = widgets.Item{
				Icon: theme.Icon("history"), Title: describeRecovery(r), Detail: r.Time.Local().Format("2 Jan 15:04"),
				Selected: i == chosen, Tapped: func() { choose(i) },
			}
		}
		list.SetItems(items)
	}
	choose(0)
	intro := widgets.Column(0, widgets.Lines("Atelier did not close properly. It kept what you had not saved.", widgets.MessageWidth), widgets.Gap(0, 10))
	rows := widgets.Sized(480, float32(min(len(found), 6))*theme.RowHeight, list.Scroll)
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title:   "Recover unsaved work?",
		Content: widgets.Frame(intro, widgets.Card(theme.Well, theme.Line, widgets.Inset(4, 4, rows)), nil),
		Actions: []widgets.Action{
			{Title: "Discard", Danger: true, Run: func() { discard(s, found[chosen]) }},
			{Title: "Later"},
			{Title: "Recover", Primary: true, Run: func() {
				replace(s, "the unsaved work", func(ctx context.Context) error { return s.Document.Recover(ctx, found[chosen]) })
			}},
		},
	})
}

func describeRecovery(r store.Recovery) string {
	text := cmp.Or(r.Name, "Untitled")
	if r.HasDraft {
		text += ", with a recipe draft"
	}
	if r.HasScripts {
		text += ", with scripts"
	}
	return text + " (" + cmp.Or(r.Path, "never saved") + ")"
}

func discard(s *session.Session, r store.Recovery) {
	widgets.Confirm(s.Window, "Discard this work?", describeRecovery(r)+" will be gone for good.", "Discard", func() {
		if s.Succeeded("Cannot discard the unsaved work", s.Document.Store().Discard(r)) {
			OfferRecovery(s)
		}
	})
}
