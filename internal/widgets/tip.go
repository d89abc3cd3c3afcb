package widgets

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	tipDelay = 450 * time.Millisecond
	tipWidth = 320
)

// tips is the one tooltip of the process, as there is one pointer.
var tips struct {
	layer   *fyne.Container
	pending *time.Timer
	// carried holds what is being dragged.
	carried *fyne.Container
}

// WithTips returns a window's content under a layer for tooltips. An overlay would not do: it takes the pointer.
func WithTips(content fyne.CanvasObject) fyne.CanvasObject {
	tips.layer = container.NewWithoutLayout()
	tips.carried = container.NewWithoutLayout()
	return container.NewStack(content, tips.layer, tips.carried)
}

// ShowTip shows text beside owner after a pause, unless HideTip comes first.
func ShowTip(owner fyne.CanvasObject, text string) {
	HideTip()
	if tips.layer == nil {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if tips.pending == timer {
				placeTip(owner, text)
			}
		})
	})
	tips.pending = timer
}

// Carry shows an object beside a point of the window, over everything, as it is dragged. Nil ends that.
func Carry(o fyne.CanvasObject, at fyne.Position) {
	const offset = 14
	if tips.carried == nil {
		return
	}
	if tips.carried.Objects = nil; o != nil {
		tips.carried.Objects = []fyne.CanvasObject{o}
		at = at.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(tips.carried))
		Put(o, at.X+offset, at.Y+offset, o.MinSize().Width, o.MinSize().Height)
	}
	Repaint()
}

// HideTip removes the tooltip.
func HideTip() {
	if tips.pending == nil {
		return
	}
	tips.pending.Stop()
	tips.pending = nil
	if len(tips.layer.Objects) > 0 {
		tips.layer.RemoveAll()
		Repaint()
	}
}

func placeTip(owner fyne.CanvasObject, text string) {
	if c := CanvasOf(owner); c == nil || c.Overlays().Top() != nil {
		return
	}
	tip := Card(theme.Backdrop, theme.Line, Inset(5, 8, Lines(text, tipWidth)))
	size, room := tip.MinSize(), tips.layer.Size()
	at := Below(owner).Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(tips.layer))
	if at.Y+size.Height > room.Height {
		at.Y -= size.Height + owner.Size().Height + 4
	}
	Put(tip, max(min(at.X, room.Width-size.Width-4), 0), at.Y, size.Width, size.Height)
	tips.layer.Add(tip)
	Repaint()
}

// mostLines bounds the height of text that cannot be scrolled.
const mostLines = 12

// Lines returns text broken between words into lines no wider than width. Unlike wrapped rich text, it knows its size at once.
func Lines(text string, width float32) *fyne.Container {
	lines := Wrap(text, width)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	column := Column(1)
	for _, line := range lines {
		column.Objects = append(column.Objects, &canvas.Text{Text: line, Color: theme.Adapt(theme.Text), TextSize: theme.TextSize})
	}
	return column
}

// Wrap breaks text between words into lines no wider than width.
func Wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, word := range breakable(paragraph) {
			if line != "" && fyne.MeasureText(line+word, theme.TextSize, fyne.TextStyle{}).Width > width {
				lines, line = append(lines, line), ""
			}
			line += word
		}
		lines = append(lines, line)
	}
	for i, line := range lines {
		lines[i] = Elide(strings.TrimSpace(line), width, theme.TextSize, fyne.TextStyle{})
	}
	return lines
}

// breakable splits text after each space and slash, so that long paths wrap too.
func breakable(text string) []string {
	var pieces []string
	for word := range strings.SplitAfterSeq(text, " ") {
		pieces = append(pieces, strings.SplitAfter(word, "/")...)
	}
	return pieces
}
