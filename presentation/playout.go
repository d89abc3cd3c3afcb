package presentation

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	playoutSamples = 48
	// A traveler is shown between one tick and maxDelayMs late, plus easeMs.
	minDelayMs = 1000.0 / 30
	maxDelayMs = 400
	// easeMs is how far from the newest sample the playhead starts to slow.
	easeMs = 35
	// catchUpMs is the time over which the playhead makes up a difference; past skipMs behind, it skips.
	catchUpMs = 250
	skipMs    = 1000
	// teleportSpeed, in metres a millisecond, is more than anyone walks, rides or falls.
	teleportSpeed = 0.1
	// A traveler turns up to turnLeadMs before it moves. The speed of its newest samples is forgotten over staleMs.
	turnLeadMs = 2 * minDelayMs
	staleMs    = 150
)

// Playout smooths remote travelers. Each is shown a little in the past, between two stamped samples, by
// a delay that follows its link's jitter. When samples stop, it eases to rest at the last one, so it is
// never shown anywhere it has not been. The zero Playout is ready. It is not safe for concurrent use.
type Playout struct {
	tracks map[string]*track
	shown  []Actor
}

// Reset forgets all history, as a new generation must.
func (p *Playout) Reset() { clear(p.tracks) }

// Sample takes a scene's travelers and a monotonic time, and returns them as they should be drawn,
// in a slice that the next call reuses. Those without a stamp are unchanged. While moving is true,
// a later call would give a different result.
func (p *Playout) Sample(actors []Actor, nowMs float64) (shown []Actor, moving bool) {
	if p.tracks == nil {
		p.tracks = map[string]*track{}
	}
	maps.DeleteFunc(p.tracks, func(id string, t *track) bool {
		i := actorIndex(actors, id)
		return i < 0 || actors[i].Stamp == nil || actors[i].Stamp.Stream != t.stream
	})
	p.shown = append(p.shown[:0], actors...)
	for i, actor := range actors {
		if actor.Stamp == nil {
			continue
		}
		t := p.tracks[actor.ID]
		if t == nil {
			t = &track{stream: actor.Stamp.Stream, playheadMs: actor.Stamp.TimeMs, clockMs: nowMs}
			p.tracks[actor.ID] = t
		}
		t.observe(actor, nowMs)
		t.advance(nowMs)
		p.shown[i] = t.anticipate(t.pose().on(actor))
		moving = moving || t.moving()
	}
	return p.shown, moving
}

// track is one traveler's recent samples. The playhead is in the relay's time, and the clock in ours.
type track struct {
	stream              string
	samples             []sample
	playheadMs, clockMs float64
	// lagMs is how far the playhead should trail the clock: the clocks' difference, plus the delay.
	lagMs float64
}

type sample struct {
	pose
	// transitMs is arrival less stamp. Only its variation means anything.
	transitMs float64
}

func (t *track) newest() sample { return t.samples[len(t.samples)-1] }

func (t *track) observe(actor Actor, nowMs float64) {
	stamp := actor.Stamp
	if len(t.samples) > 0 && (stamp.Sequence <= t.newest().Stamp.Sequence || stamp.TimeMs < t.newest().Stamp.TimeMs) {
		return
	}
	if len(t.samples) == playoutSamples {
		t.samples = slices.Delete(t.samples, 0, 1)
	}
	t.samples = append(t.samples, sample{actor.pose(), nowMs - stamp.TimeMs})

	// The buffer must last from one sample's stamp to the next one's arrival, nearly every time.
	quickest := t.samples[0].transitMs
	var storage [playoutSamples]float64
	waits := storage[:0]
	for i, s := range t.samples[1:] {
		quickest = min(quickest, s.transitMs)
		waits = append(waits, s.transitMs+s.Stamp.TimeMs-t.samples[i].Stamp.TimeMs)
	}
	delay := minDelayMs
	if len(waits) > 0 {
		slices.Sort(waits)
		delay = waits[(len(waits)-1)*9/10] - quickest
	}
	t.lagMs = quickest + mgl64.Clamp(delay, minDelayMs, maxDelayMs) + easeMs
}

func (t *track) advance(nowMs float64) {
	elapsed := max(nowMs-t.clockMs, 0)
	t.clockMs += elapsed
	end, target := t.newest().Stamp.TimeMs, t.clockMs-t.lagMs
	if min(target, end)-t.playheadMs > skipMs {
		t.playheadMs = min(target, end)
		return
	}
	step := elapsed * (1 + mgl64.Clamp((target-elapsed-t.playheadMs)/max(catchUpMs, elapsed), -0.25, 0.75))
	free := mgl64.Clamp(end-easeMs-t.playheadMs, 0, step)
	t.playheadMs += free
	t.playheadMs = end - (end-t.playheadMs)*math.Exp(-(step-free)/easeMs)
	if end-t.playheadMs < 0.1 {
		t.playheadMs = end
	}
}

// ahead returns the index of the first sample after the playhead.
func (t *track) ahead() int { return t.after(t.playheadMs) }

func (t *track) after(timeMs float64) int {
	i := len(t.samples)
	for i > 0 && t.samples[i-1].Stamp.TimeMs > timeMs {
		i--
	}
	return i
}

func (t *track) pose() pose { return t.poseAt(t.playheadMs) }

func (t *track) poseAt(timeMs float64) pose {
	next := t.after(timeMs)
	if next == 0 || next == len(t.samples) {
		return t.samples[max(next-1, 0)].pose
	}
	from, to := t.samples[next-1].pose, t.samples[next].pose
	span, way := to.Stamp.TimeMs-from.Stamp.TimeMs, mgl64.Vec3(to.Position).Sub(mgl64.Vec3(from.Position))
	if way.Len() > teleportSpeed*span {
		return from
	}
	share := (timeMs - from.Stamp.TimeMs) / span
	from.Position = Vec3(mgl64.Vec3(from.Position).Add(way.Mul(share)))
	from.Yaw += share * math.Remainder(to.Yaw-from.Yaw, 360)
	from.Mix = Between(from.Mix, to.Mix, share)
	return from
}

// anticipate spends the delay on a wind-up: the traveler turns early, and its gait is told of the speed to come. A link
// that stalls tells of none, so the traveler does not run on the spot. One that scripts animate is left alone.
func (t *track) anticipate(actor Actor) Actor {
	if actor.Mix != nil {
		return actor
	}
	actor.Yaw = t.poseAt(t.playheadMs + turnLeadMs).Yaw
	if len(t.samples) < 2 || t.ahead() == len(t.samples) {
		return actor
	}
	from, to := t.samples[len(t.samples)-2], t.newest()
	span := max(to.Stamp.TimeMs-from.Stamp.TimeMs, 1)
	if speed := math.Hypot(to.Position[0]-from.Position[0], to.Position[2]-from.Position[2]) / span; speed <= teleportSpeed {
		overdue := t.clockMs - (to.Stamp.TimeMs + to.transitMs) - min(span, staleMs)
		actor.Lead = 1000 * speed * mgl64.Clamp(1-overdue/staleMs, 0, 1)
	}
	return actor
}

func (t *track) moving() bool {
	now := t.pose()
	return slices.ContainsFunc(t.samples[t.ahead():], func(s sample) bool {
		return s.Position != now.Position || s.Yaw != now.Yaw || s.Grounded != now.Grounded || !s.Mix.Equal(now.Mix)
	})
}
