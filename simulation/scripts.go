package simulation

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/systems/scripts"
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

// ObserveScripts has an observer told of each call of a script.
func (s *Simulation) ObserveScripts(observer scripts.Observer) { s.scripts.Observer = observer }

// SetParks gives a play the input log's scripts to park. A restored play needs them again.
func (s *Simulation) SetParks(parks []state.Park) { s.scripts.Parks = parks }
