package nativelib

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/atomicfile"
)

// Bundle copies the installed library and its shim below a folder where the program looks: its own, or ../lib.
func (l Library) Bundle(folder string) error {
	if l.file == "" {
		return nil
	}
	var paths []string
	for _, name := range slices.Compact([]string{l.file, l.entry()}) {
		if filepath.Ext(name) != ".a" {
			paths = append(paths, l.installed(name))
		}
	}
	return copyInto(filepath.Join(folder, l.subfolder), paths)
}

// BundleLicences copies the library's licence texts to a folder of its name, below folder.
func (l Library) BundleLicences(folder string) error {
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
		return fmt.Errorf("the licence of %s (%s) was not found: put its text in %s", l, l.Licence, texts)
	}
	return copyInto(filepath.Join(folder, strings.ToLower(l.Name)), paths)
}

func copyInto(folder string, paths []string) error {
	var files []atomicfile.File
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, atomicfile.File{Name: filepath.Base(path), Data: data})
	}
	return atomicfile.WriteAll(folder, files)
}
