package mesh

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Lettering returns solid letters that fill the unit cube and face +Z. The typeface covers Latin,
// Greek and Cyrillic; any other letter is drawn as a box.
func Lettering(text string) *Mesh {
	glyphs := setText(text)
	ink := inkBounds(glyphs)
	center, size := ink.Center(), ink.Size()
	for i, letter := range glyphs {
		glyphs[i] = letter.mapped(func(p mgl64.Vec2) mgl64.Vec2 {
			return mgl64.Vec2{(p[0] - center[0]) / size[0], (p[1] - center[1]) / size[1]}
		})
	}
	var b builder
	for _, normal := range []vec3{front, back} {
		b.beginChart()
		for _, letter := range glyphs {
			letter.fill(&b, normal)
		}
	}
	b.beginChart()
	extrude(&b, slices.Concat(glyphs...))
	return b.finish()
}

// LetteringAspect returns the width that lettering one unit high should have to look unstretched.
func LetteringAspect(text string) float64 {
	size := inkBounds(setText(text)).Size()
	return size.X() / size.Y()
}

// fill covers the ink with trapezoids, one band of heights at a time, which needs no care for holes.
func (g glyph) fill(b *builder, normal vec3) {
	heights := make([]float64, len(g))
	for i, e := range g {
		heights[i] = e.from.Y()
	}
	slices.Sort(heights)
	heights = slices.Compact(heights)
	z := normal.Z() / 2
	for i := 1; i < len(heights); i++ {
		low, high := heights[i-1], heights[i]
		var entry edge
		winding := 0
		for _, e := range g.crossing((low + high) / 2) {
			if winding == 0 {
				entry = e
			}
			if winding += cmp.Compare(e.to.Y(), e.from.Y()); winding == 0 {
				b.flat(normal, vec3{entry.xAt(low), low, z}, vec3{e.xAt(low), low, z}, vec3{e.xAt(high), high, z}, vec3{entry.xAt(high), high, z})
			}
		}
	}
}

// crossing returns the edges that pass a height, from left to right.
func (g glyph) crossing(y float64) []edge {
	edges := slices.DeleteFunc(slices.Clone(g), func(e edge) bool { return (e.from.Y() < y) == (e.to.Y() < y) })
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.xAt(y), b.xAt(y)) })
	return edges
}

func (e edge) xAt(y float64) float64 {
	run := e.to.Sub(e.from)
	return e.from.X() + run.X()*(y-e.from.Y())/run.Y()
}

func extrude(b *builder, edges []edge) {
	for i, e := range edges {
		run := e.to.Sub(e.from)
		outwards := vec3{-run.Y(), run.X(), 0}
		start, end := float64(i)/float64(len(edges)), float64(i+1)/float64(len(edges))
		b.fan(
			b.vertex(e.from.Vec3(0.5), outwards, start, 0), b.vertex(e.to.Vec3(0.5), outwards, end, 0),
			b.vertex(e.to.Vec3(-0.5), outwards, end, 1), b.vertex(e.from.Vec3(-0.5), outwards, start, 1),
		)
	}
}
