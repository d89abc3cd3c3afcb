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
	if bytes.HasPrefix(data, []byte(lfsPrefix)) {
		return nil, errors.New("it is a Git LFS pointer, not the file itself: run `git lfs pull`")
	}
	return data, err
}

// HasExtension reports whether a name ends in one of some lower-case extensions, in any letter case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsBuffer reports whether a name has one of the extensions that glTF gives to buffers.
func IsBuffer(name string) bool { return HasExtension(name, ".bin", ".glbin", ".glbuf") }
