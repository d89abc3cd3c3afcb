package codeedit

import (
	"image/color"
	"math"
	"sort"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// renderer lists what is in view afresh at each drawing, reusing its rectangles and texts. Fyne keeps a text's
// texture by its content, so none is made again.
type renderer struct {
	*Editor
	objects              []fyne.CanvasObject
	boxes                []*canvas.Rectangle
	texts                []*canvas.Text
	usedBoxes, usedTexts int
}

// CreateRenderer implements fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer { return &renderer{Editor: e} }

func (r *renderer) Layout(fyne.Size)             { r.Refresh() }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (*renderer) MinSize() fyne.Size             { return fyne.NewSize(120, lineHeight) }
func (*renderer) Destroy()                       {}

func (r *renderer) box(fill color.Color, x, y, width, height float32) *canvas.Rectangle {
	if r.usedBoxes == len(r.boxes) {
		r.boxes = append(r.boxes, &canvas.Rectangle{})
	}
	box := r.boxes[r.usedBoxes]
	box.FillColor, box.StrokeWidth, box.CornerRadius = fill, 0, 0
	widgets.Put(box, x, y, width, height)
	r.objects, r.usedBoxes = append(r.objects, box), r.usedBoxes+1
	return box
}

func (r *renderer) text(content string, style fyne.TextStyle, ink color.Color, x, y float32) {
	if r.usedTexts == len(r.texts) {
		r.texts = append(r.texts, &canvas.Text{TextSize: textSize})
	}
	text := r.texts[r.usedTexts]
	text.Text, text.TextStyle, text.Color = content, style, ink
	// Text that begins between two pixels is blurred.
	widgets.Put(text, float32(math.Round(float64(x))), y, 0, lineHeight)
	r.objects, r.usedTexts = append(r.objects, text), r.usedTexts+1
}

// band fills the part of a line's row between two offsets, as far as it is in view.
func (r *renderer) band(fill color.Color, from, to int, top, height float32) {
	b := r.buffer
	start, end := r.pointOf(from), r.pointOf(min(to, b.lineEnd(from))).X
	if to > b.lineEnd(from) {
		end += r.metrics.column
	}
	left := max(start.X, 0)
	r.box(fill, left, start.Y+top, min(end, r.Size().Width)-left, height)
}

func (r *renderer) Refresh() {
	r.objects, r.usedBoxes, r.usedTexts = nil, 0, 0
	r.settleScroll()
	b, size := r.buffer, r.Size()
	first, end := r.linesInView()
	cursor := r.pointOf(b.cursor)
	r.box(theme.Well, 0, 0, size.Width, size.Height)
	if b.anchor == b.cursor {
		r.box(theme.Fade(theme.Text, 0x0a), 0, cursor.Y, size.Width, lineHeight)
	}
	r.drawMatches(b.starts[first], b.lineEnd(b.starts[end-1]))
	r.drawBracket(b.starts[first])
	from, to := b.selection()
	for line := max(first, b.lineAt(from)); from < to && line < end && b.starts[line] < to; line++ {
		r.band(theme.Fade(theme.Cool, 0x50), max(from, b.starts[line]), to, 0, lineHeight)
	}
	spans := r.colours(b.lineEnd(b.starts[end-1]))
	for line := first; line < end; line++ {
		r.drawLine(line, spans)
	}
	inks := r.drawMarks(first, end)
	if r.focused {
		r.box(theme.Accent, cursor.X-1, cursor.Y, 2, lineHeight)
	}
	r.drawGutter(first, end, inks)
	if top, length := r.thumb(); length < size.Height {
		r.box(theme.Fade(theme.Muted, 0x60), size.Width-scrollBarWidth+3, top, scrollBarWidth-6, length).CornerRadius = 3
	}
	r.drawPopup()
	widgets.Repaint()
}

// colours returns spans that reach an offset. It reads ahead, so that scrolling seldom asks again.
func (e *Editor) colours(upTo int) []Span {
	if e.Highlight != nil && (e.spansOf != e.buffer.text || e.spansTo < upTo) {
		e.spansOf, e.spansTo = e.buffer.text, upTo+4096
		e.spans = e.Highlight(e.spansOf, e.spansTo)
	}
	return e.spans
}

// drawLine draws each run of one colour. A tab ends a run, and a character beyond ASCII is one by itself, so that
// the glyphs are where the cursor expects them.
func (r *renderer) drawLine(line int, spans []Span) {
	start, text := r.buffer.starts[line], r.buffer.line(line)
	origin := r.pointOf(start)
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].To > start }):]
	var x, runX float32
	var runInk color.NRGBA
	runStart, runEnd := 0, 0
	flush := func() {
		if runEnd > runStart {
			r.text(text[runStart:runEnd], monospace, runInk, origin.X+runX, origin.Y)
		}
		runStart = runEnd
	}
	for i, char := range text {
		for len(spans) > 0 && spans[0].To <= start+i {
			spans = spans[1:]
		}
		ink, next := theme.Text, r.metrics.after(x, char)
		if len(spans) > 0 && spans[0].From <= start+i {
			ink = spans[0].Color
		}
		if char < ' ' || char > '~' || char != ' ' && ink != runInk {
			flush()
		}
		if char > ' ' && origin.X+next > 0 {
			if runStart == runEnd {
				runStart, runX, runInk = i, x, ink
			}
			runEnd = r.buffer.next(start+i) - start
		}
		if x = next; origin.X+x > r.Size().Width {
			break
		} else if char > '~' {
			flush()
		}
	}
	flush()
}

func (r *renderer) drawMatches(from, to int) {
	const most = 500
	matches := r.matches[sort.Search(len(r.matches), func(i int) bool { return r.matches[i][0] >= from }):]
	for _, match := range matches[:min(len(matches), most)] {
		if match[0] <= to {
			r.band(theme.Fade(theme.Accent, 0x40), match[0], match[1], 0, lineHeight)
		}
	}
}

// drawBracket shows which bracket the one before the cursor closes.
func (r *renderer) drawBracket(firstInView int) {
	b := r.buffer
	if last := b.cursor - 1; last >= 0 && (b.text[last] == ')' || b.text[last] == ']' || b.text[last] == '}') {
		if opener := b.openerBefore(last); opener >= firstInView {
			r.band(theme.Fade(theme.Text, 0x30), opener, opener+1, 0, lineHeight)
		}
	}
}

// drawMarks underlines each problem and writes a line's first one after it. It returns the colours of those lines.
func (r *renderer) drawMarks(first, end int) map[int]color.NRGBA {
	b, inks := r.buffer, map[int]color.NRGBA{}
	for _, mark := range r.marks {
		from := b.Offset(mark.Line, mark.Column)
		line := b.lineAt(from)
		if line < first || line >= end {
			continue
		}
		_, to := b.wordAround(from)
		if mark.Column == 0 {
			from, to = from+len(indentOf(b.line(line))), b.lineEnd(from)
		}
		r.band(mark.Color, from, max(to, b.next(from), from+1), lineHeight-2, 1.5)
		if _, marked := inks[line]; !marked {
			inks[line] = mark.Color
			at, style := r.pointOf(b.lineEnd(from)).AddXY(3*padding, 0), fyne.TextStyle{Italic: true}
			r.box(theme.Fade(mark.Color, 0x18), 0, at.Y, r.Size().Width, lineHeight)
			r.text(widgets.Elide(mark.Text, r.Size().Width-scrollBarWidth-at.X, textSize, style), style, mark.Color, at.X, at.Y)
		}
	}
	return inks
}

func (r *renderer) drawGutter(first, end int, inks map[int]color.NRGBA) {
	b, width := r.buffer, r.gutter()-padding
	r.box(theme.Well, 0, 0, width, r.Size().Height)
	for line := first; line < end; line++ {
		number, y := strconv.Itoa(line+1), float32(line)*lineHeight-b.scroll.Y
		ink, marked := inks[line]
		switch {
		case marked:
			r.box(ink, 0, y, 3, lineHeight)
		case line == b.lineAt(b.cursor):
			ink = theme.Text
		default:
			ink = theme.Faint
		}
		r.text(number, monospace, ink, width-padding-float32(len(number))*r.metrics.column, y)
	}
}
