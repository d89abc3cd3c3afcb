package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// The reasons for which Save does not try to write.
var (
	ErrNeverSaved    = errors.New("the world has no file yet")
	ErrChangedOnDisk = errors.New("another program has changed the file: reload it, keep your version, or save a copy")
)

// Save writes the world and its history. The file is replaced whole or not at all, and one that already
// holds this world is left byte for byte as it is.
func (d *Document) Save(h *edit.History) error {
	d.disk.Lock()
	defer d.disk.Unlock()
	return d.save(h)
}

func (d *Document) save(h *edit.History) error {
	path := d.Path()
	switch {
	case d.closed():
		return os.ErrClosed
	case path == "":
		return ErrNeverSaved
	}
	data, err := encode(h.World())
	if err != nil {
		return err
	}
	onDisk, err := d.replaceable(path)
	if err != nil {
		return err
	}
	if !same(onDisk.world, h.World()) {
		if err := atomicfile.Write(path, data); err != nil {
			return err
		}
		onDisk.hash = hashOf(data)
	}
	d.finishSave(h, data, onDisk.hash)
	return nil
}

// encode refuses a world that could be written but not read back.
func encode(w *world.World) ([]byte, error) {
	data, err := world.Marshal(w)
	if len(data) > jsonfile.MaxBytes {
		return nil, fmt.Errorf("the world takes %d MiB, over the limit of %d MiB for a file", len(data)>>20+1, jsonfile.MaxBytes>>20)
	}
	return data, err
}

// replaceable returns what the file holds now, unless writing over that would lose someone's work.
func (d *Document) replaceable(path string) (version, error) {
	saved := d.savedVersion()
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		// With nothing to read there is nothing to lose; if it cannot be written either, that will be said.
		return version{}, nil
	}
	if hashOf(data) == saved.hash {
		return saved, nil
	}
	outside, _ := world.Parse(path, data)
	switch {
	case outside == nil:
		// It cannot be offered for reloading, but it may be a hand edit with one typing mistake.
		if err := writeCompanion(path, replacedSuffix, data); err != nil {
			return version{}, err
		}
		d.report(fmt.Errorf("the file held something that is not a valid world, which is kept as %s", companion(path, replacedSuffix)))
	case !same(saved.world, outside):
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.note(offerPending)
		return version{}, ErrChangedOnDisk
	}
	return version{outside, hashOf(data)}, nil
}

// finishSave follows the writing of the world, after which no failure can make the save a failed one.
func (d *Document) finishSave(h *edit.History, canonical []byte, fileHash string) {
	d.setSaved(version{h.World(), fileHash})
	steps, err := h.Marshal(hashOf(canonical))
	path := d.Path()
	switch {
	case len(h.Labels()) == 0:
		_ = os.Remove(companion(path, historySuffix)) // Usually there is none; a stale one is harmless.
	case err == nil:
		err = writeCompanion(path, historySuffix, steps)
	}
	if err != nil {
		d.report(fmt.Errorf("the world is saved, but its undo history is not: %w", err))
	}
	if !d.Dirty(d.latestHistory().World()) {
		// A crash just now must not offer work that is already saved.
		_ = d.flush(worldPending) // The autosaver tries again, and reports a failure.
	}
}

// SaveAs saves to another file, which becomes the document's own. The assets are copied to its folder.
// It fails, having written nothing, if a different file there has the name of one that the world uses.
func (d *Document) SaveAs(path string, h *edit.History) error {
	d.disk.Lock()
	defer d.disk.Unlock()
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if d.closed() || d.isOwn(path) {
		return d.save(h)
	}
	d.mutex.Lock()
	formerAssets := slices.Sorted(maps.Keys(d.named))
	d.mutex.Unlock()
	data, err := d.writeElsewhere(path, h.World(), formerAssets)
	if err != nil {
		return err
	}
	d.moveTo(path)
	d.finishSave(h, data, hashOf(data))
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.views != nil {
		d.note(viewsPending)
	}
	return nil
}

// SaveCopy writes a world, with its assets, to another file. The document keeps its own file and state.
func (d *Document) SaveCopy(path string, w *world.World) error {
	d.disk.Lock()
	defer d.disk.Unlock()
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if d.isOwn(path) {
		return errors.New("a copy needs another name than the world's own file")
	}
	_, err = d.writeElsewhere(path, w, nil)
	return err
}

func (d *Document) isOwn(path string) bool {
	return d.Path() != "" && realPath(path) == realPath(d.Path())
}

func (d *Document) writeElsewhere(path string, w *world.World, spareAssets []world.AssetPath) ([]byte, error) {
	data, err := encode(w)
	if err != nil {
		return nil, err
	}
	files, err := assetsToCarry(d.Folder(), filepath.Dir(path), w.Assets(), spareAssets)
	if err != nil {
		return nil, err
	}
	// The world goes last, so that it never appears without its assets.
	files = append(files, atomicfile.File{Name: filepath.Base(path), Data: data})
	return data, atomicfile.WriteAll(filepath.Dir(path), files)
}
