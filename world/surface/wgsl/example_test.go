package wgsl_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

func ExampleBundle_Locate() {
	bundle, err := wgsl.NewBundle(map[string]*surface.Recipe{"plain": surface.Original()})
	if err != nil {
		log.Fatal(err)
	}
	for i, line := range strings.Split(bundle.Code, "\n") {
		if recipe, node, _ := bundle.Locate(i + 1); node == "roughness" {
			fmt.Printf("%s.%s:%s\n", recipe, node, line)
		}
	}
	// Output:
	// plain.roughness:  let v1 = surface_limit(vec3f(in.roughness));
	// plain.roughness:  out.roughness = clamp(v1.x, 0.06, 1.0);
}
