package objects

import (
	"math"
	"slices"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func groupsSelected(s *session.Session) bool {
	return s.HasSelection() && !slices.ContainsFunc(s.Selected(), func(o *world.Object) bool { return !edit.HasPivot(s.Place(), o) })
}

func registerPivots(s *session.Session) {
	for height, name := range []string{"base", "centre", "top"} {
		title := "Pivot to the " + name
		s.Register(session.Command{
			ID: "object.pivot." + name, Title: title, Menu: session.ObjectMenu + "/Pivot", Group: "pivot", Icon: theme.Icon("pivot"),
			Enabled: func() bool { return groupsSelected(s) },
			Run: func() {
				var ops []edit.Op
				for _, id := range s.Selection() {
					ops = append(ops, edit.SetPivot(s.State().Place, id, pivotOf(s, []string{id}, float64(height)/2)))
				}
				s.Apply(edit.New(title, ops...))
			},
		})
	}
}

// pivotOf returns the middle of what some objects draw as seen from above, at a share of its height.
func pivotOf(s *session.Session, ids []string, height float64) (pivot world.Vec3) {
	measure := drawnBounds(s)
	low, high := measure(ids[0])
	for _, id := range ids[1:] {
		ownLow, ownHigh := measure(id)
		for axis := range low {
			low[axis], high[axis] = min(low[axis], ownLow[axis]), max(high[axis], ownHigh[axis])
		}
	}
	for axis, share := range [...]float64{0.5, height, 0.5} {
		pivot[axis] = math.Round((low[axis]+share*(high[axis]-low[axis]))*1000) / 1000
	}
	return pivot
}
