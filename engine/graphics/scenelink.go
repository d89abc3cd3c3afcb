package graphics

import (
	"errors"
	"maps"
	"time"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
)

const (
	frameInterval = time.Second / 60
	// An idle animation waits restFactor times a frame's duration after any frame slower than slowFrame.
	slowFrame  = time.Second / 30
	restFactor = 3
)

// drawRequest is a picture that has been asked for.
type drawRequest struct {
	view   presentation.View
	slot   int
	serial uint64
	began  time.Time
}

// connection is the part of a sceneLink that lasts for one worker.
type connection struct {
	channel *presentation.Channel
	// sent is the newest scene handed to the channel, in the transfer numbered serial.
	sent   *presentation.Scene
	serial uint64
	synced bool
	// dropping is set while a transfer that the worker is to miss is being sent.
	dropping bool
	// scenes holds what was sent from the accepted scene on, by serial.
	scenes            map[uint64]*presentation.Scene
	accepted, settled uint64
	pending           []drawRequest
	incomplete        bool
	// bytes is what the canvas holds while it warms a scene.
	bytes int
}

// sceneLink keeps a scene in step with a canvas in the worker, with at most one transfer unacknowledged.
type sceneLink struct {
	*Supervisor
	connection
	canvas uint64
	use    renderproto.Use
	// stale means that the picture should be drawn again.
	stale bool
	// dropNext has the worker miss one structural revision.
	dropNext bool
	// sendErr says why the scene could not be sent.
	sendErr   error
	animation loop.Timer
}

func (g *Supervisor) newSceneLink(use renderproto.Use) *sceneLink {
	g.canvases++
	return &sceneLink{Supervisor: g, canvas: g.canvases, use: use}
}

func (l *sceneLink) link() *sceneLink { return l }

func (l *sceneLink) reset() {
	if l.channel != nil {
		l.channel.Close()
	}
	l.connection, l.stale, l.dropNext = connection{}, true, false
	l.animation.Cancel()
}

// sync sends a scene unless the last transfer is outstanding, and reports whether the worker will have
// it before any request that follows.
func (l *sceneLink) sync(scene *presentation.Scene) bool {
	if l.synced && l.sent == scene && !l.dropNext {
		return true
	}
	if l.channel == nil {
		l.scenes = map[uint64]*presentation.Scene{}
		sample := func() (*presentation.Scene, error) { return l.sent, nil }
		l.channel = presentation.NewChannel(l.generation, presentation.NewSource(l.generation), sample, l.transmit)
	}
	if l.sending() {
		return false
	}
	l.sent, l.synced = scene, true
	if l.dropNext && l.serial > 0 {
		l.sent, l.synced, l.dropping, l.dropNext = withStructuralChange(scene), false, true, false
	}
	l.sendErr, l.dropping = l.channel.Request(), false
	return l.synced
}

func (l *sceneLink) sending() bool { return l.channel != nil && l.channel.Busy() }

// withStructuralChange differs from a scene by one structural revision.
func withStructuralChange(scene *presentation.Scene) *presentation.Scene {
	environment := *scene.Environment()
	environment.Sky.SunShadows = !environment.Sky.SunShadows
	changed, err := scene.Apply(presentation.Patch{Environment: &environment})
	if err != nil {
		return scene
	}
	return changed
}

func (l *sceneLink) transmit(transfer []byte) error {
	l.serial++
	l.scenes[l.serial] = l.sent
	l.worker.Send(renderproto.Request{Scene: &renderproto.Scene{
		Canvas: l.canvas, Use: l.use, Epoch: l.generation, Serial: l.serial, Transfer: transfer, Drop: l.dropping,
	}})
	return nil
}

func (l *sceneLink) acknowledged(receipt *renderproto.Receipt) {
	l.sendErr = l.channel.Acknowledge(receipt.Ack)
	if l.use == renderproto.Warming {
		clear(l.scenes)
	}
	// The channel answers a gap with a baseline by itself; only a refused baseline leaves it idle.
	if receipt.Error != "" && !l.channel.Busy() {
		l.sendErr = errors.New(receipt.Error)
	}
	l.stale = l.stale || receipt.Ack.Baseline
}

func (l *sceneLink) staged(staging *renderproto.Staging) {
	l.accepted, l.settled, l.bytes = staging.Accepted, staging.Settled, staging.Bytes
	l.forgetOldScenes()
}

// forgetOldScenes keeps what a frame on its way may still have been drawn from.
func (l *sceneLink) forgetOldScenes() {
	if len(l.pending) > 0 {
		return
	}
	maps.DeleteFunc(l.scenes, func(serial uint64, _ *presentation.Scene) bool {
		return serial != l.accepted && serial < l.settled
	})
}

func (l *sceneLink) draw(view presentation.View, slot int, count bool) {
	l.stale = false
	l.animation.Cancel()
	l.pending = append(l.pending, drawRequest{view: view, slot: slot, serial: l.serial, began: l.Now()})
	l.worker.Send(renderproto.Request{Draw: &renderproto.Draw{Canvas: l.canvas, View: view, Slot: slot, Count: count}})
}

func (l *sceneLink) delivered(frame *renderproto.Frame) drawRequest {
	request := l.pending[0]
	l.pending = l.pending[1:]
	l.incomplete = frame.Incomplete || frame.Unsettled
	maps.DeleteFunc(l.scenes, func(serial uint64, _ *presentation.Scene) bool {
		return serial != l.accepted && serial < frame.Settled
	})
	return request
}

func (l *sceneLink) backgroundSettled() { l.stale = l.stale || l.incomplete }

// animate schedules the next picture of a scene that moves by itself, at a pace the adapter can afford.
func (l *sceneLink) animate(request drawRequest, frame *renderproto.Frame) {
	if !frame.Animated || l.stillTime != nil || l.animation.Pending() || len(l.pending) > 0 {
		return
	}
	rest := frameInterval - l.Now().Sub(request.began)
	if l.Software || frame.Took > slowFrame {
		rest = max(rest, restFactor*frame.Took)
	}
	l.drawAgainAfter(rest)
}

func (l *sceneLink) drawAgainAfter(delay time.Duration) {
	l.animation.Set(l.Loop, delay, func() { l.stale = true })
}
