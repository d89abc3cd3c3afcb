package nativelib

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/prereq"
)

// Install puts what is missing of the library, its headers, its licences and its shim in the user's data directory.
// It uses conda-forge when it finds a client for it, and otherwise the makers' own release.
func (l Library) Install(ctx context.Context, progress io.Writer) error {
	if l.file == "" || exists(l.installed(l.file)) && exists(l.installed(l.entry())) {
		return nil
	}
	if err := l.CheckPlatform(); err != nil {
		return err
	}
	if l.shim == nil {
		return l.fetch(ctx, progress)
	}
	if err := l.checkCompiler(); err != nil {
		return err
	}
	if !exists(l.installed(l.file)) {
		if err := l.fetch(ctx, progress); err != nil {
			return err
		}
	}
	fmt.Fprintf(progress, "Compiling Atelier's interface to %s…\n", l)
	return l.compileShim(ctx)
}

func (l Library) fetch(ctx context.Context, progress io.Writer) error {
	if l.systemPackage != "" {
		return l.copyFromSystem(ctx)
	}
	var failures []error
	for _, from := range l.sources() {
		fmt.Fprintf(progress, "Fetching %s from %s…\n", l, from.name)
		files, err := from.fetch(ctx)
		if err == nil {
			return atomicfile.WriteAll(l.prefix(), files)
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
		failures = append(failures, fmt.Errorf("%s: %w", from.name, err))
	}
	return &prereq.Error{
		What: fmt.Sprintf("cannot fetch %s:\n%v", l, errors.Join(failures...)),
		Remedy: "Check the network, install micromamba if there is no conda client, and try again. " +
			"Or copy " + l.prefix() + " from a machine that has it.",
	}
}

type source struct {
	name  string
	fetch func(context.Context) ([]atomicfile.File, error)
}

func (l Library) sources() []source {
	release := source{"its makers' release", l.fetchRelease}
	if l.release.sources != "" {
		release.name = "its makers' source code, which takes some minutes to compile"
	}
	client, found := condaClient()
	if !found {
		return []source{release}
	}
	return []source{{"conda-forge", func(ctx context.Context) ([]atomicfile.File, error) {
		return l.fetchConda(ctx, client)
	}}, release}
}

// gather picks what Atelier needs out of unpacked packages, wherever in them it lies. The library comes last, so
// that an installation that has it is complete.
func (l Library) gather(packages ...fs.FS) ([]atomicfile.File, error) {
	var files, library []atomicfile.File
	for _, tree := range packages {
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || l.destination(name) == "" {
				return err
			}
			data, err := fs.ReadFile(tree, name)
			if file := (atomicfile.File{Name: l.destination(name), Data: data}); entry.Name() == l.file {
				library = []atomicfile.File{file}
			} else {
				files = append(files, file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if library == nil {
		return nil, errors.New("the package holds no " + l.file)
	}
	return append(files, library...), nil
}

func (l Library) destination(name string) string {
	switch base := path.Base(name); {
	case base == l.file:
		return "lib/" + base
	case l.headers(name) != "":
		return "include/" + l.headers(name)
	case base == name && (strings.HasPrefix(base, "LICENSE") || strings.HasPrefix(base, "THIRDPARTY")):
		return "licenses/" + base
	}
	return ""
}

func headersNamed(names ...string) func(string) string {
	return func(name string) string {
		if slices.Contains(names, path.Base(name)) {
			return path.Base(name)
		}
		return ""
	}
}

func headersBelow(folder string) func(string) string {
	return func(name string) string {
		if strings.HasPrefix(name, folder+"/") && (path.Ext(name) == ".h" || path.Ext(name) == ".inl") {
			return name
		}
		return ""
	}
}
