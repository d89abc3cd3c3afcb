// Package dialogue runs the traveler's conversation with a speaker, a line for each press.
package dialogue

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// earshot is how many metres beyond reach a conversation lasts.
const earshot = 1.3

// System is the conversation under way, if any.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	zones  *zones.System
	flags  *flags.System
	talk   *talk
	// interrupted hides the conversation, which the next tick is to leave.
	interrupted bool
	// OnChoice is told which of the choices that an object offered was picked.
	OnChoice func(object, choice string, index int)
}

type talk struct {
	Object string `json:"object"`
	// Line counts from 0.
	Line int `json:"line"`
	// Speech is set when a script supplied the lines.
	Speech *Speech `json:"speech,omitempty"`
}

// New returns the system with nobody talking.
func New(k *kernel.Kernel, reach *zones.System, story *flags.System) *System {
	return &System{kernel: k, zones: reach, flags: story}
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Dialogue != nil || slices.ContainsFunc(e.Object.Variants, func(v world.Variant) bool { return v.Dialogue != nil }) {
		s.zones.Add(e)
	}
}

// said returns what an entity says under the variant in force, or nil.
func said(e *kernel.Entity) *world.Dialogue {
	if e == nil || e.Absent() {
		return nil
	}
	dialogue := e.Object.Dialogue
	if e.Variant() > 0 {
		dialogue = cmp.Or(e.Object.Variants[e.Variant()-1].Dialogue, dialogue)
	}
	if dialogue == nil || len(dialogue.Lines) == 0 {
		return nil
	}
	return dialogue
}

func speaker(e *kernel.Entity) string {
	return cmp.Or(said(e).Speaker, kernel.Label(e.Object, "Someone"))
}

func (s *System) Offer(e *kernel.Entity) *kernel.Offer {
	if said(e) == nil {
		return nil
	}
	return &kernel.Offer{Prompt: "Talk to " + speaker(e), Use: func() {
		s.talk = &talk{Object: e.ID}
		s.kernel.Events.Emit(state.DialogueBegan, e.ID, speaker(e))
	}}
}

func (s *System) Step(phase kernel.Phase) {
	switch {
	case phase == kernel.Respond:
		s.respond()
	case phase == kernel.Touch && s.talk != nil && s.talk.Speech == nil:
		if !slices.ContainsFunc(s.zones.Within(s.kernel.World().Measures().Reach+earshot), func(hit zones.Hit) bool { return hit.ID == s.talk.Object }) {
			s.leave()
		}
	}
}

func (s *System) respond() {
	if s.interrupted = false; s.kernel.Input.Leave {
		s.End()
	}
	if s.talk != nil && len(s.offered()) > 0 {
		s.kernel.Pressed.Interact = false
		s.choose()
	}
	if s.talk == nil || !s.kernel.Pressed.Interact {
		return
	}
	s.kernel.Pressed.Interact = false
	if s.talk.Line+1 < len(s.current().Lines) {
		s.talk.Line++
	} else {
		s.leave()
	}
}

// leave ends the conversation, and sets its flag if the last line has been heard.
func (s *System) leave() {
	dialogue := s.current()
	heard := s.talk.Line == len(dialogue.Lines)-1
	if s.End(); heard && s.flags.Set(dialogue.Sets) {
		s.kernel.Intend(state.Intent{Flag: dialogue.Sets})
		s.kernel.Sync()
	}
}

// End ends the conversation without setting its flag.
func (s *System) End() {
	if s.talk != nil {
		s.kernel.Events.Emit(state.DialogueEnded, s.talk.Object, "")
		s.talk = nil
	}
}

// Interrupt closes the conversation at once for the player, and in the state with the next tick. That goes
// through the tick's input, so that a rewind, a later recovery and a saved drill all repeat it.
func (s *System) Interrupt() { s.interrupted = s.talk != nil }

// Interrupted reports whether the next tick's input must leave the conversation.
func (s *System) Interrupted() bool { return s.interrupted }

func (s *System) talking() bool { return s.talk != nil && !s.interrupted }

func (s *System) Arrive(world.Spawn) { s.End() }

func (s *System) Sync() {
	if s.talk == nil {
		return
	}
	if dialogue := s.current(); dialogue == nil || s.talk.Line >= len(dialogue.Lines) {
		s.End()
	}
}

func (s *System) Publish(story *state.Story) {
	if s.talking() {
		dialogue := s.current()
		story.Speech = &state.Speech{Speaker: dialogue.Speaker, Text: dialogue.Lines[s.talk.Line], Line: s.talk.Line + 1, Lines: len(dialogue.Lines), Choices: s.offered()}
		if s.talk.Speech == nil {
			story.Speech.Speaker = speaker(s.kernel.Entity(s.talk.Object))
		}
	}
}

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.Talking && s.talking()
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "dialogue", Version: 1} }

func (s *System) Save() any {
	if s.talk == nil {
		return nil
	}
	return *s.talk
}

func (s *System) Load(saved checkpoint.Section) error {
	if err := saved.Decode(&s.talk); err != nil {
		return err
	}
	if s.talk != nil && s.talk.Line < 0 {
		return fmt.Errorf("%.48q has no such line", s.talk.Object)
	}
	return nil
}
