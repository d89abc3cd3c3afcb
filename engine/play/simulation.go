package play

import (
	"errors"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// simulation is one simulation worker and the requests that it has yet to answer. A continuation runs
// only while the worker is current, which is what fences a retired generation.
type simulation struct {
	*child.Child[simproto.Request]
	loop     *loop.Loop
	marker   simproto.CallMarker
	requests uint64
	awaited  map[uint64]func(*simproto.Done)
	watched  bool
	handle   func(simproto.Reply)
	// worldBytes is the size of the world that the worker was started on, and editBytes of the largest edit since.
	worldBytes, editBytes int
	// objects counts those of that world's largest place, after expansion.
	objects int
}

// ask sends a request that is answered by Done.
func (s *simulation) ask(request func(id uint64) simproto.Request, then func(*simproto.Done)) {
	s.requests++
	s.awaited[s.requests] = then
	s.Send(request(s.requests))
}

func (s *simulation) done(answer *simproto.Done) {
	if then := s.awaited[answer.ID]; then != nil {
		delete(s.awaited, answer.ID)
		then(answer)
	}
}

func refusal(answer *simproto.Done) error {
	if answer.Missing != nil {
		return answer.Missing
	}
	if answer.Error == "" {
		return nil
	}
	return errors.New(answer.Error)
}

// offLoop runs slow work in the background, then continues on the loop if the worker is still wanted.
func (s *simulation) offLoop(work, then func()) {
	s.loop.Go(func() {
		work()
		s.loop.Post(func() {
			if !s.Retired() && s.awaited != nil {
				then()
			}
		})
	})
}

// start replaces whatever the worker is simulating.
func (s *simulation) start(r *revision, start simproto.Start, then func(*simproto.Done, error)) {
	var err error
	start.Document.Folder, start.Document.Scripts = r.folder, r.scripts
	start.Document.Products = r.products.Since(nil)
	s.Share(r.folder, loader.Dir(r.folder))
	s.offLoop(func() { start.Document.World, err = world.Marshal(r.world) }, func() {
		if err != nil {
			then(nil, err)
			return
		}
		s.worldBytes, s.editBytes = len(start.Document.World), 0
		s.ask(func(id uint64) simproto.Request {
			start.ID = id
			return simproto.Request{Start: &start}
		}, func(answer *simproto.Done) { then(answer, refusal(answer)) })
	})
}

// adopt switches from the revision that the worker holds to the next. Sending runs just before the request goes out.
func (s *simulation) adopt(from, to *revision, sending func(), then func(*simproto.Done, error)) {
	var request *simproto.Adopt
	var err error
	s.Share(to.folder, loader.Dir(to.folder))
	s.offLoop(func() { request, err = adoptRequest(from, to) }, func() {
		if err != nil {
			then(nil, err)
			return
		}
		sending()
		s.editBytes = max(s.editBytes, len(request.Patch)+len(request.Document.World))
		s.ask(func(id uint64) simproto.Request {
			request.ID = id
			return simproto.Request{Adopt: request}
		}, func(answer *simproto.Done) { then(answer, refusal(answer)) })
	})
}

// adoptRequest holds only what changed. A patch has each change as it was and as it became, so one between two
// large worlds can be past what may be read; the new world is then sent whole.
func adoptRequest(from, to *revision) (request *simproto.Adopt, err error) {
	request = &simproto.Adopt{
		Document: simproto.Document{Folder: to.folder, Scripts: changedScripts(from.scripts, to.scripts), Products: to.products.Since(from.products)},
		Forget:   slices.Clone(to.reloads[min(len(from.reloads), len(to.reloads)):]),
	}
	if request.Patch, err = edit.Between(from.world, to.world).Marshal(); err != nil || len(request.Patch) > jsonfile.MaxBytes {
		request.Patch = nil
		request.Document.World, err = world.Marshal(to.world)
	}
	return request, err
}

func (s *simulation) run(run simproto.Run, then func(*simproto.Done)) {
	s.ask(func(id uint64) simproto.Request {
		run.ID = id
		return simproto.Request{Run: &run}
	}, then)
}

func (s *simulation) pause(then func(*simproto.Done)) {
	s.ask(func(id uint64) simproto.Request { return simproto.Request{Pause: &simproto.Pause{ID: id}} }, then)
}

// replay takes a simulation that was restored from a checkpoint to the end of its log: the same input,
// with each later revision adopted at the tick it was adopted at before.
func (s *simulation) replay(log runLog, from *keptCheckpoint, then func(error)) {
	s.Send(simproto.Request{InputLog: &simproto.InputLog{Entries: log.inputs, Until: log.last}})
	var proceed func(at state.Tick, revision int)
	proceed = func(at state.Tick, revision int) {
		stop, revised := log.last, revision+1 < len(log.adoptions)
		if revised {
			stop = log.adoptions[revision+1].tick
		}
		switch {
		case at < stop:
			s.run(simproto.Run{Until: stop, Fast: true}, func(answer *simproto.Done) {
				if err := refusal(answer); err != nil {
					then(err)
					return
				}
				proceed(answer.Status.Tick, revision)
			})
		case revised:
			s.adopt(log.adoptions[revision].revision, log.adoptions[revision+1].revision, func() {}, func(_ *simproto.Done, err error) {
				if err != nil {
					then(err)
					return
				}
				proceed(at, revision+1)
			})
		default:
			then(nil)
		}
	}
	proceed(state.Tick(from.Tick), from.Source)
}
