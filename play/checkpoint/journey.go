package checkpoint

import (
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/state"
)

// Journey is the light save: where the traveler is and how far the story has come. Unlike a checkpoint
// it outlives edits to the world and new builds, and it leaves props to start where they were authored.
type Journey struct {
	Format    int               `json:"format" required:"true" range:"1,1"`
	Place     string            `json:"place" required:"true"`
	Position  [3]float64        `json:"position" range:"-1e12,1e12"`
	Yaw       float64           `json:"yaw" range:"-180,180"`
	Clock     state.Tick        `json:"clock"`
	Inventory []string          `json:"inventory" limit:"65536"`
	Flags     []string          `json:"flags" limit:"65536"`
	Doors     []state.DoorState `json:"doors" limit:"65536"`
}

// Journey returns the stored form of the play's light save.
func (p *Play) Journey() ([]byte, error) {
	journey := Journey{
		Format: 1, Place: p.Place, Position: p.Traveler.Position, Yaw: p.Traveler.Yaw,
		Inventory: p.Inventory, Flags: p.Flags,
	}
	for _, visit := range p.Visits {
		if visit.Place == p.Place {
			journey.Clock = visit.Clock
		}
	}
	for _, door := range p.Doors {
		journey.Doors = append(journey.Doors, door.DoorState)
	}
	return jsonfile.Encode(&journey)
}

// ReadJourney reads a light save.
func ReadJourney(data []byte) (*Journey, error) {
	var journey Journey
	if _, problems := jsonfile.Decode("journey save", data, &journey); problems.Err() != nil {
		return nil, problems
	}
	return &journey, nil
}
