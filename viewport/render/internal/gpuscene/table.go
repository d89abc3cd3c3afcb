package gpuscene

import (
	"math/bits"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// tableWidth matches table_at in frame.wgsl.
const tableWidth = 1024

// Texel is one entry of the table.
type Texel = [4]float32

// span is a run of texels. Its room is the next power of two, so freed spans are easy to use again.
type span struct{ at, length int }

// Table is the texture that holds lamps, joints and recipe data. Its first row is kept for lamps.
type Table struct {
	Texture wgpu.Texture
	texels  []Texel
	stale   []bool
	end     int
	free    [bits.UintSize][]int
}

func sizeClass(length int) int { return bits.Len(uint(length - 1)) }

// put stores values in a span, which moves only when they need another amount of room.
func (t *Table) put(s *span, values []Texel) { t.putLeading(s, values, len(values)) }

// putLeading is put for a span of some length, whose rest is the GPU's to write.
func (t *Table) putLeading(s *span, values []Texel, length int) {
	if s.length > 0 && (length == 0 || sizeClass(s.length) != sizeClass(length)) {
		t.free[sizeClass(s.length)] = append(t.free[sizeClass(s.length)], s.at)
		*s = span{}
	}
	if length == 0 {
		return
	}
	if s.length == 0 {
		s.at = t.take(sizeClass(length))
	}
	if length != s.length {
		t.write(s.at+length-1, nil) // This makes the table large enough.
	}
	if s.length = length; len(values) > 0 {
		t.write(s.at, values)
	}
}

func (t *Table) take(class int) (at int) {
	if last := len(t.free[class]) - 1; last >= 0 {
		at, t.free[class] = t.free[class][last], t.free[class][:last]
		return at
	}
	at = max(t.end, tableWidth)
	t.end = at + 1<<class
	return at
}

func (t *Table) write(at int, values []Texel) {
	lastRow := (at + max(len(values), 1) - 1) / tableWidth
	if rows := 2 << bits.Len(uint(lastRow)); lastRow >= len(t.stale) {
		t.texels = append(t.texels, make([]Texel, rows*tableWidth-len(t.texels))...)
		t.stale = append(t.stale, make([]bool, rows-len(t.stale))...)
	}
	copy(t.texels[at:], values)
	for row := at / tableWidth; row <= lastRow; row++ {
		t.stale[row] = true
	}
}

// SetLamps fills the first row.
func (t *Table) SetLamps(lamps []Texel) { t.write(0, lamps) }

// Upload sends the device the rows that have changed.
func (t *Table) Upload(gpu *gpushared.Device) {
	if t.Texture.Height < len(t.stale) {
		t.Texture.Release()
		t.Texture = gpu.NewTexture(wgpu.TextureSpec{Width: tableWidth, Height: len(t.stale), Format: wgpu.RGBA32Float, Usage: wgpu.Sampled | wgpu.Uploaded | wgpu.Stored})
		markAll(t.stale)
	}
	flush(t.stale, func(first, count int) {
		gpu.WriteTexture(t.Texture, wgpu.Rows{First: first, Count: count}, wgpu.Bytes(t.texels[first*tableWidth:][:count*tableWidth]))
	})
}

func markAll(marks []bool) {
	for i := range marks {
		marks[i] = true
	}
}

// flush visits each run of marks, and clears them.
func flush(marks []bool, visit func(first, count int)) {
	for i := 0; i < len(marks); i++ {
		first := i
		for ; i < len(marks) && marks[i]; i++ {
			marks[i] = false
		}
		if i > first {
			visit(first, i-first)
		}
	}
}
