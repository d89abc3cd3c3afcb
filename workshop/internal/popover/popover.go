// Package popover floats a panel over the window. Unlike Fyne's pop-up, it says how it was closed.
package popover

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	margin  = 6
	padding = 8
)

// Popover covers the canvas, so that a click beside its panel closes it.
type Popover struct {
	widget.BaseWidget
	canvas  fyne.Canvas
	panel   *panel
	at      fyne.Position
	onClose func(escaped bool)
	closed  bool
}

// Show opens content as near to at as fits. onClose may be nil.
func Show(on fyne.Canvas, content fyne.CanvasObject, at fyne.Position, onClose func(escaped bool)) *Popover {
	p := &Popover{canvas: on, at: at, onClose: onClose}
	p.panel = &panel{owner: p, content: content}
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
	return widget.NewSimpleRenderer(container.New(placement{p}, p.panel))
}

// placement keeps the panel inside the window.
type placement struct{ owner *Popover }

func (placement) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l placement) Layout(_ []fyne.CanvasObject, room fyne.Size) {
	panel, at := l.owner.panel, l.owner.at
	size := panel.MinSize()
	panel.Resize(size)
	panel.Move(fyne.NewPos(
		max(margin, min(at.X, room.Width-size.Width-margin)),
		max(margin, min(at.Y, room.Height-size.Height-margin))))
}

// panel swallows clicks on its own background, and holds the focus so that it hears Escape.
type panel struct {
	widget.BaseWidget
	owner   *Popover
	content fyne.CanvasObject
}

func (p *panel) CreateRenderer() fyne.WidgetRenderer {
	back := canvas.NewRectangle(theme.Color(theme.ColorNameOverlayBackground))
	back.StrokeColor, back.StrokeWidth, back.CornerRadius = theme.Color(theme.ColorNameInputBorder), 1, 8
	padded := container.New(layout.NewCustomPaddedLayout(padding, padding, padding, padding), p.content)
	return widget.NewSimpleRenderer(container.NewStack(back, padded))
}

func (p *panel) Tapped(*fyne.PointEvent) {}
func (p *panel) FocusGained()            {}
func (p *panel) FocusLost()              {}
func (p *panel) TypedRune(rune)          {}

// TypedShortcut keeps the window's shortcuts from acting behind the popover.
func (p *panel) TypedShortcut(fyne.Shortcut) {}

func (p *panel) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyEscape:
		p.owner.Escape()
	case fyne.KeyReturn, fyne.KeyEnter:
		p.owner.Close()
	}
}
