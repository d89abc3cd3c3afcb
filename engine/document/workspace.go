package document

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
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
	// untrusted holds back the generators.
	untrusted bool
}

// projected is a world's assets and the scene made from them.
type projected struct {
	library   *loader.Library
	projector *projection.Projector
	scene     *presentation.Scene
	effective *world.Place
	// projectErr says why scene is not that of the world as it stands.
	projectErr error
}

// Workspace is the world being edited: its history, its preview and its scene. It is used on the loop only.
type Workspace struct {
	*shared.Shared
	source
	projected
	serial      uint64
	history     *edit.History
	preview     *world.World
	place       string
	routeTime   float64
	clipPreview projection.ClipPreview
	conflict    *store.Outside
	// lossNotice is what the user has been told of a file that is missing.
	lossNotice    string
	loading       *Progress
	reloads       []string
	retry         loop.Timer
	sceneProblems diag.Problems
	spawnCheck    loop.Timer
	spawnProblems diag.Problems
	published     *atomic.Pointer[State]
	closed        bool
	builds        *builds
	// closingFiles counts the earlier documents that still hold their files, one of which may be this one's.
	closingFiles int
}

// Ready returns nil if there is a world to edit or play, and otherwise why not.
func (w *Workspace) Ready() error {
	switch {
	case w.closed:
		return loop.ErrClosed
	case w.history == nil:
		return ErrNoWorld
	}
	return nil
}

// Place is the ID of the place being edited.
func (w *Workspace) Place() string { return w.place }

// Scene is that of the place being edited.
func (w *Workspace) Scene() *presentation.Scene { return w.scene }

// Effective is the expanded place that Scene draws, or nil if it is not that of the world as it is shown.
func (w *Workspace) Effective() *world.Place { return w.effective }

// Library holds the world's assets.
func (w *Workspace) Library() *loader.Library { return w.library }

// Path is the world's file, if it has one.
func (w *Workspace) Path() string { return w.path }

// Folder is where the world's assets are.
func (w *Workspace) Folder() string { return w.folder }

// Reloads lists every asset that has changed on disk since the world was opened, in order.
func (w *Workspace) Reloads() []string { return w.reloads }

// Previewing reports whether Shown includes a preview.
func (w *Workspace) Previewing() bool { return w.preview != nil }

// Saved reports whether the file holds exactly some version of the world.
func (w *Workspace) Saved(version *world.World) bool { return w.file != nil && !w.file.Dirty(version) }

// Shown is the world with any preview on top, or nil before one is opened.
func (w *Workspace) Shown() *world.World {
	if w.preview != nil || w.history == nil {
		return w.preview
	}
	return w.history.World()
}

// Publish returns the document's state, which the Controller gives from then on.
func (w *Workspace) Publish() State {
	described := w.describe()
	w.published.Store(&described)
	return described
}

func (w *Workspace) describe() State {
	described := State{Serial: w.serial, Loading: w.loading}
	if w.history == nil {
		return described
	}
	described.Building = w.Building()
	labels, done := w.history.Labels(), w.history.Done()
	described.World, described.Shown = w.history.World(), w.Shown()
	described.Path, described.Folder, described.Conflict = w.path, w.folder, w.conflict != nil
	described.Undo, described.Redo = labels[:done:done], slices.Clone(labels[done:])
	slices.Reverse(described.Redo)
	if w.file != nil {
		described.Dirty, described.OpenElsewhere = w.file.Dirty(described.World), w.closingFiles == 0 && w.file.OpenElsewhere()
	}
	return described
}

// Problems lists the warnings about the file and its assets.
func (w *Workspace) Problems() diag.Problems {
	return slices.Concat(w.warnings, w.sceneProblems, w.spawnProblems)
}

// revise moves the history on, as an edit, an undo or a redo does. It ends any preview.
func (w *Workspace) revise(step func(*edit.History) (*edit.History, error)) error {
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

// apply refuses a world that is invalid or cannot be drawn.
func (w *Workspace) apply(transaction edit.Transaction) error {
	return w.revise(func(history *edit.History) (*edit.History, error) {
		next, err := history.Apply(transaction)
		if err != nil {
			return nil, err
		}
		return next, w.checkDrawable(next.World())
	})
}

func (w *Workspace) checkDrawable(candidate *world.World) error {
	if w.projectErr != nil || candidate.Place(w.place) == nil {
		return nil
	}
	_, err := w.projector.Project(projection.Input{World: candidate, Place: w.place, Time: w.routeTime, Preview: w.clipPreview})
	return err
}

func (w *Workspace) show(history *edit.History, preview *world.World) {
	before := w.Shown()
	if history != w.history {
		w.Mark(shared.WorldChanged | shared.FileChanged)
		if w.file != nil {
			w.file.Autosave(history)
		}
	}
	w.history, w.preview = history, preview
	if w.Shown() != before {
		w.Mark(shared.WorldChanged)
	}
	if w.Shown().Place(w.place) == nil {
		w.place = placeAfterEdit(before, w.Shown(), w.place)
		w.Mark(shared.PlaceChanged)
	}
	w.project()
}

// placeAfterEdit picks the place to edit when one has gone: the same one if it was renamed, else the start.
func placeAfterEdit(before, after *world.World, id string) string {
	i := slices.Index(before.Places, before.Place(id))
	if i >= 0 && len(after.Places) == len(before.Places) {
		return after.Places[i].ID
	}
	return after.StartPlace().ID
}

func (w *Workspace) project() {
	if w.preview == nil && !w.closed {
		w.checkSpawnsSoon()
	}
	w.updateProducts()
	scene, err := w.projector.Project(projection.Input{World: w.Shown(), Place: w.place, Time: w.routeTime, Preview: w.clipPreview})
	if w.projectErr, w.effective = err, w.projector.Place(); err == nil {
		w.scene = scene
	}
	if problems := slices.Concat(diag.From(err), w.projector.Problems()); !slices.Equal(problems, w.sceneProblems) {
		w.sceneProblems = problems
		w.Mark(shared.ProblemsChanged)
	}
}
