package imagefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"github.com/atelier/atelier/internal/srgb"
)

func init() {
	image.RegisterFormat("hdr", "#?", func(r io.Reader) (image.Image, error) { return readRadiance(r, true) }, func(r io.Reader) (image.Config, error) {
		size, _, err := radianceHeader(bufio.NewReader(r))
		return image.Config{ColorModel: color.NRGBAModel, Width: size.X, Height: size.Y}, err
	})
}

// Radiance is a picture of linear light from a Radiance (.hdr) file. As an image.Image, it is clipped to white.
type Radiance struct {
	size image.Point
	// pixels is red, green and blue with their shared exponent.
	pixels [][4]uint8
}

// CheckRadiance reads only the header, and refuses an image of another kind.
func CheckRadiance(data []byte) error {
	_, format, err := header(data)
	if format != "hdr" {
		return errors.New("not a Radiance (.hdr) image")
	}
	return err
}

// DecodeRadiance reads a Radiance file.
func DecodeRadiance(data []byte) (*Radiance, error) {
	if err := CheckRadiance(data); err != nil {
		return nil, err
	}
	picture, err := readRadiance(bytes.NewReader(data), true)
	if err != nil {
		return nil, damaged(err)
	}
	return picture, nil
}

func scanRadiance(data []byte) (exif []byte, err error) {
	_, err = readRadiance(bytes.NewReader(data), false)
	return nil, err
}

// Light returns a pixel's linear red, green and blue.
func (r *Radiance) Light(x, y int) [3]float32 {
	// Exponents beyond these give no light, or more than sums of floats can hold.
	const dimmest, brightest = 64, 168
	p := r.pixels[y*r.size.X+x]
	if p[3] < dimmest {
		return [3]float32{}
	}
	scale := math.Float32frombits(uint32(min(p[3], brightest)-9) << 23)
	return [3]float32{(float32(p[0]) + 0.5) * scale, (float32(p[1]) + 0.5) * scale, (float32(p[2]) + 0.5) * scale}
}

// Bounds returns the rectangle of the pixels.
func (r *Radiance) Bounds() image.Rectangle { return image.Rectangle{Max: r.size} }

// ColorModel returns that of At.
func (*Radiance) ColorModel() color.Model { return color.NRGBAModel }

// At returns a pixel in sRGB.
func (r *Radiance) At(x, y int) color.Color { return r.clipped(x, y) }

func (r *Radiance) clipped(x, y int) color.NRGBA {
	light := r.Light(x, y)
	return color.NRGBA{srgb.ToByte(light[0]), srgb.ToByte(light[1]), srgb.ToByte(light[2]), 255}
}

func radianceHeader(r *bufio.Reader) (size image.Point, upwards bool, err error) {
	for line := "#?"; line != ""; {
		if line, err = r.ReadString('\n'); err != nil {
			return size, false, errTruncated
		}
		line = strings.TrimSpace(line)
		if format, stated := strings.CutPrefix(line, "FORMAT="); stated && format != "32-bit_rle_rgbe" {
			return size, false, fmt.Errorf("its pixels are %.40q; save it as RGBE", format)
		}
	}
	line, _ := r.ReadString('\n')
	var rows string
	if _, err := fmt.Sscanf(line, "%s %d +X %d", &rows, &size.Y, &size.X); err != nil || rows != "-Y" && rows != "+Y" {
		return size, false, fmt.Errorf("its size is given as %.40q, and not as rows from left to right", strings.TrimSpace(line))
	}
	return size, rows == "+Y", nil
}

// readRadiance reads every row, and keeps them if asked to.
func readRadiance(from io.Reader, keep bool) (*Radiance, error) {
	r := bufio.NewReader(from)
	size, upwards, err := radianceHeader(r)
	if err != nil {
		return nil, err
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide {
		return nil, fmt.Errorf("it is %d×%d", size.X, size.Y)
	}
	picture, row := &Radiance{size: size}, make([][4]uint8, size.X)
	if keep {
		picture.pixels = make([][4]uint8, size.X*size.Y)
	}
	for y := range size.Y {
		if upwards {
			y = size.Y - 1 - y
		}
		if keep {
			row = picture.pixels[y*size.X:][:size.X]
		}
		if err := readRow(r, row); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errTruncated
		} else if err != nil {
			return nil, err
		}
	}
	return picture, nil
}

// readRow reads plain pixels, or each of the four channels as runs.
func readRow(r *bufio.Reader, row [][4]uint8) error {
	if start, _ := r.Peek(4); len(row) < 8 || !bytes.Equal(start, []byte{2, 2, byte(len(row) >> 8), byte(len(row))}) {
		for x := range row {
			if _, err := io.ReadFull(r, row[x][:]); err != nil {
				return err
			}
		}
		return nil
	}
	_, err := r.Discard(4)
	for channel := 0; channel < 4 && err == nil; channel++ {
		err = readRuns(r, row, channel)
	}
	return err
}

func readRuns(r *bufio.Reader, row [][4]uint8, channel int) error {
	var values [128]uint8
	for len(row) > 0 {
		code, err := r.ReadByte()
		if err != nil {
			return err
		}
		count, stored := int(code), int(code)
		if count > len(values) {
			count, stored = count-len(values), 1
		}
		if count == 0 || count > len(row) {
			return errors.New("a run of pixels does not fit its row")
		}
		if _, err := io.ReadFull(r, values[:stored]); err != nil {
			return err
		}
		for x := range count {
			row[x][channel] = values[min(x, stored-1)]
		}
		row = row[count:]
	}
	return nil
}
