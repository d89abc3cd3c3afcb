package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

// maxAssetBytes is past what the readers of models and images accept.
const maxAssetBytes = 1 << 30

// assetsToCopy reads the assets' files that one folder has and another lacks. A spare asset is
// copied where it can be, and is no reason to fail. One that does not load stays behind, and the world is
// saved all the same.
func (s *Store) assetsToCopy(from, to string, needed, spare []world.AssetPath) (files []atomicfile.File, err error) {
	if realpath.Of(from) == realpath.Of(to) {
		return nil, nil
	}
	if s.loader == nil {
		return nil, checkNothingToCopy(from, needed)
	}
	seen := map[string]bool{}
	for i, asset := range slices.Concat(needed, spare) {
		source, names := s.loader.Files(from, string(asset))
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			file, err := fileToCopy(source, to, name)
			if err != nil && i < len(needed) {
				return nil, err
			}
			files = append(files, file...)
		}
	}
	return files, nil
}

// checkNothingToCopy lets a store with no loader save a world that names assets, as long as none is left behind.
func checkNothingToCopy(from string, needed []world.AssetPath) error {
	for _, asset := range needed {
		if _, err := os.Stat(filepath.Join(from, string(asset))); !errors.Is(err, fs.ErrNotExist) {
			return errNoLoader
		}
	}
	return nil
}

// fileToCopy returns nothing for a file that the destination has already.
func fileToCopy(source fs.FS, to, name string) ([]atomicfile.File, error) {
	data, err := bounded.ReadFile(source, name, maxAssetBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", name, err)
	}
	if _, err := os.Lstat(filepath.Join(to, name)); err != nil {
		return []atomicfile.File{{Name: name, Data: data}}, nil
	}
	if present, err := bounded.ReadFile(os.DirFS(to), name, len(data)); err != nil || !bytes.Equal(present, data) {
		return nil, fmt.Errorf("the world needs its own %s, but %s has a different file of that name: choose another folder", name, to)
	}
	return nil, nil
}

// ExportArrangement writes an arrangement to a file, and copies its models and images from the world's
// folder to that file's. It overwrites no asset: one whose name is taken gets another.
func (s *Store) ExportArrangement(a *arrangement.Arrangement, worldFolder, path string) error {
	guard := output.Guard{Confirmed: "arrangement"}
	for _, asset := range a.Assets() {
		guard.ProtectIn(worldFolder, s.dependencies(worldFolder, string(asset))...)
	}
	if err := guard.CheckIn(filepath.Dir(path), filepath.Base(path)); err != nil {
		return err
	}
	moved, err := s.copyAssets(a, worldFolder, realpath.Dir(path))
	if err != nil {
		return err
	}
	data, err := arrangement.Marshal(moved)
	if err != nil {
		return err
	}
	if _, problems := arrangement.Parse(path, data); problems.Err() != nil {
		return fmt.Errorf("the arrangement could not be opened again: %w", problems)
	}
	return guard.Write(path, data)
}

// ImportArrangement reads an arrangement, and copies its models and images into a world's folder in
// the same way. The result names the copies.
func (s *Store) ImportArrangement(path, worldFolder string) (*arrangement.Arrangement, error) {
	a, problems := arrangement.Load(path)
	if a == nil {
		return nil, problems
	}
	return s.copyAssets(a, realpath.Dir(path), worldFolder)
}

func (s *Store) copyAssets(a *arrangement.Arrangement, from, to string) (*arrangement.Arrangement, error) {
	paths := a.Assets()
	if s.loader == nil && len(paths) > 0 {
		return nil, errNoLoader
	}
	// Everything is read before anything is copied.
	copiers := make([]func(to string) (string, error), len(paths))
	for i, path := range paths {
		var err error
		if copiers[i], err = s.loader.Copier(from, string(path)); err != nil {
			return nil, fmt.Errorf("the arrangement needs %w", err)
		}
	}
	copies := map[string]string{}
	for i, path := range paths {
		var err error
		if copies[string(path)], err = copiers[i](to); err != nil {
			return nil, err
		}
	}
	return withAssets(a, copies), nil
}

func withAssets(a *arrangement.Arrangement, copies map[string]string) *arrangement.Arrangement {
	moved, own := *a, repointed(&world.Prefab{SurfaceGraphs: a.SurfaceGraphs, Objects: a.Objects}, copies)
	moved.SurfaceGraphs, moved.Objects, moved.Prefabs = own.SurfaceGraphs, own.Objects, maps.Clone(a.Prefabs)
	for id, prefab := range a.Prefabs {
		moved.Prefabs[id] = repointed(prefab, copies)
	}
	return &moved
}

// repointed returns some recipes and objects with the paths of their files' copies.
func repointed(from *world.Prefab, copies map[string]string) *world.Prefab {
	copyOf := func(name string) string { return world.Relocated(name, copies[world.FileOf(name)]) }
	moved := &world.Prefab{SurfaceGraphs: maps.Clone(from.SurfaceGraphs), Objects: from.Objects}
	for id, recipe := range from.SurfaceGraphs {
		recipe = recipe.Clone()
		for node := range recipe.AllNodes() {
			node.Path = surface.ImagePath(copyOf(string(node.Path)))
		}
		moved.SurfaceGraphs[id] = recipe
	}
	for o := range from.Objects.All() {
		own := fields.Clone(o)
		for ref := range own.Refs() {
			if ref.Kind().IsAsset() {
				ref.Set(copyOf(ref.Name()))
			}
		}
		moved.Objects = moved.Objects.With(own)
	}
	return moved
}
