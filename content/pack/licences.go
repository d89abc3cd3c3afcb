package pack

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/atelier/atelier/internal/prereq"
)

// addLicences takes the texts that were installed with the program, or else those of what it was built from.
func (f files) addLicences(ctx context.Context, runtime Runtime) error {
	installed := os.DirFS(filepath.Join(filepath.Dir(runtime.Executable), "../share/doc/atelier/licenses"))
	if _, err := fs.Stat(installed, "go"); err == nil {
		return f.addTexts("", installed, "*/*", "*/*/*", "*/*/*/*", "*/*/*/*/*")
	}
	for _, library := range runtime.Libraries {
		texts, err := library.Licences()
		if err != nil {
			return err
		}
		for name, data := range texts {
			f[path.Join("licenses", name)] = file{data: data}
		}
	}
	if err := f.addModuleLicences(ctx, runtime.Executable); err != nil {
		return &prereq.Error{
			What:   fmt.Sprintf("the licences that a game must carry were not found: %v", err),
			Remedy: `Pack with an Atelier from "make install" or from the archive, or on the machine that built this one.`,
		}
	}
	return nil
}

var capital = regexp.MustCompile("[A-Z]")

func (f files) addModuleLicences(ctx context.Context, executable string) error {
	built, err := buildinfo.ReadFile(executable)
	if err != nil {
		return err
	}
	printed, err := exec.CommandContext(ctx, "go", "env", "GOROOT", "GOMODCACHE").Output()
	if err != nil {
		return err
	}
	root, cache, _ := strings.Cut(strings.TrimSpace(string(printed)), "\n")
	err = f.addTexts("go", os.DirFS(root), "LICENSE")
	for _, module := range built.Deps {
		// The module cache spells a capital letter as ! and the small one.
		folder := filepath.Join(cache, strings.ToLower(capital.ReplaceAllString(module.Path+"@"+module.Version, "!$0")))
		_, missing := os.Stat(folder)
		err = errors.Join(err, missing, f.addTexts(module.Path, os.DirFS(folder), "LICEN[CS]E*", "COPYING*", "NOTICE*", "theme/font/LICENSE*", "font/gofont/ttfs/README"))
	}
	return err
}

func (f files) addTexts(owner string, tree fs.FS, patterns ...string) error {
	for _, pattern := range patterns {
		names, _ := fs.Glob(tree, pattern) // It fails only for a bad pattern.
		for _, name := range names {
			if info, err := fs.Stat(tree, name); err == nil && info.IsDir() {
				continue
			}
			data, err := fs.ReadFile(tree, name)
			if err != nil {
				return err
			}
			f[path.Join("licenses", owner, name)] = file{data: data}
		}
	}
	return nil
}
