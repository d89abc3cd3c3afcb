package preview

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	degreesPerUnit = 0.5
	dividerReach   = 10
)

// screen shows the pictures and takes the pointer.
type screen struct {
	widget.BaseWidget
	preview *Preview
	raster  *canvas.Raster
	// after is the draft's picture. Before, when there is one, covers it left of divider, a share of the width.
	before, after *image.RGBA
	divider       float32
	// caption says what the picture is of, and message what is wrong with it.
	caption, message string
	// marker is where the surface was probed.
	marker *fyne.Position

	dragging, onDivider bool
}

func newScreen(p *Preview) *screen {
	s := &screen{preview: p, divider: 0.5}
	s.raster = canvas.NewRaster(s.compose)
	s.ExtendBaseWidget(s)
	return s
}

func (s *screen) comparing() bool {
	return !s.preview.flat() && s.before != nil && s.after != nil && s.before.Rect == s.after.Rect
}

func (s *screen) compose(width, height int) image.Image {
	switch flat := s.preview.flat(); {
	case flat && s.preview.tile.picture != nil:
		return s.preview.tile.draw(width, height)
	case flat || s.after == nil:
		blank := image.NewRGBA(image.Rect(0, 0, 1, 1))
		blank.Set(0, 0, theme.Well)
		return blank
	case !s.comparing():
		return s.after
	}
	both, left := image.NewRGBA(s.after.Rect), s.after.Rect
	copy(both.Pix, s.after.Pix)
	left.Max.X = int(float32(left.Dx()) * s.divider)
	draw.Draw(both, left, s.before, image.Point{}, draw.Src)
	return both
}

func (s *screen) AccessibleName() string { return "Preview" }

func (s *screen) Resize(size fyne.Size) {
	if size != s.Size() {
		s.BaseWidget.Resize(size)
		s.preview.moved()
	}
}

func (s *screen) nearDivider(x float32) bool {
	at := s.divider * s.Size().Width
	return s.comparing() && x > at-dividerReach && x < at+dividerReach
}

func (s *screen) Dragged(event *fyne.DragEvent) {
	if !s.dragging {
		s.dragging, s.onDivider = true, s.onDivider || s.nearDivider(event.Position.X-event.Dragged.DX)
	}
	if s.onDivider {
		s.divider = min(max(event.Position.X/s.Size().Width, 0.02), 0.98)
		s.Refresh()
		return
	}
	p := s.preview
	if p.flat() {
		p.tile.pan(event.Dragged, s.Size())
		p.moved()
		return
	}
	p.yaw -= float64(event.Dragged.DX) * degreesPerUnit
	p.pitch = min(max(p.pitch+float64(event.Dragged.DY)*degreesPerUnit, -100), 70)
	p.moved()
}

func (s *screen) DragEnd() { s.dragging, s.onDivider = false, false }

func (s *screen) Scrolled(event *fyne.ScrollEvent) {
	const step = 1.12
	p := s.preview
	factor := math.Pow(step, float64(cmp.Compare(event.Scrolled.DY, 0)))
	switch p.subject.Selected() {
	case tileSubject:
		p.tile.across = min(max(p.tile.across/factor, 0.25), 12)
	case placeSubject:
		p.zoom = min(max(p.zoom*factor, 0.02), 50)
	default:
		p.zoom = min(max(p.zoom*factor, 0.04), 3.8)
	}
	p.moved()
}

func (s *screen) Tapped(event *fyne.PointEvent) { s.preview.probe(event.Position) }

func (s *screen) MouseIn(*desktop.MouseEvent) {}
func (s *screen) MouseOut()                   {}

func (s *screen) MouseMoved(event *desktop.MouseEvent) {
	if event.Button == 0 {
		s.onDivider = s.nearDivider(event.Position.X)
	}
}

func (s *screen) Cursor() desktop.Cursor {
	if s.onDivider {
		return desktop.HResizeCursor
	}
	return desktop.CrosshairCursor
}

// tag is a line of text that can be read over any picture.
type tag struct {
	plate *canvas.Rectangle
	text  *canvas.Text
}

func newTag() tag {
	t := tag{widgets.Plate(theme.Fade(theme.Backdrop, 0xc8)), widgets.Caption("")}
	t.text.Color = theme.Text
	return t
}

// put places the tag within a width; side is 0 for the left and 1 for the right. An empty text hides it.
func (t tag) put(text string, side, y, width float32) {
	const inset, height = 6, 19
	t.plate.Hidden = text == ""
	if text = widgets.Elide(text, width-4*inset, t.text.TextSize, t.text.TextStyle); text != t.text.Text {
		t.text.Text = text
		t.text.Refresh()
	}
	taken := t.text.MinSize().Width + 2*inset
	x := inset + side*(width-2*inset-taken)
	widgets.Put(t.plate, x, y, taken, height)
	widgets.Put(t.text, x+inset, y, taken-2*inset, height)
}

func (s *screen) CreateRenderer() fyne.WidgetRenderer {
	line, ring := canvas.NewRectangle(theme.Text), &canvas.Circle{StrokeColor: theme.Accent, StrokeWidth: 2, FillColor: color.NRGBA{A: 0x60}}
	before, after, message := newTag(), newTag(), newTag()
	place := func(size fyne.Size) {
		s.raster.Resize(size)
		s.raster.Refresh()
		names := [2]string{1: s.caption}
		if line.Hidden = !s.comparing(); s.comparing() {
			names = [2]string{"Before", cmp.Or(s.caption, "After")}
		}
		widgets.Put(line, s.divider*size.Width-1, 0, 2, size.Height)
		before.put(names[0], 0, 6, size.Width)
		after.put(names[1], 1, 6, size.Width)
		message.put(s.message, 0, size.Height-25, size.Width)
		if ring.Hidden = s.marker == nil; s.marker != nil {
			widgets.Put(ring, s.marker.X-6, s.marker.Y-6, 12, 12)
		}
	}
	parts := []fyne.CanvasObject{s.raster, line, ring, before.plate, before.text, after.plate, after.text, message.plate, message.text}
	return &widgets.Renderer{Widget: s, Parts: parts, Min: func() fyne.Size { return fyne.NewSize(200, 120) }, Draw: place}
}
