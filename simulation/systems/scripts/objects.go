package scripts

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// editSteps is what a change of the world costs of a hook's budget.
const editSteps = 300

// merged applies a JSON merge patch: objects merge, null removes, and anything else replaces.
func merged(base, patch data.Value) data.Value {
	if patch.Kind() != data.Object {
		return patch
	}
	if base.Kind() != data.Object {
		base = data.EmptyObject
	}
	for key, value := range patch.Members() {
		if value.Kind() == data.Null {
			base = base.With(key, "")
		} else {
			base = base.With(key, merged(base.Get(key), value))
		}
	}
	return base
}

// patched returns an object with some fields changed. Its ID stays.
func (s *System) patched(o *world.Object, patch data.Value) (*world.Object, error) {
	text, err := jsonfile.Compact(o)
	if err != nil {
		return nil, err
	}
	own, err := data.FromJSON(text)
	if err != nil {
		return nil, err
	}
	next := new(world.Object)
	// In an override, null is a value.
	whole := merged(own, patch.With("id", ""))
	if overrides := patch.Get("overrides"); overrides.Kind() == data.Object {
		whole = whole.With("overrides", overrides)
	}
	if err := readFields(whole, next); err != nil {
		return nil, err
	}
	if next.Parent != o.Parent && !s.exists(next.Parent) {
		if id := s.resolve(next.Parent); id != "" {
			next.Parent = id
		}
	}
	for ref := range next.Refs() {
		if kind := ref.Kind(); (kind == world.ModelRef || kind == world.ScriptRef || kind == world.SoundRef) && ref.Name() != "" {
			if err := s.checkKnown(ref.Name()); err != nil {
				return nil, err
			}
		}
	}
	return next, nil
}

// readFields reads a script's value as a world file would be, and returns its first error.
func readFields[T any](value data.Value, into *T) error {
	err := jsonfile.Read("", value.JSON(), into, nil).Err()
	if err == nil {
		return nil
	}
	problems := diag.From(err)
	problem := problems[slices.IndexFunc(problems, func(p diag.Problem) bool { return !p.Warning })]
	return diag.Problem{Path: problem.Path, Message: problem.Message, Suggestion: problem.Suggestion}
}

func returnFields(r *vm.Request, of any) error {
	value, err := data.Of(fields.Spelled(of))
	if err != nil {
		return err
	}
	return r.Return(value)
}

// checkKnown refuses a file that a capsule or a room would not carry, and that no tick should wait for.
func (s *System) checkKnown(path string) error {
	if !s.kernel.Content().Knows(world.AssetPath(path)) {
		return fmt.Errorf("%.100q has not been loaded: write its whole path, from the world's folder, as one string in the script", path)
	}
	return nil
}

func (s *System) spawn(r *vm.Request) error {
	given := r.Object(0)
	if place := given.Get("place"); place != "" && place != data.OfString(s.here.id) {
		return fmt.Errorf("an object is spawned in the current place: put it in %s in the editor, or spawn it from an onEnter hook there", place)
	}
	if s.hook.in.quota.spawns++; s.hook.in.quota.spawns > api.TickSpawns {
		return vm.Limit(fmt.Sprintf("an object may spawn %d objects in a tick", api.TickSpawns))
	}
	if s.kernel.Spawned() >= api.Spawned {
		return vm.Limit(fmt.Sprintf("%d spawned objects may exist at once: destroy those that are no longer needed", api.Spawned))
	}
	r.Spend(editSteps)
	o, err := s.patched(world.NewObject("new"), given.With("place", ""))
	if err != nil {
		return err
	}
	before := s.upcoming().Objects.Len()
	id, err := s.kernel.Spawn(s.here.id, o)
	if err != nil {
		return err
	}
	r.Spend((s.upcoming().Objects.Len() - before - 1) * editSteps / 4)
	if o.Hidden {
		s.show(id, false)
	}
	return r.ReturnText(id)
}

func (s *System) destroy(r *vm.Request) error {
	// Destroying what has already gone does nothing.
	if r.Has(0) && s.resolve(r.Text(0)) == "" && len(s.index.get(indexKey{part: r.Text(0)})) < 2 {
		return nil
	}
	o, err := s.object(r, 0)
	if err != nil || !s.exists(o.ID) {
		return err
	}
	family := slices.AppendSeq([]*world.Object{o}, s.upcoming().Objects.Descendants(o.ID))
	r.Spend(len(family) * editSteps / 4)
	if err := s.kernel.Despawn(s.here.id, o.ID); err != nil {
		return err
	}
	var doomed []*instance
	for _, member := range family {
		if in := s.here.instances[member.ID]; in != nil {
			doomed = append(doomed, in)
		}
	}
	return s.later(func() {
		for _, in := range sorted(doomed) {
			in.destroyed = true
			s.tick.queue = append(s.tick.queue, func() { s.run(in, api.OnDestroy) })
		}
	})
}

func (s *System) get(r *vm.Request) error {
	o, err := s.object(r, 0)
	if err != nil {
		return err
	}
	live := *o
	if e := s.kernel.Entity(o.ID); e != nil && e.Carrier == e && e.Object.Parent == o.Parent {
		live.Position, live.Rotation = s.localPose(e)
	}
	r.Spend(editSteps)
	return returnFields(r, &live)
}

func (s *System) set(r *vm.Request) error {
	patch := r.Object(0)
	o, err := s.object(r, 1)
	if err != nil || !s.exists(o.ID) {
		return err
	}
	r.Spend(editSteps)
	next, err := s.patched(o, patch)
	if err != nil {
		return err
	}
	if patch.Get("hidden") != "" {
		s.show(o.ID, !next.Hidden)
	}
	e := s.kernel.Entity(o.ID)
	to := pose{Position: mgl64.Vec3(next.Position), Rotation: next.Rotation, Moved: patch.Get("position") != "", Turned: patch.Get("rotation") != ""}
	switch {
	case e == nil || next.Door != nil || next.IsPlatform() || next.KeyedMotion() || next.Wheel != nil:
		return s.kernel.Change(next)
	case next.Parent != e.Object.Parent || next.Body != e.Object.Body || (next.Attachment == nil) != (e.Object.Attachment == nil):
		return s.reseat(e, next, to)
	}
	// The pose takes the cheap way, as with setPosition.
	next.Position, next.Rotation = o.Position, o.Rotation
	if err := s.kernel.Change(next); err != nil || !to.Moved && !to.Turned {
		return err
	}
	if e.Parent != nil {
		to.Position = collider.Apply(e.Parent.Offset().Mul4(e.Parent.Matrix), to.Position)
		to.Rotation = world.Euler(liveRotation(e.Parent).Mul3(world.RotationMatrix(to.Rotation)))
	}
	return s.repose(o.ID, to)
}

// reseat changes an object's parent or kind of body. Its live pose becomes its own fields, so that it stays put
// within its parent.
func (s *System) reseat(e *kernel.Entity, next *world.Object, given pose) error {
	position, rotation := s.localPose(e)
	if !given.Moved {
		next.Position = world.Vec3(mgl64.Vec3(position).Add(mgl64.Vec3{}))
	}
	if !given.Turned {
		next.Rotation = world.Vec3(mgl64.Vec3(rotation).Add(mgl64.Vec3{}))
	}
	return s.kernel.Change(next)
}

func (s *System) setScale(r *vm.Request) error {
	scale := r.XYZ(0)
	o, err := s.object(r, 3)
	if err != nil || !s.exists(o.ID) {
		return err
	}
	r.Spend(editSteps / 2)
	next := *o
	next.Scale = scale
	return s.kernel.Change(&next)
}

func (s *System) setVisible(r *vm.Request) error {
	visible := r.Bool(0)
	o, err := s.object(r, 1)
	if err != nil {
		return err
	}
	s.show(o.ID, visible)
	return nil
}

func (s *System) show(id string, visible bool) {
	s.intend("visible", id, visible)
	_ = s.onceSettled(id, func(e *kernel.Entity) {
		if p := s.placementOf(e.ID); p.Hidden == visible {
			p.Hidden = !visible
			s.kernel.Hide(e, s, p.Hidden)
			s.kernel.Sync()
		}
	})
}

func (s *System) isVisible(r *vm.Request) error {
	o, err := s.object(r, 0)
	if err != nil {
		return err
	}
	e := s.kernel.Entity(o.ID)
	return r.ReturnBool(intendedOr(s, "visible", o.ID, e == nil || !e.Absent()))
}

func (s *System) preload(r *vm.Request) error {
	path := string(world.AssetPath(r.Text(0)).Clean())
	if err := s.checkKnown(path); err != nil || world.AssetKindOf(path) != world.ModelRef {
		return err
	}
	if !slices.Contains(s.meter.preload, path) {
		s.meter.preload = append(slices.Clip(s.meter.preload), path)
	}
	return nil
}
