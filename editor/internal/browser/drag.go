package browser

import (
	"errors"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// drag is an asset on its way to the viewport. A small card follows the pointer, and says what a drop would do.
type drag struct {
	session   *session.Session
	asset     Asset
	at        fyne.Position
	cancelled bool
	card      fyne.CanvasObject
	outcome   *canvas.Text
}

func newDrag(s *session.Session, asset Asset, picture *image.RGBA) *drag {
	preview := widgets.NewIcon(asset.Kind.icon())
	if picture != nil {
		preview = canvas.NewImageFromImage(picture)
		preview.SetMinSize(fyne.NewSize(pictureSize.Width/2, pictureSize.Height/2))
	}
	d := &drag{session: s, asset: asset, outcome: widgets.Caption("")}
	d.card = widgets.Card(theme.Fade(theme.Backdrop, 0xd0), theme.Line, widgets.Inset(4, 6, widgets.Line(6, preview, d.outcome)))
	return d
}

// target says what a drop would do, and whether it would do anything.
func (d *drag) target() (outcome string, ok bool) {
	s := d.session
	under, ok := s.SurfaceAt(d.at)
	object := s.World().Find(s.Place(), under.Object)
	switch {
	case s.State().Play.Phase.Active():
		return "Stop the play first", false
	case !ok:
		return "Drop it in the viewport", false
	case d.asset.Kind != Image:
		return "Place " + d.asset.Title, true
	case object == nil || s.Place().Objects.Get(under.Object) != nil && len(objects.Imageable(s, []string{under.Object})) == 0:
		return "Drop an image on a shape that is not locked", false
	}
	return "Tile on " + object.Label(), true
}

func (d *drag) moveTo(at fyne.Position) {
	if d.at = at; d.cancelled {
		return
	}
	outcome, ok := d.target()
	if d.outcome.Text, d.outcome.Color = outcome, theme.Muted; ok {
		d.outcome.Color = theme.Text
	}
	d.outcome.Refresh()
	widgets.Carry(d.card, at)
}

func (d *drag) cancel() {
	d.cancelled = true
	widgets.Carry(nil, d.at)
}

func (d *drag) drop() {
	if d.cancelled {
		return
	}
	d.cancel()
	_, inViewport := d.session.SurfaceAt(d.at)
	if outcome, ok := d.target(); ok {
		d.session.DropWith(d.at, d.asset.Use)
	} else if inViewport {
		d.session.Refuse("Cannot use "+d.asset.Title, errors.New(outcome+"."))
	}
}
