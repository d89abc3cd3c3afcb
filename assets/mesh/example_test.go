package mesh_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

func Example() {
	ramp, _ := mesh.Shape("ramp")
	hit, _ := ramp.Raycast(mgl64.Vec3{0, 2, -0.25}, mgl64.Vec3{0, -1, 0})
	fmt.Printf("the slope is at y = %.2f\n", hit.Position.Y())
	// Output: the slope is at y = 0.25
}
