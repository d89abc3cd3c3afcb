package drill

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

// scriptsAfter returns the text that stands in for script files once some of the drill's edits have been made.
func scriptsAfter(d *drillfile.Drill, edits int) map[string]string {
	texts := maps.Collect(maps.All(d.Scripts))
	for _, change := range d.Edits[:edits] {
		maps.Copy(texts, change.Scripts)
	}
	return texts
}

// recordScripts gives a drill the text of each script that, at some time in the run, was not as its file now is.
// The drill expects the scripts that were parked.
func recordScripts(d *drillfile.Drill, r *play.Recording) {
	texts := map[string]string{}
	changes := func(scripts scriptfile.Set) map[string]string {
		changed := map[string]string{}
		for name, text := range scripts.Texts() {
			if _, known := texts[name]; !known {
				// A file that cannot be read differs from any text.
				if onDisk, err := bounded.ReadFile(loader.Dir(r.Folder), name, scriptfile.MaxFileBytes); err == nil {
					texts[name] = string(onDisk)
				}
			}
			if before, known := texts[name]; !known || before != text {
				texts[name], changed[name] = text, text
			}
		}
		return changed
	}
	d.Scripts, d.Storage = changes(r.Scripts), r.Storage
	for i, revision := range r.Revisions {
		d.Edits[i].Scripts = changes(revision.Scripts)
	}
	x := fields.Default[drillfile.Expectation]()
	x.Parked = map[string]bool{}
	for _, parked := range r.Parked {
		x.Parked[parked.Object] = true
	}
	if len(x.Parked) > 0 {
		d.Expect = append(d.Expect, x)
	}
}

func unmetByScripts(x drillfile.Expectation, now *simproto.Status) (faults []string) {
	faults = unmetData("shared", x.Shared, now.Scripts.Shared)
	if x.Status != nil && *x.Status != now.Story.Status {
		faults = append(faults, fmt.Sprintf("the status line is %q, not %q", now.Story.Status, *x.Status))
	}
	if actual := outcomeOf(now.Story.Ending); x.Game != "" && x.Game != actual {
		faults = append(faults, fmt.Sprintf("the game is %s, not %s", actual, x.Game))
	}
	return faults
}

func outcomeOf(ending *state.Ending) drillfile.Outcome {
	if ending == nil {
		return drillfile.Unfinished
	}
	return choose(ending.Won, drillfile.Won, drillfile.Lost)
}

// unmetData compares the keys that are expected of a script's data. A key that is missing counts as null.
func unmetData(name string, wanted map[string]jsontext.Value, text jsontext.Value) (faults []string) {
	var actual map[string]jsontext.Value
	_ = json.Unmarshal(text, &actual) // It is empty while the data is.
	for _, key := range sortedKeys(wanted) {
		var want, got any
		_, _ = json.Unmarshal(wanted[key], &want), json.Unmarshal(actual[key], &got)
		if !reflect.DeepEqual(want, got) {
			faults = append(faults, fmt.Sprintf("%s.%s is %.200s, not %.200s", name, key, choose(actual[key] == nil, "not set", string(actual[key])), wanted[key]))
		}
	}
	return faults
}

// judgeParked checks the expectations of parked scripts. One that no expectation names fails the drill.
func (r *Result) judgeParked(last state.Tick) {
	expected := map[string]bool{}
	for _, x := range r.plan.Drill.Expect {
		tick := last
		if x.Tick != nil {
			tick = min(tick, state.Tick(*x.Tick))
		}
		for _, id := range sortedKeys(x.Parked) {
			i := slices.IndexFunc(r.Parked, func(p state.Parked) bool { return p.Object == id && p.Tick <= tick })
			if expected[id] = expected[id] || x.Parked[id] || i >= 0; x.Parked[id] && i < 0 {
				r.fail(tick, "the script of %q has not been parked", id)
			} else if !x.Parked[id] && i >= 0 {
				r.fail(r.Parked[i].Tick, "%s", describeParked(r.Parked[i]))
			}
		}
	}
	for _, parked := range r.Parked {
		if !expected[parked.Object] {
			r.fail(parked.Tick, `%s; if that is intended, add {"parked": {%q: true}} to "expect"`, describeParked(parked), parked.Object)
		}
	}
}

func describeParked(p state.Parked) string {
	return fmt.Sprintf("the script of %q was parked: %s:%d: %s", p.Object, p.File, p.Line, p.Message)
}
