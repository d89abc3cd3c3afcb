package simworker

import (
	"fmt"
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// longestPreparation bounds the reading of a document, which the watchdog does not see.
const longestPreparation = 45 * time.Second

// prepare reads a document beside the tick loop, so that a large world is not mistaken for a stall.
// What work returns is then run on the loop.
func (l *loop) prepare(id uint64, work func() (finish func(), err error)) {
	// Whichever of the work and its deadline comes second finds nobody listening.
	prepared := make(chan func(), 2)
	l.prepared = prepared
	deadline := time.AfterFunc(longestPreparation, func() {
		prepared <- func() { l.refuse(id, fmt.Errorf("the world took more than %s to load", longestPreparation)) }
	})
	go func() {
		defer deadline.Stop()
		finish, err := work()
		if err != nil {
			finish = func() { l.refuse(id, err) }
		}
		prepared <- finish
	}()
}

func (l *loop) finishPreparing(finish func()) {
	deferred := l.deferred
	l.prepared, l.deferred = nil, nil
	finish()
	for _, request := range deferred {
		l.handle(request)
	}
}

func (l *loop) library(folder string) *loader.Library {
	return loader.NewThrough(folder, l.folders(folder))
}

// load reads a world and every asset in it, so that no later tick waits for a file.
func load(document simproto.Document, assets *loader.Library) (*kernel.Content, error) {
	assets.SetTextures(document.Products.Put)
	content, err := kernel.Load(document.World, sources{assets, document.Scripts, document.Products.Put})
	if err == nil {
		loadImages(content.World, assets)
		err = bodies.Prepare(content, nil)
	}
	return content, err
}

// edited is load for an edit of the content being played.
func edited(old *kernel.Content, adopt *simproto.Adopt, assets sources) (*kernel.Content, error) {
	next, err := editedWorld(old.World, adopt)
	if err != nil {
		return nil, err
	}
	loadImages(next, assets.Library)
	content, err := old.Edited(next, assets)
	if err != nil {
		return nil, err
	}
	return content, bodies.Prepare(content, old)
}

func editedWorld(old *world.World, adopt *simproto.Adopt) (*world.World, error) {
	if len(adopt.Patch) == 0 {
		next, problems := world.Parse("world", adopt.Document.World)
		return next, problems.Err()
	}
	patch, err := edit.ParsePatch(adopt.Patch)
	if err != nil {
		return nil, err
	}
	next, err := patch.Op()(old)
	if err != nil {
		return nil, err
	}
	return next, world.ValidateChange(old, next).Err()
}

// loadImages leaves a file that fails to stand as a placeholder; the engine tells the user about it.
func loadImages(w *world.World, assets *loader.Library) {
	for _, path := range w.Assets() {
		if loader.IsImage(string(path)) {
			_, _ = assets.Image(string(path))
		}
	}
}

func (l *loop) start(start *simproto.Start) {
	if l.marker == nil {
		shared, err := worker.SharedMemory(simproto.CallMarkerBytes)
		if err != nil {
			l.refuse(start.ID, err)
			return
		}
		l.marker = shared.Bytes
	}
	l.prepare(start.ID, func() (func(), error) {
		assets := l.library(start.Document.Folder)
		content, err := load(start.Document, assets)
		if err != nil {
			return nil, err
		}
		sim, warning, err := begin(content, start)
		if err != nil {
			return nil, err
		}
		if len(start.Checkpoint) == 0 {
			if err := sim.SetStorage(start.Storage); err != nil {
				sim.Close()
				return nil, err
			}
		}
		if sim.ClearInput(); start.Rollback {
			sim.Interrupt()
		}
		sim.SetPaused(true)
		sim.SetParks(start.Parks)
		sim.ObserveScripts(l.marker)
		next := &play{sim, newPresenter(sim, assets, start, l.send), start.Document.Scripts}
		if _, err := next.sample(); err != nil {
			sim.Close()
			return nil, err
		}
		return func() { l.replace(next, start, warning) }, nil
	})
}

func begin(content *kernel.Content, start *simproto.Start) (s *simulation.Simulation, warning string, err error) {
	switch {
	case len(start.Checkpoint) > 0:
		return simulation.Restore(content, start.Checkpoint)
	case len(start.Journey) > 0:
		return simulation.Resume(content, start.Journey)
	}
	from := simulation.Start{Place: start.Place}
	if start.Spawn != nil {
		from.Spawn = &world.Spawn{Position: start.Spawn.Position, Yaw: start.Spawn.Yaw}
	}
	s, err = simulation.New(content, from)
	return s, "", err
}

func (l *loop) replace(next *play, start *simproto.Start, warning string) {
	if l.play != nil {
		l.play.channel.Close()
		l.endRun()
		l.play.Close()
	}
	l.play, l.inputs = next, simproto.InputLog{}
	l.answer(start.ID, warning)
	if !start.Quiet {
		l.show()
	}
}

func (l *loop) adopt(adopt *simproto.Adopt) {
	if l.stallInAdopt {
		worker.Stall()
	}
	assets, forgotten := l.play.assets, []string(nil)
	if assets.Folder() != adopt.Document.Folder {
		assets = l.library(adopt.Document.Folder)
	}
	for _, file := range adopt.Forget {
		forgotten = append(append(forgotten, file), assets.Forget(file)...)
	}
	old, scripts := l.play.Content(), withChanges(l.play.scripts, adopt.Document.Scripts)
	l.prepare(adopt.ID, func() (func(), error) {
		content, err := edited(old, adopt, sources{assets, scripts, old.Products.With(adopt.Document.Products)})
		return func() {
			assets.SetTextures(content.Products)
			err := l.play.check(content.Expanded.World, assets, forgotten)
			if err == nil {
				err = l.play.Adopt(content)
			}
			if err != nil {
				l.refuse(adopt.ID, err)
				return
			}
			l.play.scripts = scripts
			l.answer(adopt.ID, "")
			l.show()
		}, err
	})
}
