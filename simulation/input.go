package simulation

import (
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
)

// Accept takes what the player holds, unless an input with that sequence or a later one came first.
func (s *Simulation) Accept(sequence uint64, in state.Input) bool {
	held := s.session.Input
	if sequence <= held.Sequence {
		return false
	}
	s.session.Input = checkpoint.Input{
		Sequence: sequence, Move: in.Clean().Move, Run: in.Run, Jump: in.Jump, Interact: in.Interact,
		Jumped:     held.Jumped || (in.Jump && !held.Jump),
		Interacted: held.Interacted || (in.Interact && !held.Interact),
	}
	return true
}

// ClearInput releases everything, and lets sequences start again.
func (s *Simulation) ClearInput() { s.session.Input = checkpoint.Input{} }

// StepHeld advances one tick with the accepted input, and returns what that came to.
func (s *Simulation) StepHeld() (state.Input, error) {
	if s.session.Paused {
		return state.Input{}, nil
	}
	held := &s.session.Input
	if held.Age >= state.InputLifetime {
		*held = checkpoint.Input{Sequence: held.Sequence, Age: state.InputLifetime}
	}
	held.Age = min(held.Age+1, state.InputLifetime)
	in := state.Input{
		Move: held.Move, Run: held.Run,
		Jump:     button(held.Jump, &held.Jumped, s.play.Traveler.JumpHeld),
		Interact: button(held.Interact, &held.Interacted, s.play.InteractHeld),
		Leave:    s.interrupted,
	}
	return in, s.Step(in)
}

// StepScripted advances one tick with a script's input, and returns what that came to.
func (s *Simulation) StepScripted(script state.Script) (state.Input, error) {
	in := script.At(s.play.Tick + 1).Clean()
	in.Leave = in.Leave || s.interrupted
	return in, s.Step(in)
}

// button gives every press a tick of its own, and first a tick of release if the last one was down too.
func button(down bool, pressed *bool, wasDown bool) bool {
	if !*pressed {
		return down
	}
	*pressed = wasDown
	return !wasDown
}
