package simulation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/atelier/atelier/play/state"
)

// listen plays on, and counts the one-shots by their sources.
func (g game) listen(in state.Input, ticks int) map[string]int {
	heard := map[string]int{}
	for range ticks {
		g.hold(in, 1)
		for _, shot := range g.Soundscape().Shots {
			heard[shot.Source]++
		}
	}
	return heard
}

func TestStepsDoorsAndPickupsSoundUnlessTheWorldReplacesThem(t *testing.T) {
	source := yard(`{"id": "coin", "shape": "sphere", "position": [0, 0.5, -2], "pickup": {}}`,
		`{"id": "door", "shape": "box", "position": [0, 1, -1], "scale": [2, 2, 0.1], "door": {"opens": "lift"}}`)
	walk := func(source string) string {
		g := begin(t, source)
		return fmt.Sprint(g.listen(use, 20), g.listen(north, 33), g.listen(jump, 40))
	}
	if got, want := walk(source), "map[door-open:1] map[pickup:1 step:3] map[jump:1 land:1]"; got != want {
		t.Errorf("heard %s, want %s", got, want)
	}
	if got, want := walk(`{"sound": {"footstep": {}, "pickup": {"file": "coin.ogg"}},`+source[1:]), "map[door-open:1] map[coin.ogg:1] map[]"; got != want {
		t.Errorf("heard %s, want %s", got, want)
	}
	g := begin(t, yard(walker("near", 5, 0, "[0, 0, 12]"), walker("far", 35, 0, "[0, 0, 12]")))
	g.hold(still, 45)
	g.want("the steps of the NPC within earshot", g.listen(still, 44)["step"] == 4)
}

func TestEmittersMusicAndBusesMakeTheSoundscape(t *testing.T) {
	place := strings.Replace(placeOf("yard", floor, actor("dj", ""),
		`{"id": "well", "position": [3, 0, 0], "sound": {"file": "water.wav", "loop": true, "volume": 0.8}}`,
		`{"id": "horn", "position": [0, 1.5, -5], "sound": {"preset": "hum", "angle": 60, "bus": "ambience"}}`,
		`{"id": "far", "position": [30, 0, 0], "sound": {"preset": "fire"}}`), `"objects"`, `"music": {"preset": "music-calm"}, "objects"`, 1)
	g := played(t, `{"sound": {"master": 0.5, "music": 0.5},`+worldOf(place)[1:], texts{"dj.ts": `export function update(api) {
		if (api.tick === 2) { api.playMusic("boss.ogg", 3); api.setVolume("effects", 0.5); api.playSound("chime", {volume: 2, range: 0}) }
		if (api.tick === 3) api.playMusic("")
		if (api.tick === 4) api.playMusic(null)
		if (api.tick === 5) { api.playSound("hit"); api.playSound("chim") }
	}`}, 1)
	for _, want := range []string{
		"hum 0.125, water.wav 0.4, music-calm 0.25", "hum 0.125, water.wav 0.2, boss.ogg 0.25, chime 0.5", "hum 0.125, water.wav 0.2",
		"hum 0.125, water.wav 0.2, music-calm 0.25", "hum 0.125, water.wav 0.2, music-calm 0.25",
	} {
		var got []string
		for _, voice := range append(g.Soundscape().Voices, g.Soundscape().Shots...) {
			got = append(got, fmt.Sprint(voice.Source, " ", voice.Volume))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("tick %s has %q, want %s", g.Tick(), got, want)
		}
		g.hold(still, 1)
	}
	g.want("a misspelt sound to be named", strings.Contains(g.Scripts().Parked[0].Message, `"chime"`))
}
