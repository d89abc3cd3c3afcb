package atomicfile

import (
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// access is who may use a file that is being written. The zero value leaves that to the umask.
type access struct {
	mode fs.FileMode
	// model is the file whose owner, group and extended attributes are taken over, if any.
	model        string
	owner, group int
	// exact is set when the owner and group must not change.
	exact bool
}

var private = access{mode: 0o600}

// accessOf keeps a file's access as it is.
func accessOf(path string) access {
	info, err := os.Stat(path)
	if err != nil {
		return access{}
	}
	system, known := info.Sys().(*syscall.Stat_t)
	if !known {
		return access{mode: info.Mode().Perm()}
	}
	return access{mode: info.Mode().Perm(), model: path, owner: int(system.Uid), group: int(system.Gid), exact: true}
}

func accessLike(model string) access {
	like := accessOf(model)
	like.mode, like.exact = like.mode&0o666|private.mode, false
	return like
}

func (a access) atCreation() renameio.Option {
	if a == (access{}) {
		return renameio.WithPermissions(0o666)
	}
	// Nobody else may open the file before its owner and group are settled.
	return renameio.WithPermissions(private.mode)
}

// grant gives an open file the access, and reports whether it has the model's owner and group too.
// File systems without owners or modes refuse these calls, and the file then stays as private as they allow.
func (a access) grant(file *os.File) (owned bool) {
	if a.model == "" {
		return true
	}
	info, err := file.Stat()
	if err != nil {
		return false
	}
	system, known := info.Sys().(*syscall.Stat_t)
	owned = known && int(system.Uid) == a.owner && int(system.Gid) == a.group || file.Chown(a.owner, a.group) == nil
	if !owned && file.Chown(-1, a.group) != nil {
		_ = file.Chmod(a.mode &^ 0o070)
		return false
	}
	copyAttributes(a.model, file)
	_ = file.Chmod(a.mode)
	return owned
}

// copyAttributes copies what it may of the extended attributes, which hold access control lists and labels.
func copyAttributes(from string, to *os.File) {
	const longest = 64 << 10
	if size, err := unix.Listxattr(from, nil); err != nil || size == 0 {
		return
	}
	buffer := make([]byte, longest)
	size, err := unix.Listxattr(from, buffer)
	if err != nil {
		return
	}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		if size, err := unix.Getxattr(from, name, buffer); err == nil {
			_ = unix.Fsetxattr(int(to.Fd()), name, buffer[:size], 0)
		}
	}
}
