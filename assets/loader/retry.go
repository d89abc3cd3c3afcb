package loader

import "slices"

// failed reports whether a loaded asset is missing, wholly or a texture of it.
func (a *asset) failed() bool { return a.err != nil || a.model != nil && len(a.model.LostTextures) > 0 }

// Failed reports whether any asset that was asked for did not load, or lacks a texture.
func (l *Library) Failed() bool { return len(l.failures()) > 0 }

func (l *Library) failures() map[key]*asset {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	failed := map[key]*asset{}
	for name, known := range l.assets {
		if known.dependencies != nil && known.failed() {
			failed[name] = known
		}
	}
	return failed
}

// Retry reads each failed asset again, and returns the paths of those that it has replaced with something
// better. The others stay as they are, so a retry that fails changes nothing.
func (l *Library) Retry() (improved []string) {
	again := New(l.Folder())
	for name, old := range l.failures() {
		next := again.get(name)
		if next.err != nil || old.err == nil && next.model.Hash == old.model.Hash {
			continue
		}
		l.mutex.Lock()
		l.assets[name] = next
		l.mutex.Unlock()
		improved = append(improved, name.path)
	}
	slices.Sort(improved)
	return improved
}
