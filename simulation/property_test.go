package simulation

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/atelier/atelier/play/state"
)

func TestMain(m *testing.M) {
	// The same worlds each time, unless the command line asks for others.
	for name, value := range map[string]string{"rapid.seed": "17", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func tenths(t *rapid.T, low, high float64) float64 {
	return float64(rapid.IntRange(int(low*10), int(high*10)).Draw(t, "tenths")) / 10
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "pick") }

// anyObject is crowded near the spawn, so that a short run meets it.
func anyObject(t *rapid.T, place string, index int) string {
	object := fmt.Sprintf(`{"id": "%s%d", "shape": %q, "position": [%g, %g, %g], "rotation": [%d, %g, 0], "scale": [%g, %g, %g]`,
		place, index, pick(t, "box", "box", "cylinder", "sphere", "ramp", "stairs", "arch", "cone"),
		tenths(t, -4, 4), tenths(t, 0, 2), tenths(t, -4, 4), pick(t, 0, 0, 0, 20), tenths(t, -180, 180),
		tenths(t, 0.2, 2.5)*pick(t, 1.0, 1, -1), tenths(t, 0.2, 1.5), tenths(t, 0.2, 2.5))
	role := pick(t,
		`, "body": "dynamic"`, `, "body": "dynamic", "mass": 2`, `, "body": "dynamic", "pickup": {}`, "", "",
		`, "body": "trigger"`, `, "body": "kinematic", "route": {"waypoints": [[0, 0, 3]]}`, `, "water": {}`, `, "body": "dynamic", "bounce": 0.8, "layer": 1, "ignores": [1]`,
		fmt.Sprintf(`, "body": "dynamic", "joint": {"kind": %q, "anchor": [0.5, 0.5, 0], "to": %q}`, pick(t, "hinge", "slider", "ball", "fixed"), pick(t, "", place+"floor", place+"0", place+"1")),
		`, "door": {}`, `, "door": {"opens": "lift", "flag": "a"}`, `, "door": {"opens": "slide", "open": true}`,
		`, "pickup": {"sets": "a"}`, `, "dialogue": {"lines": ["One.", "Two."], "sets": "b"}`,
		fmt.Sprintf(`, "route": {"waypoints": [[%g, %g, 1]], "speed": %g, "wait": 0.2}`, tenths(t, -4, 4), tenths(t, -1, 2), tenths(t, 1, 8)),
		fmt.Sprintf(`, "body": "none", "gateway": {"place": %q}`, pick(t, "p", "q")))
	if strings.Contains(role, fmt.Sprintf(`"to": "%s%d"`, place, index)) {
		role = ""
	}
	if role == "" && index > 0 && pick(t, true, false) {
		role = fmt.Sprintf(`, "parent": "%s%d"`, place, index-1)
	}
	return object + role + pick(t, "", "", "", `, "variants": [{"flag": "a", "absent": true}]`, `, "variants": [{"flag": "b", "unless": true, "absent": true}]`) + "}"
}

func anyPlace(t *rapid.T, id string) string {
	objects := []string{fmt.Sprintf(`{"id": "%sfloor", "shape": "box", "position": [0, -0.5, 0], "scale": [11, 1, 11]}`, id)}
	for index := range rapid.IntRange(4, 16).Draw(t, "objects") {
		objects = append(objects, anyObject(t, id, index))
	}
	return placeOf(id, objects...)
}

func anyCues(t *rapid.T) (cues []cue) {
	for len(cues) < 170 {
		in := state.Input{
			Move: [2]float64{tenths(t, -1, 1), tenths(t, -1, 1)}, Run: pick(t, false, true), Jump: pick(t, false, false, true), Interact: pick(t, false, true),
		}
		length := rapid.IntRange(1, 20).Draw(t, "length")
		cues = append(cues, pick(t, held(in, length), held(in, length), held(in, length), silence(length), paused(2), []cue{{acknowledge: true}})...)
	}
	return cues
}

// Half way, both runs adopt an edit, which may change one object or make a place entirely different.
func TestAnyPlayOfAnyWorldSurvivesRestores(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		places := []string{anyPlace(t, "p"), anyPlace(t, "q")}
		edited := slices.Clone(places)
		edited[0] = pick(t, strings.Replace(places[0], `"rotation": [0, `, `"rotation": [5, `, 2), anyPlace(t, "p"))
		c := replayCase{start: pick[state.Tick](t, 0, 1<<53-50), cues: anyCues(t)}
		content := load(t, worldOf(places...))
		straight, interrupted := c.begin(t, content), c.begin(t, content)
		for boundary := range c.cues {
			if boundary == len(c.cues)/2 {
				content = load(t, worldOf(edited...))
			}
			for _, s := range []*Simulation{straight, interrupted} {
				if c.cross(t, s, boundary); s.Content() != content {
					must(s, s.Adopt(content))(t)
				}
			}
			got := sealed(t, interrupted)
			wantSameCheckpoint(t, boundary, sealed(t, straight), got)
			if boundary%restoreEvery == 0 || boundary == len(c.cues)/2 {
				interrupted = replaced(t, interrupted, got)
			}
		}
		straight.Close()
		interrupted.Close()
	})
}
