package simulation

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/state"
)

// evidence is what one replay case comes to under this profile.
type evidence struct {
	Boundaries int      `json:"boundaries"`
	Events     []string `json:"events"`
	// Ends holds where the traveler, under the empty name, and each prop come to be.
	Ends map[string]mgl64.Vec3 `json:"ends"`
}

func (c *replayCase) evidence(t fataler) evidence {
	found := evidence{Boundaries: len(c.cues), Ends: map[string]mgl64.Vec3{}}
	var seen uint64
	c.straight(t, func(s *Simulation) {
		for _, event := range s.kernel.Events.After(0) {
			if event.Sequence > seen {
				seen, found.Events = event.Sequence, append(found.Events, fmt.Sprintf("%s %s %s", event.Tick, event.Kind, event.Subject))
			}
		}
		found.Ends[""] = s.Traveler().Position
		for _, id := range s.props() {
			found.Ends[id] = game{Simulation: s}.at(id)
		}
	})
	return found
}

// A checkpoint of this profile must play on as it always has, so a change to the rules that fails here needs a new one.
func TestTheReplayCasesEndAsPinned(t *testing.T) {
	got, want := map[string]evidence{}, map[string]evidence{}
	for _, c := range replayCases {
		got[c.name] = c.evidence(t)
	}
	fresh := must(json.Marshal(got, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.Multiline(true)))(t)
	if err := json.Unmarshal(pinned(t, "profile-2.evidence.json", append(fresh, '\n')), &want); err != nil || len(want) != len(got) {
		t.Fatalf("%d cases are pinned, of %d (%v)", len(want), len(got), err)
	}
	for name, now := range got {
		then := want[name]
		if now.Boundaries != then.Boundaries || fmt.Sprint(now.Events) != fmt.Sprint(then.Events) || len(now.Ends) != len(then.Ends) {
			t.Errorf("%s: got %+v, want %+v", name, now, then)
		}
		for id, end := range now.Ends {
			// Go may round differently on another processor, by far less than this.
			if off := end.Sub(then.Ends[id]).Len(); off > 1e-4 {
				t.Errorf("%s: %q ends %g m from where it is pinned", name, id, off)
			}
		}
	}
}

// A door that shuts on the traveler shoves a little differently, so that case is held only to its events.
func TestPlaysThatPushNoPropEndAsUnderTheFirstProfile(t *testing.T) {
	var want map[string]evidence
	must(want, json.Unmarshal(fixture(t, "profile-1.evidence.json"), &want))(t)
	for _, c := range replayCases {
		then, pinned := want[c.name]
		if !pinned || slices.Contains(c.conditions, state.Pushing) {
			continue
		}
		now := c.evidence(t)
		if !slices.Equal(now.Events, then.Events) || c.name != "door" && now.Ends[""].Sub(then.Ends[""]).Len() > 1e-4 {
			t.Errorf("%s: got %+v, want %+v", c.name, now, then)
		}
	}
}
