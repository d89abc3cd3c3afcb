package decoding

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/adrg/xdg"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/nativelib"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/worker"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == worker.Subcommand {
		if worker.Serve(Main) != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// egg returns one of the files in testdata: a skinned egg with a shape key from Blender, or that as gltfpack -cc or
// glTF Transform compress it. Each test has an empty cache.
func egg(t *testing.T, name string) []byte {
	t.Helper()
	home := xdg.CacheHome
	t.Cleanup(func() { xdg.CacheHome = home })
	xdg.CacheHome = t.TempDir()
	data, err := os.ReadFile(filepath.Join("testdata", name+".glb"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(data []byte) (*gltf.File, error) {
	return gltf.ReadCompressed(fstest.MapFS{"egg.glb": {Data: data}}, "egg.glb", Decode)
}

func posed(t *testing.T, data []byte) *mesh.Mesh {
	t.Helper()
	file, err := read(data)
	if err != nil || len(file.Warnings) > 0 {
		t.Fatal(err, file.Warnings)
	}
	pose := file.Model.Pose(file.Model.Clips[0].Name, 0.125)[0]
	return file.Model.Parts[0].Mesh.Skinned(pose.Palette).Transformed(pose.Matrix)
}

func TestACompressedModelIsPosedAsThePlainOne(t *testing.T) {
	plain := posed(t, egg(t, "egg"))
	for _, name := range []string{"egg-draco", "egg-meshopt"} {
		shape := posed(t, egg(t, name))
		if len(shape.Indices) != len(plain.Indices) {
			t.Errorf("%s has %d indices", name, len(shape.Indices))
		}
		for _, want := range plain.Vertices {
			nearest := float32(math.MaxFloat32)
			for _, got := range shape.Vertices {
				nearest = min(nearest, mgl32.Vec3(got.Position).Sub(want.Position).Len()+mgl32.Vec3(got.Normal).Sub(want.Normal).Len()/5)
			}
			if nearest > 0.02 {
				t.Fatalf("%s has nothing within %g of %+v", name, nearest, want)
			}
		}
	}
}

func TestASecondReadNeedsNoLibraryUnlessTheCacheIsDamaged(t *testing.T) {
	data := egg(t, "egg-meshopt")
	posed(t, data)
	variable, _ := nativelib.Meshopt.Override()
	t.Setenv(variable, filepath.Join(t.TempDir(), "absent.so"))
	posed(t, data)

	files, _ := filepath.Glob(filepath.Join(xdg.CacheHome, "atelier", "*", "*"))
	kept, err := os.ReadFile(files[0])
	kept[len(kept)/2]++
	if err := errors.Join(err, os.WriteFile(files[0], kept, 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := read(data); !errors.As(err, new(*prereq.Error)) || !strings.Contains(err.Error(), "doctor --install") {
		t.Errorf("got %v", err)
	}
}

func TestDamagedDataIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range []struct{ name, old, changed, want string }{
		{"egg-draco", "DRACO", "DRACK", "egg.glb: meshes.0.primitives.0: its Draco data cannot be read"},
		{"egg-meshopt", `"mode":"ATTRIBUTES"`, `"mode":"TRIANGLES" `, "egg.glb: bufferViews."},
		{"egg-meshopt", `"mode":"TRIANGLES"`, `"mode":"INDICES"  `, "its meshopt data is damaged"},
	} {
		if _, err := read(bytes.Replace(egg(t, c.name), []byte(c.old), []byte(c.changed), 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	folder := t.TempDir()
	for hour, name := range []string{"old", "new"} {
		file := filepath.Join(folder, name)
		if err := errors.Join(os.WriteFile(file, make([]byte, 10), 0o600), os.Chtimes(file, time.Time{}, time.Unix(int64(3600*hour), 0))); err != nil {
			t.Fatal(err)
		}
	}
	trim(folder, 15)
	if left, _ := os.ReadDir(folder); len(left) != 1 || left[0].Name() != "new" {
		t.Errorf("%v is left", left)
	}
}
