package export_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestBlenderOpensAnExportWhole(t *testing.T) {
	blender, err := exec.LookPath("blender")
	if err != nil {
		t.Skip("Blender is not installed")
	}
	w := stored(t, "wall.world.json")
	place := w.StartPlace()
	more := worldWith(t, `"objects": [{"id": "figure", "name": "Guard", "model": "figure.glb", "position": [-20, 0, 0], "animation": {"clip": "Lean"}}]`)
	for object := range more.StartPlace().Objects.All() {
		place = place.WithObject(object)
	}
	for object := range stored(t, "cart.world.json").StartPlace().Objects.All() {
		place = place.WithObject(object)
	}
	folder := withFigure(t)
	exportInto(t, folder, w.WithPlace(place))
	command := exec.CommandContext(t.Context(), blender, "--background", "--factory-startup", "--python-exit-code", "1", "--python", "testdata/describe.py", "--", folder)
	command.Env = append(os.Environ(), "HOME="+folder, "TMPDIR="+folder)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var got struct {
		Parents, Meshes, Materials map[string]string
		Bones, ShapeKeys           []string
		Sun, Reach                 float64
		Relief                     map[string]float64
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "facts.json")))(t), &got))(t)
	same(t, "the parents", got.Parents, map[string]string{"bed": "Cart", "wheel": "Cart", "Rig": "Guard", "Body": "Rig"})
	same(t, "the wheel's mesh", got.Meshes["wheel"], "bed")
	same(t, "the materials", got.Materials, map[string]string{"floor": "floor", "wall": "bump", "cube": "bump.001", "bed": "bed", "wheel": "bed"})
	same(t, "the rig", append(got.Bones, got.ShapeKeys...), []string{"Hip", "Head", "Basis", "Wide"})
	same(t, "the sun", got.Sun, place.Atmosphere.SunIntensity)
	same(t, "the figure's right edge a second into its clip", got.Reach, -20+2+0.75)
	if wall, cube := got.Relief["wall"], got.Relief["cube"]; cube < 0.1 || wall < 0.8*cube || wall > 1.2*cube {
		t.Errorf("in Cycles the wall's normals lean by %g, and the cube's by %g", wall, cube)
	}
}
