package loader

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/internal/diag"
)

// Candidate is a model somewhere on disk that could be imported.
type Candidate struct {
	*gltf.File
	// Path is the model's absolute path.
	Path  string
	files neighbourhood
}

// IsModel reports whether a name is that of a glTF or GLB file.
func IsModel(name string) bool { return hasExtension(name, ".gltf", ".glb") }

// IsImage reports whether a name is that of an image which can be read.
func IsImage(name string) bool { return hasExtension(name, ".png", ".jpg", ".jpeg", ".webp") }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// Inspect reads a model from anywhere, without copying it.
func Inspect(file string) (*Candidate, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	folder := filepath.Dir(absolute)
	files := neighbourhood{parent: filepath.Dir(folder), home: path.Clean("./" + filepath.Base(folder))}
	read, err := gltf.Read(files, path.Join(files.home, filepath.Base(absolute)))
	if err != nil {
		problem := diag.From(err)[0]
		problem.File = file
		return nil, problem
	}
	return &Candidate{File: read, Path: absolute, files: files}, nil
}

// neighbourhood is a model's folder, plus the buffers and images in the folders beside it, where
// asset packs keep what their models share. Any other file there stays out of a model's reach.
type neighbourhood struct{ parent, home string }

func (n neighbourhood) reaches(name string) bool {
	return n.home == "." || strings.HasPrefix(name, n.home+"/") || IsImage(name) || hasExtension(name, ".bin")
}

var errOutOfReach = errors.New("it lies outside the model's folder")

func (n neighbourhood) Open(name string) (fs.File, error) {
	if !n.reaches(name) {
		return nil, errOutOfReach
	}
	return os.DirFS(n.parent).Open(name)
}

// Stat avoids opening the file, which would wait for ever on a pipe.
func (n neighbourhood) Stat(name string) (fs.FileInfo, error) {
	if !n.reaches(name) {
		return nil, errOutOfReach
	}
	return fs.Stat(os.DirFS(n.parent), name)
}

// SuggestedScale returns 1 for a model whose size is believable in metres, and otherwise the power
// of ten that makes it so, since such a model was most likely made in other units.
func (c *Candidate) SuggestedScale() float64 {
	const smallest, largest = 0.05, 40.0
	size := c.Model.Bounds().Size()
	longest := max(size.X(), size.Y(), size.Z())
	if longest == 0 || longest >= smallest && longest <= largest {
		return 1
	}
	return math.Pow10(-int(math.Round(math.Log10(longest / 2))))
}

// SuggestedCollider returns "cylinder" for a figure, "parts" for something large enough to walk
// into, and "box" for the rest.
func (c *Candidate) SuggestedCollider() string {
	size := c.Model.Bounds().Size().Mul(c.SuggestedScale())
	wide, narrow := max(size.X(), size.Z()), min(size.X(), size.Z())
	switch {
	case size.Y() > 1.3*wide && wide < 2*narrow:
		return "cylinder"
	case len(c.Model.Parts) > 1 && wide > 3:
		return "parts"
	}
	return "box"
}
