package nativelib

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/prereq"
)

// Install puts the library, its headers and its licences below UserPrefix, unless they are there,
// and returns the library's path. It uses conda-forge when it finds a client for it, and otherwise
// the makers' own release.
func Install(ctx context.Context, progress io.Writer) (string, error) {
	library := filepath.Join(UserPrefix(), "lib", fileName())
	if _, err := os.Stat(library); err == nil {
		return library, nil
	}
	var failures []error
	for _, from := range sources() {
		fmt.Fprintf(progress, "Fetching wgpu-native %s from %s…\n", Version, from.name)
		files, err := from.fetch(ctx)
		if err == nil {
			return library, atomicfile.WriteAll(UserPrefix(), files)
		}
		failures = append(failures, fmt.Errorf("%s: %w", from.name, err))
	}
	return "", &prereq.Error{
		What:   fmt.Sprintf("cannot fetch wgpu-native %s:\n%v", Version, errors.Join(failures...)),
		Remedy: "Check the network and try again, or put " + fileName() + " of that version in " + filepath.Dir(library) + ".",
	}
}

type source struct {
	name  string
	fetch func(context.Context) ([]atomicfile.File, error)
}

func sources() []source {
	release := source{"its makers' release", func(ctx context.Context) ([]atomicfile.File, error) {
		return fetchRelease(ctx, releaseURL())
	}}
	client, found := condaClient()
	if !found {
		return []source{release}
	}
	return []source{{"conda-forge", func(ctx context.Context) ([]atomicfile.File, error) {
		return fetchConda(ctx, client)
	}}, release}
}

// gather picks what Atelier needs out of unpacked packages, wherever in them it lies.
func gather(packages ...fs.FS) ([]atomicfile.File, error) {
	var files []atomicfile.File
	for _, tree := range packages {
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || destination(name) == "" {
				return err
			}
			data, err := fs.ReadFile(tree, name)
			files = append(files, atomicfile.File{Name: destination(name), Data: data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(files, func(f atomicfile.File) bool { return f.Name == destination(fileName()) }) {
		return nil, errors.New("the package holds no " + fileName())
	}
	return files, nil
}

func destination(name string) string {
	switch base := path.Base(name); {
	case base == fileName():
		return "lib/" + base
	case base == "webgpu.h", base == "wgpu.h":
		return "include/" + base
	case strings.HasPrefix(base, "LICENSE"), strings.HasPrefix(base, "THIRDPARTY"):
		return "licenses/" + base
	}
	return ""
}
