package graphview

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/workshop/internal/geom"
)

// zoomSteps are few because each one needs its own glyphs and pictures.
var zoomSteps = []float64{0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.56, 0.64, 0.75, 0.85, 1, 1.25, 1.5, 2}

const fitMargin = 16

// camera relates three spaces: the graph's, the sheet's, which is the graph in device pixels and does
// not change while panning, and the widget's, in Fyne's units.
type camera struct {
	// centre is the point of the graph in the middle of the widget.
	centre geom.Point
	zoom   float64
	size   geom.Point
	// scale is device pixels for each of Fyne's units.
	scale float64
}

// density is sheet pixels for each unit of the graph.
func (c camera) density() float64 { return c.zoom * c.scale }

// corner is the sheet pixel at the widget's top left. It is whole, so that pictures stay sharp.
func (c camera) corner() geom.Point {
	return c.centre.Times(c.density()).Sub(c.size.Times(c.scale / 2)).Rounded()
}

// window is the part of the sheet in sight.
func (c camera) window() geom.Rect {
	return geom.Rect{Min: c.corner(), Max: c.corner().Add(c.size.Times(c.scale))}
}

func (c camera) toGraph(at fyne.Position) geom.Point {
	return pointOf(at).Times(c.scale).Add(c.corner()).Times(1 / c.density())
}

func (c camera) toWidget(p geom.Point) fyne.Position {
	return positionOf(p.Times(c.density()).Sub(c.corner()).Times(1 / c.scale))
}

func pointOf(at fyne.Position) geom.Point { return geom.Point{float64(at.X), float64(at.Y)} }

func positionOf(p geom.Point) fyne.Position { return fyne.NewPos(float32(p[0]), float32(p[1])) }

// stepAtMost returns the index of the largest step not above a zoom, or of the smallest step.
func stepAtMost(zoom float64) int {
	index, exact := slices.BinarySearch(zoomSteps, zoom)
	if exact {
		return index
	}
	return max(index-1, 0)
}

// Pan slides the graph by a distance on the screen.
func (v *View) Pan(by fyne.Delta) {
	v.camera.centre = v.camera.centre.Sub(geom.Point{float64(by.DX), float64(by.DY)}.Times(1 / v.camera.zoom))
	v.fitPending = false
	v.closeEditor()
	v.present()
}

// Zoom goes some steps in or out about the middle.
func (v *View) Zoom(steps int) { v.zoomAbout(positionOf(v.camera.size.Times(0.5)), steps) }

func (v *View) zoomAbout(at fyne.Position, steps int) {
	zoom := zoomSteps[min(max(stepAtMost(v.camera.zoom)+steps, 0), len(zoomSteps)-1)]
	fromMiddle := pointOf(at).Sub(v.camera.size.Times(0.5))
	v.LookAt(v.camera.centre.Add(fromMiddle.Times(1/v.camera.zoom-1/zoom)), zoom)
}

// LookAt puts a point of the graph in the middle, at the nearest zoom step below.
func (v *View) LookAt(centre geom.Point, zoom float64) {
	v.camera.centre, v.camera.zoom, v.fitPending = centre, zoomSteps[stepAtMost(zoom)], false
	v.closeEditor()
	v.Sync()
	v.hooks.Zoomed()
}

// Looking returns what LookAt takes.
func (v *View) Looking() (centre geom.Point, zoom float64) { return v.camera.centre, v.camera.zoom }

// Fit shows all of some items, at no more than full size.
func (v *View) Fit(ids []string) {
	bounds := v.state.Graph().Bounds(ids)
	room := v.camera.size.Sub(geom.Point{2 * fitMargin, 2 * fitMargin})
	v.LookAt(bounds.Centre(), min(room[0]/max(bounds.Size()[0], 1), room[1]/max(bounds.Size()[1], 1), 1))
}

// FitAll shows the whole graph, and keeps it fitted until the user moves the camera.
func (v *View) FitAll() {
	v.Fit(v.state.Graph().Items())
	v.fitPending = true
}

// Spot returns where new things go: under the pointer, or else in the middle.
func (v *View) Spot() geom.Point {
	if v.pointer.inside {
		return v.camera.toGraph(v.pointer.at)
	}
	return v.camera.centre
}

// OnWindow returns where a point of the graph is in the window.
func (v *View) OnWindow(p geom.Point) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(v).Add(v.camera.toWidget(p))
}

// Reveal brings items into view, unless they are so already. A single one is shown at a zoom where it can be read.
func (v *View) Reveal(ids ...string) {
	const readable = 0.5
	area, inSight := v.state.Graph().Bounds(ids), v.camera.window().Times(1/v.camera.density())
	switch {
	case len(ids) == 0:
	case len(ids) == 1 && v.camera.zoom < readable:
		v.LookAt(area.Centre(), readable)
	case area.Size()[0] > inSight.Size()[0] || area.Size()[1] > inSight.Size()[1]:
		v.Fit(ids)
	case inSight.Union(area) != inSight:
		both := inSight.Union(area.Grown(2 * fitMargin))
		v.LookAt(v.camera.centre.Add(both.Min.Sub(inSight.Min)).Add(both.Max.Sub(inSight.Max)), v.camera.zoom)
	}
}

// ThumbnailDensity returns the pixels for each unit of a card that keep thumbnails sharp.
func (v *View) ThumbnailDensity() int {
	if v.camera.density() > 1.3 {
		return 2
	}
	return 1
}
