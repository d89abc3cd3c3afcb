package qa

import (
	"image/color"
	"math"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	timelineHeight = 38
	trackTop       = 15
	trackHeight    = 20
	trackMargin    = 6
	// leastSpan is how many ticks the ruler starts with. It doubles when they run out, so marks mostly stay put.
	leastSpan  = 300
	rulerParts = 5
)

// ruler maps ticks to distances along the timeline.
type ruler struct {
	first, span uint64
	width       float32
}

func rulerFor(first, last uint64, width float32) ruler {
	r := ruler{first: first, span: leastSpan, width: width}
	for r.span < last-first {
		r.span *= 2
	}
	return r
}

func (r ruler) x(tick uint64) float32 {
	return trackMargin + float32(max(tick, r.first)-r.first)/float32(r.span)*(r.width-2*trackMargin)
}

func (r ruler) tick(x float32) uint64 {
	share := min(max((x-trackMargin)/max(r.width-2*trackMargin, 1), 0), 1)
	return r.first + uint64(math.Round(float64(share)*float64(r.span)))
}

// mark is an event, or an armed fault, on the track.
type mark struct {
	x, top, height float32
	ink            color.NRGBA
}

// marks places what has happened up to the last tick. Those that would be drawn alike are given once.
func (r ruler) marks(qa engine.QA) (marks []mark) {
	placed := map[mark]bool{}
	add := func(tick uint64, top, height float32, ink color.NRGBA) {
		if m := (mark{float32(int(r.x(tick))), trackTop + top, height, ink}); !placed[m] {
			placed[m], marks = true, append(marks, m)
		}
	}
	for _, event := range qa.Timeline {
		switch ink := eventLooks[event.Kind].ink; {
		case event.Tick > qa.LastTick || event.Kind == shared.RewindEvent:
		case event.Kind == shared.FaultEvent:
			add(event.Tick, 0, trackHeight/2, ink)
		case event.Kind == shared.CheckpointEvent:
			add(event.Tick, trackHeight*3/4, trackHeight/4, ink)
		default:
			add(event.Tick, trackHeight/2, trackHeight/2, ink)
		}
	}
	for _, armed := range qa.Armed {
		if armed.Tick != nil && *armed.Tick <= r.first+r.span {
			add(*armed.Tick, 0, trackHeight/2, theme.Warn)
		}
	}
	return marks
}

// timeline shows a play's ticks and events. Clicking or dragging it rewinds.
type timeline struct {
	widget.BaseWidget
	rewind func(tick uint64)

	qa   engine.QA
	now  uint64
	live bool
	// held is the tick under the pointer during a drag, which the simulation follows as fast as it can.
	held *uint64
}

func newTimeline(rewind func(tick uint64)) *timeline {
	t := &timeline{rewind: rewind}
	t.ExtendBaseWidget(t)
	return t
}

func (t *timeline) show(qa engine.QA, now uint64, live bool) {
	t.qa, t.now, t.live = qa, now, live
	t.Refresh()
}

func (t *timeline) ruler() ruler { return rulerFor(t.qa.FirstTick, t.qa.LastTick, t.Size().Width) }

func (t *timeline) seek(tick uint64) {
	if t.live {
		t.rewind(min(tick, t.qa.LastTick))
	}
}

func (*timeline) AccessibleName() string { return "Timeline" }

func (t *timeline) Cursor() desktop.Cursor {
	if t.live {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}

func (t *timeline) Tapped(event *fyne.PointEvent) { t.seek(t.ruler().tick(event.Position.X)) }

func (t *timeline) Dragged(event *fyne.DragEvent) {
	if tick := min(t.ruler().tick(event.Position.X), t.qa.LastTick); t.live && (t.held == nil || *t.held != tick) {
		t.held = &tick
		t.seek(tick)
		t.Refresh()
	}
}

func (t *timeline) DragEnd() {
	t.held = nil
	t.Refresh()
}

func (t *timeline) CreateRenderer() fyne.WidgetRenderer {
	track, recorded, played := widgets.Plate(theme.Well), canvas.NewRectangle(theme.Header), canvas.NewRectangle(theme.Raised)
	head, numbers, marks := widgets.Plate(theme.Accent), container.NewWithoutLayout(), container.NewWithoutLayout()
	head.CornerRadius = 1
	var numbered ruler
	draw := func(size fyne.Size) {
		r, now := t.ruler(), t.now
		if t.held != nil {
			now = *t.held
		}
		widgets.Put(track, 0, trackTop, size.Width, trackHeight)
		widgets.Put(recorded, trackMargin, trackTop, r.x(t.qa.LastTick)-trackMargin, trackHeight)
		widgets.Put(played, trackMargin, trackTop, r.x(now)-trackMargin, trackHeight)
		widgets.Put(head, r.x(now)-1, trackTop-2, 2, trackHeight+4)
		widgets.SetVisible(head, t.live)
		if r != numbered {
			numbered, numbers.Objects = r, r.numbers()
			widgets.Repaint()
		}
		drawMarks(marks, r.marks(t.qa))
	}
	return &widgets.Renderer{
		Widget: t, Parts: []fyne.CanvasObject{track, recorded, played, numbers, head, marks},
		Min: func() fyne.Size { return fyne.NewSize(120, timelineHeight) }, Draw: draw,
	}
}

func (r ruler) numbers() (texts []fyne.CanvasObject) {
	for part := range uint64(rulerParts) {
		tick := r.first + r.span/rulerParts*part
		text := &canvas.Text{Text: strconv.FormatUint(tick, 10), Color: theme.Faint, TextSize: 10}
		size := text.MinSize()
		widgets.Put(text, max(r.x(tick)-size.Width/2, 0), 0, size.Width, size.Height)
		texts = append(texts, text)
	}
	return texts
}

func drawMarks(sheet *fyne.Container, marks []mark) {
	for len(sheet.Objects) < len(marks) {
		sheet.Objects = append(sheet.Objects, canvas.NewRectangle(color.Transparent))
	}
	sheet.Objects = sheet.Objects[:len(marks)]
	for i, m := range marks {
		bar := sheet.Objects[i].(*canvas.Rectangle)
		widgets.Fill(bar, m.ink)
		widgets.Put(bar, m.x-1, m.top, 3, m.height)
	}
}
