package store

import (
	"errors"
	"io/fs"
)

// Loader knows which files a model or an image consists of. Folders, in package assets/loader, is one.
type Loader interface {
	// Dependencies lists every path in the folder at which a change could change the asset.
	Dependencies(folder, asset string) []string
	// Files lists the files to copy with the asset, and where to read them. One that does not load has none.
	Files(folder, asset string) (fs.FS, []string)
	// Copier reads the asset, and returns a function that copies it into another folder, under a free name,
	// and gives its path there.
	Copier(folder, asset string) (func(to string) (string, error), error)
}

var errNoLoader = errors.New("the models and images cannot be copied, as the store has no loader: see Store.WithLoader")

// WithLoader returns a store with the same state that can copy assets, and that watches the files which
// a model refers to.
func (s *Store) WithLoader(loader Loader) *Store { return &Store{s.dir, loader} }

func (s *Store) dependencies(folder, asset string) []string {
	if s.loader == nil {
		return []string{asset}
	}
	return s.loader.Dependencies(folder, asset)
}
