// Package simworker is the main of the simulation worker. One goroutine ticks and answers every request,
// so a watchdog's probe is answered exactly as long as the simulation can run.
package simworker

import (
	"errors"
	"io/fs"
	"sync"
	"time"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/content/decoding"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
)

// Link is the worker's connection to the engine.
type Link = worker.Link[simproto.Request, simproto.Reply]

type loop struct {
	link *Link
	// folders opens a world's folder. LibraryErr says why a library did not load while the process could still look for it.
	folders    func(folder string) fs.FS
	libraryErr error
	// marker is nil until the first Start. A worker that only drops props is given none.
	marker simproto.CallMarker
	// failure is the first error that the worker cannot go on from.
	failure error

	// surveyed is the place of the last Survey.
	surveyed *simulation.Simulation
	// play is nil until a Start has succeeded.
	play *play
	run  *simproto.Run
	// due fires when the next tick is to be made, which in real time is at nextTick.
	due      *time.Timer
	nextTick time.Time
	inputs   simproto.InputLog
	traps    []simproto.Trap
	progress []simproto.Step
	sealing  sync.WaitGroup

	// While a document is read beside the loop, requests that depend on it wait in deferred.
	prepared     chan func()
	deferred     []simproto.Request
	stallInAdopt bool
}

// play is a simulation and the means of showing it.
type play struct {
	*simulation.Simulation
	*presenter
	scripts scriptfile.Set
}

// Main confines the process, then serves one engine until it hangs up.
func Main(link *Link) error {
	// A confined process can load no library. A world that needs none still plays.
	libraryErr := simulation.LoadLibraries()
	decoding.InProcess()
	folders, err := worker.Confine()
	if err != nil {
		return err
	}
	return serve(&loop{link: link, folders: folders, libraryErr: libraryErr})
}

func serve(l *loop) error {
	l.due = time.NewTimer(0)
	l.due.Stop()
	defer l.sealing.Wait()

	requests, hungUp, done := make(chan simproto.Request), make(chan error, 1), make(chan struct{})
	defer close(done)
	go func() { hungUp <- receive(l.link, requests, done) }()

	for l.failure == nil {
		select {
		case request := <-requests:
			l.handle(request)
		case finish := <-l.prepared:
			l.finishPreparing(finish)
		case <-l.due.C:
			l.advance()
		case l.failure = <-hungUp:
		}
	}
	return l.failure
}

func receive(link *Link, requests chan<- simproto.Request, done <-chan struct{}) error {
	for {
		request, err := link.Receive()
		if err != nil {
			return err
		}
		select {
		case requests <- request:
		case <-done:
			return nil
		}
	}
}

func (l *loop) check(err error) {
	if l.failure == nil {
		l.failure = err
	}
}

// send keeps the promise that Progress comes before anything that speaks of its ticks.
func (l *loop) send(reply simproto.Reply) {
	l.flush()
	l.check(l.link.Send(reply))
}

func (l *loop) flush() {
	if len(l.progress) > 0 {
		l.check(l.link.Send(simproto.Reply{Progress: &simproto.Progress{Steps: l.progress}}))
		l.progress = l.progress[:0]
	}
}

func (l *loop) handle(r simproto.Request) {
	switch {
	case r.Probe != nil:
		l.send(simproto.Reply{Alive: r.Probe})
	case l.prepared != nil && (len(l.deferred) > 0 || l.play == nil || (r.Ack == nil && r.Input == nil)):
		l.deferred = append(l.deferred, r)
	case r.Start != nil:
		l.start(r.Start)
	case r.Drop != nil:
		l.drop(r.Drop)
	case r.Survey != nil:
		l.survey(r.Survey)
	case r.Traps != nil:
		l.traps = r.Traps.Armed
		l.springTraps()
	case l.play == nil:
		l.refuseUnstarted(r)
	default:
		l.handleInPlay(r)
	}
}

func (l *loop) handleInPlay(r simproto.Request) {
	switch {
	case r.Adopt != nil:
		l.adopt(r.Adopt)
	case r.Input != nil:
		l.play.Accept(r.Input.Sequence, r.Input.Input)
	case r.InputLog != nil:
		l.inputs = *r.InputLog
	case r.Run != nil:
		l.beginRun(r.Run)
	case r.Pause != nil:
		l.endRun()
		l.play.ClearInput()
		l.answer(r.Pause.ID, "")
		l.show()
	case r.Capture != nil:
		l.capture(r.Capture.ID)
	case r.Ack != nil:
		l.check(l.play.acknowledge(*r.Ack))
	case r.Watch != nil:
		l.play.watch = r.Watch.IDs
		l.showIfStill()
	case r.Settle != nil:
		l.settle(r.Settle)
	case r.Remotes != nil:
		l.play.SetRemotes(r.Remotes.Travelers)
		if r.Remotes.Clock != 0 {
			l.play.SetClock(r.Remotes.Clock)
		}
		l.showIfStill()
	}
}

func (l *loop) settle(settle *simproto.Settle) {
	if settle.Join || !l.play.Shared() {
		l.play.Join(settle.Authority)
	} else {
		l.play.Settle(settle.Authority)
	}
	l.showIfStill()
}

var errUnstarted = errors.New("no simulation has been started")

func (l *loop) refuseUnstarted(r simproto.Request) {
	switch {
	case r.Adopt != nil:
		l.refuse(r.Adopt.ID, errUnstarted)
	case r.Run != nil:
		l.refuse(r.Run.ID, errUnstarted)
	case r.Pause != nil:
		l.refuse(r.Pause.ID, errUnstarted)
	case r.Capture != nil:
		l.send(simproto.Reply{Checkpoint: &simproto.Checkpoint{ID: r.Capture.ID, Error: errUnstarted.Error()}})
	}
}

func (l *loop) refuse(id uint64, why error) {
	if _, lacking := errors.AsType[*prereq.Error](why); lacking && l.libraryErr != nil {
		why = l.libraryErr
	}
	missing, _ := errors.AsType[*prereq.Error](why)
	l.send(simproto.Reply{Done: &simproto.Done{ID: id, Error: why.Error(), Missing: missing}})
}

func (l *loop) answer(id uint64, warning string) {
	digest, err := l.play.Digest()
	l.check(err)
	l.sealing.Wait()
	done := &simproto.Done{ID: id, Warning: warning, Status: l.play.status(), Digest: digest}
	for _, place := range l.play.sim.World().Places {
		done.Objects = max(done.Objects, place.Objects.Len())
	}
	l.send(simproto.Reply{Done: done})
}
