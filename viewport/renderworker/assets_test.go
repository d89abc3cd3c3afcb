package renderworker

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

func TestAMeshIsDescribedOnceItsModelHasLoaded(t *testing.T) {
	box, _ := mesh.Shape("box")
	var file bytes.Buffer
	err := gltf.Write(&file, &mesh.Model{
		Nodes: []mesh.Node{{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}},
		Parts: []mesh.Part{{Name: "box", Mesh: box, Material: mesh.DefaultMaterial()}},
	})
	folder := t.TempDir()
	if err != nil || os.WriteFile(filepath.Join(folder, "box.glb"), file.Bytes(), 0o600) != nil {
		t.Fatal("cannot write the model:", err)
	}
	var loaded, fresh assets
	loaded.use(folder)
	fresh.use(folder)
	_, hash, err := loaded.Model("box.glb")
	if err != nil {
		t.Fatal(err)
	}
	name := presentation.Mesh{Model: presentation.Asset{Path: "box.glb", Hash: hash}}
	if facts, known := loaded.describe(name); !known || facts.Max != (presentation.Vec3{0.5, 0.5, 0.5}) {
		t.Fatalf("the facts are %+v, known %v", facts, known)
	}
	if _, known := fresh.describe(name); known {
		t.Fatal("describing a mesh waited for its file")
	}
	name.Model.Hash = "older"
	if _, known := loaded.describe(name); known {
		t.Fatal("another version of the file was described")
	}
}
