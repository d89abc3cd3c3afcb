// Package imagefile checks and decodes the images that models and recipes use, within stated limits.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // Registers the decoder.
	_ "image/png"  // Registers the decoder.

	_ "golang.org/x/image/webp" // Registers the decoder.
)

// The limits on one image.
const (
	MaxSide  = 8192
	MaxBytes = 128 << 20
)

// Info is what can be learned of an image without decoding its pixels.
type Info struct {
	// Size is that of the pixels as they are stored, before any orientation.
	Size        image.Point
	Orientation Orientation
}

// Check reads the header of a PNG, JPEG, WebP or Radiance image, and makes sure that the file is complete.
func Check(data []byte) (Info, error) {
	size, format, err := header(data)
	if err != nil {
		return Info{}, err
	}
	exif, err := scanners[format](data)
	if err != nil {
		return Info{}, damaged(err)
	}
	return Info{Size: size, Orientation: orientationOf(exif)}, nil
}

func header(data []byte) (size image.Point, format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch size = image.Pt(config.Width, config.Height); {
	// Other packages in the program may register more formats.
	case scanners[format] == nil:
		err = errors.New("not a PNG, JPEG or WebP image")
	case err != nil:
		err = damaged(err)
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide:
		err = fmt.Errorf("the image is %d×%d; a side may be 1 to %d pixels", size.X, size.Y, MaxSide)
	}
	return size, format, err
}

func damaged(cause error) error { return fmt.Errorf("the image is damaged: %w", cause) }

// Decode returns an image's pixels as they are stored, tightly packed. Colour under zero alpha is kept.
func Decode(data []byte) (*image.NRGBA, error) {
	_, format, err := header(data)
	if err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	return toNRGBA(decoded, format), nil
}
