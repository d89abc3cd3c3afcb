// Package output guards the files that a command or the window is asked to write. An output may replace an
// earlier output, but never an authored file or an input of the run, by any path or link.
package output

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/realpath"
)

// Guard knows the inputs of one run. Its zero value protects authored files only.
type Guard struct {
	// Confirmed is a kind of authored file, such as "drill", that the user is asked about before it is replaced.
	Confirmed string

	inputs []string
}

// Protect adds inputs. One that is "" or missing protects nothing.
func (g *Guard) Protect(paths ...string) { g.inputs = append(g.inputs, paths...) }

// ProtectIn adds inputs that are named from a folder.
func (g *Guard) ProtectIn(folder string, names ...string) {
	for _, name := range names {
		g.Protect(filepath.Join(folder, filepath.FromSlash(name)))
	}
}

// Check says why a file must not be written. Call it before the slow work, and write with Write.
func (g *Guard) Check(path string) error {
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return g.checkTarget(path)
}

// CheckIn is Check for several files in a folder that need not exist yet.
func (g *Guard) CheckIn(folder string, names ...string) error {
	for _, name := range names {
		if err := g.checkTarget(filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) checkTarget(path string) error {
	// A pipe or a device holds nothing to lose.
	if target, err := os.Stat(path); err == nil && target.Mode().IsRegular() {
		for _, input := range g.inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
				return refusal(path, input+", which is an input")
			}
		}
		if kind := jsonfile.KindOfFile(path); kind != "" && kind != g.Confirmed {
			return refusal(path, "the "+kind+" "+realpath.Of(path))
		}
	}
	return atomicfile.CheckReplaceable(path)
}

func refusal(path, victim string) error {
	return fmt.Errorf("writing %s would replace %s: choose another name", path, victim)
}

// Write writes one file, if Check allows it.
func (g *Guard) Write(path string, data []byte) error {
	if err := g.Check(path); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// WriteAll writes all the files below a folder, or none. One that holds its content already is left alone,
// which is how an earlier run's world or drill is told from someone's work.
func (g *Guard) WriteAll(folder string, files []atomicfile.File) error {
	var changed []atomicfile.File
	for _, file := range files {
		if Holds(filepath.Join(folder, file.Name), file.Data) {
			continue
		}
		if err := g.CheckIn(folder, file.Name); err != nil {
			return err
		}
		changed = append(changed, file)
	}
	return atomicfile.WriteAll(folder, changed)
}

// Fits reports whether files can be written below a folder without replacing anything different.
func Fits(folder string, files []atomicfile.File) bool {
	return !slices.ContainsFunc(files, func(file atomicfile.File) bool {
		path := filepath.Join(folder, file.Name)
		_, err := os.Lstat(path)
		return err == nil && !Holds(path, file.Data)
	})
}

// Holds reports whether a file has exactly some content.
func Holds(path string, data []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	present, err := os.ReadFile(path)
	return err == nil && bytes.Equal(present, data)
}
