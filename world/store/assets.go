package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

// maxAssetBytes is past what the readers of models and images accept.
const maxAssetBytes = 1 << 30

// assetsToCarry reads the assets' files that one folder has and another lacks. A spare asset is
// carried where it can be, and is no reason to fail. One that does not load stays behind, and the world is
// saved all the same.
func assetsToCarry(from, to string, needed, spare []world.AssetPath) (files []atomicfile.File, err error) {
	if realpath.Of(from) == realpath.Of(to) {
		return nil, nil
	}
	seen, assets := map[string]bool{}, loader.New(from)
	for i, asset := range slices.Concat(needed, spare) {
		for _, name := range assets.Files(string(asset)) {
			if seen[name] {
				continue
			}
			seen[name] = true
			file, err := fileToCarry(loader.Dir(from), to, name)
			if err != nil && i < len(needed) {
				return nil, err
			}
			files = append(files, file...)
		}
	}
	return files, nil
}

// fileToCarry returns nothing for a file that the destination has already.
func fileToCarry(source fs.FS, to, name string) ([]atomicfile.File, error) {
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
func ExportArrangement(a *arrangement.Arrangement, worldFolder, path string) error {
	moved, err := moveAssets(a, worldFolder, realpath.Dir(path))
	if err != nil {
		return err
	}
	data, err := arrangement.Marshal(moved)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// ImportArrangement reads an arrangement, and copies its models and images into a world's folder in
// the same way. The result names the copies.
func ImportArrangement(path, worldFolder string) (*arrangement.Arrangement, error) {
	a, problems := arrangement.Load(path)
	if a == nil {
		return nil, problems
	}
	return moveAssets(a, realpath.Dir(path), worldFolder)
}

func moveAssets(a *arrangement.Arrangement, from, to string) (*arrangement.Arrangement, error) {
	// Everything is read first, and through the library, which reaches nothing outside the folder.
	assets, paths := loader.New(from), a.Assets()
	copiers := make([]assetCopier, len(paths))
	for i, path := range paths {
		var err error
		if copiers[i], err = readAsset(assets, string(path)); err != nil {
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

// assetCopier copies one asset into a folder, and returns its path there.
type assetCopier func(folder string) (string, error)

func readAsset(assets *loader.Library, path string) (assetCopier, error) {
	file := filepath.Join(assets.Folder(), path)
	if loader.IsImage(path) {
		_, err := assets.Image(path)
		return func(folder string) (string, error) { return loader.ImportImage(file, folder) }, err
	}
	_, hash, err := assets.Model(path)
	if err != nil {
		return nil, err
	}
	model, err := loader.Inspect(file)
	if err != nil {
		return nil, err
	}
	// An import reaches further than the library does, to textures in the folders beside a model's.
	if model.Hash != hash {
		return nil, fmt.Errorf("%s, which refers to files outside %s: move them into that folder", path, assets.Folder())
	}
	return model.CopyInto, nil
}

func withAssets(a *arrangement.Arrangement, copies map[string]string) *arrangement.Arrangement {
	moved := *a
	moved.SurfaceGraphs = maps.Clone(a.SurfaceGraphs)
	for id, recipe := range a.SurfaceGraphs {
		recipe = recipe.Clone()
		for i := range recipe.Nodes {
			recipe.Nodes[i].Path = surface.ImagePath(copies[string(recipe.Nodes[i].Path)])
		}
		moved.SurfaceGraphs[id] = recipe
	}
	for o := range a.Objects.All() {
		repointed := fields.Clone(o)
		for ref := range repointed.Refs() {
			if ref.Kind().IsAsset() {
				ref.Set(copies[ref.Name()])
			}
		}
		moved.Objects = moved.Objects.With(repointed)
	}
	return &moved
}
