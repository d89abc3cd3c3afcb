package scripts

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/scripting/api"
)

// folder is a world's folder. Names are paths from it, and none leads out of it, even through a link.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) read(name string) (string, error) {
	text, err := bounded.ReadFile(loader.Dir(f), name, scriptfile.MaxFileBytes)
	if err == nil && !utf8.Valid(text) {
		err = errors.New("it is not UTF-8 text")
	}
	return string(text), err
}

// prepare makes the folders for a file, and returns its real path.
func (f folder) prepare(name string) (string, error) {
	for existing := name; ; existing = path.Dir(existing) {
		if _, err := os.Lstat(f.path(existing)); err == nil || existing == "." {
			if _, err := loader.Dir(f).Stat(existing); err != nil {
				return "", fmt.Errorf("%s: %w", existing, err)
			}
			return realpath.Of(f.path(name)), os.MkdirAll(filepath.Dir(f.path(name)), 0o777)
		}
	}
}

func (f folder) write(name, text string) error {
	file, err := f.prepare(name)
	if err != nil {
		return err
	}
	return atomicfile.Write(file, []byte(text))
}

// create fails with fs.ErrExist if the name is taken.
func (f folder) create(name string, text []byte) error {
	file, err := f.prepare(name)
	if err != nil {
		return err
	}
	return atomicfile.WriteNew(file, text)
}

// provide writes a file unless there is one of that name.
func (f folder) provide(name string, text []byte) error {
	if _, err := os.Lstat(f.path(name)); err == nil {
		return nil
	}
	return f.create(name, text)
}

// scriptsFolder is where new scripts go.
const scriptsFolder = "scripts"

// list returns the scripts in scriptsFolder. The rest of a world's folder may be a whole home directory.
func (f folder) list() (names []string) {
	_ = fs.WalkDir(loader.Dir(f), scriptsFolder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // What cannot be read is left out.
		case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !entry.IsDir() && scriptfile.Is(name) && !strings.HasSuffix(name, ".d.ts"):
			names = append(names, name)
		}
		return nil
	})
	return names
}

// declare gives outside editors the types, in the topmost folder of each script. It replaces no tsconfig, adds none
// below one, and replaces declarations only if Atelier wrote them.
func (f folder) declare(scripts []string) (err error) {
	var roots []string
	for _, script := range scripts {
		if _, missing := loader.Dir(f).Stat(script); missing == nil {
			root, _, _ := strings.Cut(path.Dir(script), "/")
			roots = append(roots, root)
		}
	}
	if slices.Sort(roots); slices.Contains(roots, ".") {
		roots = []string{"."}
	}
	declarations := api.Declarations()
	signature, _, _ := strings.Cut(declarations, ",")
	for _, root := range slices.Compact(roots) {
		name := path.Join(root, api.DeclarationsFile)
		if present, _ := f.read(name); strings.HasPrefix(present, signature) && present != declarations {
			err = errors.Join(err, f.write(name, declarations))
		}
		err = errors.Join(err, f.provide(name, []byte(declarations)))
		if _, none := os.Lstat(f.path(api.ConfigFile)); none != nil {
			err = errors.Join(err, f.provide(path.Join(root, api.ConfigFile), []byte(api.Config)))
		}
	}
	return err
}
