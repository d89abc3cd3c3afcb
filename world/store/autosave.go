package store

import (
	"errors"
	"fmt"
	"time"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world/edit"
)

// autosaveDelay gathers a burst of edits into one write.
const autosaveDelay = 400 * time.Millisecond

// pending is a set of things that the background has yet to do.
type pending uint8

const (
	worldPending pending = 1 << iota
	draftPending
	viewsPending
	// offerPending asks the watcher to offer the outside change that made a save fail.
	offerPending
)

// note records work for the background. The caller holds d.mutex.
func (d *Document) note(work pending) {
	d.pending |= work
	wake(d.wakeAutosaver)
	wake(d.wakeWatcher)
}

// take claims whichever of some work is pending.
func (d *Document) take(work pending) pending {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	work &= d.pending
	d.pending &^= work
	return work
}

// Autosave tells the document of the newest history. It returns at once, and within a second unsaved
// work is where Recoveries finds it should this process die. The assets that the world names are watched.
func (d *Document) Autosave(h *edit.History) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if h != d.latest {
		d.setLatest(h)
		d.note(worldPending)
	}
}

func (d *Document) setLatest(h *edit.History) {
	d.latest, d.comments = h, d.comments.following(h.World())
	for _, asset := range h.World().Assets() {
		d.named[asset] = true
	}
}

func (d *Document) latestHistory() *edit.History {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.latest
}

// SetDraft keeps work that is not yet part of the world, such as an open workshop's, with the autosave. Nil clears it.
func (d *Document) SetDraft(data []byte) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if (data == nil) != (d.draft == nil) {
		// A draft is recovered along with its world, even one that has no changes of its own.
		d.note(worldPending)
	}
	d.draft = data
	d.note(draftPending)
}

// Draft returns what SetDraft last kept, which for a recovered document may be from before the crash.
func (d *Document) Draft() []byte {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.draft
}

func (d *Document) autosaveUntilClosed() {
	failing := false
	for {
		select {
		case <-d.wakeAutosaver:
		case <-d.closing:
			return
		}
		select {
		case <-time.After(autosaveDelay):
		case <-d.closing:
			return
		}
		d.disk.Lock()
		err := d.flush(worldPending | draftPending)
		_ = d.flush(viewsPending) // A folder that is read-only just forgets its view state.
		d.disk.Unlock()
		if err != nil && !failing {
			d.report(fmt.Errorf("unsaved work is not being kept for recovery: %w", err))
		}
		failing = err != nil
	}
}

// flush does whichever of some work is pending, and leaves it pending if that fails. The caller holds d.disk.
func (d *Document) flush(work pending) (err error) {
	work = d.take(work)
	d.mutex.Lock()
	info := sessionInfo{Format: 1, Name: d.latest.World().Name, Path: storedPath(d.path), Base: d.saved.hash}
	latest, draft, views := d.latest, d.draft, d.views
	d.mutex.Unlock()
	if work&draftPending != 0 && len(draft) > jsonfile.MaxBytes {
		err = fmt.Errorf("the draft is larger than the limit of %d MiB", jsonfile.MaxBytes>>20)
	} else if work&draftPending != 0 {
		err = d.session.keep(sessionDraft, draft)
	}
	if work&worldPending != 0 && (draft != nil || d.Dirty(latest.World())) {
		err = errors.Join(err, d.session.keepComments(d.commentsFor(latest.World())), d.session.keepWorld(info, latest))
	} else if work&worldPending != 0 {
		err = errors.Join(err, d.session.shelveWorld())
	}
	if work&viewsPending != 0 {
		err = errors.Join(err, d.writeViews(views))
	}
	if err != nil {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.pending |= work
	}
	return err
}
