package play

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
)

// Fall is one fall of the traveler out of the world.
type Fall struct {
	Tick  state.Tick `json:"tick"`
	Place string     `json:"place"`
	state.Fall
}

func fallsIn(events []state.Event) (falls []Fall) {
	for _, event := range events {
		if event.Kind == state.Fell {
			fall := Fall{Tick: event.Tick, Place: event.Subject}
			_ = json.Unmarshal(event.Data, &fall.Fall) // It is a fall even if the worker did not say where.
			falls = append(falls, fall)
		}
	}
	return falls
}

func (p *Supervisor) addToTimeline(events []state.Event) {
	for _, fall := range fallsIn(events) {
		p.AddEventAt(fall.Tick, shared.FallEvent, 0, fmt.Sprintf("Fell out of the world at x %.1f, z %.1f", fall.Position[0], fall.Position[2]))
	}
}

// dropUndoneEvents takes off the timeline what happened in ticks that are about to be played anew.
func (p *Supervisor) dropUndoneEvents() {
	p.Timeline = shared.Without(p.Timeline, func(e shared.Event) bool { return e.Kind == shared.FallEvent && e.Tick > uint64(p.log.last) })
	p.Mark(shared.QAChanged)
}
