package loader

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/atomicfile"
)

func put(t *testing.T, folder, name string, data []byte) string {
	t.Helper()
	if err := atomicfile.WriteAll(folder, []atomicfile.File{{Name: name, Data: data}}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, name)
}

func pillar(t *testing.T, height float64) []byte {
	t.Helper()
	cube, _ := mesh.Shape("box")
	var glb bytes.Buffer
	model := &mesh.Model{Parts: []mesh.Part{{Mesh: cube}}, Nodes: []mesh.Node{{Parent: -1, Matrix: new(mgl64.Scale3D(height/4, height, height/4))}}}
	if err := gltf.Write(&glb, model); err != nil {
		t.Fatal(err)
	}
	return glb.Bytes()
}

func inspect(t *testing.T, file string) *Candidate {
	t.Helper()
	model, err := Inspect(file)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestAMissingModelIsNotRetriedUntilItsFileChanges(t *testing.T) {
	folder := t.TempDir()
	assets := New(folder)
	if _, _, err := assets.Model("models/a.glb"); err == nil || !strings.Contains(err.Error(), "models/a.glb") {
		t.Fatalf("got %v", err)
	}
	put(t, folder, "models/a.glb", pillar(t, 2))
	if _, _, err := assets.Model("models/a.glb"); err == nil {
		t.Error("the file was read again unasked")
	}
	if dropped := assets.Forget("models/a.glb"); !slices.Equal(dropped, []string{"models/a.glb"}) {
		t.Errorf("dropped %v", dropped)
	}
	if _, _, err := assets.Model("models/a.glb"); err != nil {
		t.Error(err)
	}
}

func TestNothingOutsideTheFolderIsRead(t *testing.T) {
	parent := t.TempDir()
	outside, folder := put(t, parent, "outside.glb", pillar(t, 2)), filepath.Join(parent, "world")
	if err := errors.Join(os.Mkdir(folder, 0o777), os.Symlink(outside, filepath.Join(folder, "link.glb"))); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"../outside.glb", outside, "link.glb"} {
		if _, _, err := New(folder).Model(path); err == nil {
			t.Errorf("%s was read", path)
		}
	}
}

func TestImportOverwritesNothingAndRepeatsNothing(t *testing.T) {
	folder := t.TempDir()
	short, tall := put(t, t.TempDir(), "Säule.glb", pillar(t, 2)), put(t, t.TempDir(), "Säule.glb", pillar(t, 3))
	var paths []string
	for _, file := range []string{short, tall, short, put(t, folder, "mine/own.glb", pillar(t, 4))} {
		path, err := inspect(t, file).CopyInto(folder)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	if want := []string{"models/Säule.glb", "models/Säule 2.glb", "models/Säule.glb", "mine/own.glb"}; !slices.Equal(paths, want) {
		t.Errorf("got %v, want %v", paths, want)
	}
}

func TestSuggestionsSuitAFigureMadeInCentimetres(t *testing.T) {
	figure := inspect(t, put(t, t.TempDir(), "figure.glb", pillar(t, 180)))
	if scale := figure.SuggestedScale(); scale != 0.01 {
		t.Errorf("scale %g", scale)
	}
}

func TestOnlyImagesWithinTheLimitAreImported(t *testing.T) {
	encoded := func(width int) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	folder := t.TempDir()
	if path, err := ImportImage(put(t, t.TempDir(), "bark.png", encoded(4)), folder); err != nil || path != "images/bark.png" {
		t.Errorf("got %q, %v", path, err)
	}
	for want, data := range map[string][]byte{"9000×1": encoded(9000), "damaged": encoded(4)[:45], "not a PNG": nil} {
		if _, err := ImportImage(put(t, t.TempDir(), "bad.png", data), folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
