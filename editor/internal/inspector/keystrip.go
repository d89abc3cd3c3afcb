package inspector

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

const (
	keyRadius, stripMargin, stripHeight = 5, 9, 46
	curvePieces                         = 64
)

type keyStripActions struct {
	choose func(key int)
	add    func(time float64)
	move   func(key int, time float64)
}

// keyStrip draws a track's curve and keys. A click chooses a key or adds one, and a drag moves one in time.
type keyStrip struct {
	widget.BaseWidget
	actions keyStripActions

	track  world.Track
	curve  [curvePieces + 1]float64
	span   float64
	chosen int
	// low and high are the values at the bottom and the top. Dragged is the time of the chosen key while it is being moved.
	low, high float64
	dragged   *float64
}

func newKeyStrip(actions keyStripActions) *keyStrip {
	s := &keyStrip{actions: actions, span: 1, high: 1}
	s.ExtendBaseWidget(s)
	return s
}

// show leaves room after the last key, so that a later one can be added.
func (s *keyStrip) show(track world.Track, at func(time float64) float64, duration float64, chosen int) {
	s.track, s.chosen, s.span = track, chosen, math.Ceil(max(1.25*duration, 2))
	s.low, s.high = at(0), at(0)
	for i := range s.curve {
		s.curve[i] = at(s.span * float64(i) / curvePieces)
	}
	for _, key := range track.Keys {
		s.low, s.high = min(s.low, key.Value), max(s.high, key.Value)
	}
	if s.low == s.high {
		s.low, s.high = s.low-1, s.high+1
	}
	s.Refresh()
}

func (s *keyStrip) AccessibleName() string { return "Keys of " + s.track.Field }

func (s *keyStrip) pointOf(time, value float64) fyne.Position {
	inner := s.Size().SubtractWidthHeight(2*stripMargin, 2*stripMargin)
	return fyne.NewPos(stripMargin+inner.Width*float32(time/s.span), stripMargin+inner.Height*float32((s.high-value)/(s.high-s.low)))
}

// timeAt rounds to twentieths of a second.
func (s *keyStrip) timeAt(x float32) float64 {
	return math.Round(20*max(float64((x-stripMargin)/(s.Size().Width-2*stripMargin)), 0)*s.span) / 20
}

func (s *keyStrip) keyAt(x float32) int {
	nearest, least := -1, float32(keyRadius+2)
	for i, key := range s.track.Keys {
		if gap := s.pointOf(key.Time, 0).X - x; max(gap, -gap) <= least {
			nearest, least = i, max(gap, -gap)
		}
	}
	return nearest
}

func (s *keyStrip) Tapped(event *fyne.PointEvent) {
	if key := s.keyAt(event.Position.X); key >= 0 {
		s.actions.choose(key)
	} else {
		s.actions.add(s.timeAt(event.Position.X))
	}
}

func (s *keyStrip) Dragged(event *fyne.DragEvent) {
	if s.dragged == nil {
		key := s.keyAt(event.Position.X - event.Dragged.DX)
		if key < 0 {
			return
		}
		s.actions.choose(key)
	}
	s.dragged = new(s.timeAt(event.Position.X))
	s.Refresh()
}

func (s *keyStrip) DragEnd() {
	if time := s.dragged; time != nil && s.chosen >= 0 {
		s.dragged = nil
		s.actions.move(s.chosen, *time)
	}
}

func (s *keyStrip) CreateRenderer() fyne.WidgetRenderer {
	plate, end := widgets.Plate(theme.Well), canvas.NewText("", theme.Muted)
	end.TextSize = theme.CaptionSize
	r := &widgets.Renderer{Widget: s, Parts: []fyne.CanvasObject{plate, end}, Min: func() fyne.Size { return fyne.NewSize(80, stripHeight) }}
	var lines [curvePieces]*canvas.Line
	for i := range lines {
		lines[i] = canvas.NewLine(theme.Violet)
		r.Parts = append(r.Parts, lines[i])
	}
	var dots []*canvas.Circle
	r.Draw = func(size fyne.Size) {
		plate.Resize(size)
		end.Text = fmt.Sprintf("%g s", s.span)
		end.Move(fyne.NewPos(size.Width-end.MinSize().Width-3, (size.Height-end.MinSize().Height)/2))
		for i, line := range lines {
			line.Position1, line.Position2 = s.pointOf(s.span*float64(i)/curvePieces, s.curve[i]), s.pointOf(s.span*float64(i+1)/curvePieces, s.curve[i+1])
		}
		for len(dots) < len(s.track.Keys) {
			dots = append(dots, canvas.NewCircle(theme.Text))
		}
		r.Parts = r.Parts[:2+curvePieces]
		for i, key := range s.track.Keys {
			if dots[i].FillColor = theme.Text; i == s.chosen {
				if dots[i].FillColor = theme.Accent; s.dragged != nil {
					key.Time = *s.dragged
				}
			}
			at := s.pointOf(key.Time, key.Value)
			widgets.Put(dots[i], at.X-keyRadius, at.Y-keyRadius, 2*keyRadius, 2*keyRadius)
			r.Parts = append(r.Parts, dots[i])
		}
	}
	return r
}
