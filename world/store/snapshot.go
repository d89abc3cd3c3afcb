package store

import (
	"errors"
	"os"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// changesShare is how many times smaller than a snapshot its changes must be, to be written instead of a new one.
const changesShare = 16

// snapshot is the world that a session last wrote whole. Later work is kept as the changes since, so that
// an autosave costs what was edited and not what the world holds.
type snapshot struct {
	world *world.World
	hash  string
	bytes int
	// shelved is set while its file goes by another name, because there is no unsaved work.
	shelved bool
}

// changesTo returns a history whose one step, ready to be redone, leads from the snapshot to a world.
func (s snapshot) changesTo(w *world.World) ([]byte, error) {
	h, err := edit.NewHistory(s.world).Apply(edit.New("", func(*world.World) (*world.World, error) { return w, nil }))
	if err == nil {
		h, err = h.GoTo(0)
	}
	if err != nil {
		return nil, err
	}
	return h.Marshal(s.hash)
}

func (s snapshot) changedBy(changes []byte) (*world.World, error) {
	h, err := edit.ParseHistory(changes, s.world, s.hash)
	if err == nil {
		h, err = h.GoTo(len(h.Labels()))
	}
	if err != nil {
		return nil, err
	}
	return h.World(), nil
}

// shortcutTo returns changes that are small, and that have been seen to give the world back, or else nil.
func (s snapshot) shortcutTo(w *world.World) []byte {
	if s.world == nil {
		return nil
	}
	changes, err := s.changesTo(w)
	if err != nil || len(changes) > s.bytes/changesShare {
		return nil
	}
	if replayed, err := s.changedBy(changes); err != nil || !edit.Equal(replayed, w) {
		return nil
	}
	return changes
}

// keepWorld stamps each file with the hash of the one before it, so that a crash between two cannot mismatch them.
func (s *session) keepWorld(info sessionInfo, h *edit.History) error {
	// After a failure, nothing is assumed of what is on the disk.
	base := s.snapshot
	s.snapshot = snapshot{}
	var files []atomicfile.File
	changes := base.shortcutTo(h.World())
	if changes == nil || !exists(s.snapshotFile(base)) {
		data, err := world.Marshal(h.World())
		if err != nil {
			return err
		}
		base, files = snapshot{world: h.World(), hash: hashOf(data), bytes: len(data)}, []atomicfile.File{{Name: sessionWorld, Data: data, Private: true}}
		if changes, err = base.changesTo(base.world); err != nil {
			return err
		}
	}
	steps, err := h.Marshal(hashOf(changes))
	if err != nil {
		return err
	}
	if info != s.about || !exists(s.file(sessionAbout)) {
		if err := writeState(s.file(sessionAbout), info); err != nil {
			return err
		}
		s.about = info
	}
	files = append(files, atomicfile.File{Name: sessionChanges, Data: changes, Private: true}, atomicfile.File{Name: sessionHistory, Data: steps, Private: true})
	if err = atomicfile.WriteAll(s.dir, files); err == nil && base.shelved {
		err = os.Rename(s.file(sessionShelved), s.file(sessionWorld))
	}
	if base.shelved = false; err == nil {
		s.snapshot = base
	}
	return err
}

func (s *session) snapshotFile(of snapshot) string {
	if of.shelved {
		return s.file(sessionShelved)
	}
	return s.file(sessionWorld)
}

// shelveWorld withdraws the offer of unsaved work, and keeps the snapshot for the next edit.
func (s *session) shelveWorld() error {
	if !exists(s.file(sessionWorld)) {
		return nil
	}
	err := os.Rename(s.file(sessionWorld), s.file(sessionShelved))
	s.snapshot.shelved = err == nil
	return err
}

// readWork returns what keepWorld was last given. The history is nil if not even the snapshot can be read.
func (s *session) readWork() (*edit.History, diag.Problems) {
	data, err := jsonfile.ReadFile(s.file(sessionWorld))
	if err != nil {
		return nil, diag.From(err)
	}
	w, problems := world.Parse(s.file(sessionWorld), data)
	if w == nil {
		return nil, problems
	}
	// Without changes of its own, the snapshot is newer than any there were, and holds all the work.
	stampOf := canonicalHash
	if exists(s.file(sessionChanges)) {
		changed, stamp, err := s.readChanges(snapshot{world: w, hash: hashOf(data)})
		if err == nil {
			w, stampOf = changed, func(*world.World) (string, error) { return stamp, nil }
		} else if !errors.Is(err, edit.ErrStaleHistory) {
			problems.Warnf("", "the latest unsaved changes cannot be read, so this is an earlier state of the work: %s", diag.From(err)[0].Message)
		}
	}
	history, dropped := readHistory(s.file(sessionHistory), w, stampOf)
	return history, append(problems, dropped...)
}

func (s *session) readChanges(base snapshot) (changed *world.World, hash string, err error) {
	changes, err := readRegular(s.file(sessionChanges))
	if err == nil {
		changed, err = base.changedBy(changes)
	}
	return changed, hashOf(changes), err
}
