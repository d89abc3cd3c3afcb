package bake

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"slices"

	"github.com/atelier/atelier/world/surface/wgsl"
)

// A PNG is compressed in strips, on every core: image/png would take longer than a GPU takes to shade it.
// The strips' height is fixed, so the file is the same on every machine.
const stripRows = 64

// strip is some rows as deflate blocks, with the checksum and the length of what they hold.
type strip struct {
	blocks   []byte
	checksum uint32
	length   int
}

// encodePNG writes some channels of the maps, with 8 or 16 bits to each.
func (s *mapSet) encodePNG(ctx context.Context, channels []func(*wgsl.Texel) uint16, bits int) ([]byte, error) {
	strips := make([]strip, (s.size+stripRows-1)/stripRows)
	if err := inParallel(ctx, len(strips), func() func(int) error {
		return func(i int) (err error) {
			strips[i], err = compress(s.filtered(channels, bits, i*stripRows, min((i+1)*stripRows, s.size)))
			return err
		}
	}); err != nil {
		return nil, err
	}
	colorType := map[int]byte{1: 0, 3: 2, 4: 6}[len(channels)]
	side := binary.BigEndian.AppendUint32(nil, uint32(s.size))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", slices.Concat(side, side, []byte{byte(bits), colorType, 0, 0, 0}))
	const zlibHeader, lastBlock = "\x78\x01", "\x03\x00"
	file = appendChunk(file, "IDAT", []byte(zlibHeader))
	checksum := adler32.Checksum(nil)
	for _, part := range strips {
		file, checksum = appendChunk(file, "IDAT", part.blocks), joinChecksums(checksum, part)
	}
	file = appendChunk(file, "IDAT", binary.BigEndian.AppendUint32([]byte(lastBlock), checksum))
	return appendChunk(file, "IEND", nil), nil
}

// filtered returns some rows, each as its difference from the mean of the pixels to the left and above.
func (s *mapSet) filtered(channels []func(*wgsl.Texel) uint16, bits, from, to int) []byte {
	const averageFilter = 3
	pixel := len(channels) * bits / 8
	// A pixel of zeros lies to the left of each row.
	above, line := make([]byte, pixel*(s.size+1)), make([]byte, pixel*(s.size+1))
	out := make([]byte, 0, (to-from)*len(line))
	for y := max(from-1, 0); y < to; y++ {
		row := s.row(y)
		for c, read := range channels {
			for x := range row {
				if level := read(&row[x]); bits == 8 {
					line[pixel*(x+1)+c] = toByte(level)
				} else {
					binary.BigEndian.PutUint16(line[pixel*(x+1)+2*c:], level)
				}
			}
		}
		if y >= from {
			out = append(out, averageFilter)
			for i := pixel; i < len(line); i++ {
				out = append(out, line[i]-byte((int(line[i-pixel])+int(above[i]))/2))
			}
		}
		above, line = line, above
	}
	return out
}

func compress(rows []byte) (strip, error) {
	var blocks bytes.Buffer
	writer, err := flate.NewWriter(&blocks, flate.BestSpeed)
	if err != nil {
		return strip{}, err
	}
	if _, err := writer.Write(rows); err != nil {
		return strip{}, err
	}
	// Flushing ends on a whole byte without ending the stream.
	err = writer.Flush()
	return strip{blocks.Bytes(), adler32.Checksum(rows), len(rows)}, err
}

// joinChecksums returns the Adler-32 of some bytes followed by a strip's.
func joinChecksums(first uint32, next strip) uint32 {
	const modulus = 65521
	sum := uint64(first&0xffff) + modulus - 1
	low := (sum + uint64(next.checksum&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(next.checksum>>16) + sum*uint64(next.length)) % modulus
	return uint32(high<<16 | low)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
