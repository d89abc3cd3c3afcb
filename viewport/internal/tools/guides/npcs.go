package guides

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

var (
	meshColor    = presentation.RGB{0.02, 0.22, 0.4}
	rimColor     = presentation.RGB{0.02, 0.75, 1}
	pathColor    = presentation.RGB{1, 1, 1}
	blockedColor = presentation.RGB{1, 0.04, 0.02}
	// offFloor keeps a line out of the floor that it lies on.
	offFloor = mgl64.Vec3{0, 0.06, 0}
)

// Survey adds a navigation mesh, and the paths of its patrols.
func (l *Lines) Survey(survey *state.Survey) {
	for _, npc := range survey.Patrols {
		l.Paths(npc.Paths)
	}
	for _, edge := range survey.Edges[:min(len(survey.Edges), mostLines)] {
		color := meshColor
		if edge.Wall {
			color = rimColor
		}
		l.add(color, offFloor.Add(edge.From), offFloor.Add(edge.To))
	}
}

// Paths adds an NPC's paths, and a dashed line from where each blocked one ends to its goal.
func (l *Lines) Paths(paths []state.Path) {
	lift := offFloor.Mul(3)
	for _, path := range paths {
		for i := 1; i < len(path.Points); i++ {
			l.add(pathColor, lift.Add(path.Points[i-1]), lift.Add(path.Points[i]))
		}
		if end := lift.Add(path.Points[len(path.Points)-1]); path.Blocked {
			way := lift.Add(path.Goal).Sub(end)
			l.curve(blockedColor, 15, true, func(share float64) mgl64.Vec3 { return end.Add(way.Mul(share)) })
			l.circle(blockedColor, end.Add(way), mgl64.Vec3{0.4, 0, 0}, mgl64.Vec3{0, 0, 0.4})
		}
	}
}

// Cone adds what an NPC can see, level with its eyes. It turns from yellow to red as awareness rises.
func (l *Lines) Cone(npc *world.NPC, feet mgl64.Vec3, yaw, awareness float64) {
	color := presentation.RGB{1, float32(0.7 * (1 - awareness)), 0.02}
	eye := feet.Add(mgl64.Vec3{0, world.HeadShare * npc.Height, 0})
	rim := func(share float64) mgl64.Vec3 {
		sin, cos := math.Sincos(mgl64.DegToRad(yaw + npc.VisionFov*(share-0.5)))
		return eye.Sub(mgl64.Vec3{sin, 0, cos}.Mul(npc.VisionRange))
	}
	l.curve(color, 32, false, rim)
	l.add(color, rim(0), eye, rim(1))
}
