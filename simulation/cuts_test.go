package simulation

import "testing"

const wallAhead = `{"id": "wall", "shape": "box", "position": [0, 1.5, -2], "scale": [6, 3, 0.3]}`

func doorwayAt(x string) string {
	return `{"id": "doorway", "parent": "wall", "shape": "box", "position": [` + x + `, -0.15, 0], "scale": [0.2, 0.72, 2], "cut": true}`
}

func TestTheTravelerWalksThroughACutOnceItIsMovedIntoTheWay(t *testing.T) {
	g := begin(t, yard(wallAhead, doorwayAt("0.3")))
	g.hold(north, 40)
	g.want("the wall to block", g.feet()[2] > -2)
	if err := g.Adopt(load(t, yard(wallAhead, doorwayAt("0")))); err != nil {
		t.Fatal(err)
	}
	g.hold(north, 20)
	g.want("to be through the doorway", g.feet()[2] < -3)
}

func TestStairsWithAStepCountAreClimbedSmoothly(t *testing.T) {
	g := begin(t, yard(`{"id": "stairs", "shape": "stairs", "steps": 3, "position": [0, 1.5, -4], "scale": [2, 3, 4.5]}`))
	g.until(north, "the top step", func() bool { return g.feet()[1] > 2.99 })
}
