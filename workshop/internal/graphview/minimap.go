package graphview

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// The measures of the minimap, in Fyne's units.
const (
	minimapWidth  = 168
	minimapHeight = 104
	minimapMargin = 8
	minimapInset  = 6
)

// minimap shows the whole graph in a corner, while some of it is out of sight.
type minimap struct {
	plate plate
	// window outlines what is in sight.
	window *canvas.Rectangle
	off    bool
	// stale is set when the cards may have changed, and drawn once the picture shows them.
	stale, drawn bool
	// bounds is the part of the graph that holds anything, and area where the map lies in the widget.
	bounds, area geom.Rect
}

func newMinimap(colors *palette) *minimap {
	m := &minimap{window: &canvas.Rectangle{FillColor: shades.Fade(colors.text, 0.08), StrokeColor: colors.accent, StrokeWidth: 1}}
	m.plate.blank(image.Rect(0, 0, 1, 1), nil)
	m.plate.raster.Hidden, m.window.Hidden = true, true
	return m
}

func (m *minimap) covers(at fyne.Position) bool {
	return !m.window.Hidden && m.area.Contains(pointOf(at))
}

// zoom is the map's units for each of the graph's.
func (m *minimap) zoom() float64 {
	size := m.bounds.Size()
	return min((minimapWidth-2*minimapInset)/size[0], (minimapHeight-2*minimapInset)/size[1])
}

// onMap returns where an area of the graph is, from the map's corner.
func (m *minimap) onMap(area geom.Rect) geom.Rect {
	return area.Moved(m.bounds.Centre().Times(-1)).Times(m.zoom()).Moved(geom.Point{minimapWidth / 2, minimapHeight / 2})
}

// ToggleMinimap turns the minimap off or on, and reports whether it is now on.
func (v *View) ToggleMinimap() bool {
	v.minimap.off = !v.minimap.off
	v.present()
	return !v.minimap.off
}

func (v *View) presentMinimap(inSight geom.Rect, on fyne.Canvas) {
	m := v.minimap
	if m.stale {
		if m.stale, m.drawn, m.bounds = false, false, inSight; len(v.stack) > 0 {
			m.bounds = v.stack[0].rect()
		}
		for _, c := range v.stack {
			m.bounds = m.bounds.Union(c.rect())
		}
		for _, b := range v.backdrop.boxes {
			m.bounds = m.bounds.Union(b.area)
		}
	}
	_, steered := v.gesture.(steering)
	cramped := v.camera.size[0] < 3*minimapWidth || v.camera.size[1] < 3*minimapHeight
	m.window.Hidden = m.off || cramped || !steered && inSight.Union(m.bounds) == inSight
	if m.plate.raster.Hidden = m.window.Hidden; m.window.Hidden {
		return
	}
	corner := v.camera.size.Sub(geom.Point{minimapWidth + minimapMargin, minimapHeight + minimapMargin})
	m.area = geom.Rect{Min: corner, Max: corner.Add(geom.Point{minimapWidth, minimapHeight})}
	if !m.drawn {
		m.drawn = true
		v.drawMinimap(on)
		m.plate.put(corner.Times(v.camera.scale).Rounded(), v.camera.scale)
	}
	seen := m.onMap(inSight).Moved(corner)
	for axis := range 2 {
		const least = 3
		seen.Min[axis] = min(max(seen.Min[axis], m.area.Min[axis]), m.area.Max[axis]-least)
		seen.Max[axis] = min(max(seen.Max[axis], seen.Min[axis]+least), m.area.Max[axis])
	}
	widgets.Put(m.window, float32(seen.Min[0]), float32(seen.Min[1]), float32(seen.Size()[0]), float32(seen.Size()[1]))
}

func (v *View) drawMinimap(on fyne.Canvas) {
	m, scale, colors := v.minimap, v.camera.scale, &v.palette
	whole := geom.Rect{Max: geom.Point{minimapWidth, minimapHeight}.Times(scale).Rounded()}
	picture := m.plate.blank(raster.Pixels(whole), on)
	raster.Fill(picture, whole, 4*scale, shades.Blend(colors.ground, color.Black, 0.25))
	raster.Outline(picture, whole, 4*scale, scale, colors.edge)
	mark := func(area geom.Rect, c color.NRGBA) { raster.Fill(picture, m.onMap(area).Times(scale).Grown(0.2), 0, c) }
	for _, b := range v.backdrop.boxes {
		mark(b.area, shades.Fade(colors.text, 0.12))
	}
	for _, c := range v.stack {
		switch {
		case c.wanted.selected:
			mark(c.rect(), colors.accent)
		case c.wanted.isError:
			mark(c.rect(), colors.bad)
		case c.wanted.unused:
			mark(c.rect(), colors.edge)
		default:
			mark(c.rect(), shades.Blend(c.wanted.header, color.White, 0.15))
		}
	}
}

// steer looks at the part of the graph that the pointer is over on the minimap.
func (v *View) steer() {
	m := v.minimap
	centre := m.bounds.Centre().Add(pointOf(v.pointer.at).Sub(m.area.Centre()).Times(1 / m.zoom()))
	for axis := range 2 {
		centre[axis] = min(max(centre[axis], m.bounds.Min[axis]), m.bounds.Max[axis])
	}
	by := v.camera.centre.Sub(centre).Times(v.camera.zoom)
	v.Pan(fyne.NewDelta(float32(by[0]), float32(by[1])))
}

// steering drags on the minimap.
type steering struct{ view *View }

func (g steering) move(geom.Point, fyne.Delta) { g.view.steer() }
func (steering) end()                          {}
func (steering) cancel()                       {}
