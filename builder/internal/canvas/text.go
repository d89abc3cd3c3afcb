package canvas

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is a size in pixels, and one of the built-in faces.
type Font struct {
	Size       float64
	Bold, Mono bool
}

var fontSize = regexp.MustCompile(`(\d+(?:\.\d+)?)px`)

// ParseFont reads the size, the weight and the family of a CSS font.
func ParseFont(css string) (Font, error) {
	match := fontSize.FindStringSubmatch(css)
	if match == nil {
		return Font{}, fmt.Errorf("%.60q has no size in pixels, such as 24px", css)
	}
	size, err := strconv.ParseFloat(match[1], 64)
	return Font{min(size, farthest), strings.Contains(css, "bold"), strings.Contains(css, "mono")}, err
}

var faces = sync.OnceValue(func() (parsed [3]*sfnt.Font) {
	for i, file := range [...][]byte{goregular.TTF, gobold.TTF, gomono.TTF} {
		parsed[i], _ = sfnt.Parse(file) // They are built in.
	}
	return parsed
})

func (f Font) face() *sfnt.Font {
	switch {
	case f.Mono:
		return faces()[2]
	case f.Bold:
		return faces()[1]
	}
	return faces()[0]
}

// em is the size at which glyphs are read.
const em = 1024

// glyphs visits each glyph of a text with its position, and returns the width, both at the size em.
// A character that the face lacks has its glyph for that, and a table that it lacks counts as zero.
func (f Font) glyphs(text string, visit func(glyph sfnt.GlyphIndex, x float64)) (width float64) {
	face := f.face()
	var buffer sfnt.Buffer
	for _, r := range text {
		glyph, _ := face.GlyphIndex(&buffer, r)
		advance, _ := face.GlyphAdvance(&buffer, glyph, fixed.I(em), font.HintingNone)
		visit(glyph, width)
		width += float64(advance) / 64
	}
	return width
}

// Measure returns the width of a line of text.
func (c *Canvas) Measure(text string) float64 {
	c.Work += pointWork * len(text)
	return c.Font.glyphs(text, func(sfnt.GlyphIndex, float64) {}) * c.Font.Size / em
}

// FillText paints a line of text, narrowed to at most some width.
func (c *Canvas) FillText(text string, at Point, maxWidth float64) {
	width, scale := c.Measure(text), c.Font.Size/em
	if width == 0 || maxWidth <= 0 {
		return
	}
	at[0] -= min(width, maxWidth) * map[string]float64{"center": 0.5, "right": 1}[c.Align]
	at[1] += c.Font.Size * map[string]float64{"top": 0.8, "middle": 0.3, "bottom": -0.2}[c.Baseline]
	line := c.Transform.Mul3(mgl64.Translate2D(at[0], at[1])).Mul3(mgl64.Scale2D(scale*min(maxWidth/width, 1), scale))
	var path Path
	var buffer sfnt.Buffer
	c.Font.glyphs(text, func(glyph sfnt.GlyphIndex, x float64) {
		by := line.Mul3(mgl64.Translate2D(x, 0))
		segments, _ := c.Font.face().LoadGlyph(&buffer, glyph, fixed.I(em), nil) // A glyph with no outline draws nothing.
		for _, segment := range segments {
			switch first := pointOf(segment.Args[0]); segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.MoveTo(by, first)
			case sfnt.SegmentOpLineTo:
				path.LineTo(by, first)
			case sfnt.SegmentOpQuadTo:
				path.CurveTo(by, first, pointOf(segment.Args[1]))
			case sfnt.SegmentOpCubeTo:
				path.CurveTo(by, first, pointOf(segment.Args[1]), pointOf(segment.Args[2]))
			}
		}
	})
	c.Work += pointWork * path.Points()
	c.FillPath(path)
}
