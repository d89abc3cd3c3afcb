// Package loader loads the models and images in a world's folder, and copies new ones into it.
package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/bounded"
)

// Library reads each asset once and keeps the result, a failure too, until told to forget it.
// Nothing outside the folder can be reached, not even through a link. It is safe for goroutines.
type Library struct {
	folder string

	mutex  sync.Mutex
	assets map[key]*asset
}

type key struct {
	path    string
	isModel bool
}

type asset struct {
	load  sync.Once
	model *gltf.File
	image *mesh.Image
	err   error
	// files is nil until loading ends, and is guarded by the library's mutex.
	files []string
}

// New returns the library of a folder. With "", every asset is missing.
func New(folder string) *Library { return &Library{folder: folder, assets: map[key]*asset{}} }

// Folder returns the folder that paths are relative to.
func (l *Library) Folder() string { return l.folder }

// Model returns a model and the hash of its content.
func (l *Library) Model(path string) (*mesh.Model, string, error) {
	loaded := l.get(key{path, true})
	if loaded.err != nil {
		return nil, "", loaded.err
	}
	return loaded.model.Model, loaded.model.Hash, nil
}

// Loaded reports whether Model would answer without reading anything.
func (l *Library) Loaded(path string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	known := l.assets[key{path, true}]
	return known != nil && known.files != nil
}

// Warnings says what was left out of a model that loads.
func (l *Library) Warnings(path string) []string {
	if loaded := l.get(key{path, true}); loaded.err == nil {
		return loaded.model.Warnings
	}
	return nil
}

// Image returns a decoded image.
func (l *Library) Image(path string) (*mesh.Image, error) {
	loaded := l.get(key{path: path})
	return loaded.image, loaded.err
}

// Files returns an asset's own path and those that it refers to, whether or not they exist.
func (l *Library) Files(path string) []string {
	if !IsModel(path) {
		return []string{path}
	}
	return l.get(key{path, true}).files
}

// Forget drops every asset that depends on a file, and returns their paths.
func (l *Library) Forget(file string) []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var dropped []string
	for name, known := range l.assets {
		// One that is still loading may already have read the old file.
		if known.files == nil || slices.Contains(known.files, file) {
			delete(l.assets, name)
			dropped = append(dropped, name.path)
		}
	}
	slices.Sort(dropped)
	return slices.Compact(dropped)
}

func (l *Library) get(name key) *asset {
	l.mutex.Lock()
	wanted := l.assets[name]
	if wanted == nil {
		wanted = &asset{}
		l.assets[name] = wanted
	}
	l.mutex.Unlock()

	wanted.load.Do(func() {
		wanted.err = l.read(name, wanted)
		l.mutex.Lock()
		defer l.mutex.Unlock()
		wanted.files = []string{name.path}
		if wanted.model != nil {
			wanted.files = wanted.model.Files
		}
	})
	return wanted
}

func (l *Library) read(name key, into *asset) error {
	if !fs.ValidPath(name.path) {
		return fmt.Errorf("%s: the path leaves the world's folder", name.path)
	}
	root, err := os.OpenRoot(l.folder)
	if errors.Is(err, fs.ErrNotExist) || l.folder == "" {
		return fmt.Errorf("%s: %w", name.path, fs.ErrNotExist)
	} else if err != nil {
		return fmt.Errorf("%s: %w", name.path, err)
	}
	defer root.Close()
	if name.isModel {
		into.model, err = gltf.Read(root.FS(), name.path)
	} else {
		into.image, err = readImage(root.FS(), name.path)
	}
	return err
}

func readImage(files fs.FS, name string) (*mesh.Image, error) {
	data, err := bounded.ReadFile(files, name, imagefile.MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	decoded, err := imagefile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return decoded, nil
}
