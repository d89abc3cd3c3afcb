package room

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/validate"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
)

// snapshot is a revision's world and where its files are. It never changes once it has been handed on.
type snapshot struct {
	revision protocol.Revision
	world    *world.World
	manifest protocol.Manifest
	folder   string
	// encoded is the world's file, in a snapshot that was packed here.
	encoded []byte
}

func readInside(folder, path string) ([]byte, error) {
	return bounded.ReadFile(loader.Dir(folder), path, protocol.MaxFileBytes)
}

// pack lists a world and its files by hash. It refuses what a joiner would.
func pack(w *world.World, assets *loader.Library) (*snapshot, error) {
	if err := validate.CheckAssets(w, assets).Err(); err != nil {
		return nil, err
	}
	encoded, err := world.Marshal(w)
	if err != nil {
		return nil, err
	}
	s := &snapshot{world: w, folder: assets.Folder(), encoded: encoded}
	s.manifest = protocol.Manifest{Format: protocol.ManifestFormat, World: protocol.BlobOf(encoded)}
	for _, path := range assetPaths(w, assets.Files) {
		data, err := readInside(s.folder, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		s.manifest.Files = append(s.manifest.Files, protocol.File{Path: path, Blob: protocol.BlobOf(data)})
	}
	return s, s.manifest.Check()
}

// assetPaths gathers the paths of each of a world's assets, sorted and without repeats.
func assetPaths(w *world.World, of func(asset string) []string) (paths []string) {
	for _, asset := range w.Assets() {
		paths = append(paths, of(string(asset))...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// is reports whether a revision holds just this world and these files.
func (s *snapshot) is(revision protocol.Revision) bool {
	data, err := s.manifest.Marshal()
	return err == nil && protocol.BlobOf(data) == revision.Manifest
}

// blobAt returns the zero Blob for a path that the snapshot lacks.
func (s *snapshot) blobAt(path string) protocol.Blob {
	if i := slices.IndexFunc(s.manifest.Files, func(f protocol.File) bool { return f.Path == path }); i >= 0 {
		return s.manifest.Files[i].Blob
	}
	return protocol.Blob{}
}

// content returns a packed snapshot's world or one of its files.
func (s *snapshot) content(hash string) ([]byte, error) {
	if hash == s.manifest.World.Hash {
		return s.encoded, nil
	}
	i := slices.IndexFunc(s.manifest.Files, func(f protocol.File) bool { return f.Blob.Hash == hash })
	if i < 0 {
		return nil, errors.New("the relay asks for a file that is not part of the world")
	}
	file := s.manifest.Files[i]
	if data := matching(file, s.folder); data != nil {
		return data, nil
	}
	return nil, fmt.Errorf("%s changed while it was being published: publish again", file.Path)
}

// matching returns a file from the first folder that has it with the right hash, or nil.
func matching(file protocol.File, folders ...string) []byte {
	for _, folder := range folders {
		if data, err := readInside(folder, file.Path); err == nil && protocol.BlobOf(data) == file.Blob {
			return data
		}
	}
	return nil
}

// fetch stages a revision beside the one in use, and validates it.
func (m *Member) fetch(ctx context.Context, revision protocol.Revision) (*snapshot, error) {
	manifest, err := m.client.Manifest(ctx, revision.Manifest)
	if err != nil {
		return nil, err
	}
	var done, total int64
	for _, blob := range manifest.Blobs() {
		total += blob.Size
	}
	obtain := func(file protocol.File, folders ...string) (data []byte, err error) {
		if data = matching(file, folders...); data == nil {
			data, err = m.client.Download(ctx, file.Blob, func(part int64) { m.options.Progress(done+part, total) })
		}
		done += file.Blob.Size
		m.options.Progress(done, total)
		return data, err
	}
	encoded, err := obtain(protocol.File{Blob: manifest.World})
	if err != nil {
		return nil, err
	}
	w, problems := world.Parse(fmt.Sprintf("revision %d", revision.Number), encoded)
	if w == nil {
		return nil, problems
	}
	if !m.profile.holds(manifest.Files) {
		if err := m.fetchAssets(manifest.Files, obtain); err != nil {
			return nil, err
		}
	}
	// An editor sees broken assets among the world's problems, and has to get in to mend them.
	if !m.editing {
		if err := validate.CheckAssets(w, m.profile.assets).Err(); err != nil {
			return nil, err
		}
	}
	return &snapshot{revision: revision, world: w, manifest: manifest, folder: m.profile.assets.Folder()}, nil
}

// fetchAssets fills a new asset folder.
func (m *Member) fetchAssets(files []protocol.File, obtain func(protocol.File, ...string) ([]byte, error)) error {
	l := m.profile
	dir, err := os.MkdirTemp(l.folder, filesPrefix)
	if err != nil {
		return err
	}
	sources := append([]string{m.engine.State().Document.Folder, m.options.Nearby}, l.assetDirs...)
	if err := writeFiles(files, dir, func(file protocol.File) ([]byte, error) { return obtain(file, sources...) }); err != nil {
		removeAll([]string{dir})
		return err
	}
	l.assetDirs, l.files, l.assets = append(l.assetDirs, dir), files, loader.New(dir)
	return nil
}

// writeFiles fills a folder, with one file in memory at a time.
func writeFiles(files []protocol.File, folder string, content func(protocol.File) ([]byte, error)) error {
	for _, file := range files {
		data, err := content(file)
		if err == nil {
			err = atomicfile.WriteAll(folder, []atomicfile.File{{Name: file.Path, Data: data}})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
	}
	return nil
}
