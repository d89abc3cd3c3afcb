package shaderbudget

import (
	"slices"
	"testing"
	"time"
)

var costly = []string{"moss", "marble"}

// stall runs slow frames for long enough to count, and returns what was held back.
func stall(g *Budget, now time.Time) (held []string) {
	for range slowFrames {
		held = append(held, g.Slow(now, time.Second, costly)...)
	}
	return held
}

func TestASpikeCostsNothing(t *testing.T) {
	var g Budget
	now := time.Unix(0, 0)
	for range 100 {
		if held := g.Slow(now, time.Minute, costly); held != nil {
			t.Fatalf("one slow frame held back %v", held)
		}
		g.Healthy(now)
	}
}

func TestRecipesReturnOneAtATimeAndARepeatOffenderStaysPlain(t *testing.T) {
	var g Budget
	now := time.Unix(0, 0)
	later := func() string {
		if early := g.Healthy(now.Add(Probation - time.Second)); early != "" {
			t.Fatalf("%s returned early", early)
		}
		now = now.Add(Probation)
		return g.Healthy(now)
	}
	if held := stall(&g, now); !slices.Equal(held, costly) {
		t.Fatalf("%v were held back", held)
	}
	if back := later(); back != "moss" || !g.Disabled("marble") {
		t.Fatalf("%q returned first", back)
	}
	for range maxFailures {
		if back, held := later(), stall(&g, now); back != "marble" || !slices.Equal(held, []string{"marble"}) {
			t.Fatalf("%q was on probation, and %v took the blame", back, held)
		}
	}
	if back := later(); back != "" || g.Disabled("moss") {
		t.Errorf("%q returned after its last chance", back)
	}
	if g.Forget("marble"); g.Disabled("marble") {
		t.Error("an edited recipe stays plain")
	}
}

func TestAFrameIsTooSlowOnlyOnceItCannotShrink(t *testing.T) {
	for _, c := range []struct {
		ms                   time.Duration
		software, shrinkable bool
		want                 Pace
	}{
		{27, false, false, Quick}, {28, false, false, TooSlow}, {28, false, true, Shrinking},
		{3999, true, false, Quick}, {4000, true, true, TooSlow},
	} {
		if got := PaceOf(c.ms*time.Millisecond, c.software, c.shrinkable); got != c.want {
			t.Errorf("%+v is judged %d", c, got)
		}
	}
}
