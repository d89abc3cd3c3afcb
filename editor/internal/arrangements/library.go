// Package arrangements is the library of ready-made groups of objects: those that ship with Atelier, and the user's own.
package arrangements

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/world/arrangement"
)

const suffix = ".arrangement.json"

// entry is one arrangement of the library. Only the user's own have a path.
type entry struct {
	*arrangement.Arrangement
	title, path string
}

// libraryFolder holds the user's own arrangements, with their models and images.
func libraryFolder() string { return filepath.Join(xdg.ConfigHome, "atelier", "arrangements") }

func libraryPath(name string) string {
	return filepath.Join(libraryFolder(), session.FileName(name)+suffix)
}

// readLibrary lists the user's own arrangements, then the shipped ones. A file that is refused does not hide the rest.
func readLibrary() (entries []entry, err error) {
	files, err := os.ReadDir(libraryFolder())
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	for _, file := range files {
		if stem, wanted := strings.CutSuffix(file.Name(), suffix); wanted {
			path := filepath.Join(libraryFolder(), file.Name())
			a, problems := arrangement.Load(path)
			if err = errors.Join(err, problems.Err()); a != nil {
				entries = append(entries, entry{a, cmp.Or(a.Name, stem), path})
			}
		}
	}
	for _, shipped := range assets.Arrangements() {
		a, problems := arrangement.Parse(shipped.ID, shipped.Source)
		if err = errors.Join(err, problems.Err()); a != nil {
			entries = append(entries, entry{Arrangement: a, title: a.Name})
		}
	}
	return entries, err
}
