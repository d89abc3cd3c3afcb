package projection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// placement is what an object hands down to its children.
type placement struct {
	// authored is the world matrix in the document; offset moves it to its current pose.
	authored, offset mgl64.Mat4
	absent           bool
	motion           presentation.Motion
	pivot            presentation.Vec3
}

func (at placement) matrix() mgl64.Mat4 { return at.offset.Mul4(at.authored) }

var unplaced = placement{authored: mgl64.Ident4(), offset: mgl64.Ident4()}

var motions = map[world.Motion]presentation.Motion{
	world.Bob: presentation.Bob, world.Spin: presentation.Spin, world.Flicker: presentation.Flicker,
}

// inheritedChange reports whether an edit changes the object's placement, and so its descendants'.
func inheritedChange(a, b *world.Object) bool {
	return a.Parent != b.Parent || a.Position != b.Position || a.Rotation != b.Rotation || a.Scale != b.Scale ||
		a.Hidden != b.Hidden || a.Motion != b.Motion || a.Route != b.Route || a.IsPlatform() != b.IsPlatform() || a.Timeline != b.Timeline ||
		a.Attachment != b.Attachment || a.Animation != b.Animation || a.Model != b.Model
}

func (w *pass) placementOf(object *world.Object) placement {
	at := w.inherited(object.Parent)
	if object.Attachment != nil {
		at.offset = at.offset.Mul4(w.carried(object, at.authored))
	}
	if t := object.Timeline; t != nil && w.state == nil {
		at.offset = at.offset.Mul4(t.Offset(object, at.authored, t.Moment(w.seconds)))
		object = w.keyframed(object)
	}
	at.authored = at.authored.Mul4(object.Matrix())
	at.absent = at.absent || object.Hidden && !w.mode.showHidden
	if w.state != nil {
		live, _ := w.state.Object(object.ID)
		at.absent = at.absent || live.Absent
		if live.Moved {
			at.offset = live.Offset
		}
	} else if object.IsPlatform() {
		along := object.Route.OffsetAt(w.seconds)
		at.offset = mgl64.Translate3D(along[0], along[1], along[2]).Mul4(at.offset)
	}
	if motion, moves := motions[object.Motion]; moves {
		at.motion, at.pivot = motion, presentation.Vec3(at.matrix().Col(3).Vec3())
	}
	return at
}

// keyframed returns an object as its timeline has it while editing. In play, the simulation has changed it.
func (w *pass) keyframed(object *world.Object) *world.Object {
	if t := object.Timeline; t != nil && w.state == nil {
		return t.Onto(object, object, t.Moment(w.seconds))
	}
	return object
}

func (w *pass) inherited(parentID string) placement {
	if parentID == "" {
		return unplaced
	}
	if parentID == w.rootID {
		return w.root
	}
	if at, known := w.placements[parentID]; known {
		return at
	}
	parent := w.place.Objects.Get(parentID)
	if parent == nil {
		return unplaced
	}
	at := w.placementOf(parent)
	if parent.Parent == "" {
		w.rootID, w.root = parentID, at
	} else {
		w.placements[parentID] = at
	}
	return at
}
