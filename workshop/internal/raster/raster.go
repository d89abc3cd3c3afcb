// Package raster draws smooth-edged shapes into pictures on the CPU. Fyne has no curve, and every
// primitive that it does have costs a draw call in each frame; a picture costs one, whatever is in it.
// Coordinates are pixels in the picture's own bounds.
package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/atelier/atelier/workshop/internal/geom"
)

// Pixels returns the whole pixels that an area touches.
func Pixels(area geom.Rect) image.Rectangle {
	return image.Rect(int(math.Floor(area.Min[0])), int(math.Floor(area.Min[1])), int(math.Ceil(area.Max[0])), int(math.Ceil(area.Max[1])))
}

// Area returns the area that some pixels cover.
func Area(pixels image.Rectangle) geom.Rect {
	return geom.Rect{Min: geom.Point{float64(pixels.Min.X), float64(pixels.Min.Y)}, Max: geom.Point{float64(pixels.Max.X), float64(pixels.Max.Y)}}
}

// Clip returns the part of a picture inside an area, to draw into.
func Clip(dst *image.RGBA, area geom.Rect) *image.RGBA {
	part, _ := dst.SubImage(Pixels(area)).(*image.RGBA)
	return part
}

// Clear fills a whole picture, which must be tightly packed, with an opaque colour.
func Clear(dst *image.RGBA, c color.NRGBA) {
	for filled := copy(dst.Pix, []uint8{c.R, c.G, c.B, 255}); filled < len(dst.Pix); filled *= 2 {
		copy(dst.Pix[filled:], dst.Pix[:filled])
	}
}

// Fill draws a rectangle with round corners.
func Fill(dst *image.RGBA, area geom.Rect, radius float64, c color.NRGBA) {
	shade(dst, area, radius, 1, c, func(outside float64) float64 { return 0.5 - outside })
}

// Outline draws a line of a width just inside the edge of a rectangle with round corners.
func Outline(dst *image.RGBA, area geom.Rect, radius, width float64, c color.NRGBA) {
	shade(dst, area, radius, width+1, c, func(outside float64) float64 { return min(0.5-outside, outside+width+0.5) })
}

// Shadow draws a rectangle whose edge fades away over blur pixels on each side.
func Shadow(dst *image.RGBA, area geom.Rect, radius, blur float64, c color.NRGBA) {
	shade(dst, area, radius, blur, c, func(outside float64) float64 {
		t := unit(0.5 - outside/(2*blur))
		return t * t
	})
}

// Disc draws a filled circle.
func Disc(dst *image.RGBA, centre geom.Point, radius float64, c color.NRGBA) {
	Fill(dst, geom.Rect{Min: centre, Max: centre}.Grown(radius), radius, c)
}

// shade covers pixels according to their signed distance outside a round rectangle. The coverage is
// the same everywhere deeper inside than reach, so the middle of each row is one plain span.
func shade(dst *image.RGBA, area geom.Rect, radius, reach float64, c color.NRGBA, coverage func(outside float64) float64) {
	pixels := Pixels(area.Grown(reach)).Intersect(dst.Rect)
	centre, half := area.Centre(), area.Size().Times(0.5)
	radius = min(radius, half[0], half[1])
	inset := max(radius, reach)
	spanStart, spanEnd := int(math.Ceil(area.Min[0]+inset)), min(int(math.Floor(area.Max[0]-inset)), pixels.Max.X)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		dy := math.Abs(float64(y)+0.5-centre[1]) - half[1] + radius
		row := dst.Pix[dst.PixOffset(pixels.Min.X, y):]
		for x := pixels.Min.X; x < pixels.Max.X; {
			dx := math.Abs(float64(x)+0.5-centre[0]) - half[0] + radius
			outside := max(dx, dy) - radius
			if dx > 0 && dy > 0 {
				outside = math.Sqrt(dx*dx+dy*dy) - radius
			}
			end := x + 1
			if x >= spanStart {
				end = max(end, spanEnd)
			}
			blend(row[4*(x-pixels.Min.X):4*(end-pixels.Min.X)], c, coverage(outside))
			x = end
		}
	}
}

// Polyline strokes a line through points that turns gently. Each segment draws only the pixels beside
// it, so that no pixel is blended twice at a joint.
func Polyline(dst *image.RGBA, points []geom.Point, width float64, c color.NRGBA) {
	reach := width/2 + 0.5
	bounds := Area(dst.Rect).Grown(reach)
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		box, length := geom.Between(from, to), from.Distance(to)
		if length == 0 || !box.Overlaps(bounds) {
			continue
		}
		along := to.Sub(from).Times(1 / length)
		pixels := Pixels(box.Grown(reach)).Intersect(dst.Rect)
		for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
			for x := pixels.Min.X; x < pixels.Max.X; x++ {
				px, py := float64(x)+0.5-from[0], float64(y)+0.5-from[1]
				t, coverage := px*along[0]+py*along[1], reach-math.Abs(py*along[0]-px*along[1])
				if coverage > 0 && t >= -jointOverlap && t < length {
					at := dst.PixOffset(x, y)
					blend(dst.Pix[at:at+4], c, coverage)
				}
			}
		}
	}
}

// jointOverlap closes the sliver that would open on the outside of a bend.
const jointOverlap = 0.25

// blend lays a colour over premultiplied pixels.
func blend(pixels []uint8, c color.NRGBA, coverage float64) {
	alpha := uint32(unit(coverage)*float64(c.A)*256/255 + 0.5)
	if alpha == 0 {
		return
	}
	r, g, b, a, rest := uint32(c.R)*alpha, uint32(c.G)*alpha, uint32(c.B)*alpha, 255*alpha, 256-alpha
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		pixels[0] = uint8((r + uint32(pixels[0])*rest) >> 8)
		pixels[1] = uint8((g + uint32(pixels[1])*rest) >> 8)
		pixels[2] = uint8((b + uint32(pixels[2])*rest) >> 8)
		pixels[3] = uint8((a + uint32(pixels[3])*rest) >> 8)
	}
}

func unit(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}
