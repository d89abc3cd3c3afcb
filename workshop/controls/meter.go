package controls

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/shades"
)

const (
	meterBarHeight = 3
	meterGap       = 2
	nearlyFull     = 0.85
)

// Meter shows how much of a budget is used. It turns amber when nearly full and red when over.
type Meter struct {
	widget.BaseWidget
	label       string
	used, limit int
}

// NewMeter returns an empty meter.
func NewMeter(label string) *Meter {
	m := &Meter{label: label}
	m.ExtendBaseWidget(m)
	return m
}

// Set shows that used of limit are taken.
func (m *Meter) Set(used, limit int) {
	if used != m.used || limit != m.limit {
		m.used, m.limit = used, limit
		m.Refresh()
	}
}

func (m *Meter) fraction() float32 { return min(float32(m.used)/float32(max(m.limit, 1)), 1) }

// CreateRenderer implements fyne.Widget.
func (m *Meter) CreateRenderer() fyne.WidgetRenderer {
	r := &meterRenderer{meter: m}
	r.Refresh()
	return r
}

type meterRenderer struct {
	meter        *Meter
	label, count canvas.Text
	track, bar   canvas.Rectangle
}

func (r *meterRenderer) Destroy() {}

func (r *meterRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{&r.track, &r.bar, &r.label, &r.count}
}

func (r *meterRenderer) MinSize() fyne.Size {
	label, count := r.label.MinSize(), r.count.MinSize()
	return fyne.NewSize(label.Width+fieldInset+count.Width, label.Height+meterGap+meterBarHeight)
}

func (r *meterRenderer) Layout(size fyne.Size) {
	needed := r.MinSize().Height
	top, line := (size.Height-needed)/2, needed-meterGap-meterBarHeight
	widgets.Put(&r.label, 0, top, size.Width, line)
	widgets.Put(&r.count, 0, top, size.Width, line)
	widgets.Put(&r.track, 0, top+line+meterGap, size.Width, meterBarHeight)
	widgets.Put(&r.bar, 0, top+line+meterGap, size.Width*r.meter.fraction(), meterBarHeight)
}

func (r *meterRenderer) Refresh() {
	m := r.meter
	ink := theme.ColorForWidget(theme.ColorNameForeground, m)
	size := theme.SizeForWidget(theme.SizeNameCaptionText, m)
	r.label.Text, r.label.Color, r.label.TextSize = m.label, shades.Fade(ink, 0.65), size
	r.count.Text, r.count.Color, r.count.TextSize = fmt.Sprintf("%d / %d", m.used, m.limit), ink, size
	r.count.Alignment = fyne.TextAlignTrailing
	r.track.FillColor, r.track.CornerRadius = shades.Fade(ink, 0.12), meterBarHeight/2.0
	r.bar.FillColor, r.bar.CornerRadius = theme.ColorForWidget(theme.ColorNamePrimary, m), meterBarHeight/2.0
	switch {
	case m.used > m.limit:
		r.bar.FillColor = theme.ColorForWidget(theme.ColorNameError, m)
		r.count.Color = r.bar.FillColor
	case m.fraction() >= nearlyFull:
		r.bar.FillColor = theme.ColorForWidget(theme.ColorNameWarning, m)
	}
	r.bar.Hidden = m.used == 0
	r.Layout(m.Size())
	canvas.Refresh(m)
}
