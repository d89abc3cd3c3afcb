package simulation

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

func TestWalkingAndRunningReachTheirSpeedsAndStop(t *testing.T) {
	g := begin(t, yard())
	g.want("to start on the ground", g.Traveler().Grounded)
	g.hold(north, 30)
	g.wantNear("a second's walk", g.feet()[2], -3.9, 0.05)
	g.hold(state.Input{Move: [2]float64{1, 1}, Run: true}, 15)
	g.wantNear("running speed", mgl64.Vec3(g.Traveler().Velocity).Len(), 7, 1e-9)
	g.wantNear("yaw", g.Traveler().Yaw, -135, 1e-9)
	g.hold(still, 6)
	g.want("to stand still", g.Traveler().Velocity == [3]float64{})
}

func TestAHeldJumpFiresOnce(t *testing.T) {
	g := begin(t, yard())
	peak := 0.0
	for range 70 {
		g.hold(jump, 1)
		peak = max(peak, g.feet()[1])
	}
	g.wantNear("the peak", peak, 1.15, 0.02)
	g.want("one jump and one landing", g.count(state.Jumped) == 1 && g.count(state.Landed) == 1 && g.feet()[1] == 0)
	g.hold(still, 1)
	g.hold(jump, 1)
	g.want("a new press to jump", g.Holds(state.Airborne))
}

func TestAJumpIsForgivenForBeingALittleEarlyOrLate(t *testing.T) {
	early := begin(t, yard())
	early.hold(jump, 1)
	early.hold(still, 18)
	early.hold(jump, 5)
	early.want("a press just before landing to count", early.count(state.Jumped) == 2)

	late := begin(t, worldOf(placeOf("ledge", `{"id": "ledge", "shape": "box", "position": [0, -0.5, 0]}`)))
	for late.Traveler().Grounded {
		late.hold(north, 1)
	}
	late.hold(north, 1)
	late.hold(jump, 1)
	late.want("a press just past the edge to count", late.count(state.Jumped) == 1)
}

func TestWhatCanBeWalkedUp(t *testing.T) {
	for name, c := range map[string]struct {
		object string
		height float64
	}{
		"a low step":         {`"shape": "box", "position": [0, 0, -4], "scale": [4, 0.76, 4]`, 0.38},
		"a high step":        {`"shape": "box", "position": [0, 0, -4], "scale": [4, 0.9, 4]`, 0},
		"a ramp":             {`"shape": "ramp", "position": [0, 1, -4], "scale": [4, 2, 4]`, 2},
		"a 50° ramp":         {`"shape": "ramp", "position": [0, 2.4, -4], "scale": [4, 4.8, 4]`, 4.8},
		"a 60° ramp":         {`"shape": "ramp", "position": [0, 3.5, -4], "scale": [4, 7, 4]`, 0},
		"the back of a ramp": {`"shape": "ramp", "position": [0, 1, -4], "scale": [4, 2, -4]`, 0},
		"a mirrored ramp":    {`"shape": "ramp", "position": [0, 1, -4], "rotation": [0, 180, 0], "scale": [4, 2, -4]`, 2},
		"stairs":             {`"shape": "stairs", "position": [0, 1.5, -4], "scale": [4, 3, 4]`, 3},
		"a tilted plank":     {`"shape": "box", "position": [0, 0.9, -4], "rotation": [30, 0, 0], "scale": [4, 0.2, 4]`, 1.98},
		"a tilted plane":     {`"shape": "plane", "position": [0, 1, -4], "rotation": [30, 0, 0], "scale": [4, 1, 4]`, 2},
		"a buried sphere":    {`"shape": "sphere", "position": [0, -3, -4], "scale": [8, 8, 8]`, 0.94},
		"a low cone":         {`"shape": "cone", "position": [0, 0.5, -4], "scale": [5, 1, 5]`, 1},
		"a drum":             {`"shape": "cylinder", "position": [0, 0.15, -4], "scale": [3, 0.3, 3]`, 0.3},
		"water":              {`"shape": "box", "position": [0, 0, -4], "scale": [4, 0.5, 4], "water": {}`, 0},
		"a ghost":            {`"shape": "box", "position": [0, 0, -4], "scale": [4, 0.5, 4], "body": "none"`, 0},
	} {
		t.Run(name, func(t *testing.T) {
			g := begin(t, yard(`{"id": "it", `+c.object+`}`))
			peak := 0.0
			for range 75 {
				g.hold(north, 1)
				peak = max(peak, g.feet()[1])
			}
			g.wantNear("the highest point", peak, c.height, 0.05+c.height/30)
		})
	}
}

func TestStairsAreWalkedDownWithoutLeavingThem(t *testing.T) {
	g := begin(t, yard(`{"id": "stairs", "shape": "stairs", "position": [0, 1.5, -4], "scale": [4, 3, 4]}`))
	g.hold(north, 42)
	g.want("to be near the top", g.feet()[1] > 2.5)
	for range 30 {
		g.hold(state.Input{Move: south.Move, Run: true}, 1)
		g.want("to stay grounded", g.Traveler().Grounded)
	}
	g.wantNear("height", g.feet()[1], 0, 0)
}

func TestAnArchIsOpenBetweenItsPillars(t *testing.T) {
	for x, passes := range map[float64]bool{0: true, 0.6: true, 1.7: false} {
		g := begin(t, yard(fmt.Sprintf(`{"id": "arch", "shape": "arch", "position": [%g, 1.5, -3], "scale": [4, 3, 0.6]}`, x)))
		g.hold(north, 45)
		g.want(fmt.Sprintf("passing at %g to be %t", x, passes), (g.feet()[2] < -4) == passes)
	}
}

func TestCeilings(t *testing.T) {
	g := begin(t, yard(
		`{"id": "roof", "shape": "plane", "position": [0, 2.02, 0], "scale": [12, 1, 12]}`,
		`{"id": "step", "shape": "box", "position": [0, 0, -4], "scale": [4, 0.76, 4]}`))
	peak := 0.0
	for range 20 {
		g.hold(jump, 1)
		peak = max(peak, g.feet()[1])
	}
	g.wantNear("the jump under a roof", peak, 0.3, 1e-6)
	g.want("not to be pushed aside", g.feet() == mgl64.Vec3{})
	g.hold(north, 40)
	g.want("a step with no headroom to stop the traveler", g.feet()[2] > -2 && g.feet()[1] <= 0.32)
}

func TestALiftThatReachesACeilingLeavesTheTravelerInItsShaft(t *testing.T) {
	objects := []string{
		`{"id": "lift", "shape": "box", "position": [0, 0.1, 0], "scale": [2, 0.2, 2], "route": {"waypoints": [[0, 5, 0]], "speed": 2, "wait": 0}}`,
		`{"id": "roof", "shape": "box", "position": [0, 4, 0], "scale": [30, 0.2, 30]}`,
	}
	for i, side := range [][2]float64{{1.1, 0}, {-1.1, 0}, {0, 1.1}, {0, -1.1}} {
		objects = append(objects, fmt.Sprintf(`{"id": "wall-%d", "shape": "box", "position": [%g, 2, %g], "scale": [%g, 4, %g]}`,
			i, side[0], side[1], 2.4-2*math.Abs(side[0]), 2.4-2*math.Abs(side[1])))
	}
	g, peak := begin(t, yard(objects...)), 0.0
	for range 200 {
		g.hold(state.Input{}, 1)
		peak = max(peak, g.feet()[1])
		g.want("to stay in the shaft", max(math.Abs(g.feet()[0]), math.Abs(g.feet()[2])) < 0.71)
	}
	g.wantNear("the highest that the feet got", peak, 3.9-state.TravelerHeight, 0.02)
}

func TestTheCreaseBetweenTwoSteepSolidsIsStoodIn(t *testing.T) {
	g := begin(t, worldOf(`{"id": "gully", "spawn": {"position": [0.2, 14, 0]}, "objects": [
		{"id": "east", "shape": "box", "position": [1, 3, 0], "rotation": [0, 0, -20], "scale": [0.1, 6, 20]},
		{"id": "west", "shape": "box", "position": [-1, 3, 0], "rotation": [0, 0, 20], "scale": [0.1, 6, 20]}]}`))
	g.hold(state.Input{}, 60)
	g.hold(north, 30)
	g.want("to walk along the crease", g.Traveler().Grounded && g.feet()[2] < -3 && g.count(state.Respawned) == 0)
	g.hold(jump, 8)
	g.want("to jump from it", g.feet()[1] > 1.5)
}

func TestAGapIsPassedOnlyIfTheTravelerFits(t *testing.T) {
	for width, fits := range map[float64]bool{0.55: false, 0.62: true} {
		const post = `{"id": %q, "shape": "box", "position": [%g, 2, -3], "scale": [2, 4, 0.05]}`
		g := begin(t, yard(fmt.Sprintf(post, "east", 1.1+width/2), fmt.Sprintf(post, "west", -0.9-width/2)))
		g.hold(state.Input{Move: north.Move, Run: true}, 60)
		g.want(fmt.Sprintf("a gap of %g m to be passed: %v", width, fits), (g.feet()[2] < -3) == fits)
	}
}

func TestAWallIsSlidAlongEvenAcrossItsSeams(t *testing.T) {
	var blocks []string
	for i := range 12 {
		blocks = append(blocks, fmt.Sprintf(`{"id": "b%d", "shape": "box", "position": [%d, 1, -1], "scale": [1, 2, 1]}`, i, i))
	}
	g := begin(t, yard(blocks...))
	g.hold(state.Input{Move: [2]float64{1, -1}}, 90)
	g.wantNear("the distance from the wall", g.feet()[2], -0.2, 1e-6)
	g.wantNear("the way along it", g.feet()[0], 3*4/math.Sqrt2, 0.4)
}

func TestNothingThinIsTunnelledThrough(t *testing.T) {
	g := begin(t, yard(`{"id": "sheet", "shape": "box", "position": [0, 2, -5], "scale": [9, 4, 0.001]}`))
	g.hold(runNorth, 60)
	g.wantNear("z", g.feet()[2], -4.7, 0.001)

	content := load(t, worldOf(placeOf("sky", `{"id": "sheet", "shape": "plane", "scale": [4, 0.01, 4]}`)))
	g = game{must(New(content, Start{Spawn: &world.Spawn{Position: world.Vec3{0, 300, 0}}}))(t), t}
	g.hold(still, 300)
	g.want("to land on the sheet", g.Traveler().Grounded && g.feet()[1] == 0)
}

func TestSolidsFollowAShearedHierarchy(t *testing.T) {
	g := begin(t, yard(
		`{"id": "group", "position": [0, 0, -6], "rotation": [0, 90, 0], "scale": [-2, 1, 1]}`,
		`{"id": "wall", "parent": "group", "shape": "box", "position": [1, 1, 0], "scale": [0.5, 2, 6]}`))
	g.hold(north, 60)
	g.wantNear("z", g.feet()[2], -3.5+state.TravelerRadius, 1e-6)
}

func TestAFallEndsAtTheSpawn(t *testing.T) {
	g := begin(t, worldOf(placeOf("ledge", `{"id": "ledge", "shape": "box", "position": [0, -0.5, 0]}`)))
	g.hold(north, 10)
	g.hold(still, 60)
	g.want("one respawn", g.count(state.Respawned) == 1 && g.feet() == mgl64.Vec3{} && g.Traveler().Grounded)
}

func TestASpawnInsideASolidStandsOnIt(t *testing.T) {
	g := begin(t, yard(`{"id": "plinth", "shape": "box", "position": [0, 0.5, 0], "scale": [6, 1, 6]}`))
	g.want("to be on top", g.feet() == mgl64.Vec3{0, 1, 0} && g.Traveler().Grounded)
}

// hill returns a world whose terrain rises northwards from z = 0 at a slope, with its objects.
func hill(t *testing.T, slope float64, objects ...string) *kernel.Content {
	t.Helper()
	w := load(t, worldOf(placeOf("hill", objects...))).World
	place := *w.Places[0]
	place.Terrain = &world.Terrain{Size: 32, Cells: 32, Heights: make(world.Grid, 33)}
	for row := range 16 {
		for range 33 {
			place.Terrain.Heights[row] = append(place.Terrain.Heights[row], int16(float64(16-row)*slope*100))
		}
	}
	return load(t, string(must(world.Marshal(w.WithPlace(&place)))(t)))
}

func TestTerrain(t *testing.T) {
	gentle := game{must(New(hill(t, 0.5), Start{}))(t), t}
	gentle.hold(north, 60)
	gentle.wantNear("the height on a gentle slope", gentle.feet()[1], -gentle.feet()[2]/2, 1e-9)
	gentle.want("to have climbed", gentle.feet()[1] > 3 && gentle.Traveler().Grounded)

	steep := game{must(New(hill(t, 2), Start{}))(t), t}
	for tick := range 120 {
		steep.hold(state.Input{Move: [2]float64{0.3, -1}, Jump: tick%8 == 0}, 1)
	}
	steep.want("a cliff not to be climbed, but slid along", steep.feet()[1] < 1.6 && steep.feet()[0] > 3)

	slider := game{must(New(hill(t, 2), Start{Spawn: &world.Spawn{Position: world.Vec3{0, 0, -5}}}))(t), t}
	slider.hold(still, 90)
	slider.want("to slide to the foot of a cliff", slider.feet()[1] == 0 && slider.Traveler().Grounded)
}

// twoPosts is a model with a gap between its two parts.
type twoPosts struct{ hash string }

func (m twoPosts) Model(string) (*mesh.Model, string, error) {
	box, _ := mesh.Shape("box")
	model := &mesh.Model{}
	for i, x := range []float64{-2, 2} {
		model.Nodes = append(model.Nodes, mesh.Node{Parent: -1, Translation: mgl64.Vec3{x, 1, 0}, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 2, 1}})
		model.Parts = append(model.Parts, mesh.Part{Name: fmt.Sprint(i), Mesh: box, Material: mesh.DefaultMaterial(), Node: i})
	}
	return model, m.hash, nil
}

func TestModelColliders(t *testing.T) {
	for _, c := range []struct {
		fields string
		z      float64
	}{
		{`"collider": "box", "position": [0, 0, -3]`, -2.2},
		{`"collider": "cylinder", "position": [0, 0, -3], "scale": [1, 1, 2]`, -1.7},
		{`"collider": "parts", "position": [0, 0, -3]`, -3.87},
		{`"collider": "parts", "position": [2, 0, -3], "scale": [-1, 1, 1]`, -2.2},
	} {
		content := must(kernel.Load([]byte(yard(`{"id": "posts", "model": "posts.glb", `+c.fields+`}`)), twoPosts{}))(t)
		g := game{must(New(content, Start{}))(t), t}
		g.hold(north, 30)
		g.wantNear(c.fields, g.feet()[2], c.z, 0.02)
	}
}
