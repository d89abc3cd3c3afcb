package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/world"
)

// Ground returns where a ray first passes from above a terrain to below it, within a distance. The terrain may be nil.
func Ground(terrain *world.Terrain, ray camera.Ray, limit float64) (Hit, bool) {
	if terrain == nil {
		return Hit{}, false
	}
	const tallest = math.MaxInt16/100 + 1
	half := terrain.Size / 2
	enter, leave := span(&ray, &mesh.Bounds{Min: [3]float64{-half, -tallest, -half}, Max: [3]float64{half, tallest, half}})
	leave = min(leave, limit)
	above := func(distance float64) bool {
		point := ray.At(distance)
		height, _ := terrain.HeightAt(point[0], point[2])
		return point[1] > height
	}
	stride := terrain.Size / float64(terrain.Cells) / 3 / math.Hypot(ray.Along[0], ray.Along[2])
	for near := enter; near < leave; near += stride {
		far := min(near+stride, leave)
		if above(far) || !above(near) {
			continue
		}
		for range 40 {
			if middle := (near + far) / 2; above(middle) {
				near = middle
			} else {
				far = middle
			}
		}
		point := ray.At(far)
		point[1], _ = terrain.HeightAt(point[0], point[2])
		return Hit{Distance: far, Point: point, Normal: mgl64.Vec3(terrain.NormalAt(point[0], point[2]))}, true
	}
	return Hit{}, false
}
