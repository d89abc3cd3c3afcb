package session

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// ExtendTitle names the way out of a full standard budget.
const ExtendTitle = "Use the extended budget"

// Extend returns the operation that gives a place the extended budget.
func Extend(place string) edit.Op {
	return edit.UpdatePlace(place, func(p *world.Place) { p.Budget = world.Extended })
}

// DescribeOverruns says what a place has no room for, in a sentence for each limit.
func DescribeOverruns(place *world.Place, overruns []world.Overrun) string {
	printer, lines := message.NewPrinter(language.English), make([]string, len(overruns))
	for i, o := range overruns {
		lines[i] = printer.Sprintf("%s would have %d %s, and has room for %d: that is %d too many.", PlaceName(place), o.Used, o.What, o.Limit, o.Used-o.Limit)
	}
	return strings.Join(lines, "\n")
}

// refuseOverBudget explains a refused transaction that would pass a budget, and reports whether it would.
// Where the extended budget has room, it offers to switch to that and do the transaction, as one step.
func (s *Session) refuseOverBudget(t edit.Transaction) bool {
	before := s.Document.State().World
	after := unvalidated(before, t)
	if after == nil {
		return false
	}
	var lines []string
	extended, fixable := edit.New(t.Label, slices.Clone(t.Ops)...), true
	for _, place := range after.Places {
		if overruns := place.Budget.Overruns(place.Usage()); len(overruns) > 0 {
			lines, extended.Ops = append(lines, DescribeOverruns(place, overruns)), append(extended.Ops, Extend(place.ID))
			old := before.Place(place.ID)
			fixable = fixable && (old == nil || old.Budget != world.Extended) && !slices.ContainsFunc(overruns, func(o world.Overrun) bool { return !o.FitsExtended })
		}
	}
	switch title, text := "Not done: "+t.Label, strings.Join(lines, "\n"); {
	case len(lines) == 0:
		return false
	case !fixable:
		s.Refuse(title, errors.New(text+"\nDelete some, or move them to another place."))
	default:
		serial := s.state.Document.Serial
		widgets.Ask(s.Window, title, text+"\nThe extended budget has room for them all.", widgets.Cancel,
			widgets.Action{Title: ExtendTitle, Primary: true, Run: func() {
				if s.state.Document.Serial == serial {
					s.applyAndSelect(extended)
				}
			}})
	}
	return true
}

// unvalidated returns what a transaction's operations make of a world, or nil if one of them fails.
func unvalidated(w *world.World, t edit.Transaction) *world.World {
	for _, op := range t.Ops {
		if w == nil {
			break
		}
		var err error
		if w, err = op(w); err != nil {
			return nil
		}
	}
	return w
}

// applyAndSelect selects what a transaction adds, as the command that made it would have.
func (s *Session) applyAndSelect(t edit.Transaction) {
	before := s.Place()
	if !s.ApplyAsStored(t) || s.Place().ID != before.ID {
		return
	}
	var added []string
	for _, change := range world.Diff(before, s.Place()).Objects {
		if change.Before == nil && (change.After.Parent == "" || before.Objects.Get(change.After.Parent) != nil) {
			added = append(added, change.ID)
		}
	}
	if len(added) > 0 {
		s.Select(added...)
	}
}
