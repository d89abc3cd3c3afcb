package store

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
)

// settleTime is how long files must lie still before they are read, since programs write in several steps.
const settleTime = 150 * time.Millisecond

// watcher follows a document's file and assets. It watches folders, because a file that is replaced
// by renaming, or that does not exist yet, cannot be watched itself.
type watcher struct {
	document *Document
	// notices is nil where the system has no more to give.
	notices *fsnotify.Watcher

	folder string
	// worldFiles is the world's path, and where that leads when it is a link.
	worldFiles []string
	// files lists each asset's own file and those that it refers to; nil means not yet looked into.
	files map[world.AssetPath][]string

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
			if change.Op != fsnotify.Chmod && w.touch(change.Name) {
				settled.Reset(settleTime)
			}
		case <-failures:
			// Notices were lost, so anything may have changed.
			w.touch(w.folder)
			settled.Reset(settleTime)
		case <-settled.C:
			w.publish()
		}
	}
}

// follow catches up with the document, and reports whether that left anything to look at.
func (w *watcher) follow() (changed bool) {
	d := w.document
	if d.take(offerPending) != 0 {
		w.offered, w.worldTouched, changed = "", true, true
	}
	if path := d.Path(); w.folder == "" || path != "" && !slices.Contains(w.worldFiles, path) {
		w.folder, w.files, changed = d.Folder(), map[world.AssetPath][]string{}, true
		if path != "" {
			w.worldFiles, w.worldTouched, w.offered = []string{path, realPath(path)}, true, ""
		}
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
			w.files[asset] = loader.New(w.folder).Dependencies(string(asset))
		}
	}
	w.watchFolders()
}

// watchFolders watches each folder on the way to each file, so that one that comes back is noticed too.
func (w *watcher) watchFolders() {
	if w.notices == nil {
		return
	}
	folders := map[string]bool{w.folder: true}
	for _, file := range w.worldFiles {
		folders[filepath.Dir(file)] = true
	}
	for name := range w.assetFiles() {
		for inner := filepath.Dir(name); filepath.IsLocal(inner) && inner != "."; inner = filepath.Dir(inner) {
			folders[filepath.Join(w.folder, inner)] = true
		}
	}
	for _, watched := range w.notices.WatchList() {
		if !folders[watched] {
			_ = w.notices.Remove(watched) // It fails only when the folder has gone, and the watch with it.
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if err := w.notices.Add(folder); err != nil && exists(folder) {
			w.document.report(fmt.Errorf("changes in %s will not be noticed: %w", folder, err))
		}
	}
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

// touch marks whatever lies at or below a path, and reports whether there is anything.
func (w *watcher) touch(path string) (relevant bool) {
	covers := func(file string) bool {
		return file == path || strings.HasPrefix(file, path+string(filepath.Separator))
	}
	if slices.ContainsFunc(w.worldFiles, covers) {
		w.worldTouched, relevant = true, true
	}
	for name := range w.assetFiles() {
		if covers(filepath.Join(w.folder, name)) {
			w.assetsTouched[world.AssetPath(name)], relevant = true, true
		}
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
		if event, news := w.readWorld(); news {
			w.send(event)
		}
	}
}

// readWorld judges the file by its content alone: sizes and times can be made to stay the same.
func (w *watcher) readWorld() (event Event, news bool) {
	d := w.document
	d.disk.Lock()
	path, saved := d.Path(), d.savedVersion()
	data, err := jsonfile.ReadFile(path)
	d.disk.Unlock()
	hash := hashOf(data)
	if w.against != saved.hash {
		w.offered = ""
	}
	// While an offer is open, even a return to the saved content is news.
	open := w.offered != ""
	if err != nil || hash == cmp.Or(w.offered, saved.hash) {
		return Event{}, false
	}
	outside, problems := world.Parse(path, data)
	if outside == nil {
		return Event{Refused: problems}, true
	}
	if !open && same(saved.world, outside) {
		return Event{}, false
	}
	w.offered, w.against = hash, saved.hash
	return Event{Outside: &Outside{World: sharingWith(d.latestHistory().World(), outside), hash: hash}}, true
}

func (w *watcher) send(event Event) {
	select {
	case w.document.events <- event:
	case <-w.document.closing:
	}
}
