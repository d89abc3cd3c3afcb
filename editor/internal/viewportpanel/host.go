package viewportpanel

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world/edit"
)

// host is the panel as the viewport sees it. Select and Apply are the session's own.
type host struct{ *panel }

func (h host) Redraw() { h.Graphics.Redraw() }

func (h host) Preview(t edit.Transaction) error {
	defer h.Sync()
	return h.Session.Preview(t)
}

func (h host) EndPreview() {
	h.Document.EndPreview()
	h.Sync()
}

func (h host) Steer(input viewport.Input) {
	h.steered = input
	h.Play.SetInput(h.steered)
}

func (h host) ShowMenu(at fyne.Position) { h.showMenu(at) }

func (h host) TypedKey(event *fyne.KeyEvent) {
	if !h.HandleKey(event) && event.Name == fyne.KeyEscape && h.editing() {
		if !h.HasSelection() {
			h.Run("prefab.leave")
			return
		}
		h.Select()
	}
}
