package draft

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// origins gives, by its present ID, the name that each surviving parameter or port had when the draft began. Graphs share
// one, so it is replaced and never changed.
type origins map[string]string

func parameterNames(recipe *surface.Recipe) (names []string) {
	for _, parameter := range recipe.Parameters() {
		names = append(names, parameter.Name)
	}
	return names
}

// originsOf returns the origins of some names after some renames, from old name to new.
func originsOf(names []string, renames map[string]string) origins {
	o := origins{}
	for _, name := range names {
		if _, renamed := renames[name]; !renamed {
			o[name] = name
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
func (d *Draft) Renames() map[string]string { return d.applied.root.origins.renames() }

// PortRenames is Renames for the ports of each group that existed before the draft.
func (d *Draft) PortRenames() map[string]map[string]string {
	all := map[string]map[string]string{}
	for id, ports := range d.applied.root.ports {
		if renames := ports.renames(); len(renames) > 0 && d.known[id] != nil {
			all[id] = renames
		}
	}
	return all
}

func (o origins) renames() map[string]string {
	renames := map[string]string{}
	for id, origin := range o {
		renames[origin] = id
	}
	maps.DeleteFunc(renames, func(from, to string) bool { return from == to })
	return renames
}
