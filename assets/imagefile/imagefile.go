// Package imagefile decodes the images that models and recipes use, within stated limits.
package imagefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // Registers the decoder.
	_ "image/png"  // Registers the decoder.

	_ "golang.org/x/image/webp" // Registers the decoder.

	"github.com/atelier/atelier/assets/mesh"
)

// The limits on one image.
const (
	MaxSide  = 8192
	MaxBytes = 128 << 20
)

// Measure returns an image's number of pixels from its header alone.
func Measure(data []byte) (int, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return 0, errors.New("not a PNG, JPEG or WebP image")
	case err != nil:
		return 0, fmt.Errorf("the image is damaged: %w", err)
	case min(header.Width, header.Height) < 1 || max(header.Width, header.Height) > MaxSide:
		return 0, fmt.Errorf("the image is %d×%d; a side may be 1 to %d pixels", header.Width, header.Height, MaxSide)
	}
	return header.Width * header.Height, nil
}

// Decode reads a PNG, JPEG or WebP image.
func Decode(data []byte) (*mesh.Image, error) {
	if _, err := Measure(data); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	sum := sha256.Sum256(data)
	return &mesh.Image{Hash: hex.EncodeToString(sum[:]), Pixels: unpremultiplied(decoded), Encoded: data}, nil
}

func unpremultiplied(source image.Image) *image.NRGBA {
	if ready, ok := source.(*image.NRGBA); ok {
		return ready
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: source.Bounds().Size()})
	var target draw.Image = pixels
	if solid, ok := source.(interface{ Opaque() bool }); ok && solid.Opaque() {
		// Opaque pixels are the same bytes either way, and drawing has fast paths only into RGBA.
		target = &image.RGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: pixels.Rect}
	}
	draw.Draw(target, pixels.Rect, source, source.Bounds().Min, draw.Src)
	return pixels
}
