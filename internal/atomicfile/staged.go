package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// CheckReplaceable says why what is at a path must not be replaced. It is nil when nothing is there.
func CheckReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil //nolint:nilerr // Writing reports whatever else is wrong with the path.
	case info.IsDir():
		return failure(path, errors.New("it is a folder"))
	case info.Mode()&0o222 == 0, errors.Is(unix.Access(path, unix.W_OK), fs.ErrPermission):
		// Renaming over it would succeed, as that asks only for the folder's permission.
		return failure(path, errors.New("it is read-only"))
	}
	return nil
}

// staged is new content that has been written out beside its target.
type staged struct {
	pending *renameio.PendingFile
	target  string
	// inPlace holds the content when a rename would take the file from its owner or group.
	inPlace *[]byte
	keep    bool
}

func stage(path string, data []byte, allowed access) (*staged, error) {
	if err := CheckReplaceable(path); err != nil {
		return nil, err
	}
	s := &staged{target: path}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		s.target = linked
	}
	var err error
	if s.pending, err = renameio.NewPendingFile(s.target, renameio.WithTempDir(filepath.Dir(s.target)), allowed.atCreation()); err != nil {
		return nil, failure(path, err)
	}
	if !allowed.grant(s.pending.File) && allowed.exact {
		s.inPlace = &data
	}
	if _, err := s.pending.Write(data); err != nil {
		s.discard()
		return nil, failure(path, err)
	}
	return s, nil
}

func (s *staged) commit() error {
	if s.inPlace == nil {
		return s.pending.CloseAtomicallyReplace()
	}
	// The staged copy is on the disk first, so that one whole version survives a crash.
	if err := s.pending.Sync(); err != nil {
		return err
	}
	old, err := os.ReadFile(s.target)
	if err != nil {
		return err
	}
	if err = overwrite(s.target, *s.inPlace); err != nil && overwrite(s.target, old) != nil {
		s.keep = true
		return fmt.Errorf("%s; the new content is in %s", err.Error(), s.pending.Name())
	}
	return err
}

func overwrite(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = errors.Join(file.Truncate(int64(len(data))), file.Sync())
	}
	return errors.Join(err, file.Close())
}

func (s *staged) discard() {
	if s.keep {
		_ = s.pending.File.Close() // It has been synced.
		return
	}
	_ = s.pending.Cleanup() // A stray temporary file harms nothing.
}
