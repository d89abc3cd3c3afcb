package probes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/render/internal/half"
)

// These match ambient.wgsl.
const (
	// CellsWidth is the texels in a row of Volume.Cells, and BricksWidth those in a row of Volume.Bricks.
	CellsWidth, BricksWidth = 256, 2048
	stepShift               = 24
)

// maxBricks keeps the bricks within 48 MiB. Past it, cells take their parents'.
const maxBricks = 1 << 17

// Volume is a solution in the form that shaders read. It is immutable.
type Volume struct {
	// Origin is the point that the windows are counted from, in cells of Spacing metres.
	Origin  mgl64.Vec3
	Spacing float32
	// Windows has one for each lattice, the coarsest first, or is empty.
	Windows []Window
	// FirstCells is where the texels of each window begin.
	FirstCells []int
	// Cells is whole rows of texels: first one for the open sky, then those of each window. A texel is three planes,
	// and the step of its lattice above the number of its first brick. Number 0 stands for the open sky.
	Cells [][4]uint32
	// Bricks is the two layers of a 3D texture, in whole rows. A brick is six blocks of 2×2×2 texels: the corners of a
	// region, for each face of a cube. Alpha is the mean brightness on the X faces and the share of sky on the Y faces.
	Bricks  [2][]half.Texel
	Mirrors []Mirror

	place string
	// open is the mean brightness under the open sky.
	open float32
}

// Window is where a lattice lies, in cells of the finest, and how many of those its own cells span.
type Window struct {
	Low, High [3]int
	Step      int
}

func (l *lattice) window() Window {
	w := Window{Step: l.step}
	for axis := range 3 {
		w.Low[axis], w.High[axis] = l.first[axis]*l.step, (l.first[axis]+l.size[axis])*l.step
	}
	return w
}

// brick is the texels of a region: by face, then by corner.
type brick [6][8]half.Texel

func pack(s setting, lattices []*lattice) *Volume {
	v := &Volume{Origin: anchor, Spacing: s.quality.Spacing, place: s.place}
	p := packer{Volume: v, lattices: lattices}
	bricks, cells := 1, CellsWidth
	for _, l := range lattices {
		cells += len(l.cells)
		for _, c := range l.cells {
			if c != nil {
				bricks += len(c.regions)
			}
		}
	}
	v.Cells = make([][4]uint32, 1, cells)
	for layer := range v.Bricks {
		v.Bricks[layer] = make([]half.Texel, 0, 4*len(brick{})*min(bricks, maxBricks)+2*BricksWidth)
	}
	p.addBrick(&brick{})
	for _, l := range lattices {
		v.Windows, v.FirstCells = append(v.Windows, l.window()), append(v.FirstCells, len(v.Cells))
		for i := range l.everyCell() {
			v.Cells = append(v.Cells, p.texel(l, i))
		}
	}
	v.Cells = append(v.Cells, make([][4]uint32, -len(v.Cells)&(CellsWidth-1))...)
	return v
}

type packer struct {
	*Volume
	lattices []*lattice
	bricks   int
	scratch  [1 << maxPlanes]brick
}

func (p *packer) texel(l *lattice, i index3) (texel [4]uint32) {
	c := l.cells[l.cellNumber(i)]
	if c == nil || p.bricks+len(c.regions) > maxBricks {
		return p.parentTexel(l, i)
	}
	bricks := p.scratch[:len(c.regions)]
	for number := range bricks {
		corners := c.cornersOf(number)
		for corner := range corners {
			light := &corners[corner]
			alphas := [3]float32{light.brightness(), light.open}
			for face, color := range light.cube {
				bricks[number][face][corner] = half.TexelOf(color.X, color.Y, color.Z, alphas[face/2])
			}
		}
	}
	if slices.ContainsFunc(bricks, func(b brick) bool { return b != bricks[0] }) {
		for at, plane := range c.planes {
			for shift, value := range [4]float32{plane.normal.X, plane.normal.Y, plane.normal.Z, plane.offset} {
				texel[at] |= uint32(uint8(int8(math.Round(float64(value)*127)))) << (8 * shift)
			}
		}
	} else {
		bricks = bricks[:1]
	}
	texel[3] = uint32(p.bricks | l.step<<stepShift)
	for number := range bricks {
		p.addBrick(&bricks[number])
	}
	return texel
}

func (p *packer) parentTexel(l *lattice, i index3) [4]uint32 {
	middle := l.position(i).Add(white.Mul(l.spacing() / 2))
	for parent := l.parent; parent != nil; parent = parent.parent {
		if at, _ := parent.cellAt(middle); parent.holds(at) {
			return p.Cells[p.FirstCells[slices.Index(p.lattices, parent)]+parent.cellNumber(at)]
		}
	}
	return [4]uint32{}
}

// blockStart returns the place of a block's first texel in a layer.
func blockStart(block int) int {
	const perRow = BricksWidth / 2
	return block/perRow*2*BricksWidth + block%perRow*2
}

func (p *packer) addBrick(b *brick) {
	for face := range b {
		first := blockStart(p.bricks*len(b) + face)
		for layer := range p.Bricks {
			if first%BricksWidth == 0 {
				p.Bricks[layer] = p.Bricks[layer][:first+2*BricksWidth]
			}
			to, from := p.Bricks[layer][first:], b[face][4*layer:]
			to[0], to[1], to[BricksWidth], to[BricksWidth+1] = from[0], from[1], from[2], from[3]
		}
	}
	p.bricks++
}
