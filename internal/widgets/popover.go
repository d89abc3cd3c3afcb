package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	fynetheme "fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	popoverMargin  = 6
	popoverPadding = 8
)

// Popover floats a panel over the window, until a click beside it. Unlike Fyne's pop-up, it says how it was closed.
type Popover struct {
	widget.BaseWidget
	canvas  fyne.Canvas
	panel   *popoverPanel
	at      fyne.Position
	onClose func(escaped bool)
	closed  bool
	// key, which may be nil, sees each key first, and reports whether it used it.
	key func(*fyne.KeyEvent) bool
}

// ShowPopover opens content as near to at as fits. onClose may be nil.
func ShowPopover(on fyne.Canvas, content fyne.CanvasObject, at fyne.Position, onClose func(escaped bool)) *Popover {
	p := &Popover{canvas: on, at: at, onClose: onClose}
	p.panel = &popoverPanel{owner: p, content: content}
	p.panel.ExtendBaseWidget(p.panel)
	p.ExtendBaseWidget(p)
	on.Overlays().Add(p)
	p.Resize(on.Size())
	on.Focus(p.panel)
	return p
}

// Close removes the popover, keeping what was done in it.
func (p *Popover) Close() { p.close(false) }

// Escape removes the popover, abandoning what was done in it.
func (p *Popover) Escape() { p.close(true) }

func (p *Popover) close(escaped bool) {
	if p.closed {
		return
	}
	p.closed = true
	p.canvas.Unfocus() // lets a field that is being typed in commit first
	p.canvas.Overlays().Remove(p)
	if p.onClose != nil {
		p.onClose(escaped)
	}
}

// Tapped closes the popover.
func (p *Popover) Tapped(*fyne.PointEvent) { p.Close() }

// TappedSecondary closes the popover.
func (p *Popover) TappedSecondary(*fyne.PointEvent) { p.Close() }

// CreateRenderer implements fyne.Widget.
func (p *Popover) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(popoverLayout{p}, p.panel))
}

// popoverLayout keeps the panel inside the window.
type popoverLayout struct{ owner *Popover }

func (popoverLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l popoverLayout) Layout(_ []fyne.CanvasObject, room fyne.Size) {
	panel, at := l.owner.panel, l.owner.at
	size := panel.MinSize()
	panel.Resize(size)
	panel.Move(fyne.NewPos(
		max(popoverMargin, min(at.X, room.Width-size.Width-popoverMargin)),
		max(popoverMargin, min(at.Y, room.Height-size.Height-popoverMargin))))
}

// popoverPanel swallows clicks on its own background, and holds the focus so that it hears Escape.
type popoverPanel struct {
	widget.BaseWidget
	owner   *Popover
	content fyne.CanvasObject
}

func (p *popoverPanel) CreateRenderer() fyne.WidgetRenderer {
	back := canvas.NewRectangle(fynetheme.Color(fynetheme.ColorNameOverlayBackground))
	back.StrokeColor, back.StrokeWidth, back.CornerRadius = fynetheme.Color(fynetheme.ColorNameInputBorder), 1, 8
	padded := Inset(popoverPadding, popoverPadding, p.content)
	return widget.NewSimpleRenderer(container.NewStack(back, padded))
}

func (p *popoverPanel) Tapped(*fyne.PointEvent) {}
func (p *popoverPanel) FocusGained()            {}
func (p *popoverPanel) FocusLost()              {}
func (p *popoverPanel) TypedRune(rune)          {}

// TypedShortcut keeps the window's shortcuts from acting behind the popover.
func (p *popoverPanel) TypedShortcut(fyne.Shortcut) {}

func (p *popoverPanel) TypedKey(event *fyne.KeyEvent) {
	if p.owner.key != nil && p.owner.key(event) {
		return
	}
	switch event.Name {
	case fyne.KeyEscape:
		p.owner.Escape()
	case fyne.KeyReturn, fyne.KeyEnter:
		p.owner.Close()
	}
}
