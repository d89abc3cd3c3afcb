package drillfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Expander returns a world as it is played. It is not complete if scripts have yet to make some of its parts.
type Expander func(authored *world.World) (effective *world.World, complete bool)

var spawnedID = regexp.MustCompile("^" + regexp.QuoteMeta(state.SpawnPrefix) + "[1-9][0-9]*(/.+)?$")

type nameSet map[string]bool

// names is what the worlds of a drill hold, so that a misspelt name cannot pass for ever.
type names struct {
	places, objects, pickups, flags, doors nameSet
	// incomplete means that an object may have parts that are not listed.
	incomplete bool
	// scripted means that play may make up places, items and flags.
	scripted bool
}

func namesIn(worlds []*world.World, expand Expander) names {
	known := names{places: nameSet{}, objects: nameSet{}, pickups: nameSet{}, flags: nameSet{}, doors: nameSet{}}
	for _, authored := range worlds {
		w, complete := expand(authored)
		known.incomplete = known.incomplete || !complete
		known.scripted = known.scripted || !complete || hasBehaviours(w)
		for _, flag := range w.Flags() {
			known.flags[flag] = true
		}
		for _, place := range w.Places {
			known.addPlace(place)
		}
	}
	return known
}

func hasBehaviours(w *world.World) bool {
	scripts := w.Scripts()
	for _, place := range w.Holders() {
		for _, path := range scripts {
			for o := range place.Objects.Naming(world.ScriptRef, path) {
				if o.Script != nil {
					return true
				}
			}
		}
	}
	return false
}

func (n names) addPlace(place *world.Place) {
	n.places[place.ID] = true
	for object := range place.Objects.All() {
		n.objects[object.ID] = true
		if object.Pickup != nil {
			n.pickups[object.ID] = true
		}
		if object.Door != nil {
			n.doors[object.ID], n.doors[DoorName(state.Ref{Place: place.ID, Object: object.ID})] = true, true
		}
	}
}

func unknown(path, kind, name string, known nameSet) diag.Problems {
	if known[name] {
		return nil
	}
	return diag.Problems{{Path: path, Message: fmt.Sprintf("the world has no %s %q", kind, name), Suggestion: diag.Suggest(name, sortedKeys(known))}}
}

func (n names) unknownObject(path, id string) diag.Problems {
	if source, _, isPart := strings.Cut(id, "/"); spawnedID.MatchString(id) || isPart && n.incomplete && n.objects[source] {
		return nil
	}
	return unknown(path, "object", id, n.objects)
}

func (d *Drill) checkNames(worlds []*world.World, expand Expander) (problems diag.Problems) {
	if d.Place != "" {
		problems = unknown("place", "place", d.Place, namesIn(worlds[:1], expand).places)
	}
	if len(d.Watch)+len(d.Expect) == 0 {
		return problems
	}
	known := namesIn(worlds, expand)
	if slices.ContainsFunc(d.Edits, func(change Edit) bool { return len(change.Scripts) > 0 }) {
		// An edited generator may make other parts than its file does.
		known.incomplete, known.scripted = true, true
	}
	for i, id := range d.Watch {
		problems = append(problems, known.unknownObject(at("watch", i), id)...)
	}
	for i, expectation := range d.Expect {
		problems = append(problems, expectation.checkNames(known).Under(at("expect", i))...)
	}
	return problems
}

func (x Expectation) checkNames(known names) (problems diag.Problems) {
	for _, id := range sortedKeys(x.Parked) {
		problems = append(problems, known.unknownObject(diag.Join("parked", id), id)...)
	}
	if known.scripted {
		x.Place, x.Inventory, x.Flags, x.Doors = "", nil, nil, nil
	}
	if x.Place != "" {
		problems = unknown("place", "place", x.Place, known.places)
	}
	for _, id := range sortedKeys(x.Inventory) {
		problems = append(problems, unknown(diag.Join("inventory", id), "pickup", id, known.pickups)...)
	}
	for _, flag := range sortedKeys(x.Flags) {
		problems = append(problems, unknown(diag.Join("flags", flag), "flag", flag, known.flags)...)
	}
	for _, door := range sortedKeys(x.Doors) {
		problems = append(problems, unknown(diag.Join("doors", door), "door", door, known.doors)...)
	}
	for _, id := range sortedKeys(x.Objects) {
		problems = append(problems, known.unknownObject(diag.Join("objects", id), id)...)
	}
	return problems
}
