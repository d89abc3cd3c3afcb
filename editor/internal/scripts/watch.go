package scripts

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"github.com/fsnotify/fsnotify"

	"github.com/atelier/atelier/internal/realpath"
)

// settleTime is how long files must lie still before they are read, since programs write in several steps.
const settleTime = 150 * time.Millisecond

// watcher tells the UI thread of changes in the folders of the open files, which the world need not use.
// Where the system has no watches to give, a change is found when the file is saved.
type watcher struct {
	changed func()
	notices *fsnotify.Watcher
	root    string
	files   []string
}

func newWatcher(changed func()) *watcher { return &watcher{changed: changed} }

// watch follows some files below a root folder, and no others.
func (w *watcher) watch(root string, files []string) {
	if w.root, w.files = root, files; len(files) == 0 {
		w.close()
		return
	}
	if w.notices == nil {
		notices, err := fsnotify.NewWatcher()
		if err != nil {
			return
		}
		w.notices = notices
		go w.run(notices)
	}
	var folders []string
	for _, file := range files {
		for _, step := range realpath.Steps(file) {
			if parent := filepath.Dir(step); strings.HasPrefix(parent, realpath.Of(root)) {
				folders = append(folders, parent)
			}
		}
	}
	for _, watched := range w.notices.WatchList() {
		if !slices.Contains(folders, watched) {
			_ = w.notices.Remove(watched) // It fails only when the folder has gone.
		}
	}
	for _, wanted := range folders {
		_ = w.notices.Add(wanted) // One that is missing is added when its parent tells of it.
	}
}

func (w *watcher) run(notices *fsnotify.Watcher) {
	var settled <-chan time.Time
	for open := true; open; {
		select {
		case _, open = <-notices.Events:
			settled = time.After(settleTime)
		case _, open = <-notices.Errors:
			settled = time.After(settleTime)
		case <-settled:
			fyne.Do(func() {
				if w.notices == notices {
					w.watch(w.root, w.files)
					w.changed()
				}
			})
		}
	}
}

func (w *watcher) close() {
	if w.notices != nil {
		_ = w.notices.Close() // Nothing was written.
		w.notices = nil
	}
}
