package simulation

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/state"
)

// Scripts returns what can be seen of the play's scripts.
func (s *Simulation) Scripts() state.Scripts { return s.scripts.Report() }

// ScriptState returns the state of an object of the current place as JSON, which is {} if it has no script.
func (s *Simulation) ScriptState(id string) jsontext.Value { return s.scripts.State(id) }

// TakeLogs returns the scripts' lines and faults since it was last called.
func (s *Simulation) TakeLogs() []state.Log { return s.scripts.TakeLogs() }

// SetStorage gives a play that is new, or resumed from a journey, what earlier plays stored.
func (s *Simulation) SetStorage(storage state.Storage) error {
	return s.scripts.Run.SetStorage(storage)
}

// TakeStored returns the changes to the storage since it was last called.
func (s *Simulation) TakeStored() state.Storage { return s.scripts.Run.TakeStored() }

// OnHook asks to be told of each hook just before it runs, and with empty strings when it has returned.
func (s *Simulation) OnHook(observer func(object, file, hook string)) { s.scripts.OnHook = observer }
