package document

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

// Open opens a world file for editing. On an error the world that was open stays so.
func (c *Controller) Open(ctx context.Context, path string) error {
	return c.load(ctx, filepath.Base(path), func() (source, *edit.History, error) { return fromStore(c.store.Open(path)) })
}

// Create opens a world that has never been saved. Files, which may be nil, holds its assets.
func (c *Controller) Create(w *world.World, files fs.FS) error {
	return c.load(context.Background(), w.Name, func() (source, *edit.History, error) {
		from, history, err := fromStore(c.store.Create(w, files))
		from.untrusted = files != nil && cannotConfine()
		return from, history, err
	})
}

// CreateTrusted is Create for a world that is not someone else's, so that its generators need no consent.
func (c *Controller) CreateTrusted(w *world.World, files []atomicfile.File) error {
	return c.load(context.Background(), w.Name, func() (source, *edit.History, error) {
		from, history, err := fromStore(c.store.Create(w, nil))
		if err != nil {
			return from, nil, err
		}
		if err := atomicfile.WriteAll(from.folder, files); err != nil {
			return from, nil, errors.Join(err, from.file.Close())
		}
		return from, history, nil
	})
}

// Recover opens the unsaved work of an editor that was killed.
func (c *Controller) Recover(ctx context.Context, work store.Recovery) error {
	return c.load(ctx, work.Name, func() (source, *edit.History, error) { return fromStore(c.store.Recover(work)) })
}

// OpenReadOnly opens a world file to be played: nothing is locked, watched or written, and it cannot be saved.
// Assets that fail to load are tried again from time to time.
func (c *Controller) OpenReadOnly(ctx context.Context, path string) error {
	return c.load(ctx, filepath.Base(path), func() (source, *edit.History, error) {
		w, problems := world.Load(path)
		if err := problems.Err(); err != nil {
			return source{}, nil, err
		}
		absolute, err := filepath.Abs(path)
		return source{path: absolute, folder: realpath.Dir(absolute), warnings: problems}, edit.NewHistory(w), err
	})
}

// OpenWorld is OpenReadOnly for a world that has been read already. Its assets are in a folder.
func (c *Controller) OpenWorld(ctx context.Context, w *world.World, folder string) error {
	return c.load(ctx, w.Name, func() (source, *edit.History, error) {
		return source{folder: folder, untrusted: cannotConfine()}, edit.NewHistory(w), nil
	})
}

func fromStore(file *store.Document, history *edit.History, err error) (source, *edit.History, error) {
	if err != nil {
		return source{}, nil, err
	}
	return source{file: file, path: file.Path(), folder: file.Folder(), warnings: file.Warnings()}, history, nil
}

// load does the slow part of opening on the caller's goroutine, then hands the result to the loop.
func (c *Controller) load(ctx context.Context, name string, read func() (source, *edit.History, error)) error {
	c.reportLoading(&Progress{Label: "Reading " + name, Total: 1})
	defer c.reportLoading(nil)
	from, history, err := read()
	if err != nil {
		return err
	}
	ready, err := loadAssets(ctx, history.World(), "", from.folder, c.reportLoading)
	if err == nil {
		err = c.loop.Call(func() error { return c.install(from, history, ready) })
	}
	if err != nil && from.file != nil {
		return errors.Join(err, from.file.Close())
	}
	return err
}

func (c *Controller) reportLoading(progress *Progress) {
	c.loop.Do(func() {
		c.workspace.loading = progress
		c.workspace.Mark(shared.FileChanged)
	})
}

// loadAssets reads a world's assets and projects one of its places, so that the loop finds both done.
func loadAssets(ctx context.Context, w *world.World, place, folder string, report func(*Progress)) (projected, error) {
	ready := projected{library: loader.New(folder)}
	assets := w.Assets()
	for i, asset := range assets {
		if err := ctx.Err(); err != nil {
			return projected{}, err
		}
		report(&Progress{Label: "Loading " + path.Base(string(asset)), Done: i + 1, Total: len(assets) + 2})
		preload(ready.library, string(asset))
	}
	report(&Progress{Label: "Building the scene", Done: len(assets) + 1, Total: len(assets) + 2})
	ready.projector = projection.New(ready.library)
	ready.scene, ready.projectErr = ready.projector.Project(projection.Input{World: w, Place: place})
	ready.effective = ready.projector.Place()
	return ready, ctx.Err()
}

// preload fills the library's cache. A failure is cached too, and the projector reports it.
func preload(assets *loader.Library, asset string) {
	switch {
	case loader.IsModel(asset):
		_, _, _ = assets.Model(asset)
	case loader.IsScript(asset):
		assets.Dependencies(asset)
	default:
		_, _ = assets.Image(asset)
	}
}

func (c *Controller) install(from source, history *edit.History, ready projected) error {
	w := c.workspace
	if w.closed {
		return loop.ErrClosed
	}
	c.hooks.Replacing()
	w.closeFile((*store.Document).Close)
	w.spawnCheck.Cancel()
	w.builds.queue.Pin(nil)
	*w = Workspace{
		Shared: w.Shared, published: w.published, builds: w.builds, source: from, projected: ready, serial: w.serial + 1,
		history: history, place: history.World().StartPlace().ID, closingFiles: w.closingFiles,
	}
	w.project()
	w.Mark(shared.WorldChanged | shared.FileChanged | shared.PlaceChanged | shared.ProblemsChanged)
	c.hooks.AssetsChanged(from.folder, nil)
	if from.file != nil {
		c.loop.Go(func() { c.watch(from.file) })
	} else if from.path != "" {
		c.retryAssets(0)
	}
	return nil
}

// Close refuses any later world, and has end close the open one's file in the background.
func (w *Workspace) Close(end func(*store.Document) error) {
	w.closed = true
	w.stopBuilds()
	w.retry.Cancel()
	w.spawnCheck.Cancel()
	w.closeFile(end)
}

func (w *Workspace) closeFile(end func(*store.Document) error) {
	if file := w.file; file != nil {
		w.file = nil
		w.noteLoss(nil)
		w.closingFiles++
		events := w.Loop // The next world overwrites w meanwhile.
		events.Go(func() {
			err := end(file)
			events.Post(func() {
				w.closingFiles--
				w.Mark(shared.FileChanged)
				if err != nil {
					w.NotifyError("Cannot tidy up after the last world", err)
				}
			})
		})
	}
}

// Adopt switches a world that was opened read-only to another revision, whose assets are in a folder.
// The world and its assets change together or not at all, and a Play run carries on.
func (c *Controller) Adopt(ctx context.Context, next *world.World, folder string) error {
	transaction, before := edit.New("Revision from the room", edit.Replace(next)), c.location()
	if folder == before.folder {
		return c.Apply(transaction)
	}
	place := before.place
	if next.Place(place) == nil {
		place = ""
	}
	ready, err := loadAssets(ctx, next, place, folder, func(*Progress) {})
	if err != nil {
		return err
	}
	if ready.projectErr != nil {
		return ready.projectErr
	}
	return c.loop.Call(func() error {
		w := c.workspace
		if w.history == nil || w.serial != before.serial {
			return ErrNoWorld
		}
		history, err := w.history.Apply(transaction)
		if err != nil {
			return err
		}
		w.folder, w.projected, w.untrusted = folder, ready, cannotConfine()
		w.Mark(shared.FileChanged)
		w.show(history, nil)
		c.hooks.AssetsChanged(folder, nil)
		return nil
	})
}
