package play

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

const (
	maxGhostSteps = 2048
	// ghostLift keeps the line clear of the ground, and a longer step than maxGhostStride is a respawn.
	ghostLift      = 0.06
	maxGhostStride = 3
)

var ghostColor = presentation.RGB{0.35, 0.85, 1}

// ghost is the path of an earlier run.
type ghost struct {
	path    []world.Vec3
	byPlace map[string][]presentation.Line
}

func newGhost(path []pathPoint) ghost {
	g := ghost{byPlace: map[string][]presentation.Line{}}
	stride := len(path)/maxGhostSteps + 1
	lifted := func(step pathPoint) presentation.Vec3 {
		return presentation.Vec3{step.position[0], step.position[1] + ghostLift, step.position[2]}
	}
	for i := 0; i < len(path); i += stride {
		from, to := path[max(i-stride, 0)], path[i]
		g.path = append(g.path, to.position)
		length := mgl64.Vec3(to.position).Sub(mgl64.Vec3(from.position)).Len()
		if from.place == to.place && length > 0 && length < maxGhostStride*float64(stride) {
			g.byPlace[to.place] = append(g.byPlace[to.place], presentation.Line{From: lifted(from), To: lifted(to), Color: ghostColor})
		}
	}
	return g
}

// GhostPath is the path of the run whose input is being replayed.
func (p *Supervisor) GhostPath() []world.Vec3 { return p.ghost.path }

// GhostLines is the part of that path to draw in a scene.
func (p *Supervisor) GhostLines(scene *presentation.Scene) []presentation.Line {
	return p.ghost.byPlace[scene.Environment().Place]
}
