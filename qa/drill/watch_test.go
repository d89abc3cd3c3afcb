package drill

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/world"
)

// fetching is the fields of a drill that picks up the key.
const fetching = `"ticks": 30, "inputs": [{"tick": 1, "move": [0, -1]}, {"tick": 15, "interact": true}]`

func TestWatchedObjectsAreReportedAlsoAfterARecovery(t *testing.T) {
	result := run(t, planOf(t, fetching+`, "watch": ["key", "pillar", "ferry", "~1"], "faults": [{"tick": 30, "kind": "kill"}]`), headless)
	text, err := json.Marshal(result, json.Deterministic(true))
	must(t, err)
	for _, want := range []string{`"key":null`, `"pillar":{"position":[8,1,8],"rotation":[0,0,0]`, `"~1":null`, `"falls":[]`} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s is not in %s", want, text)
		}
	}
	if ferry := result.Final.Objects["ferry"]; !result.Passed || ferry.Position[2] > -1 {
		t.Error(result)
	}
}

func TestExpectationsOfObjects(t *testing.T) {
	for objects, want := range map[string]string{
		`"key": {"absent": true}, "gate": {"absent": false}`:              "",
		`"pillar": {"position": [8, 1, 8.04], "rotation": [0, 360.9, 0]}`: "",
		`"pillar": {"rotation": [180, 180, 180], "withinDegrees": 0.001}`: "",
		`"pillar": {"position": [8, 1, 8.06]}`:                            `"pillar" is at [8 1 8], 0.060 m from`,
		`"pillar": {"rotation": [0, 0, -30]}`:                             `30.0 degrees from`,
		`"pillar": {"absent": true}`:                                      `"pillar" is still there`,
		`"key": {"position": [0, 0.5, -2]}`:                               `"key" is absent from "yard"`,
	} {
		result := run(t, planOf(t, fetching+`, "expect": [{"objects": {`+objects+`}}]`), headless)
		if result.Passed != (want == "") || !strings.Contains(result.String(), want) {
			t.Errorf("%s gave\n%v\nwant %q", objects, result, want)
		}
	}
}

func TestAPartCanBeWatchedIfExpansionMakesItOrYetMay(t *testing.T) {
	lidded := expand.NewWith(expand.Expander{
		Applies: func(o *world.Object) bool { return o.ID == "crate" && o.Name == "" },
		Expand: func(_ *expand.Inputs, o *world.Object) expand.Result {
			named, lid := *o, *o
			named.Name, lid.ID = "Crate", "lid"
			return expand.Result{Object: &named, Parts: []*world.Object{&lid}}
		},
	})
	unbuilt := func(w *world.World) (*world.World, bool) { return w, false }
	plan := planOf(t, `"ticks": 0`)
	plan.Drill.Watch = []string{"crate/lid", "crate/lod", "crat/lid"}
	if _, problems := plan.Drill.ApplyEdits(plan.worlds[0], lidded.Effective, nil); len(problems) != 2 || problems[0].Path != "watch.1" {
		t.Errorf("expanded: %v", problems)
	}
	if _, problems := plan.Drill.ApplyEdits(plan.worlds[0], unbuilt, nil); len(problems) != 1 || problems[0].Path != "watch.2" {
		t.Errorf("with a product missing: %v", problems)
	}
}
