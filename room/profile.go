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

// profile is the folder of one traveler in one room: the key that is its identity, and the files it has
// received. Each window takes the first that is free, so two on one machine are two travelers, and one
// that starts again after a crash is the same as before.
type profile struct {
	folder, key string
	lock        *flock.Flock
	// assetDirs lists the asset folders, newest last. A checkpoint may need an older one until Play ends.
	assetDirs []string
	// files is what the newest asset folder holds, if it was filled since the profile was opened.
	files  []protocol.File
	assets *loader.Library
}

func openProfile(stateDir string, invitation protocol.Invitation) (*profile, error) {
	// The address is left out, as any relay of a cluster leads to the same room.
	name := invitation.Token.Series()
	for number := 1; ; number++ {
		p := &profile{folder: filepath.Join(stateDir, name+"-"+strconv.Itoa(number))}
		p.lock = flock.New(filepath.Join(p.folder, "lock"))
		free, err := p.take()
		if err != nil {
			return nil, fmt.Errorf("cannot keep the room's files: %w", err)
		}
		if free {
			sweep(stateDir)
			return p, nil
		}
	}
}

func (p *profile) take() (free bool, err error) {
	if err := os.MkdirAll(p.folder, 0o700); err != nil {
		return false, err
	}
	if free, err := p.lock.TryLock(); !free {
		return false, err
	}
	p.assetDirs = assetDirsIn(p.folder)
	path := filepath.Join(p.folder, "key")
	fresh := rand.Text()
	if key, err := os.ReadFile(path); err == nil && len(key) == len(fresh) {
		p.key = string(key)
		return true, nil
	}
	p.key = fresh
	if err := os.WriteFile(path, []byte(fresh), 0o600); err != nil {
		p.close()
		return false, err
	}
	return true, nil
}

func assetDirsIn(folder string) (assetDirs []string) {
	entries, _ := os.ReadDir(folder) // What cannot be listed is downloaded again.
	for _, entry := range entries {
		if isAssetDir, _ := filepath.Match(filesPrefix+"*", entry.Name()); isAssetDir {
			assetDirs = append(assetDirs, filepath.Join(folder, entry.Name()))
		}
	}
	return assetDirs
}

// sweep removes the files of rooms long unvisited. Their keys are small, and stay.
func sweep(stateDir string) {
	profiles, _ := os.ReadDir(stateDir)
	for _, each := range profiles {
		folder := filepath.Join(stateDir, each.Name())
		if info, err := each.Info(); err == nil && time.Since(info.ModTime()) > filesLifetime {
			lock := flock.New(filepath.Join(folder, "lock"))
			if free, _ := lock.TryLock(); free {
				removeAll(assetDirsIn(folder))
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

// holds reports whether the newest asset folder has just these files.
func (p *profile) holds(files []protocol.File) bool {
	return p.assets != nil && slices.Equal(p.files, files)
}

// close keeps the newest asset folder, and the one that the engine still reads.
func (p *profile) close(inUse ...string) {
	older := p.assetDirs[:max(len(p.assetDirs)-1, 0)]
	removeAll(slices.DeleteFunc(slices.Clone(older), func(dir string) bool { return slices.Contains(inUse, dir) }))
	_ = p.lock.Close() // The lock goes with the process in any case.
}
