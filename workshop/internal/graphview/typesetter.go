package graphview

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// mostMasks bounds the cache, which a scrubbed number would otherwise grow without end.
const mostMasks = 8192

// typesetter draws lines of text in the theme's font, on the CPU.
type typesetter struct {
	// fonts is by boldness. One that cannot be read is nil.
	fonts map[bool]*opentype.Font
	masks map[setting]*image.Alpha
}

type setting struct {
	text   string
	pixels float64
	bold   bool
}

func newTypesetter() *typesetter {
	t := &typesetter{fonts: map[bool]*opentype.Font{}, masks: map[setting]*image.Alpha{}}
	for _, bold := range []bool{false, true} {
		t.fonts[bold], _ = opentype.Parse(theme.Font(fyne.TextStyle{Bold: bold}).Content())
	}
	return t
}

// set returns a text's coverage, with the origin at the middle of its left edge, or nil if the font lacks a character.
func (t *typesetter) set(text string, pixels float64, bold bool) *image.Alpha {
	key := setting{text, pixels, bold}
	mask, known := t.masks[key]
	if !known {
		if len(t.masks) >= mostMasks {
			clear(t.masks)
		}
		mask = t.draw(key)
		t.masks[key] = mask
	}
	return mask
}

func (t *typesetter) draw(s setting) *image.Alpha {
	if t.fonts[s.bold] == nil {
		return nil
	}
	face, err := opentype.NewFace(t.fonts[s.bold], &opentype.FaceOptions{Size: s.pixels, DPI: 72})
	if err != nil {
		return nil
	}
	for _, r := range s.text {
		if _, has := face.GlyphAdvance(r); !has {
			return nil
		}
	}
	metrics := face.Metrics()
	baseline := (metrics.Ascent - metrics.Descent).Round() / 2
	mask := image.NewAlpha(image.Rect(0, baseline-metrics.Ascent.Ceil(), font.MeasureString(face, s.text).Ceil()+1, baseline+metrics.Descent.Ceil()))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(0, baseline)}).DrawString(s.text)
	return mask
}
