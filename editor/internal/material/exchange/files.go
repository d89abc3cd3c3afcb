// Package exchange takes recipes out of a world and brings them in: as recipe files, and baked to texture maps.
package exchange

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Suffix ends the name of a recipe file.
const Suffix = ".recipe.json"

// File is what a recipe file holds.
type File struct {
	// Name need not be a valid ID.
	Name   string
	Recipe *surface.Recipe
	// View has the workshop's frames, notes and layout, or is nil.
	View []byte
}

// Import reads a recipe file in the background, and copies its images into the world's folder.
func Import(s *session.Session, path string, read func(File)) {
	var file File
	document, name := s.State().Document, filepath.Base(path)
	s.Background("Importing "+name, func(context.Context, func(float64)) (err error) {
		file, err = readRecipe(path, document.Folder)
		return err
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) && s.State().Document.Serial == document.Serial {
			read(file)
		}
	})
}

// ChooseImport asks for a recipe file to import.
func ChooseImport(s *session.Session, read func(File)) {
	s.ChooseFile("Import a recipe", []string{".json"}, func(path string) { Import(s, path, read) })
}

// Export asks where to write a recipe file, and copies its images beside it.
func Export(s *session.Session, file File) {
	s.ChooseSavePath("Export the recipe", file.Name+Suffix, func(path string) {
		folder, name := s.State().Document.Folder, filepath.Base(path)
		s.Background("Exporting "+name, func(context.Context, func(float64)) error { return writeRecipe(file, folder, path) }, func(err error) {
			if s.Succeeded("Cannot export "+name, err) {
				s.Notify("Exported " + name + ".")
			}
		})
	})
}

// ChooseImage asks for a picture, copies it into the world's folder and gives its path there.
func ChooseImage(s *session.Session, chosen func(asset string)) {
	s.ChooseFile("Choose an image", world.ImageRef.Extensions(), func(path string) { ImportImage(s, path, chosen) })
}

// ImportImage copies a picture into the world's folder, and gives its path there.
func ImportImage(s *session.Session, path string, chosen func(asset string)) {
	var asset string
	assets, name := s.State().Library, filepath.Base(path)
	s.Background("Importing "+name, func(context.Context, func(float64)) (err error) {
		if asset, err = loader.ImportImage(path, assets.Folder()); err == nil {
			assets.Forget(asset)
			_, err = assets.Thumbnail(asset) // Decoding it here keeps that off the UI thread.
		}
		return err
	}, func(err error) {
		if s.Succeeded("Cannot use "+name, err) {
			chosen(asset)
		}
	})
}

func readRecipe(path, worldFolder string) (File, error) {
	file, err := readFile(path)
	if err == nil {
		file.Recipe, err = carryImages(file.Recipe, realpath.Dir(path), worldFolder)
	}
	return file, err
}

func readFile(path string) (File, error) {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	name := filepath.Base(path)
	stored, problems := surface.ParseFile(name, data)
	if stored == nil {
		return File{}, problems
	}
	return File{strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".recipe"), &stored.Recipe, workshop.ViewOf(stored)}, nil
}

func writeRecipe(file File, worldFolder, path string) error {
	carried, err := carryImages(file.Recipe, worldFolder, realpath.Dir(path))
	if err != nil {
		return err
	}
	text, err := workshop.FileOf(carried, file.View).Marshal()
	if err != nil {
		return err
	}
	if _, problems := surface.Parse(path, text); problems.Err() != nil {
		return fmt.Errorf("the recipe could not be opened again: %w", problems)
	}
	return atomicfile.Write(path, text)
}

// carryImages copies a recipe's images to another folder, and returns a recipe that names the copies.
// Nothing is copied unless all of them can be read.
func carryImages(recipe *surface.Recipe, from, to string) (*surface.Recipe, error) {
	if _, err := readImages(context.Background(), recipe, from); err != nil {
		return nil, err
	}
	carried := recipe.Clone()
	for node := range carried.AllNodes() {
		if node.Path == "" {
			continue
		}
		var asset string
		copyTo, err := loader.Folders{}.Copier(from, string(node.Path))
		if err == nil {
			asset, err = copyTo(to)
		}
		if err != nil {
			return nil, fmt.Errorf("nodes.%s: %w", node.ID, err)
		}
		node.Path = surface.ImagePath(asset)
	}
	return carried, nil
}
