package draft

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// origins gives, by its present ID, the name that each surviving parameter had when the draft began. Graphs share
// one, so it is replaced and never changed.
type origins map[string]string

// originsOf returns the origins of a recipe's parameters after some renames, from old name to new.
func originsOf(original *surface.Recipe, renames map[string]string) origins {
	o := origins{}
	for _, parameter := range original.Parameters() {
		if _, renamed := renames[parameter.Name]; !renamed {
			o[parameter.Name] = parameter.Name
		}
	}
	for from, to := range renames {
		o[to] = from
	}
	return o
}

func (o origins) without(ids ...string) origins {
	kept := origins{}
	for id, origin := range o {
		if !slices.Contains(ids, id) {
			kept[id] = origin
		}
	}
	return kept
}

func (o origins) renaming(from, to string) origins {
	next := o.without(from, to)
	if origin, known := o[from]; known {
		next[to] = origin
	}
	return next
}

// Renames returns the new name of each parameter that the draft has renamed, by its name when the draft began.
func (d *Draft) Renames() map[string]string {
	renames := map[string]string{}
	for id, origin := range d.applied.origins {
		renames[origin] = id
	}
	maps.DeleteFunc(renames, func(from, to string) bool { return from == to })
	return renames
}
