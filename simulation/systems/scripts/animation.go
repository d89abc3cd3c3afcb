package scripts

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

var clipDefaults = fields.Default[api.ClipOptions]()

// animator returns the traveler or the object that an argument names, which may be yet to be spawned. Its animator has no
// Rig if the model's file does not load.
func (s *System) animator(r *vm.Request, argument int) (string, *animate.Animator, error) {
	id, err := s.target(r, argument)
	if err != nil {
		return "", nil, err
	}
	if r.Spend(querySteps); id == state.TravelerID {
		return id, s.with.Animation.Animator(id), nil
	}
	o := s.upcomingOr(id, s.kernel.Entity(id))
	if o.Model == "" {
		return "", nil, fmt.Errorf("%s has no model, and so no clips or bones", id)
	}
	a, _ := animate.Object(o, s.kernel.Content().Models()) // The projection reports a file that does not load.
	return id, &a, nil
}

func (s *System) mixer(id string) rig.Mixer {
	return slices.Clone(intendedOr(s, "mixer", id, s.with.Animation.Mixer(id)))
}

func (s *System) setMixer(id string, mixer rig.Mixer) error {
	s.intend("mixer", id, mixer)
	if id == state.TravelerID {
		return s.later(func() { s.with.Animation.SetMixer(id, mixer) })
	}
	return s.onceSettled(id, func(*kernel.Entity) { s.with.Animation.SetMixer(id, mixer) })
}

func (s *System) playClip(r *vm.Request) error {
	const longest = 1024
	clip, options := r.Text(0), clipDefaults
	if r.Has(1) {
		if err := readFields(r.Object(1), &options); err != nil {
			return err
		}
	}
	id, a, err := s.animator(r, 2)
	if err != nil || a.Rig == nil {
		return err
	}
	if len(clip) > longest {
		return fmt.Errorf("a clip's name is at most %d bytes", longest)
	}
	if _, known := a.Mask(options.Mask); !known {
		return missingBone(id, options.Mask, a)
	}
	mixer := s.mixer(id)
	if current := mixer.Current(options.Channel); a.Clip(clip) < 0 && (current == nil || current.Clip != clip) {
		missing := diag.Problem{Message: fmt.Sprintf("%s has no clip %.60q, and holds its rest pose", id, clip), Suggestion: diag.Suggest(clip, a.ClipNames())}
		s.hook.logs = append(s.hook.logs, missing.Error())
	}
	err = mixer.Start(rig.Play{
		Channel: options.Channel, Clip: clip, Mask: options.Mask, By: s.hook.in.id,
		Speed: options.Speed, Weight: options.Weight, Fade: options.Fade, Loop: options.Loop, Hold: options.Hold,
	}, options.Restart)
	if err != nil {
		return err
	}
	return s.setMixer(id, mixer)
}

func missingBone(id, bone string, a *animate.Animator) error {
	if bone == rig.UpperBody || bone == rig.LowerBody {
		return fmt.Errorf("%s has no bone that is named for the spine or the chest: give the mask a bone's name", id)
	}
	return diag.Problem{Message: fmt.Sprintf("%s has no bone %.60q", id, bone), Suggestion: diag.Suggest(bone, a.BoneNames())}
}

func channelOf(r *vm.Request) string {
	if r.Has(0) {
		return r.Text(0)
	}
	return clipDefaults.Channel
}

func (s *System) stopClip(r *vm.Request) error {
	channel := channelOf(r)
	id, _, err := s.animator(r, 1)
	mixer := s.mixer(id)
	if err != nil || mixer.Current(channel) == nil {
		return err
	}
	mixer.Stop(channel, mixer.Current(channel).Fade)
	return s.setMixer(id, mixer)
}

func (s *System) playingClip(r *vm.Request) error {
	channel := channelOf(r)
	id, _, err := s.animator(r, 1)
	if err != nil {
		return err
	}
	if current := s.mixer(id).Current(channel); current != nil {
		return r.ReturnText(current.Clip)
	}
	return r.Return(data.NullValue)
}

func (s *System) clips(r *vm.Request) error {
	_, a, err := s.animator(r, 0)
	if err != nil {
		return err
	}
	if a.Rig == nil {
		return r.Return(data.OfStrings(nil))
	}
	return r.Return(data.OfStrings(a.ClipNames()))
}

func (s *System) bonePosition(r *vm.Request) error {
	bone := r.Text(0)
	id, a, err := s.animator(r, 1)
	if err != nil {
		return err
	}
	if a.Rig != nil && a.Rig.Bone(bone) < 0 {
		return missingBone(id, bone, a)
	}
	if frame, found := s.with.Animation.Bone(id, bone); found {
		return r.ReturnNumbers(frame[12:15]...)
	}
	return r.Return(data.NullValue)
}

func (s *System) attachToBone(r *vm.Request) error {
	to := world.Attachment{Bone: r.Text(1)}
	holder, a, err := s.animator(r, 0)
	if err != nil {
		return err
	}
	if a.Rig != nil && a.Rig.Bone(to.Bone) < 0 {
		return missingBone(holder, to.Bone, a)
	}
	if to.Traveler = holder == state.TravelerID; !to.Traveler {
		to.Holder = holder
	}
	return s.setAttachment(r, 2, &to)
}

func (s *System) detachFromBone(r *vm.Request) error { return s.setAttachment(r, 0, nil) }

// setAttachment keeps the offset of an earlier attachment. An object that is let go stays where it is.
func (s *System) setAttachment(r *vm.Request, argument int, to *world.Attachment) error {
	o, err := s.object(r, argument)
	if err != nil || !s.exists(o.ID) || to == nil && o.Attachment == nil {
		return err
	}
	r.Spend(editSteps)
	next := *o
	if next.Attachment = to; to != nil {
		old := cmp.Or(o.Attachment, to)
		to.Position, to.Rotation = old.Position, old.Rotation
	}
	if e := s.kernel.Entity(o.ID); e != nil && to == nil {
		return s.reseat(e, &next, pose{})
	}
	return s.kernel.Change(&next)
}

// clipHooks passes on what clips reach: to the animated object's script and to the one that started the clip, or for the
// traveler to every script that has the hook.
type clipHooks struct{ *System }

func (s clipHooks) tell(who, by, hook, text string) {
	if s.Run.ended() {
		return
	}
	told := []*instance{s.here.instances[who]}
	if who == state.TravelerID {
		told = s.clipHearers.all()
	} else if by != "" && by != who {
		told = append(told, s.here.instances[by])
	}
	for _, in := range told {
		if in != nil {
			s.tick.queue = append(s.tick.queue, func() { s.run(in, hook, data.OfString(text), data.OfString(who)) })
		}
	}
}

func (s clipHooks) ClipEvent(who, by, name string) { s.tell(who, by, api.OnClipEvent, name) }

func (s clipHooks) ClipEnded(who, by, clip string) { s.tell(who, by, api.OnClipEnd, clip) }
