// Package atomicfile writes files so that a failure leaves no partial output and harms no older file.
// A file that is replaced keeps its permissions, owner and group, and one that is read-only is refused.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// File is the content of one file, named relative to a folder.
type File struct {
	Name string
	Data []byte
	// Private lets only the owner read the file, whatever the one that it replaces allowed.
	Private bool
}

// Write creates or replaces one file, in a folder that exists.
func Write(path string, data []byte) error { return write(path, data, accessOf(path)) }

// WritePrivate is Write for a file that only its owner may read.
func WritePrivate(path string, data []byte) error { return write(path, data, private) }

// WriteLike is Write for a file that nobody may read who cannot read the file at model.
func WriteLike(path string, data []byte, model string) error {
	return write(path, data, accessLike(model))
}

func write(path string, data []byte, allowed access) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		// A pipe or a device cannot be replaced, only written to.
		return failure(path, os.WriteFile(path, data, 0o666))
	}
	file, err := stage(path, data, allowed)
	if err != nil {
		return err
	}
	defer file.discard()
	if err := file.commit(); err != nil {
		return failure(path, err)
	}
	syncFolder(filepath.Dir(file.target))
	return nil
}

// WriteNew creates one file. When the name is taken it fails with an error that is fs.ErrExist.
func WriteNew(path string, data []byte) error {
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failure(path, err)
	}
	if err := errors.Join(claim.Close(), Write(path, data)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// WriteAll writes files below dir, making folders as needed. None appears until all have been written out.
func WriteAll(dir string, files []File) (err error) {
	var made, changed []string
	defer func() {
		for i := len(made) - 1; err != nil && i >= 0; i-- {
			_ = os.Remove(made[i]) // The error that matters is the one being returned.
		}
	}()
	all := make([]*staged, len(files))
	for i, file := range files {
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("cannot write %q: it lies outside %s", file.Name, dir)
		}
		path, allowed := filepath.Join(dir, file.Name), private
		if err := makeFolders(filepath.Dir(path), &made); err != nil {
			return failure(path, err)
		}
		if !file.Private {
			allowed = accessOf(path)
		}
		if all[i], err = stage(path, file.Data, allowed); err != nil {
			return err
		}
		defer all[i].discard()
	}
	for i, file := range all {
		if err := file.commit(); err != nil {
			return failure(filepath.Join(dir, files[i].Name), err)
		}
		changed = append(changed, filepath.Dir(file.target))
	}
	for _, folder := range made {
		changed = append(changed, filepath.Dir(folder))
	}
	slices.Sort(changed)
	for _, folder := range slices.Compact(changed) {
		syncFolder(folder)
	}
	return nil
}

func makeFolders(dir string, made *[]string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeFolders(filepath.Dir(dir), made); err != nil {
		return err
	}
	*made = append(*made, dir)
	return os.Mkdir(dir, 0o777)
}

// syncFolder makes a rename outlast a power cut. Some file systems cannot, and the file is in place either way.
var syncFolder = func(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

// failure names the user's path in place of a temporary one.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
