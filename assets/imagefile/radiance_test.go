package imagefile

import (
	"bytes"
	"strings"
	"testing"
)

const radianceStart = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n"

func TestRadianceRowsArePlainOrRuns(t *testing.T) {
	plain := bytes.Repeat([]byte{128, 64, 0, 131}, 8)
	runs := []byte{2, 2, 0, 8, 136, 128, 2, 0, 32, 134, 64, 136, 0, 136, 129}
	for size, firstRow := range map[string]int{"-Y 2 +X 8\n": 0, "+Y 2 +X 8\n": 1} {
		file := []byte(radianceStart + size + string(plain) + string(runs))
		picture, err := DecodeRadiance(file)
		if err != nil {
			t.Fatal(err)
		}
		if first, second := picture.Light(7, firstRow), picture.Light(1, 1-firstRow); first != [3]float32{128.5 / 32, 64.5 / 32, 0.5 / 32} || second != [3]float32{128.5 / 128, 32.5 / 128, 0.5 / 128} {
			t.Errorf("%q: the rows hold %v and %v", size, first, second)
		}
		if pixels, err := Decode(file); err != nil || pixels.NRGBAAt(1, 1-firstRow).G != 138 {
			t.Errorf("%q: as an ordinary image it gives %v", size, err)
		}
	}
}

func TestABadRadianceFileSaysWhatIsWrong(t *testing.T) {
	for file, want := range map[string]string{
		radianceStart + "-Y 2 +X 8\n\x02\x02\x00\x08\x88\x01": "cut short",
		radianceStart + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x01": "does not fit",
		radianceStart + "-Y 8192 +X 16384\n":                  "a side may be",
		radianceStart + "+X 8 -Y 2\n":                         "left to right",
		"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n":   "RGBE",
	} {
		if _, err := Check([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", file, err)
		}
	}
}
