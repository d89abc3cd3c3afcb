// Package swatch is a small picture of a recipe, with a title, to be clicked.
package swatch

import (
	"image"
	"image/color"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/material/preview"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const (
	margin     = 6
	lineHeight = 15
)

// painters leaves a core for the window.
var painters = make(chan struct{}, max(runtime.NumCPU()-1, 1))

// Swatch shows one recipe.
type Swatch struct {
	widget.BaseWidget
	// Tip, OnDoubleTapped and OnMenu may be left out.
	Tip            string
	OnDoubleTapped func()
	OnMenu         func(at fyne.Position)

	title, note string
	size        fyne.Size
	picture     *canvas.Image
	recipe      *surface.Recipe
	incoming    surface.Inputs
	// textures is the version of the drawn images in the picture.
	textures          int
	selected, hovered bool
	tapped            func()
	clicks            widgets.Clicks
}

// New returns a swatch of a width, with room for a picture of some side above two lines of text.
func New(title string, width, side float32, tapped func()) *Swatch {
	w := &Swatch{title: title, size: fyne.NewSize(width, side), tapped: tapped, picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}}
	w.ExtendBaseWidget(w)
	return w
}

// Paint draws a recipe in the background, unless it is on show already. User, which may be nil, gives the incoming surface.
func (w *Swatch) Paint(s *session.Session, recipe *surface.Recipe, wearer *world.Object) {
	incoming, textures := preview.Incoming(wearer), s.State().Library.TextureVersion()
	if recipe == w.recipe && incoming == w.incoming && (textures == w.textures || len(recipe.Images()) == 0) {
		return
	}
	w.recipe, w.incoming, w.textures = recipe, incoming, textures
	side, assets := int(w.size.Height*s.Window.Canvas().Scale()), s.State().Library
	go func() {
		// Painters take turns, so every swatch gets its rough picture before any gets its sharp one.
		for _, pixels := range []int{side / 4, side} {
			painters <- struct{}{}
			picture := drawRecipe(recipe, incoming, readableImages(recipe, assets), pixels)
			<-painters
			fyne.Do(func() {
				if w.recipe == recipe && w.incoming == incoming && w.textures == textures {
					w.picture.Image = picture
					w.picture.Refresh()
				}
			})
		}
	}()
}

func readableImages(recipe *surface.Recipe, assets *loader.Library) map[string]*image.NRGBA {
	images := map[string]*image.NRGBA{}
	for _, path := range recipe.Images() {
		if pixels, err := assets.Thumbnail(path); err == nil {
			images[path] = pixels
		}
	}
	return images
}

// Set changes the line below the title, and the outline.
func (w *Swatch) Set(note string, selected bool) {
	if note != w.note || selected != w.selected {
		w.note, w.selected = note, selected
		w.Refresh()
	}
}

// AccessibleName is the title.
func (w *Swatch) AccessibleName() string { return w.title }

// Tapped implements fyne.Tappable.
func (w *Swatch) Tapped(*fyne.PointEvent) {
	widgets.HideTip()
	if w.clicks.Double(w.title) && w.OnDoubleTapped != nil {
		w.OnDoubleTapped()
	} else {
		w.tapped()
	}
}

// open is what a double click does, or else a click.
func (w *Swatch) open() {
	if w.OnDoubleTapped != nil {
		w.OnDoubleTapped()
	} else {
		w.tapped()
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (w *Swatch) TappedSecondary(event *fyne.PointEvent) {
	if w.OnMenu != nil {
		w.OnMenu(event.AbsolutePosition)
	}
}

// MouseIn implements desktop.Hoverable.
func (w *Swatch) MouseIn(*desktop.MouseEvent) {
	w.hovered = true
	w.Refresh()
	if w.Tip != "" {
		widgets.ShowTip(w, w.Tip)
	}
}

// MouseMoved implements desktop.Hoverable.
func (*Swatch) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (w *Swatch) MouseOut() {
	w.hovered = false
	w.Refresh()
	widgets.HideTip()
}

// lines returns the two lines of text. Without a note, a long title takes both.
func (w *Swatch) lines(width float32) [2]string {
	if w.note == "" && fyne.MeasureText(w.title, theme.CaptionSize, fyne.TextStyle{}).Width > width {
		for i := len(w.title) - 1; i > 0; i-- {
			if w.title[i] == ' ' {
				return [2]string{w.title[:i], w.title[i+1:]}
			}
		}
	}
	return [2]string{w.title, w.note}
}

// CreateRenderer implements fyne.Widget.
func (w *Swatch) CreateRenderer() fyne.WidgetRenderer {
	plate, texts := widgets.Plate(theme.Well), [2]*canvas.Text{widgets.Caption(""), widgets.Caption("")}
	plate.CornerRadius, plate.StrokeWidth = 6, 1.5
	draw := func(size fyne.Size) {
		plate.StrokeColor = color.Transparent
		if w.selected {
			plate.StrokeColor = theme.Accent
		} else if w.hovered {
			plate.StrokeColor = theme.Faint
		}
		plate.Resize(size)
		plate.Refresh()
		side := w.size.Height
		widgets.Put(w.picture, float32(int(size.Width-side)/2), margin, side, side)
		for i, line := range w.lines(size.Width - margin) {
			text := texts[i]
			text.Alignment, text.Color = fyne.TextAlignCenter, theme.Text
			if i == 1 && w.note != "" {
				text.Color = theme.Muted
			}
			text.Text = widgets.Elide(line, size.Width-margin, text.TextSize, text.TextStyle)
			widgets.Put(text, 0, side+margin+2+float32(i)*lineHeight, size.Width, lineHeight)
			text.Refresh()
		}
	}
	minSize := func() fyne.Size { return w.size.AddWidthHeight(0, 2*margin+2*lineHeight) }
	return &widgets.Renderer{Widget: w, Parts: []fyne.CanvasObject{plate, w.picture, texts[0], texts[1]}, Min: minSize, Draw: draw}
}
