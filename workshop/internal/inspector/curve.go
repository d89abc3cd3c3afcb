package inspector

import (
	"image"
	"math"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// curveEditor shows a curve over the histogram of its input. A click away from its points adds one, and a right
// click removes one.
type curveEditor struct {
	*Inspector
	id     string
	plot   *plot
	input  *histogram
	chosen int
}

func (in *Inspector) curveRows(id string) []form.Part {
	e := &curveEditor{Inspector: in, id: id, input: &histogram{inspector: in, socket: draft.Socket{Card: id, Port: "a"}}}
	e.plot = &plot{state: in.state, name: "Curve", height: 140, draw: e.draw, grab: e.grab, secondary: func(at geom.Point) {
		if index, near := e.pointNear(at); near {
			e.remove(index)
		}
	}}
	var presets []*fyne.MenuItem
	for _, preset := range draft.CurvePresets {
		presets = append(presets, in.editItem(preset.Title, func(g *draft.Graph) error { return g.SetPoints(id, preset.Points) }))
	}
	remove := widgets.NewToolButton(theme.Icon("trash"), "Remove the point", func() { e.remove(e.chosen) }).With(widgets.Quiet)
	return []form.Part{
		e.plot.part(), form.Titled("Point", form.Beside(form.Across(e.coordinate("In", 0), e.coordinate("Out", 1)), remove)),
		presetRow(presets),
	}
}

func (e *curveEditor) remove(index int) {
	e.state.Apply(func(g *draft.Graph) error { return g.RemovePoint(e.id, index) })
}

func (e *curveEditor) coordinate(label string, axis int) form.Part {
	point := func(g *draft.Graph) (p [2]float64) {
		if node, _ := g.Node(e.id); len(node.Points) > 0 {
			e.chosen = min(e.chosen, len(node.Points)-1)
			p = node.Points[e.chosen]
		}
		return p
	}
	return form.Number(newNumber(label, 0, 1, true), bind(e.state, func(g *draft.Graph) float64 { return point(g)[axis] }, func(g *draft.Graph, x float64) error {
		to := point(g)
		to[axis] = x
		return g.MovePoint(e.id, e.chosen, to)
	}))
}

func (e *curveEditor) pointNear(at geom.Point) (index int, near bool) {
	nearest, extent := float64(handleWidth), e.plot.extent()
	for i, point := range e.node(e.id).Points {
		if distance := math.Hypot((point[0]-at[0])*extent[0], (point[1]-at[1])*extent[1]); distance < nearest {
			index, nearest, near = i, distance, true
		}
	}
	return index, near
}

func (e *curveEditor) grab(at geom.Point) func(geom.Point) draft.Edit {
	index, near := e.pointNear(at)
	start := at
	if near {
		start = e.node(e.id).Points[index]
	}
	return func(to geom.Point) draft.Edit {
		return func(g *draft.Graph) (err error) {
			if e.chosen = index; !near {
				e.chosen, err = g.AddPoint(e.id, at)
			}
			if err != nil || to == at {
				return err
			}
			return g.MovePoint(e.id, e.chosen, start.Add(to.Sub(at)))
		}
	}
}

func (e *curveEditor) draw(picture *image.RGBA, area geom.Rect, scale float64) {
	e.input.draw(picture, area, 0, 1, 0.14)
	text := theme.Adapt(theme.Text)
	for at := 0.0; at <= 1; at += 0.25 {
		for _, line := range [][2]geom.Point{{{at, 0}, {at, 1}}, {{0, at}, {1, at}}} {
			raster.Polyline(picture, []geom.Point{pixelOf(area, line[0]), pixelOf(area, line[1])}, scale, shades.Fade(text, 0.1))
		}
	}
	points := e.node(e.id).Points
	graphview.DrawCurve(picture, area, points, 1.8*scale, shades.Fade(text, 1))
	for i, point := range points {
		if i == e.chosen {
			raster.Disc(picture, pixelOf(area, point), 5.5*scale, shades.Fade(theme.Adapt(theme.Accent), 1))
		} else {
			raster.Disc(picture, pixelOf(area, point), 4*scale, shades.Fade(text, 1))
		}
	}
}
