// Package tile is a card with a rendered picture of a world, for choosing among templates and assets.
package tile

import (
	"context"
	"image"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	margin     = 4
	lineHeight = 17
)

// Tile is a picture over a title and a note. Without a note, the title may take both lines.
type Tile struct {
	widget.BaseWidget
	// OnDoubleTapped may be nil.
	OnDoubleTapped func()

	title, note string
	// kind, which may be nil, is shown in a corner of the picture, or in its place.
	kind        fyne.Resource
	pictureSize fyne.Size
	picture     *canvas.Image
	selected    bool
	tapped      func()
	clicks      widgets.Clicks
}

// New returns a tile that has no picture yet.
func New(title, note string, pictureSize fyne.Size, tapped func()) *Tile {
	t := &Tile{}
	t.Init(t, title, note, pictureSize, tapped)
	return t
}

// Init is New for a widget that embeds the tile.
func (t *Tile) Init(outer fyne.Widget, title, note string, pictureSize fyne.Size, tapped func()) {
	t.title, t.note, t.pictureSize, t.tapped = title, note, pictureSize, tapped
	t.picture = &canvas.Image{ScaleMode: canvas.ImageScaleFastest}
	t.picture.Hide()
	t.ExtendBaseWidget(outer)
}

// painted keeps the pictures of what ships with Atelier, which a software renderer takes seconds to draw again.
var painted = map[string]*image.RGBA{}

// lastTurn is closed once the tile that asked last has been dealt with, so that tiles fill in reading order.
var lastTurn chan struct{}

// Paint gets the tile's picture in the background. Without a renderer the tile keeps its icon.
// key names a subject that never changes, and is empty for any other.
func (t *Tile) Paint(ctx context.Context, s *session.Session, key string, draw func(context.Context, image.Point) (*image.RGBA, error)) {
	if picture := painted[key]; picture != nil {
		t.show(picture)
		return
	}
	scale := s.Window.Canvas().Scale()
	earlier, turn := lastTurn, make(chan struct{})
	lastTurn = turn
	go func() {
		defer close(turn)
		if earlier != nil {
			<-earlier
		}
		if ctx.Err() != nil {
			return
		}
		if picture, err := draw(ctx, image.Pt(int(t.pictureSize.Width*scale), int(t.pictureSize.Height*scale))); err == nil {
			fyne.Do(func() {
				if key != "" {
					painted[key] = picture
				}
				t.show(picture)
			})
		}
	}()
}

func (t *Tile) show(picture *image.RGBA) { t.Set(t.title, t.kind, picture) }

// Set changes what the tile shows. The picture may be nil.
func (t *Tile) Set(title string, kind fyne.Resource, picture *image.RGBA) {
	shown, _ := t.picture.Image.(*image.RGBA)
	if title == t.title && kind == t.kind && picture == shown {
		return
	}
	t.title, t.kind, t.picture.Image = title, kind, nil
	if widgets.SetVisible(t.picture, picture != nil); picture != nil {
		t.picture.Image = picture
		t.picture.Refresh()
	}
	t.Refresh()
}

// lines returns the two lines of text. A title that is too wide breaks between words if it can.
func (t *Tile) lines(width float32) [2]string {
	first, cut := strings.CutSuffix(widgets.Elide(t.title, width, theme.TextSize, fyne.TextStyle{}), "…")
	if t.note != "" || !cut {
		return [2]string{t.title, t.note}
	}
	if gap := strings.LastIndexAny(first, " _-"); gap > 0 {
		first = first[:gap+1]
	}
	return [2]string{first, strings.TrimPrefix(t.title, first)}
}

// SetSelected outlines the tile.
func (t *Tile) SetSelected(selected bool) {
	if selected != t.selected {
		t.selected = selected
		t.Refresh()
	}
}

// AccessibleName is the title.
func (t *Tile) AccessibleName() string { return t.title }

// Tapped implements fyne.Tappable.
func (t *Tile) Tapped(*fyne.PointEvent) {
	if t.clicks.Double(t.title) && t.OnDoubleTapped != nil {
		t.OnDoubleTapped()
	} else {
		t.tapped()
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Tile) CreateRenderer() fyne.WidgetRenderer {
	plate, well, icon := widgets.Plate(theme.Header), canvas.NewRectangle(theme.Well), widgets.NewIcon(theme.Tint(theme.Icon("place"), theme.Faint))
	plate.CornerRadius, plate.StrokeWidth = 6, 2
	title, note, corner := widgets.Heading(""), widgets.Caption(""), widgets.Plate(theme.Fade(theme.Backdrop, 0xc0))
	if t.note == "" {
		title.TextStyle, note.Color, note.TextSize = fyne.TextStyle{}, title.Color, title.TextSize
	}
	draw := func(size fyne.Size) {
		plate.StrokeColor = color.Transparent
		if t.selected {
			plate.StrokeColor = theme.Accent
		}
		plate.Resize(size)
		plate.Refresh()
		width, height := t.pictureSize.Components()
		widgets.Put(well, margin, margin, width, height)
		widgets.Put(t.picture, margin, margin, width, height)
		if t.kind != nil && icon.Resource != t.kind {
			icon.Resource = t.kind
			icon.Refresh()
		}
		widgets.SetVisible(icon, t.kind != nil || !t.picture.Visible())
		if widgets.SetVisible(corner, t.kind != nil && t.picture.Visible()); corner.Visible() {
			widgets.Put(corner, margin+2, margin+2, 18, 18)
			widgets.Put(icon, margin+4, margin+4, 14, 14)
		} else {
			widgets.Put(icon, margin+width/2-12, margin+height/2-12, 24, 24)
		}
		lines := t.lines(width - 2*margin)
		for line, text := range []*canvas.Text{title, note} {
			widgets.PlaceText(text, lines[line], 2*margin, width-2*margin, lineHeight)
			text.Move(fyne.NewPos(2*margin, height+2*margin+float32(line)*lineHeight))
		}
	}
	minSize := func() fyne.Size { return t.pictureSize.AddWidthHeight(2*margin, 3*margin+2*lineHeight) }
	return &widgets.Renderer{Widget: t, Parts: []fyne.CanvasObject{plate, well, t.picture, corner, icon, title, note}, Min: minSize, Draw: draw}
}
