package tools

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
)

func jointed(t *testing.T, joint string) (*harness, *shownJoint) {
	d := newHarness(t, `{"id": "post", "shape": "box", "position": [-3, 0, 0]},
		{"id": "gate", "shape": "box", "body": "dynamic", "scale": [2, 1, 0.5], "joint": {"to": "post", "anchor": [-0.5, 0, 0], `+joint+"}}")
	d.Select("gate")
	return d, jointOnShow(d.Controller, d.view())
}

func TestAJointsAnchorIsDraggedInTheObjectsFrame(t *testing.T) {
	d, j := jointed(t, `"kind": "fixed"`)
	d.hold(Primary, d.screen(j.anchor), d.screen(mgl64.Vec3{1, 0, 1}))
	d.Escape()
	d.wantSteps()
	d.pull(j.anchor, mgl64.Vec3{2, 0, 1})
	wantNear(t, "the anchor", d.object("gate").Joint.Anchor, mgl64.Vec3{0.5, 0, 2}, 0.01)
	d.wantSteps("Move the anchor of gate")
	if d.find(handleKey{kind: axisHandle}) != nil {
		t.Error("a fixed joint shows an axis")
	}
}

func TestAJointsAxisIsTurnedAndSticksToTheObjectsOwn(t *testing.T) {
	d, j := jointed(t, `"kind": "hinge"`)
	d.drag(d.screen(j.axisTip()), d.screen(j.anchor.Add(mgl64.Vec3{1, 0.04, 0}.Normalize().Mul(axisLength*j.unit))))
	wantNear(t, "the axis", d.object("gate").Joint.Axis, mgl64.Vec3{1, 0, 0}, 0)
	d.wantSteps("Turn the joint of gate")
}

func TestLimitsAreDraggedAndStayOnTheirSides(t *testing.T) {
	for _, c := range []struct {
		kind     string
		end      int
		to, want float64
	}{{"hinge", 1, 100, 100}, {"hinge", 0, -120, -120}, {"hinge", 0, 20, 0}, {"hinge", 1, 200, 180}, {"ball", 1, 70, 70}, {"slider", 0, -2.5, -2.5}} {
		d, j := jointed(t, fmt.Sprintf(`"kind": %q, "limits": {"min": -1, "max": 40}`, c.kind))
		d.drag(d.handle(handleKey{kind: limitHandle, index: c.end}).At, d.screen(j.limitPoint(c.to)))
		if got := jointOnShow(d.Controller, d.view()).limit(c.end); math.Abs(got-c.want) > 0.01 {
			t.Errorf("%+v: got %v", c, got)
		}
		d.wantSteps("Change a limit of gate")
	}
}

func TestAPausedPropIsPickedAndMovedWhereItLies(t *testing.T) {
	const cart = `{"id": "cart", "body": "dynamic", "position": %s, "rotation": %s}, {"id": "tub", "parent": "cart", "shape": "box", "scale": [-1, 1, 2]}`
	fallen, err := projection.New(nil).Project(projection.Input{World: parse(t, `"objects": [`+fmt.Sprintf(cart, "[2, 0, 0]", "[0, 30, 0]")+"]")})
	for _, id := range []string{"cart", "tub"} {
		d := newHarness(t, fmt.Sprintf(cart, "[0, 4, 0]", "[0, 0, 0]"))
		d.must(err)
		d.paused = fallen
		d.EndPreview()
		d.click(d.screen(mgl64.Vec3{2, 0, 0}))
		d.wantSelection("cart")
		d.Select(id)
		d.pull(d.onGizmo(mgl64.Vec3{2, 0, 0}, mgl64.Vec3{0.8, 0, 0}), mgl64.Vec3{1, 0, 0})
		wantNear(t, "the position of "+id, d.origin(id), mgl64.Vec3{3, 0, 0}, 0.01)
		wantNear(t, "the rotation", d.object("cart").Rotation, mgl64.Vec3{0, 30, 0}, 0.01)
		d.wantSteps("Move " + id)
	}
}

type oneModel struct {
	projection.Library
	model *mesh.Model
}

func (m oneModel) Model(string) (*mesh.Model, string, error) { return m.model, "", nil }

func TestALargeModelsColliderIsBuiltAsideAndThinned(t *testing.T) {
	const side = 200
	land := &mesh.Mesh{}
	for i := range uint32(side * side) {
		x, z := float64(i%side), float64(i/side)
		land.Vertices = append(land.Vertices, mesh.Vertex{Position: [3]float32{float32(x), float32(math.Sin(x) * math.Cos(z)), float32(z)}})
		if x > 0 && z > 0 {
			land.Indices = append(land.Indices, i, i-1, i-side, i-1, i-side-1, i-side)
		}
	}
	assets := oneModel{model: &mesh.Model{Nodes: []mesh.Node{{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}}, Parts: []mesh.Part{{Mesh: land}}}}
	place := parse(t, `"objects": [{"id": "land", "model": "land.glb"}]`).StartPlace()
	var lines guides.Lines
	waits := 0
	for ; !lines.Collider(place, place.Objects.Get("land"), assets); waits++ {
		runtime.Gosched()
	}
	if waits == 0 || len(lines) != 6000 {
		t.Errorf("%d lines came after %d waits", len(lines), waits)
	}
}

func TestEachRoleOfColliderHasItsColour(t *testing.T) {
	d := newHarness(t, `{"id": "steps", "shape": "stairs"}, {"id": "crate", "shape": "box", "body": "dynamic"}, {"id": "zone", "body": "trigger"}`)
	d.set(func(s *Settings) { s.Colliders = true })
	colours := map[presentation.RGB]bool{}
	for _, line := range d.lines() {
		colours[line.Color] = true
	}
	if len(colours) != 4 {
		t.Errorf("solids, the slope that is walked, props and triggers are drawn in %v", colours)
	}
}
