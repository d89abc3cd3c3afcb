// Package heightmap turns a terrain's heights into a 16-bit greyscale PNG, and back.
// The picture's top row is the terrain's lowest Z, and its left column the lowest X.
package heightmap

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// MaxHeight is how far above or below 0 a terrain can reach, in metres.
const MaxHeight = math.MaxInt16 / 100.0

// Range is the heights, in metres, that black and white stand for.
type Range struct{ Lowest, Highest float64 }

// Check says why no heightmap can have the range, or returns nil.
func (r Range) Check() error {
	switch {
	case !(r.Lowest < r.Highest):
		return errors.New("the highest point must be above the lowest")
	case r.Lowest < -MaxHeight || r.Highest > MaxHeight:
		return fmt.Errorf("a terrain reaches at most %g m above or below 0", MaxHeight)
	}
	return nil
}

// RangeOf returns a terrain's lowest and highest points. They are equal if it is flat.
func RangeOf(t *world.Terrain) Range {
	low, high := t.Heights.At(0, 0), t.Heights.At(0, 0)
	for _, row := range t.Heights {
		if len(row) == 0 {
			row = []int16{0}
		}
		low, high = min(low, slices.Min(row)), max(high, slices.Max(row))
	}
	return Range{float64(low) / 100, float64(high) / 100}
}

// Map is a square picture of heights.
type Map struct {
	// Coarse is set if the file had 8 bits or fewer to a sample, which makes terraces.
	Coarse bool
	// levels is each sample less 32,768, so that it fits a grid.
	levels world.Grid
}

// Decode reads a PNG. A colour picture gives its brightness.
func Decode(data []byte) (*Map, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("a heightmap is a PNG file: %w", err)
	}
	switch most := int(fields.Named[world.Terrain]("cells").Max) + 1; {
	case config.Width != config.Height:
		return nil, fmt.Errorf("a heightmap is square, and this is %d by %d", config.Width, config.Height)
	case config.Width < 2 || config.Width > most:
		return nil, fmt.Errorf("a heightmap has 2 to %d samples to a side, and this has %d", most, config.Width)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	m := &Map{Coarse: true, levels: make(world.Grid, config.Height)}
	switch picture.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		m.Coarse = false
	}
	for z := range m.levels {
		m.levels[z] = make([]int16, config.Width)
		for x := range m.levels[z] {
			grey, _, _, _ := color.Gray16Model.Convert(picture.At(x, z)).RGBA()
			m.levels[z][x] = int16(int(grey) + math.MinInt16)
		}
	}
	return m, nil
}

// Side returns the samples along a side.
func (m *Map) Side() int { return len(m.levels) }

// Cells returns the fewest cells of a terrain that has room for every sample.
func (m *Map) Cells() int {
	cells := int(fields.Named[world.Terrain]("cells").Min)
	for cells+1 < m.Side() {
		cells *= 2
	}
	return cells
}

// Onto returns a terrain with the map's cells and heights, and the paint and foliage of t. The range must pass Check.
func (m *Map) Onto(t *world.Terrain, r Range) *world.Terrain {
	flat := t.Copy()
	flat.Heights = nil
	shaped := flat.WithCells(m.Cells())
	side := shaped.Cells + 1
	levels, heights := m.levels.Resampled(side), make(world.Grid, side)
	for z := range heights {
		heights[z] = make([]int16, side)
		for x := range side {
			share := (float64(levels.At(x, z)) - math.MinInt16) / math.MaxUint16
			heights[z][x] = int16(math.Round(100 * (r.Lowest + share*(r.Highest-r.Lowest))))
		}
	}
	shaped.Heights = heights.Compact()
	return shaped
}

// CheckFor is Check, and also refuses a range that would cut off some of a terrain.
func (r Range) CheckFor(t *world.Terrain) error {
	if own := RangeOf(t); r.Check() == nil && (own.Lowest < r.Lowest || own.Highest > r.Highest) {
		return fmt.Errorf("the terrain reaches from %g m to %g m, which this range would cut off", own.Lowest, own.Highest)
	}
	return r.Check()
}

// Encode writes a terrain's heights. Decoded with the same range, they come back exactly.
func Encode(to io.Writer, t *world.Terrain, r Range) error {
	if err := r.CheckFor(t); err != nil {
		return err
	}
	side := t.Cells + 1
	picture := image.NewGray16(image.Rect(0, 0, side, side))
	for z := range side {
		for x := range side {
			share := (float64(t.Heights.At(x, z))/100 - r.Lowest) / (r.Highest - r.Lowest)
			picture.SetGray16(x, z, color.Gray16{Y: uint16(math.Round(share * math.MaxUint16))})
		}
	}
	return png.Encode(to, picture)
}
