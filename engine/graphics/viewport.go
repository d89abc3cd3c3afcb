package graphics

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
)

const (
	// pipelineDepth is how many frames may be in flight on a fast adapter. A slow one gets one, to keep latency low.
	pipelineDepth = 3
	// frameTimeInterval is how often a change of State.FrameTime is published.
	frameTimeInterval = 250 * time.Millisecond
)

// Director says how to draw a scene, just before each frame, and whether another frame should follow.
// It runs on the engine's goroutine and may call only State and Redraw. A view with no width draws nothing.
type Director func(*presentation.Scene) (view presentation.View, again bool)

// verification waits for a complete frame of the scene as it was when asked, or a newer one.
type verification struct {
	// serial is the transfer that the frame has to show, or 0 until a frame has been asked for.
	serial uint64
	// ofWorker asks only whether the worker can draw, so the fallback scene will do.
	ofWorker bool
	done     func(error)
}

// viewport draws the engine's own scene into shared memory.
type viewport struct {
	*sceneLink
	scene  *presentation.Scene
	guides []presentation.Line
	// between is the interpolated scene, sampled once for each frame and drawn in place of scene.
	interpolation interpolation
	between       *presentation.Scene
	// fallback stands in for scene while a new worker is brought up from the last accepted source.
	fallback *presentation.Scene
	// held keeps the last picture up, while the simulation is being recovered.
	held          bool
	director      Director
	onFrame       func(*Frame)
	frames        framePool
	verifications []verification
	timePublished time.Time
}

// show takes the scene to draw. That of a run in real time is interpolated, if the adapter has frames to spare.
func (v *viewport) show(scene *presentation.Scene, guides []presentation.Line, ticking bool) {
	if spare := v.options.Unpaced || !v.Software && v.FrameTime < tickInterval; !ticking || !spare {
		v.stale = v.stale || v.between != nil
		v.interpolation, v.between = interpolation{}, nil
	} else if scene != v.scene {
		v.interpolation = newInterpolation(cmp.Or(v.interpolation.at(v.Now()), v.scene), scene, v.Now())
	}
	if scene != v.scene || len(guides) != len(v.guides) || (len(guides) > 0 && &guides[0] != &v.guides[0]) {
		v.scene, v.guides, v.stale = scene, guides, true
	}
}

// fallBack reverts to the last accepted scene when the worker is lost, since the newer one may be the cause.
func (v *viewport) fallBack() {
	if v.Building && v.fallback == nil {
		v.fallback = v.scenes[v.accepted]
	}
}

func (v *viewport) catchUp() { v.fallback, v.stale = nil, true }

func (v *viewport) verify(done func(error)) { v.await(verification{done: done}) }

func (v *viewport) await(wanted verification) {
	if cause := v.Unavailable(); cause != nil {
		wanted.done(cause)
	} else if v.scene == nil {
		wanted.done(nil)
	} else {
		v.verifications, v.stale = append(v.verifications, wanted), true
	}
}

func (v *viewport) advance() {
	if len(v.verifications) > 0 {
		v.interpolation, v.between = interpolation{}, nil
	} else if v.stale && len(v.pending) < v.depth() {
		if v.between != nil && v.sending() {
			return // The frame would only repeat the last pose.
		}
		v.between = v.interpolation.at(v.Now())
	}
	scene := cmp.Or(v.fallback, v.between, v.scene)
	for scene != nil && len(v.pending) < v.depth() && v.sync(scene) {
		if v.sendErr != nil {
			v.unavailable(v.sendErr)
			return
		}
		verifying := len(v.verifications) > 0
		// Until the worker has this place, the camera would be pointing at something else.
		accepted := v.scenes[v.accepted]
		arrived := accepted != nil && accepted.Environment().Place == scene.Environment().Place
		if !v.stale || !arrived || (v.held && !verifying) || !v.request(scene, verifying) {
			return
		}
	}
}

func (v *viewport) depth() int {
	if v.options.Unpaced || (!v.Software && v.FrameTime < frameInterval) {
		return pipelineDepth
	}
	return 1
}

// request asks for a frame, and reports whether it could.
func (v *viewport) request(scene *presentation.Scene, verifying bool) bool {
	if !verifying && v.frames.exhausted() {
		return false
	}
	var view presentation.View
	again := false
	if v.director != nil {
		view, again = v.director(scene)
	}
	slot := renderproto.NoSlot
	switch visible := checkSize(view) == nil && v.onFrame != nil; {
	case visible && !v.frames.exhausted():
		slot = v.frames.take()
	case verifying:
		view = headlessView(scene)
	default:
		v.stale = false
		return false
	}
	view.Preset = cmp.Or(view.Preset, v.Preset, v.Suited)
	view.Time, view.Lines = v.presentationTime(), slices.Concat(view.Lines, v.guides)
	for i, waiting := range v.verifications {
		if waiting.serial == 0 && (waiting.ofWorker || v.fallback == nil) {
			v.verifications[i].serial = v.serial
		}
	}
	v.draw(view, slot, verifying)
	if again && v.options.Unpaced {
		v.stale = true
	} else if again || scene == v.between {
		v.drawAgainAfter(frameInterval)
	}
	return true
}

// headlessView is a small picture from behind the traveler, for verifying a frame when there is no viewport.
func headlessView(scene *presentation.Scene) presentation.View {
	var target presentation.Vec3
	if actors := scene.Actors(); len(actors) > 0 {
		target = actors[0].Position
	}
	target[1]++
	eye := presentation.Vec3{target[0], target[1] + 2, target[2] + 5}
	return presentation.View{Camera: presentation.Camera{Eye: eye, Target: target, FOV: 50}, Width: 160, Height: 90, Samples: 1, Draft: true}
}

func (v *viewport) stagingChanged(staging *renderproto.Staging) {
	if staging.Building != v.Building {
		v.stale = v.stale || v.Building
		v.Building = staging.Building
		v.Mark(shared.GraphicsChanged)
	}
	if staging.Settled < v.serial || len(v.verifications) > 0 {
		v.stale = true
	}
	if staging.Rejection != nil {
		v.report(*staging.Rejection)
	}
}

func (v *viewport) drawn(request drawRequest, frame *renderproto.Frame) {
	if frame.Error != "" {
		v.frames.give(request.slot)
		v.NotifyError("Cannot draw the viewport", errors.New(frame.Error))
		v.unavailable(errors.New(frame.Error))
		return
	}
	v.measured(frame)
	// A replacement worker shows nothing until it can show everything.
	if request.slot == renderproto.NoSlot || (frame.Incomplete && v.Status == Recovering) {
		v.frames.give(request.slot)
	} else {
		picture, deliver := v.frames.lend(v.Loop, request, frame, v.scenes[frame.Settled]), v.onFrame
		picture.Software = v.Software
		v.callbacks.Put(func() { deliver(picture) })
		v.animate(request, frame)
	}
	if !frame.Incomplete {
		v.finishVerifications(nil, func(waiting verification) bool { return waiting.serial != 0 && waiting.serial <= frame.Settled })
	}
}

func (v *viewport) measured(frame *renderproto.Frame) {
	if !frame.Incomplete {
		v.FrameTime = frame.Took
	}
	if frame.Counts != nil {
		v.PipelinesBuilt, v.GPUObjects = frame.Counts.PipelinesBuilt, frame.Counts.GPUObjects
	}
	if frame.Counts != nil || v.Now().Sub(v.timePublished) >= frameTimeInterval {
		v.timePublished = v.Now()
		v.Mark(shared.GraphicsChanged)
	}
}

func (v *viewport) finishVerifications(cause error, ready func(verification) bool) {
	waiting := v.verifications
	v.verifications = shared.Without(waiting, ready)
	for _, candidate := range waiting {
		if ready(candidate) {
			candidate.done(cause)
		}
	}
}

func (v *viewport) unavailable(cause error) {
	v.fallback = nil
	v.finishVerifications(cause, func(verification) bool { return true })
}

// abandonFrames takes back what a lost worker was drawing.
func (v *viewport) abandonFrames() {
	for _, request := range v.pending {
		v.frames.give(request.slot)
	}
	for i := range v.verifications {
		v.verifications[i].serial = 0
	}
}
