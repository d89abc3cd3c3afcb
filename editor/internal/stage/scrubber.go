package stage

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
)

// scrubber poses routes and clips at a moment of play, while something that moves is selected.
type scrubber struct {
	*stage
	bar    fyne.CanvasObject
	track  *slider
	clock  *ui.Label
	period float64
	time   float64
}

func (st *stage) mountScrubber() {
	s := &scrubber{stage: st, clock: ui.NewLabel("", look.Text)}
	s.track = newSlider("Time", func(share float64) { s.seek(share * s.period) })
	rewind := ui.NewToolButton(look.Icon("undo"), "Back to the start", func() { s.seek(0) }).With(ui.Quiet)
	s.bar = floating(container.NewBorder(nil, nil, ui.Line(6, ui.NewIcon(look.Tint(look.Icon("route"), look.Violet)), rewind), ui.Sized(84, 0, s.clock), s.track))
	s.bar.Hide()
	st.AddOverlay(container.NewBorder(nil, ui.Inset(8, 8, container.NewCenter(ui.Sized(380, 0, s.bar))), nil, nil))
	st.OnChange(s.follow)
}

func (s *scrubber) follow(change session.Change) {
	period := s.selectedPeriod()
	if period == s.period && !change.Selection && !change.Place {
		return
	}
	s.period = period
	if change.Selection || change.Place {
		s.seek(0)
	} else {
		s.seek(min(s.time, period))
	}
	if s.bar.Visible() != (period > 0) {
		ui.SetVisible(s.bar, period > 0)
		s.Stage().Refresh()
	}
}

// selectedPeriod returns the seconds after which the active object's route or clip repeats, or 0 if it has neither.
func (s *scrubber) selectedPeriod() (seconds float64) {
	if !s.editing() || !s.HasSelection() {
		return 0
	}
	o := s.Place().Objects.Get(s.Selection()[len(s.Selection())-1])
	switch {
	case o == nil:
	case o.Route != nil && len(o.Route.Waypoints) > 0:
		return o.Route.Period()
	case o.Animation != nil && o.Animation.Speed > 0 && o.Model != "":
		model, _, err := s.State().Library.Model(string(o.Model))
		if err != nil {
			return 0
		}
		for _, clip := range model.Clips {
			if clip.Name == o.Animation.Clip {
				return clip.Duration / o.Animation.Speed
			}
		}
	}
	return 0
}

func (s *scrubber) seek(seconds float64) {
	if seconds != s.time {
		s.time = seconds
		s.Engine.SetRouteTime(seconds)
	}
	if s.period > 0 {
		s.track.show(seconds / s.period)
		s.clock.Set(fmt.Sprintf("%.1f / %.1f s", seconds, s.period), look.Text)
	}
}
