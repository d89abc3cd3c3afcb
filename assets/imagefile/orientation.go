package imagefile

import (
	"encoding/binary"
	"image"
)

// Orientation says how to turn stored pixels upright. The zero Orientation leaves them as they are.
type Orientation struct {
	// The flips apply to the stored axes, before those are swapped.
	flipX, flipY, transpose bool
}

// orientations is indexed by the value of EXIF's tag.
var orientations = [...]Orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {flipY: true, transpose: true},
	7: {flipX: true, flipY: true, transpose: true},
	8: {flipX: true, transpose: true},
}

// orientationOf looks in the first directory of an EXIF block. A block that makes no sense changes nothing.
func orientationOf(exif []byte) Orientation {
	const headerSize, entrySize, tag = 8, 12, 0x0112
	if len(exif) < headerSize {
		return Orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(int(order.Uint32(exif[4:])), len(exif)-2):]
	count, entries := int(order.Uint16(directory)), directory[2:]
	for i := range min(count, len(entries)/entrySize) {
		entry := entries[i*entrySize:]
		if value := int(order.Uint16(entry[8:])); order.Uint16(entry) == tag && value < len(orientations) {
			return orientations[value]
		}
	}
	return Orientation{}
}

// Size returns the size that stored pixels have once they are upright.
func (o Orientation) Size(stored image.Point) image.Point {
	if o.transpose {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// Apply returns the pixels upright.
func (o Orientation) Apply(stored *image.NRGBA) *image.NRGBA {
	if o == (Orientation{}) {
		return stored
	}
	size := stored.Rect.Size()
	upright := image.NewNRGBA(image.Rectangle{Max: o.Size(size)})
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if o.flipX {
				to.X = size.X - 1 - x
			}
			if o.flipY {
				to.Y = size.Y - 1 - y
			}
			if o.transpose {
				to.X, to.Y = to.Y, to.X
			}
			upright.SetNRGBA(to.X, to.Y, stored.NRGBAAt(x, y))
		}
	}
	return upright
}
