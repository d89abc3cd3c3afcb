package inspector

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

const (
	handleWidth = 11
	stripHeight = 34
)

func (in *Inspector) rampRows(id string) []form.Part {
	in.stop = 0
	strip := &rampStrip{inspector: in, id: id, held: -1}
	strip.ExtendBaseWidget(strip)
	chosen := func() surface.Stop {
		if stops := in.node(id).Stops; in.stop < len(stops) {
			return stops[in.stop]
		}
		return surface.Stop{}
	}
	shade := form.Value(controls.NewValue(surface.Triple(0, 0, 0), controls.ValueStyle{Max: surface.MaxValue, Color: true}), bind(in.state,
		func(*draft.Graph) surface.Value { return surface.Value{Type: surface.Vec3, XYZ: chosen().Color} },
		func(g *draft.Graph, v surface.Value) error { return g.SetStopColor(id, in.stop, v.XYZ) }))
	position := form.Number(newNumber("", 0, 1, true), form.Binding[float64]{
		Get:     func() (float64, bool) { return chosen().At, false },
		Preview: strip.slide, Commit: strip.drop, Cancel: strip.cancel, Refuse: in.state.Refuse,
	})
	remove := widgets.NewButton(nil, "Remove", func() { in.state.Apply(func(g *draft.Graph) error { return g.RemoveStop(id, in.stop) }) })
	update := func() {
		in.stop = max(min(in.stop, len(in.node(id).Stops)-1), 0)
		strip.Refresh()
	}
	var presets []*fyne.MenuItem
	for _, preset := range draft.RampPresets {
		presets = append(presets, in.editItem(preset.Title, func(g *draft.Graph) error { return g.SetRamp(id, preset) }))
	}
	return []form.Part{{View: strip, Update: update}, form.Titled("Stop colour", shade), form.Titled("Stop at", form.Beside(position, remove)), presetRow(presets)}
}

// rampStrip shows a ramp with a handle for each stop. A click between the handles adds a stop.
type rampStrip struct {
	widget.BaseWidget
	inspector *Inspector
	id        string
	// held is the index that the stop being moved had before the move, or -1.
	held int
	at   float64
}

func (r *rampStrip) AccessibleName() string { return "Ramp" }

func (r *rampStrip) positionAt(x float32) float64 {
	return math.Round(min(max(float64((x-handleWidth/2)/(r.Size().Width-handleWidth)), 0), 1)*1000) / 1000
}

// stopNear returns the stop whose handle is nearest a point, and whether the point is on it.
func (r *rampStrip) stopNear(x float32) (index int, on bool) {
	nearest := math.Inf(1)
	for i, stop := range r.inspector.node(r.id).Stops {
		if distance := math.Abs(stop.At - r.positionAt(x)); distance < nearest {
			index, nearest = i, distance
		}
	}
	return index, nearest*float64(r.Size().Width) < handleWidth
}

func (r *rampStrip) Tapped(event *fyne.PointEvent) {
	in := r.inspector
	if index, on := r.stopNear(event.Position.X); on {
		in.stop = index
		in.Sync()
		return
	}
	in.state.Apply(func(g *draft.Graph) (err error) {
		in.stop, err = g.AddStop(r.id, r.positionAt(event.Position.X))
		return err
	})
}

func (r *rampStrip) Dragged(event *fyne.DragEvent) {
	if r.held < 0 {
		r.inspector.stop, _ = r.stopNear(event.Position.X - event.Dragged.DX)
	}
	r.slide(r.positionAt(event.Position.X))
}

func (r *rampStrip) DragEnd() { r.drop(r.at) }

// move returns the edit that puts the chosen stop somewhere, which may change its index.
func (r *rampStrip) move(to float64) draft.Edit {
	if r.at = to; r.held < 0 {
		r.held = r.inspector.stop
	}
	return func(g *draft.Graph) (err error) {
		r.inspector.stop, err = g.MoveStop(r.id, r.held, to)
		return err
	}
}

func (r *rampStrip) slide(to float64) { r.inspector.state.Try(r.move(to)) }

func (r *rampStrip) drop(at float64) {
	r.inspector.state.Apply(r.move(at))
	r.held = -1
}

func (r *rampStrip) cancel() {
	r.inspector.stop, r.held = r.held, -1
	r.inspector.state.Abandon()
}

func (r *rampStrip) CreateRenderer() fyne.WidgetRenderer {
	var shown []surface.Stop
	band := canvas.NewRaster(func(width, _ int) image.Image {
		picture := image.NewRGBA(image.Rect(0, 0, max(width, 1), 1))
		graphview.DrawRamp(picture, shown)
		return picture
	})
	objects, handles := []fyne.CanvasObject{band}, [surface.MaxStops]canvas.Rectangle{}
	for i := range handles {
		objects = append(objects, &handles[i])
	}
	draw := func(size fyne.Size) {
		if stops := r.inspector.node(r.id).Stops; !slices.Equal(stops, shown) {
			shown = stops
			band.Refresh()
		}
		widgets.Put(band, handleWidth/2, 0, size.Width-handleWidth, size.Height-10)
		for i := range handles {
			handle := &handles[i]
			if handle.Hidden = i >= len(shown); handle.Hidden {
				continue
			}
			handle.FillColor, handle.CornerRadius = shades.Opaque(shades.Hue(shown[i].Color)), 3
			handle.StrokeColor, handle.StrokeWidth = color.Color(color.Gray{Y: 200}), 1
			if i == r.inspector.stop {
				handle.StrokeColor, handle.StrokeWidth = theme.Adapt(theme.Accent), 2
			}
			widgets.Put(handle, float32(shown[i].At)*(size.Width-handleWidth), size.Height-18, handleWidth, 18)
		}
		canvas.Refresh(r)
	}
	return &widgets.Renderer{Widget: r, Parts: objects, Min: func() fyne.Size { return fyne.NewSize(100, stripHeight) }, Draw: draw}
}
