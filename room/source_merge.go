package room

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/tempdir"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const (
	sourceAuthor = "The host"
	backupName   = "room.world.json"
)

// sourceUpdate takes one version of the host's file into one room. It is a three-way merge, whose base is the
// version that the room last took in.
type sourceUpdate struct {
	*Source
	room      string
	revisions *client.Revisions
	file      *snapshot
}

func (u sourceUpdate) run(ctx context.Context) error {
	manifest, err := u.file.manifest.Marshal()
	if err != nil {
		return err
	}
	current := protocol.BlobOf(manifest)
	base, err := u.Relay.Source(ctx, u.room)
	if err != nil || base == current {
		return err
	}
	newest, err := u.revisions.Newest(ctx)
	if err != nil {
		return err
	}
	// In a room with no base, a version that was once a revision counts as taken in.
	known := false
	if base == (protocol.Blob{}) && newest.Number > 0 {
		if known, err = u.Relay.Holds(ctx, u.room, current); err != nil {
			return err
		}
	}
	switch {
	case known || newest.Manifest == current:
	case newest.Number == 0 || newest.Manifest == base || (newest.Number == 1 && newest.Author == sourceAuthor):
		err = u.publish(ctx, newest, u.file)
	default:
		err = u.mergeOrReplace(ctx, base, newest)
		// The next merge needs this version, which may be in no revision.
		for _, data := range [][]byte{u.file.encoded, manifest} {
			if err == nil {
				err = u.revisions.Upload(ctx, data)
			}
		}
	}
	if err != nil {
		return err
	}
	return u.Relay.SetSource(ctx, u.room, current)
}

func (u sourceUpdate) publish(ctx context.Context, after protocol.Revision, next *snapshot) error {
	_, err := u.revisions.Publish(ctx, protocol.Publication{Base: after.Number, Author: sourceAuthor, Manifest: next.manifest}, next.content)
	return err
}

func (u sourceUpdate) mergeOrReplace(ctx context.Context, base protocol.Blob, newest protocol.Revision) error {
	theirs, err := u.read(ctx, newest.Manifest)
	if err != nil {
		return err
	}
	conflict := errors.New("the room's world did not come from this file")
	if base != (protocol.Blob{}) {
		if conflict, err = u.merge(ctx, base, theirs, newest); conflict == nil {
			return err
		}
	}
	backup, err := u.backUp(ctx, theirs, newest)
	if err != nil {
		return fmt.Errorf("cannot keep a copy of revision %d, which the file would replace: %w", newest.Number, err)
	}
	u.Log.Warn("the file replaces what editors published, which is kept as a copy",
		"room", u.room, "revision", newest.Number, "author", newest.Author, "copy", backup, "conflict", conflict)
	return u.publish(ctx, newest, u.file)
}

// merge publishes the room's world with the file's changes since the base, unless there is a conflict.
func (u sourceUpdate) merge(ctx context.Context, baseManifest protocol.Blob, theirs *snapshot, newest protocol.Revision) (conflict, err error) {
	base, err := u.read(ctx, baseManifest)
	if err != nil {
		return nil, err
	}
	merged, conflict := edit.Apply(theirs.world, edit.New("Merge", edit.Between(base.world, u.file.world).Op()))
	if conflict != nil {
		return conflict, nil
	}
	files, conflict := mergeFiles(base, u.file, theirs)
	if conflict != nil {
		return conflict, nil
	}
	folder, err := tempdir.New("merge")
	if err != nil {
		return nil, err
	}
	defer folder.Remove()
	if err := u.download(ctx, files, folder.Path()); err != nil {
		return nil, err
	}
	next, conflict := pack(merged, loader.New(folder.Path()))
	if conflict != nil {
		return conflict, nil
	}
	return nil, u.publish(ctx, newest, next)
}

// mergeFiles takes each file from the side that changed it. Packing then drops those that nothing uses.
func mergeFiles(base, ours, theirs *snapshot) ([]protocol.File, error) {
	files := slices.Clone(ours.manifest.Files)
	for _, file := range theirs.manifest.Files {
		at := slices.IndexFunc(files, func(f protocol.File) bool { return f.Path == file.Path })
		switch was := base.blobAt(file.Path); {
		case at < 0:
			files = append(files, file)
		case files[at].Blob == was:
			files[at] = file
		case file.Blob != was && file != files[at]:
			return nil, fmt.Errorf("%s was changed on both sides", file.Path)
		}
	}
	return files, nil
}

// read downloads a manifest and its world, without the assets.
func (u sourceUpdate) read(ctx context.Context, manifest protocol.Blob) (_ *snapshot, err error) {
	s := new(snapshot)
	if s.manifest, err = u.revisions.Manifest(ctx, manifest); err != nil {
		return nil, err
	}
	if s.encoded, err = u.revisions.Download(ctx, s.manifest.World, nil); err != nil {
		return nil, err
	}
	w, problems := world.Parse("the room's world", s.encoded)
	if s.world = w; w == nil {
		return nil, problems
	}
	return s, nil
}

func (u sourceUpdate) download(ctx context.Context, files []protocol.File, folder string) error {
	return writeFiles(files, folder, func(file protocol.File) ([]byte, error) {
		if data := matching(file, u.file.folder); data != nil {
			return data, nil
		}
		return u.revisions.Download(ctx, file.Blob, nil)
	})
}

// backUp writes a revision and its assets into a new folder, and returns the path of its world.
func (u sourceUpdate) backUp(ctx context.Context, s *snapshot, revision protocol.Revision) (string, error) {
	if err := os.MkdirAll(u.Backups, 0o700); err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(u.Backups, fmt.Sprintf("%s-revision-%d-", u.room, revision.Number))
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, backupName)
	if err = u.download(ctx, s.manifest.Files, folder); err == nil {
		err = atomicfile.Write(path, s.encoded)
	}
	if err != nil {
		removeAll([]string{folder})
	}
	return path, err
}
