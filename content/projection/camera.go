package projection

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// DefaultFOV is the vertical field of view, in degrees, of a camera that nobody has set.
const DefaultFOV = 50

// Heading returns the direction of a view that is turned yaw degrees to the left of −Z, as a traveler's
// yaw is, and looks pitch degrees down.
func Heading(yaw, pitch float64) mgl64.Vec3 {
	sinYaw, cosYaw := math.Sincos(mgl64.DegToRad(yaw))
	sinPitch, cosPitch := math.Sincos(mgl64.DegToRad(pitch))
	return mgl64.Vec3{-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch}
}

// DefaultCamera frames what has been built in a place, from above and a little to one side of where
// a traveler starts. It is low enough to keep a strip of sky in the picture.
func DefaultCamera(scene *presentation.Scene, place *world.Place, assets Library, aspect float64) presentation.Camera {
	const turn, pitch, fill = 24, 21, 0.96
	feet := place.Spawn.Position
	if place.Terrain != nil {
		ground, _ := place.Terrain.HeightAt(feet[0], feet[2])
		feet[1] = max(feet[1], ground)
	}
	boxes := subjects(scene, place, assets)
	if len(boxes) == 0 {
		boxes = append(boxes, mesh.Bounds{
			Min: [3]float64{feet[0] - 5, feet[1], feet[2] - 5},
			Max: [3]float64{feet[0] + 5, feet[1] + state.TravelerHeight, feet[2] + 5},
		})
	}
	camera := Frame(boxes, Heading(place.Spawn.Yaw+turn, pitch), aspect, fill)
	if place.Terrain != nil {
		if ground, inside := place.Terrain.HeightAt(camera.Eye[0], camera.Eye[2]); inside {
			camera.Eye[1] = max(camera.Eye[1], ground+2)
		}
	}
	return camera
}

// Frame returns the nearest camera that looks along a direction at the middle of some boxes, with all
// of them within a share of its picture.
func Frame(boxes []mesh.Bounds, direction mgl64.Vec3, aspect, fill float64) presentation.Camera {
	whole := union(boxes)
	target := whole.Center()
	camera := presentation.Camera{Eye: presentation.Vec3(target.Sub(direction)), Target: presentation.Vec3(target), FOV: DefaultFOV}
	right, up, forward := camera.Basis()
	spread := fill * math.Tan(mgl64.DegToRad(DefaultFOV)/2)
	distance := 0.5
	for _, box := range boxes {
		for corner := range 8 {
			point := mgl64.Vec3(box.Min)
			for axis := range 3 {
				if corner>>axis&1 != 0 {
					point[axis] = box.Max[axis]
				}
			}
			point = point.Sub(target)
			across := max(math.Abs(point.Dot(mgl64.Vec3(right)))/aspect, math.Abs(point.Dot(mgl64.Vec3(up))))
			distance = max(distance, across/spread-point.Dot(mgl64.Vec3(forward)))
		}
	}
	camera.Eye = presentation.Vec3(target.Sub(mgl64.Vec3(forward).Mul(distance)))
	return camera
}

func union(boxes []mesh.Bounds) mesh.Bounds {
	whole := boxes[0]
	for _, box := range boxes[1:] {
		whole = whole.Union(box)
	}
	return whole
}

// subjects returns the boxes worth framing: not the ground that they stand on, nor what is scattered around them,
// nor a few far-off strays.
func subjects(scene *presentation.Scene, place *world.Place, assets Library) []mesh.Bounds {
	var built, scattered, ground []mesh.Bounds
	for _, record := range scene.Objects() {
		box, drawn := Bounds(record, assets)
		if size := box.Size(); drawn && min(size[0], size[2]) > max(8*size[1], 6) {
			ground = append(ground, box)
		} else if owner := place.Objects.Get(record.Owner); drawn && owner != nil && owner.Scatter != nil {
			scattered = append(scattered, box)
		} else if drawn {
			built = append(built, box)
		}
	}
	if len(built) == 0 {
		built = scattered
	}
	if len(built) == 0 {
		return ground
	}
	built = withoutStrays(built)
	// A crate alone on a floor is shown with some of the floor.
	if whole := union(built); len(ground) > 0 {
		around := whole.Center()
		around[1] = whole.Min[1]
		built = append(built, mesh.Bounds{Min: around.Sub(mgl64.Vec3{3, 0, 3}), Max: around.Add(mgl64.Vec3{3, 0, 3})})
	}
	return built
}

func withoutStrays(boxes []mesh.Bounds) []mesh.Bounds {
	var middle mgl64.Vec3
	values := make([]float64, len(boxes))
	quantile := func(share float64, of func(mesh.Bounds) float64) float64 {
		for i, box := range boxes {
			values[i] = of(box)
		}
		slices.Sort(values)
		return values[int(share*float64(len(values)))]
	}
	for axis := range middle {
		middle[axis] = quantile(0.5, func(box mesh.Bounds) float64 { return box.Center()[axis] })
	}
	distance := func(box mesh.Bounds) float64 { return box.Center().Sub(middle).Len() }
	reach := max(1.5*quantile(0.75, distance), 12)
	return slices.DeleteFunc(boxes, func(box mesh.Bounds) bool { return distance(box) > reach })
}
