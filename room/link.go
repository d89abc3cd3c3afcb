package room

import (
	"context"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// link is the engine.RoomLink of a member.
type link struct {
	// layers is what the traveler played in its last step. Only Observe uses it.
	layers [protocol.MaxLayers]protocol.Layer
	member *Member
	ctx    context.Context
	moved  chan struct{}
	// stop ends the feed of the current simulation. Only the engine's goroutine uses it.
	stop context.CancelFunc

	mu sync.Mutex
	// private holds the intents about things that only an editor's unpublished world has. The room cannot
	// grant them, so they are granted here until it can.
	private []state.Intent
	// revised is set when the simulation may have taken on a world in which more of the story fits.
	revised bool
}

func (l *link) Join(port *play.RoomPort) {
	l.stopFeed()
	ctx, stop := context.WithCancel(l.ctx)
	l.stop = stop
	l.member.tasks.Go(func() {
		if err := l.feed(ctx, port); ctx.Err() == nil {
			port.Fail(err)
		}
	})
}

func (l *link) stopFeed() {
	if l.stop != nil {
		l.stop()
	}
}

func (l *link) Leave() {
	l.stopFeed()
	l.member.client.Move(protocol.Pose{})
	l.mu.Lock()
	defer l.mu.Unlock()
	l.private = nil
}

func (l *link) Observe(reply simproto.Reply) {
	switch {
	case reply.Progress != nil && len(reply.Progress.Steps) > 0:
		step := reply.Progress.Steps[len(reply.Progress.Steps)-1]
		l.layers = sentLayers(step.Layers)
		l.move(step.Place, state.Traveler{Position: step.Position, Yaw: step.Yaw, Grounded: step.Grounded, Vehicle: step.Vehicle})
	case reply.Intents != nil:
		l.intend(reply.Intents.Made)
	case reply.Done != nil:
		l.mu.Lock()
		l.revised = true
		l.mu.Unlock()
		signal(l.moved)
	case reply.Frame != nil && reply.Frame.Status.Paused:
		// A simulation that is not ticking reports no steps.
		l.move(reply.Frame.Status.Place, reply.Frame.Status.Traveler)
	}
}

func (l *link) move(place string, traveler state.Traveler) {
	l.member.client.Move(protocol.Pose{
		Place: place, Position: traveler.Position, Yaw: float32(traveler.Yaw), Grounded: traveler.Grounded, Seated: traveler.Vehicle != "", Layers: l.layers,
	})
}

// sentLayers keeps the topmost layers that fit a pose.
func sentLayers(layers []mesh.ClipLayer) (sent [protocol.MaxLayers]protocol.Layer) {
	layers = slices.DeleteFunc(slices.Clone(layers), func(l mesh.ClipLayer) bool {
		return float32(l.Weight) == 0 || max(l.Clip, l.Mask, -l.Mask) > math.MaxInt16
	})
	for i, l := range layers[max(len(layers)-len(sent), 0):] {
		sent[i] = protocol.Layer{Clip: int16(l.Clip), Mask: int16(l.Mask), Time: float32(l.Time), Weight: float32(l.Weight), Loop: l.Loop}
	}
	return sent
}

func receivedLayers(sent []protocol.Layer) (layers []mesh.ClipLayer) {
	for _, l := range sent {
		layers = append(layers, mesh.ClipLayer{Clip: int(l.Clip), Mask: int(l.Mask), Time: float64(l.Time), Weight: float64(l.Weight), Loop: l.Loop, Root: mesh.InPlace})
	}
	return layers
}

func toProtocol(intent state.Intent) protocol.Intent {
	return protocol.Intent{ID: intent.ID, Door: intent.Door, Claim: intent.Claim, Flag: intent.Flag}
}

func (l *link) intend(made []state.Intent) {
	published := l.member.current().world
	for _, intent := range made {
		if !toProtocol(intent).In(published) {
			l.mu.Lock()
			l.private = append(l.private, intent)
			l.mu.Unlock()
		}
		l.member.client.Intend(toProtocol(intent))
	}
}

// authority is the room's story, with the private intents on top.
func (l *link) authority(room protocol.State, traveler string, published *world.World) state.Authority {
	authority := room.Authority(traveler)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.private = slices.DeleteFunc(l.private, func(intent state.Intent) bool { return toProtocol(intent).In(published) })
	for _, intent := range l.private {
		if intent.Door != nil {
			authority.Doors = append(authority.Doors, *intent.Door)
		}
		if intent.Claim != "" {
			authority.Mine = append(authority.Mine, intent.Claim)
		}
		authority.Flags = append(authority.Flags, intent.Flag, intent.Sets)
	}
	return authority
}

func (l *link) takeRevised() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	revised := l.revised
	l.revised = false
	return revised
}

// feed gives one simulation its baseline, then all that happens in the room, until ctx ends.
func (l *link) feed(ctx context.Context, port *play.RoomPort) error {
	c := l.member.client
	told, err := c.Baseline(ctx)
	if err != nil {
		return err
	}
	settle := func(view client.View, join bool) {
		authority := l.authority(told, view.Self.ID, l.member.current().world)
		port.Send(simproto.Request{Settle: &simproto.Settle{Authority: authority, Join: join}})
	}
	view, changed := c.Watch()
	settle(view, true)
	seen := l.remotes(view)
	port.Send(simproto.Request{Remotes: &simproto.Remotes{Travelers: seen, Clock: l.clock()}})
	port.Ready()
	// The clock is sent a few times a second even when nobody moves.
	ticks := time.NewTicker(time.Second / 4)
	defer ticks.Stop()
	for due := false; view.Ended == nil; view, changed = c.Watch() {
		if l.takeRevised() || view.State.Answered != told.Answered || !view.State.Progress.Equal(told.Progress) {
			told = view.State
			settle(view, false)
		}
		if travelers := l.remotes(view); due || !reflect.DeepEqual(travelers, seen) {
			seen = travelers
			port.Send(simproto.Request{Remotes: &simproto.Remotes{Travelers: seen, Clock: l.clock()}})
		}
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
			due = false
		case <-l.moved:
			due = false
		case <-ticks.C:
			due = !l.member.options.OwnClock
		}
	}
	return view.Ended
}

func (l *link) clock() state.Tick {
	if l.member.options.OwnClock {
		return 0
	}
	return state.Tick(max(l.member.client.Clock().Seconds()*state.TicksPerSecond, 1))
}

func (l *link) remotes(view client.View) (remotes []state.Remote) {
	motions := l.member.client.Others()
	for _, peer := range view.Roster {
		if motion := motions[peer.ID]; motion.Place != "" {
			coat := Color(peer)
			remotes = append(remotes, state.Remote{
				ID: peer.ID, Name: peer.Name, Color: [3]uint8{coat.R, coat.G, coat.B},
				Place: motion.Place, Position: motion.Position, Yaw: float64(motion.Yaw), Grounded: motion.Grounded,
				Seated: motion.Seated, Layers: receivedLayers(motion.Playing()),
				Stream: strconv.FormatUint(motion.Stream, 36), Sequence: motion.Sequence, TimeMs: motion.TimeMs,
			})
		}
	}
	return remotes
}

// Color is a traveler's. Slots go round the hues by the golden angle, which keeps the first few far apart.
func Color(peer protocol.Peer) color.NRGBA {
	const firstHue, goldenAngle = 205, 137.5
	hue := (firstHue + goldenAngle*float64(peer.Slot)) * math.Pi / 180
	channel := func(turn float64) uint8 { return uint8(160 + 85*math.Cos(hue-2*math.Pi*turn/3)) }
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 0xff}
}
