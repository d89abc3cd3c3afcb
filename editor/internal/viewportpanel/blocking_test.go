package viewportpanel

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/presentation"
)

func TestAnImageGoesOnTheObjectThatItIsDroppedOn(t *testing.T) {
	s, view := open(t)
	var picture bytes.Buffer
	file := filepath.Join(t.TempDir(), "slate.png")
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil || os.WriteFile(file, picture.Bytes(), 0o600) != nil {
		t.Fatal("the image was not written:", err)
	}
	s.Window.Resize(fyne.NewSize(600, 400))
	view.SetCamera(presentation.Camera{Eye: presentation.Vec3{3, 5, 8}, Target: presentation.Vec3{3, 5, 0}})
	s.Select("floor")
	middle := fyne.CurrentApp().Driver().AbsolutePositionForObject(view).AddXY(view.Size().Width/2, view.Size().Height/2)
	thread := sessiontest.NewUIThread(t, s)
	s.Drop(middle, []fyne.URI{storage.NewFileURI(file)})
	thread.Await("the image", func() bool { return len(s.World().Assets()) > 0 })
	expect(t, "the crate's image", s.Place().Objects.Get("crate").Material.Image, "images/slate.png")
}
