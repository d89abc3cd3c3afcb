package simulation

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/scriptfile"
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
	g.wantNear("the jump under a roof", peak, 0.3, 0.003)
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
	g.wantNear("the distance from the wall", g.feet()[2], -0.2, 0.003)
	g.wantNear("the way along it", g.feet()[0], 3*4/math.Sqrt2, 0.4)
}

func TestNothingThinIsTunnelledThrough(t *testing.T) {
	g := begin(t, yard(`{"id": "sheet", "shape": "box", "position": [0, 2, -5], "scale": [9, 4, 0.001]}`))
	g.hold(runNorth, 60)
	g.wantNear("z", g.feet()[2], -4.7, 0.003)

	content := load(t, worldOf(placeOf("sky", `{"id": "sheet", "shape": "plane", "scale": [4, 0.5, 4]}`)))
	g = start(t, content, Start{Spawn: &world.Spawn{Position: world.Vec3{0, 500, 0}}})
	g.hold(still, 450)
	g.want("to land on the sheet", g.Traveler().Grounded && g.feet()[1] == 0)
}

func TestSolidsFollowAShearedHierarchy(t *testing.T) {
	g := begin(t, yard(
		`{"id": "group", "position": [0, 0, -6], "rotation": [0, 90, 0], "scale": [-2, 1, 1]}`,
		`{"id": "wall", "parent": "group", "shape": "box", "position": [1, 1, 0], "scale": [0.5, 2, 6]}`))
	g.hold(north, 60)
	g.wantNear("z", g.feet()[2], -3.5+state.TravelerRadius, 0.003)
}

func TestAFallEndsAtTheSpawn(t *testing.T) {
	g := begin(t, worldOf(placeOf("ledge", `{"id": "ledge", "shape": "box", "position": [0, -0.5, 0]}`)))
	g.hold(north, 10)
	g.hold(still, 60)
	g.want("one fall", g.count(state.Fell) == 1 && g.count(state.Respawned) == 1 && g.feet() == mgl64.Vec3{} && g.Traveler().Grounded)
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
	gentle := start(t, hill(t, 0.5), Start{})
	gentle.hold(north, 60)
	gentle.wantNear("the height on a gentle slope", gentle.feet()[1], -gentle.feet()[2]/2, 0.005)
	gentle.want("to have climbed", gentle.feet()[1] > 3 && gentle.Traveler().Grounded)

	steep := start(t, hill(t, 2), Start{})
	for tick := range 120 {
		steep.hold(state.Input{Move: [2]float64{0.3, -1}, Jump: tick%8 == 0}, 1)
	}
	steep.want("a cliff not to be climbed, but slid along", steep.feet()[1] < 1.6 && steep.feet()[0] > 3)

	slider := start(t, hill(t, 2), Start{Spawn: &world.Spawn{Position: world.Vec3{0, 0, -5}}})
	slider.hold(still, 90)
	slider.want("to slide to the foot of a cliff", math.Abs(slider.feet()[1]) < 0.01 && slider.Traveler().Grounded)
}

func TestTheLandBeyondTheEdgeIsSolidUnlessItIsAnIsland(t *testing.T) {
	// The border is rougher than the rings around it, so a seam would show.
	rough := &world.Terrain{Size: 64, Cells: 256, Heights: make(world.Grid, 257)}
	for i := range 257 * 257 {
		rough.Heights[i/257] = append(rough.Heights[i/257], int16(i%257%3*6))
	}
	for _, island := range []bool{false, true} {
		w := load(t, worldOf(placeOf("hill", `{"id": "crate", "shape": "box", "body": "dynamic", "position": [40, 3, 0]}`))).World
		place := *w.Places[0]
		place.Terrain, rough.Island = rough, island
		g := start(t, load(t, string(must(world.Marshal(w.WithPlace(&place)))(t))), Start{Spawn: &world.Spawn{Position: world.Vec3{0.3, 0, -28}}})
		g.hold(runNorth, 150)
		if island {
			g.want("to have fallen off the island", g.count(state.Fell) > 0)
			continue
		}
		g.want("to stand far beyond the edge", g.count(state.Fell) == 0 && g.Traveler().Grounded && g.feet()[2] < -50)
		g.wantNear("the height of a crate out there", g.at("crate")[1], 0.5, 0.3)
		g.hold(state.Input{Move: [2]float64{0, 1}, Run: true}, 150)
		g.want("to be back on the terrain", g.count(state.Fell) == 0 && g.Traveler().Grounded && g.feet()[2] > -31)
	}
}

// twoPosts is a model with a gap between its two parts.
type twoPosts struct{ hash string }

func (twoPosts) Script(string) *scriptfile.Source { return nil }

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
		{`"position": [0, 0, -3]`, -3.87},
		{`"position": [2, 0, -3], "scale": [-1, 2, 3]`, -1.2},
		{`"collider": "hull", "position": [0, 0, -3]`, -2.2},
		{`"collider": "box", "position": [0, 0, -3]`, -2.2},
		{`"collider": "cylinder", "position": [0, 0, -3], "scale": [1, 1, 2]`, -1.7},
		{`"collider": "parts", "position": [0, 0, -3]`, -3.87},
		{`"collider": "parts", "position": [2, 0, -3], "scale": [-1, 1, 1]`, -2.2},
	} {
		content := must(kernel.Load([]byte(yard(`{"id": "posts", "model": "posts.glb", `+c.fields+`}`)), twoPosts{}))(t)
		g := start(t, content, Start{})
		g.hold(north, 30)
		g.wantNear(c.fields, g.feet()[2], c.z, 0.02)
	}
}

func TestASpawnInsideAWallOrUnderTheFloorIsFreed(t *testing.T) {
	g := begin(t, yard(`{"id": "wall", "shape": "box", "position": [0.1, 3, 0], "scale": [0.5, 6, 9]}`))
	g.want("to stand beside the wall", g.Traveler().Grounded && g.feet()[1] == 0 && g.feet()[0] < -0.44 && g.feet()[0] > -0.7)
	g = begin(t, yard(`{"id": "tower", "shape": "box", "position": [0, 3, 0], "scale": [9, 6, 9]}`))
	g.wantAt("a traveler in the middle of a tower", g.feet(), mgl64.Vec3{0, 6, 0}, 1e-3)
	g = start(t, load(t, yard()), Start{Spawn: &world.Spawn{Position: world.Vec3{0, -3, 0}}})
	g.want("to be put on the floor", g.Traveler().Grounded && g.feet() == mgl64.Vec3{})
	g = start(t, load(t, yard(`{"id": "roof", "shape": "box", "position": [0, 9, 0], "scale": [9, 1, 9]}`)), Start{Spawn: &world.Spawn{Position: world.Vec3{0, 3, 0}}})
	g.want("a spawn in the air above a floor to be left there", !g.Traveler().Grounded && g.feet()[1] == 3)
}

func TestADoorFrameIsNotSnaggedOn(t *testing.T) {
	const jamb = `{"id": %q, "shape": "box", "position": [%g, 1.5, -2], "scale": [4, 3, 0.2]}`
	g := begin(t, yard(fmt.Sprintf(jamb, "west", -2.15), fmt.Sprintf(jamb, "east", 2.75)))
	g.hold(north, 30)
	g.want("to slip past the frame that it clipped", g.feet()[2] < -3.3)
}

// steps climbs northwards from an origin, under a sloping ceiling with 1.9 m of headroom.
func steps(x, z float64) (objects []string) {
	const box = `{"id": %q, "shape": "box", "position": [%.3f, %.3f, %.3f], "scale": [%g, %.3f, %g], "rotation": [%g, 0, 0]}`
	for i := range 15 {
		height := 0.18 * float64(i+1)
		objects = append(objects, fmt.Sprintf(box, fmt.Sprint("step-", i), x, height/2, z-0.14-0.28*float64(i), 1.2, height, 0.28, 0.0))
	}
	return append(objects, fmt.Sprintf(box, "landing", x, 2.6, z-7.2, 4.0, 0.2, 6.0, 0.0), fmt.Sprintf(box, "ceiling", x, 3.489, z-2.1, 1.2, 0.1, 5.0, 32.735))
}

func TestStepsWithLittleHeadroomAreWalkedBothWaysAtAnyDistance(t *testing.T) {
	for _, far := range []float64{0, 900_000} {
		g := start(t, load(t, worldOf(placeOf("plain", append(steps(far, -far), `{"id": "plain", "shape": "box", "position": [499000, -0.5, -499000], "scale": [1e6, 1, 1e6]}`)...))),
			Start{Spawn: &world.Spawn{Position: world.Vec3{far, 0, 2 - far}}})
		for _, leg := range []struct {
			in  state.Input
			end mgl64.Vec3
		}{{north, mgl64.Vec3{far, 2.7, -5.867 - far}}, {south, mgl64.Vec3{far, 0, 1.4 - far}}} {
			for range 60 {
				before := g.feet()
				g.hold(leg.in, 1)
				g.want("to stay on the ground, and go no faster than a walk", g.Traveler().Grounded && math.Abs(g.feet()[2]-before[2]) < 4.001/30)
			}
			g.wantAt("the traveler", g.feet(), leg.end, 0.1)
		}
	}
}

func TestALongWalkMovesTheOriginUnnoticed(t *testing.T) {
	source := `{"traveler": {"runSpeed": 40, "acceleration": 1000},` + worldOf(placeOf("road",
		`{"id": "road", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 9000]}`, crate("near", 5, 0.5, 0), crate("far", 5, 3, -2500)))[1:]
	g := begin(t, source)
	for g.Tick() < 1900 && !t.Failed() {
		if g.hold(runNorth, 1); g.Tick()%191 == 0 {
			g = closing(t, replaced(t, g.Simulation, sealed(t, g.Simulation)))
		}
		g.wantAt("the runner", g.feet(), mgl64.Vec3{0, 0, 0.222 - g.Tick().Seconds()*40}, 0.01)
	}
	g.wantAt("the crate that was left behind", g.at("near"), mgl64.Vec3{5, 0.5, 0}, 0.01)
	g.wantAt("the crate that was waiting ahead", g.at("far"), mgl64.Vec3{5, 0.5, -2500}, 0.02)
}

func TestRunningDownAHillNeverLeavesTheGround(t *testing.T) {
	g := start(t, hill(t, 1.1), Start{Spawn: &world.Spawn{Position: world.Vec3{0.3, 0, -14}}})
	for range 75 {
		g.hold(state.Input{Move: [2]float64{0.2, 1}, Run: true}, 1)
		g.want("to stay grounded", g.Traveler().Grounded)
	}
	g.wantNear("the height", g.feet()[1], 0, 0.01)
}

func TestAWorldSetsItsTravelersMeasures(t *testing.T) {
	g := begin(t, `{"traveler": {"height": 0.8, "width": 0.3, "walkSpeed": 2, "jumpHeight": 3, "gravity": 10, "stepHeight": 0.1, "maxSlope": 20},`+yard(
		`{"id": "beam", "shape": "box", "position": [0, 1.4, -1], "scale": [4, 1, 0.2]}`,
		`{"id": "kerb", "shape": "box", "position": [0, 0, -4], "scale": [4, 0.4, 1]}`,
		`{"id": "ramp", "shape": "ramp", "position": [0, 1, 4], "scale": [4, 2, -4]}`)[1:])
	peak := 0.0
	for range 50 {
		g.hold(jump, 1)
		peak = max(peak, g.feet()[1])
	}
	g.wantNear("the jump", peak, 3, 0.01)
	g.hold(north, 30)
	g.wantNear("a second's walk, under the beam", g.feet()[2], -2, 0.05)
	g.hold(north, 60)
	g.wantNear("where the kerb stops it", g.feet()[2], -3.35, 0.005)
	g.hold(south, 150)
	g.want("a ramp of 27° to be too steep", g.feet()[1] < 0.11 && g.feet()[2] > 1.8)
}

// The ends are those of the first profile, which recorded drills expect.
func TestCornersAndRoundShapesTurnTheTravelerAsDrillsHaveRecorded(t *testing.T) {
	for _, c := range []struct {
		obstacle string
		end      mgl64.Vec3
	}{
		{`"shape": "box", "position": [0.9, 1, -3], "scale": [2, 2, 1], "rotation": [0, -20, 0]`, mgl64.Vec3{-0.509, 0, -6.709}},
		{`"shape": "cylinder", "position": [0.3, 1, -3], "scale": [1, 2, 1]`, mgl64.Vec3{-0.499, 0, -7.239}},
		{`"shape": "sphere", "position": [-0.8, 0.7, -4], "scale": [3, 3, 3]`, mgl64.Vec3{0.999, 0, -6.844}},
	} {
		g := begin(t, yard(`{"id": "obstacle", `+c.obstacle+`}`))
		g.hold(north, 60)
		g.wantAt("past "+c.obstacle, g.feet(), c.end, 0.02)
	}
}
