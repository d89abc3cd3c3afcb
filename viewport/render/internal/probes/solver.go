// Package probes works out a scene's indirect light on the CPU, in the background.
//
// Probes stand on three nested lattices around the eye, wherever there are surfaces. Each traces rays for the sky,
// glowing surfaces and the first bounce of the sun and lamps; further bounces pass from probe to probe. A cell that a
// wall cuts is split by the wall's plane, and each side interpolates only its own probes.
//
// The settled result depends on the scene, the focus and the quality alone, and not on the edits that led there.
package probes

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

// Assets finds the files that scenes name.
type Assets interface {
	Model(path string) (model *mesh.Model, hash string, err error)
	Image(path string) (*mesh.Image, error)
}

// Quality sets the cost of a solution.
type Quality struct {
	// Spacing is the metres between the probes of the finest lattice.
	Spacing float32
	// Rays is how many a probe traces beside a surface indoors. It is a power of two.
	Rays int
}

// Goal is what a solution is wanted for.
type Goal struct {
	Scene    *presentation.Scene
	Focus    mgl64.Vec3
	Daylight sky.Daylight
	Quality  Quality
}

// setting is the part of a request, other than the objects, that the result depends on.
type setting struct {
	place    string
	terrain  *presentation.Terrain
	daylight sky.Daylight
	quality  Quality
	// focus is in cells of the finest lattice, and moves in steps of windowStep.
	focus index3
}

type request struct {
	setting
	scene *presentation.Scene
	// held replaces the objects that keep changing. A nil one is left out.
	held   map[string]*presentation.Object
	serial int
}

// Solver keeps the indirect light of one changing scene. Its methods are for one goroutine.
type Solver struct {
	changed func()
	tracker tracker
	setting setting
	wake    *time.Timer

	baker   baker
	workers sync.WaitGroup
	// asked is the serial of the newest request.
	asked  atomic.Int64
	closed atomic.Bool

	mu      sync.Mutex
	pending *request
	running bool
	volume  *Volume
	// solved is the serial of the last request that volume answers in full.
	solved int
}

// NewSolver returns a solver that calls changed, from any goroutine, when Follow may have something new to say.
func NewSolver(assets Assets, changed func()) *Solver {
	s := &Solver{changed: changed}
	s.baker.surfaces.assets = assets
	return s
}

// Follow sets the goal, and returns the newest light at once, or nil. Settled means that no better will come.
func (s *Solver) Follow(goal Goal, now time.Time) (volume *Volume, settled bool) {
	environment := goal.Scene.Environment()
	next := setting{place: environment.Place, terrain: environment.Terrain, daylight: goal.Daylight, quality: goal.Quality}
	for axis, metres := range goal.Focus {
		next.focus[axis] = int(math.Round(metres/float64(goal.Quality.Spacing)/windowStep)) * windowStep
	}
	changed, rest := s.tracker.follow(goal.Scene, now)
	if s.wake != nil {
		s.wake.Stop()
	}
	if rest > 0 {
		s.wake = time.AfterFunc(rest, s.changed)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if changed || next != s.setting {
		s.setting = next
		s.pending = &request{setting: next, scene: goal.Scene, held: s.tracker.held(), serial: int(s.asked.Add(1))}
		if !s.running {
			s.running = true
			s.workers.Go(s.work)
		}
	}
	if s.volume != nil && s.volume.place != next.place {
		s.volume = nil
	}
	return s.volume, rest == 0 && s.solved == int(s.asked.Load())
}

// Moving visits the objects that are left out because they move.
func (s *Solver) Moving(yield func(id string) bool) {
	for id, h := range s.tracker.recent {
		if h.restless && h.held == nil && !yield(id) {
			return
		}
	}
}

func (s *Solver) work() {
	for r := s.take(); r != nil; r = s.take() {
		superseded := func() bool { return s.closed.Load() || int(s.asked.Load()) != r.serial }
		if !s.baker.adopt(r) && s.baker.complete {
			s.publish(s.baker.volume, r)
			continue
		}
		// What an edit touches is shown first. That step is not given up, so that a stream of edits shows too.
		if volume := s.baker.solve(outdated, s.closed.Load); volume != nil {
			s.publish(volume, r)
		}
		if !s.baker.complete && !superseded() {
			if volume := s.baker.solve(doubtful, superseded); volume != nil {
				s.publish(volume, r)
			}
		}
	}
}

func (s *Solver) take() *request {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.pending
	if s.closed.Load() {
		r = nil
	}
	s.pending, s.running = nil, r != nil
	return r
}

func (s *Solver) publish(volume *Volume, r *request) {
	s.mu.Lock()
	if s.volume = volume; s.baker.complete {
		s.solved = r.serial
	}
	s.mu.Unlock()
	s.changed()
}

// Close stops the work and waits for it.
func (s *Solver) Close() {
	if s.wake != nil {
		s.wake.Stop()
	}
	s.closed.Store(true)
	s.workers.Wait()
}
