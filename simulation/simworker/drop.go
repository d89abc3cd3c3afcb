package simworker

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/worker/simproto"
)

const (
	// longestDrop is a minute, and stillTicks the two seconds in which a prop at rest does not stir.
	longestDrop, stillTicks = 1800, 60
	// returnLeap is less than the height that a prop gains when it is put back after falling out of the world.
	returnLeap = 10
)

func (l *loop) drop(drop *simproto.Drop) {
	poses, err := l.letFall(drop)
	if err != nil {
		l.refuse(0, err)
		return
	}
	l.send(simproto.Reply{Dropped: &simproto.Dropped{Progress: 1, Poses: poses}})
}

func (l *loop) letFall(drop *simproto.Drop) ([]simproto.Pose, error) {
	content, err := load(drop.Document, l.library(drop.Document.Folder))
	if err != nil {
		return nil, err
	}
	sim, err := simulation.New(content, simulation.Start{Place: drop.Place})
	if err != nil {
		return nil, err
	}
	defer sim.Close()
	props := make([]fallingProp, len(drop.Props))
	for i, id := range drop.Props {
		props[i].Matrix, _ = sim.Pose(id)
	}
	for tick, moving := 1, len(props); moving > 0 && tick <= longestDrop && l.failure == nil; tick++ {
		if err := sim.Step(state.Input{}); err != nil {
			return nil, err
		}
		moving = 0
		for i, id := range drop.Props {
			if matrix, present := sim.Pose(id); present && props[i].follow(matrix, tick) {
				moving++
			}
		}
		if tick%10 == 0 {
			rested := 1 - float64(moving)/float64(len(props))
			l.send(simproto.Reply{Dropped: &simproto.Dropped{Progress: max(rested, float64(tick)/longestDrop)}})
		}
	}
	poses := make([]simproto.Pose, len(props))
	for i := range props {
		poses[i] = props[i].Pose
	}
	return poses, nil
}

type fallingProp struct {
	simproto.Pose
	// stirred is the last tick at which it had moved a millimetre, to mark.
	stirred int
	mark    mgl64.Mat4
}

// follow takes the prop's matrix after a tick, and reports whether it is still to be waited for.
func (p *fallingProp) follow(matrix mgl64.Mat4, tick int) bool {
	p.FellOut = p.FellOut || matrix.At(1, 3)-p.Matrix.At(1, 3) > returnLeap
	if p.Matrix = matrix; !matrix.ApproxFuncEqual(p.mark, func(a, b float64) bool { return mgl64.Abs(a-b) < 0.001 }) {
		p.stirred, p.mark = tick, matrix
	}
	p.Moving = tick-p.stirred < stillTicks
	return p.Moving && !p.FellOut
}
