package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

type saved struct {
	Shared  data.Value              `json:"shared,omitzero"`
	Status  string                  `json:"status,omitempty"`
	Clocks  map[string]state.Tick   `json:"clocks,omitempty"`
	Spawns  map[string]*world.Spawn `json:"spawns,omitempty"`
	Objects []savedInstance         `json:"objects,omitempty"`
	Placed  []savedPlacement        `json:"placed,omitempty"`
}

type savedInstance struct {
	state.Ref
	File    world.AssetPath `json:"file"`
	Started bool            `json:"started"`
	State   data.Value      `json:"state"`
	Draws   uint64          `json:"draws,string,omitzero"`
	Timers  []*timer        `json:"timers,omitempty"`
}

type savedPlacement struct {
	state.Ref
	placement
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "scripts", Version: 1, Durable: true}
}

// Save copies no state: that is already data which never changes, and becomes JSON only when it is written.
func (s *System) Save() any {
	out := saved{Status: s.status, Clocks: map[string]state.Tick{}, Spawns: map[string]*world.Spawn{}}
	if shared := s.shared.Data(); shared != data.EmptyObject {
		out.Shared = shared
	}
	for _, id := range slices.Sorted(maps.Keys(s.places)) {
		p := s.places[id]
		if p.clock > 0 {
			out.Clocks[id] = p.clock
		}
		if p.spawn != nil {
			out.Spawns[id] = p.spawn
		}
		for _, in := range sorted(slices.Collect(maps.Values(p.instances))) {
			if in.started || len(in.timers) > 0 {
				out.Objects = append(out.Objects, savedInstance{state.Ref{Place: id, Object: in.id}, in.file, in.started, in.state.Data(), in.draws, in.timers})
			}
		}
		for _, object := range slices.Sorted(maps.Keys(p.placements)) {
			if placed := *p.placements[object]; placed != (placement{}) {
				out.Placed = append(out.Placed, savedPlacement{state.Ref{Place: id, Object: object}, placed})
			}
		}
	}
	if len(out.Shared)+len(out.Status)+len(out.Clocks)+len(out.Spawns)+len(out.Objects)+len(out.Placed) == 0 {
		return nil
	}
	return out
}

func (s *System) Load(section checkpoint.Section) error {
	loaded := saved{Shared: data.EmptyObject}
	if err := section.Decode(&loaded); err != nil {
		return err
	}
	if loaded.Shared.Kind() != data.Object {
		return errors.New("the shared state is not an object")
	}
	s.shared, s.status, s.bytes = vm.NewSlot(loaded.Shared), loaded.Status, len(loaded.Shared)-len(data.EmptyObject)
	for id, clock := range loaded.Clocks {
		s.placeOf(id).clock = clock
	}
	for id, spawn := range loaded.Spawns {
		if s.placeOf(id).spawn = spawn; spawn != nil && checkSpot(*spawn) != nil {
			return fmt.Errorf("the spawn of %.48q is out of bounds", id)
		}
	}
	for _, o := range loaded.Objects {
		if o.State.Kind() != data.Object || slices.ContainsFunc(o.Timers, func(t *timer) bool { return t == nil || t.Step < 0 }) {
			return fmt.Errorf("the state or the timers of %.48q are damaged", o.Object)
		}
		in := &instance{id: o.Object, file: o.File, progress: progress{o.Started, o.Draws, o.Timers}, state: vm.NewSlot(o.State)}
		s.placeOf(o.Place).instances[o.Object] = in
		s.bytes += in.size()
	}
	for _, o := range loaded.Placed {
		if s.placeOf(o.Place).placements[o.Object] = &o.placement; !(o.Position.Len() < 10*farthest) {
			return fmt.Errorf("the position of %.48q is out of bounds", o.Object)
		}
	}
	return nil
}

// Revise keeps the state of an object whose script has been edited, and lets it run again if it was parked. An object
// that is given another file starts afresh.
func (s *System) Revise(r *kernel.Revision) (lost error) {
	for path, program := range s.programs {
		if !r.Played && program != s.kernel.Content().Program(path) {
			s.machine.Forget(program)
			delete(s.programs, path)
		}
	}
	for id, p := range s.places {
		if place := r.After.Place(id); place == nil || r.Before == nil {
			lost = cmp.Or(s.fit(p, place), lost)
		}
	}
	if r.Before == nil {
		return lost
	}
	for id, change := range r.Objects() {
		if p := s.places[id]; p != nil && change.Before != nil {
			s.reviseObject(p, change, r.Played)
		}
	}
	return lost
}

// fit forgets what a place, which is nil if it has gone, has no objects for.
func (s *System) fit(p *place, place *world.Place) (lost error) {
	if place == nil {
		delete(s.places, p.id)
		lost, place = fmt.Errorf("the world has no place %.48q", p.id), &world.Place{}
	}
	for _, in := range p.instances {
		o := place.Objects.Get(in.id)
		if in.file == "" && o != nil && o.Script != nil {
			in.file = o.Script.File
		}
		if o == nil || o.Script == nil || o.Script.File != in.file {
			s.drop(p, in)
			lost = fmt.Errorf("%.48q does not have the script %s", in.id, in.file)
		}
	}
	for id := range p.placements {
		if place.Objects.Get(id) == nil {
			delete(p.placements, id)
			lost = fmt.Errorf("%.48q, which a script had moved or hidden, is not in the world", id)
		}
	}
	return lost
}

func (s *System) reviseObject(p *place, change world.ObjectChange, played bool) {
	a, b := change.Before, change.After
	if placed := p.placements[change.ID]; b == nil {
		delete(p.placements, change.ID)
	} else if placed != nil {
		// New values of its own fields replace the pose that a script gave it.
		reseated := a.Parent != b.Parent || played && a.Body != b.Body
		if reseated || a.Position != b.Position {
			placed.pose = pose{Rotation: placed.Rotation, Turned: placed.Turned}
		}
		if reseated || a.Rotation != b.Rotation {
			placed.pose = pose{Position: placed.Position, Moved: placed.Moved}
		}
	}
	switch in := p.instances[change.ID]; {
	case in == nil:
	case b == nil || b.Script == nil || b.Script.File != in.file:
		s.drop(p, in)
	case !played && in.parked != nil:
		in.parked, s.meter.parked = nil, nil
	}
}

func (s *System) drop(p *place, in *instance) {
	s.detach(in)
	s.machine.Release(&in.state)
	if s.bytes -= in.size(); in.parked != nil {
		s.meter.parked = nil
	}
	delete(p.instances, in.id)
}
