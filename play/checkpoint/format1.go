package checkpoint

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/state"
)

// format1 is the checkpoint from before there were sections.
type format1 struct {
	Profile string `json:"profile"`
	Build   string `json:"build"`
	Content struct {
		World string `json:"world"`
	} `json:"content"`
	Play struct {
		Tick         state.Tick     `json:"tick"`
		Place        string         `json:"place"`
		Traveler     jsontext.Value `json:"traveler"`
		InteractHeld bool           `json:"interactHeld"`
		InGateway    bool           `json:"inGateway"`
		Inventory    []string       `json:"inventory"`
		Taken        []string       `json:"taken"`
		Flags        []string       `json:"flags"`
		Talk         jsontext.Value `json:"talk"`
		Doors        jsontext.Value `json:"doors"`
		Visits       []struct {
			Place string         `json:"place"`
			Clock state.Tick     `json:"clock"`
			Props jsontext.Value `json:"props"`
		} `json:"visits"`
		Contacts  jsontext.Value `json:"contacts"`
		Events    jsontext.Value `json:"events"`
		LastEvent string         `json:"lastEvent"`
	} `json:"play"`
	Session struct {
		Paused bool `json:"paused"`
		Input  struct {
			state.Input
			Sequence   uint64 `json:"sequence,string"`
			Age        int    `json:"age"`
			Jumped     bool   `json:"jumped"`
			Interacted bool   `json:"interacted"`
		} `json:"input"`
		Completed   *state.Tick `json:"completed"`
		EventCursor uint64      `json:"eventCursor,string"`
	} `json:"session"`
}

type members = map[string]any

// migrateFormat1 cuts a checkpoint into version 1 of each section. The systems upgrade from there.
func migrateFormat1(unsigned []byte) (envelope, error) {
	var old format1
	if err := json.Unmarshal(unsigned, &old); err != nil {
		return envelope{}, err
	}
	play, input := &old.Play, old.Session.Input
	var traveler struct {
		JumpHeld bool `json:"jumpHeld"`
	}
	if err := json.Unmarshal(play.Traveler, &traveler); err != nil {
		return envelope{}, err
	}
	clocks, props := members{}, members{}
	for _, visit := range play.Visits {
		clocks[visit.Place], props[visit.Place] = visit.Clock, visit.Props
	}
	sections, err := firstVersions(members{
		"kernel":   members{"place": play.Place, "held": state.Input{Jump: traveler.JumpHeld, Interact: play.InteractHeld}},
		"traveler": play.Traveler,
		"bodies":   members{"props": props, "contacts": play.Contacts},
		"doors":    play.Doors,
		"routes":   clocks,
		"flags":    play.Flags,
		"pickups":  members{"inventory": play.Inventory, "taken": play.Taken},
		"dialogue": play.Talk,
		"gateways": members{"inside": play.InGateway},
		"events":   members{"retained": play.Events, "last": play.LastEvent},
	})
	return envelope{
		Profile: old.Profile, Build: old.Build, Content: Content{World: old.Content.World}, Play: Play{play.Tick, sections},
		Session: Session{
			Paused: old.Session.Paused, Completed: old.Session.Completed, EventCursor: old.Session.EventCursor,
			Input: Input{input.Sequence, input.Age, input.Input, state.Input{Jump: input.Jumped, Interact: input.Interacted}},
		},
	}, err
}
