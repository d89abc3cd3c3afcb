package loader

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/atelier/atelier/assets/leaves"
	"github.com/atelier/atelier/world"
)

// Folders reads the assets of any folder afresh, and keeps nothing. It is the loader that world/store is handed.
type Folders struct{}

// Dependencies is Library.Dependencies.
func (Folders) Dependencies(folder, asset string) []string { return New(folder).Dependencies(asset) }

// Files returns the names that Library.Files does, and the file system to read them from.
func (Folders) Files(folder, asset string) (fs.FS, []string) {
	return Dir(folder), New(folder).Files(asset)
}

// Copier reads an asset, and returns a function that copies it into another folder and gives its path there.
// It reaches nothing outside the asset's folder, and overwrites nothing.
func (Folders) Copier(folder, asset string) (func(to string) (string, error), error) {
	if script := world.FileOf(asset); IsScript(script) {
		copier, err := scriptCopier(folder, script)
		return func(to string) (string, error) {
			copied, err := copier(to)
			return world.Relocated(asset, copied), err
		}, err
	}
	if asset == leaves.Path || world.AssetPath(asset).IsCharacter() {
		return func(string) (string, error) { return asset, nil }, nil
	}
	library, file := New(folder), filepath.Join(folder, asset)
	if IsSound(asset) {
		return func(to string) (string, error) { return ImportSound(file, to) }, library.CheckSound(asset)
	}
	if IsImage(asset) {
		_, err := library.Image(asset)
		return func(to string) (string, error) { return ImportImage(file, to) }, err
	}
	_, hash, err := library.Model(asset)
	if err != nil {
		return nil, err
	}
	model, err := Inspect(file)
	if err != nil {
		return nil, err
	}
	// An import reaches further than the library does, to textures in the folders beside a model's.
	if model.Hash != hash {
		return nil, fmt.Errorf("%s, which refers to files outside %s: move them into that folder", asset, folder)
	}
	return model.CopyInto, nil
}
