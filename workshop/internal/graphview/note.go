package graphview

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
)

const (
	noteInset = 9
	noteLine  = 16
)

// caption is the text of a frame or note, whose box belongs to the backdrop.
type caption struct {
	note        draft.Note
	zoom, scale float64
	lettering   lettering
}

func (c *caption) appendTo(objects []fyne.CanvasObject, note draft.Note, view camera, colors *palette) []fyne.CanvasObject {
	if note != c.note || view.zoom != c.zoom || view.scale != c.scale {
		c.note, c.zoom, c.scale = note, view.zoom, view.scale
		c.lettering.reset(view.zoom, view.scale)
		c.write(colors)
		c.lettering.put(note.At.Times(view.density()).Rounded(), view.scale)
	}
	return c.lettering.appendTo(objects)
}

func (c *caption) write(colors *palette) {
	width := c.note.Size[0] - 2*noteInset
	line := geom.Rect{Min: geom.Point{noteInset, 0}, Max: geom.Point{noteInset + width, draft.FrameTitleHeight}}
	if c.note.Frame {
		style := textStyle{size: 13, least: leastTitle, bold: true, color: colors.muted, object: true}
		c.lettering.write(wrap(c.note.Text, width, style, c.zoom, 1)[0], line, style)
		return
	}
	style := textStyle{size: 12, color: colors.text, object: true}
	if style.size*c.zoom*c.scale < leastText/2 {
		return
	}
	line.Min[1], line.Max[1] = noteInset-2, noteInset-2+noteLine
	for _, text := range wrap(c.note.Text, width, style, c.zoom, max(int((c.note.Size[1]-noteInset)/noteLine), 1)) {
		c.lettering.write(text, line, style)
		line = line.Moved(geom.Point{0, noteLine})
	}
}
