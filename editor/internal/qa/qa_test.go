package qa

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
)

func TestEveryFaultHasAMenuTitle(t *testing.T) {
	for _, kind := range fault.Stall.Values() {
		if faultTitles[fault.Kind(kind)] == "" {
			t.Errorf("%s has none", kind)
		}
	}
}

func TestTheFormDescribesAFault(t *testing.T) {
	for _, c := range []struct{ moment, tick, want string }{
		{rightNow, "left over", "kill"},
		{atATick, " 40 ", "kill at tick 40"},
		{"airborne", "", "kill when airborne"},
		{"riding", "0", "kill when riding, from tick 0"},
	} {
		if fault, err := faultFrom("kill", c.moment, c.tick); err != nil || fault.String() != c.want {
			t.Errorf("%+v: got %v, %v", c, fault, err)
		}
	}
	for _, tick := range []string{"", "-1", "1.5", "soon", "1000001"} {
		if _, err := faultFrom("kill", atATick, tick); err == nil || !strings.Contains(err.Error(), "whole number") {
			t.Errorf("tick %q: got %v", tick, err)
		}
	}
}

func TestTheRulerHoldsThePlayAndGivesBackEachTick(t *testing.T) {
	for _, first := range []uint64{0, 1<<53 - 7} {
		r := rulerFor(first, first+301, 900)
		if r.span != 600 || r.tick(-50) != first || r.tick(5000) != first+600 {
			t.Fatalf("%+v runs from %d to %d", r, r.tick(-50), r.tick(5000))
		}
		for tick := first; tick <= first+r.span; tick++ {
			if got := r.tick(r.x(tick)); got != tick {
				t.Fatalf("tick %d is drawn where a click gives %d", tick, got)
			}
		}
	}
}

func TestALongPlayDrawsNoMoreMarksThanPixels(t *testing.T) {
	qa := engine.QA{LastTick: 4000 * 60}
	for i := range uint64(4000) {
		qa.Timeline = append(qa.Timeline, shared.Event{Kind: shared.CheckpointEvent, Tick: i * 60})
	}
	if n := len(rulerFor(0, qa.LastTick, 300).marks(qa)); n < 200 || n > 300 {
		t.Errorf("%d marks in 300 pixels", n)
	}
}

func TestTheLogListsPhasesAndOnlyTheNewestCheckpoint(t *testing.T) {
	test.NewTempApp(t) // Icons take their colour from the application.
	phases := []recovery.Span{{Phase: recovery.Retiring, Duration: 1500 * time.Microsecond}, {Phase: recovery.Restoring, Duration: 30 * time.Millisecond}}
	var got []string
	for _, item := range eventItems([]shared.Event{
		{Kind: shared.CheckpointEvent, Text: "first"},
		{Kind: shared.CheckpointEvent, Tick: 60, Text: "second"},
		{Kind: shared.FaultEvent, Tick: 70, Text: "stall"},
		{Kind: shared.RecoveryEvent, Tick: 70, Text: "back", Took: 1200 * time.Millisecond, Phases: phases},
	}, nil) {
		got = append(got, item.Title+": "+item.Detail)
	}
	want := []string{"Back: 1.2 s  ·  tick 70", "Retire 1.5 ms  ·  Restore 30 ms: ", "Stall: tick 70", "Second: tick 60"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAReplaysVerdict(t *testing.T) {
	played := ending{place: "yard", digest: "a"}
	for want, after := range map[string]ending{
		"in the same state":      played,
		"something else differs": {place: "yard", digest: "b"},
		"5.000 m from":           {place: "yard", digest: "b", position: mgl64.Vec3{3, 0, 4}},
		`in "cellar"`:            {place: "cellar", digest: "b"},
	} {
		if got := played.compare(after); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
