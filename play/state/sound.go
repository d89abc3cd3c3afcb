package state

import "github.com/atelier/atelier/world"

// Soundscape is what the traveler hears in one tick. It follows from the state and that tick's events, and no
// checkpoint holds it, so a tick that is replayed for a recovery need only be left out.
type Soundscape struct {
	// Ear is the traveler's head, and Yaw the way that it faces.
	Ear [3]float64
	Yaw float64
	// Voices go on for as long as each tick lists them. Shots start in this tick, and play to their end.
	Voices, Shots []Voice
}

// Voice is one sound.
type Voice struct {
	// Key tells a voice that goes on from one that has just begun.
	Key string
	// Source is a file's path or a preset's name.
	Source string
	Bus    world.Bus
	// Volume includes the world's volumes, but not the player's. Fade is in seconds.
	Volume, Pitch, Fade float64
	Loop                bool
	// A voice with no Range has no position.
	Position    [3]float64
	Near, Range float64
}

// Volumes are the player's own, by bus. A bus that is left out has 1.
type Volumes map[world.Bus]float64
