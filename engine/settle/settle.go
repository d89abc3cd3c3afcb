// Package settle lets props fall and come to rest outside a play, in a simulation worker of its own.
package settle

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Props returns the unlocked props among some objects and below them, parents first.
func Props(place *world.Place, ids []string) (props []string) {
	var visit func(o *world.Object)
	visit = func(o *world.Object) {
		if o.Locked {
			return
		}
		if o.Body == world.Dynamic {
			props = append(props, o.ID)
		}
		for child := range place.Objects.Children(o.ID) {
			visit(child)
		}
	}
	for _, root := range place.Objects.Roots(ids...) {
		visit(root)
	}
	return props
}

// Result is where some props came to rest.
type Result struct {
	place *world.Place
	props []string
	rest  map[string]simproto.Pose
}

// Assets are the files in a world's folder, and what its generators have made.
type Assets struct {
	Folder   string
	Products product.Set
}

// Run lets some of a place's Props fall while all else is held still.
func Run(ctx context.Context, w *world.World, assets Assets, place string, props []string, progress func(fraction float64)) (*Result, error) {
	shown := edit.View{Place: place}.Showing(props...).Of(w).Place(place)
	result := &Result{place: shown, props: props, rest: map[string]simproto.Pose{}}
	for _, group := range neighbours(shown, props) {
		before := float64(len(result.rest))
		poses, err := drop(ctx, heldStill(w, shown, group), assets, place, group, func(fraction float64) {
			progress((before + fraction*float64(len(group))) / float64(len(props)))
		})
		if err != nil {
			return nil, err
		}
		for i, id := range group {
			result.rest[id] = poses[i]
		}
	}
	return result, nil
}

// widestGroup keeps the props that fall together well within the range that is simulated around a traveler.
const widestGroup = 500

// neighbours divides props into groups that one simulation can hold, at the widest gaps between them.
func neighbours(place *world.Place, props []string) [][]string {
	for axis := range 3 {
		along := func(id string) float64 { return place.WorldMatrix(id).At(axis, 3) }
		sorted := slices.SortedStableFunc(slices.Values(props), func(a, b string) int { return cmp.Compare(along(a), along(b)) })
		low, high := along(sorted[0]), along(sorted[len(sorted)-1])
		if high-low <= widestGroup {
			continue
		}
		// Only gaps that reach the middle half count, or a long row would be split off one prop at a time.
		cut, widest, quarter := 0, 0.0, (high-low)/4
		for i := 1; i < len(sorted); i++ {
			if from, to := along(sorted[i-1]), along(sorted[i]); to >= low+quarter && from <= high-quarter && to-from > widest {
				cut, widest = i, to-from
			}
		}
		return append(neighbours(place, sorted[:cut]), neighbours(place, sorted[cut:])...)
	}
	return [][]string{props}
}

// drop plays a world in a worker until some props are at rest, and returns the pose of each.
func drop(ctx context.Context, w *world.World, assets Assets, place string, props []string, progress func(fraction float64)) ([]simproto.Pose, error) {
	document, err := world.Marshal(w)
	if err != nil {
		return nil, err
	}
	var poses []simproto.Pose
	// A worker reports one end and then its exit.
	ended := make(chan error, 2)
	process, err := worker.Start[simproto.Request](worker.Spec{Kind: worker.Simulation, Files: true}, worker.Handler[simproto.Reply]{
		Report: func(reply simproto.Reply) {
			switch {
			case reply.Dropped != nil && reply.Dropped.Poses == nil:
				progress(reply.Dropped.Progress)
			case reply.Dropped != nil:
				poses = reply.Dropped.Poses
				ended <- nil
			case reply.Done != nil && reply.Done.Missing != nil:
				ended <- reply.Done.Missing
			case reply.Done != nil:
				ended <- errors.New(reply.Done.Error)
			}
		},
		Exit: func(cause error) { ended <- errors.Join(errors.New("the simulation ended"), cause) },
	})
	if err != nil {
		return nil, err
	}
	defer func() {
		process.Kill()
		<-process.Done()
	}()
	process.Share(assets.Folder, loader.Dir(assets.Folder))
	sent := simproto.Document{World: document, Folder: assets.Folder, Products: assets.Products.Since(nil)}
	process.Send(simproto.Request{Drop: &simproto.Drop{Document: sent, Place: place, Props: props}})
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return poses, nil
}

// heldStill returns the world with nothing in a place moving but some props. A play needs a traveler,
// who is put high above them and touches nothing.
func heldStill(w *world.World, place *world.Place, props []string) *world.World {
	const overhead = 50
	falls, spawn := map[string]bool{}, place.WorldMatrix(props[0]).Col(3).Vec3()
	for _, id := range props {
		falls[id], spawn[1] = true, max(spawn[1], place.WorldMatrix(id).At(1, 3))
	}
	spawn[1] += overhead
	effective, _ := expand.New().Place(w, w.Place(place.ID)) // The editor reports the problems.
	place = w.Place(place.ID)
	var objects []*world.Object
	for o := range place.Objects.All() {
		objects = append(objects, withStillParts(stilled(o, falls), expand.From(effective, o.ID)[1:], falls))
	}
	perch := world.NewObject(world.NewID())
	perch.Shape, perch.Position = world.Plane, world.Vec3(spawn)
	held, copied := *place, *w
	held.Objects, held.Spawn, held.Budget = world.NewObjects(append(objects, perch)...), world.Spawn{Position: world.Vec3(spawn)}, world.Extended
	copied.Places = slices.Clone(w.Places)
	copied.Places[slices.Index(w.Places, place)] = &held
	copied.Traveler = new(*w.Measures())
	copied.Traveler.Layer, copied.Traveler.Ignores = 0, nil
	return &copied
}

func stilled(o *world.Object, falls map[string]bool) *world.Object {
	still := *o
	if still.Route, still.Gateway, still.NPC, still.Timeline = nil, nil, nil, nil; o.Body == world.Dynamic && !falls[o.ID] {
		still.Body, still.Pickup = world.Static, nil
	}
	if o.Door != nil {
		// Its key may be a prop that is no longer a pickup.
		still.Door = new(*o.Door)
		still.Door.Key = ""
	}
	return &still
}

// withStillParts overrides whatever would move among the parts of an instance, which it changes.
func withStillParts(instance *world.Object, parts []*world.Object, falls map[string]bool) *world.Object {
	if instance.Prefab == "" {
		return instance
	}
	overrides := map[string]world.Override{}
	maps.Copy(overrides, instance.Overrides)
	for _, part := range parts {
		still, key := stilled(part, falls), part.ID[len(instance.ID)+1:]
		if changed := fields.Difference(part, still); len(changed) > 0 {
			overrides[key] = world.NewOverride(still, overrides[key].Named.Union(changed))
		}
	}
	instance.Overrides = overrides
	return instance
}

// Reason is why a prop is left where it was.
type Reason int

// The reasons.
const (
	FellOut Reason = iota
	NeverRested
	// Edited means that it was moved or deleted while the props fell.
	Edited
	// Sheared means that its parent is stretched, so that it cannot turn.
	Sheared
)

// Edit returns the operations that put the props at rest in the world as it now is, and the labels of those that they
// leave out. Those on parts of instances are for an edit.View that shows them.
func (r *Result) Edit(now *world.World) (ops []edit.Op, left map[Reason][]string) {
	left = map[Reason][]string{}
	now = edit.View{Place: r.place.ID}.Showing(r.props...).Of(now)
	place, next := now.Place(r.place.ID), now
	for _, id := range r.props {
		leave := func(why Reason) { left[why] = append(left[why], r.place.Objects.Get(id).Label()) }
		switch pose := r.rest[id]; {
		case place == nil || place.Objects.Get(id) == nil || place.WorldMatrix(id) != r.place.WorldMatrix(id):
			leave(Edited)
		case pose.FellOut:
			leave(FellOut)
		case pose.Moving:
			leave(NeverRested)
		case !pose.Matrix.ApproxFuncEqual(next.Place(place.ID).WorldMatrix(id), withinAMillimetre):
			op := edit.Pose(place.ID, id, pose.Matrix)
			if posed, err := op(next); err != nil {
				leave(Sheared)
			} else {
				ops, next = append(ops, op), posed
			}
		}
	}
	return ops, left
}

func withinAMillimetre(a, b float64) bool { return mgl64.Abs(a-b) < 0.001 }
