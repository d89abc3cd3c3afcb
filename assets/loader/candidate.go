package loader

import (
	"math"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/internal/assetfile"
	"github.com/atelier/atelier/world"
)

// Candidate is a model somewhere on disk that could be imported.
type Candidate struct {
	*gltf.File
	// Path is the model's absolute path.
	Path  string
	files vicinity
}

// IsModel reports whether a name is that of a glTF or GLB file.
func IsModel(name string) bool { return world.AssetKindOf(name) == world.ModelRef }

// IsImage reports whether a name is that of an image which can be read.
func IsImage(name string) bool { return world.AssetKindOf(name) == world.ImageRef }

// IsBuffer reports whether a name is that of a glTF buffer.
func IsBuffer(name string) bool { return assetfile.IsBuffer(name) }

// Inspect reads a model from anywhere, without copying it or decoding its images.
func Inspect(file string) (*Candidate, error) {
	files, err := vicinityOf(file)
	if err != nil {
		return nil, err
	}
	read, err := readModel(files, files.name)
	if err != nil {
		return nil, gltf.InFile(file, err)
	}
	return &Candidate{File: read, Path: files.file, files: files}, nil
}

// Paths lists the model's file and those that it refers to, as absolute paths.
func (c *Candidate) Paths() []string {
	paths := make([]string, len(c.Dependencies))
	for i, name := range c.Dependencies {
		paths[i], _ = c.files.onDisk(name)
	}
	return paths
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
