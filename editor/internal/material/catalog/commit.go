package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// ExtendTitle names the way out of a full catalog.
const ExtendTitle = "Extend the budget"

// Commit saves an edit, and calls done if that succeeds. It first lists any values that would be dropped and, where
// the standard budget has no room, offers the extended one.
func Commit(s *session.Session, e pending.Edit, done func()) {
	place := withAllParts(s, e)
	if place == nil {
		s.Notify("The place that this material was for has gone.")
		return
	}
	if overrun := e.Overruns(place); overrun != nil && place.Budget == world.Standard {
		e.Extend = true
		widgets.Ask(s.Window, "The catalog is full", OverrunText(overrun), widgets.Cancel,
			widgets.Action{Title: ExtendTitle, Primary: true, Run: func() { Commit(s, e, done) }})
		return
	}
	losses := e.Losses(place)
	save := func() {
		// The world may have changed while the list was on show.
		if now := withAllParts(s, e); now == nil || !slices.Equal(e.Losses(now), losses) {
			Commit(s, e, done)
		} else if s.Apply(e.Transaction(now)) {
			done()
		}
	}
	if len(losses) == 0 {
		save()
	} else {
		confirmLosses(s, losses, save)
	}
}

// withAllParts returns an edit's place with the parts of every instance that a changed recipe may take values from.
func withAllParts(s *session.Session, e pending.Edit) *world.Place {
	w := s.State().Document.World
	if w.Place(e.Place) == nil || e.Surface == nil || e.Surface.Source == nil {
		return e.PlaceIn(w)
	}
	view := edit.View{Place: e.Place}
	for _, prefab := range w.PrefabIDs() {
		for i, instance := range edit.Instances(w.Place(e.Place), prefab) {
			if i == 0 || len(instance.Overrides) > 0 {
				view.Open = append(view.Open, instance.ID)
			}
		}
	}
	return view.Showing(e.Objects...).Of(w).Place(e.Place)
}

func confirmLosses(s *session.Session, losses []pending.Loss, confirmed func()) {
	const width, mostRows = 480, 10
	items := make([]widgets.Item, len(losses))
	for i, loss := range losses {
		numbers := fmt.Sprint(loss.Value.XYZ[0])
		if loss.Value.Type == surface.Vec3 {
			numbers = fmt.Sprint(loss.Value.XYZ)
		}
		items[i] = widgets.Item{Title: fmt.Sprintf("%s: %s = %s", loss.Holder, loss.Parameter, cmp.Or(loss.Wire, numbers)), Detail: loss.Why}
	}
	title := fmt.Sprintf("Drop %d values?", len(losses))
	if len(losses) == 1 {
		title = "Drop 1 value?"
	}
	list := widgets.NewList()
	rows := widgets.Sized(width, float32(min(len(items), mostRows))*theme.RowHeight, list.Scroll)
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title:   title,
		Content: widgets.Column(10, widgets.Lines("The changed recipe has no place for these values and wires.", width), widgets.Card(theme.Well, theme.Line, widgets.Inset(3, 3, rows))),
		Actions: []widgets.Action{widgets.Cancel, {Title: "Drop and save", Danger: true, Run: confirmed}},
	})
	list.SetItems(items)
}

// OverrunText puts the limits that would be passed into sentences.
func OverrunText(overrun error) string {
	var lines []string
	for _, problem := range diag.From(overrun) {
		lines = append(lines, session.Capitalize(problem.Message)+".")
	}
	return strings.Join(lines, "\n")
}
