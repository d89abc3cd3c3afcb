package codeedit

import (
	"math"
	"strconv"

	"fyne.io/fyne/v2"
)

const (
	textSize       = 12
	lineHeight     = 17
	padding        = 8
	tabColumns     = 4
	scrollBarWidth = 12
)

var monospace = fyne.TextStyle{Monospace: true}

// metrics knows how wide characters are. Those beyond ASCII may come from another font.
type metrics struct {
	column float32
	others map[rune]float32
}

func newMetrics() metrics {
	const sample = "MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM"
	return metrics{fyne.MeasureText(sample, textSize, monospace).Width / float32(len(sample)), map[rune]float32{}}
}

// after returns where a character that begins at x ends.
func (m metrics) after(x float32, r rune) float32 {
	switch {
	case r == '\t':
		stop := m.column * tabColumns
		return float32(int((x+m.column/2)/stop)+1) * stop
	case r <= '~':
		return x + m.column
	}
	width, known := m.others[r]
	if !known {
		width = fyne.MeasureText(string(r), textSize, monospace).Width
		m.others[r] = width
	}
	return x + width
}

func (e *Editor) rows() int { return int(e.Size().Height / lineHeight) }

// gutter is the room for the line numbers.
func (e *Editor) gutter() float32 {
	return float32(int(float32(max(len(strconv.Itoa(len(e.buffer.starts))), 2))*e.metrics.column)) + 3*padding
}

// xOf returns how far along its line an offset lies.
func (e *Editor) xOf(offset int) (x float32) {
	for _, r := range e.buffer.text[e.buffer.lineStart(offset):offset] {
		x = e.metrics.after(x, r)
	}
	return x
}

// pointOf returns the top left of the character at an offset, in the widget.
func (e *Editor) pointOf(offset int) fyne.Position {
	return fyne.NewPos(e.gutter()+e.xOf(offset), float32(e.buffer.lineAt(offset))*lineHeight).Subtract(e.buffer.scroll)
}

// offsetIn returns the offset nearest to a distance along a line. Beyond the lines it is an end of the text.
func (e *Editor) offsetIn(line int, wanted float32) int {
	b, x := e.buffer, float32(0)
	switch {
	case line < 0:
		return 0
	case line >= len(b.starts):
		return len(b.text)
	}
	for i, r := range b.line(line) {
		next := e.metrics.after(x, r)
		if wanted < (x+next)/2 {
			return b.starts[line] + i
		}
		x = next
	}
	return b.lineEnd(b.starts[line])
}

func (e *Editor) offsetAt(point fyne.Position) int {
	point = point.Add(e.buffer.scroll)
	return e.offsetIn(int(math.Floor(float64(point.Y/lineHeight))), point.X-e.gutter())
}

// linesInView returns the first line in view, and the one after the last.
func (e *Editor) linesInView() (first, end int) {
	first = int(e.buffer.scroll.Y / lineHeight)
	return first, min(first+e.rows()+2, len(e.buffer.starts))
}

// furthestScroll leaves a little room below the last line.
func (e *Editor) furthestScroll() float32 {
	return max(float32(len(e.buffer.starts)+2)*lineHeight-e.Size().Height, 0)
}

// settleScroll brings the cursor into view if that was asked for, and keeps the view on the text.
func (e *Editor) settleScroll() {
	b, size := e.buffer, e.Size()
	room := size.Width - e.gutter() - scrollBarWidth - 2*padding
	if e.revealing != stay && size.Height >= lineHeight && room > 0 {
		x, y := e.xOf(b.cursor), float32(b.lineAt(b.cursor))*lineHeight
		if e.revealing == centred && (y < b.scroll.Y || y+lineHeight > b.scroll.Y+size.Height) {
			b.scroll.Y = y - size.Height/2
		}
		b.scroll = fyne.NewPos(min(max(b.scroll.X, x-room), x-room/4), min(max(b.scroll.Y, y+lineHeight-size.Height), y))
		e.revealing = stay
	}
	b.scroll.Y = float32(int(max(min(b.scroll.Y, e.furthestScroll()), 0)))
	var widest float32
	for line, end := e.linesInView(); line < end && b.scroll.X > 0; line++ {
		widest = max(widest, e.xOf(b.lineEnd(b.starts[line])))
	}
	b.scroll.X = float32(int(max(min(b.scroll.X, widest-room), 0)))
}

// thumb returns the top and the length of the scroll bar's thumb.
func (e *Editor) thumb() (top, length float32) {
	height, furthest := e.Size().Height, e.furthestScroll()
	if furthest == 0 {
		return 0, height
	}
	length = max(height*height/(height+furthest), lineHeight)
	return (height - length) * e.buffer.scroll.Y / furthest, length
}

func (e *Editor) dragThumb(by float32) {
	if _, length := e.thumb(); length < e.Size().Height {
		e.buffer.scroll.Y += by * e.furthestScroll() / (e.Size().Height - length)
		e.Refresh()
	}
}
