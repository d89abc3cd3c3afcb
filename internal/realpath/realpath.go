// Package realpath follows symbolic links. Unlike filepath.EvalSymlinks, it also answers for a file that is missing.
package realpath

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is where Linux, too, gives up on a loop.
const maxLinks = 40

// Of returns the absolute path, free of links, at which a file is or would be created.
func Of(path string) string {
	resolved, _ := resolve(path)
	return resolved
}

// Dir returns the folder that holds a file: for a link, that of the file that it leads to. Paths inside an
// authored file start there.
func Dir(path string) string {
	if named := filepath.Dir(path); Of(named) == filepath.Dir(Of(path)) {
		return named // Messages keep the user's own spelling.
	}
	return filepath.Dir(Of(path))
}

// Steps lists each folder, link and file that opening a path passes through, by its own real path.
// A change to any of them can change what the path names.
func Steps(path string) []string {
	_, steps := resolve(path)
	return steps
}

func resolve(path string) (resolved string, steps []string) {
	const separator = string(filepath.Separator)
	if folder, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		// Joining would cancel ".." against a name that may be a link.
		path = folder + separator + path
	}
	resolved = separator
	for links := 0; path != ""; {
		var name string
		name, path, _ = strings.Cut(path, separator)
		next := filepath.Join(resolved, name)
		if name == "" || name == "." || name == ".." {
			resolved = next
			continue
		}
		steps = append(steps, next)
		target, err := os.Readlink(next)
		if err != nil || links == maxLinks {
			resolved = next
			continue
		}
		if links, path = links+1, target+separator+path; filepath.IsAbs(target) {
			resolved = separator
		}
	}
	return resolved, steps
}
