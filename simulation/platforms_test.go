package simulation

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
)

const ferry = `{"id": "ferry", "shape": "box", "position": [0, -0.25, 0], "scale": [5, 0.5, 5],
	"route": {"waypoints": [[6, 0, 0], [6, 4, -3]], "speed": 5, "wait": 0.6}}`

func TestRidersKeepTheirPlaceThroughTenRoundTrips(t *testing.T) {
	g := begin(t, worldOf(placeOf("gorge", ferry, crate("cargo", 1.5, 0.5, 1))))
	route := g.kernel.Entity("ferry").Object.Route
	reversal := state.Tick(math.Ceil(route.Period() / 2 * state.TicksPerSecond))
	for g.Tick().Seconds() < 10*route.Period() && !t.Failed() {
		if g.hold(still, 1); g.Tick()%reversal == 0 {
			g = closing(t, replaced(t, g.Simulation, sealed(t, g.Simulation)))
		}
		deck := mgl64.Vec3(route.OffsetAt(g.Tick().Seconds()))
		g.wantAt("the rider", g.feet(), deck, 1e-3)
		g.wantAt("the cargo", g.at("cargo"), deck.Add(mgl64.Vec3{1.5, 0.5, 1}), 0.1)
		g.want("to be riding", g.Holds(state.Riding))
	}
}

func TestAJumpOnAPlatformLandsWhereItBegan(t *testing.T) {
	g := begin(t, worldOf(placeOf("gorge", ferry)))
	g.hold(still, 22)
	g.hold(jump, 25)
	g.want("to be riding again", g.Holds(state.Riding) && g.count(state.Landed) == 1)
	g.wantNear("x on the deck", g.feet()[0]-g.at("ferry")[0], 0, 1e-6)
}

func TestARiderStaysPutInAFastCabin(t *testing.T) {
	g := begin(t, worldOf(placeOf("shaft", `{"id": "cabin", "route": {"waypoints": [[20, 20, 0]], "speed": 20, "wait": 0.3}}`,
		`{"id": "deck", "parent": "cabin", "shape": "box", "position": [0, -0.05, 0], "scale": [0.8, 0.1, 0.8]}`,
		`{"id": "roof", "parent": "cabin", "shape": "box", "position": [0, 1.85, 0], "scale": [0.8, 0.1, 0.8]}`,
		`{"id": "west", "parent": "cabin", "shape": "box", "position": [-0.4, 1, 0], "scale": [0.1, 2, 0.8]}`,
		`{"id": "east", "parent": "cabin", "shape": "box", "position": [0.4, 1, 0], "scale": [0.1, 2, 0.8]}`)))
	for g.Tick() < 120 && !t.Failed() {
		g.hold(still, 1)
		g.wantAt("the rider", g.feet(), mgl64.Vec3(g.kernel.Entity("cabin").Object.Route.OffsetAt(g.Tick().Seconds())), 1e-3)
	}
}

func TestAPlatformShovesWhatIsInItsWay(t *testing.T) {
	for _, speed := range []float64{2, 20} {
		g := begin(t, yard(crate("crate", 2, 0.5, 0), fmt.Sprintf(
			`{"id": "plough", "shape": "box", "position": [0, 1, 3], "scale": [8, 2, 0.1], "route": {"waypoints": [[0, 0, -6]], "wait": 2, "speed": %g}}`, speed)))
		g.hold(still, 62+int(180/speed))
		g.wantNear("the traveler's z", g.feet()[2], -3.35, 0.02)
		g.want("the crate ahead of it", g.at("crate")[2] < -3.5)
	}
}

func TestAPlatformNeverPassesThroughAPinnedTraveler(t *testing.T) {
	const wall = `{"id": "wall", "shape": "box", "position": [0, 2, -1.5], "scale": [9, 4, 1]}`
	for _, speed := range []float64{0.5, 3, 20} {
		for name, c := range map[string]struct {
			objects []string
			// room is what is left for the traveler, which must never be less than least.
			room  func(g game) float64
			least float64
		}{
			"a ram": {
				[]string{wall, `{"id": "mover", "shape": "box", "position": [0, 1, 1], "scale": [3, 2, 0.05], "route": {"waypoints": [[0, 0, -4]], "wait": 0, "speed": %g}}`},
				func(g game) float64 { return min(g.at("mover")[2]-g.feet()[2], g.feet()[2]+1) }, 0.28,
			},
			"a press": {
				[]string{`{"id": "mover", "shape": "box", "position": [0, 3, 0], "scale": [3, 0.05, 3], "route": {"waypoints": [[0, -3, 0]], "wait": 0, "speed": %g}}`},
				func(g game) float64 { return g.at("mover")[1] - g.feet()[1] }, 1.7,
			},
			"a lift under a roof": {
				[]string{
					`{"id": "roof", "shape": "box", "position": [0, 3, 0], "scale": [9, 0.2, 9]}`,
					`{"id": "mover", "shape": "box", "position": [0, 0.1, 0], "scale": [2, 0.2, 2], "route": {"waypoints": [[0, 3, 0]], "wait": 0, "speed": %g}}`,
				},
				func(g game) float64 { return min(g.feet()[1]-g.at("mover")[1]+1.6, 2.9-g.feet()[1]) }, 1.685,
			},
		} {
			t.Run(fmt.Sprint(name, " at ", speed), func(t *testing.T) {
				last := len(c.objects) - 1
				c.objects[last] = fmt.Sprintf(c.objects[last], speed)
				g := begin(t, yard(c.objects...))
				mover, heldUp := g.kernel.Entity("mover"), false
				due := func() mgl64.Vec3 { return mgl64.Vec3(mover.Object.Route.OffsetAt(g.Tick().Seconds())) }
				for g.Tick().Seconds() < mover.Object.Route.Period() && !t.Failed() {
					g.hold(still, 1)
					g.want(fmt.Sprintf("room for the traveler, not %.3f", c.room(g)), c.room(g) >= c.least)
					heldUp = heldUp || mover.Offset().Col(3).Vec3() != due()
				}
				g.want("the platform to have been held up", heldUp)
				g.hold(runNorth, 5)
				g.hold(state.Input{Move: east.Move, Run: true}, 60)
				g.wantAt("the platform, once its way is clear", mover.Offset().Col(3).Vec3(), due(), 0)
			})
		}
	}
}

func TestADoorWaitsForAPinnedTraveler(t *testing.T) {
	g := begin(t, yard(`{"id": "hatch", "shape": "box", "position": [0, 1.25, 0], "scale": [2, 2.5, 1], "door": {"opens": "lift", "open": true}}`))
	g.press()
	g.hold(still, 30)
	g.want("the door to wait above the traveler's head", g.Holds(state.DoorMoving) && g.at("hatch")[1]-1.25 > 1.69 && g.feet() == mgl64.Vec3{})
	g.hold(south, 30)
	g.wantNear("the door's height", g.at("hatch")[1], 1.25, 0)
}
