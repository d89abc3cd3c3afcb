package state

import (
	"math"
	"sort"
)

// InputLifetime is how many ticks a player's input lasts unless it is renewed.
const InputLifetime = 15

// Input is what the player holds during one step. Jump and Interact act when they go from up to down.
type Input struct {
	// Move is world X and Z. Anything longer than 1 moves at full speed.
	Move     [2]float64
	Run      bool
	Jump     bool
	Interact bool
	// Leave ends a conversation without its flag. No key does this: it is how a rollback gets into the journal.
	Leave bool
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

// Script is entries in rising order of tick: a drill's input, or the journal of a play.
type Script []Entry

// At returns the input of the step that produces the tick; before the first entry nothing is held.
func (s Script) At(tick Tick) Input {
	i := sort.Search(len(s), func(i int) bool { return s[i].Tick > tick })
	if i == 0 {
		return Input{}
	}
	return s[i-1].Input
}

// Until returns the entries up to and including the tick. Appending to the result leaves s alone.
func (s Script) Until(tick Tick) Script {
	n := sort.Search(len(s), func(i int) bool { return s[i].Tick > tick })
	return s[:n:n]
}

// Record appends the input of a later tick, unless the script already holds it.
func (s Script) Record(tick Tick, in Input) Script {
	if s.At(tick) == in {
		return s
	}
	return append(s, Entry{Tick: tick, Input: in})
}
