package tools

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestOnlyADropLandsOnATreetop(t *testing.T) {
	d := newHarness(t, `{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
		{"id": "trunk", "shape": "cylinder", "position": [0, 1, 0], "scale": [0.4, 2, 0.4]},
		{"id": "crown", "shape": "sphere", "position": [0, 2, 0], "scale": [3, 2, 3]},
		{"id": "dais", "shape": "cylinder", "position": [4, 0.25, 0], "scale": [2, 0.5, 2]}`)
	top := d.screen(mgl64.Vec3{0, 2.99, 0})
	if added, dropped := d.SpawnAt(top).Position, d.SurfaceAt(top); added[1] != 0 || dropped[1] < 2.9 {
		t.Errorf("an added object lands at %v, and a dropped one at %v", added, dropped)
	}
	wantNear(t, "on the dais", d.SpawnAt(d.screen(mgl64.Vec3{4, 0.5, 0})).Position, mgl64.Vec3{4, 0.5, 0}, 0)
}
