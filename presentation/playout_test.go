package presentation

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	tickMs  = 1000.0 / 30
	frameMs = 1000.0 / 120
	// walkSpeed is in metres a millisecond.
	walkSpeed = 0.004
)

func stamped(tick int, x float64) Actor {
	actor := walker("guest", x)
	actor.Stamp = &Stamp{Stream: "s", Sequence: uint64(tick), TimeMs: 5e6 + float64(tick)*tickMs}
	return actor
}

// walk plays a steady walk over a link, and returns where the traveler is drawn in each frame.
func walk(playout *Playout, ticks int, untilMs float64, lateness func(tick int) float64) (drawn []float64, moving bool) {
	arrivals := make([]float64, ticks)
	for tick := 1; tick < ticks; tick++ {
		arrivals[tick] = max(arrivals[tick-1], float64(tick)*tickMs+lateness(tick))
	}
	tick := 0
	for now := 0.0; now < untilMs; now += frameMs {
		for tick+1 < ticks && arrivals[tick+1] <= now {
			tick++
		}
		var shown []Actor
		shown, moving = playout.Sample([]Actor{stamped(tick, float64(tick)*tickMs*walkSpeed)}, now)
		drawn = append(drawn, shown[0].Position[0])
	}
	return drawn, moving
}

// paces returns each frame's speed as a share of the true one.
func paces(drawn []float64) []float64 {
	shares := make([]float64, len(drawn)-1)
	for i := range shares {
		shares[i] = (drawn[i+1] - drawn[i]) / frameMs / walkSpeed
	}
	return shares
}

func TestTheDelayFollowsTheJitter(t *testing.T) {
	for _, c := range []struct{ jitterMs, minDelayMs, maxDelayMs float64 }{{0, 33, 85}, {120, 140, 260}} {
		var playout Playout
		random := rand.New(rand.NewPCG(1, 2))
		drawn, _ := walk(&playout, 400, 10_000, func(int) float64 { return random.Float64() * c.jitterMs })
		settled := paces(drawn[360:])
		if low, high := slices.Min(settled), slices.Max(settled); low < 0.55 || high > 1.25 {
			t.Errorf("with %v ms of jitter the pace ran from %.2f to %.2f", c.jitterMs, low, high)
		}
		if delay := float64(len(drawn)-1)*frameMs - drawn[len(drawn)-1]/walkSpeed; delay < c.minDelayMs || delay > c.maxDelayMs {
			t.Errorf("with %v ms of jitter the delay is %.0f ms", c.jitterMs, delay)
		}
		if held := len(playout.tracks["guest"].samples); held > playoutSamples {
			t.Errorf("the buffer holds %d samples", held)
		}
	}
}

func TestAStalledLinkEasesToRestAtTheLastSample(t *testing.T) {
	drawn, moving := walk(new(Playout), 61, 3000, func(int) float64 { return 0 })
	if last := drawn[len(drawn)-1]; moving || math.Abs(last-2000*walkSpeed) > 1e-9 || slices.Max(drawn) != last {
		t.Errorf("the traveler ended at %v, moving: %v", last, moving)
	}
	slowing := paces(drawn[200:])
	for i := 1; i < len(slowing); i++ {
		if slowing[i] < 0 || slowing[i-1]-slowing[i] > 0.3 {
			t.Fatalf("the pace went from %.2f to %.2f in one frame", slowing[i-1], slowing[i])
		}
	}
}

func TestALinkThatReturnsIsCaughtUpWithoutAJump(t *testing.T) {
	drawn, _ := walk(new(Playout), 200, 6000, func(tick int) float64 {
		if tick == 60 {
			return 500
		}
		return 0
	})
	if low, high := slices.Min(paces(drawn)), slices.Max(paces(drawn)); low < 0 || high > 1.8 {
		t.Errorf("the pace ran from %.2f to %.2f", low, high)
	}
	if delay := 6000 - drawn[len(drawn)-1]/walkSpeed; delay > 100 {
		t.Errorf("the delay stayed at %.0f ms", delay)
	}
}

func TestPlayoutCutsWhereThereIsNoPathToShow(t *testing.T) {
	renamed := stamped(31, 5)
	renamed.Stamp.Stream = "after rejoining"
	for name, c := range map[string]struct {
		reset bool
		next  Actor
	}{
		"a new stream": {next: renamed}, "no stamp": {next: walker("guest", 5)}, "a reset": {reset: true, next: stamped(31, 5)},
	} {
		var playout Playout
		walk(&playout, 31, 1010, func(int) float64 { return 0 })
		if c.reset {
			playout.Reset()
		}
		if shown, _ := playout.Sample([]Actor{c.next}, 1020); shown[0].Position[0] != 5 {
			t.Errorf("after %s the traveler is at %v", name, shown[0].Position)
		}
	}

	var playout Playout
	playout.Sample([]Actor{stamped(0, 0)}, 0)
	for now := tickMs; now < 600; now += frameMs {
		if shown, _ := playout.Sample([]Actor{stamped(1, 50)}, now); shown[0].Position[0] != 0 && shown[0].Position[0] != 50 {
			t.Fatalf("a respawn slid through %v", shown[0].Position)
		}
	}
	if playout.Sample(nil, 700); len(playout.tracks) != 0 {
		t.Error("a traveler who left is remembered")
	}
}

func TestPlayoutTurnsTheShortWay(t *testing.T) {
	var playout Playout
	from, to := stamped(0, 0), stamped(1, 0)
	from.Yaw, to.Yaw = 170, -170
	playout.Sample([]Actor{from}, 0)
	for now := tickMs; now < 400; now += frameMs {
		if shown, _ := playout.Sample([]Actor{to}, now); math.Abs(shown[0].Yaw) < 170 {
			t.Fatalf("the traveler turned through %v°", shown[0].Yaw)
		}
	}
}
