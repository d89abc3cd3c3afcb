package store

import (
	"errors"
	"fmt"
	"maps"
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
func (d *Document) SetDraft(data []byte) { d.setDraft(sessionDraft, data) }

// Draft returns what SetDraft last kept, which for a recovered document may be from before the crash.
func (d *Document) Draft() []byte { return d.draft(sessionDraft) }

// SetScriptDrafts is SetDraft for the unsaved text of scripts, which is kept beside the other draft.
func (d *Document) SetScriptDrafts(data []byte) { d.setDraft(sessionScripts, data) }

// ScriptDrafts returns what SetScriptDrafts last kept.
func (d *Document) ScriptDrafts() []byte { return d.draft(sessionScripts) }

func (d *Document) setDraft(file string, data []byte) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if (data == nil) != (d.drafts[file] == nil) {
		// A draft is recovered along with its world, even one that has no changes of its own.
		d.note(worldPending)
	}
	if d.drafts == nil {
		d.drafts = map[string][]byte{}
	}
	if d.drafts[file] = data; data == nil {
		delete(d.drafts, file)
	}
	d.note(draftPending)
}

func (d *Document) draft(file string) []byte {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.drafts[file]
}

func (s *session) keepDrafts(drafts map[string][]byte) (err error) {
	for _, file := range sessionDrafts {
		if len(drafts[file]) > jsonfile.MaxBytes {
			err = errors.Join(err, fmt.Errorf("the draft is larger than the limit of %d MiB", jsonfile.MaxBytes>>20))
		} else {
			err = errors.Join(err, s.keep(file, drafts[file]))
		}
	}
	return err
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
	latest, drafts, views := d.latest, maps.Clone(d.drafts), d.views
	d.mutex.Unlock()
	if work&draftPending != 0 {
		err = d.session.keepDrafts(drafts)
	}
	if work&worldPending != 0 && (len(drafts) > 0 || d.Dirty(latest.World())) {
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
