package engine

import (
	"errors"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

// ErrNoWorld refuses what needs an open world.
var ErrNoWorld = errors.New("no world is open")

// source is where an open world came from.
type source struct {
	// file is nil for a world that was opened to be played only.
	file         *store.Document
	path, folder string
	warnings     diag.Problems
}

// staging is a world's assets and the scene made from them.
type staging struct {
	library   *loader.Library
	projector *projection.Projector
	scene     *presentation.Scene
	// undrawable says why scene is not that of the world as it stands.
	undrawable error
}

// workspace is the world being edited: its history, its preview and its scene.
type workspace struct {
	*board
	source
	staging
	serial    uint64
	history   *edit.History
	preview   *world.World
	place     string
	routeTime float64
	conflict  *store.Outside
	loading   *Progress
	// reloads lists every asset that has changed on disk since the world was opened, in order.
	reloads      []string
	sceneTrouble diag.Problems
	closed       bool
}

func (w *workspace) shown() *world.World {
	if w.preview != nil || w.history == nil {
		return w.preview
	}
	return w.history.World()
}

func (w *workspace) describe() Document {
	document := Document{Serial: w.serial, Loading: w.loading}
	if w.history == nil {
		return document
	}
	labels, done := w.history.Labels(), w.history.Done()
	document.World, document.Shown = w.history.World(), w.shown()
	document.Path, document.Folder, document.Conflict = w.path, w.folder, w.conflict != nil
	document.Undo, document.Redo = labels[:done:done], slices.Clone(labels[done:])
	slices.Reverse(document.Redo)
	if w.file != nil {
		document.Dirty, document.OpenElsewhere = w.file.Dirty(document.World), w.file.OpenElsewhere()
	}
	return document
}

func (w *workspace) problems() diag.Problems { return slices.Concat(w.warnings, w.sceneTrouble) }

// revise moves the history on, as an edit, an undo or a redo does. It ends any preview.
func (w *workspace) revise(step func(*edit.History) (*edit.History, error)) error {
	if w.history == nil {
		return ErrNoWorld
	}
	next, err := step(w.history)
	if err != nil {
		next = w.history
	}
	w.show(next, nil)
	return err
}

// apply refuses, besides an invalid world, one that can no longer be drawn.
func (w *workspace) apply(transaction edit.Transaction) error {
	return w.revise(func(history *edit.History) (*edit.History, error) {
		next, err := history.Apply(transaction)
		if err != nil {
			return nil, err
		}
		return next, w.admit(next.World())
	})
}

func (w *workspace) admit(candidate *world.World) error {
	if w.undrawable != nil || candidate.Place(w.place) == nil {
		return nil
	}
	_, err := w.projector.Project(projection.Input{World: candidate, Place: w.place, Time: w.routeTime})
	return err
}

func (w *workspace) show(history *edit.History, preview *world.World) {
	before := w.shown()
	if history != w.history {
		w.mark(WorldChanged | FileChanged)
		if w.file != nil {
			w.file.Autosave(history)
		}
	}
	w.history, w.preview = history, preview
	if w.shown() != before {
		w.mark(WorldChanged)
	}
	if w.shown().Place(w.place) == nil {
		w.place = successor(before, w.shown(), w.place)
		w.mark(PlaceChanged)
	}
	w.project()
}

// successor picks the place to edit when one has gone: the same one if it was renamed, else the start.
func successor(before, after *world.World, id string) string {
	i := slices.Index(before.Places, before.Place(id))
	if i >= 0 && len(after.Places) == len(before.Places) {
		return after.Places[i].ID
	}
	return after.StartPlace().ID
}

func (w *workspace) project() {
	scene, err := w.projector.Project(projection.Input{World: w.shown(), Place: w.place, Time: w.routeTime})
	if w.undrawable = err; err == nil {
		w.scene = scene
	}
	if trouble := slices.Concat(diag.From(err), w.projector.Problems()); !slices.Equal(trouble, w.sceneTrouble) {
		w.sceneTrouble = trouble
		w.mark(ProblemsChanged)
	}
}

// Apply commits a transaction as one step of the history, and ends any preview. During Play it applies live.
func (e *Engine) Apply(transaction edit.Transaction) error {
	return e.call(func() error { return e.workspace.apply(transaction) })
}

// Preview shows a transaction on top of the committed world, in place of the last preview.
// A refused one leaves the last preview up.
func (e *Engine) Preview(transaction edit.Transaction) error {
	return e.call(func() error {
		w := e.workspace
		if w.history == nil {
			return ErrNoWorld
		}
		candidate, err := edit.Apply(w.history.World(), transaction)
		if err == nil {
			err = w.admit(candidate)
		}
		if err == nil {
			w.show(w.history, candidate)
		}
		return err
	})
}

// EndPreview shows the committed world again.
func (e *Engine) EndPreview() {
	e.do(func() {
		if w := e.workspace; w.preview != nil {
			w.show(w.history, nil)
		}
	})
}

// Undo takes back the latest step.
func (e *Engine) Undo() error { return e.revise((*edit.History).Undo) }

// Redo repeats the latest undone step.
func (e *Engine) Redo() error { return e.revise((*edit.History).Redo) }

// GoTo undoes or redoes until that many steps are done.
func (e *Engine) GoTo(done int) error {
	return e.revise(func(history *edit.History) (*edit.History, error) { return history.GoTo(done) })
}

// Revert takes back one earlier step alone, as a new step.
func (e *Engine) Revert(step int) error {
	return e.revise(func(history *edit.History) (*edit.History, error) { return history.Revert(step) })
}

func (e *Engine) revise(step func(*edit.History) (*edit.History, error)) error {
	return e.call(func() error { return e.workspace.revise(step) })
}

// ShowPlace changes the place being edited. An unknown ID changes nothing.
func (e *Engine) ShowPlace(id string) {
	e.do(func() {
		if w := e.workspace; w.history != nil && id != w.place && w.shown().Place(id) != nil {
			w.place = id
			w.mark(PlaceChanged)
			w.project()
		}
	})
}

// SetRouteTime poses routes and clips, while editing, as they are that many seconds into play.
func (e *Engine) SetRouteTime(seconds float64) {
	e.do(func() {
		if w := e.workspace; w.history != nil {
			w.routeTime = seconds
			w.project()
		}
	})
}
