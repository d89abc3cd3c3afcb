package simulation

import (
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
)

// Accept takes what the player holds, unless an input with that sequence or a later one came first.
func (s *Simulation) Accept(sequence uint64, in state.Input) bool {
	old := s.session.Input
	if sequence <= old.Sequence {
		return false
	}
	accepted, pressed := checkpoint.Input{Sequence: sequence, Held: in.Clean()}, in.Since(old.Held)
	for _, action := range state.Actions {
		action.Set(&accepted.Pressed, action.Press && (action.Held(&old.Pressed) || action.Held(&pressed)))
	}
	s.session.Input = accepted
	return true
}

// ClearInput releases everything, and lets sequences start again.
func (s *Simulation) ClearInput() { s.session.Input = checkpoint.Input{} }

// Interrupt closes any conversation at once for the player, and in the state with the next tick.
func (s *Simulation) Interrupt() { s.dialogue.Interrupt() }

// StepHeld advances one tick with the accepted input, and returns what that came to.
func (s *Simulation) StepHeld() (state.Input, error) {
	if s.session.Paused {
		return state.Input{}, nil
	}
	accepted := &s.session.Input
	if accepted.Age >= state.InputLifetime {
		*accepted = checkpoint.Input{Sequence: accepted.Sequence, Age: state.InputLifetime}
	}
	accepted.Age = min(accepted.Age+1, state.InputLifetime)
	in, last := accepted.Held, s.kernel.Held()
	// Every press gets a tick of its own, and first a tick of release if the button was down in the last one.
	for _, action := range state.Actions {
		if wasDown := action.Held(&last); action.Held(&accepted.Pressed) {
			action.Set(&in, !wasDown)
			action.Set(&accepted.Pressed, wasDown)
		}
	}
	in.Leave = s.dialogue.Interrupted()
	return in, s.Step(in)
}

// StepLogged advances one tick with the input that a log has for it, and returns what that came to.
func (s *Simulation) StepLogged(log state.InputLog) (state.Input, error) {
	in := log.At(s.Tick() + 1).Clean()
	in.Leave = in.Leave || s.dialogue.Interrupted()
	return in, s.Step(in)
}
