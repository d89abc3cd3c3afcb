package room

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Conflict is a revision of the room's that changes the same things as an editor's unpublished edits.
// The editor's world and the room's both stay as they are.
type Conflict struct {
	Revision protocol.Revision
	Problems diag.Problems
}

func (c *Conflict) Error() string {
	return fmt.Sprintf("revision %d, by %s, conflicts with your edits:\n%v", c.Revision.Number, c.Revision.Author, c.Problems)
}

var errNotEditing = protocol.Refuse(protocol.Forbidden, "a traveler cannot publish: that takes the editors' invitation")

// Publish makes the open world the room's next revision. Whatever others have published meanwhile is first
// merged into it; if that cannot be done, the error is a *Conflict.
func (m *Member) Publish(ctx context.Context) (protocol.Receipt, error) {
	if !m.editing {
		return protocol.Receipt{}, errNotEditing
	}
	m.revisionMu.Lock()
	defer m.revisionMu.Unlock()
	for {
		now := m.engine.State()
		if now.Document.Serial != m.serial {
			return protocol.Receipt{}, errOtherWorld
		}
		own, err := pack(now.Document.World, now.Library)
		if err != nil {
			return protocol.Receipt{}, err
		}
		base := m.current().revision.Number
		receipt, refused := m.client.Publish(ctx, protocol.Publication{Base: base, Author: m.options.Name, Manifest: own.manifest}, own.content)
		if refused == nil {
			own.revision, own.encoded = receipt.Revision, nil
			m.setBase(own)
		}
		if !protocol.Is(refused, protocol.Stale) {
			return receipt, refused
		}
		newest, err := m.client.Newest(ctx)
		if err != nil {
			return protocol.Receipt{}, err
		}
		// With no base there is nothing to merge by, and a room that has gone backwards has lost its store.
		if base == 0 || newest.Number <= base {
			return protocol.Receipt{}, fmt.Errorf("%w: join the room again", refused)
		}
		if err := m.applyRevision(ctx, newest); err != nil {
			m.update(func() { m.syncErr = err })
			return protocol.Receipt{}, err
		}
	}
}

// ResetToRoom settles a conflict by making the open world the room's newest, as one step that can be undone.
// A file of the editor's own that is in the way is kept under another name.
func (m *Member) ResetToRoom(ctx context.Context) error {
	m.revisionMu.Lock()
	defer m.revisionMu.Unlock()
	next, err := m.staged(ctx, m.client.View().State.Revision)
	if err != nil {
		return err
	}
	folder := m.engine.State().Document.Folder
	incoming, conflicting := compareFiles(m.current(), next, folder)
	for _, file := range conflicting {
		if err := renameAside(folder, file.Path); err != nil {
			return err
		}
	}
	if err := copyFiles(append(incoming, conflicting...), next.folder, folder); err != nil {
		return err
	}
	if err := m.engine.Document.Apply(edit.New(stepLabel(next), edit.Replace(next.world))); err != nil {
		return err
	}
	m.setBase(next)
	return nil
}

func stepLabel(s *snapshot) string {
	return fmt.Sprintf("Revision %d by %s", s.revision.Number, s.revision.Author)
}

// merge applies the room's changes since a base to the open world, as one step of its history.
func (m *Member) merge(base, next *snapshot) error {
	document := m.engine.State().Document
	step := edit.New(stepLabel(next), edit.Between(base.world, next.world).Op())
	_, refused := edit.Apply(document.World, step)
	conflicts := diag.From(refused)
	incoming, conflicting := compareFiles(base, next, document.Folder)
	for _, file := range conflicting {
		conflicts = append(conflicts, diag.Problem{File: file.Path, Message: "you have a different file of this name"})
	}
	if len(conflicts) > 0 {
		return &Conflict{next.revision, conflicts}
	}
	if err := copyFiles(incoming, next.folder, document.Folder); err != nil {
		return err
	}
	return m.engine.Document.Apply(step)
}

// compareFiles sorts the files that the room has changed since a base: those that can go into a folder
// without loss, and those whose place is taken by something that the room has never had.
func compareFiles(base, next *snapshot, folder string) (incoming, conflicting []protocol.File) {
	for _, file := range next.manifest.Files {
		was := base.blobAt(file.Path)
		if file.Blob == was {
			continue
		}
		data, err := readInside(folder, file.Path)
		switch present := protocol.BlobOf(data); {
		case errors.Is(err, fs.ErrNotExist) || (err == nil && present == was):
			incoming = append(incoming, file)
		case err != nil || present != file.Blob:
			conflicting = append(conflicting, file)
		}
	}
	return incoming, conflicting
}

func copyFiles(files []protocol.File, from, to string) error {
	copies := make([]atomicfile.File, len(files))
	for i, file := range files {
		data, err := readInside(from, file.Path)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		copies[i] = atomicfile.File{Name: file.Path, Data: data}
	}
	return atomicfile.WriteAll(to, copies)
}

func renameAside(folder, path string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	extension := filepath.Ext(path)
	for number := 1; ; number++ {
		aside := fmt.Sprintf("%s.mine-%d%s", path[:len(path)-len(extension)], number, extension)
		if _, err := root.Lstat(aside); err != nil {
			return root.Rename(path, aside)
		}
	}
}

// sharing returns a world equal to next that shares what it can with old, which makes comparing the two cheap.
func sharing(old, next *world.World) *world.World {
	if shared, err := edit.Replace(next)(old); err == nil {
		return shared
	}
	return next
}
