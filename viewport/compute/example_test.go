package compute_test

import (
	"fmt"
	"log"

	"github.com/atelier/atelier/viewport/compute"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

func Example() {
	bundle, err := wgsl.NewBundle(map[string]*surface.Recipe{"plain": surface.Original()})
	if err != nil {
		log.Fatal(err)
	}
	device, err := compute.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	point := surface.Inputs{Color: [3]float32{0.5, 9, 0}}
	results, err := bundle.Evaluate(device, bundle.Code, []wgsl.Sample{{Recipe: "plain", Inputs: point}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Color, results[0].Roughness)
	// Output: [0.5 4 0] 0.06
}
