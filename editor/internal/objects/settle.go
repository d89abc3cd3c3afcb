package objects

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/settle"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

var leftBecause = [...]string{
	settle.FellOut:     "fell out of the world",
	settle.NeverRested: "did not come to rest in a minute",
	settle.Edited:      "had been edited meanwhile",
	settle.Sheared:     "cannot turn under a parent whose scale differs between axes",
}

func registerSettle(s *session.Session) {
	s.Register(session.Command{
		ID: "object.settle", Title: "Let props settle", Menu: session.ObjectMenu, Group: "physics", Icon: theme.Icon("physics"),
		Enabled: func() bool { return s.HasSelection() && !s.State().Play.Phase.Active() },
		Run:     func() { settleSelection(s) },
	})
}

func settleSelection(s *session.Session) {
	for _, o := range s.Selected() {
		if o.Prefab != "" && o.Body != world.Dynamic {
			s.SetOpen(expand.Source(o.ID), true)
		}
	}
	document, place := s.State().Document, s.Place()
	props := settle.Props(place, s.Selection())
	if len(props) == 0 {
		s.Refuse("Nothing to settle", errors.New("select unlocked objects whose body is dynamic"))
		return
	}
	what := Describe(place, props)
	assets := settle.Assets{Folder: document.Folder, Products: s.State().Library.Products()}
	var result *settle.Result
	s.Background("Settling "+what, func(ctx context.Context, progress func(float64)) (err error) {
		result, err = settle.Run(ctx, document.World, assets, place.ID, props, progress)
		return err
	}, func(err error) {
		if !s.Succeeded("Cannot settle "+what, err) || s.State().Document.Serial != document.Serial {
			return
		}
		ops, left := result.Edit(s.State().Document.World)
		if len(ops) > 0 {
			s.Apply(edit.New("Settle "+what, ops...))
		} else if len(left) == 0 {
			s.Notify("Already at rest.")
		}
		for reason, because := range leftBecause {
			if labels := left[settle.Reason(reason)]; len(labels) > 0 {
				s.Refuse("Not settled", fmt.Errorf("%s %s", someOf(labels), because))
			}
		}
	})
}

func someOf(labels []string) string {
	const most = 3
	if len(labels) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(labels[:most], ", "), len(labels)-most)
	}
	return strings.Join(labels, ", ")
}
