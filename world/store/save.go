package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// The reasons for which Save does not try to write.
var (
	ErrNeverSaved    = errors.New("the world has no file yet")
	ErrChangedOnDisk = errors.New("another program has changed the file: reload it, keep your version, or save a copy")
	// ErrUnreadable is a kind of ErrChangedOnDisk that can be neither reloaded nor acknowledged.
	ErrUnreadable error = unreadableError{}
)

type unreadableError struct{}

func (unreadableError) Error() string {
	return "the file can no longer be read, so saving could replace what another program wrote"
}

func (unreadableError) Is(target error) bool { return target == ErrChangedOnDisk }

// Save writes the world, with the file's comments, and its history.
// The file is replaced whole or not at all, and one that already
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
	onDisk, err := d.replaceable()
	if err != nil {
		return err
	}
	text, err := d.encode(h.World())
	if err != nil {
		return err
	}
	if !same(onDisk.world, h.World()) {
		write := atomicfile.Write
		if !exists(path) && d.isPrivate() {
			write = atomicfile.WritePrivate
		}
		// A link whose file has been deleted stays a link.
		if err := write(realpath.Of(path), text.commented); err != nil {
			return err
		}
		onDisk.hash = hashOf(text.commented)
	}
	d.finishSave(h, text, onDisk.hash)
	return nil
}

// encoded is a world ready to be written.
type encoded struct {
	canonical, commented []byte
	comments             comments
}

func (d *Document) encode(w *world.World) (text encoded, err error) {
	if text.canonical, err = world.Marshal(w); err != nil {
		return text, err
	}
	text.comments = d.commentsFor(w)
	text.commented, err = text.comments.Apply(text.canonical, worldType)
	return text, err
}

// replaceable returns what the file holds now, unless writing over that would lose someone's work.
func (d *Document) replaceable() (version, error) {
	path, found := d.Path(), d.inspect()
	switch _, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return version{}, nil
	case found.err != nil:
		return version{}, fmt.Errorf("%w: %w", ErrUnreadable, found.err)
	case found.differs:
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.note(offerPending)
		return version{}, ErrChangedOnDisk
	case found.problems.Err() != nil:
		// It cannot be offered for reloading, but it may be a hand edit with one typing mistake.
		if err := writeSidecar(path, replacedSuffix, found.data); err != nil {
			return version{}, err
		}
		d.report(fmt.Errorf("the file held something that is not a valid world, which is kept as %s", sidecar(path, replacedSuffix)))
	}
	return found.version, nil
}

// finishSave follows the writing of the world, after which no failure can make the save a failed one.
func (d *Document) finishSave(h *edit.History, text encoded, fileHash string) {
	d.setSaved(version{h.World(), fileHash}, nil)
	if err := keepHistory(d.Path(), h, text); err != nil {
		d.report(fmt.Errorf("the world is saved, but its undo history is not: %w", err))
	}
	restrictSidecars(d.Path())
	if !d.Dirty(d.latestHistory().World()) {
		// A crash just now must not offer work that is already saved.
		_ = d.flush(worldPending) // The autosaver tries again, and reports a failure.
	}
}

// keepHistory writes the undo steps, and the comments that they may bring back.
func keepHistory(path string, h *edit.History, text encoded) error {
	if len(h.Labels()) == 0 {
		return errors.Join(keepSidecar(path, historySuffix, nil), keepSidecar(path, commentsSuffix, nil))
	}
	steps, err := h.Marshal(hashOf(text.canonical))
	if err != nil {
		return err
	}
	kept, err := text.comments.marshal()
	return errors.Join(err, keepSidecar(path, historySuffix, steps), keepSidecar(path, commentsSuffix, kept))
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
	text, err := d.writeElsewhere(path, h.World(), formerAssets)
	if err != nil {
		return err
	}
	d.moveTo(path)
	d.finishSave(h, text, hashOf(text.commented))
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
	return d.Path() != "" && realpath.Of(path) == realpath.Of(d.Path())
}

func (d *Document) writeElsewhere(path string, w *world.World, spareAssets []world.AssetPath) (encoded, error) {
	guard := output.Guard{Confirmed: "world"}
	for _, asset := range w.Assets() {
		guard.ProtectIn(d.Folder(), string(asset))
	}
	folder, name := filepath.Split(realpath.Of(path))
	if err := guard.CheckIn(folder, name); err != nil {
		return encoded{}, err
	}
	if d.Path() != "" {
		d.inspect() // For comments that were typed a moment ago.
	}
	text, err := d.encode(w)
	if err != nil {
		return text, err
	}
	files, err := d.store.assetsToCopy(d.Folder(), folder, w.Assets(), spareAssets)
	if err != nil {
		return text, err
	}
	// The copy of a private world is private too.
	private := d.isPrivate() && !exists(path)
	// The world goes last, so that it never appears without its assets.
	files = append(files, atomicfile.File{Name: name, Data: text.commented, Private: private})
	return text, atomicfile.WriteAll(folder, files)
}
