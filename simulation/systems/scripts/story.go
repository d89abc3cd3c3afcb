package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/dialogue"
	"github.com/atelier/atelier/world"
)

// nameOf returns an argument that names a flag or an item.
func nameOf(r *vm.Request) (string, error) {
	const longest = 256
	if name := r.Text(0); name != "" && len(name) <= longest {
		return name, nil
	}
	return "", fmt.Errorf("a name has from 1 to %d bytes", longest)
}

// options reads an optional argument into a struct.
func options(r *vm.Request, argument int, into any) error {
	if !r.Has(argument) {
		return nil
	}
	if given := r.Object(argument); json.Unmarshal(given.JSON(), into, json.RejectUnknownMembers(true)) != nil {
		return fmt.Errorf("%.100s has an unknown option, or one of the wrong type", given)
	}
	return nil
}

func (s *System) flag(r *vm.Request) error {
	name := r.Text(0)
	return r.ReturnBool(intendedOr(s, "flag", name, s.with.Flags.Has(name)))
}

func (s *System) setFlag(r *vm.Request) error {
	name, err := nameOf(r)
	on := !r.Has(1) || r.Bool(1)
	if err != nil {
		return err
	}
	if r.Spend(querySteps); on && !s.with.Flags.Has(name) && s.with.Flags.Count()+len(s.hook.intended) >= api.StoryNames {
		return vm.Limit(fmt.Sprintf("a play may have %d flags set", api.StoryNames))
	}
	s.intend("flag", name, on)
	return s.later(func() {
		if on == s.with.Flags.Has(name) {
			return
		}
		if !on {
			s.with.Flags.Clear(name)
		} else if s.with.Flags.Set(name) {
			s.kernel.Intend(state.Intent{Flag: name})
		}
		s.kernel.Sync()
	})
}

func (s *System) has(r *vm.Request) error {
	item := r.Text(0)
	return r.ReturnBool(intendedOr(s, "item", item, s.with.Pickups.Has(item)))
}

func (s *System) inventory(r *vm.Request) error {
	var ids []string
	for _, item := range s.with.Pickups.Items() {
		if intendedOr(s, "item", item.ID, true) {
			ids = append(ids, item.ID)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(s.hook.intended), func(a, b intention) int { return strings.Compare(a.name, b.name) }) {
		if key.kind == "item" && s.hook.intended[key] == true && !slices.Contains(ids, key.name) {
			ids = append(ids, key.name)
		}
	}
	return r.Return(data.OfStrings(ids))
}

func (s *System) give(r *vm.Request) error {
	item, err := nameOf(r)
	if err != nil {
		return err
	}
	label := item
	if r.Has(1) {
		label = line(r.Text(1))
	}
	held := len(s.with.Pickups.Items())
	if r.Spend(querySteps + held); held+len(s.hook.intended) >= api.StoryNames {
		return vm.Limit(fmt.Sprintf("the inventory may hold %d items", api.StoryNames))
	}
	s.intend("item", item, true)
	return s.later(func() { s.with.Pickups.Give(item, label) })
}

func (s *System) take(r *vm.Request) error {
	item := r.Text(0)
	r.Spend(querySteps)
	s.intend("item", item, false)
	return s.later(func() { s.with.Pickups.Take(item) })
}

func (s *System) door(r *vm.Request) (*world.Object, error) {
	o, err := s.object(r, 0)
	if err == nil && o.Door == nil {
		err = fmt.Errorf("%s is not a door", o.ID)
	}
	return o, err
}

func (s *System) workDoor(open bool) vm.Function {
	return func(r *vm.Request) error {
		o, err := s.door(r)
		if err != nil {
			return err
		}
		r.Spend(querySteps)
		s.intend("open", o.ID, open)
		return s.onceSettled(o.ID, func(e *kernel.Entity) { s.with.Doors.SetOpen(e, open) })
	}
}

func (s *System) isOpen(r *vm.Request) error {
	o, err := s.door(r)
	if err != nil {
		return err
	}
	open := o.Door.Open
	if e := s.kernel.Entity(o.ID); e != nil {
		open = s.with.Doors.IsOpen(e)
	}
	return r.ReturnBool(intendedOr(s, "open", o.ID, open))
}

func (s *System) say(r *vm.Request) error {
	in := s.hook.in
	speech := dialogue.Speech{Speaker: kernel.Label(in.entity.Object, "Someone")}
	if err := options(r, 1, &speech); err != nil {
		return err
	}
	if lines := r.Data(0); lines.Kind() == data.String {
		speech.Lines = []string{lines.Text()}
	} else if json.Unmarshal(lines.JSON(), &speech.Lines) != nil || len(speech.Lines) == 0 {
		return errors.New("argument 1 must be a line, or a list of lines")
	}
	if len(speech.Choices) > state.MaxChoices {
		return fmt.Errorf("a conversation offers at most %d choices at once", state.MaxChoices)
	}
	if len(speech.Choices) == 0 {
		speech.Choices = nil
	}
	return s.later(func() { s.tick.speech = func() { s.with.Dialogue.Say(in.id, speech) } })
}

// spot reads a position and an optional yaw.
func (s *System) spot(r *vm.Request) (world.Spawn, error) {
	at := world.Spawn{Position: r.XYZ(0), Yaw: s.kernel.Traveler.Yaw}
	if r.Has(3) {
		at.Yaw = r.Number(3)
	}
	return at, checkSpot(at)
}

func checkSpot(at world.Spawn) error {
	if !(mgl64.Vec3(at.Position).Len() <= farthest) || math.Abs(at.Yaw) > farthest {
		return fmt.Errorf("a position must be within %.0f m of the origin, and a yaw within as many degrees", farthest)
	}
	return nil
}

// goTo moves the traveler at the end of the tick. Without a spot it goes to the place's spawn.
func (s *System) goTo(id string, at *world.Spawn, event state.EventKind) error {
	return s.later(func() {
		s.tick.trip = func() {
			place := s.kernel.World().Place(id)
			s.kernel.Travel(place, *cmp.Or(at, s.placeOf(id).spawn, &place.Spawn))
			if event != "" {
				s.kernel.Events.Emit(event, id, cmp.Or(place.Name, id))
			}
		}
	})
}

func (s *System) teleport(r *vm.Request) error {
	at, err := s.spot(r)
	if err != nil {
		return err
	}
	return s.goTo(s.here.id, &at, "")
}

func (s *System) respawn(*vm.Request) error { return s.goTo(s.here.id, nil, state.Respawned) }

func (s *System) setSpawn(r *vm.Request) error {
	at, err := s.spot(r)
	if err != nil {
		return err
	}
	return s.later(func() { s.here.spawn = &at })
}

func (s *System) travel(r *vm.Request) error {
	var given struct {
		From     string      `json:"from"`
		Position *world.Vec3 `json:"position"`
		Yaw      *float64    `json:"yaw"`
	}
	id := r.Text(0)
	if err := options(r, 1, &given); err != nil {
		return err
	}
	if s.kernel.Upcoming().Place(id) == nil {
		if given.From == "" {
			return fmt.Errorf("the world has no place %.60q: to make it from another, pass { from: \"…\" }", id)
		}
		if err := s.kernel.Copy(given.From, id); err != nil {
			return err
		}
	}
	at := s.kernel.Upcoming().Place(id).Spawn
	at = world.Spawn{Position: *cmp.Or(given.Position, &at.Position), Yaw: *cmp.Or(given.Yaw, &at.Yaw)}
	if err := checkSpot(at); err != nil {
		return err
	}
	return s.goTo(id, &at, state.Traveled)
}

// line shortens text to what the player can be shown.
func line(text string) string { return fmt.Sprintf("%.500s", text) }

func (s *System) setStatus(r *vm.Request) error {
	text := line(r.Text(0))
	return s.later(func() { s.status = text })
}

func (s *System) finish(won bool, event state.EventKind) vm.Function {
	return func(r *vm.Request) error {
		ending, id := &state.Ending{Won: won}, s.hook.in.id
		if r.Has(0) {
			ending.Message = line(r.Text(0))
		}
		return s.later(func() {
			if s.tick.ending == nil {
				s.tick.ending = ending
				s.kernel.Events.Emit(event, id, ending.Message)
			}
		})
	}
}
