// Package bounded reads whole files, refusing one that is too large before spending the memory.
package bounded

import (
	"errors"
	"fmt"
	"io/fs"
)

// ReadFile returns a regular file of at most limit bytes. Its errors give the cause alone, since
// the caller knows the name that the user would recognise.
func ReadFile(files fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > int64(limit):
		return nil, fmt.Errorf("the file is %d MiB, past the limit of %d MiB", (info.Size()+1<<20-1)>>20, limit>>20)
	}
	data, err := fs.ReadFile(files, name)
	return data, cause(err)
}

func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	// os.Root does not export this error.
	if err != nil && err.Error() == "path escapes from parent" {
		return errors.New("it is a link that leads out of the folder")
	}
	return err
}
