package store

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/atelier/atelier/internal/filename"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
)

// settleTime is how long files must lie still before they are read, since programs write in several steps.
// A script is read sooner: its author is waiting, and one read too early is only parked until the next change.
const (
	settleTime       = 150 * time.Millisecond
	scriptSettleTime = 25 * time.Millisecond
)

// watcher follows a document's file and assets. It watches folders, because a file that is replaced
// by renaming, or that does not exist yet, cannot be watched itself.
type watcher struct {
	document *Document
	// notices is nil where the system has no more to give.
	notices *fsnotify.Watcher

	path, folder string
	// files lists each asset's own file and those that it refers to; nil means not yet looked into.
	files map[world.AssetPath][]string
	// worldSteps and assetSteps hold each real folder, link and file on the way to the world, and to the assets'
	// files. The system reports a change under only one name, however many lead to it.
	worldSteps []string
	assetSteps map[string][]world.AssetPath

	worldTouched  bool
	assetsTouched map[world.AssetPath]bool
	// offered is the hash of the outside change that was last reported, and against that of the saved file at the time.
	offered, against string
}

func newWatcher(d *Document) *watcher {
	w := &watcher{document: d, assetsTouched: map[world.AssetPath]bool{}}
	var err error
	if w.notices, err = fsnotify.NewWatcher(); err != nil {
		d.warnings.Warnf("", "changes made by other programs will not be noticed until you save: %v", err)
	}
	w.follow()
	return w
}

func (w *watcher) run() {
	var changes <-chan fsnotify.Event
	var failures <-chan error
	if w.notices != nil {
		defer w.notices.Close()
		changes, failures = w.notices.Events, w.notices.Errors
	}
	settled := time.NewTimer(settleTime)
	defer settled.Stop()
	for w.lookIntoModels(); ; {
		select {
		case <-w.document.closing:
			return
		case <-w.document.wakeWatcher:
			if w.follow() {
				w.lookIntoModels()
				settled.Reset(settleTime)
			}
		case change := <-changes:
			if w.notice(change) {
				settled.Reset(w.delay())
			}
		case <-failures:
			// Notices were lost, so anything may have changed.
			for _, step := range slices.Concat(w.worldSteps, slices.Collect(maps.Keys(w.assetSteps))) {
				w.touch(step)
			}
			settled.Reset(settleTime)
		case <-settled.C:
			w.publish()
		}
	}
}

func (w *watcher) delay() time.Duration {
	for asset := range w.assetsTouched {
		if world.AssetKindOf(string(asset)) != world.ScriptRef {
			return settleTime
		}
	}
	if w.worldTouched {
		return settleTime
	}
	return scriptSettleTime
}

// follow catches up with the document, and reports whether that left anything to look at.
func (w *watcher) follow() (changed bool) {
	d := w.document
	if d.take(offerPending) != 0 {
		w.offered, w.worldTouched, changed = "", true, true
	}
	if path := d.Path(); w.folder == "" || path != w.path {
		w.path, w.folder, w.files, changed = path, d.Folder(), map[world.AssetPath][]string{}, true
		w.worldTouched, w.offered = path != "", ""
	}
	for _, asset := range d.latestHistory().World().Assets() {
		if _, known := w.files[asset]; !known {
			w.files[asset], changed = nil, true
		}
	}
	if changed {
		w.watchFolders()
	}
	return changed
}

func (w *watcher) lookIntoModels() {
	for asset, files := range w.files {
		if files == nil && !w.document.closed() {
			w.files[asset] = w.document.store.dependencies(w.folder, string(asset))
		}
	}
	w.watchFolders()
}

// watchFolders watches each folder on the way to each file, so that one that comes back is noticed too.
func (w *watcher) watchFolders() {
	if w.notices == nil {
		return
	}
	w.worldSteps, w.assetSteps = nil, map[string][]world.AssetPath{}
	if w.path != "" {
		w.worldSteps = realpath.Steps(w.path)
	}
	for name := range w.assetFiles() {
		for _, step := range realpath.Steps(filepath.Join(w.folder, name)) {
			// A model also takes a file whose name nearly matches, so the arrival of one is a change.
			folded := foldBase(step)
			w.assetSteps[folded] = append(w.assetSteps[folded], world.AssetPath(name))
		}
	}
	folders, own := map[string]bool{}, realpath.Of(w.folder)
	for _, step := range slices.Concat(w.worldSteps, slices.Collect(maps.Keys(w.assetSteps))) {
		if !strings.HasPrefix(own, step+string(filepath.Separator)) {
			folders[filepath.Dir(step)] = true
		}
	}
	for _, watched := range w.notices.WatchList() {
		if !folders[watched] {
			_ = w.notices.Remove(watched) // It fails only when the folder has gone, and the watch with it.
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		// The folders outside the world's matter only if it or a link is moved, and may not be the user's to read.
		if err := w.notices.Add(folder); err != nil && exists(folder) && strings.HasPrefix(folder, own) {
			w.document.report(fmt.Errorf("changes in %s will not be noticed: %w", folder, err))
		}
	}
}

func foldBase(path string) string {
	folder, name := filepath.Split(path)
	return folder + filename.Fold(name)
}

func (w *watcher) assetFiles() map[string]bool {
	names := map[string]bool{}
	for asset, files := range w.files {
		names[string(asset)] = true
		for _, name := range files {
			names[name] = true
		}
	}
	return names
}

func (w *watcher) notice(change fsnotify.Event) (relevant bool) {
	path := filepath.Clean(change.Name)
	// A change of permissions can make the world unreadable, but is no reason to reload assets.
	if last := len(w.worldSteps) - 1; change.Op == fsnotify.Chmod && (last < 0 || path != w.worldSteps[last]) {
		return false
	}
	return w.touch(path)
}

// touch marks whatever is reached through a real path, and reports whether there is anything.
func (w *watcher) touch(path string) (relevant bool) {
	if slices.Contains(w.worldSteps, path) {
		w.worldTouched, relevant = true, true
	}
	for _, name := range w.assetSteps[foldBase(path)] {
		w.assetsTouched[name], relevant = true, true
	}
	return relevant
}

func (w *watcher) publish() {
	if len(w.assetsTouched) > 0 {
		for asset, files := range w.files {
			if slices.ContainsFunc(files, func(name string) bool { return w.assetsTouched[world.AssetPath(name)] }) {
				w.files[asset] = nil
			}
		}
		// Folders that have come back are watched before anything in them is read.
		w.watchFolders()
		w.lookIntoModels()
		w.send(Event{Assets: slices.Sorted(maps.Keys(w.assetsTouched))})
		clear(w.assetsTouched)
	}
	if w.worldTouched {
		w.worldTouched = false
		w.watchFolders()
		for _, event := range w.readWorld() {
			w.send(event)
		}
	}
}

// readWorld judges the file by its content alone: sizes and times can be made to stay the same.
func (w *watcher) readWorld() (events []Event) {
	d := w.document
	d.disk.Lock()
	defer d.disk.Unlock()
	before := d.savedVersion()
	if w.against != before.hash {
		w.offered = ""
	}
	wasLost := d.isLost()
	found := d.inspect()
	restrictSidecars(d.Path())
	switch {
	case found.err != nil:
		if d.setLost(true) {
			events = append(events, Event{Lost: whyLost(d.Path(), found.err)})
		}
		return events
	case found.problems.Err() != nil:
		return []Event{{Refused: found.problems}}
	case wasLost:
		d.setLost(false)
		events = append(events, Event{Found: true})
	}
	// While an offer is open, even a return to the saved content is news.
	if found.world == nil || found.hash == w.offered || w.offered == "" && !found.differs {
		return events
	}
	w.offered, w.against = found.hash, d.savedVersion().hash
	found.world = sharingWith(d.latestHistory().World(), found.world)
	return append(events, Event{Outside: &Outside{World: found.world, hash: found.hash, comments: d.commentsIn(found)}})
}

func whyLost(path string, err error) error {
	if !exists(path) {
		return fmt.Errorf("%s has been deleted or moved", filepath.Base(path))
	}
	return err
}

func (w *watcher) send(event Event) {
	select {
	case w.document.events <- event:
	case <-w.document.closing:
	}
}
