package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return file.Bytes()
}

func asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, picture, &jpeg.Options{Quality: 100}))
	return file.Bytes()
}

// The files hold four stripes, written by libwebp; the colours are those that libwebp reads back.
func TestLossyWebPHasVideoRange(t *testing.T) {
	for name, alpha := range map[string]uint8{"lossy.webp": 255, "lossy-alpha.webp": 100} {
		pixels := must(Decode(must(os.ReadFile("testdata/" + name))))
		for i, want := range [][4]uint8{{0, 0, 0, alpha}, {255, 255, 255, alpha}, {201, 40, 22, alpha}, {30, 91, 220, alpha}} {
			got := pixels.Pix[pixels.PixOffset(8+16*i, 8):][:4]
			if !slices.EqualFunc(got, want[:], func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }) {
				t.Errorf("%s: stripe %d is %v, not %v", name, i, got, want)
			}
		}
	}
}

func TestColourSurvivesUnderZeroAlpha(t *testing.T) {
	texel, want := image.Rect(0, 0, 1, 1), color.NRGBA{200, 30, 10, 0}
	deep := image.NewNRGBA64(texel)
	deep.SetNRGBA64(0, 0, color.NRGBA64{200 * 257, 30 * 257, 10 * 257, 0})
	for name, picture := range map[string]image.Image{"16 bits": deep, "a palette": image.NewPaletted(texel, color.Palette{want})} {
		if got := must(Decode(asPNG(picture))).NRGBAAt(0, 0); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func exifBlock(order binary.AppendByteOrder, mark string, orientation uint16) []byte {
	block := order.AppendUint16(order.AppendUint32(order.AppendUint16([]byte(mark), 42), 8), 1)
	block = order.AppendUint32(order.AppendUint16(order.AppendUint16(block, 0x0112), 3), 1)
	return append(order.AppendUint16(block, orientation), 0, 0, 0, 0, 0, 0)
}

// withExif returns a file of each format that holds an EXIF block.
func withExif(block []byte) map[string][]byte {
	big, blank := binary.BigEndian, image.NewGray(image.Rect(0, 0, 64, 16))
	photo, drawing, webp := asJPEG(blank), asPNG(blank), must(os.ReadFile("testdata/lossy-alpha.webp"))
	chunk := append([]byte("eXIf"), block...)
	webp = slices.Concat(webp, binary.LittleEndian.AppendUint32([]byte("EXIF"), uint32(len(block))), block)
	binary.LittleEndian.PutUint32(webp[4:], uint32(len(webp)-8))
	return map[string][]byte{
		"JPEG": slices.Concat(photo[:2], big.AppendUint16([]byte{0xff, 0xe1}, uint16(8+len(block))), []byte(exifPrefix), block, photo[2:]),
		"PNG":  slices.Concat(drawing[:33], big.AppendUint32(nil, uint32(len(block))), big.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), drawing[33:]),
		"WebP": webp,
	}
}

func TestEachOrientationIsTurnedUpright(t *testing.T) {
	stored := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	for i, letter := range []byte("abcdef") {
		stored.Pix[4*i] = letter
	}
	for value, want := range []string{"abc def", "abc def", "cba fed", "fed cba", "def abc", "ad be cf", "da eb fc", "fc eb da", "cf be ad", "abc def"} {
		for _, block := range [][]byte{exifBlock(binary.BigEndian, "MM", uint16(value)), exifBlock(binary.LittleEndian, "II", uint16(value))} {
			for format, file := range withExif(block) {
				upright := must(Check(file)).Orientation.Apply(stored)
				var got []byte
				for row := range slices.Chunk(upright.Pix, upright.Stride) {
					for texel := range slices.Chunk(row, 4) {
						got = append(got, texel[0])
					}
					got = append(got, ' ')
				}
				if string(got) != want+" " {
					t.Errorf("%s, orientation %d: got %q, want %q", format, value, got, want)
				}
			}
		}
	}
}

func TestACutExifBlockChangesNothing(t *testing.T) {
	block := exifBlock(binary.BigEndian, "MM", 6)
	for length := range 22 {
		if got := orientationOf(block[:length]); got != (Orientation{}) {
			t.Errorf("%d bytes gave %+v", length, got)
		}
	}
}

func TestDamageIsFoundWithoutDecoding(t *testing.T) {
	blank := image.NewGray(image.Rect(0, 0, 16, 16))
	for format, file := range map[string][]byte{"PNG": asPNG(blank), "JPEG": asJPEG(blank), "WebP": must(os.ReadFile("testdata/lossy.webp"))} {
		must(Check(file))
		for length := range file {
			if _, err := Check(file[:length]); err == nil {
				t.Errorf("%d of the %d bytes of a %s pass", length, len(file), format)
			}
		}
	}
	flipped := asPNG(blank)
	flipped[45] ^= 1
	if _, err := Check(flipped); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("a flipped bit gave %v", err)
	}
}
