package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/output"
)

// CopyInto copies the model, with the files that it refers to, into a world's folder and returns its
// asset path. It overwrites nothing, and copies nothing that is already there.
func (c *Candidate) CopyInto(folder string) (string, error) {
	if inside, ok := within(folder, c.Path); ok {
		if _, hash, err := New(folder).Model(inside); err == nil && hash == c.Hash {
			return inside, nil
		}
	}
	shared := c.files.home + "/"
	if slices.ContainsFunc(c.Files, func(name string) bool { return !strings.HasPrefix(name, shared) }) {
		shared = ""
	}
	var files []atomicfile.File
	for _, name := range c.Files {
		data, err := fs.ReadFile(c.files, name)
		if err != nil {
			return "", err
		}
		files = append(files, atomicfile.File{Name: strings.TrimPrefix(name, shared), Data: data})
	}
	return copyInto(folder, "models", files, len(c.Files) > 1)
}

// ImportImage copies an image, with its maps, into a world's folder, unless it is there, and returns its asset path.
func ImportImage(file, folder string) (string, error) {
	source, err := vicinityOf(file)
	if err != nil {
		return "", err
	}
	picture, err := readImage(source, source.name)
	if err == nil {
		_, err = picture.Decode()
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", filepath.Base(file), err)
	}
	if inside, ok := within(folder, file); ok {
		if _, err := New(folder).Image(inside); err == nil {
			return inside, nil
		}
	}
	files := []atomicfile.File{{Name: path.Base(source.name), Data: picture.Encoded}}
	for _, name := range findMaps(source, source.name).paths() {
		if beside, err := readImage(source, name); err == nil {
			files = append(files, atomicfile.File{Name: path.Base(name), Data: beside.Encoded})
		}
	}
	return copyInto(folder, "images", files, len(files) > 1)
}

func within(folder, file string) (string, bool) {
	folder, folderErr := filepath.Abs(folder)
	file, fileErr := filepath.Abs(file)
	relative, err := filepath.Rel(folder, file)
	return filepath.ToSlash(relative), errors.Join(folderErr, fileErr, err) == nil && filepath.IsLocal(relative)
}

// copyInto writes files in a subfolder, under the first file's name or the next that is free.
func copyInto(folder, subfolder string, files []atomicfile.File, ownFolder bool) (string, error) {
	extension := path.Ext(files[0].Name)
	stem := strings.TrimSuffix(path.Base(files[0].Name), extension)
	for attempt, name := 2, stem; ; attempt, name = attempt+1, fmt.Sprintf("%s %d", stem, attempt) {
		placed := slices.Clone(files)
		for i, file := range files {
			if ownFolder {
				placed[i].Name = path.Join(subfolder, name, file.Name)
			} else {
				placed[i].Name = path.Join(subfolder, name+extension)
			}
		}
		if output.Fits(folder, placed) {
			return placed[0].Name, new(output.Guard).WriteAll(folder, placed)
		}
	}
}
