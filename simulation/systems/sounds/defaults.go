package sounds

import (
	"hash/crc32"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/splitmix"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// usual returns a preset, or what the world has in its place.
func usual(preset string, instead *world.Audio, at mgl64.Vec3) state.Voice {
	shot := Shot(preset, at)
	if instead != nil {
		shot.Source, shot.Volume = instead.Source(), instead.Volume
	}
	return shot
}

func (s *System) eventSounds() (shots []state.Voice) {
	mix, feet := s.mix(), mgl64.Vec3(s.kernel.Traveler.Position)
	for _, event := range s.kernel.Events.OfLastTick() {
		at := feet
		if e := s.kernel.Entity(event.Subject); e != nil {
			at = positionOf(e)
		}
		own := func(preset string, instead *world.Audio) state.Voice {
			shot := usual(preset, instead, feet)
			shot.Range = 0
			return shot
		}
		switch event.Kind {
		case state.Jumped:
			shots = append(shots, own("jump", mix.Footstep))
		case state.Landed:
			shots = append(shots, own("land", mix.Footstep))
		case state.DoorOpened:
			shots = append(shots, usual("door-open", mix.Door, at))
		case state.DoorClosed:
			shots = append(shots, usual("door-close", mix.Door, at))
		case state.DoorLocked:
			shots = append(shots, usual("locked", mix.Door, at))
		case state.PickedUp:
			shots = append(shots, own("pickup", mix.Pickup))
		case state.Won:
			shots = append(shots, own("win", mix.Ending))
		case state.Lost:
			shots = append(shots, own("lose", mix.Ending))
		default:
		}
	}
	return shots
}

// footsteps go by the tick, so that they need no state.
func (s *System) footsteps() (shots []state.Voice) {
	step := func(who string, at mgl64.Vec3, speed float64) {
		const slowest, brisk, running = 0.5, 2.5, 5.5
		ticks, seed := uint64(16), uint64(crc32.ChecksumIEEE([]byte(who)))
		if speed > running {
			ticks = 8
		} else if speed > brisk {
			ticks = 11
		}
		if now := uint64(s.kernel.Tick); speed > slowest && (now+seed)%ticks == 0 {
			shot := usual("step", s.mix().Footstep, at)
			shot.Pitch, shot.Volume = 0.85+0.3*splitmix.Share(seed, now), shot.Volume*min(0.5+speed/10, 1)
			shots = append(shots, shot)
		}
	}
	if t := s.kernel.Traveler; t.Grounded && t.Vehicle == "" {
		step(state.TravelerID, t.Position, collider.Ground(t.Velocity).Len())
	}
	for _, e := range s.walkers {
		step(e.entity.ID, positionOf(e.entity), e.speed)
	}
	return shots
}

type walker struct {
	entity *kernel.Entity
	speed  float64
}

// noteWalkers must run within the tick, after which the kernel forgets what has moved.
func (s *System) noteWalkers() {
	const earshot, fastest = 20, 30
	s.walkers = s.walkers[:0]
	for e := range s.kernel.Moved() {
		if e.Object.NPC == nil {
			continue
		}
		if at := positionOf(e); at.Sub(s.kernel.Traveler.Position).Len() < earshot {
			travel, _ := e.Motion(collider.Apply(e.OffsetBefore(), e.Matrix.Col(3).Vec3()))
			if speed := collider.Ground(travel).Len() / kernel.Dt; speed < fastest {
				s.walkers = append(s.walkers, walker{e, speed})
			}
		}
	}
	slices.SortFunc(s.walkers, func(a, b walker) int { return kernel.CompareEntities(a.entity, b.entity) })
}
