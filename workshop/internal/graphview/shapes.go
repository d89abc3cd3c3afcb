package graphview

import (
	"image"
	"image/color"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

// DrawRamp fills a picture with a colour ramp that runs from left to right.
func DrawRamp(dst *image.RGBA, stops []surface.Stop) {
	for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
		at := (float64(x-dst.Rect.Min.X) + 0.5) / float64(dst.Rect.Dx())
		c := color.RGBA(shades.Opaque(shades.Hue(draft.RampColor(stops, at))))
		for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
			dst.SetRGBA(x, y, c)
		}
	}
}

// DrawCurve draws a curve across an area, with 0 at the bottom. One of fewer than two points has no line.
func DrawCurve(dst *image.RGBA, area geom.Rect, points [][2]float64, width float64, c color.NRGBA) {
	const steps = 96
	var line []geom.Point
	for i := 0; i <= steps && len(points) > 1; i++ {
		x := float64(i) / steps
		y := min(max(surface.CurveAt(points, x), 0), 1)
		line = append(line, geom.Point{area.Min[0] + x*area.Size()[0], area.Max[1] - y*area.Size()[1]})
	}
	raster.Polyline(dst, line, width, c)
}
