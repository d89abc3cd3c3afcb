package workshop_test

import (
	"fmt"

	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world/surface"
)

func Example() {
	test.NewApp() // A program makes its own app, and gives the workshop to a window as its content.
	shop := workshop.New(surface.Original(), workshop.Options{})

	tinted := surface.Original()
	tinted.Nodes[0] = surface.Node{ID: "color", Op: "constant", Value: surface.Triple(0.8, 0.2, 0.1)}
	shop.StartFrom(tinted)

	recipe, err := shop.Finish()
	fmt.Println(shop.Changed(), err, workshop.Constants(recipe)[0].Value.XYZ)
	// Output: true <nil> [0.8 0.2 0.1]
}
