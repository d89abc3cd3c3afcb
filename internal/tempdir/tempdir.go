// Package tempdir makes temporary folders that a crash does not leave behind for ever. Each is locked while
// it is in use, and Sweep removes those whose process has gone.
package tempdir

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	prefix = "atelier-"
	// lockName also marks a folder as this package's own.
	lockName    = "atelier-temporary.lock"
	contentName = "files"
)

// Dir is a temporary folder that only this user can read.
type Dir struct {
	root string
	lock *flock.Flock
}

// New sweeps, then makes an empty folder with the purpose in its name.
func New(purpose string) (*Dir, error) {
	Sweep()
	root, err := os.MkdirTemp("", prefix+purpose+"-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	// The lock gets its name only once it is held, so that no sweep finds it free.
	d := &Dir{root, flock.New(filepath.Join(root, "new.lock"))}
	if err = d.lock.Lock(); err == nil {
		err = os.Rename(d.lock.Path(), filepath.Join(root, lockName))
	}
	if err == nil {
		err = os.Mkdir(d.Path(), 0o700)
	}
	if err != nil {
		d.Remove()
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return d, nil
}

// Path is where the caller's files go.
func (d *Dir) Path() string { return filepath.Join(d.root, contentName) }

// Remove deletes the folder. Whatever cannot be deleted now is left to a later sweep.
func (d *Dir) Remove() {
	// The lock file goes last, so that an interrupted removal is still recognised.
	if os.RemoveAll(d.Path()) == nil {
		_ = os.RemoveAll(d.root)
	}
	_ = d.lock.Close()
}

// Sweep removes this user's folders that New made and that no process holds any longer.
func Sweep() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err != nil || !ownedByUser(info) {
			continue
		}
		root := filepath.Join(os.TempDir(), entry.Name())
		d := Dir{root, flock.New(filepath.Join(root, lockName), flock.SetFlag(os.O_RDONLY))}
		if free, _ := d.lock.TryLock(); free {
			d.Remove()
		}
	}
}
