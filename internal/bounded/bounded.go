// Package bounded reads files and streams up to a limit, and refuses what is larger before spending the memory.
package bounded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// ErrTooLarge matches the error for anything past its limit.
var ErrTooLarge = errors.New("too large")

type tooLarge string

func (e tooLarge) Error() string      { return string(e) }
func (tooLarge) Is(target error) bool { return target == ErrTooLarge }

func sizeText(size int64) string {
	switch {
	case size >= 1<<20:
		return fmt.Sprintf("%d MiB", (size-1)>>20+1)
	case size >= 1<<10:
		return fmt.Sprintf("%d KiB", (size-1)>>10+1)
	}
	return fmt.Sprintf("%d bytes", size)
}

// Reader passes on up to limit bytes, and fails with ErrTooLarge if there are more.
func Reader(source io.Reader, limit int64) io.Reader { return &reader{source, limit, limit} }

type reader struct {
	source      io.Reader
	limit, left int64
}

func (r *reader) Read(into []byte) (count int, err error) {
	if r.left >= 0 {
		count, err = r.source.Read(into[:min(int64(len(into))-1, r.left)+1])
		if r.left -= int64(count); r.left >= 0 {
			return count, err
		}
		count--
	}
	return count, tooLarge("it is larger than the limit of " + sizeText(r.limit))
}

// ReadAll returns a stream of at most limit bytes.
func ReadAll(source io.Reader, limit int) ([]byte, error) {
	return io.ReadAll(Reader(source, int64(limit)))
}

// ReadFile returns a regular file of at most limit bytes. Its errors give the cause alone, since
// the caller knows the name that the user would recognise.
func ReadFile(files fs.FS, name string, limit int) ([]byte, error) {
	// Opening a pipe would wait for ever.
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	return ReadOpen(file, limit)
}

// ReadOpen is ReadFile for a file that is open, which may also be a pipe.
func ReadOpen(file fs.File, limit int) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, cause(err)
	}
	if size := info.Size(); size > int64(limit) {
		return nil, tooLarge(fmt.Sprintf("the file is %s, past the limit of %s", sizeText(size), sizeText(int64(limit))))
	}
	// A pipe states no size, and a file may grow while it is read.
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := data.ReadFrom(Reader(file, int64(limit))); err != nil {
		return nil, cause(err)
	}
	return data.Bytes(), nil
}

func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return err
}
