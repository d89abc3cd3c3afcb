package hud

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/play/state"
)

func TestNewsIsRecentAndSaidOnce(t *testing.T) {
	events := []state.Event{
		{Tick: 10, Kind: state.PickedUp, Label: "Key"},
		{Tick: 20, Kind: state.DoorLocked, Label: "Gate"},
		{Tick: 25, Kind: state.Jumped},
		{Tick: 30, Kind: state.DoorLocked, Label: "Gate"},
		{Tick: 40, Kind: state.Traveled, Label: "Cellar"},
		{Tick: 50, Kind: state.PickedUp, Label: "Lamp"},
	}
	for now, want := range map[state.Tick][]string{
		9:              nil,
		35:             {"Picked up Key", "Gate is locked"},
		50:             {"Gate is locked", "Cellar", "Picked up Lamp"},
		40 + newsTicks: {"Picked up Lamp"},
		50 + newsTicks: nil,
	} {
		if got := recentNews(events, now); !slices.Equal(got, want) {
			t.Errorf("at tick %d: got %q, want %q", now, got, want)
		}
	}
}
