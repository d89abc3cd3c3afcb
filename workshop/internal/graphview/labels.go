package graphview

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// The measures of a label, in Fyne's units whatever the zoom.
const (
	labelText    = 9.5
	labelHeight  = 12
	labelInset   = 2
	longestLabel = 120
)

// labelled reports whether cards are too small for their names, which then lie over them as on a map.
func labelled(zoom float64) bool { return zoom < 0.45 }

// label is a card's name at a fixed size.
type label struct {
	title   string
	back    color.NRGBA
	scale   float64
	picture *image.RGBA
}

// labelStamps places as many labels as fit without covering each other, the most telling first. The card under
// the pointer always has one.
func (v *View) labelStamps() []stamp {
	if !labelled(v.camera.zoom) {
		return nil
	}
	cards := slices.Clone(v.stack)
	slices.SortStableFunc(cards, func(a, b *card) int { return cmp.Compare(b.prominence(), a.prominence()) })
	var placed, hovered []stamp
	for _, c := range cards {
		choices := v.labelChoices(c)
		free := slices.IndexFunc(choices, func(s stamp) bool {
			area := s.bounds()
			return !slices.ContainsFunc(placed, func(other stamp) bool { return other.bounds().Overlaps(area) })
		})
		if free >= 0 {
			placed = append(placed, choices[free])
		} else if c.id == v.marks.hover.item {
			hovered = choices[:min(len(choices), 1)]
		}
		c.labelShown = free >= 0 || c.id == v.marks.hover.item
	}
	return append(placed, hovered...)
}

// prominence ranks the cards for a label. A name that its author chose says more than that of an operation.
func (c *card) prominence() int {
	w := &c.wanted
	return -slices.Index([]bool{w.selected, w.solo, w.isError, w.isOutput, w.kind != "" && !w.unused, !w.unused, true}, true)
}

// labelChoices returns a card's label on its header, and then lower down on it.
func (v *View) labelChoices(c *card) []stamp {
	picture := v.labelOf(c)
	if picture == nil {
		return nil
	}
	area, size := raster.Pixels(c.rect().Times(v.camera.density())), picture.Rect.Size()
	at := image.Pt((area.Min.X+area.Max.X-size.X)/2, area.Min.Y-size.Y/3)
	choices := []stamp{{picture, at}}
	for at.Y += size.Y + 1; at.Y+size.Y/2 <= area.Max.Y; at.Y += size.Y + 1 {
		choices = append(choices, stamp{picture, at})
	}
	return choices
}

func (v *View) labelOf(c *card) *image.RGBA {
	ink, back, scale := color.NRGBA{R: 255, G: 255, B: 255, A: 255}, shades.Blend(c.wanted.header, color.Black, 0.15), v.camera.scale
	switch {
	case c.wanted.selected:
		ink, back = v.palette.ground, v.palette.accent
	case c.wanted.isError:
		back = shades.Blend(v.palette.bad, color.Black, 0.35)
	case c.wanted.unused:
		ink, back = v.palette.muted, v.palette.edge
	}
	if l := c.label; l.title == c.wanted.title && l.back == back && l.scale == scale {
		return l.picture
	}
	c.label = label{title: c.wanted.title, back: back, scale: scale}
	if mask := v.typesetter.set(widgets.Elide(c.wanted.title, longestLabel, labelText, fyne.TextStyle{}), labelText*scale, false); mask != nil {
		size := geom.Point{float64(mask.Rect.Dx()) + 2*labelInset*scale, labelHeight * scale}.Rounded()
		c.label.picture = image.NewRGBA(image.Rectangle{Max: pixelOf(size)})
		raster.Fill(c.label.picture, geom.Rect{Max: size}, 3*scale, back)
		imprint{mask, pixelOf(geom.Point{labelInset * scale, size[1] / 2}), ink}.drawOn(c.label.picture)
	}
	return c.label.picture
}
