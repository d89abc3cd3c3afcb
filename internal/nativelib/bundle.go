package nativelib

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/internal/prereq"
)

// Files returns the library and its shim as the program finds them, by their paths below a folder where it looks.
func (l Library) Files() (map[string][]byte, error) {
	if l.file == "" {
		return nil, nil
	}
	entry := l.candidates()[0]
	paths := []string{entry}
	// A static library is part of its shim.
	if l.shim != nil && filepath.Ext(l.file) != ".a" {
		paths = append(paths, filepath.Join(filepath.Dir(entry), l.file))
	}
	files, err := read(l.subfolder, paths)
	if err != nil {
		return nil, &prereq.Error{What: fmt.Sprintf("%s is not available: %v", l, err), Remedy: `Run "atelier doctor --install".`}
	}
	return files, nil
}

// Licences returns the library's licence texts, by their paths in a folder of its name.
func (l Library) Licences() (map[string][]byte, error) {
	var paths []string
	texts := filepath.Join(l.prefix(), "licenses")
	names, _ := fs.Glob(os.DirFS(texts), "*") // It fails only for a bad pattern.
	for _, name := range names {
		paths = append(paths, filepath.Join(texts, name))
	}
	if paths == nil && exists(l.systemLicence) {
		paths = []string{l.systemLicence}
	}
	if paths == nil {
		return nil, fmt.Errorf("the licence of %s (%s) was not found: put its text in %s", l, l.Licence, texts)
	}
	return read(strings.ToLower(l.Name), paths)
}

func read(folder string, paths []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, name := range paths {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files[path.Join(folder, filepath.Base(name))] = data
	}
	return files, nil
}
