package mesh

import (
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	em         = fixed.Int26_6(2048)
	lineHeight = 1.2 * float64(em)
	curveSteps = 4
)

// edge is one straight piece of an outline. With Y up, the ink lies to its right.
type edge struct{ from, to mgl64.Vec2 }

// glyph is the outline of one placed letter.
type glyph []edge

var typeface = sync.OnceValue(func() *sfnt.Font {
	face, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic("the embedded typeface is damaged: " + err.Error())
	}
	return face
})

// setText lays text out in centred lines. Text with no ink becomes a question mark, so that it can be found.
func setText(text string) []glyph {
	var glyphs []glyph
	for row, line := range strings.Split(strings.ReplaceAll(text, "\r", ""), "\n") {
		placed, width := setLine(line)
		shift := mgl64.Vec2{-width / 2, -lineHeight * float64(row)}
		for _, letter := range placed {
			glyphs = append(glyphs, letter.mapped(shift.Add))
		}
	}
	if len(glyphs) == 0 {
		return setText("?")
	}
	return glyphs
}

func setLine(line string) (glyphs []glyph, width float64) {
	var buffer sfnt.Buffer
	for _, letter := range strings.ReplaceAll(line, "\t", " ") {
		// The embedded typeface is sound, and gives its box for a letter that it lacks.
		index, _ := typeface().GlyphIndex(&buffer, letter)
		advance, _ := typeface().GlyphAdvance(&buffer, index, em, font.HintingNone)
		segments, _ := typeface().LoadGlyph(&buffer, index, em, nil)
		if outline := flatten(segments); len(outline) > 0 {
			glyphs = append(glyphs, outline.mapped(mgl64.Vec2{width, 0}.Add))
		}
		width += float64(advance)
	}
	return glyphs, width
}

// flatten turns a TrueType outline, which has only lines and quadratic curves, into edges.
func flatten(segments sfnt.Segments) glyph {
	point := func(p fixed.Point26_6) mgl64.Vec2 { return mgl64.Vec2{float64(p.X), -float64(p.Y)} }
	var outline glyph
	var pen mgl64.Vec2
	lineTo := func(to mgl64.Vec2) {
		if to != pen {
			outline = append(outline, edge{pen, to})
		}
		pen = to
	}
	for _, segment := range segments {
		switch start := pen; segment.Op {
		case sfnt.SegmentOpMoveTo:
			pen = point(segment.Args[0])
		case sfnt.SegmentOpQuadTo:
			for step := range curveSteps {
				lineTo(mgl64.QuadraticBezierCurve2D(float64(step+1)/curveSteps, start, point(segment.Args[0]), point(segment.Args[1])))
			}
		default:
			lineTo(point(segment.Args[0]))
		}
	}
	return outline
}

func (g glyph) mapped(move func(mgl64.Vec2) mgl64.Vec2) glyph {
	moved := make(glyph, len(g))
	for i, e := range g {
		moved[i] = edge{move(e.from), move(e.to)}
	}
	return moved
}

func inkBounds(glyphs []glyph) Bounds {
	ink := nothing()
	for _, letter := range glyphs {
		for _, e := range letter {
			ink.include(e.from.Vec3(0))
		}
	}
	return ink
}
