package play

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

// maxConsoleLines is how many of the scripts' latest lines a run keeps. Faults are kept for longer.
const maxConsoleLines = 2000

// Watch replaces the objects that the run's State describes, with the live state of their scripts.
func (c *Controller) Watch(ids ...string) {
	c.loop.Do(func() {
		p := c.supervisor
		if p.options.Watch = slices.Clone(ids); p.sim != nil {
			p.sim.Send(simproto.Request{Watch: &simproto.Watch{IDs: p.options.Watch}})
		}
	})
}

// addLogs keeps a tick's lines. Lines that have been published are never overwritten.
func (l *runLog) addLogs(lines []state.Log) {
	for _, line := range lines {
		if line.Fault {
			l.parked = append(l.parked, state.Parked{
				Tick: line.Tick, Object: line.Object, File: line.File, Line: line.Line, Message: line.Text, Place: line.Place,
			})
		}
	}
	if l.console = append(l.console, lines...); len(l.console) > 2*maxConsoleLines {
		old := len(l.console) - maxConsoleLines
		faults := shared.Without(l.console[:old], func(line state.Log) bool { return !line.Fault })
		l.console = slices.Concat(faults[max(len(faults)-maxConsoleLines/2, 0):], l.console[old:])
	}
}

// changedScripts returns those of a revision's scripts that an earlier one does not have.
func changedScripts(from, to scriptfile.Set) scriptfile.Set {
	changed := maps.Clone(to)
	maps.DeleteFunc(changed, func(path string, source *scriptfile.Source) bool { return from[path] == source })
	return changed
}
