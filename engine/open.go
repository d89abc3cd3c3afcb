package engine

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

// Open opens a world file for editing. On an error the world that was open stays so.
func (e *Engine) Open(ctx context.Context, path string) error {
	return e.load(ctx, filepath.Base(path), func() (source, *edit.History, error) { return fromStore(e.store.Open(path)) })
}

// Create opens a world that has never been saved. Files, which may be nil, holds its assets.
func (e *Engine) Create(w *world.World, files fs.FS) error {
	return e.load(context.Background(), w.Name, func() (source, *edit.History, error) { return fromStore(e.store.Create(w, files)) })
}

// Recover opens the unsaved work of an editor that was killed.
func (e *Engine) Recover(ctx context.Context, work store.Recovery) error {
	return e.load(ctx, work.Name, func() (source, *edit.History, error) { return fromStore(e.store.Recover(work)) })
}

// OpenReadOnly opens a world file to be played: nothing is locked, watched or written, and it cannot be saved.
func (e *Engine) OpenReadOnly(ctx context.Context, path string) error {
	return e.load(ctx, filepath.Base(path), func() (source, *edit.History, error) {
		w, problems := world.Load(path)
		if err := problems.Err(); err != nil {
			return source{}, nil, err
		}
		absolute, err := filepath.Abs(path)
		return source{path: absolute, folder: realpath.Dir(absolute), warnings: problems}, edit.NewHistory(w), err
	})
}

// OpenWorld is OpenReadOnly for a world that has been read already. Its assets are in a folder.
func (e *Engine) OpenWorld(ctx context.Context, w *world.World, folder string) error {
	return e.load(ctx, w.Name, func() (source, *edit.History, error) { return source{folder: folder}, edit.NewHistory(w), nil })
}

func fromStore(file *store.Document, history *edit.History, err error) (source, *edit.History, error) {
	if err != nil {
		return source{}, nil, err
	}
	return source{file: file, path: file.Path(), folder: file.Folder(), warnings: file.Warnings()}, history, nil
}

// load does the slow part of opening on the caller's goroutine, then hands the result to the loop.
func (e *Engine) load(ctx context.Context, name string, read func() (source, *edit.History, error)) error {
	e.reportLoading(&Progress{Label: "Reading " + name, Total: 1})
	defer e.reportLoading(nil)
	from, history, err := read()
	if err != nil {
		return err
	}
	staged, err := stage(ctx, history.World(), "", from.folder, e.reportLoading)
	if err == nil {
		err = e.call(func() error { return e.install(from, history, staged) })
	}
	if err != nil && from.file != nil {
		return errors.Join(err, from.file.Close())
	}
	return err
}

func (e *Engine) reportLoading(progress *Progress) {
	e.do(func() {
		e.workspace.loading = progress
		e.mark(FileChanged)
	})
}

// stage reads a world's assets and projects one of its places, so that the loop finds both done.
func stage(ctx context.Context, w *world.World, place, folder string, report func(*Progress)) (staging, error) {
	staged := staging{library: loader.New(folder)}
	assets := w.Assets()
	for i, asset := range assets {
		if err := ctx.Err(); err != nil {
			return staging{}, err
		}
		report(&Progress{Label: "Loading " + path.Base(string(asset)), Done: i + 1, Total: len(assets) + 2})
		preload(staged.library, string(asset))
	}
	report(&Progress{Label: "Building the scene", Done: len(assets) + 1, Total: len(assets) + 2})
	staged.projector = projection.New(staged.library)
	staged.scene, staged.undrawable = staged.projector.Project(projection.Input{World: w, Place: place})
	return staged, ctx.Err()
}

// preload fills the library's cache. A failure is cached too, and the projector reports it.
func preload(assets *loader.Library, asset string) {
	if loader.IsModel(asset) {
		_, _, _ = assets.Model(asset)
	} else {
		_, _ = assets.Image(asset)
	}
}

func (e *Engine) install(from source, history *edit.History, staged staging) error {
	w := e.workspace
	if w.closed {
		return ErrClosed
	}
	e.stopPlay()
	e.player.forgetRun()
	w.closeFile((*store.Document).Close)
	*w = workspace{
		board: w.board, source: from, staging: staged, serial: w.serial + 1,
		history: history, place: history.World().StartPlace().ID,
	}
	w.project()
	w.mark(WorldChanged | FileChanged | PlaceChanged | ProblemsChanged)
	e.graphics.useFolder(from.folder)
	if from.file != nil {
		e.background.Go(func() { e.follow(from.file) })
	}
	return nil
}

func (w *workspace) closeFile(end func(*store.Document) error) {
	if file := w.file; file != nil {
		w.file = nil
		w.background.Go(func() {
			if err := end(file); err != nil {
				w.post(func() { w.complain("Cannot tidy up after the last world", err) })
			}
		})
	}
}
