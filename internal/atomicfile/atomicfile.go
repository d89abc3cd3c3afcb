// Package atomicfile writes files so that a failure leaves no partial output and harms no older file.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// File is the content of one file, named relative to a folder.
type File struct {
	Name string
	Data []byte
}

// Write creates or replaces one file, in a folder that exists.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		// A pipe or a device cannot be replaced, only written to.
		return failure(path, os.WriteFile(path, data, 0o666))
	}
	pending, err := stage(path, data)
	if err != nil {
		return err
	}
	defer discard(pending)
	return failure(path, pending.CloseAtomicallyReplace())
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
	var made []string
	defer func() {
		for i := len(made) - 1; err != nil && i >= 0; i-- {
			_ = os.Remove(made[i]) // The error that matters is the one being returned.
		}
	}()
	staged := make([]*renameio.PendingFile, len(files))
	for i, file := range files {
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("cannot write %q: it lies outside %s", file.Name, dir)
		}
		path := filepath.Join(dir, file.Name)
		if err := makeFolders(filepath.Dir(path), &made); err != nil {
			return failure(path, err)
		}
		if staged[i], err = stage(path, file.Data); err != nil {
			return err
		}
		defer discard(staged[i])
	}
	for i, pending := range staged {
		if err := pending.CloseAtomicallyReplace(); err != nil {
			return failure(filepath.Join(dir, files[i].Name), err)
		}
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

func stage(path string, data []byte) (*renameio.PendingFile, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, failure(path, errors.New("it is a folder"))
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	pending, err := renameio.NewPendingFile(target,
		renameio.WithTempDir(filepath.Dir(target)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return nil, failure(path, err)
	}
	if _, err := pending.Write(data); err != nil {
		discard(pending)
		return nil, failure(path, err)
	}
	return pending, nil
}

func discard(pending *renameio.PendingFile) { _ = pending.Cleanup() }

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
