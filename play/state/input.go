package state

import (
	"math"
	"sort"
)

// InputLifetime is how many ticks a player's input lasts unless it is renewed.
const InputLifetime = 15

// Input is what the player holds during one step. Each boolean field declares a named action; see Actions.
type Input struct {
	Move     [2]float64 `json:"move,omitzero" range:"-1e6,1e6" help:"World X and Z, each counted up to ±1."`
	Run      bool       `json:"run,omitzero" title:"Run" keys:"LeftShift RightShift" button:"RT" hint:"true" help:"Runs while held."`
	Jump     bool       `json:"jump,omitzero" title:"Jump" keys:"Space" button:"A" hint:"true" press:"true" help:"Jumps when it goes down."`
	Interact bool       `json:"interact,omitzero" title:"Use" keys:"E" button:"X" hint:"true" press:"true" help:"Uses what is in reach when it goes down."`
	Choice1  bool       `json:"choice1,omitzero" title:"Choice 1" keys:"1" button:"D-pad up" press:"true" help:"Picks choice 1 of a conversation."`
	Choice2  bool       `json:"choice2,omitzero" title:"Choice 2" keys:"2" button:"D-pad right" press:"true" help:"Picks choice 2 of a conversation."`
	Choice3  bool       `json:"choice3,omitzero" title:"Choice 3" keys:"3" button:"D-pad down" press:"true" help:"Picks choice 3 of a conversation."`
	Choice4  bool       `json:"choice4,omitzero" title:"Choice 4" keys:"4" button:"D-pad left" press:"true" help:"Picks choice 4 of a conversation."`
	Choice5  bool       `json:"choice5,omitzero" title:"Choice 5" keys:"5" press:"true" help:"Picks choice 5 of a conversation."`
	Choice6  bool       `json:"choice6,omitzero" title:"Choice 6" keys:"6" press:"true" help:"Picks choice 6 of a conversation."`
	// No key does this: it is how a rollback gets into the input log.
	Leave bool `json:"leave,omitzero" help:"Ends a conversation without setting its flag, as a rollback does."`
}

// MaxChoices is how many choices a conversation can offer at once.
const MaxChoices = 6

// Choices returns the buttons that pick a conversation's choices, in order.
func (in *Input) Choices() []*bool {
	return []*bool{&in.Choice1, &in.Choice2, &in.Choice3, &in.Choice4, &in.Choice5, &in.Choice6}
}

// Clean returns the input as the simulation uses it: each axis finite, within ±1 and never −0.
func (in Input) Clean() Input {
	for i, axis := range in.Move {
		if axis == 0 || math.IsNaN(axis) {
			in.Move[i] = 0
		} else {
			in.Move[i] = min(max(axis, -1), 1)
		}
	}
	return in
}

// Entry is the input of the step that produces state Tick, and of each step until the next entry.
type Entry struct {
	Tick  Tick
	Input Input
}

// InputLog is entries in rising order of tick: a drill's input, or the record of a play.
type InputLog []Entry

// At returns the input of the step that produces the tick; before the first entry nothing is held.
func (s InputLog) At(tick Tick) Input {
	i := sort.Search(len(s), func(i int) bool { return s[i].Tick > tick })
	if i == 0 {
		return Input{}
	}
	return s[i-1].Input
}

// Until returns the entries up to and including the tick. Appending to the result leaves s alone.
func (s InputLog) Until(tick Tick) InputLog {
	n := sort.Search(len(s), func(i int) bool { return s[i].Tick > tick })
	return s[:n:n]
}

// Record appends the input of a later tick, unless the log already holds it.
func (s InputLog) Record(tick Tick, in Input) InputLog {
	if s.At(tick) == in {
		return s
	}
	return append(s, Entry{Tick: tick, Input: in})
}
