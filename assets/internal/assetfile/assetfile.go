// Package assetfile reads the files that assets are made of.
package assetfile

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/bounded"
)

const lfsPrefix = "version https://git-lfs.github.com/spec/"

// Read returns a regular file of at most limit bytes. Its errors give the cause alone.
func Read(files fs.FS, name string, limit int) ([]byte, error) {
	data, err := bounded.ReadFile(files, name, limit)
	if err := CheckPointer(data); err != nil {
		return nil, err
	}
	return data, err
}

// CheckPointer refuses the start of a file that only stands for the real one.
func CheckPointer(start []byte) error {
	if bytes.HasPrefix(start, []byte(lfsPrefix)) {
		return errors.New("it is a Git LFS pointer, not the file itself: run `git lfs pull`")
	}
	return nil
}

// HasExtension reports whether a name ends in one of some lower-case extensions, in any letter case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsBuffer reports whether a name has one of the extensions that glTF gives to buffers.
func IsBuffer(name string) bool { return HasExtension(name, ".bin", ".glbin", ".glbuf") }
