package gltf

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/filename"
)

// locate returns the name of the file that a URI stands for. Windows and macOS find a file whatever its
// letter case or Unicode form, and exporters disagree about escaping, so a single near match is accepted.
func (r *reader) locate(uri string) (string, error) {
	relative := strings.ReplaceAll(filename.Unescape(uri), `\`, "/")
	name := path.Join(path.Dir(r.name), relative)
	if first, _, _ := strings.Cut(relative, "/"); first == "" || strings.HasSuffix(first, ":") || !fs.ValidPath(name) {
		return "", fmt.Errorf("%q lies outside the model's folder", uri)
	}
	r.dependOn(name)
	if _, err := fs.Stat(r.files, name); !errors.Is(err, fs.ErrNotExist) {
		return name, nil
	}
	matches := r.nearMatches(name)
	for _, match := range matches {
		r.dependOn(match)
	}
	switch len(matches) {
	case 0:
		return name, nil
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("no file is named exactly %s, and it could mean %s: rename one", name, strings.Join(matches, " or "))
}

func (r *reader) dependOn(name string) {
	if !slices.Contains(r.dependencies, name) {
		r.dependencies = append(r.dependencies, name)
	}
}

// nearMatches takes the folders that a name shares with the model's own as exact.
func (r *reader) nearMatches(name string) []string {
	if name == "." || strings.HasPrefix(r.name, name+"/") {
		return []string{name}
	}
	var matches []string
	wanted := filename.Fold(path.Base(name))
	for _, folder := range r.nearMatches(path.Dir(name)) {
		for _, entry := range r.listing(folder)[wanted] {
			matches = append(matches, path.Join(folder, entry))
		}
	}
	return matches
}

// listing groups a folder's entries by their folded names.
func (r *reader) listing(folder string) map[string][]string {
	return r.listings.once(folder, func() map[string][]string {
		entries, _ := fs.ReadDir(r.files, folder) // What cannot be listed has no matches.
		groups := map[string][]string{}
		for _, entry := range entries {
			folded := filename.Fold(entry.Name())
			groups[folded] = append(groups[folded], entry.Name())
		}
		return groups
	})
}
