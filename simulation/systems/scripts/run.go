package scripts

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// Run is the scripts' state that belongs to one run: a play that resumes a journey tries parked scripts again, and
// is given the storage anew.
type Run struct {
	kernel.Base
	scripts *System
	ending  *state.Ending
	// entering holds from the traveler's coming into a place until its scripts have been told.
	entering bool
	// storage is a copy of the world's, so that no tick depends on a file. Stored is what has changed since it was taken.
	storage map[string]data.Value
	bytes   int
	stored  state.Storage
}

func (r *Run) ended() bool { return r.ending != nil }

// SetStorage gives a play that has yet to step what earlier ones stored.
func (r *Run) SetStorage(storage state.Storage) error {
	for key, text := range storage {
		value, err := data.FromJSON(text)
		if err != nil {
			return fmt.Errorf("the stored value %.48q cannot be read: %w", key, err)
		}
		r.put(key, value)
	}
	return nil
}

// TakeStored returns the changes to the storage since it was last called.
func (r *Run) TakeStored() state.Storage {
	stored := r.stored
	r.stored = nil
	return stored
}

func (r *Run) put(key string, value data.Value) {
	if old, had := r.storage[key]; had {
		r.bytes -= len(key) + len(old)
		delete(r.storage, key)
	}
	if value != "" {
		r.storage[key], r.bytes = value, r.bytes+len(key)+len(value)
	}
}

func (r *Run) load(q *vm.Request) error { return q.Return(r.storage[q.Text(0)]) }

func (r *Run) store(q *vm.Request) error {
	key, value, s := q.Text(0), q.Data(1), r.scripts
	old := r.storage[key]
	if value == old {
		return nil
	}
	s.hook.undo = append(s.hook.undo, func() { r.put(key, old) })
	if r.put(key, value); r.bytes > api.StorageBytes && len(value) > len(old) {
		return vm.Limit(fmt.Sprintf("a world may store %d MiB", api.StorageBytes>>20))
	}
	return s.later(func() {
		if r.stored == nil {
			r.stored = state.Storage{}
		}
		if r.stored[key] = nil; value != "" {
			r.stored[key] = value.JSON()
		}
	})
}

type savedRun struct {
	Parked   []state.Parked        `json:"parked,omitempty"`
	Ending   *state.Ending         `json:"ending,omitempty"`
	Entering bool                  `json:"entering,omitzero"`
	Storage  map[string]data.Value `json:"storage,omitempty"`
}

// Section implements kernel.System.
func (r *Run) Section() kernel.Section { return kernel.Section{Name: "scripts-run", Version: 1} }

// Save returns nil for a run with nothing parked, stored or ended.
func (r *Run) Save() any {
	parked := r.scripts.parked()
	if len(parked)+len(r.storage) == 0 && r.ending == nil && !r.entering {
		return nil
	}
	return savedRun{parked, r.ending, r.entering, maps.Clone(r.storage)}
}

// Load parks again the scripts that were parked.
func (r *Run) Load(section checkpoint.Section) error {
	var loaded savedRun
	if err := section.Decode(&loaded); err != nil {
		return err
	}
	r.ending, r.entering = loaded.Ending, loaded.Entering
	for key, value := range loaded.Storage {
		r.put(key, value)
	}
	for _, parked := range loaded.Parked {
		instances := r.scripts.placeOf(parked.Place).instances
		// One that failed before it had started has no state, and learns its file from the world.
		in := cmp.Or(instances[parked.Object], &instance{id: parked.Object, state: vm.NewSlot(data.EmptyObject)})
		in.parked, instances[parked.Object] = &parked, in
	}
	return nil
}

// Arrive notes that the scripts of a place are to hear of the traveler's entry.
func (r *Run) Arrive(world.Spawn) {
	if r.scripts.current(); r.scripts.kernel.Entering() {
		r.entering = r.scripts.scripted > 0
	}
}
