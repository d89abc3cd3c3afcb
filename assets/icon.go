package assets

import (
	_ "embed"
	"slices"
)

//go:embed icon.svg
var icon []byte

// Icon returns the application's icon as SVG.
func Icon() []byte { return slices.Clone(icon) }
