package pack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/atelier/atelier/internal/realpath"
)

// sumsFile lists the others, as sha256sum does. It tells an earlier pack from someone's work.
const sumsFile = "SHA256SUMS"

func sumLine(name string, data []byte) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256(data), name)
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) addSums() {
	var sums strings.Builder
	for _, name := range f.names() {
		sums.WriteString(sumLine(name, f[name].data))
	}
	f[sumsFile] = file{data: []byte(sums.String())}
}

// checkFolder refuses a folder that holds anything but what an earlier pack put there.
func checkFolder(folder, assets string) error {
	if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if inside, err := filepath.Rel(realpath.Of(folder), realpath.Of(assets)); err == nil && filepath.IsLocal(inside) {
		return fmt.Errorf("writing %s would replace %s, which is an input: choose another name", folder, assets)
	}
	tree := os.DirFS(folder)
	sums, _ := fs.ReadFile(tree, sumsFile) // Without it, every file is someone's.
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", folder, err)
		}
		if entry.IsDir() || name == sumsFile && bytes.Contains(sums, []byte("  "+worldFile+"\n")) {
			return nil
		}
		if entry.Type().IsRegular() && bytes.Contains(sums, []byte("  "+name+"\n")) {
			if data, err := fs.ReadFile(tree, name); err == nil && bytes.Contains(sums, []byte(sumLine(name, data))) {
				return nil
			}
		}
		return fmt.Errorf("writing %s would replace %s, which is not from an earlier pack: choose another name", folder, filepath.Join(folder, name))
	})
}

// A game is for other users too, whatever its maker's files allow.
func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// replace builds the folder beside the old one, so that a failure leaves that whole.
func (f files) replace(folder string) error {
	folder = realpath.Of(folder)
	staging, err := os.MkdirTemp(filepath.Dir(folder), ".pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	fresh, old := filepath.Join(staging, "new"), filepath.Join(staging, "old")
	for name, it := range f {
		target := filepath.Join(fresh, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, it.data, it.mode()); err != nil {
			return err
		}
	}
	if err := os.Rename(folder, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(fresh, folder)
}

// archive names no user of the machine that it was made on.
func (f files) archive(ctx context.Context, root string) ([]byte, error) {
	var packed bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // It fails only for a bad level.
	out, now := tar.NewWriter(zipped), time.Now()
	for _, name := range f.names() {
		it := f[name]
		if err := errors.Join(ctx.Err(), out.WriteHeader(&tar.Header{Name: path.Join(root, name), Size: int64(len(it.data)), Mode: int64(it.mode()), ModTime: now})); err != nil {
			return nil, err
		}
		if _, err := out.Write(it.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(out.Close(), zipped.Close())
	return packed.Bytes(), err
}
