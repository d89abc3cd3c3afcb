package engine

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// ErrNoRun refuses what needs a run to have been played.
var ErrNoRun = errors.New("nothing has been played yet")

// Rewind brings the simulation to any tick of the run, and pauses. The later ticks stay within reach until
// play goes on from there. Requests that outrun the simulation are merged.
func (e *Engine) Rewind(tick uint64) error {
	return e.call(func() error {
		p := e.player
		switch whole := p.wholeLog(); {
		case !p.phase.live():
			return ErrNotPlaying
		case p.options.Room != nil:
			return errors.New("a shared room cannot be rewound")
		case tick < uint64(whole.first) || tick > uint64(whole.last):
			return fmt.Errorf("tick %d is outside the run, which is from %d to %d", tick, whole.first, whole.last)
		case len(whole.points) == 0 || tick < whole.points[0].Tick:
			return errors.New("there is no checkpoint to rewind from")
		}
		p.rewindTo = new(state.Tick(tick))
		p.aim(nil)
		return nil
	})
}

// wholeLog is the log with the ticks that have been rewound over.
func (p *player) wholeLog() *runLog {
	if p.future != nil {
		return p.future
	}
	return &p.log
}

func (p *player) rewind() {
	whole, began := *p.wholeLog(), p.now()
	p.future, p.log = &whole, whole.until(min(*p.rewindTo, whole.last))
	p.tick, p.rewindTo, p.script, p.held, p.events = p.log.last, nil, nil, state.Input{}, nil
	from := p.log.points[len(p.log.points)-1]
	if err := p.keeper.Offer(from); err != nil {
		p.fail(err)
		return
	}
	p.sim.Send(simproto.Request{Traps: new(simproto.Traps)})
	p.restore(&from, false, func() {
		p.sim.replay(p.log, &from, func(err error) {
			if err != nil {
				p.fail(err)
				return
			}
			p.present(func() {
				p.resume(p.phase)
				if p.rewindTo == nil {
					p.note(RewindEvent, p.now().Sub(began), "Rewound")
				}
			})
		})
	})
}

// ReplayInput starts a new run of the world as it is now, with the input of the current or last one.
// It pauses where that input ends, and draws the old path as a ghost.
func (e *Engine) ReplayInput() error {
	return e.call(func() error {
		p := e.player
		old := *p.wholeLog()
		if old.last == old.first {
			return ErrNoRun
		}
		options := PlayOptions{
			Place: p.options.Place, Spawn: p.options.Spawn, Resume: p.options.Resume,
			Script: &Script{Inputs: old.inputs, Until: old.last},
		}
		if err := e.startPlay(options); err != nil {
			return err
		}
		p.ghost = newGhost(old.path)
		return nil
	})
}

// ClearGhost removes the old path.
func (e *Engine) ClearGhost() {
	e.do(func() {
		e.player.ghost = ghost{}
		e.mark(QAChanged)
	})
}

const (
	maxGhostSteps = 2048
	// ghostLift keeps the line clear of the ground, and a longer stride than ghostLeap a tick is a respawn.
	ghostLift = 0.06
	ghostLeap = 3
)

var ghostColor = presentation.RGB{0.35, 0.85, 1}

// ghost is the path of an earlier run.
type ghost struct {
	path    []world.Vec3
	byPlace map[string][]presentation.Line
}

func newGhost(path []footstep) ghost {
	g := ghost{byPlace: map[string][]presentation.Line{}}
	stride := len(path)/maxGhostSteps + 1
	lifted := func(step footstep) presentation.Vec3 {
		return presentation.Vec3{step.position[0], step.position[1] + ghostLift, step.position[2]}
	}
	for i := 0; i < len(path); i += stride {
		from, to := path[max(i-stride, 0)], path[i]
		g.path = append(g.path, to.position)
		length := mgl64.Vec3(to.position).Sub(mgl64.Vec3(from.position)).Len()
		if from.place == to.place && length > 0 && length < ghostLeap*float64(stride) {
			g.byPlace[to.place] = append(g.byPlace[to.place], presentation.Line{From: lifted(from), To: lifted(to), Color: ghostColor})
		}
	}
	return g
}

func (g ghost) lines(scene *presentation.Scene) []presentation.Line {
	return g.byPlace[scene.Environment().Place]
}
