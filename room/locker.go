package room

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/room/protocol"
)

const (
	filesPrefix = "files-"
	// filesLifetime is how long the files of a room that is never joined again are kept.
	filesLifetime = 30 * 24 * time.Hour
)

// locker is the folder of one traveler in one room: the key that is its identity, and the files it has
// received. Each window takes the first that is free, so two on one machine are two travelers, and one
// that starts again after a crash is the same as before.
type locker struct {
	folder, key string
	lock        *flock.Flock
	// shelves lists the folders of files, newest last. A checkpoint may need an older one until Play ends.
	shelves []string
	// stocked is what the newest shelf holds, if it was filled since the locker was opened.
	stocked []protocol.File
	assets  *loader.Library
}

func openLocker(stateDir string, invitation protocol.Invitation) (*locker, error) {
	// The address is left out, as any relay of a cluster leads to the same room.
	name := protocol.BlobOf([]byte(invitation.Token)).Hash[:16]
	for number := 1; ; number++ {
		l := &locker{folder: filepath.Join(stateDir, name+"-"+strconv.Itoa(number))}
		l.lock = flock.New(filepath.Join(l.folder, "lock"))
		free, err := l.take()
		if err != nil {
			return nil, fmt.Errorf("cannot keep the room's files: %w", err)
		}
		if free {
			sweep(stateDir)
			return l, nil
		}
	}
}

func (l *locker) take() (free bool, err error) {
	if err := os.MkdirAll(l.folder, 0o700); err != nil {
		return false, err
	}
	if free, err := l.lock.TryLock(); !free {
		return false, err
	}
	l.shelves = shelvesIn(l.folder)
	path := filepath.Join(l.folder, "key")
	fresh := rand.Text()
	if key, err := os.ReadFile(path); err == nil && len(key) == len(fresh) {
		l.key = string(key)
		return true, nil
	}
	l.key = fresh
	if err := os.WriteFile(path, []byte(fresh), 0o600); err != nil {
		l.close()
		return false, err
	}
	return true, nil
}

func shelvesIn(folder string) (shelves []string) {
	entries, _ := os.ReadDir(folder) // What cannot be listed is downloaded again.
	for _, entry := range entries {
		if isShelf, _ := filepath.Match(filesPrefix+"*", entry.Name()); isShelf {
			shelves = append(shelves, filepath.Join(folder, entry.Name()))
		}
	}
	return shelves
}

// sweep removes the files of rooms long unvisited. Their keys are small, and stay.
func sweep(stateDir string) {
	lockers, _ := os.ReadDir(stateDir)
	for _, each := range lockers {
		folder := filepath.Join(stateDir, each.Name())
		if info, err := each.Info(); err == nil && time.Since(info.ModTime()) > filesLifetime {
			lock := flock.New(filepath.Join(folder, "lock"))
			if free, _ := lock.TryLock(); free {
				removeAll(shelvesIn(folder))
			}
			_ = lock.Close()
		}
	}
}

// removeAll tidies up. What will not go now is found again next time.
func removeAll(folders []string) {
	for _, folder := range folders {
		_ = os.RemoveAll(folder)
	}
}

// holds reports whether the newest shelf has just these files.
func (l *locker) holds(files []protocol.File) bool {
	return l.assets != nil && slices.Equal(l.stocked, files)
}

// close keeps the newest shelf, and the one that the engine still reads.
func (l *locker) close(inUse ...string) {
	older := l.shelves[:max(len(l.shelves)-1, 0)]
	removeAll(slices.DeleteFunc(slices.Clone(older), func(shelf string) bool { return slices.Contains(inUse, shelf) }))
	_ = l.lock.Close() // The lock goes with the process in any case.
}
