// Package theme is the editor's appearance: its palette, its Fyne theme and its icons.
package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	fynetheme "fyne.io/fyne/v2/theme"
)

// The palette: warm greys from the deepest surface to the brightest text, then the signal colours.
var (
	Backdrop = rgb(0x141311)
	Well     = rgb(0x191816)
	Panel    = rgb(0x23211f)
	Header   = rgb(0x2b2926)
	Raised   = rgb(0x383531)
	Line     = rgb(0x3b3834)
	Faint    = rgb(0x857e76)
	Muted    = rgb(0xa69f95)
	Text     = rgb(0xe9e4dc)

	Accent   = rgb(0xf0a84b)
	OnAccent = rgb(0x241704)
	Good     = rgb(0x86c67c)
	Warn     = rgb(0xecc65a)
	Bad      = rgb(0xf07568)
	Cool     = rgb(0x7db4e8)
	Violet   = rgb(0xc39cf0)

	Hover     = Fade(rgb(0xffffff), 0x14)
	Selection = Fade(Accent, 0x3c)
)

// Axes are the colours of X, Y and Z.
var Axes = [3]color.NRGBA{rgb(0xef6f6c), rgb(0x8fcb5f), rgb(0x64a4f4)}

// Measures shared by the editor's own widgets.
const (
	TextSize    = 12
	CaptionSize = 11
	IconSize    = 16
	RowHeight   = 24
	Radius      = 4
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Fade returns c with the given opacity.
func Fade(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// foreground looks like Text. Fyne colours a menu's shortcuts with the low bytes of it, and of 95% of its alpha,
// which for Text itself are almost transparent; here they spell Muted.
func foreground() color.Color {
	const nearlyOpaque = 65482
	both := func(high, low uint8) uint16 { return uint16(high)<<8 | uint16(low) }
	return color.RGBA64{R: both(Text.R, Muted.R), G: both(Text.G, Muted.G), B: both(Text.B, Muted.B), A: nearlyOpaque}
}

var colors = map[fyne.ThemeColorName]color.Color{
	fynetheme.ColorNameBackground:          Panel,
	fynetheme.ColorNameButton:              Raised,
	fynetheme.ColorNameDisabledButton:      Header,
	fynetheme.ColorNameDisabled:            Faint,
	fynetheme.ColorNameError:               Bad,
	fynetheme.ColorNameFocus:               Fade(Accent, 0x48),
	fynetheme.ColorNameForeground:          foreground(),
	fynetheme.ColorNameForegroundOnError:   OnAccent,
	fynetheme.ColorNameForegroundOnPrimary: OnAccent,
	fynetheme.ColorNameForegroundOnSuccess: OnAccent,
	fynetheme.ColorNameForegroundOnWarning: OnAccent,
	fynetheme.ColorNameHeaderBackground:    Header,
	fynetheme.ColorNameHover:               Hover,
	fynetheme.ColorNameHyperlink:           Accent,
	fynetheme.ColorNameInputBackground:     Well,
	fynetheme.ColorNameInputBorder:         Line,
	fynetheme.ColorNameMenuBackground:      Header,
	fynetheme.ColorNameOverlayBackground:   Header,
	fynetheme.ColorNamePlaceHolder:         Muted,
	fynetheme.ColorNamePressed:             Fade(rgb(0xffffff), 0x28),
	fynetheme.ColorNamePrimary:             Accent,
	fynetheme.ColorNameScrollBar:           Fade(Muted, 0x70),
	fynetheme.ColorNameScrollBarBackground: color.Transparent,
	fynetheme.ColorNameSelection:           Selection,
	fynetheme.ColorNameSeparator:           Line,
	fynetheme.ColorNameShadow:              Fade(rgb(0), 0x58),
	fynetheme.ColorNameSuccess:             Good,
	fynetheme.ColorNameWarning:             Warn,
}

var sizes = map[fyne.ThemeSizeName]float32{
	fynetheme.SizeNameText:            TextSize,
	fynetheme.SizeNameCaptionText:     CaptionSize,
	fynetheme.SizeNameSubHeadingText:  14,
	fynetheme.SizeNameHeadingText:     18,
	fynetheme.SizeNameInlineIcon:      IconSize,
	fynetheme.SizeNamePadding:         4,
	fynetheme.SizeNameInnerPadding:    5,
	fynetheme.SizeNameLineSpacing:     2,
	fynetheme.SizeNameScrollBar:       9,
	fynetheme.SizeNameScrollBarSmall:  3,
	fynetheme.SizeNameScrollBarRadius: 3,
	fynetheme.SizeNameInputBorder:     1,
	fynetheme.SizeNameInputRadius:     Radius,
	fynetheme.SizeNameSelectionRadius: Radius,
}

// Dark returns the editor's theme, which is dark whatever the desktop prefers.
func Dark() fyne.Theme { return dark{fynetheme.DefaultTheme()} }

type dark struct{ fyne.Theme }

func (d dark) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ok := colors[name]; ok {
		return c
	}
	return d.Theme.Color(name, fynetheme.VariantDark)
}

func (d dark) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return d.Theme.Size(name)
}

var names = map[color.Color]fyne.ThemeColorName{
	Text: fynetheme.ColorNameForeground, Muted: fynetheme.ColorNamePlaceHolder, Faint: fynetheme.ColorNameDisabled,
	Raised: fynetheme.ColorNameButton, Hover: fynetheme.ColorNameHover, Selection: fynetheme.ColorNameSelection,
	Accent: fynetheme.ColorNamePrimary, Warn: fynetheme.ColorNameWarning, Bad: fynetheme.ColorNameError,
}

// NameOf returns Fyne's name for the role of a colour of the palette, or "".
func NameOf(c color.Color) fyne.ThemeColorName { return names[c] }

// Adapt returns the colour that has c's role in the application's theme. It keeps the workshop readable in a
// program that has a theme of its own.
func Adapt(c color.Color) color.Color {
	if _, ours := fyne.CurrentApp().Settings().Theme().(dark); ours || names[c] == "" {
		return c
	}
	return fynetheme.Color(names[c])
}
