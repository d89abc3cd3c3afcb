package viewport

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

// layers is a viewport's renderer: the frame, a small raster for each figure, the marquee and the caption.
// A figure that only moves keeps its texture, and one that stays put causes no repaint.
type layers struct {
	v       *Viewport
	picture *canvas.Raster
	sprites []*sprite
	marquee *canvas.Rectangle
	plate   *canvas.Rectangle
	caption *canvas.Text
	// repaint is refreshed to have the window repainted. Refreshing the widget would drop every texture in it.
	repaint      *canvas.Rectangle
	objects      []fyne.CanvasObject
	rasterizer   overlay.Rasterizer
	shownCaption tools.Caption
}

type sprite struct {
	*canvas.Raster
	figure overlay.Figure
	pixels *image.RGBA
	scale  float64
}

func newLayers(v *Viewport) *layers {
	blank := image.NewRGBA(image.Rect(0, 0, 1, 1))
	blank.Set(0, 0, overlay.Ink)
	l := &layers{
		v:       v,
		repaint: &canvas.Rectangle{},
		marquee: &canvas.Rectangle{FillColor: overlay.Fade(overlay.Amber, 0.15), StrokeColor: overlay.Amber, StrokeWidth: 1},
		plate:   &canvas.Rectangle{FillColor: overlay.Fade(overlay.Ink, 0.85), CornerRadius: 4},
		caption: canvas.NewText("", overlay.White),
	}
	l.picture = canvas.NewRaster(func(int, int) image.Image {
		// Fyne tells no widget that its window has moved to a screen of another density, but it does repaint.
		if l.density() != v.scale {
			go fyne.Do(l.Refresh)
		}
		if v.frame.Image == nil {
			return blank
		}
		return v.frame.Image
	})
	l.objects = []fyne.CanvasObject{l.picture, l.repaint}
	return l
}

func (l *layers) Objects() []fyne.CanvasObject { return l.objects }
func (*layers) MinSize() fyne.Size             { return fyne.NewSquareSize(64) }
func (*layers) Destroy()                       {}
func (l *layers) Refresh()                     { l.Layout(l.v.Size()) }

func (l *layers) Layout(size fyne.Size) {
	l.picture.Resize(size)
	l.v.scale = l.density()
	l.v.refresh()
}

// density returns the pixels in a unit, counting those that a Retina screen adds to the canvas's scale.
func (l *layers) density() float64 {
	const span = 1000
	c := fyne.CurrentApp().Driver().CanvasForObject(l.v)
	if c == nil {
		return l.v.scale
	}
	pixels, _ := c.PixelCoordinateForPosition(fyne.NewPos(span, 0))
	return float64(pixels) / span
}

func (l *layers) drawOverlay() {
	shown := l.v.tools.Overlay()
	figures, caption := shown.Figures, shown.Caption
	spare := l.sprites
	l.sprites = make([]*sprite, len(figures))
	objects := []fyne.CanvasObject{l.picture, l.repaint}
	for i, figure := range figures {
		if at := slices.IndexFunc(spare, func(s *sprite) bool { return s.scale == l.v.scale && s.figure.Alike(figure) }); at >= 0 {
			l.sprites[i] = spare[at]
			spare = slices.Delete(spare, at, at+1)
		}
	}
	for i, figure := range figures {
		if l.sprites[i] == nil {
			if len(spare) == 0 {
				spare = append(spare, newSprite())
			}
			l.sprites[i], spare = spare[0], spare[1:]
			l.paint(l.sprites[i], figure)
		}
		if s := l.sprites[i]; !s.pixels.Rect.Empty() {
			corner := figure.At.Mul(s.scale)
			s.Move(position(mgl64.Vec2{math.Round(corner[0]) + float64(s.pixels.Rect.Min.X), math.Round(corner[1]) + float64(s.pixels.Rect.Min.Y)}.Mul(1 / s.scale)))
			objects = append(objects, s.Raster)
		}
	}
	if area := shown.Marquee; area != nil {
		l.marquee.Move(position(area.Low))
		l.marquee.Resize(fyne.NewSize(float32(area.High[0]-area.Low[0]), float32(area.High[1]-area.Low[1])))
		objects = append(objects, l.marquee)
	}
	if caption.Text != "" {
		l.showCaption(caption)
		objects = append(objects, l.plate, l.caption)
	}
	if !slices.Equal(objects, l.objects) {
		l.objects = objects
		l.repaint.Refresh()
	}
}

func newSprite() *sprite {
	s := &sprite{}
	s.Raster = canvas.NewRaster(func(int, int) image.Image {
		// Fyne takes an image to begin at the origin.
		return &image.RGBA{Pix: s.pixels.Pix, Stride: s.pixels.Stride, Rect: image.Rectangle{Max: s.pixels.Rect.Size()}}
	})
	s.ScaleMode = canvas.ImageScalePixels
	return s
}

func (l *layers) paint(s *sprite, figure overlay.Figure) {
	// A small figure is painted whole, so that it can move. A large one is cut to the viewport.
	const whole = 128
	scale, size := l.v.scale, l.v.Size()
	seen := image.Rect(0, 0, int(float64(size.Width)*scale), int(float64(size.Height)*scale)).Sub(image.Pt(int(figure.At[0]*scale), int(figure.At[1]*scale)))
	s.figure, s.scale = figure, scale
	s.pixels = l.rasterizer.Draw(figure, scale, seen.Union(image.Rectangle{}.Inset(-int(whole*scale))))
	s.Resize(fyne.NewSize(float32(float64(s.pixels.Rect.Dx())/scale), float32(float64(s.pixels.Rect.Dy())/scale)))
	s.Refresh()
}

func (l *layers) showCaption(caption tools.Caption) {
	if caption == l.shownCaption {
		return
	}
	var ink color.Color = overlay.White
	if caption.Warning {
		ink = theme.Color(theme.ColorNameError)
	}
	if caption.Text != l.shownCaption.Text {
		l.caption.Text, l.caption.Color, l.caption.TextSize = caption.Text, ink, theme.TextSize()
		l.caption.Refresh()
	}
	l.shownCaption = caption
	padding, text, room := fyne.NewSize(7, 3), l.caption.MinSize(), l.v.Size()
	size := text.Add(padding).Add(padding)
	at := position(caption.At).AddXY(16, 18)
	at = fyne.NewPos(max(min(at.X, room.Width-size.Width-4), 4), max(min(at.Y, room.Height-size.Height-4), 4))
	l.plate.Resize(size)
	l.plate.Move(at)
	l.caption.Resize(text)
	l.caption.Move(at.Add(padding))
}
