package simulation

import (
	"fmt"
	"math"
	"testing"

	"github.com/atelier/atelier/play/state"
)

func crate(id string, x, y, z float64, fields ...any) string {
	return fmt.Sprintf(`{"id": %q, "shape": "box", "body": "dynamic", "position": [%g, %g, %g]%s}`, id, x, y, z, fmt.Sprint(fields...))
}

func (g game) asleep(id string) bool { return g.bodies.Prop(id).Asleep() }

func TestACrateSleepsIsPushedAndSleepsAgain(t *testing.T) {
	g := begin(t, yard(crate("crate", 0, 0.5, -2)))
	g.hold(still, 20)
	g.want("the crate asleep where it was authored", g.asleep("crate") && g.prop("crate").Position == [3]float64{0, 0, -2})
	g.hold(north, 60)
	g.want("to be pushing", g.Holds(state.Pushing))
	g.wantNear("the crate's z", g.prop("crate").Position[2], -6.6, 0.5)
	g.wantNear("the gap", g.feet()[2]-g.prop("crate").Position[2], 0.8, 0.05)
	g.wantNear("the crate's turn", g.prop("crate").Turn, 0, 0.01)
	g.hold(still, 30)
	g.want("the crate asleep again", g.asleep("crate"))
}

func TestAnOffCentrePushTurnsACrate(t *testing.T) {
	g := begin(t, yard(crate("crate", 0.9, 0.5, -2, `, "scale": [2, 1, 0.5]`)))
	g.hold(north, 30)
	g.wantNear("the turn", g.prop("crate").Turn, -0.8, 0.5)
}

func TestWeightDecidesWhatCanBePushed(t *testing.T) {
	for _, c := range []struct {
		mass  float64
		in    state.Input
		moves bool
	}{{80, north, true}, {150, north, false}, {150, runNorth, true}, {5000, runNorth, false}} {
		g := begin(t, yard(crate("crate", 0, 0.5, -1, `, "mass": `, c.mass)))
		g.hold(c.in, 60)
		g.want(fmt.Sprintf("%+v", c), (g.prop("crate").Position[2] < -1.02) == c.moves)
	}
}

func TestARowOfCratesIsPushedUpToAThinWall(t *testing.T) {
	g := begin(t, yard(crate("a", 0, 0.5, -1), crate("b", 0, 0.5, -2), crate("c", 0, 0.5, -3),
		`{"id": "wall", "shape": "box", "position": [0, 1, -6], "scale": [9, 2, 0.01]}`))
	g.hold(still, 20)
	g.hold(runNorth, 90)
	for i, id := range []string{"c", "b", "a"} {
		g.wantNear(id, g.prop(id).Position[2], -5.5+float64(i), 0.05)
	}
}

func TestAKickedPebbleStaysThisSideOfAThinWall(t *testing.T) {
	g := begin(t, yard(crate("pebble", 0, 0.25, -2, `, "scale": [0.3, 0.5, 0.04], "mass": 0.1`),
		`{"id": "wall", "shape": "box", "position": [0, 1, -4], "scale": [30, 2, 0.01]}`))
	g.hold(runNorth, 60)
	g.want("the pebble to be moved, but not through", g.prop("pebble").Position[2] < -3 && g.prop("pebble").Position[2] > -4)
}

func TestCratesFallIntoAStackThatTravelsTogether(t *testing.T) {
	g := begin(t, yard(crate("low", 0, 2, -2, `, "scale": [2, 2, 2]`), crate("high", 0.2, 7, -2)))
	g.hold(still, 60)
	g.want("a sleeping stack", g.asleep("low") && g.asleep("high") && g.prop("high").Support == "low")
	g.wantNear("the upper crate's height", g.prop("high").Position[1], 2, 1e-9)
	g.hold(north, 60)
	g.hold(still, 30)
	g.want("the stack to have moved", g.prop("low").Position[2] < -5)
	g.wantNear("the upper crate's lag", g.prop("high").Position[2]-g.prop("low").Position[2], 0, 0.01)
}

func TestACratePushedOverAnEdgeFalls(t *testing.T) {
	g := begin(t, worldOf(placeOf("cliff",
		`{"id": "top", "shape": "box", "position": [0, -1.5, 0], "scale": [6, 3, 6]}`,
		`{"id": "bottom", "shape": "box", "position": [0, -3.5, 0], "scale": [40, 1, 40]}`, crate("crate", 0, 0.5, -1))))
	for g.prop("crate").Position[2] > -2.8 {
		g.hold(north, 1)
	}
	g.hold(still, 90)
	g.want("the crate asleep below", g.asleep("crate") && g.prop("crate").Position[1] == -3)
}

func TestACrateIsPushedUpARampAndUpTerrain(t *testing.T) {
	g := begin(t, yard(crate("crate", 0, 0.5, -1), `{"id": "ramp", "shape": "ramp", "position": [0, 1.5, -7], "scale": [6, 3, 8]}`))
	g.hold(north, 80)
	g.want("the crate up the ramp", g.prop("crate").Position[1] > 1.2)

	g = game{must(New(hill(t, 0.3, crate("crate", 0, 1.5, -2)), Start{}))(t), t}
	g.hold(still, 20)
	g.hold(north, 60)
	g.wantNear("the crate's height", g.prop("crate").Position[1], -0.3*(g.prop("crate").Position[2]-0.47), 0.02)
	g.want("the crate up the hill", g.prop("crate").Position[2] < -5)
}

func TestACrateCanBeStoodOn(t *testing.T) {
	g := begin(t, yard(crate("crate", 0, 0.5, -2, `, "scale": [2, 1, 2]`)))
	g.hold(state.Input{Move: north.Move, Jump: true}, 16)
	g.hold(still, 20)
	g.want("to stand on the unmoved crate", g.Traveler().Support == "crate" && g.feet()[1] == 1 && g.prop("crate").Position[2] == -2)
}

func TestCratesAuthoredInOneSpotComeApart(t *testing.T) {
	g := begin(t, yard(crate("a", 3, 0.5, 3), crate("b", 3, 0.5, 3)))
	g.hold(still, 90)
	apart := g.prop("a").Position.Sub(g.prop("b").Position)
	g.want("both asleep, side by side", g.asleep("a") && g.asleep("b") && apart.Len() > 0.98 && math.Abs(apart[1]) == 0)
}

func TestACrateThatFallsOutOfTheWorldReturns(t *testing.T) {
	g := begin(t, worldOf(placeOf("ledge", `{"id": "top", "shape": "box", "position": [0, -0.5, 0], "scale": [6, 1, 6]}`, crate("crate", 0, 0.5, -2))))
	for g.prop("crate").Position[2] > -3.1 {
		g.hold(north, 1)
	}
	g.hold(south, 15)
	g.hold(still, 120)
	g.want("the crate back home", g.prop("crate").Position == [3]float64{0, 0, -2})
}

const ferry = `{"id": "ferry", "shape": "box", "position": [0, -0.25, 0], "scale": [5, 0.5, 5],
	"route": {"waypoints": [[6, 0, 0], [6, 4, -3]], "speed": 5, "wait": 0.6}}`

func TestRidersKeepTheirPlaceThroughTenRoundTrips(t *testing.T) {
	content := load(t, worldOf(placeOf("gorge", ferry, crate("cargo", 1.5, 0.5, 1))))
	g := game{must(New(content, Start{}))(t), t}
	route := g.kernel.Entity("ferry").Object.Route
	reversal := state.Tick(math.Ceil(route.Period() / 2 * state.TicksPerSecond))
	for g.Tick().Seconds() < 10*route.Period() && !t.Failed() {
		g.hold(still, 1)
		if g.Tick()%reversal == 0 {
			g.Simulation = restored(t, content, sealed(t, g.Simulation))
		}
		deck := [3]float64(route.OffsetAt(g.Tick().Seconds()))
		g.wantNear("the rider's drift", g.feet().Sub(deck).Len(), 0, 1e-9)
		g.wantNear("the cargo's drift", g.prop("cargo").Position.Sub(deck).Sub([3]float64{1.5, 0, 1}).Len(), 0, 1e-9)
		g.want("to be riding", g.Holds(state.Riding))
	}
}

func TestAJumpOnAPlatformLandsWhereItBegan(t *testing.T) {
	g := begin(t, worldOf(placeOf("gorge", ferry)))
	g.hold(still, 22)
	g.hold(jump, 25)
	g.want("to be riding again", g.Holds(state.Riding) && g.count(state.Landed) == 1)
	g.wantNear("x on the deck", g.feet()[0]-g.kernel.Entity("ferry").Offset()[12], 0, 1e-6)
}

func TestAPlatformShovesWhatIsInItsWay(t *testing.T) {
	g := begin(t, yard(crate("crate", 2, 0.5, 0),
		`{"id": "plough", "shape": "box", "position": [0, 1, 3], "scale": [8, 2, 1], "route": {"waypoints": [[0, 0, -6]], "wait": 2}}`))
	g.hold(still, 160)
	g.wantNear("the traveler's z", g.feet()[2], -3.8, 0.01)
	g.wantNear("the crate's z", g.prop("crate").Position[2], -4.1, 0.15)
}
