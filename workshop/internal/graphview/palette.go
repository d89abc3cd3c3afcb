package graphview

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2/theme"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

// palette is the theme's colours, and the shades that the canvas derives from them.
type palette struct {
	ground, dot, card, edge, field color.NRGBA
	text, muted                    color.NRGBA
	accent, bad, warn              color.NRGBA
}

func themePalette() palette {
	well, text := theme.Color(theme.ColorNameInputBackground), shades.Fade(theme.Color(theme.ColorNameForeground), 1)
	return palette{
		ground: shades.Blend(well, color.Black, 0.08), dot: shades.Blend(well, text, 0.15),
		card: shades.Blend(well, text, 0.1), edge: shades.Blend(well, text, 0.2), field: shades.Fade(well, 1),
		text: text, muted: shades.Blend(well, text, 0.68),
		accent: shades.Fade(theme.Color(theme.ColorNamePrimary), 1),
		bad:    shades.Fade(theme.Color(theme.ColorNameError), 1),
		warn:   shades.Fade(theme.Color(theme.ColorNameWarning), 1),
	}
}

// TypeColor is the colour of the wires and ports that carry a type.
func TypeColor(t surface.Type) color.NRGBA {
	switch t {
	case surface.Float:
		return color.NRGBA{R: 0x6c, G: 0xc9, B: 0xc0, A: 255}
	case surface.Vec3:
		return color.NRGBA{R: 0xb9, G: 0x9a, B: 0xf5, A: 255}
	default:
		return color.NRGBA{R: 0x9a, G: 0x96, B: 0x90, A: 255}
	}
}

var categoryColors = map[string]color.NRGBA{
	"Values":            {R: 0x5c, G: 0x57, B: 0x50, A: 255},
	draft.InputCategory: {R: 0x8c, G: 0x45, B: 0x4f, A: 255},
	"Maths":             {R: 0x35, G: 0x5c, B: 0x86, A: 255},
	"Shaping":           {R: 0x3b, G: 0x70, B: 0x4e, A: 255},
	"Vectors":           {R: 0x5d, G: 0x4c, B: 0x94, A: 255},
	"Patterns":          {R: 0x93, G: 0x5a, B: 0x2b, A: 255},
	"Colour":            {R: 0x8a, G: 0x3f, B: 0x78, A: 255},
	"Space":             {R: 0x44, G: 0x4f, B: 0x9e, A: 255},
	"Filters":           {R: 0x62, G: 0x6e, B: 0x2c, A: 255},
	draft.GroupCategory: {R: 0x1f, G: 0x74, B: 0x7c, A: 255},
}

var outputColor = color.NRGBA{R: 0x86, G: 0x68, B: 0x22, A: 255}

// NodeColor is the colour of a node's header, which follows its category.
func NodeColor(node surface.Node) color.NRGBA {
	operation, _ := surface.Describe(node.Op)
	switch {
	case node.Op == "input":
		return categoryColors[draft.InputCategory]
	case draft.IsPort(node):
		return outputColor
	}
	return cmp.Or(categoryColors[operation.Category], categoryColors["Values"])
}
