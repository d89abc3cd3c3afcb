package simulation

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/play/state"
)

func TestTheSampleWorldsComeToRestAndReplayExactly(t *testing.T) {
	for _, name := range assets.Templates() {
		t.Run(name, func(t *testing.T) {
			text, _ := assets.Template(name)
			content := load(t, string(text))
			for _, place := range content.World.Places {
				g := start(t, content, Start{Place: place.ID})
				g.hold(still, 60)
				g.want("to stand at the spawn of "+place.ID, g.Place() == place.ID && g.Traveler().Grounded && g.count(state.Respawned) == 0)
				for _, id := range g.props() {
					g.want(id+" to be asleep", g.asleep(id))
				}
			}

			leap := state.Input{Move: [2]float64{0.4, -1}, Run: true, Jump: true}
			c := replayCase{world: string(text), cues: slices.Concat(held(north, 45), held(leap, 30), held(use, 5), held(runNorth, 40))}
			want, s := c.straight(t, func(*Simulation) {}), c.begin(t, content)
			for boundary := range c.cues {
				c.cross(t, s, boundary)
				got := sealed(t, s)
				wantSameCheckpoint(t, boundary, want[boundary], got)
				if boundary%restoreEvery == restoreEvery-1 {
					s = replaced(t, s, got)
				}
			}
		})
	}
}
