package dialogue

import (
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Speech is a conversation that a script starts. It goes on wherever the traveler is, and without its speaker.
type Speech struct {
	Speaker string   `json:"speaker"`
	Lines   []string `json:"lines"`
	// Choices are offered with the last line.
	Choices []string `json:"choices,omitempty"`
}

// Say starts a conversation for an object, in place of any other.
func (s *System) Say(object string, speech Speech) {
	s.End()
	s.talk = &talk{Object: object, Speech: &speech}
	s.kernel.Events.Emit(state.DialogueBegan, object, speech.Speaker)
}

// current returns what the conversation under way is made of, or nil if that has gone.
func (s *System) current() *world.Dialogue {
	if speech := s.talk.Speech; speech != nil {
		return &world.Dialogue{Speaker: speech.Speaker, Lines: speech.Lines}
	}
	return said(s.kernel.Entity(s.talk.Object))
}

func (s *System) offered() []string {
	if speech := s.talk.Speech; speech != nil && s.talk.Line == len(speech.Lines)-1 {
		return speech.Choices
	}
	return nil
}

// choose ends the conversation if one of its choices has been pressed.
func (s *System) choose() {
	object, choices := s.talk.Object, s.offered()
	if i := slices.IndexFunc(s.kernel.Pressed.Choices(), func(pressed *bool) bool { return *pressed }); i >= 0 && i < len(choices) {
		if s.End(); s.OnChoice != nil {
			s.OnChoice(object, choices[i], i)
		}
	}
}
