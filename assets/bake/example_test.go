package bake_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/world/surface"
)

func ExampleFiles() {
	files, _, err := bake.Files(context.Background(), surface.Original(), bake.Options{Size: 16, Seamless: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Sorted(maps.Keys(files)))
	// Output: [color.png emission.png height.png maps.json material.glb metallic-roughness.png normal.png occlusion.png]
}
