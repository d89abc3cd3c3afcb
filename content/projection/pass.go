package projection

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// pass is one projection: it finds the objects that may look different, and projects those again.
type pass struct {
	*Projector

	// given is the place before it was expanded. In play it is effective already.
	given *world.Place
	// source is the object of given that was last looked up. Parts come in runs.
	source *world.Object
	state  *state.State
	queue  []string
	queued map[string]bool
	// placements holds the parents that have one themselves. Of the roots only the last is kept, as parts come in runs.
	placements map[string]placement
	rootID     string
	root       placement
	patch      presentation.Patch
}

func (w *pass) run(place *world.Place, in Input) presentation.Patch {
	first, changes := w.place == nil, w.expansion.Diff(w.place, place)
	w.place, w.state, w.measures = place, in.State, in.World.Measures()
	expected := len(changes.Objects)
	w.queue, w.queued = make([]string, 0, expected), make(map[string]bool, expected)
	w.patch.Objects = make([]*presentation.Object, 0, expected)
	if first {
		for object := range place.Objects.All() {
			w.enqueue(object.ID)
		}
	} else {
		w.enqueueEdits(changes.Objects)
	}
	w.enqueueLive(in)
	w.enqueuePosed(in)
	for _, path := range w.forgotten {
		for user := range place.Objects.UsingModel(world.AssetPath(path)) {
			w.enqueue(user.ID)
		}
	}
	w.enqueueLit(first || len(changes.Objects)+len(w.forgotten) > 0)
	if len(w.forgotten) > 0 {
		for _, id := range slices.Sorted(maps.Keys(w.pictured)) {
			w.enqueue(id)
		}
	}
	if first || changes.Atmosphere || changes.Terrain || len(changes.Recipes)+len(w.forgotten) > 0 {
		w.patch.Environment = w.environment()
	}
	w.followLook()
	w.forgotten = nil
	w.placeActors()
	w.redrawQueue()
	return w.patch
}

func (w *pass) enqueue(id string) {
	if !w.queued[id] {
		w.queued[id] = true
		w.queue = append(w.queue, id)
	}
}

func (w *pass) enqueueFamily(id string) {
	w.enqueue(id)
	for descendant := range w.place.Objects.Descendants(id) {
		w.enqueue(descendant.ID)
	}
}

func (w *pass) enqueueEdits(changes []world.ObjectChange) {
	for _, change := range changes {
		if change.Before != nil && change.After != nil && inheritedChange(change.Before, change.After) {
			w.enqueueFamily(change.ID)
		} else {
			w.enqueue(change.ID)
		}
	}
}

// enqueueLive queues what the simulation, or the passing of time, has changed.
func (w *pass) enqueueLive(in Input) {
	seconds := in.Time
	if in.State != nil {
		seconds = in.State.Clock.Seconds()
		changedLive(w.live, in.State.Objects, w.enqueueFamily)
		w.live = in.State.Objects
	}
	if seconds == w.seconds {
		return
	}
	w.seconds = seconds
	for id := range w.routes {
		w.enqueueFamily(id)
	}
	for id := range w.clips {
		w.enqueue(id)
	}
}

// changedLive calls changed with each ID whose entry differs between two sorted lists.
func changedLive(old, now []state.Object, changed func(id string)) {
	if len(old) == len(now) && (len(now) == 0 || &old[0] == &now[0]) {
		return
	}
	for len(old)+len(now) > 0 {
		switch {
		case len(now) == 0 || len(old) > 0 && old[0].ID < now[0].ID:
			changed(old[0].ID)
			old = old[1:]
		case len(old) == 0 || now[0].ID < old[0].ID:
			changed(now[0].ID)
			now = now[1:]
		default:
			if old[0] != now[0] {
				changed(now[0].ID)
			}
			old, now = old[1:], now[1:]
		}
	}
}

// redrawQueue releases every queued object before drawing any, so that their order cannot cost one its room.
func (w *pass) redrawQueue() {
	before, bytesBefore := w.used, w.builtBytes
	for _, id := range w.queue {
		w.release(id)
	}
	for _, id := range w.queue {
		w.redraw(id)
	}
	if w.used.Instances >= before.Instances && w.used.SkinMatrices >= before.SkinMatrices && w.builtBytes >= bytesBefore {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(w.overBudget)) {
		if !w.queued[id] {
			w.release(id)
			w.redraw(id)
		}
	}
}

func (w *pass) release(id string) {
	for _, record := range w.drawn[id] {
		old := w.scene.Object(record)
		w.used = add(w.used, old, -1)
		w.countBuilt(old, -1)
	}
	w.lighting.release(id)
	delete(w.pictured, id)
	delete(w.problems.pictures, id)
	delete(w.routes, id)
	delete(w.clips, id)
	delete(w.animated, id)
	delete(w.overBudget, id)
	delete(w.problems.objects, id)
	delete(w.problems.models, id)
}

// redraw replaces a released object's records.
func (w *pass) redraw(id string) {
	var records []*presentation.Object
	if object := w.place.Objects.Get(id); object != nil {
		records = w.admit(object)
	}
	w.patch.Objects = append(w.patch.Objects, records...)
	old := w.drawn[id]
	if slices.EqualFunc(old, records, func(id string, record *presentation.Object) bool { return id == record.ID }) {
		return
	}
	ids, kept := make([]string, len(records)), map[string]bool{}
	for i, record := range records {
		if ids[i] = record.ID; len(old) > 0 {
			kept[record.ID] = true
		}
	}
	w.patch.Removed = append(w.patch.Removed, slices.DeleteFunc(old, func(record string) bool { return kept[record] })...)
	if w.drawn[id] = ids; len(ids) == 0 {
		delete(w.drawn, id)
	}
}

// admit returns the object's records if the budget has room for them. The world's own limits count a
// model as one instance, so one with many parts or joints can still be too much.
func (w *pass) admit(object *world.Object) []*presentation.Object {
	at := w.placementOf(object)
	if (object.IsPlatform() || object.Timeline != nil) && !w.mode.playing {
		w.routes[object.ID] = true
	}
	if object.Animation != nil || object.NPC != nil || object.Attachment != nil {
		w.animated[object.ID] = true
	}
	if object.Attachment != nil && !w.mode.playing {
		w.routes[object.ID] = true
	}
	if at.absent {
		return nil
	}
	records := w.records(w.keyframed(object), at)
	used, limits := w.used, w.room()
	for _, record := range records {
		used = add(used, record, 1)
		w.countBuilt(record, 1)
	}
	if used.Instances > limits.Instances || used.SkinMatrices > limits.SkinMatrices || w.builtBytes > presentation.MaxBuiltBytes {
		for _, record := range records {
			w.countBuilt(record, -1)
		}
		w.lighting.release(object.ID)
		w.overBudget[object.ID] = true
		return nil
	}
	w.used = used
	return records
}

func (w *pass) countBuilt(record *presentation.Object, sign int) {
	built := record.Mesh.Built
	if built == nil {
		return
	}
	uses := w.builtUses[built] + sign
	if uses == 0 || uses == 1 && sign > 0 {
		w.builtBytes += sign * built.Size()
	}
	if w.builtUses[built] = uses; uses == 0 {
		delete(w.builtUses, built)
	}
}

func add(total presentation.Limits, record *presentation.Object, sign int) presentation.Limits {
	cost := record.Cost()
	total.Instances += sign * cost.Instances
	total.SkinMatrices += sign * cost.SkinMatrices
	return total
}
