package scripts

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
)

const (
	// mostLogs is how many lines are kept until they are taken. Faults are kept beyond that.
	mostLogs = 200
	// Reading the clock costs a tenth as much as a small update, so updates are timed in one tick of timedEvery.
	timedEvery = 10
)

// meter is what the editor is told. No script can see it, and none of it is in a checkpoint.
type meter struct {
	costs     map[string]*cost
	ticks     int
	published []state.ScriptCost
	logs      []state.Log
	preload   []string
	// parked is nil while it is out of date, and sharedText is the JSON of shared.
	parked     []state.Parked
	shared     data.Value
	sharedText jsontext.Value
}

type cost struct {
	objects, steps int
	time           time.Duration
}

func (m *meter) attach(file string) *cost {
	if m.costs == nil {
		m.costs = map[string]*cost{}
	}
	if m.costs[file] == nil {
		m.costs[file] = &cost{}
	}
	m.costs[file].objects++
	return m.costs[file]
}

// start returns the time, or zero for a call that is not timed.
func (m *meter) start(hook string) time.Time {
	if hook == api.Update && m.ticks%timedEvery != timedEvery-1 {
		return time.Time{}
	}
	return time.Now()
}

func (m *meter) stop(c *cost, hook string, began time.Time, steps int) {
	switch c.steps += steps; {
	case began.IsZero():
	case hook == api.Update:
		c.time += timedEvery * time.Since(began)
	default:
		c.time += time.Since(began)
	}
}

func (m *meter) endTick() {
	if m.ticks++; m.ticks < state.TicksPerSecond {
		return
	}
	m.ticks, m.published = 0, nil
	for _, file := range slices.Sorted(maps.Keys(m.costs)) {
		c := m.costs[file]
		if c.objects+c.steps > 0 {
			m.published = append(m.published, state.ScriptCost{
				File: file, Objects: c.objects, Steps: float64(c.steps) / state.TicksPerSecond, Ms: c.time.Seconds() * 1000 / state.TicksPerSecond,
			})
		}
		c.steps, c.time = 0, 0
	}
}

func (m *meter) log(line state.Log) {
	if len(m.logs) == mostLogs && !line.Fault {
		line.Text = "Further lines of this tick are left out."
	}
	if len(m.logs) <= mostLogs || line.Fault && len(m.logs) < 10*mostLogs {
		m.logs = append(m.logs, line)
	}
}

// TakeLogs returns the lines and faults since it was last called.
func (s *System) TakeLogs() []state.Log {
	logs := s.meter.logs
	s.meter.logs = nil
	return logs
}

// parked returns a list that is never changed.
func (s *System) parked() []state.Parked {
	if s.meter.parked == nil {
		list := []state.Parked{}
		for _, p := range s.places {
			for _, in := range p.instances {
				if in.parked != nil {
					list = append(list, *in.parked)
				}
			}
		}
		slices.SortFunc(list, func(a, b state.Parked) int {
			return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Place, b.Place), cmp.Compare(a.Object, b.Object))
		})
		s.meter.parked = list
	}
	return s.meter.parked
}

// Report returns what can be seen of the scripts.
func (s *System) Report() state.Scripts {
	m := &s.meter
	if shared := s.shared.Data(); shared != m.shared {
		if m.shared, m.sharedText = shared, nil; shared != data.EmptyObject {
			m.sharedText = shared.JSON()
		}
	}
	return state.Scripts{Shared: m.sharedText, Parked: s.parked(), Costs: m.published, Preload: m.preload}
}

// State returns the state of an object of the current place as JSON, which is {} if it has no script.
func (s *System) State(id string) jsontext.Value {
	if in := s.here.instances[id]; in != nil {
		return in.state.Data().JSON()
	}
	return data.EmptyObject.JSON()
}
