package simulation

import (
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

// arranged plays a shipped arrangement on a floor, from a spawn.
func arranged(t *testing.T, id string, spawn world.Vec3) game {
	all := assets.Arrangements()
	a, problems := arrangement.Parse(id, all[slices.IndexFunc(all, func(a assets.Arrangement) bool { return a.ID == id })].Source)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	w, _ := world.Parse("yard", []byte(worldOf(placeOf("yard", `{"id": "lawn", "shape": "box", "position": [0, -0.5, 0], "scale": [400, 1, 400]}`))))
	place := w.StartPlace()
	place.Objects = world.NewObjects(slices.AppendSeq(slices.Collect(place.Objects.All()), a.Objects.All())...)
	place.Spawn.Position = spawn
	return begin(t, string(must(world.Marshal(w))(t)))
}

func TestTheShippedCarDrives(t *testing.T) {
	g := arranged(t, "car", world.Vec3{-1.6, 0, 0})
	parked := g.at("car")
	g.hold(still, 60)
	g.wantAt("the parked car", g.at("car"), parked, 0.02)
	g.press()
	g.hold(north, 90)
	g.want("to be driving north", g.Holds(state.Driving) && g.at("car")[2] < -15)
	for range 90 {
		g.hold(east, 1)
		g.want("the car to stay level", g.axis("car", 1)[1] > 0.9)
	}
	g.hold(jump, 60)
	g.press()
	g.want("to have got out", !g.Holds(state.Driving) && g.Traveler().Grounded)
}

func TestTheShippedSwingSwings(t *testing.T) {
	g := arranged(t, "swing", world.Vec3{0, 0, 1.5})
	g.until(north, "the seat to be pushed", func() bool { return g.at("hanging-seat")[2] < -0.3 })
	g.until(south, "the seat to swing back", func() bool { return g.at("hanging-seat")[2] > 0.2 })
}

func TestTheShippedSeesawIsWalkedOver(t *testing.T) {
	g := arranged(t, "seesaw", world.Vec3{-3, 0, 0})
	g.until(east, "the near end", func() bool { return g.feet()[0] > -1.8 })
	g.hold(still, 45)
	g.want("the near end down", g.axis("plank", 0)[1] > 0.1)
	g.until(east, "the far end", func() bool { return g.feet()[0] > 1.3 })
	g.hold(still, 45)
	g.want("the far end down", g.axis("plank", 0)[1] < -0.1 && g.Traveler().Support == "plank")
}

func TestTheShippedWindmillTurns(t *testing.T) {
	g := arranged(t, "windmill", world.Vec3{0, 0, 5})
	g.hold(still, 450)
	g.wantNear("the angle after 15 s", math.Atan2(g.axis("sails", 0)[1], g.axis("sails", 0)[0]), math.Pi/2, 0.1)
}

func TestTheShippedWorldsPropsStayWhereTheyWerePut(t *testing.T) {
	props := 0
	for _, name := range assets.Templates() {
		source, _ := assets.Template(name)
		content := load(t, string(source))
		for _, place := range content.World.Places {
			g := start(t, content, Start{Place: place.ID})
			g.hold(still, 90)
			for _, id := range g.props() {
				g.wantAt(name+": "+id, g.at(id), place.WorldMatrix(id).Col(3).Vec3(), 0.03)
				props++
			}
			g.want(name+" at rest", g.AtRest())
		}
	}
	if props == 0 {
		t.Error("no prop was checked")
	}
}
