package overlay

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestAFigureIsHitWhereItIsPaintedAtAnyDensity(t *testing.T) {
	figure := Figure{Shapes: []Shape{
		Line(White, 5, mgl64.Vec2{-30, -20}, mgl64.Vec2{10, -25}, mgl64.Vec2{0, 5}),
		Loop(White, 3, Circle(mgl64.Vec2{25, 25}, 14)...),
		Polygon(White, mgl64.Vec2{-30, 10}, mgl64.Vec2{-5, 20}, mgl64.Vec2{-25, 35}),
		Disc(White, mgl64.Vec2{30, -15}, 6),
	}}
	var rasterizer Rasterizer
	for _, scale := range []float64{1, 1.5, 2} {
		area := image.Rect(-100, -100, 100, 100)
		picture := rasterizer.Draw(figure, scale, area)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				distance := figure.Distance(mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}.Mul(1/scale)) * scale
				if alpha := picture.RGBAAt(x, y).A; distance == 0 && alpha < 40 || distance > 1 && alpha > 0 {
					t.Fatalf("at scale %v, the pixel (%d, %d) is %.1f px from the figure and has alpha %d", scale, x, y, distance, alpha)
				}
			}
		}
	}
}
