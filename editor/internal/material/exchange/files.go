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
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Suffix ends the name of a recipe file.
const Suffix = ".recipe.json"

// Import reads a recipe file in the background, and copies its images into the world's folder.
// The name is the file's, and need not be a valid ID.
func Import(s *session.Session, path string, read func(name string, recipe *surface.Recipe)) {
	var recipe *surface.Recipe
	document, name := s.State().Document, filepath.Base(path)
	s.Background("Importing "+name, func(context.Context, func(float64)) (err error) {
		recipe, err = readRecipe(path, document.Folder)
		return err
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) && s.State().Document.Serial == document.Serial {
			read(strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".recipe"), recipe)
		}
	})
}

// ChooseImport asks for a recipe file to import.
func ChooseImport(s *session.Session, read func(name string, recipe *surface.Recipe)) {
	s.ChooseFile("Import a recipe", []string{".json"}, func(path string) { Import(s, path, read) })
}

// Export asks where to write a recipe file, and copies its images beside it.
func Export(s *session.Session, id string, recipe *surface.Recipe) {
	s.ChooseSavePath("Export the recipe", id+Suffix, func(path string) {
		folder, name := s.State().Document.Folder, filepath.Base(path)
		s.Background("Exporting "+name, func(context.Context, func(float64)) error { return writeRecipe(recipe, folder, path) }, func(err error) {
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

func readRecipe(path, worldFolder string) (*surface.Recipe, error) {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	recipe, problems := surface.Parse(filepath.Base(path), data)
	if recipe == nil {
		return nil, problems
	}
	return carryImages(recipe, realpath.Dir(path), worldFolder)
}

func writeRecipe(recipe *surface.Recipe, worldFolder, path string) error {
	carried, err := carryImages(recipe, worldFolder, realpath.Dir(path))
	if err != nil {
		return err
	}
	text := surface.Marshal(carried)
	if _, problems := surface.Parse(path, text); problems.Err() != nil {
		return fmt.Errorf("the recipe could not be opened again: %w", problems)
	}
	return atomicfile.Write(path, text)
}

// carryImages copies a recipe's images to another folder, and returns a recipe that names the copies.
// Nothing is copied unless all of them can be read.
func carryImages(recipe *surface.Recipe, from, to string) (*surface.Recipe, error) {
	if _, err := readImages(recipe, loader.New(from)); err != nil {
		return nil, err
	}
	carried := recipe.Clone()
	for i, node := range carried.Nodes {
		if node.Path == "" {
			continue
		}
		asset, err := loader.ImportImage(filepath.Join(from, filepath.FromSlash(string(node.Path))), to)
		if err != nil {
			return nil, fmt.Errorf("nodes.%s: %w", node.ID, err)
		}
		carried.Nodes[i].Path = surface.ImagePath(asset)
	}
	return carried, nil
}
