// Package survey keeps a navigation mesh for the viewport to show, in a simulation worker of its own.
package survey

import (
	"errors"
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// Radius is how many metres round a point a survey covers.
const Radius = 32

// Question is a part of a place.
type Question struct {
	World *world.World
	// Folder holds the world's files, and Products is what its generators have made.
	Folder   string
	Products product.Set
	Place    string
	Around   mgl64.Vec3
}

// SameDocument reports whether two questions differ only in where they look.
func (q Question) SameDocument(other Question) bool {
	return q.World == other.World && q.Place == other.Place && maps.Equal(q.Products, other.Products)
}

// Surveyor answers questions one at a time, and skips those that a later one has overtaken.
type Surveyor struct {
	questions chan Question
	closing   chan struct{}
	closed    chan struct{}

	process *worker.Process[simproto.Request]
	replies chan simproto.Reply
	// sent is the question whose document the worker holds.
	sent Question
}

// Start returns a surveyor that gives its answers on a goroutine of its own. It must be closed.
func Start(answer func(Question, state.Survey, error)) *Surveyor {
	s := &Surveyor{questions: make(chan Question, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go func() {
		defer close(s.closed)
		defer s.stop()
		for {
			select {
			case question := <-s.questions:
				if survey, err := s.survey(question); !errors.Is(err, errClosed) {
					answer(question, survey, err)
				}
			case <-s.closing:
				return
			}
		}
	}()
	return s
}

// Ask replaces the question that is waiting, if one is. Call it from one goroutine.
func (s *Surveyor) Ask(question Question) {
	select {
	case <-s.questions:
	default:
	}
	s.questions <- question
}

// Close ends the worker, in the middle of an answer if need be.
func (s *Surveyor) Close() {
	close(s.closing)
	<-s.closed
}

var errClosed = errors.New("the surveyor is closed")

func (s *Surveyor) start(folder string) (err error) {
	// A worker answers one question, and then may exit.
	replies := make(chan simproto.Reply, 2)
	s.process, err = worker.Start[simproto.Request](worker.Spec{Kind: worker.Simulation, Files: true}, worker.Handler[simproto.Reply]{
		Report: func(reply simproto.Reply) { replies <- reply },
		Exit: func(cause error) {
			replies <- simproto.Reply{Done: &simproto.Done{Error: errors.Join(errors.New("the simulation ended"), cause).Error()}}
		},
	})
	if s.replies = replies; err == nil {
		s.process.Share(folder, loader.Dir(folder))
	}
	return err
}

func (s *Surveyor) stop() {
	if s.process != nil {
		s.process.Kill()
		<-s.process.Done()
	}
	s.process, s.sent = nil, Question{}
}

func (s *Surveyor) survey(q Question) (state.Survey, error) {
	if s.process == nil || q.Folder != s.sent.Folder {
		s.stop()
		if err := s.start(q.Folder); err != nil {
			return state.Survey{}, err
		}
	}
	request := &simproto.Survey{Place: q.Place, Around: q.Around, Radius: Radius}
	if !q.SameDocument(s.sent) {
		document, err := world.Marshal(q.World)
		if err != nil {
			return state.Survey{}, err
		}
		request.Document = &simproto.Document{World: document, Folder: q.Folder, Products: q.Products.Since(nil)}
	}
	s.sent = q
	s.process.Send(simproto.Request{Survey: request})
	select {
	case reply := <-s.replies:
		if reply.Surveyed != nil {
			return *reply.Surveyed, nil
		}
		s.stop()
		return state.Survey{}, errors.New(reply.Done.Error)
	case <-s.closing:
		return state.Survey{}, errClosed
	}
}
