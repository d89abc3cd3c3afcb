package scripts

import (
	"errors"
	"fmt"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

func (s *System) setCamera(r *vm.Request) error {
	var shot *world.Shot
	if r.Spend(querySteps); r.Has(0) && r.Data(0) != data.NullValue {
		shot = new(world.Shot)
		if err := readFields(r.Object(0), shot); err != nil {
			return err
		}
		if err := s.checkShot(shot); err != nil {
			return err
		}
	}
	s.intend("camera", "", shot)
	return s.later(func() { s.with.Cameras.Set(shot) })
}

// checkShot also gives a shot's objects their full IDs.
func (s *System) checkShot(shot *world.Shot) error {
	for _, name := range []*string{&shot.From, &shot.Target} {
		id := s.resolve(*name)
		if *name != "" && id == "" {
			return fmt.Errorf("this place has no object %.60q", *name)
		}
		if *name != "" {
			*name = id
		}
	}
	from, stands := s.upcoming().Objects.Get(shot.From), shot.Kind == world.FixedShot || shot.Kind == world.SplineShot
	switch {
	case shot.From == state.TravelerID || !stands && (shot.At != nil || shot.From != "" || shot.Target != ""):
		return errors.New(`only a "fixed" or a "spline" camera has a position, a target or an object that it is from`)
	case shot.Kind == world.FixedShot && (shot.At == nil) == (from == nil):
		return errors.New("a fixed camera needs either a position or an object that it is from")
	case shot.Kind == world.SplineShot && s.with.Cameras.Spline(shot.From) == nil:
		return errors.New("a spline camera must be from an object that has a spline")
	}
	return nil
}

func (s *System) getCamera(r *vm.Request) error {
	shot := intendedOr(s, "camera", "", s.with.Cameras.Shot())
	if shot == nil {
		shot = new(fields.Default[world.Shot]())
		shot.Kind = world.ShotKind(s.kernel.Place().Atmosphere.Camera)
	}
	r.Spend(querySteps)
	return returnFields(r, shot)
}

func (s *System) shake(r *vm.Request) error {
	const strongest, longest, usual = 30, 60, 0.4
	degrees, seconds := r.Number(0), usual
	if r.Has(1) {
		seconds = r.Number(1)
	}
	if degrees < 0 || degrees > strongest || seconds < 0 || seconds > longest {
		return fmt.Errorf("a shake is of 0 to %d degrees, for 0 to %d seconds", strongest, longest)
	}
	return s.later(func() { s.with.Cameras.Shake(degrees, seconds) })
}

// keyed returns the ID that an argument names, or this object's, if that has a timeline.
func (s *System) keyed(r *vm.Request, argument int) (string, error) {
	o, err := s.object(r, argument)
	if err != nil {
		return "", err
	}
	if o.Timeline == nil {
		return "", fmt.Errorf("%s has no timeline", o.ID)
	}
	return o.ID, nil
}

func (s *System) playTimeline(direction int) vm.Function {
	return func(r *vm.Request) error {
		id, err := s.keyed(r, 0)
		if err != nil {
			return err
		}
		return s.onceSettled(id, func(e *kernel.Entity) { s.with.Timelines.Play(e, direction) })
	}
}

func (s *System) seekTimeline(r *vm.Request) error {
	seconds := r.Number(0)
	id, err := s.keyed(r, 1)
	if err != nil {
		return err
	}
	r.Spend(editSteps)
	return s.onceSettled(id, func(e *kernel.Entity) { s.with.Timelines.Seek(e, seconds) })
}

func (s *System) timelineTime(r *vm.Request) error {
	id, err := s.keyed(r, 0)
	if err != nil {
		return err
	}
	return r.ReturnNumber(s.with.Timelines.Time(s.kernel.Entity(id)))
}

func (s *System) timelineEnded(object string) { s.tell(object, api.OnTimelineEnd) }
