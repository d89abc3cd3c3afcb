package projection

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// ClipPreview shows one clip by itself while editing, on an object or, at the spawn, on state.TravelerID.
type ClipPreview struct {
	Object, Clip string
	Seconds      float64
}

// layers returns an object's pose at this moment.
func (w *pass) layers(object *world.Object, a *animate.Animator) []mesh.ClipLayer {
	if w.state != nil {
		if layers, posed := w.state.Pose(object.ID); posed {
			return layers
		}
	} else if w.preview.Object == object.ID {
		return a.Solo(w.preview.Clip, w.preview.Seconds)
	}
	return a.Base(rig.Gait{}, w.seconds)
}

// enqueuePosed queues the objects whose poses do not follow from the time alone, or did not in the last pass.
func (w *pass) enqueuePosed(in Input) {
	var poses []state.Pose
	if in.State != nil {
		poses = in.State.Poses
	}
	for _, pose := range slices.Concat(w.poses, poses) {
		if pose.ID != state.TravelerID {
			w.enqueue(pose.ID)
		}
	}
	for _, preview := range []ClipPreview{w.preview, in.Preview} {
		if w.preview != in.Preview && w.place.Objects.Get(preview.Object) != nil {
			w.enqueueFamily(preview.Object)
		}
	}
	w.poses, w.preview = poses, in.Preview
}

// carried returns how its parent's bone has moved an attached object while editing. In play, the simulation does.
func (w *pass) carried(object *world.Object, parent mgl64.Mat4) mgl64.Mat4 {
	if w.state != nil || object.Attachment.Held() {
		return mgl64.Ident4()
	}
	a, found := animate.Holder(object, w.measures, w.place.Objects.Get, w.assets)
	if !found || a.Rig.Bone(object.Attachment.Bone) < 0 {
		return mgl64.Ident4()
	}
	holder := w.place.Objects.Get(object.Parent)
	if w.seconds == 0 && w.preview.Object != holder.ID {
		return mgl64.Ident4()
	}
	return a.Carried(parent, a.Rig.Bone(object.Attachment.Bone), w.layers(holder, &a))
}

// animationProblems are worked out on request, so that a tick does not pay for them.
func (p *Projector) animationProblems() (problems diag.Problems) {
	reported := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(p.animated)) {
		object := p.place.Objects.Get(id)
		found := animate.BoneProblems(object, p.measures, p.place.Objects.Get, p.assets)
		if object.Model != "" {
			if a, err := animate.Object(object, p.assets); err == nil {
				found = append(found, a.Problems()...)
			}
		}
		for _, problem := range found.Under(diag.Join("objects", expand.Source(id))) {
			if !reported[problem.Message] {
				problems, reported[problem.Message] = append(problems, problem), true
			}
		}
	}
	return problems
}

func (p *Projector) travelerProblems() diag.Problems {
	a, err := animate.Traveler(p.measures, p.assets)
	problems := a.Problems()
	if err != nil {
		problems.Warnf("model", "the built-in traveler stands in for %s: %v", p.measures.Model, err)
	} else if p.heavyFigure {
		problems.Warnf("model", "the built-in traveler stands in for %s: the %s budget has no room for every traveler's parts and joints", p.measures.Model, p.place.Budget)
	}
	return problems.Under("traveler")
}

// actors returns the travelers, and reserves what they take of the budget.
func (w *pass) actors() (list []presentation.Actor) {
	previewed := w.state == nil && w.preview.Object == state.TravelerID
	if w.reserved, w.heavyFigure = (presentation.Limits{}), false; w.state == nil && !previewed {
		return nil
	}
	a, _ := animate.Traveler(w.measures, w.assets) // Problems reports the error.
	you := presentation.Actor{ID: LocalTraveler, Color: linear(w.measures.Color, 1), Height: w.measures.Height, Width: w.measures.Width}
	if a.Name != string(world.TravelerModel) || a.Gaits != a.Found() || a.Settings.Turn != 0 {
		you.Figure = presentation.Figure{
			Model: presentation.Asset{Path: a.Name, Hash: a.Hash}, Gaits: a.Gaits, Turn: a.Settings.Turn, Parts: len(a.Parts), Joints: a.Joints(),
		}
	}
	cost, limits := you.Cost(a.Joints()), limitsOf(w.place.Budget)
	if previewed {
		you.Position, you.Yaw, you.Grounded = presentation.Vec3(w.place.Spawn.Position), w.place.Spawn.Yaw, true
		you.Mix = mixOf(a.Solo(w.preview.Clip, w.preview.Seconds), 0)
		list = append(list, you)
	} else {
		list = liveActors(you, w.state)
	}
	// A figure too large for the budget to hold one for each traveler gives way to the built-in one.
	if cost.Instances*len(list) > limits.Instances/2 || cost.SkinMatrices*len(list) > limits.SkinMatrices {
		for i := range list {
			list[i].Figure, list[i].Mix = presentation.Figure{}, nil
		}
		cost, w.heavyFigure = list[0].Cost(rig.BuiltInJoints()), true
	}
	w.reserved = presentation.Limits{Instances: cost.Instances * len(list), SkinMatrices: cost.SkinMatrices * len(list)}
	return list
}

func liveActors(you presentation.Actor, live *state.State) []presentation.Actor {
	other, own := you, live.Traveler
	you.Position, you.Yaw, you.Grounded, you.Seated = own.Position, own.Yaw, own.Grounded, own.Vehicle != ""
	layers, _ := live.Pose(state.TravelerID)
	you.Mix = mixOf(layers, 0)
	list := []presentation.Actor{you}
	for _, remote := range live.Remotes[:min(len(live.Remotes), presentation.MaxActors-1)] {
		actor := other
		actor.ID, actor.Name, actor.Color = "remote/"+remote.ID, remote.Name, linear(remote.Color, 1)
		actor.Position, actor.Yaw, actor.Grounded = remote.Position, remote.Yaw, remote.Grounded
		actor.Seated, actor.Mix = remote.Seated, mixOf(remote.Layers, 0)
		if remote.Stream != "" {
			actor.Stamp = &presentation.Stamp{Stream: remote.Stream, Sequence: remote.Sequence, TimeMs: remote.TimeMs}
		}
		list = append(list, actor)
	}
	return list
}

func mixOf(layers []mesh.ClipLayer, joints int) *presentation.Mix {
	if len(layers) == 0 {
		return nil
	}
	return &presentation.Mix{Layers: layers, Joints: joints}
}

// room returns what the travelers leave of the budget.
func (w *pass) room() presentation.Limits {
	limits := limitsOf(w.place.Budget)
	limits.Instances -= max(presentation.MaxActors*presentation.ActorInstances, w.reserved.Instances)
	limits.SkinMatrices -= w.reserved.SkinMatrices
	return limits
}

// placeActors shares the budget out again if the travelers now take more of it than is free, or less than before.
func (w *pass) placeActors() {
	before := w.reserved
	w.patch.Actors = new(w.actors())
	if room := w.room(); w.used.Instances > room.Instances || w.used.SkinMatrices > room.SkinMatrices {
		for object := range w.place.Objects.All() {
			w.enqueue(object.ID)
		}
	} else if w.reserved != before {
		for _, id := range slices.Sorted(maps.Keys(w.overBudget)) {
			w.enqueue(id)
		}
	}
}
