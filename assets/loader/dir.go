package loader

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/atelier/atelier/assets/internal/assetfile"
)

// Dir is a world's folder as a file system. A link is followed, whether it is relative or absolute, as long
// as it ends inside the folder. With "", every file is missing.
type Dir string

var (
	errLinkLeaves = errors.New("it is a link that leads out of the folder")
	errNoBuffer   = errors.New("it is a link to a file that is not a buffer")
	errNoScript   = errors.New("it is a link to a file that is not a script")
)

// Open opens a file.
func (d Dir) Open(name string) (fs.File, error) {
	root, target, err := d.resolve(name)
	if err != nil {
		return nil, err
	}
	// This stays inside the folder even if a link has changed since.
	return os.OpenInRoot(root, target)
}

// Stat avoids opening the file, which would wait for ever on a pipe.
func (d Dir) Stat(name string) (fs.FileInfo, error) {
	root, target, err := d.resolve(name)
	if err != nil {
		return nil, err
	}
	return os.Stat(filepath.Join(root, target))
}

// ReadDir lists a folder.
func (d Dir) ReadDir(name string) ([]fs.DirEntry, error) {
	root, target, err := d.resolve(name)
	if err != nil {
		return nil, err
	}
	return os.ReadDir(filepath.Join(root, target))
}

// resolve returns the folder's real path, and a file's real path within that.
func (d Dir) resolve(name string) (root, target string, err error) {
	switch {
	case !fs.ValidPath(name):
		return "", "", errors.New("the path leaves the world's folder")
	case d == "":
		return "", "", fs.ErrNotExist
	}
	if root, err = filepath.Abs(string(d)); err != nil {
		return "", "", err
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return "", "", err
	}
	if target, err = followLinks(filepath.Join(root, name)); err != nil {
		return "", "", err
	}
	if target, err = filepath.Rel(root, target); err != nil || !filepath.IsLocal(target) {
		return "", "", errLinkLeaves
	}
	return root, target, nil
}

// followLinks returns a file's real path. A file named as a buffer or a script is taken for one, so a link may not lend it such a name.
func followLinks(file string) (string, error) {
	target, err := filepath.EvalSymlinks(file)
	if err == nil && assetfile.IsBuffer(file) && !assetfile.IsBuffer(target) {
		return "", errNoBuffer
	}
	if err == nil && IsScript(file) && !IsScript(target) {
		return "", errNoScript
	}
	return target, err
}

// withTargets adds to some names the places that those which are links lead to.
func (d Dir) withTargets(names []string) []string {
	all := append([]string{}, names...)
	for _, name := range names {
		if _, target, err := d.resolve(name); err == nil && filepath.ToSlash(target) != name {
			all = append(all, filepath.ToSlash(target))
		}
	}
	return all
}
