package loader

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/assets/internal/assetfile"
)

// vicinity is what an import may read: a file's folder, plus the buffers and images in the folders beside
// it, where asset packs keep what their models share. Its root is the parent of the file's folder.
type vicinity struct {
	// file is an absolute path. Home and name are what its folder and it are called here, in valid UTF-8.
	file, home, name string
}

func vicinityOf(file string) (vicinity, error) {
	absolute, err := filepath.Abs(file)
	home := path.Clean("./" + strings.ToValidUTF8(filepath.Base(filepath.Dir(absolute)), "_"))
	return vicinity{absolute, home, path.Join(home, strings.ToValidUTF8(filepath.Base(absolute), "_"))}, err
}

// onDisk returns the path that a name stands for, and whether that lies in the file's own folder.
func (v vicinity) onDisk(name string) (file string, atHome bool) {
	folder := filepath.Dir(v.file)
	if name == v.name {
		return v.file, true
	}
	if rest, found := strings.CutPrefix(name+"/", v.home+"/"); found {
		return filepath.Join(folder, rest), true
	}
	return filepath.Join(filepath.Dir(folder), name), v.home == "."
}

func (v vicinity) resolve(name string) (string, error) {
	file, atHome := v.onDisk(name)
	if !atHome && !IsImage(name) && !assetfile.IsBuffer(name) {
		return "", errors.New("it lies outside the model's folder")
	}
	return followLinks(file)
}

func (v vicinity) Open(name string) (fs.File, error) {
	file, err := v.resolve(name)
	if err != nil {
		return nil, err
	}
	return os.Open(file)
}

// Stat avoids opening the file, which would wait for ever on a pipe.
func (v vicinity) Stat(name string) (fs.FileInfo, error) {
	file, err := v.resolve(name)
	if err != nil {
		return nil, err
	}
	return os.Stat(file)
}

func (v vicinity) ReadDir(name string) ([]fs.DirEntry, error) {
	folder, _ := v.onDisk(name)
	return os.ReadDir(folder)
}
