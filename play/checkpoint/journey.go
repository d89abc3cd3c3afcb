package checkpoint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/state"
)

// JourneyFormat is the newest version of the journey save.
const JourneyFormat = 2

// Journey is the light save: where the traveler is, and the sections that are marked durable. Unlike a
// checkpoint it outlives edits to the world, and it leaves props to start where they were authored.
type Journey struct {
	Format   int        `json:"format" required:"true" range:"1,2"`
	Place    string     `json:"place" required:"true"`
	Position [3]float64 `json:"position" range:"-1e12,1e12"`
	Yaw      float64    `json:"yaw" range:"-180,180"`
	Sections []Section  `json:"sections" limit:"256"`

	// Format 1 has these in place of sections.
	Clock     state.Tick        `json:"clock"`
	Inventory []string          `json:"inventory" limit:"65536"`
	Flags     []string          `json:"flags" limit:"65536"`
	Doors     []state.DoorState `json:"doors" limit:"65536"`
}

// Marshal returns the journey's stored form.
func (j *Journey) Marshal() ([]byte, error) { return jsonfile.Encode(j) }

// ReadJourney reads a light save, and migrates an older one.
func ReadJourney(data []byte) (*Journey, error) {
	var journey Journey
	if _, problems := jsonfile.Decode("journey save", data, &journey); problems.Err() != nil {
		return nil, problems
	}
	if journey.Format == 1 {
		return journey.migrateFormat1()
	}
	return &journey, nil
}

func (j *Journey) migrateFormat1() (*Journey, error) {
	// People write these by hand in drills, so the lists may be in any order, and the last word on a door counts.
	const fullyOpen = 15
	byRef := map[state.Ref]members{}
	for _, door := range j.Doors {
		saved := members{"place": door.Place, "object": door.Object, "open": door.Open, "reversed": door.Reversed}
		if door.Open {
			saved["travel"] = fullyOpen
		}
		byRef[state.Ref{Place: door.Place, Object: door.Object}] = saved
	}
	var doors []members
	for _, ref := range slices.SortedFunc(maps.Keys(byRef), state.CompareRefs) {
		doors = append(doors, byRef[ref])
	}
	var inventory []string
	held := map[string]bool{}
	for _, id := range j.Inventory {
		if !held[id] {
			held[id], inventory = true, append(inventory, id)
		}
	}
	sections, err := firstVersions(members{
		"doors":   doors,
		"routes":  members{j.Place: j.Clock},
		"flags":   slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(j.Flags))), func(flag string) bool { return flag == "" }),
		"pickups": members{"inventory": inventory},
	})
	return &Journey{Format: JourneyFormat, Place: j.Place, Position: j.Position, Yaw: j.Yaw, Sections: sections}, err
}

func firstVersions(byName members) (sections []Section, err error) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		section, failure := NewSection(name, 1, byName[name])
		sections, err = append(sections, section), cmp.Or(err, failure)
	}
	return sections, err
}
