package codeedit

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// Completion is something that may be typed next.
type Completion struct {
	// Detail follows the name in the list, and Help explains the chosen one.
	Name, Detail, Help string
	// Before and After go on either side of the cursor. With neither, the name is typed.
	Before, After string
}

// popup is the list of completions. It is drawn within the editor, which so keeps the keyboard.
type popup struct {
	options       []Completion
	typed, chosen int
	// The rows in view begin with first, at a point, and fill size.
	first int
	at    fyne.Position
	size  fyne.Size
}

const (
	popupRows  = 8
	popupWidth = 440
	helpLines  = 3
)

func (p popup) open() bool { return len(p.options) > 0 }

// offer opens the list, unless what has been typed is a whole option, after which Enter should start a line.
func (e *Editor) offer(asked bool) {
	if e.Complete == nil {
		return
	}
	b := e.buffer
	options, typed := e.Complete(b.text, b.cursor, asked)
	for _, option := range options {
		if !asked && option.Before == "" && option.Name == b.text[b.cursor-typed:b.cursor] {
			return
		}
	}
	e.popup = popup{options: options, typed: typed}
}

func (e *Editor) popupKey(key fyne.KeyName) (used bool) {
	p := &e.popup
	switch count := len(p.options); {
	case count == 0:
		return false
	case key == fyne.KeyUp:
		p.chosen = (p.chosen + count - 1) % count
	case key == fyne.KeyDown:
		p.chosen = (p.chosen + 1) % count
	case key == fyne.KeyEscape:
		*p = popup{}
	case key == fyne.KeyReturn || key == fyne.KeyEnter || key == fyne.KeyTab:
		e.accept(p.options[p.chosen])
	default:
		return false
	}
	e.Refresh()
	return true
}

// pickAt takes the completion at a point, and reports whether there is one.
func (e *Editor) pickAt(point fyne.Position) bool {
	p := e.popup
	point = point.Subtract(p.at)
	inside := p.open() && point.X >= 0 && point.Y >= 0 && point.X < p.size.Width && point.Y < p.size.Height
	if inside {
		e.accept(p.options[p.first+int(point.Y/lineHeight)])
	}
	return inside
}

func (e *Editor) accept(option Completion) {
	typed := e.popup.typed
	e.do(func(b *Buffer) {
		_, to := b.wordAround(b.cursor)
		before, after := cmp.Or(option.Before, option.Name), option.After
		if strings.HasPrefix(b.text[to:], "(") {
			before, after = option.Name, ""
		}
		b.replace(b.cursor-typed, to, before+after)
		b.moveTo(b.cursor-len(after), false)
	})
}

// drawPopup puts the list below the cursor, or above it where there is more room.
func (r *renderer) drawPopup() {
	p, room := &r.popup, r.Size()
	if !p.open() {
		return
	}
	word := r.pointOf(r.buffer.cursor - p.typed)
	width := min(popupWidth, room.Width-scrollBarWidth)
	below := room.Height - word.Y - lineHeight
	lines := int((max(below, word.Y) - padding) / lineHeight)
	help := widgets.Wrap(p.options[p.chosen].Help, width-2*padding)
	if help = help[:min(len(help), helpLines, max(lines-2, 0))]; p.options[p.chosen].Help == "" {
		help = nil
	}
	rows := max(min(len(p.options), popupRows, lines-len(help)), 1)
	height := float32(rows+len(help))*lineHeight + 4
	p.first = min(max(p.first, p.chosen-rows+1), p.chosen, len(p.options)-rows)
	p.at = fyne.NewPos(float32(int(max(min(word.X-padding, room.Width-scrollBarWidth-width), 0))), word.Y+lineHeight+2)
	if height > below && word.Y > below {
		p.at.Y = word.Y - height
	}
	p.size = fyne.NewSize(width, float32(rows)*lineHeight)
	card := r.box(theme.Header, p.at.X, p.at.Y-2, width, height+2)
	card.StrokeColor, card.StrokeWidth, card.CornerRadius = theme.Line, 1, theme.Radius
	x, y := p.at.X+padding, p.at.Y
	for i, option := range p.options[p.first : p.first+rows] {
		if p.first+i == p.chosen {
			r.box(theme.Selection, p.at.X+1, y, width-2, lineHeight)
		}
		name := fyne.MeasureText(option.Name, textSize, monospace).Width
		r.text(option.Name, monospace, theme.Text, x, y)
		r.text(widgets.Elide(option.Detail, width-name-2*padding, textSize, monospace), monospace, theme.Faint, x+name, y)
		y += lineHeight
	}
	if len(help) > 0 {
		r.box(theme.Line, p.at.X, y+1, width, 1)
	}
	for i, line := range help {
		r.text(line, fyne.TextStyle{}, theme.Muted, x, y+2+float32(i)*lineHeight)
	}
}
