// Package store keeps worlds on disk without ever losing work: atomic saves, an undo history that
// outlives the editor, autosave with recovery after a crash, and watching for changes made by other programs.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Store opens documents, and keeps autosaves, locks and the recent list in one state directory.
// Several processes may share it, and its methods are safe from any goroutine.
type Store struct {
	dir    string
	loader Loader
}

// New returns the store that keeps its state in a directory, which it creates when needed.
// For worlds with models or images, give it a loader: see WithLoader.
func New(stateDir string) *Store { return &Store{dir: stateDir} }

// Default returns the store in the user's state directory.
func Default() *Store { return New(filepath.Join(xdg.StateHome, "atelier")) }

// Open reads a world, with its stored history if that fits. The error for a refused file lists its problems.
func (s *Store) Open(path string) (*Document, *edit.History, error) {
	onDisk, data, warnings := readVersion(path)
	if onDisk.world == nil {
		return nil, nil, warnings
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, nil, err
	}
	history, dropped := readHistory(sidecar(path, historySuffix), onDisk.world, canonicalHash)
	d, err := s.begin(history, append(warnings, dropped...))
	if err != nil {
		return nil, nil, err
	}
	d.saved, d.views = onDisk, readViews(sidecar(path, viewSuffix))
	if len(history.Labels()) > 0 {
		d.comments = readComments(sidecar(path, commentsSuffix), onDisk.world)
	}
	d.comments = d.comments.reread(data, onDisk.world)
	restrictSidecars(path)
	d.moveTo(path)
	d.start()
	return d, history, nil
}

// Create begins a document that has no file yet. assets, which may be nil, are copied into its scratch folder.
func (s *Store) Create(w *world.World, assets fs.FS) (*Document, *edit.History, error) {
	if err := world.Validate(w).Err(); err != nil {
		return nil, nil, err
	}
	history := edit.NewHistory(w)
	d, err := s.begin(history, nil)
	if err != nil {
		return nil, nil, err
	}
	if assets != nil {
		if err := os.CopyFS(d.Folder(), assets); err != nil {
			return nil, nil, errors.Join(fmt.Errorf("cannot copy the world's assets: %w", err), d.session.discard())
		}
	}
	d.saved = version{world: w}
	d.start()
	return d, history, nil
}

type recentFile struct {
	Format int          `json:"format" required:"true" range:"1,1"`
	Worlds []storedPath `json:"worlds"`
}

func (s *Store) recentPath() string { return filepath.Join(s.dir, "recent.json") }

// Recent lists the worlds that were last opened or saved and still exist, newest first.
func (s *Store) Recent() (paths []string) {
	var recent recentFile
	if readState(s.recentPath(), &recent) != nil {
		return nil
	}
	for _, path := range recent.Worlds {
		if exists(string(path)) {
			paths = append(paths, string(path))
		}
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Store) remember(path string) {
	const mostRecent = 12
	worlds := []storedPath{storedPath(path)}
	for _, other := range s.Recent() {
		if other != path {
			worlds = append(worlds, storedPath(other))
		}
	}
	// The list is a convenience, and no reason to fail an open or a save.
	_ = writeState(s.recentPath(), recentFile{Format: 1, Worlds: worlds[:min(len(worlds), mostRecent)]})
}

func readState[T any](path string, into *T) error {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return err
	}
	return jsonfile.Read(path, data, into, nil).Err()
}

func writeState(path string, value any) error {
	data, err := jsonfile.Encode(value)
	if err != nil {
		return err
	}
	return atomicfile.WritePrivate(path, data)
}
