package gpuscene

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/presentation"
)

const (
	// stillStep is how far a gait runs for each frame while the view's time is held.
	stillStep = 1.0 / 30
	// A move of more than leap metres between two frames is a teleport.
	leap = 8.0
)

type traveler struct {
	actor presentation.Actor
	// gait follows where the traveler is drawn, so that its feet keep pace however late that is.
	gait    rig.Gait
	rising  bool
	records []*Record
	tag     nameTag
	// posed is what the records were last written from.
	posed travelerPose
}

type travelerPose struct {
	rig     *rig.Rig
	matrix  mgl64.Mat4
	color   presentation.RGB
	opacity float32
	mix     *presentation.Mix
}

// poseTravelers poses the scene's travelers, and reports whether any would look different at another time.
func (r *Scene) poseTravelers(view *presentation.View, elapsed float64) (animated bool) {
	actors := r.Source.Actors()
	for id, t := range r.travelers {
		if !slices.ContainsFunc(actors, func(actor presentation.Actor) bool { return actor.ID == id && actor.Figure == t.actor.Figure }) {
			for _, record := range t.records {
				r.leave(record)
			}
			r.untag(t)
			delete(r.travelers, id)
		}
	}
	for _, actor := range actors {
		t := r.travelers[actor.ID]
		if t == nil {
			t = r.newTraveler(actor)
		}
		opacity := opacityOf(actor, view.Camera)
		if geometry := t.records[0].Batch.Geometry; geometry != nil {
			animated = r.poseTraveler(t, actor, geometry.Rig, elapsed, opacity) || animated
		}
		t.actor = actor
		r.tag(t, view.Camera, opacity == 0)
	}
	return animated
}

// newTraveler asks for the first part of a figure, whose geometry tells of the others.
func (r *Scene) newTraveler(actor presentation.Actor) *traveler {
	file := actor.Figure.Model
	if file.Path == "" {
		_, hash, _ := character.Model(character.Traveler)
		file = presentation.Asset{Path: character.Traveler, Hash: hash}
	}
	t := &traveler{actor: actor, records: []*Record{{unseen: true}}}
	t.gait.Air, t.gait.Fall = oneIf(!actor.Grounded && !actor.Seated), oneIf(!actor.Grounded && !actor.Seated)
	t.gait.Seat = oneIf(actor.Seated)
	r.place(t.records[0], &presentation.Object{
		Matrix: presentation.Identity, Mesh: presentation.Mesh{Model: file, Skinned: true}, Detail: presentation.AutoDetail,
		Material: presentation.Material{Opacity: 1},
	}, true)
	r.travelers[actor.ID] = t
	return t
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (r *Scene) poseTraveler(t *traveler, actor presentation.Actor, figure rig.Loaded, elapsed float64, opacity float32) (animated bool) {
	tall, _ := actor.Scale()
	fit, steps := figure.Standing(tall*character.Height, actor.Figure.Turn), rig.Locomotion{Rig: figure.Rig, Gaits: actor.Figure.Gaits}
	if actor.Figure == (presentation.Figure{}) {
		steps.Gaits = figure.Found()
	}
	t.follow(actor, steps, fit.Col(1).Len(), elapsed)
	var own []mesh.ClipLayer
	if actor.Mix != nil {
		own = actor.Mix.Layers
	}
	now := travelerPose{
		rig: figure.Rig, color: actor.Color, opacity: opacity, mix: &presentation.Mix{Layers: rig.Over(steps.Layers(t.gait, max(r.time, 0)), own...)},
		matrix: mgl64.Translate3D(mgl64.Vec3(actor.Position).Elem()).Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(actor.Yaw))).Mul4(fit),
	}
	if now.mix.Equal(t.posed.mix) {
		now.mix = t.posed.mix
	}
	if now != t.posed {
		t.posed = now
		r.writeTraveler(t, figure)
	}
	return opacity > 0 && len(figure.Clips) > 0 && !slices.ContainsFunc(own, func(layer mesh.ClipLayer) bool { return layer.Weight == 1 && layer.Mask == 0 })
}

// follow advances the gait to where the traveler is drawn now. Scale is the metres in one of its model's units.
func (t *traveler) follow(actor presentation.Actor, steps rig.Locomotion, scale, elapsed float64) {
	way := mgl64.Vec3(actor.Position).Sub(mgl64.Vec3(t.actor.Position))
	if way.Len() > leap {
		way = mgl64.Vec3{}
	}
	if elapsed <= 0 && way == (mgl64.Vec3{}) && actor.Grounded == t.actor.Grounded && actor.Seated == t.actor.Seated {
		return
	}
	if elapsed <= 0 {
		elapsed = stillStep
	}
	t.rising = way[1] > 0 || t.rising && way[1] == 0
	t.gait = steps.Advance(t.gait, rig.Movement{
		Speed: math.Hypot(way[0], way[2]) / elapsed / scale, Lead: actor.Lead / scale, Airborne: !actor.Grounded, Rising: t.rising, Seated: actor.Seated,
	}, elapsed)
}

func (r *Scene) writeTraveler(t *traveler, figure rig.Loaded) {
	at, file := &t.posed, t.records[0].Mesh.Model
	for i, pose := range figure.Place(at.mix.Layers, at.matrix) {
		if i == len(t.records) {
			t.records = append(t.records, &Record{})
		}
		part := figure.Parts[i]
		own := cmp.Or(part.Material, mesh.DefaultMaterial())
		object := &presentation.Object{
			Matrix: presentation.Matrix(pose.Matrix), Morph: pose.Morph, Detail: presentation.AutoDetail, CastShadow: true, ReceiveShadow: true,
			Mesh:     presentation.Mesh{Model: file, Part: i - part.Repeats, Mirrored: pose.Mirrored, Skinned: len(part.Joints) > 0},
			Material: presentation.Material{Color: presentation.RGB{1, 1, 1}, Roughness: own.Roughness, Metalness: own.Metalness, Opacity: cmp.Or(at.opacity, 1)},
		}
		if _, chosen := figure.Tinted(i); chosen {
			object.Material.Color = at.color
		}
		for _, joint := range pose.Palette {
			object.Skin = append(object.Skin, presentation.Matrix(joint))
		}
		if object.Mesh.Skinned && object.Skin == nil {
			object.Mix = at.mix
		}
		record := t.records[i]
		record.unseen, record.faded = at.opacity == 0, at.opacity < 1
		r.place(record, object, true)
	}
}

// topOf returns how high a traveler's head is above its position.
func topOf(actor presentation.Actor) float64 {
	const seatedDrop = 0.58
	tall, _ := actor.Scale()
	return (character.Height - seatedDrop*oneIf(actor.Seated)) * tall
}

// opacityOf fades a traveler from 1 to 0 as a camera comes so close that the figure would only block the view.
func opacityOf(actor presentation.Actor, camera presentation.Camera) float32 {
	const gone, solid = 0.8, 1.9
	if camera.Orthographic {
		return 1
	}
	offset := mgl64.Vec3(camera.Eye).Sub(mgl64.Vec3(actor.Position))
	offset[1] -= mgl64.Clamp(offset[1], 0, topOf(actor))
	return float32(mgl64.Clamp((offset.Len()/max(actor.Scale())-gone)/(solid-gone), 0, 1))
}
