package simulation

import (
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/animation"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/simulation/systems/cameras"
	"github.com/atelier/atelier/simulation/systems/dialogue"
	"github.com/atelier/atelier/simulation/systems/doors"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/simulation/systems/gateways"
	"github.com/atelier/atelier/simulation/systems/interaction"
	"github.com/atelier/atelier/simulation/systems/joints"
	"github.com/atelier/atelier/simulation/systems/looks"
	"github.com/atelier/atelier/simulation/systems/npcs"
	"github.com/atelier/atelier/simulation/systems/pickups"
	"github.com/atelier/atelier/simulation/systems/routes"
	"github.com/atelier/atelier/simulation/systems/scripts"
	"github.com/atelier/atelier/simulation/systems/sounds"
	"github.com/atelier/atelier/simulation/systems/timelines"
	"github.com/atelier/atelier/simulation/systems/touches"
	"github.com/atelier/atelier/simulation/systems/traveler"
	"github.com/atelier/atelier/simulation/systems/variants"
	"github.com/atelier/atelier/simulation/systems/vehicles"
	"github.com/atelier/atelier/simulation/systems/water"
	"github.com/atelier/atelier/simulation/systems/zones"
)

// assemble is the list of systems. Their order is that of each phase of a tick and of every other call, so a
// system comes after those that it is handed.
func assemble(content *kernel.Content) *Simulation {
	k := kernel.New(content)
	s := &Simulation{kernel: k}
	// It comes first, so that it forgets the last tick's sounds before any are made.
	s.sounds = kernel.Add(k, sounds.New(k))
	story := kernel.Add(k, flags.New(k))
	kernel.Add(k, variants.New(k, story))
	reach := kernel.Add(k, zones.New(k))
	inventory := kernel.Add(k, pickups.New(k, reach, story))
	leaves := kernel.Add(k, doors.New(k, reach, story, inventory))
	s.routes = kernel.Add(k, routes.New(k))
	keyframes := kernel.Add(k, timelines.New(k, reach, story, s.routes))
	attached := kernel.Add(k, animation.NewAttachments(k))
	s.bodies = kernel.Add(k, bodies.New(k))
	kernel.Add(k, joints.New(s.bodies))
	kernel.Add(k, water.New(k, s.bodies))
	walker := kernel.Add(k, traveler.New(k, s.bodies))
	kernel.Add(k, vehicles.New(k, s.bodies, walker, reach))
	contacts := kernel.Add(k, touches.New(k, s.bodies, walker))
	s.npcs = kernel.Add(k, npcs.New(k, s.bodies, leaves))
	s.animation = kernel.Add(k, animation.New(k, s.routes, s.npcs, attached))
	kernel.Add(k, gateways.New(k, reach))
	s.dialogue = kernel.Add(k, dialogue.New(k, reach, story))
	kernel.Add(k, interaction.New(k, reach))
	picture := kernel.Add(k, looks.New(k))
	view := kernel.Add(k, cameras.New(k))
	s.scripts = kernel.Add(k, scripts.New(k, scripts.Systems{
		Flags: story, Zones: reach, Pickups: inventory, Doors: leaves, Bodies: s.bodies, Traveler: walker, Touches: contacts, Dialogue: s.dialogue,
		NPCs: s.npcs, Animation: s.animation, Timelines: keyframes, Cameras: view, Looks: picture, Sounds: s.sounds,
	}))
	kernel.Add(k, s.scripts.Run)
	kernel.Add(k, &k.Events)
	return s
}
