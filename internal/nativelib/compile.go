package nativelib

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/internal/tempdir"
)

// WithShim returns the library as it is loaded through a shim: a folder of C++ sources that give it a C interface.
func (l Library) WithShim(sources fs.FS) Library {
	l.shim = sources
	return l
}

// ShimVersion is the hash of the shim's sources. They are compiled with it as ATELIER_SHIM_VERSION.
func (l Library) ShimVersion() string {
	var text []byte
	for _, name := range l.shimSources("*") {
		source, _ := fs.ReadFile(l.shim, name) // The compiler reports a file that cannot be read.
		text = append(text, source...)
	}
	return shortHash(text)
}

func (l Library) shimSources(pattern string) []string {
	names, _ := fs.Glob(l.shim, pattern) // It fails only for a bad pattern.
	return names
}

// shimFile is named after all that goes into it, so each version of Atelier on a machine has its own.
func (l Library) shimFile() string {
	inputs := fmt.Append(nil, l.ShimVersion(), l.Version, l.flags)
	return sharedLibrary("atelier_" + strings.ToLower(l.Name) + "-" + shortHash(inputs))
}

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func compiler() string { return cmp.Or(os.Getenv("CXX"), "g++") }

func (l Library) checkCompiler() error {
	if _, err := exec.LookPath(compiler()); err != nil {
		return &prereq.Error{
			What:   fmt.Sprintf("installing %s needs a C++ compiler: %v", l, err),
			Remedy: `Install one and try again. On Debian or Ubuntu, run "sudo apt install g++".`,
		}
	}
	return nil
}

func run(ctx context.Context, folder, program string, args ...string) error {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, output)
	}
	return nil
}

// unpack copies sources to a temporary folder.
func unpack(sources fs.FS) (*tempdir.Dir, error) {
	scratch, err := tempdir.New("compile")
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(scratch.Path(), sources); err != nil {
		scratch.Remove()
		return nil, err
	}
	return scratch, nil
}

func (l Library) compileShim(ctx context.Context) error {
	scratch, err := unpack(l.shim)
	if err != nil {
		return err
	}
	defer scratch.Remove()
	// As one translation unit, the library's headers are read only once.
	var unit []byte
	for _, name := range l.shimSources("*.cpp") {
		unit = fmt.Appendf(unit, "#include %q\n", name)
	}
	if err := os.WriteFile(filepath.Join(scratch.Path(), "all.cc"), unit, 0o666); err != nil {
		return err
	}
	err = run(ctx, scratch.Path(), compiler(), slices.Concat(l.flags, []string{
		fmt.Sprintf("-DATELIER_SHIM_VERSION=%q", l.ShimVersion()), "-isystem", filepath.Join(l.prefix(), "include"),
		"all.cc", "-shared", "-s", "-o", "shim.so", "-L", l.installed(""), "-l:" + l.file,
		// The old kind of search path comes before LD_LIBRARY_PATH, which may hold another build of the library.
		"-Wl,--no-undefined,--disable-new-dtags,-rpath,$ORIGIN",
	})...)
	if err != nil {
		return err
	}
	compiled, err := os.ReadFile(filepath.Join(scratch.Path(), "shim.so"))
	if err != nil {
		return err
	}
	return atomicfile.Write(l.installed(l.shimFile()), compiled)
}

// compileRelease builds the library from its makers' source code.
func (l Library) compileRelease(ctx context.Context, archive fs.FS) ([]atomicfile.File, error) {
	scratch, err := unpack(archive)
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	sources := filepath.Join(scratch.Path(), l.release.sources)
	root := filepath.Dir(sources)
	var units []string
	err = filepath.WalkDir(sources, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".cpp") {
			units = append(units, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	flags := slices.Concat(l.flags, l.release.flags, []string{"-I", root})
	objects, err := compileEach(ctx, flags, units)
	if err != nil {
		return nil, err
	}
	link := []string{"-shared", "-s", "-o", l.file, "-Wl,--no-undefined,-soname," + l.file}
	if err := run(ctx, root, compiler(), slices.Concat(flags, objects, link)...); err != nil {
		return nil, err
	}
	return l.gather(os.DirFS(root))
}

// compileEach compiles on every core, and stops at the first error.
func compileEach(ctx context.Context, flags, units []string) (objects []string, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var compiling sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, unit := range units {
		objects = append(objects, unit+".o")
		cores <- struct{}{}
		compiling.Go(func() {
			if err := run(ctx, "", compiler(), slices.Concat(flags, []string{"-c", unit, "-o", unit + ".o"})...); err != nil {
				stop(err)
			}
			<-cores
		})
	}
	compiling.Wait()
	return objects, context.Cause(ctx)
}
