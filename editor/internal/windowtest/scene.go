package windowtest

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// At returns where a point of the place appears, through the editing camera in perspective.
func (w *Window) At(x, y, z float64) image.Point {
	view := w.Find("Viewport")
	camera := w.last.Camera
	p := mgl64.TransformCoordinate(mgl64.Vec3{x, y, z}, mgl64.LookAtV(mgl64.Vec3(camera.Eye), mgl64.Vec3(camera.Target), mgl64.Vec3{0, 1, 0}))
	focal := float64(view.Dy()) / 2 / math.Tan(mgl64.DegToRad(float64(camera.FOV))/2)
	return Centre(view).Add(image.Pt(int(math.Round(-focal*p[0]/p[2])), int(math.Round(focal*p[1]/p[2]))))
}
