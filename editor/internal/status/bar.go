// Package status reports on the editor's condition: the status bar, the budgets, the problems list, and the notice
// that takes the viewport's place when there are no pictures.
package status

import (
	"fmt"
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// frameTimeRest is how long one frame time stays up, so that it can be read.
const frameTimeRest = 400 * time.Millisecond

// Bar returns the status bar.
func Bar(s *session.Session) fyne.CanvasObject {
	renderer, simulation := newIndicator(), newIndicator()
	adapter, frame := widgets.NewLabel("", theme.Muted).Small(), widgets.NewLabel("", theme.Muted).Small()
	var frameShown time.Time
	s.OnChange(func(session.Change) {
		gpu, run := s.State().Graphics, s.State().Play
		renderer.set(describeGraphics(gpu, s.Loading()))
		simulation.set("Simulation "+run.Phase.String(), playColors[run.Phase])
		adapter.Set(gpu.Adapter, theme.Muted)
		if gpu.FrameTime > 0 && time.Since(frameShown) > frameTimeRest {
			frameShown = time.Now()
			frame.Set(describeFrameTime(gpu.FrameTime), theme.Muted)
		}
	})
	left := widgets.Line(14, renderer.view, simulation.view, widgets.Sized(106, 0, frame))
	return widgets.Inset(1, 8, container.NewBorder(nil, nil, left, budgetSummary(s), adapter))
}

func describeFrameTime(took time.Duration) string {
	if took >= 100*time.Millisecond {
		return fmt.Sprintf("%d ms a frame", took.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms a frame", took.Seconds()*1000)
}

var playColors = map[play.Phase]color.NRGBA{
	play.Stopped: theme.Faint, play.Starting: theme.Warn, play.Running: theme.Good, play.Paused: theme.Cool,
	play.Recovering: theme.Warn, play.Recovered: theme.Cool, play.Failed: theme.Bad,
}

func describeGraphics(g graphics.State, loading bool) (string, color.NRGBA) {
	text := "Renderer " + g.Status.String()
	switch {
	case loading:
		return "Renderer loading", theme.Warn
	case g.Status == graphics.Ready && g.Building:
		return "Renderer building", theme.Warn
	case g.Status == graphics.Ready:
		return text, theme.Good
	case g.Status == graphics.Starting || g.Status == graphics.Recovering:
		return text, theme.Warn
	}
	return text, theme.Bad
}

// indicator is a coloured dot beside a worker's status.
type indicator struct {
	dot   *canvas.Rectangle
	label *widgets.Label
	view  fyne.CanvasObject
}

func newIndicator() indicator {
	i := indicator{dot: widgets.Plate(theme.Faint), label: widgets.NewLabel("", theme.Muted).Small()}
	i.dot.SetMinSize(fyne.NewSquareSize(2 * theme.Radius))
	i.view = widgets.Line(6, container.NewCenter(i.dot), widgets.Sized(114, 0, i.label))
	return i
}

func (i indicator) set(text string, c color.NRGBA) {
	i.label.Set(text, theme.Muted)
	widgets.Fill(i.dot, c)
}
