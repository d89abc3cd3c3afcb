package exchange

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world/surface"
)

// libraryFolder holds the user's own node groups, each as a recipe file of one instance, with their images.
func libraryFolder() string { return filepath.Join(xdg.ConfigHome, "atelier", "groups") }

// libraryFiles lists the paths of the library's files.
func libraryFiles() (paths []string, err error) {
	entries, err := os.ReadDir(libraryFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), Suffix) {
			paths = append(paths, filepath.Join(libraryFolder(), entry.Name()))
		}
	}
	return paths, err
}

// group returns the first group that a file's own nodes use.
func (f File) group() (workshop.LibraryGroup, error) {
	at := slices.IndexFunc(f.Recipe.Nodes, func(n surface.Node) bool { return n.Op == surface.GroupOp })
	if at < 0 {
		return workshop.LibraryGroup{}, fmt.Errorf("%s holds no group", f.Name+Suffix)
	}
	return workshop.LibraryGroup{Origin: "My library", ID: f.Recipe.Nodes[at].Group, Groups: f.Recipe.Groups, View: f.View}, nil
}

// LibraryGroups lists the user's own node groups, and then the shipped ones. A file that is refused is reported, and
// does not hide the rest.
func LibraryGroups(s *session.Session) []workshop.LibraryGroup {
	var groups []workshop.LibraryGroup
	paths, failures := libraryFiles()
	for _, path := range paths {
		var group workshop.LibraryGroup
		file, err := readFile(path)
		if err == nil {
			group, err = file.group()
		}
		if failures = errors.Join(failures, err); err != nil {
			continue
		}
		if len(file.Recipe.Images()) > 0 {
			group.Fetch = func(fetched func(workshop.LibraryGroup)) { fetchGroup(s, path, fetched) }
		}
		groups = append(groups, group)
	}
	if failures != nil {
		s.Notify("Some of the group library cannot be read: " + strings.SplitN(failures.Error(), "\n", 2)[0])
	}
	for _, id := range slices.Sorted(maps.Keys(assets.Groups())) {
		groups = append(groups, workshop.LibraryGroup{Origin: "Shipped", ID: id, Groups: assets.Groups()})
	}
	return groups
}

func fetchGroup(s *session.Session, path string, fetched func(workshop.LibraryGroup)) {
	Import(s, path, func(file File) {
		if group, err := file.group(); s.Succeeded("Cannot add the group", err) {
			fetched(group)
		}
	})
}

// SaveToLibrary keeps a recipe of one group for every world, after asking if that replaces another.
func SaveToLibrary(s *session.Session, file File, saved func()) {
	path, folder := filepath.Join(libraryFolder(), session.FileName(file.Name)+Suffix), s.State().Document.Folder
	save := func() {
		s.Background("Saving "+file.Name, func(context.Context, func(float64)) error {
			if err := os.MkdirAll(libraryFolder(), 0o700); err != nil {
				return err
			}
			return writeRecipe(file, folder, path)
		}, func(err error) {
			if s.Succeeded("Cannot save "+file.Name+" to the library", err) {
				s.Notify(file.Name + " is in your library, for every world.")
				saved()
			}
		})
	}
	if _, err := os.Stat(path); err != nil {
		save()
		return
	}
	widgets.Confirm(s.Window, "Replace the group?", "Your library already has "+filepath.Base(path)+". Recipes that use it keep their own copy.", "Replace", save)
}

// ChooseFromLibraryToDelete lists the user's own node groups, and deletes the one that is chosen after asking.
func ChooseFromLibraryToDelete(s *session.Session) {
	paths, err := libraryFiles()
	if !s.Succeeded("Cannot read the group library", err) {
		return
	}
	var items []widgets.Item
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), Suffix)
		items = append(items, widgets.Item{Title: name, Tapped: func() {
			widgets.Confirm(s.Window, "Delete "+name+"?", "This cannot be undone. Recipes that use it keep their own copy.", "Delete", func() {
				s.Succeeded("Cannot delete "+name, os.Remove(path))
			})
		}})
	}
	widgets.ShowSearch(s.Window, "The group to delete from your library", items)
}
