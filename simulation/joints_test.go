package simulation

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

// chain hangs from (-6, 7, 0), and starts out level.
func chain(links int) (objects []string) {
	for i := range links {
		to := ""
		if i > 0 {
			to = fmt.Sprint("link-", i-1)
		}
		objects = append(objects, crate(fmt.Sprint("link-", i), -6.5-float64(i), 7, 0,
			fmt.Sprintf(`, "scale": [1, 0.2, 0.2], "joint": {"kind": "ball", "to": %q, "anchor": [0.5, 0, 0]}`, to)))
	}
	return objects
}

// car stands to the east of the spawn, facing north.
var car = []string{
	`{"id": "car", "name": "Cart", "body": "dynamic", "mass": 400, "position": [2, 0.6, 0], "vehicle": {"seat": [0, 0.2, 0.3]}}`,
	`{"id": "chassis", "parent": "car", "shape": "box", "scale": [1.4, 0.4, 3]}`,
	wheel("front-left", -0.8, -1, true), wheel("front-right", 0.8, -1, true), wheel("rear-left", -0.8, 1, false), wheel("rear-right", 0.8, 1, false),
}

func wheel(id string, x, z float64, steers bool) string {
	return fmt.Sprintf(`{"id": %q, "parent": "car", "shape": "cylinder", "position": [%g, -0.2, %g], "rotation": [0, 0, 90], "scale": [0.8, 0.2, 0.8], "wheel": {"steers": %t}}`,
		id, x, z, steers)
}

func TestAChainSwingsAndStaysLinked(t *testing.T) {
	g := begin(t, yard(chain(5)...))
	furthest := math.Inf(-1)
	for range 120 {
		g.hold(still, 1)
		furthest = max(furthest, g.at("link-4")[0])
		held := mgl64.Vec3{-6, 7, 0}
		for i := range 5 {
			id := fmt.Sprint("link-", i)
			g.wantAt(id+"'s end", g.at(id).Add(g.axis(id, 0).Mul(0.5)), held, 0.03)
			held = g.at(id).Sub(g.axis(id, 0).Mul(0.5))
		}
	}
	g.want("the chain to swing past the vertical", furthest > -3)
}

func TestJointsKeepToTheirLimitsAndMotors(t *testing.T) {
	for joint, c := range map[string]struct{ at, x mgl64.Vec3 }{
		`"kind": "fixed", "anchor": [-0.5, 0, 0]`:                                          {mgl64.Vec3{5, 5, 0}, mgl64.Vec3{1, 0, 0}},
		`"anchor": [-0.5, 0, 0], "axis": [0, 0, 1], "limits": {"min": -30, "max": 80}`:     {mgl64.Vec3{4 + math.Sqrt(0.75), 4.5, 0}, mgl64.Vec3{math.Sqrt(0.75), -0.5, 0}},
		`"kind": "ball", "anchor": [-0.5, 0, 0], "axis": [1, 0, 0], "limits": {"max": 30}`: {mgl64.Vec3{4 + math.Sqrt(0.75), 4.5, 0}, mgl64.Vec3{math.Sqrt(0.75), -0.5, 0}},
		`"motor": {"speed": 45}`: {mgl64.Vec3{5, 5, 0}, mgl64.Vec3{0, 0, -1}},
		`"kind": "slider", "axis": [1, 1, 0], "limits": {"min": -1.4142, "max": 3}`:                   {mgl64.Vec3{4, 4, 0}, mgl64.Vec3{1, 0, 0}},
		`"kind": "slider", "motor": {"speed": 1}`:                                                     {mgl64.Vec3{5, 7, 0}, mgl64.Vec3{1, 0, 0}},
		`"kind": "slider", "motor": {"speed": 1, "force": 100}, "limits": {"min": -2}, "to": "floor"`: {mgl64.Vec3{5, 3, 0}, mgl64.Vec3{1, 0, 0}},
	} {
		g := begin(t, yard(crate("arm", 5, 5, 0, `, "scale": [2, 0.2, 0.2], "joint": {`, joint, "}")))
		g.hold(still, 60)
		g.wantAt(joint, g.at("arm"), c.at, 0.04)
		g.wantAt(joint+", as a direction", g.axis("arm", 0), c.x, 0.04)
	}
}

func TestAJointFollowsAPlatformAndGoesWithWhatHeldIt(t *testing.T) {
	g := begin(t, yard(key, `{"id": "crane", "position": [5, 6, 0], "route": {"waypoints": [[4, 0, 0]], "wait": 0.1}, "variants": [{"flag": "found", "absent": true}]}`,
		crate("load", 5, 4, 0, `, "joint": {"kind": "fixed", "to": "crane"}`)))
	g.hold(still, 45)
	g.wantAt("the load", g.at("load"), g.at("crane").Sub(mgl64.Vec3{0, 2, 0}), 0.03)
	g.want("the crane to have moved", g.at("crane")[0] > 7)
	g.hold(south, 60)
	g.wantNear("the load's height, once the crane is gone", g.at("load")[1], 0.5, 0.05)
}

func TestASeesawTipsUnderTheTraveler(t *testing.T) {
	g := begin(t, worldOf(`{"id": "park", "spawn": {"position": [2.5, 1.5, 0]}, "objects": [`+floor+","+
		crate("plank", 0, 1, 0, `, "scale": [6, 0.2, 1], "mass": 40, "joint": {"axis": [0, 0, 1]}`)+"]}"))
	g.hold(still, 90)
	g.want("the traveler's end to be down", g.axis("plank", 0)[1] < -0.25 && g.Traveler().Support == "plank")
}

func TestACarIsEnteredDrivenAndLeft(t *testing.T) {
	g := begin(t, strings.Replace(yard(car...), "[80, 1, 80]", "[400, 1, 400]", 1))
	g.hold(still, 60)
	g.wantAt("the parked car", g.at("car"), mgl64.Vec3{2, 0.6, 0}, 0.02)
	g.want("a prompt, and the car asleep", g.Story().Prompt == "Drive Cart" && g.asleep("car"))
	g.press()
	g.want("to be driving", g.Holds(state.Driving) && g.Traveler().Vehicle == "car" && g.Story().Prompt == "Leave Cart")
	g.hold(north, 30)
	g.wantNear("the speed after a second", -g.Traveler().Velocity[2], 7, 1.5)
	top := g.axis("rear-left", 2)
	g.hold(north, 1)
	g.wantNear("how fast a wheel's rim turns", math.Acos(top.Dot(g.axis("rear-left", 2)))*0.4*30, -g.Traveler().Velocity[2], 1.5)
	g.want("the wheel to roll forwards", top.Cross(g.axis("rear-left", 2))[0] < 0)
	g.hold(north, 90)
	g.wantNear("the top speed", -g.Traveler().Velocity[2], 15, 1)
	g.wantAt("the driver", g.feet(), g.at("car").Add(mgl64.Vec3{0, 0.2, 0.3}), 0.03)
	g.hold(east, 5)
	g.want("the front wheels to turn right", g.axis("front-left", 1).Dot(g.axis("car", 2)) < -0.02)
	for range 100 {
		g.hold(east, 1)
		g.want("the car to stay level in a fast turn", g.axis("car", 1)[1] > 0.9)
	}
	g.wantNear("the heading", g.Traveler().Yaw, -90, 5)
	g.hold(jump, 60)
	stopped := g.at("car")
	g.wantNear("the speed after braking", mgl64.Vec3(g.Traveler().Velocity).Len(), 0, 0.05)
	g.hold(state.Input{Move: [2]float64{-1, 0}}, 45)
	g.want("to back up", g.at("car")[0] < stopped[0]-3 && math.Abs(g.Traveler().Yaw+90) < 10)
	g.hold(jump, 30)
	g.press()
	g.want("to stand on the ground", g.Traveler().Vehicle == "" && g.Traveler().Grounded && g.feet()[1] == 0)
	g.wantNear("how far to the car's left", g.at("car").Sub(g.feet()).Dot(g.axis("car", 0)), 1.5, 0.05)
}

func TestADriverNeverStepsOutThroughAWall(t *testing.T) {
	g := begin(t, yard(append(slices.Clone(car), `{"id": "fence", "shape": "box", "position": [0.9, 1, -20], "scale": [0.05, 2, 36]}`)...))
	g.press()
	g.hold(north, 30)
	g.hold(jump, 30)
	g.press()
	g.want("to have left on the right", g.Traveler().Vehicle == "" && g.feet()[0] > 3 && g.feet()[2] < -3)
}

func TestADriverIsPutDownWhenTheCarFallsOrIsDeleted(t *testing.T) {
	g := begin(t, yard(car...))
	g.press()
	g.until(north, "a fall", func() bool { return g.count(state.Fell) == 1 })
	g.hold(still, 60)
	g.want("to be back at the spawn", g.Traveler().Vehicle == "" && g.feet() == mgl64.Vec3{})
	g.wantAt("the car", g.at("car"), mgl64.Vec3{2, 0.6, 0}, 0.05)
	g.press()
	g.adopt(yard())
	g.hold(still, 20)
	g.want("to stand where the car was", g.count(state.Alighted) == 1 && g.Traveler().Grounded && g.feet()[0] > 1.9)
}

func TestAStackAChainAndACarRestoreAtEveryTickAndThroughEdits(t *testing.T) {
	objects := slices.Concat(stack(6, 2, -12), chain(6), car, []string{`{"id": "zone", "body": "trigger", "position": [4, 1, -12], "scale": [2, 2, 4]}`})
	for i := range 6 {
		objects = append(objects, fmt.Sprintf(`{"id": "tile-%d", "shape": "box", "position": [2, -0.45, %d], "scale": [4, 1, 3]}`, i, -3-2*i))
	}
	source := yard(objects...)
	g, _ := conform(t, trial{
		content: load(t, source), assemble: assemble, ticks: 150,
		inputs: state.InputLog{{Tick: 2, Input: use}, {Tick: 3, Input: north}, {Tick: 90, Input: east}},
		edits: map[state.Tick]*kernel.Content{
			20: load(t, strings.Replace(source, `"id": "link-2",`, `"id": "link-2", "mass": 5,`, 1)),
			40: load(t, yard(slices.Delete(slices.Clone(objects), 1, 2)...)),
			60: load(t, `{"traveler": {"gravity": 10},`+source[1:]),
		},
	})
	g.want("the car to have been driven through the stack", g.Holds(state.Driving) && g.at("car")[2] < -12 && g.at("stack-0")[2] < -12.5)
}
