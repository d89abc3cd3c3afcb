package rig

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// Movement is what a character is doing. Speeds are in the model's own units a second.
type Movement struct {
	Speed float64
	// Lead is a speed that it is known to be about to have, which it winds up for.
	Lead                     float64
	Airborne, Rising, Seated bool
}

// Gait is how a character has lately moved. It is zero for one that stands still.
type Gait struct {
	// Cycles counts strides, and Speed follows the character's own, a little late.
	Cycles float64 `json:"cycles,omitzero"`
	Speed  float64 `json:"speed,omitzero"`
	// Air, Fall and Seat are weights, and AirTime is the seconds since it left the ground.
	Air     float64 `json:"air,omitzero"`
	Fall    float64 `json:"fall,omitzero"`
	Seat    float64 `json:"seat,omitzero"`
	AirTime float64 `json:"airTime,omitzero"`
}

// Locomotion is a rig with a clip for each way of moving.
type Locomotion struct {
	*Rig
	Gaits Gaits
}

// The seconds that changes of gait take.
const (
	speedTime = 0.1
	airTime   = 0.14
	fallTime  = 0.35
	seatTime  = 0.15
)

func approach(value, goal, step float64) float64 { return mgl64.Clamp(goal, value-step, value+step) }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// Advance returns a gait some seconds later. The stride goes by the ground covered, so that feet do not slide.
func (l Locomotion) Advance(g Gait, m Movement, seconds float64) Gait {
	if m.Seated {
		m = Movement{Seated: true}
	}
	wanted, still := max(m.Speed, m.Lead), l.Box().Size()[1]/50
	if g.Speed += (wanted - g.Speed) * seconds / (speedTime + seconds); max(g.Speed, wanted) <= still {
		g.Speed, g.Cycles = 0, 0
	}
	if _, _, length := l.mix(g.Speed); length > 0 && !m.Airborne {
		g.Cycles += m.Speed * seconds / length
	}
	if m.Airborne && m.Rising && g.Fall > 0 {
		g.AirTime, g.Fall = 0, 0
	}
	if m.Airborne && !m.Rising {
		g.Fall = max(approach(g.Fall, 1, seconds/fallTime), oneIf(g.Air == 0))
	}
	g.Air, g.AirTime = approach(g.Air, oneIf(m.Airborne), seconds/airTime), g.AirTime+seconds
	if g.Air == 0 {
		g.AirTime, g.Fall = 0, 0
	}
	g.Seat = approach(g.Seat, oneIf(m.Seated), seconds/seatTime)
	return g
}

// steps returns the walk and the run. Either stands in for the other.
func (l Locomotion) steps() (walk, run int) {
	walk, run = l.Gaits[Walk], l.Gaits[Run]
	if !l.Has(walk) {
		walk = run
	}
	if !l.Has(run) {
		run = walk
	}
	return walk, run
}

// pace is a clip's speed. One whose feet cannot be measured is taken to cover some heights a second.
func (l Locomotion) pace(clip int, heights float64) float64 {
	if speed := l.Speed(clip); speed > 0 {
		return speed
	}
	return heights * l.Box().Size()[1]
}

// mix returns the weights of the walk and the run at a speed, and the ground that they then cover in a cycle.
func (l Locomotion) mix(speed float64) (walking, running, length float64) {
	walk, run := l.steps()
	slow, fast := l.pace(walk, 0.9), l.pace(run, 2.6)
	if !l.Has(walk) || slow <= 0 {
		return 0, 0, 0
	}
	// Below its own speed a walk takes steps that are both shorter and slower.
	walking = math.Sqrt(min(speed/slow, 1))
	if run != walk {
		gap := max(fast-slow, slow)
		share := mgl64.Clamp(((speed-slow)/gap-0.15)/0.5, 0, 1)
		running = share * share * (3 - 2*share)
	}
	return walking, running, walking*(1-running)*slow*l.Duration(walk) + running*fast*l.Duration(run)
}

// Layers returns the pose of a gait, whose idle is some seconds in. The first layer covers all that might lie below it.
func (l Locomotion) Layers(g Gait, idle float64) []mesh.ClipLayer {
	layers := append(make([]mesh.ClipLayer, 0, 3), mesh.ClipLayer{Clip: l.Gaits[Idle], Time: idle, Weight: 1, Loop: true, Root: mesh.InPlace})
	if !l.Has(l.Gaits[Idle]) {
		layers[0].Time = 0
	}
	add := func(layer mesh.ClipLayer) {
		if l.Has(layer.Clip) {
			layers = Over(layers, layer)
		}
	}
	walk, run := l.steps()
	walking, running, _ := l.mix(g.Speed)
	for i, clip := range [2]int{walk, run} {
		if weight := [2]float64{walking, running}[i]; weight > 0 {
			// A first step begins with the feet side by side.
			cycles := g.Cycles + 0.25 + l.clips[clip].stride().phase
			add(mesh.ClipLayer{Clip: clip, Time: cycles * l.Duration(clip), Weight: weight, Loop: true, Root: mesh.InPlace})
		}
	}
	jump, fall := g.Air, g.Air
	if l.Has(l.Gaits[Jump]) && l.Has(l.Gaits[Fall]) && g.Air > 0 {
		// These leave the layers below with 1 - Air between them.
		fall = g.Air * g.Fall
		jump = (g.Air - fall) / max(1-fall, 1e-9)
	}
	add(mesh.ClipLayer{Clip: l.Gaits[Jump], Time: g.AirTime, Weight: jump, Root: mesh.Pinned})
	add(mesh.ClipLayer{Clip: l.Gaits[Fall], Time: g.AirTime, Weight: fall, Loop: true, Root: mesh.Pinned})
	add(mesh.ClipLayer{Clip: l.Gaits[Sit], Time: idle, Weight: g.Seat, Loop: true, Root: mesh.InPlace})
	return layers
}

// Over appends layers to a list that it may change, and drops those that then have no effect.
func Over(layers []mesh.ClipLayer, more ...mesh.ClipLayer) []mesh.ClipLayer {
	for _, layer := range more {
		if layer.Weight >= 1 && layer.Mask == 0 {
			layers = layers[:0]
		}
		if layer.Weight > 0 {
			layers = append(layers, layer)
		}
	}
	return slices.Delete(layers, 0, max(len(layers)-mesh.MaxClipLayers, 0))
}
