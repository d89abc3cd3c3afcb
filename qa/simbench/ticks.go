package simbench

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/simulation/kernel"
)

// TickCost is the time that a whole tick takes, with every system in it.
type TickCost struct {
	MeanMs float64 `json:"meanMs"`
	P95Ms  float64 `json:"p95Ms"`
}

// MeasureTicks plays a world file's content from its start, with no input. Ticks must be positive.
func MeasureTicks(ctx context.Context, world []byte, models kernel.Assets, ticks int) (TickCost, error) {
	s, _, err := begin(world, models)
	if err != nil {
		return TickCost{}, err
	}
	defer s.Close()
	times := make(series, 0, ticks)
	for range ticks {
		began := time.Now()
		if err := cmp.Or(s.Step(state.Input{}), ctx.Err()); err != nil {
			return TickCost{}, err
		}
		times.since(began)
	}
	if parked := s.Scripts().Parked; len(parked) > 0 {
		return TickCost{}, fmt.Errorf("a script was parked, so the times would mislead: %s:%d: %s", parked[0].File, parked[0].Line, parked[0].Message)
	}
	return TickCost{MeanMs: times.mean(), P95Ms: p95(times)}, nil
}

func begin(world []byte, models kernel.Assets) (*simulation.Simulation, *kernel.Content, error) {
	content, err := kernel.Load(world, models)
	if err != nil {
		return nil, nil, err
	}
	s, err := simulation.New(content, simulation.Start{})
	return s, content, err
}
