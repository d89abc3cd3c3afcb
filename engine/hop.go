package engine

import (
	"errors"
	"maps"
	"time"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
)

const (
	frameInterval = time.Second / 60
	// A frame slower than this is followed, while nothing but time changes, by restFactor times as long a rest.
	slowFrame  = time.Second / 30
	restFactor = 3
)

// drawing is a picture that has been asked for.
type drawing struct {
	view   presentation.View
	slot   int
	serial uint64
	began  time.Time
}

// connection is the part of a hop that lasts for one worker.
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
	drawings          []drawing
	incomplete        bool
}

// hop carries one scene to a canvas in the worker, with at most one transfer unacknowledged.
type hop struct {
	*graphics
	connection
	canvas uint64
	use    renderproto.Use
	// stale means that the picture should be drawn again.
	stale bool
	// dropNext has the worker miss one structural revision.
	dropNext bool
	// unreadable says why the scene could not be sent.
	unreadable error
	animation  alarm
}

func (g *graphics) newHop(use renderproto.Use) *hop {
	g.canvases++
	return &hop{graphics: g, canvas: g.canvases, use: use}
}

func (h *hop) link() *hop { return h }

func (h *hop) reset() {
	if h.channel != nil {
		h.channel.Close()
	}
	h.connection, h.stale, h.dropNext = connection{}, true, false
	h.animation.cancel()
}

// sync sends a scene unless the last transfer is outstanding, and reports whether the worker will have
// it before any request that follows.
func (h *hop) sync(scene *presentation.Scene) bool {
	if h.synced && h.sent == scene && !h.dropNext {
		return true
	}
	if h.channel == nil {
		h.scenes = map[uint64]*presentation.Scene{}
		sample := func() (*presentation.Scene, error) { return h.sent, nil }
		h.channel = presentation.NewChannel(h.generation, presentation.NewSource(h.generation), sample, h.transmit)
	}
	if h.sending() {
		return false
	}
	h.sent, h.synced = scene, true
	if h.dropNext && h.serial > 0 {
		h.sent, h.synced, h.dropping, h.dropNext = decoy(scene), false, true, false
	}
	h.unreadable, h.dropping = h.channel.Request(), false
	return h.synced
}

func (h *hop) sending() bool { return h.channel != nil && h.channel.Busy() }

// decoy differs from a scene by one structural revision.
func decoy(scene *presentation.Scene) *presentation.Scene {
	environment := *scene.Environment()
	environment.Sky.SunShadows = !environment.Sky.SunShadows
	changed, err := scene.Apply(presentation.Patch{Environment: &environment})
	if err != nil {
		return scene
	}
	return changed
}

func (h *hop) transmit(transfer []byte) error {
	h.serial++
	h.scenes[h.serial] = h.sent
	h.worker.Send(renderproto.Request{Scene: &renderproto.Scene{
		Canvas: h.canvas, Use: h.use, Epoch: h.generation, Serial: h.serial, Transfer: transfer, Drop: h.dropping,
	}})
	return nil
}

func (h *hop) acknowledged(receipt *renderproto.Receipt) {
	h.unreadable = h.channel.Acknowledge(receipt.Ack)
	if h.use == renderproto.Warming {
		clear(h.scenes)
	}
	// The channel answers a gap with a baseline by itself; only a refused baseline leaves it idle.
	if receipt.Error != "" && !h.channel.Busy() {
		h.unreadable = errors.New(receipt.Error)
	}
	h.stale = h.stale || receipt.Ack.Baseline
}

func (h *hop) staged(staging *renderproto.Staging) {
	h.accepted, h.settled = staging.Accepted, staging.Settled
	h.forgetOldScenes()
}

// forgetOldScenes keeps what a frame on its way may still have been drawn from.
func (h *hop) forgetOldScenes() {
	if len(h.drawings) > 0 {
		return
	}
	maps.DeleteFunc(h.scenes, func(serial uint64, _ *presentation.Scene) bool {
		return serial != h.accepted && serial < h.settled
	})
}

func (h *hop) draw(view presentation.View, slot int, count bool) {
	h.stale = false
	h.animation.cancel()
	h.drawings = append(h.drawings, drawing{view: view, slot: slot, serial: h.serial, began: h.now()})
	h.worker.Send(renderproto.Request{Draw: &renderproto.Draw{Canvas: h.canvas, View: view, Slot: slot, Count: count}})
}

func (h *hop) delivered(frame *renderproto.Frame) drawing {
	request := h.drawings[0]
	h.drawings = h.drawings[1:]
	h.incomplete = frame.Incomplete
	maps.DeleteFunc(h.scenes, func(serial uint64, _ *presentation.Scene) bool {
		return serial != h.accepted && serial < frame.Settled
	})
	return request
}

func (h *hop) backgroundSettled() { h.stale = h.stale || h.incomplete }

// animate schedules the next picture of a scene that moves by itself, at a pace the adapter can afford.
func (h *hop) animate(request drawing, frame *renderproto.Frame) {
	if !frame.Animated || h.stillTime != nil || h.animation.pending() || len(h.drawings) > 0 {
		return
	}
	rest := frameInterval - h.now().Sub(request.began)
	if h.Software || frame.Took > slowFrame {
		rest = max(rest, restFactor*frame.Took)
	}
	h.drawAgainAfter(rest)
}

func (h *hop) drawAgainAfter(delay time.Duration) {
	h.animation.set(h.loop, delay, func() { h.stale = true })
}
