package surface

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// The enumerated fields of a node. The operation table gives their values.
type (
	// Op names an operation.
	Op string
	// Source names what an input node reads.
	Source string
	// Axis names a component of a vector.
	Axis string
	// Feature names what a cellular or brick pattern yields.
	Feature string
	// Space says whether cells fill a volume or a plane.
	Space string
	// Bond names the way bricks are laid.
	Bond string
	// Content says what an image holds.
	Content string
	// Projection says how an image is laid on a surface.
	Projection string
	// Mode chooses among the ways that an operation works, such as a blend mode or a shape.
	Mode string
)

// The operations that hold a value instead of computing one.
const (
	opConstant  Op = "constant"
	opParameter Op = "parameter"
	opInput     Op = "input"
)

// The operations of groups: an instance, and the nodes inside a group that are its ports.
const (
	GroupOp     Op = "group"
	GroupInput  Op = "groupInput"
	GroupOutput Op = "groupOutput"
)

// Values lists the operations' names.
func (Op) Values() []string {
	names := make([]string, len(ops.Table))
	for i, entry := range ops.Table {
		names[i] = entry.Name
	}
	return names
}

// Values lists the sources.
func (Source) Values() []string { return choicesOf("source") }

// Values lists the axes.
func (Axis) Values() []string { return choicesOf("axis") }

// Values lists the features of all patterns.
func (Feature) Values() []string { return choicesOf("feature") }

// Values lists the spaces.
func (Space) Values() []string { return choicesOf("space") }

// Values lists the bonds.
func (Bond) Values() []string { return choicesOf("bond") }

// Values lists the kinds of content.
func (Content) Values() []string { return choicesOf("content") }

// Values lists the projections.
func (Projection) Values() []string { return choicesOf("projection") }

// Values lists the modes of all operations.
func (Mode) Values() []string { return choicesOf("mode") }

func choicesOf(name string) []string {
	var all []string
	for _, entry := range ops.Table {
		for _, setting := range entry.Settings {
			for _, choice := range setting.Choices {
				if setting.Name == name && !slices.Contains(all, choice) {
					all = append(all, choice)
				}
			}
		}
	}
	return all
}

// ImagePath is a slash-separated path inside the folder of the file that holds the recipe.
type ImagePath string

// MarshalText returns the path.
func (p ImagePath) MarshalText() ([]byte, error) { return []byte(p), nil }

// UnmarshalText reads a path written with either kind of slash.
func (p *ImagePath) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return errors.New("expected the path of an image")
	}
	*p = ImagePath(path.Clean(strings.ReplaceAll(string(text), `\`, "/")))
	return nil
}
