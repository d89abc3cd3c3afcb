package arrangements

import (
	"context"
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

var previewSize = fyne.NewSize(600, 380)

// onFloor returns a world that holds the arrangement alone, with a floor to catch its shadow.
func onFloor(e entry) *world.World {
	w := e.Preview()
	place := *w.StartPlace()
	place.Terrain = &world.Terrain{Size: 400, Cells: 16, Colors: [4]world.Color{{0x6c, 0x70, 0x66}}}
	return w.WithPlace(&place)
}

// engineFor returns an engine that can draw an entry. The user's models need one of their own, as a renderer
// reads from its world's folder only.
func (p *panel) engineFor(ctx context.Context, e entry) (drawer *engine.Engine, release func(), err error) {
	if len(e.Assets()) == 0 {
		return p.session.Engine, func() {}, nil
	}
	drawer = engine.New(engine.Options{})
	if err := drawer.Document.OpenWorld(ctx, onFloor(e), libraryFolder()); err != nil {
		drawer.Close()
		return nil, nil, err
	}
	return drawer, drawer.Close, nil
}

// turntable is a picture that turns about its subject when dragged.
type turntable struct {
	widget.BaseWidget
	picture *canvas.Image
	note    *widgets.Label
	// turn is nil until the scene is ready.
	turn func(degrees float64)
}

func (p *panel) preview(e entry) {
	t := &turntable{picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, note: widgets.NewLabel("Drawing…", theme.Muted).Small()}
	t.picture.SetMinSize(previewSize)
	t.ExtendBaseWidget(t)
	ctx, closed := context.WithCancel(context.Background())
	scale := p.session.Window.Canvas().Scale()
	go func() {
		drawer, release, err := p.engineFor(ctx, e)
		if err == nil {
			defer release()
			err = t.run(ctx, drawer, onFloor(e), image.Pt(int(previewSize.Width*scale), int(previewSize.Height*scale)))
		}
		if err != nil {
			t.receive(nil, err)
		}
	}()
	widgets.ShowDialog(p.session.Window, widgets.Dialog{
		Title: e.title, Content: widgets.Column(6, t, t.note), Dismissed: closed,
		Actions: []widgets.Action{{Title: "Close", Run: closed}, {Title: "Place", Primary: true, Run: func() {
			closed()
			p.place(e)
		}}},
	})
}

// run keeps the picture live until ctx ends.
func (t *turntable) run(ctx context.Context, drawer *engine.Engine, w *world.World, size image.Point) error {
	scene, view, err := tile.Compose(drawer, w, size)
	if err != nil {
		return err
	}
	live := drawer.Graphics.NewCanvas(t.receive)
	defer live.Close()
	live.Show(scene, view)
	fyne.Do(func() {
		t.turn = func(degrees float64) {
			target := mgl64.Vec3(view.Camera.Target)
			offset := mgl64.Rotate3DY(degrees * math.Pi / 180).Mul3x1(mgl64.Vec3(view.Camera.Eye).Sub(target))
			view.Camera.Eye = presentation.Vec3(target.Add(offset))
			live.Show(scene, view)
		}
	})
	<-ctx.Done()
	return nil
}

func (t *turntable) receive(picture *image.RGBA, err error) {
	fyne.Do(func() {
		if err != nil {
			t.note.Set(err.Error(), theme.Bad)
			return
		}
		t.note.Set("Drag to turn it.", theme.Muted)
		t.picture.Image = picture
		t.picture.Refresh()
	})
}

func (t *turntable) Dragged(event *fyne.DragEvent) {
	if t.turn != nil {
		t.turn(float64(-event.Dragged.DX) / 2)
	}
}

func (*turntable) DragEnd() {}

func (*turntable) AccessibleName() string { return "Preview" }

func (t *turntable) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(canvas.NewRectangle(theme.Well), t.picture))
}
