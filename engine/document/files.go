package document

import (
	"context"
	"errors"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/engine/shared"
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
func (c *Controller) Save() error { return c.write((*store.Document).Save) }

// SaveAs writes the committed world, with its assets, to a path that then becomes its own.
func (c *Controller) SaveAs(path string) error {
	return c.write(func(file *store.Document, history *edit.History) error { return file.SaveAs(path, history) })
}

// SaveCopy writes the committed world to another path, and leaves the open one as it is.
func (c *Controller) SaveCopy(path string) error {
	file, history, err := c.openFile()
	if err != nil {
		return err
	}
	return file.SaveCopy(path, history.World())
}

func (c *Controller) openFile() (file *store.Document, history *edit.History, err error) {
	err = c.loop.Call(func() error {
		file, history = c.workspace.file, c.workspace.history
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
func (c *Controller) write(save func(*store.Document, *edit.History) error) error {
	file, history, err := c.openFile()
	if err != nil {
		return err
	}
	before := c.location()
	if err := save(file, history); err != nil {
		return err
	}
	var moved projected
	if file.Folder() != before.folder {
		if moved, err = loadAssets(context.Background(), history.World(), before.place, file.Folder(), func(*Progress) {}); err != nil {
			return err
		}
	}
	c.loop.Do(func() {
		if c.workspace.file == file {
			c.saved(moved)
		}
	})
	return nil
}

// saved takes note of a save. Moved has a library when the world is now in another folder.
func (c *Controller) saved(moved projected) {
	w := c.workspace
	w.path, w.warnings, w.conflict = w.file.Path(), nil, nil
	w.noteLoss(nil)
	w.file.Autosave(w.history)
	w.Mark(shared.FileChanged | shared.ProblemsChanged)
	if moved.library != nil {
		w.folder, w.projected = w.file.Folder(), moved
		w.project()
		c.hooks.AssetsChanged(w.folder, nil)
	}
}

// watch passes what other programs do to a world's files on to the loop, until the world is closed.
func (c *Controller) watch(file *store.Document) {
	for event := range file.Events() {
		changed := refresh(c.location().library, event.Assets)
		c.loop.Post(func() {
			w := c.workspace
			if w.file != file {
				return
			}
			if event.Err != nil {
				c.workspace.AddNotice(shared.Notice{Text: event.Err.Error(), Error: true})
			}
			if err := event.Refused.Err(); err != nil {
				c.workspace.NotifyError("Another program changed the file, but it is not a valid world, so nothing was reloaded", diag.From(err)[0])
			}
			if event.Lost != nil {
				w.noteLoss(event.Lost)
			}
			if event.Found {
				w.noteLoss(nil)
			}
			if event.Lost != nil || event.Found {
				w.Mark(shared.FileChanged)
			}
			if len(changed) > 0 {
				w.assetsChanged(changed)
				c.hooks.AssetsChanged(w.folder, changed)
			}
			if event.Outside != nil {
				w.changedOutside(event.Outside)
			}
		})
	}
}

// noteLoss tells the user why the world's file is lost. Nil takes that back.
func (w *Workspace) noteLoss(why error) {
	if w.lossNotice != "" {
		w.AddNotice(shared.Notice{Text: w.lossNotice, Withdrawn: true})
		w.lossNotice = ""
	}
	if why != nil {
		w.lossNotice = "The world is no longer saved: " + why.Error()
		w.AddNotice(shared.Notice{Text: w.lossNotice, Error: true})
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

func (w *Workspace) assetsChanged(paths []string) {
	for _, path := range paths {
		w.projector.Forget(path)
	}
	w.reloads = append(w.reloads, paths...)
	w.Mark(shared.FileChanged)
	w.project()
}

func (w *Workspace) changedOutside(outside *store.Outside) {
	w.conflict = outside
	w.Mark(shared.FileChanged)
	if w.file.Dirty(w.history.World()) {
		return
	}
	if err := w.reload(); err != nil {
		w.NotifyError("Cannot reload the world", err)
	} else {
		w.Notify("Reloaded: the file was changed by another program")
	}
}

func (w *Workspace) reload() error {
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

func (w *Workspace) settleConflict() {
	if w.conflict != nil {
		w.file.Acknowledge(w.conflict)
		w.conflict = nil
		w.Mark(shared.FileChanged)
	}
}

// Reload settles a conflict in favour of the file, as one step that can be undone.
func (c *Controller) Reload() error { return c.loop.Call(c.workspace.reload) }

// KeepMine settles a conflict in favour of the open world, which the next save writes over the file.
func (c *Controller) KeepMine() {
	c.loop.Do(func() {
		if w := c.workspace; w.conflict != nil {
			w.settleConflict()
			w.file.Autosave(w.history)
		}
	})
}

// SetDraft keeps the workshop's open draft with the unsaved work, so that it survives a crash. Nil clears it.
func (c *Controller) SetDraft(data []byte) {
	if file, _, err := c.openFile(); err == nil {
		file.SetDraft(data)
	}
}

// Draft returns the draft that was kept, or nil.
func (c *Controller) Draft() []byte {
	if file, _, err := c.openFile(); err == nil {
		return file.Draft()
	}
	return nil
}

// SetScriptDrafts is SetDraft for the unsaved text of scripts. It does nothing once the world that had a Serial is closed.
func (c *Controller) SetScriptDrafts(serial uint64, data []byte) {
	c.loop.Do(func() {
		if w := c.workspace; w.file != nil && w.serial == serial {
			w.file.SetScriptDrafts(data)
		}
	})
}

// ScriptDrafts returns the drafts that were kept, or nil.
func (c *Controller) ScriptDrafts() []byte {
	if file, _, err := c.openFile(); err == nil {
		return file.ScriptDrafts()
	}
	return nil
}

// AssetsWritten takes up files that this program has just written, without waiting for them to be noticed.
func (c *Controller) AssetsWritten(files ...world.AssetPath) {
	before := c.location()
	changed := refresh(before.library, files)
	c.loop.Do(func() {
		if w := c.workspace; w.serial == before.serial {
			w.assetsChanged(changed)
			c.hooks.AssetsChanged(w.folder, changed)
		}
	})
}

// StoreView remembers some view state, as JSON, beside the world and never in it.
func (c *Controller) StoreView(key string, data []byte) {
	if file, _, err := c.openFile(); err == nil {
		file.SetView(key, data)
	}
}

// StoredView returns what StoreView remembered under a key, or nil.
func (c *Controller) StoredView(key string) []byte {
	if file, _, err := c.openFile(); err == nil {
		return file.View(key)
	}
	return nil
}
