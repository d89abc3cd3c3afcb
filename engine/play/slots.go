package play

import (
	"fmt"
	"os"
	"time"

	"github.com/atelier/atelier/world"
)

// Slots is how many journeys a packed game keeps. They count from 1.
const Slots = 3

// gameKey names a packed game wherever its folder is moved to, and through later versions of it.
func gameKey(w *world.World) string { return "game\x00" + w.Name + "\x00" + w.StartPlace().ID }

func slotPath(w *world.World, slot int) string {
	return statePath(gameKey(w), "journeys", fmt.Sprintf("-%d.journey.json", slot))
}

// SlotSaved returns when a packed game's slot was last saved, or the zero time if it is empty.
func SlotSaved(w *world.World, slot int) time.Time {
	if info, err := os.Stat(slotPath(w, slot)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}
