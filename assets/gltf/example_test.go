package gltf_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
)

func Example() {
	cube, _ := mesh.Shape("box")
	model := &mesh.Model{
		Parts: []mesh.Part{{Name: "Pillar", Mesh: cube, Material: mesh.DefaultMaterial()}},
		Nodes: []mesh.Node{{Parent: -1, Matrix: new(mgl64.Scale3D(1, 4, 1))}},
	}
	var glb bytes.Buffer
	if err := gltf.Write(&glb, model); err != nil {
		log.Fatal(err)
	}

	file, err := gltf.Read(fstest.MapFS{"pillar.glb": {Data: glb.Bytes()}}, "pillar.glb")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Model.Parts[0].Name, file.Model.Bounds().Size())
	// Output: Pillar [1 4 1]
}
