// Package toast shows passing messages and the progress of background work over a window's content.
package toast

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	textWidth    = 360
	mostMessages = 3
	noticeTime   = 4 * time.Second
	refusalTime  = 9 * time.Second
)

// Stack is a column of toasts.
type Stack struct {
	// Layer is to be stacked over the window's content.
	Layer *fyne.Container
	// Anchor returns the object along whose bottom edge toasts appear; nil means the window.
	Anchor func() fyne.CanvasObject
	// Obstacles each return how far up from the anchor's bottom edge something reaches that toasts must not cover.
	Obstacles []func() float32
	messages  []message
}

type message struct {
	title, text string
	card        fyne.CanvasObject
}

// New returns an empty stack.
func New() *Stack {
	s := &Stack{}
	s.Layer = container.New(stackLayout{s})
	return s
}

// Arrange moves the toasts to where the anchor and the obstacles are now.
func (s *Stack) Arrange() {
	if len(s.Layer.Objects) > 0 {
		s.Layer.Layout.Layout(s.Layer.Objects, s.Layer.Size())
	}
}

// Follower returns an unseen object to stack over the anchor, through which the toasts follow its size.
func (s *Stack) Follower() fyne.CanvasObject { return container.New(followLayout{s}) }

type followLayout struct{ stack *Stack }

func (l followLayout) Layout([]fyne.CanvasObject, fyne.Size) { l.stack.Arrange() }

func (followLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

// Notify shows text for a few seconds.
func (s *Stack) Notify(text string) {
	s.expire(s.show(theme.Tint(theme.Icon("info"), theme.Cool), "", text), noticeTime)
}

// Refuse shows why something was not done, for long enough to read it.
func (s *Stack) Refuse(title, text string) {
	s.expire(s.show(theme.Tint(theme.Icon("warning"), theme.Warn), title, text), refusalTime)
}

// Offer is Refuse with a button, which also dismisses the message. It replaces an earlier one with its title.
func (s *Stack) Offer(title, text, button string, act func()) {
	if at := slices.IndexFunc(s.messages, func(m message) bool { return m.title == title }); at >= 0 {
		s.remove(s.messages[at].card)
	}
	offer := widgets.NewButton(nil, button, func() {
		s.Dismiss(title, text)
		act()
	}).With(widgets.Primary)
	s.expire(s.show(theme.Tint(theme.Icon("warning"), theme.Warn), title, text, widgets.Inset(4, 0, widgets.Line(0, offer))), 2*refusalTime)
}

// Fail shows an error until the user dismisses it.
func (s *Stack) Fail(title, text string) {
	s.show(theme.Tint(theme.Icon("error"), theme.Bad), title, text)
}

// Dismiss removes a message, if it is shown.
func (s *Stack) Dismiss(title, text string) {
	if at := slices.IndexFunc(s.messages, func(m message) bool { return m.title == title && m.text == text }); at >= 0 {
		s.remove(s.messages[at].card)
	}
}

func (s *Stack) show(icon fyne.Resource, title, text string, below ...fyne.CanvasObject) fyne.CanvasObject {
	s.Dismiss(title, text)
	if len(s.messages) == mostMessages {
		s.remove(s.messages[0].card)
	}
	var card fyne.CanvasObject
	body, row := widgets.Column(2, widgets.Lines(text, textWidth)), widgets.Line(8, widgets.Column(0, widgets.NewIcon(icon)))
	body.Objects = append(body.Objects, below...)
	row.Add(body)
	if title != "" {
		heading := widgets.Heading(widgets.Elide(title, textWidth, theme.TextSize, fyne.TextStyle{Bold: true}))
		body.Objects = slices.Insert(body.Objects, 0, fyne.CanvasObject(heading))
		row.Add(widgets.Column(0, widgets.NewToolButton(theme.Icon("close"), "Dismiss", func() { s.remove(card) }).With(widgets.Quiet)))
	}
	card = s.add(row)
	s.messages = append(s.messages, message{title, text, card})
	return card
}

func (s *Stack) add(content fyne.CanvasObject) fyne.CanvasObject {
	card := widgets.Card(theme.Header, theme.Line, widgets.Inset(8, 10, content))
	s.Layer.Add(card)
	widgets.Repaint()
	return card
}

func (s *Stack) expire(card fyne.CanvasObject, after time.Duration) {
	time.AfterFunc(after, func() { fyne.Do(func() { s.remove(card) }) })
}

func (s *Stack) remove(card fyne.CanvasObject) {
	s.messages = slices.DeleteFunc(s.messages, func(m message) bool { return m.card == card })
	s.Layer.Remove(card)
	widgets.Repaint()
}

// Progress shows a bar with a Cancel button. It returns a function that fills the bar, and one that removes it.
func (s *Stack) Progress(title string, cancel func()) (advance func(fraction float64), remove func()) {
	const barWidth, barHeight = 260, 4
	track, fill := widgets.Plate(theme.Well), widgets.Plate(theme.Accent)
	track.CornerRadius, fill.CornerRadius = 2, 2
	track.Resize(fyne.NewSize(barWidth, barHeight))
	advance = func(fraction float64) {
		fill.Resize(fyne.NewSize(barWidth*float32(min(max(fraction, 0.04), 1)), barHeight))
	}
	advance(0)
	bar := widgets.Sized(barWidth, barHeight, container.NewWithoutLayout(track, fill))
	card := s.add(widgets.Line(12, widgets.Column(6, widgets.Lines(title, barWidth), bar), widgets.NewButton(nil, "Cancel", cancel)))
	return advance, func() { s.remove(card) }
}

type stackLayout struct{ stack *Stack }

func (l stackLayout) Layout(cards []fyne.CanvasObject, room fyne.Size) {
	if len(cards) == 0 {
		return
	}
	foot := fyne.NewPos(room.Width/2, room.Height-24)
	if anchor := l.stack.Anchor(); anchor != nil && !anchor.Size().IsZero() {
		driver := fyne.CurrentApp().Driver()
		corner := driver.AbsolutePositionForObject(anchor).Subtract(driver.AbsolutePositionForObject(l.stack.Layer))
		clearance := float32(8)
		for _, top := range l.stack.Obstacles {
			clearance = max(clearance, top())
		}
		foot = corner.AddXY(anchor.Size().Width/2, anchor.Size().Height-clearance)
	}
	for _, card := range slices.Backward(cards) {
		size := card.MinSize()
		foot.Y -= size.Height + 6
		widgets.Put(card, float32(int(foot.X-size.Width/2)), float32(int(foot.Y)), size.Width, size.Height)
	}
}

func (stackLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }
