// Package tile is a card with a rendered picture of a world, for choosing among templates and arrangements.
package tile

import (
	"context"
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

const (
	margin     = 4
	lineHeight = 17
)

// Tile is a picture over a title and a note.
type Tile struct {
	widget.BaseWidget
	// OnDoubleTapped may be nil.
	OnDoubleTapped func()

	title, note string
	pictureSize fyne.Size
	picture     *canvas.Image
	selected    bool
	tapped      func()
	clicks      widgets.Clicks
}

// New returns a tile that has no picture yet.
func New(title, note string, pictureSize fyne.Size, tapped func()) *Tile {
	t := &Tile{title: title, note: note, pictureSize: pictureSize, tapped: tapped, picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}}
	t.picture.Hide()
	t.ExtendBaseWidget(t)
	return t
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

func (t *Tile) show(picture *image.RGBA) {
	t.picture.Image = picture
	t.picture.Show()
	t.picture.Refresh()
}

// Compose returns the scene of a world's first place, and a view of all of it. It may read models from the disk.
func Compose(e *engine.Engine, w *world.World, size image.Point) (*presentation.Scene, presentation.View, error) {
	assets := e.State().Library
	scene, err := projection.New(assets).Project(projection.Input{World: w, ShowHidden: true})
	if err != nil {
		return nil, presentation.View{}, err
	}
	camera := projection.DefaultCamera(scene, w.StartPlace(), assets, float64(size.X)/float64(size.Y))
	return scene, presentation.View{Camera: camera, Width: size.X, Height: size.Y, Samples: 4}, nil
}

// Snapshot draws what Compose returns, and waits for the picture.
func Snapshot(ctx context.Context, e *engine.Engine, w *world.World, size image.Point) (*image.RGBA, error) {
	scene, view, err := Compose(e, w, size)
	if err != nil {
		return nil, err
	}
	return e.Graphics.Snapshot(ctx, scene, view)
}

// SetSelected outlines the tile.
func (t *Tile) SetSelected(selected bool) {
	t.selected = selected
	t.Refresh()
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
	title, note := widgets.Heading(""), widgets.Caption("")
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
		widgets.Put(icon, margin+width/2-12, margin+height/2-12, 24, 24)
		for line, text := range []*canvas.Text{title, note} {
			widgets.PlaceText(text, []string{t.title, t.note}[line], 2*margin, width-2*margin, lineHeight)
			text.Move(fyne.NewPos(2*margin, height+2*margin+float32(line)*lineHeight))
		}
	}
	minSize := func() fyne.Size { return t.pictureSize.AddWidthHeight(2*margin, 3*margin+2*lineHeight) }
	return &widgets.Renderer{Widget: t, Parts: []fyne.CanvasObject{plate, well, icon, t.picture, title, note}, Min: minSize, Draw: draw}
}
