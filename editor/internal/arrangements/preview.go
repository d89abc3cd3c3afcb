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

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

var previewSize = fyne.NewSize(600, 380)

// engineFor returns an engine that can draw an entry, and the entry's assets. The user's models need an engine of
// their own, as a renderer reads from its world's folder only.
func (l *library) engineFor(ctx context.Context, e entry) (drawer *engine.Engine, assets *loader.Library, release func(), err error) {
	if e.path == "" {
		assets, err = tile.Shipped(ctx, tile.OnFloor(e.Arrangement))
		return l.session.Engine, assets, func() {}, err
	}
	assets, err = tile.Generated(ctx, tile.OnFloor(e.Arrangement), libraryFolder())
	if err != nil || len(e.Assets()) == 0 {
		return l.session.Engine, assets, func() {}, err
	}
	drawer = engine.New(engine.Options{})
	if err := drawer.Document.OpenWorld(ctx, world.New(e.title), libraryFolder()); err != nil {
		drawer.Close()
		return nil, nil, nil, err
	}
	return drawer, assets, drawer.Close, nil
}

// turntable is a picture that turns about its subject when dragged.
type turntable struct {
	widget.BaseWidget
	picture *canvas.Image
	note    *widgets.Label
	// turn is nil until the scene is ready.
	turn func(degrees float64)
}

func (l *library) preview(e entry) {
	t := &turntable{picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, note: widgets.NewLabel("Drawing…", theme.Muted).Small()}
	t.picture.SetMinSize(previewSize)
	t.ExtendBaseWidget(t)
	ctx, closed := context.WithCancel(context.Background())
	scale := l.session.Window.Canvas().Scale()
	go func() {
		drawer, assets, release, err := l.engineFor(ctx, e)
		if err == nil {
			defer release()
			err = t.run(ctx, drawer, assets, tile.OnFloor(e.Arrangement), image.Pt(int(previewSize.Width*scale), int(previewSize.Height*scale)))
		}
		if err != nil {
			t.receive(nil, err)
		}
	}()
	widgets.ShowDialog(l.session.Window, widgets.Dialog{
		Title: e.title, Content: widgets.Column(6, t, t.note), Dismissed: closed,
		Actions: []widgets.Action{{Title: "Close", Run: closed}, {Title: "Place", Primary: true, Run: func() {
			closed()
			l.place(e)
		}}},
	})
}

// run keeps the picture live until ctx ends.
func (t *turntable) run(ctx context.Context, drawer *engine.Engine, assets *loader.Library, w *world.World, size image.Point) error {
	scene, view, err := tile.Compose(assets, w, size)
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
