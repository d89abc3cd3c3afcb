package simulation

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

func crate(id string, x, y, z float64, fields ...any) string {
	return fmt.Sprintf(`{"id": %q, "shape": "box", "body": "dynamic", "position": [%g, %g, %g]%s}`, id, x, y, z, fmt.Sprint(fields...))
}

func ball(id string, x, y, z float64, fields ...any) string {
	return fmt.Sprintf(`{"id": %q, "shape": "sphere", "body": "dynamic", "position": [%g, %g, %g]%s}`, id, x, y, z, fmt.Sprint(fields...))
}

// stack leans far enough to fall.
func stack(crates int, x, z float64) (objects []string) {
	for i := range crates {
		objects = append(objects, crate(fmt.Sprint("stack-", i), x+0.3*float64(i), 0.6+1.1*float64(i), z, `, "rotation": [0, `, 9*i, `, 0]`))
	}
	return objects
}

func TestACrateSleepsIsPushedAndSleepsAgain(t *testing.T) {
	g := begin(t, yard(crate("crate", 0, 0.5, -2)))
	g.hold(still, 35)
	g.want("the crate asleep", g.asleep("crate"))
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{0, 0.5, -2}, 1e-3)
	g.hold(north, 60)
	g.want("to be pushing an upright crate", g.Holds(state.Pushing) && g.axis("crate", 1)[1] > 0.999)
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{0, 0.5, -6.6}, 0.6)
	g.wantNear("the gap", g.feet()[2]-g.at("crate")[2], 0.8, 0.05)
	g.hold(still, 40)
	g.want("the crate asleep again", g.asleep("crate") && g.AtRest())
}

func TestAnOffCentrePushTurnsACrate(t *testing.T) {
	g := begin(t, yard(crate("crate", 0.9, 0.5, -2, `, "scale": [2, 1, 0.8]`)))
	g.hold(north, 30)
	g.want("the near end to have swung away", g.axis("crate", 0)[2] > 0.3)
}

func TestWeightAndFrictionDecideWhatCanBePushed(t *testing.T) {
	for _, c := range []struct {
		fields string
		in     state.Input
		moves  bool
	}{{"80", north, true}, {"150", north, false}, {"150", runNorth, true}, {"5000", runNorth, false}, {`300, "friction": 0.02`, north, true}} {
		g := begin(t, yard(crate("crate", 0, 0.5, -1, `, "mass": `, c.fields)))
		g.hold(c.in, 60)
		g.want(fmt.Sprintf("%+v, and it is at %.2f", c, g.at("crate")), (g.at("crate")[2] < -1.3) == c.moves)
	}
}

func TestARowOfCratesIsPushedUpToAThinWall(t *testing.T) {
	g := begin(t, yard(crate("a", 0, 0.5, -1), crate("b", 0, 0.5, -2), crate("c", 0, 0.5, -3),
		`{"id": "wall", "shape": "box", "position": [0, 1, -6], "scale": [9, 2, 0.01]}`))
	g.hold(still, 20)
	g.hold(runNorth, 60)
	for i, id := range []string{"c", "b", "a"} {
		g.wantNear(id, g.at(id)[2], -5.5+float64(i), 0.06)
	}
}

func TestAFastPebbleDoesNotPassAThinFloor(t *testing.T) {
	g := begin(t, worldOf(placeOf("sky", `{"id": "sheet", "shape": "box", "scale": [9, 0.01, 9]}`, ball("pebble", 3, 300, 0, `, "scale": [0.1, 0.1, 0.1]`))))
	g.hold(still, 240)
	g.wantNear("the pebble's height", g.at("pebble")[1], 0.055, 0.01)
}

func TestAnEvenStackStandsAndALeaningOneTopples(t *testing.T) {
	objects := stack(5, 9, 0)
	for i := range 8 {
		objects = append(objects, crate(fmt.Sprint("even-", i), -5, 0.5+float64(i), 0))
	}
	g := begin(t, yard(objects...))
	g.until(still, "rest", func() bool { return g.Tick() > 1 && g.AtRest() })
	g.wantAt("the top of the even stack", g.at("even-7"), mgl64.Vec3{-5, 7.5, 0}, 0.05)
	g.want("the top of the leaning one on the floor", g.at("stack-4")[1] < 0.6 && g.at("stack-4")[0] > 11)
}

func TestABallRollsDownARampAndBounces(t *testing.T) {
	g := begin(t, yard(`{"id": "ramp", "shape": "ramp", "position": [5, 1, -4], "scale": [2, 2, 8]}`,
		ball("roller", 5, 2.3, -7), ball("rubber", -5, 4.5, 0, `, "bounce": 0.8`), ball("clay", -8, 4.5, 0)))
	g.hold(still, 22)
	rubber, clay := 0.0, 0.0
	for range 30 {
		g.hold(still, 1)
		rubber, clay = max(rubber, g.at("rubber")[1]), max(clay, g.at("clay")[1])
	}
	g.wantNear("the rebound", rubber-0.5, 4*0.8*0.8, 0.35)
	g.wantNear("the clay's rebound", clay-0.5, 0, 0.01)
	before, turned := g.at("roller"), g.axis("roller", 1)
	g.hold(still, 1)
	g.want("the ball to be on its way", before[2] > -5)
	g.wantNear("the turn, as a distance", math.Acos(turned.Dot(g.axis("roller", 1)))/2, g.at("roller").Sub(before).Len(), 0.01)
}

func TestAGroupIsOneBody(t *testing.T) {
	g := begin(t, yard(`{"id": "table", "body": "dynamic", "position": [4, 2, 0], "rotation": [0, 30, 0]}`,
		`{"id": "top", "parent": "table", "shape": "box", "position": [0, 1, 0], "scale": [3, 0.1, 2]}`,
		`{"id": "left", "parent": "table", "shape": "box", "position": [-1.4, 0.5, 0], "scale": [0.1, 1, 2]}`,
		`{"id": "right", "parent": "table", "shape": "box", "position": [1.4, 0.5, 0], "scale": [0.1, 1, 2], "variants": [{"flag": "found", "absent": true}]}`,
		key, ball("under", 4, 0.25, 0, `, "scale": [0.5, 0.5, 0.5]`)))
	g.hold(still, 60)
	g.wantAt("the top", g.at("top"), mgl64.Vec3{4, 1, 0}, 0.03)
	g.wantAt("the ball between the legs", g.at("under"), mgl64.Vec3{4, 0.25, 0}, 0.01)
	g.hold(south, 30)
	g.hold(still, 30)
	g.want("the table to tip once a leg is gone", g.axis("top", 1)[1] < 0.99)
}

func TestPropsRestOnTrianglesHoweverTheyAreScaled(t *testing.T) {
	for scale, top := range map[string]float64{"[1, 1, 1]": 2, "[-1, 1.5, 2]": 3, "[1, 0.5, -3]": 1} {
		source := yard(`{"id": "posts", "model": "posts.glb", "position": [0, 0, -5], "scale": `+scale+`}`,
			crate("on", 2, 5, -5, `, "scale": [0.5, 0.5, 0.5]`), crate("between", 0, 5, -5))
		g := start(t, must(kernel.Load([]byte(source), twoPosts{}))(t), Start{})
		g.hold(still, 60)
		g.wantAt(scale+": the crate on a post", g.at("on"), mgl64.Vec3{2, top + 0.25, -5}, 0.03)
		g.wantAt(scale+": the crate between them", g.at("between"), mgl64.Vec3{0, 0.5, -5}, 0.03)
	}
	g := begin(t, yard(`{"id": "stairs", "shape": "stairs", "position": [5, 1.5, 0], "scale": [2, 3, 6]}`, crate("crate", 5, 3, 0.5, `, "scale": [0.5, 0.5, 0.5]`)))
	g.hold(still, 60)
	g.wantAt("a crate on the third tread", g.at("crate"), mgl64.Vec3{5, 1.75, 0.5}, 0.02)

	g = start(t, hill(t, 0.3, crate("crate", 0, 1.5, -2)), Start{})
	g.hold(still, 30)
	g.wantNear("the crate's tilt on a hill", g.axis("crate", 1)[2], 0.3/math.Hypot(1, 0.3), 0.01)
	g.hold(north, 60)
	g.want("the crate up the hill", g.at("crate")[2] < -4)
}

func TestACrateCanBeStoodOn(t *testing.T) {
	g := begin(t, yard(crate("crate", 0, 0.5, -2, `, "scale": [2, 1, 2]`)))
	g.hold(state.Input{Move: north.Move, Jump: true}, 16)
	g.hold(still, 40)
	g.want("to stand on the sleeping crate", g.Traveler().Support == "crate" && g.asleep("crate"))
	g.wantNear("the height", g.feet()[1], 1, 0.01)
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{0, 0.5, -2}, 0.02)
}

func TestACrateDoesNotFallThroughTheTraveler(t *testing.T) {
	g := begin(t, yard(crate("crate", 0, 4, 0)))
	for range 25 {
		g.hold(still, 1)
		g.want("the crate to stay out of the traveler", g.at("crate").Sub(g.feet().Add(mgl64.Vec3{0, 1, 0})).Len() > 0.6)
	}
	g.wantNear("the traveler's height", g.feet()[1], 0, 1e-3)
}

func TestCratesAuthoredInOneSpotComeApart(t *testing.T) {
	g := begin(t, yard(crate("a", 3, 0.5, 3), crate("b", 3.1, 0.5, 3)))
	g.hold(still, 90)
	g.want("both asleep, and apart", g.AtRest() && g.at("a").Sub(g.at("b")).Len() > 0.98)
}

func TestACrateThatFallsOutOfTheWorldReturns(t *testing.T) {
	g := begin(t, worldOf(placeOf("ledge", `{"id": "top", "shape": "box", "position": [0, -0.5, 0], "scale": [6, 1, 6]}`, crate("crate", 0, 0.5, -2))))
	g.until(north, "the crate to pass the edge", func() bool { return g.at("crate")[2] < -3.1 })
	g.hold(south, 15)
	g.hold(still, 120)
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{0, 0.5, -2}, 0.01)
}

func TestLayersDecideWhatPassesThrough(t *testing.T) {
	const shelf = `{"id": "shelf", "shape": "box", "position": [0, 1, -3], "scale": [8, 2, 2], "layer": 3}`
	source := yard(shelf, crate("held", -2, 3, -3), crate("ghost", 2, 3, -3, `, "ignores": [3]`))
	g := begin(t, source)
	g.hold(north, 40)
	g.want("the shelf to stop the traveler and one crate", g.feet()[2] > -2 && g.at("held")[1] > 2.4 && g.at("ghost")[1] < 0.6)
	g.adopt(`{"traveler": {"ignores": [3]},` + source[1:])
	g.hold(north, 30)
	g.want("to walk through it once the traveler ignores its layer", g.feet()[2] < -4)
}

func TestPropsFloatInWaterButNotInACellarBelowIt(t *testing.T) {
	g := begin(t, yard(`{"id": "pond", "shape": "plane", "position": [10, 6, 0], "scale": [12, 1, 12], "water": {}}`,
		`{"id": "bed", "shape": "box", "position": [10, 2, 0], "scale": [12, 0.2, 12]}`,
		ball("cork", 8, 8, 0), crate("raft", 12, 3, 3, `, "scale": [2, 0.4, 2], "buoyancy": 4`), crate("stone", 12, 8, 0, `, "buoyancy": 0.4`), crate("stored", 10, 0.5, 0)))
	g.hold(still, 300)
	g.wantNear("the cork's height", g.at("cork")[1], 6, 0.05)
	g.wantNear("the raft's height", g.at("raft")[1], 6.1, 0.05)
	g.wantNear("the stone's height", g.at("stone")[1], 2.6, 0.02)
	g.wantNear("the height of the crate in the cellar", g.at("stored")[1], 0.5, 0.01)
}

func (g game) touches() (list []string) {
	for _, event := range g.Events() {
		if event.Kind == state.Touched || event.Kind == state.Left {
			list = append(list, fmt.Sprint(event.Kind, " ", event.Subject, " ", string(event.Data)))
		}
	}
	return list
}

func TestTriggersAndKinematicBodiesReportEachTouchOnce(t *testing.T) {
	g, _ := conform(t, trial{ticks: 80, assemble: assemble, inputs: state.InputLog{{Tick: 30, Input: north}}, content: load(t, yard(
		`{"id": "zone", "body": "trigger", "position": [0, 1, -2], "scale": [9, 2, 1]}`, crate("crate", 3, 3, -2),
		`{"id": "bumper", "body": "kinematic", "shape": "box", "position": [0, 1, -5], "scale": [2, 2, 1]}`))})
	want := []string{
		`touched zone {"other":"crate"}`, `touched zone {"other":"@traveler"}`, `left zone {"other":"@traveler"}`, `touched bumper {"other":"@traveler"}`,
	}
	if got := g.touches(); !slices.Equal(got, want) || !g.asleep("crate") {
		t.Errorf("got %q, want %q with the crate asleep in the zone", got, want)
	}
	g.wantNear("where the bumper stops the traveler", g.feet()[2], -4.2, 0.005)
}

func TestAMovingTriggerFindsASleepingProp(t *testing.T) {
	g := begin(t, yard(crate("crate", 5, 0.5, -3), `{"id": "beam", "body": "trigger", "position": [5, 1, 0], "route": {"waypoints": [[0, 0, -6]], "speed": 4}}`))
	g.hold(still, 80)
	g.want("a touch and a leave, and no more", slices.Equal(g.touches(), []string{`touched beam {"other":"crate"}`, `left beam {"other":"crate"}`}) && g.asleep("crate"))
}

func TestAnEditWakesWhatItLeavesUnsupported(t *testing.T) {
	const shelf = `{"id": "shelf", "shape": "box", "position": [5, 1, 0], "scale": [2, 2, 2]}`
	g := begin(t, yard(shelf, crate("crate", 5, 2.5, 0), crate("far", -9, 0.5, 0)))
	g.hold(still, 30)
	g.adopt(yard(crate("crate", 5, 2.5, 0), crate("far", -9, 0.5, 0)))
	g.want("only the crate on the shelf to wake", !g.asleep("crate") && g.asleep("far"))
	g.hold(still, 30)
	g.wantNear("its height", g.at("crate")[1], 0.5, 0.01)
}
