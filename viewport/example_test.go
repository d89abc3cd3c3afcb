package viewport_test

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// document is the least of a host: a world that takes edits, with no previews, renderer or player.
type document struct{ world *world.World }

func (*document) Redraw()                        {}
func (*document) Select(...string)               {}
func (*document) Preview(edit.Transaction) error { return nil }
func (*document) EndPreview()                    {}
func (*document) Steer(viewport.Input)           {}
func (*document) ShowMenu(fyne.Position)         {}
func (*document) TypedKey(*fyne.KeyEvent)        {}

func (d *document) Apply(t edit.Transaction) bool {
	next, err := edit.Apply(d.world, t)
	if err == nil {
		d.world = next
		fmt.Println(t.Label, "to", next.StartPlace().Objects.Get("crate").Position)
	}
	return err == nil
}

func Example() {
	test.NewApp()
	w := world.New("Yard")
	w = w.WithPlace(w.StartPlace().WithObject(world.NewObject("crate")))

	v := viewport.New(&document{w})
	v.Resize(fyne.NewSize(640, 360))
	v.SetContent(viewport.Content{World: w, Place: w.StartPlace(), Selection: []string{"crate"}})
	v.SetCamera(presentation.Camera{Eye: presentation.Vec3{0, 3, 8}})

	// A renderer would draw its scene in this view, and hand the picture to Present.
	view, _ := v.Direct(nil)
	fmt.Println(view.Width, view.Height, view.Selection)

	v.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	// Output:
	// 640 360 [crate]
	// Move crate to [0.5 0 0]
}
