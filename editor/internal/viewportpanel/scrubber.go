package viewportpanel

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// scrubber poses routes, timelines and clips at a moment of play, while something that moves is selected.
type scrubber struct {
	*panel
	bar    fyne.CanvasObject
	track  *slider
	clock  *widgets.Label
	period float64
	time   float64
}

func (vp *panel) mountScrubber() {
	s := &scrubber{panel: vp, clock: widgets.NewLabel("", theme.Text)}
	s.track = newSlider("Time", func(share float64) { s.seek(share * s.period) })
	rewind := widgets.NewToolButton(theme.Icon("undo"), "Back to the start", func() { s.seek(0) }).With(widgets.Quiet)
	s.bar = floating(container.NewBorder(nil, nil, widgets.Line(6, widgets.NewIcon(theme.Tint(theme.Icon("route"), theme.Violet)), rewind), widgets.Sized(84, 0, s.clock), s.track))
	s.bar.Hide()
	vp.addAtFoot(380, s.bar)
	vp.OnChange(s.follow)
	vp.SeekPreview = s.seek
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
		widgets.SetVisible(s.bar, period > 0)
		s.ViewportArea().Refresh()
	}
}

// selectedPeriod returns the seconds after which the active object's timeline, route or clip repeats, or 0 if it has none.
func (s *scrubber) selectedPeriod() (seconds float64) {
	if !s.editing() || !s.HasSelection() {
		return 0
	}
	o := s.Place().Objects.Get(s.Selection()[len(s.Selection())-1])
	switch {
	case o == nil:
	case o.Timeline != nil:
		return o.Timeline.Duration()
	case o.IsPlatform() && o.Route.Spline != "":
		if track := s.Place().Objects.Get(o.Route.Spline); track != nil && track.Spline != nil {
			_, traced := layout.Route(o.Route, track.Spline, layout.NewFrame(s.Place().WorldMatrix(track.ID), s.Place().Terrain, track.Spline.FollowGround))
			return traced.Period()
		}
	case o.IsPlatform() && len(o.Route.Waypoints) > 0:
		return o.Route.Period()
	case o.Animation != nil && o.Animation.Speed > 0 && o.Model != "":
		if a, err := animate.Object(o, s.State().Library); err == nil {
			return a.Duration(a.Gaits[rig.Idle]) / o.Animation.Speed
		}
	}
	return 0
}

func (s *scrubber) seek(seconds float64) {
	if seconds != s.time {
		s.time = seconds
		s.Document.SetRouteTime(seconds)
	}
	if s.period > 0 {
		s.track.show(seconds / s.period)
		s.clock.Set(fmt.Sprintf("%.1f / %.1f s", seconds, s.period), theme.Text)
	}
}
