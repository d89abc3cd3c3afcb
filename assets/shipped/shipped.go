// Package shipped gives the worlds and arrangements that ship the scripts that they name.
package shipped

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/world"
)

// Library returns a library for the worlds and arrangements that ship, which have no folder.
func Library() *loader.Library { return loader.NewThrough("", assets.Scripts()) }

// Files returns the ready-made generators that a world names, with what they import.
func Files(w *world.World) (files []atomicfile.File) {
	for _, script := range assets.GeneratorsFor(w.Scripts()) {
		files = append(files, atomicfile.File{Name: script.Path(), Data: script.Text()})
	}
	return files
}

// Provide writes those of Files that a folder lacks.
func Provide(w *world.World, folder string) error {
	missing := slices.DeleteFunc(Files(w), func(file atomicfile.File) bool {
		_, err := os.Lstat(filepath.Join(folder, file.Name))
		return err == nil
	})
	if len(missing) == 0 {
		return nil
	}
	return new(output.Guard).WriteAll(folder, missing)
}
