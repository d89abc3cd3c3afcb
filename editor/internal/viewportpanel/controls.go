package viewportpanel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// shield is a card over the viewport that keeps the pointer from reaching it.
type shield struct {
	widget.BaseWidget
	content fyne.CanvasObject
}

func floating(content fyne.CanvasObject) fyne.CanvasObject {
	s := &shield{content: widgets.Card(theme.Fade(theme.Panel, 0xf0), theme.Line, widgets.Inset(8, 10, content))}
	s.ExtendBaseWidget(s)
	return s
}

func (s *shield) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.content) }
func (*shield) MouseDown(*desktop.MouseEvent)         {}
func (*shield) MouseUp(*desktop.MouseEvent)           {}
func (*shield) MouseIn(*desktop.MouseEvent)           {}
func (*shield) MouseMoved(*desktop.MouseEvent)        {}
func (*shield) MouseOut()                             {}

// slider sets a share from 0 to 1. Unlike Fyne's own, it is compact and never takes the keyboard.
type slider struct {
	widget.BaseWidget
	name    string
	share   float64
	changed func(share float64)
}

const knobRadius = 6

func newSlider(name string, changed func(share float64)) *slider {
	s := &slider{name: name, changed: changed}
	s.ExtendBaseWidget(s)
	return s
}

// show moves the knob without calling changed.
func (s *slider) show(share float64) {
	if share = min(max(share, 0), 1); share != s.share {
		s.share = share
		s.Refresh()
	}
}

func (s *slider) AccessibleName() string { return s.name + " slider" }

func (s *slider) Tapped(event *fyne.PointEvent) {
	s.show(float64((event.Position.X - knobRadius) / (s.Size().Width - 2*knobRadius)))
	s.changed(s.share)
}

func (s *slider) Dragged(event *fyne.DragEvent) { s.Tapped(&event.PointEvent) }
func (*slider) DragEnd()                        {}

func (s *slider) CreateRenderer() fyne.WidgetRenderer {
	track, filled, knob := widgets.Plate(theme.Raised), widgets.Plate(theme.Accent), canvas.NewCircle(theme.Text)
	return &widgets.Renderer{
		Widget: s, Parts: []fyne.CanvasObject{track, filled, knob},
		Min: func() fyne.Size { return fyne.NewSize(60, 20) },
		Draw: func(size fyne.Size) {
			length, middle := size.Width-2*knobRadius, size.Height/2
			at := length * float32(s.share)
			widgets.Put(track, knobRadius, middle-2, length, 4)
			widgets.Put(filled, knobRadius, middle-2, at, 4)
			widgets.Put(knob, at, middle-knobRadius, 2*knobRadius, 2*knobRadius)
		},
	}
}
