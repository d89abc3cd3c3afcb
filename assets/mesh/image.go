package mesh

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"

	"github.com/atelier/atelier/assets/imagefile"
)

// Image is a picture, held as pixels, as the file that they come from, or as both.
type Image struct {
	// Hash is the SHA-256 of the file, or of pixels that came from none.
	Hash string
	// Pixels is tightly packed. It is nil in an image that has not been decoded; Decode serves both kinds.
	Pixels *image.NRGBA
	// Encoded is a PNG, JPEG or WebP file.
	Encoded []byte
	// Oriented makes Decode obey the file's EXIF orientation, as recipes do and glTF does not.
	Oriented bool
}

// NewImage wraps pixels that came from no file, hashing them instead.
func NewImage(pixels *image.NRGBA) *Image {
	sum := sha256.New()
	fmt.Fprint(sum, pixels.Rect.Size())
	sum.Write(pixels.Pix)
	return &Image{Hash: hex.EncodeToString(sum.Sum(nil)), Pixels: pixels}
}

// NewEncodedImage wraps a PNG, JPEG or WebP file that is complete and within the limits, without decoding it.
func NewEncodedImage(file []byte) (*Image, error) {
	if _, err := imagefile.Check(file); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(file)
	return &Image{Hash: hex.EncodeToString(sum[:]), Encoded: file}, nil
}

// Size returns the size of what Decode returns, without decoding. It is zero for a file that is no image.
func (m *Image) Size() image.Point {
	if m.Pixels != nil {
		return m.Pixels.Rect.Size()
	}
	info := m.info()
	return info.Orientation.Size(info.Size)
}

// Decode returns the pixels. Those that it has to decode are not kept.
func (m *Image) Decode() (*image.NRGBA, error) {
	if m.Pixels != nil {
		return m.Pixels, nil
	}
	stored, err := imagefile.Decode(m.Encoded)
	if err != nil || !m.Oriented {
		return stored, err
	}
	return m.info().Orientation.Apply(stored), nil
}

func (m *Image) info() imagefile.Info {
	info, _ := imagefile.Check(m.Encoded) // Decode reports what is wrong with the file.
	if !m.Oriented {
		info.Orientation = imagefile.Orientation{}
	}
	return info
}
