package engine

import (
	"context"
	"errors"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

var (
	// ErrNoPath is Save's answer for a world that has never been saved.
	ErrNoPath = store.ErrNeverSaved
	// ErrReadOnly refuses to save a world that was opened to be played.
	ErrReadOnly = errors.New("this world was opened read-only")
)

// Save writes the committed world to its file.
func (e *Engine) Save() error { return e.write((*store.Document).Save) }

// SaveAs writes the committed world, with its assets, to a path that then becomes its own.
func (e *Engine) SaveAs(path string) error {
	return e.write(func(file *store.Document, history *edit.History) error { return file.SaveAs(path, history) })
}

// SaveCopy writes the committed world to another path, and leaves the open one as it is.
func (e *Engine) SaveCopy(path string) error {
	file, history, err := e.openFile()
	if err != nil {
		return err
	}
	return file.SaveCopy(path, history.World())
}

func (e *Engine) openFile() (file *store.Document, history *edit.History, err error) {
	err = e.call(func() error {
		file, history = e.workspace.file, e.workspace.history
		switch {
		case history == nil:
			return ErrNoWorld
		case file == nil:
			return ErrReadOnly
		}
		return nil
	})
	return file, history, err
}

// write saves on the caller's goroutine, so that editing carries on meanwhile.
func (e *Engine) write(save func(*store.Document, *edit.History) error) error {
	file, history, err := e.openFile()
	if err != nil {
		return err
	}
	before := e.State()
	if err := save(file, history); err != nil {
		return err
	}
	var moved staging
	if file.Folder() != before.Document.Folder {
		if moved, err = stage(context.Background(), history.World(), before.Place, file.Folder(), func(*Progress) {}); err != nil {
			return err
		}
	}
	e.do(func() {
		if e.workspace.file == file {
			e.saved(moved)
		}
	})
	return nil
}

// saved takes note of a save. Moved has a library when the world is now in another folder.
func (e *Engine) saved(moved staging) {
	w := e.workspace
	w.path, w.warnings, w.conflict = w.file.Path(), nil, nil
	w.file.Autosave(w.history)
	w.mark(FileChanged | ProblemsChanged)
	if moved.library != nil {
		w.folder, w.staging = w.file.Folder(), moved
		w.project()
		e.graphics.useFolder(w.folder)
	}
}

// follow passes what other programs do to a world's files on to the loop, until the world is closed.
func (e *Engine) follow(file *store.Document) {
	e.do(func() {}) // By now the world's library has been published.
	for event := range file.Events() {
		changed := refresh(e.State().Library, event.Assets)
		e.post(func() {
			w := e.workspace
			if w.file != file {
				return
			}
			if event.Err != nil {
				e.notify(Notice{Text: event.Err.Error(), Error: true})
			}
			if err := event.Refused.Err(); err != nil {
				e.complain("Another program changed the file, but it is not a valid world, so nothing was reloaded", diag.From(err)[0])
			}
			if len(changed) > 0 {
				w.assetsChanged(changed)
				e.graphics.forget(changed)
			}
			if event.Outside != nil {
				w.changedOutside(event.Outside)
			}
		})
	}
}

// refresh reads the assets that depend on changed files again, off the loop, and returns all their paths.
func refresh(assets *loader.Library, changed []world.AssetPath) []string {
	var paths []string
	for _, file := range changed {
		paths = append(paths, string(file))
		for _, asset := range assets.Forget(string(file)) {
			preload(assets, asset)
			paths = append(paths, asset)
		}
	}
	return paths
}

func (w *workspace) assetsChanged(paths []string) {
	for _, path := range paths {
		w.projector.Forget(path)
	}
	w.reloads = append(w.reloads, paths...)
	w.project()
}

func (w *workspace) changedOutside(outside *store.Outside) {
	w.conflict = outside
	w.mark(FileChanged)
	if w.file.Dirty(w.history.World()) {
		return
	}
	if err := w.reload(); err != nil {
		w.complain("Cannot reload the world", err)
	} else {
		w.inform("Reloaded: the file was changed by another program")
	}
}

func (w *workspace) reload() error {
	outside := w.conflict
	if outside == nil {
		return nil
	}
	next, err := w.history.Apply(edit.New("Reload", edit.Replace(outside.World)))
	if err != nil {
		return err
	}
	w.settleConflict()
	w.show(next, nil)
	return nil
}

func (w *workspace) settleConflict() {
	if w.conflict != nil {
		w.file.Acknowledge(w.conflict)
		w.conflict = nil
		w.mark(FileChanged)
	}
}

// Reload settles a conflict in favour of the file, as one step that can be undone.
func (e *Engine) Reload() error { return e.call(e.workspace.reload) }

// KeepMine settles a conflict in favour of the open world, which the next save writes over the file.
func (e *Engine) KeepMine() {
	e.do(func() {
		if w := e.workspace; w.conflict != nil {
			w.settleConflict()
			w.file.Autosave(w.history)
		}
	})
}

// SetDraft keeps the workshop's open draft with the unsaved work, so that it survives a crash. Nil clears it.
func (e *Engine) SetDraft(data []byte) {
	if file, _, err := e.openFile(); err == nil {
		file.SetDraft(data)
	}
}

// Draft returns the draft that was kept, or nil.
func (e *Engine) Draft() []byte {
	if file, _, err := e.openFile(); err == nil {
		return file.Draft()
	}
	return nil
}

// StoreView remembers some view state, as JSON, beside the world and never in it.
func (e *Engine) StoreView(key string, data []byte) {
	if file, _, err := e.openFile(); err == nil {
		file.SetView(key, data)
	}
}

// StoredView returns what StoreView remembered under a key, or nil.
func (e *Engine) StoredView(key string) []byte {
	if file, _, err := e.openFile(); err == nil {
		return file.View(key)
	}
	return nil
}
