// Package look is the editor's appearance: its palette, its Fyne theme and its icons.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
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
	theme.ColorNameBackground:          Panel,
	theme.ColorNameButton:              Raised,
	theme.ColorNameDisabledButton:      Header,
	theme.ColorNameDisabled:            Faint,
	theme.ColorNameError:               Bad,
	theme.ColorNameFocus:               Fade(Accent, 0x48),
	theme.ColorNameForeground:          foreground(),
	theme.ColorNameForegroundOnError:   OnAccent,
	theme.ColorNameForegroundOnPrimary: OnAccent,
	theme.ColorNameForegroundOnSuccess: OnAccent,
	theme.ColorNameForegroundOnWarning: OnAccent,
	theme.ColorNameHeaderBackground:    Header,
	theme.ColorNameHover:               Hover,
	theme.ColorNameHyperlink:           Accent,
	theme.ColorNameInputBackground:     Well,
	theme.ColorNameInputBorder:         Line,
	theme.ColorNameMenuBackground:      Header,
	theme.ColorNameOverlayBackground:   Header,
	theme.ColorNamePlaceHolder:         Muted,
	theme.ColorNamePressed:             Fade(rgb(0xffffff), 0x28),
	theme.ColorNamePrimary:             Accent,
	theme.ColorNameScrollBar:           Fade(Muted, 0x70),
	theme.ColorNameScrollBarBackground: color.Transparent,
	theme.ColorNameSelection:           Selection,
	theme.ColorNameSeparator:           Line,
	theme.ColorNameShadow:              Fade(rgb(0), 0x58),
	theme.ColorNameSuccess:             Good,
	theme.ColorNameWarning:             Warn,
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            TextSize,
	theme.SizeNameCaptionText:     CaptionSize,
	theme.SizeNameSubHeadingText:  14,
	theme.SizeNameHeadingText:     18,
	theme.SizeNameInlineIcon:      IconSize,
	theme.SizeNamePadding:         4,
	theme.SizeNameInnerPadding:    5,
	theme.SizeNameLineSpacing:     2,
	theme.SizeNameScrollBar:       9,
	theme.SizeNameScrollBarSmall:  3,
	theme.SizeNameScrollBarRadius: 3,
	theme.SizeNameInputBorder:     1,
	theme.SizeNameInputRadius:     Radius,
	theme.SizeNameSelectionRadius: Radius,
}

// Theme returns the editor's theme, which is dark whatever the desktop prefers.
func Theme() fyne.Theme { return dark{theme.DefaultTheme()} }

type dark struct{ fyne.Theme }

func (d dark) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ok := colors[name]; ok {
		return c
	}
	return d.Theme.Color(name, theme.VariantDark)
}

func (d dark) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return d.Theme.Size(name)
}
