// Package scripts runs objects' behaviour scripts. A hook is a transaction: one that fails changes nothing, and its
// object is parked.
package scripts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/animation"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/simulation/systems/cameras"
	"github.com/atelier/atelier/simulation/systems/dialogue"
	"github.com/atelier/atelier/simulation/systems/doors"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/simulation/systems/looks"
	"github.com/atelier/atelier/simulation/systems/npcs"
	"github.com/atelier/atelier/simulation/systems/pickups"
	"github.com/atelier/atelier/simulation/systems/sounds"
	"github.com/atelier/atelier/simulation/systems/timelines"
	"github.com/atelier/atelier/simulation/systems/touches"
	"github.com/atelier/atelier/simulation/systems/traveler"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// Systems is what scripts act on.
type Systems struct {
	Flags     *flags.System
	Zones     *zones.System
	Pickups   *pickups.System
	Doors     *doors.System
	Bodies    *bodies.System
	Traveler  *traveler.System
	Touches   *touches.System
	Dialogue  *dialogue.System
	NPCs      *npcs.System
	Animation *animation.System
	Timelines *timelines.System
	Cameras   *cameras.System
	Looks     *looks.System
	Sounds    *sounds.System
}

// System is the scripts of every place. Only those of the current one run.
type System struct {
	kernel.Base
	// Run is a second system, which holds what a journey leaves out. Add it after this one.
	Run *Run
	// Observer may be nil.
	Observer Observer
	// Parks is part of the input log, and so in no checkpoint.
	Parks []state.Park

	with    Systems
	kernel  *kernel.Kernel
	machine *vm.Machine

	places map[string]*place
	shared vm.Slot
	status string
	// bytes is the size of all state and timers.
	bytes int

	// The rest is derived, and empty or unobservable between two ticks.
	here *place
	// programs holds those in use, and unchecked the instances that have been attached since the last tick.
	programs                       map[world.AssetPath]*scripting.Program
	unchecked                      []*instance
	scripted                       int
	updaters, hearers, clipHearers instanceSet
	// due lists the instances that may have a timer at each value of the place's clock.
	due   map[state.Tick][]*instance
	index index
	hook  transaction
	tick  tickWork
	meter meter
}

// place is what scripts keep in one place.
type place struct {
	id string
	// clock counts the ticks in which the place's scripts have run, so its timers wait while the traveler is away.
	clock      state.Tick
	instances  map[string]*instance
	placements map[string]*placement
	spawn      *world.Spawn
}

// instance is one object's script.
type instance struct {
	id   string
	file world.AssetPath
	progress
	state  vm.Slot
	parked *state.Parked

	// These are set while the object is attached.
	entity  *kernel.Entity
	program *scripting.Program
	props   vm.Slot
	cost    *cost
	// destroyed holds from a call of destroy to the end of the tick, and quota is what it has used in that tick.
	destroyed bool
	quota     quota
}

// progress is the part of an instance that a failed hook's transaction restores.
type progress struct {
	started bool
	// draws counts the random numbers taken.
	draws uint64
	// timers is replaced, never changed.
	timers []*timer
}

// New returns the system with no script started.
func New(k *kernel.Kernel, with Systems) *System {
	s := &System{
		with: with, kernel: k, places: map[string]*place{}, shared: vm.NewSlot(data.EmptyObject),
		programs: map[world.AssetPath]*scripting.Program{}, here: &place{},
	}
	s.Run = &Run{scripts: s, storage: map[string]data.Value{}}
	s.machine = vm.New(vm.Host{Members: api.Members(), Functions: s.functions(), Undo: s.undo})
	with.Touches.OnChange, with.Dialogue.OnChoice, with.NPCs.Listener = s.touched, s.chosen, npcHooks{s}
	with.Animation.Listener = clipHooks{s}
	with.Timelines.OnEnd = s.timelineEnded
	k.SpawnPoint = func() world.Spawn { return *cmp.Or(s.current().spawn, &k.Place().Spawn) }
	return s
}

func (s *System) placeOf(id string) *place {
	if s.places[id] == nil {
		s.places[id] = &place{id: id, instances: map[string]*instance{}, placements: map[string]*placement{}}
	}
	return s.places[id]
}

// current returns the current place, and notices when that is another.
func (s *System) current() *place {
	if id := s.kernel.Place().ID; s.here.id != id {
		s.here, s.due = s.placeOf(id), map[state.Tick][]*instance{}
	}
	return s.here
}

func (s *System) programOf(path world.AssetPath) *scripting.Program {
	if s.programs[path] == nil {
		if s.programs[path] = s.kernel.Content().Program(path); s.programs[path] == nil {
			s.programs[path] = scripting.Compile(&scriptfile.Source{Path: string(path)})
		}
	}
	return s.programs[path]
}

func (s *System) Attach(e *kernel.Entity) {
	here := s.current()
	s.index.add(e)
	s.place(e, here.placements[e.ID])
	use := e.Object.Script
	if use == nil {
		return
	}
	in := here.instances[e.ID]
	if in == nil {
		in = &instance{id: e.ID, file: use.File, state: vm.NewSlot(data.EmptyObject)}
		here.instances[e.ID] = in
	}
	in.entity, in.program = e, s.programOf(use.File)
	props, _ := in.program.PropsOf(use) // Validation reports the warnings.
	in.props, in.cost = vm.NewSlot(props), s.meter.attach(in.program.Path)
	s.unchecked, s.scripted = append(s.unchecked, in), s.scripted+1
	s.schedule(in, in.timers...)
	if in.program.Has(api.Update) {
		s.updaters.add(in)
	}
	if in.program.Has(api.OnEvent) {
		s.hearers.add(in)
	}
	if in.program.Has(api.OnClipEvent) || in.program.Has(api.OnClipEnd) {
		s.clipHearers.add(in)
	}
	if in.program.Has(api.OnInteract) {
		s.with.Zones.Add(e)
	}
	if in.program.Has(api.OnTouch) || in.program.Has(api.OnLeave) {
		s.kernel.Listen(e)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	s.index.remove(e)
	if e.Object.Script == nil {
		return
	}
	s.scripted--
	if in := s.here.instances[e.ID]; in != nil {
		s.detach(in)
	}
}

func (s *System) detach(in *instance) {
	if in.entity == nil {
		return
	}
	s.updaters.remove(in)
	s.hearers.remove(in)
	s.clipHearers.remove(in)
	s.machine.Release(&in.props)
	in.entity = nil
	in.cost.objects--
}

func (s *System) Step(phase kernel.Phase) {
	switch {
	case s.Run.ended():
		if phase == kernel.Respond {
			s.kernel.Input, s.kernel.Pressed = state.Input{}, state.Input{}
		}
	case phase == kernel.Respond:
		s.begin()
	case phase == kernel.Drive && s.scripted > 0:
		s.fireTimers()
		s.update()
		s.shoveTraveler()
	case phase == kernel.Walk:
		s.drain()
	case phase == kernel.Touch:
		s.end()
	}
}

// begin starts the scripts that are new, and parks those that cannot load.
func (s *System) begin() {
	here := s.current()
	if s.scripted > 0 {
		here.clock++
	}
	s.parkAsLogged()
	unchecked := s.unchecked
	s.unchecked = nil
	for _, in := range sorted(unchecked) {
		if in.entity != nil && in.parked == nil && !in.destroyed {
			s.start(in)
		}
	}
	if s.Run.entering {
		s.Run.entering = false
		for _, in := range sorted(slices.Collect(maps.Values(here.instances))) {
			s.run(in, api.OnEnter, travelerID)
		}
	}
	s.drain()
}

func (s *System) start(in *instance) {
	if in.started {
		s.call(in, "", false)
		return
	}
	_, in.started = s.call(in, api.OnSpawn, false)
}

var (
	travelerID = data.OfString(state.TravelerID)
	tickLength = data.OfNumber(kernel.Dt)
)

func (s *System) update() {
	for _, in := range s.updaters.all() {
		s.run(in, api.Update, tickLength)
	}
	s.drain()
}

// end applies what had to wait for the tick's spawns, and for every hook to have run.
func (s *System) end() {
	work := s.tick
	s.tick = tickWork{}
	s.kernel.Commit()
	for _, effect := range work.afterSpawns {
		effect()
	}
	if work.trip != nil {
		work.trip()
	}
	if work.speech != nil {
		work.speech()
	}
	s.Run.ending = work.ending
	s.meter.endTick()
}

func (s *System) touched(a, b string, began bool) {
	hook := api.OnLeave
	if began {
		hook = api.OnTouch
	}
	for _, side := range [][2]string{{a, b}, {b, a}} {
		if e := s.kernel.Entity(side[0]); e != nil && e.Listener != nil {
			s.run(s.here.instances[e.Listener.ID], hook, data.OfString(side[1]))
		}
	}
	s.drain()
}

func (s *System) chosen(object, choice string, index int) {
	// The conversation answers before this system's own turn, which has the tick's first hooks.
	s.tick.queue = append(s.tick.queue, func() {
		s.run(s.here.instances[object], api.OnChoice, data.OfString(choice), data.OfNumber(float64(index)))
	})
}

func (s *System) Offer(e *kernel.Entity) *kernel.Offer {
	in := s.here.instances[e.ID]
	if in == nil || in.entity == nil || in.parked != nil || !in.program.Has(api.OnInteract) || s.Run.ended() {
		return nil
	}
	prompt := "Use " + kernel.Label(e.Object, "this")
	if own := in.props.Data().Get("prompt"); own.Kind() == data.String {
		prompt = own.Text()
	}
	return &kernel.Offer{Prompt: prompt, Always: true, Use: func() {
		s.run(in, api.OnInteract, travelerID)
		s.drain()
	}}
}

func (s *System) Publish(story *state.Story) { story.Status, story.Ending = s.status, s.Run.ending }

func (s *System) Close() { s.machine.Close() }

func sorted(list []*instance) []*instance {
	slices.SortFunc(list, func(a, b *instance) int { return strings.Compare(a.id, b.id) })
	return slices.Compact(list)
}

// instanceSet is instances in order of ID. Its zero value is empty.
type instanceSet struct {
	members map[*instance]bool
	// list is nil while it is out of date.
	list []*instance
}

func (s *instanceSet) add(in *instance) {
	if s.members == nil {
		s.members = map[*instance]bool{}
	}
	s.members[in], s.list = true, nil
}

func (s *instanceSet) remove(in *instance) {
	if s.members[in] {
		delete(s.members, in)
		s.list = nil
	}
}

// all returns a list that later changes to the set leave alone.
func (s *instanceSet) all() []*instance {
	if s.list == nil {
		s.list = sorted(slices.Collect(maps.Keys(s.members)))
	}
	return s.list
}
