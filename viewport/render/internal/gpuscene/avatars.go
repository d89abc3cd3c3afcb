package gpuscene

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/avatar"
)

// stillStep is how far the gait's clock runs for each frame while the view's time is held.
const stillStep = 1.0 / 30

type avatars struct {
	travelers map[string]*traveler
	clock     float64
	pieces    []avatar.Part
}

type traveler struct {
	gait    avatar.Gait
	actor   presentation.Actor
	opacity float32
	records []*Record
	tag     nameTag
}

// poseAvatars poses the scene's travelers, and reports whether any has yet to come to rest.
func (r *Scene) poseAvatars(view *presentation.View, elapsed float64) (unsettled bool) {
	if elapsed <= 0 {
		elapsed = stillStep
	}
	r.avatars.clock += elapsed
	actors := r.Source.Actors()
	for id, t := range r.avatars.travelers {
		if !slices.ContainsFunc(actors, func(actor presentation.Actor) bool { return actor.ID == id }) {
			for _, record := range t.records {
				r.leave(record)
			}
			r.untag(t)
			delete(r.avatars.travelers, id)
		}
	}
	for _, actor := range actors {
		t := r.avatars.travelers[actor.ID]
		if t == nil {
			t = &traveler{}
			r.avatars.travelers[actor.ID] = t
		}
		actor.Stamp = nil
		moved, opacity := actor != t.actor || !t.gait.Settled(), avatar.Opacity(actor, view.Camera)
		t.gait.Follow(actor, r.avatars.clock)
		if t.actor = actor; moved || opacity != t.opacity {
			t.opacity = opacity
			r.pose(t)
		}
		r.tag(t, view.Camera, opacity == 0)
		unsettled = unsettled || !t.gait.Settled()
	}
	return unsettled
}

func (r *Scene) pose(t *traveler) {
	r.avatars.pieces = t.gait.Pose(r.avatars.pieces[:0], t.actor)
	for i, piece := range r.avatars.pieces {
		if i == len(t.records) {
			t.records = append(t.records, &Record{Object: &presentation.Object{}})
		}
		record := t.records[i]
		*record.Object = presentation.Object{
			Matrix: presentation.Matrix(piece.Matrix), Mesh: presentation.Mesh{Shape: piece.Shape}, CastShadow: true, ReceiveShadow: true,
			Material: presentation.Material{Color: piece.Color, Roughness: 0.85, Opacity: cmp.Or(t.opacity, 1)},
		}
		record.unseen, record.faded = t.opacity == 0, t.opacity < 1
		r.place(record, record.Object, true)
	}
}
