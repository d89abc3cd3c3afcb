package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// version is one content of a world's file.
type version struct {
	// world is nil when the file is missing or refused.
	world *world.World
	// hash is of the file's bytes, and "" when there are none.
	hash string
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func readVersion(path string) (version, []byte, diag.Problems) {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return version{}, nil, diag.From(err)
	}
	w, problems := world.Parse(path, data)
	return version{w, hashOf(data)}, data, problems
}

// Dirty reports whether a world differs from the saved one, or from the first one before any save.
// While the file is missing or cannot be read, every world does.
func (d *Document) Dirty(w *world.World) bool {
	d.mutex.Lock()
	saved, lost := d.saved.world, d.lost
	d.mutex.Unlock()
	return lost || !same(saved, w)
}

func same(saved, w *world.World) bool { return saved != nil && (saved == w || edit.Equal(saved, w)) }

func (d *Document) savedVersion() version {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.saved
}

// setSaved records what the file holds, and its comments unless they are nil.
func (d *Document) setSaved(saved version, found *comments) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.saved, d.lost = saved, false; found != nil {
		d.comments = *found
	}
	d.note(worldPending)
}

func (d *Document) isLost() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.lost
}

// setLost records whether the file has gone or cannot be read, and reports whether that is news.
func (d *Document) setLost(lost bool) (changed bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if changed, d.lost = d.lost != lost, lost; changed {
		d.note(worldPending)
	}
	return changed
}

// isPrivate reports whether only its owner may read the world's file. For one that has gone, it repeats its last answer.
func (d *Document) isPrivate() bool {
	info, err := os.Stat(d.Path())
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if err == nil {
		d.private = info.Mode().Perm()&0o077 == 0
	}
	return d.private
}

// inspection is the world's file, compared with the saved version.
type inspection struct {
	version
	data []byte
	// err says why the file cannot be read, and problems why it is refused.
	err      error
	problems diag.Problems
	// differs is set when the file holds a valid world other than the saved one.
	differs bool
}

// inspect reads the world's file. If only its comments or its spelling have changed, it becomes the saved
// version. The caller holds d.disk.
func (d *Document) inspect() (found inspection) {
	path, saved := d.Path(), d.savedVersion()
	d.isPrivate()
	if found.data, found.err = readRegular(path); found.err != nil {
		return found
	}
	if found.hash = hashOf(found.data); found.hash == saved.hash {
		found.version = saved
		return found
	}
	if found.world, found.problems = world.Parse(path, found.data); found.world == nil {
		return found
	}
	if found.differs = !same(saved.world, found.world); !found.differs {
		found.world = saved.world
		d.setSaved(found.version, new(d.commentsIn(found)))
	}
	return found
}

func (d *Document) commentsIn(file inspection) comments {
	return d.commentsFor(d.latestHistory().World()).reread(file.data, file.world)
}
