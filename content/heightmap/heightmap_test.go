package heightmap

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pngOf(t *testing.T, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture))
	return file.Bytes()
}

func TestEveryHeightComesBackExactly(t *testing.T) {
	terrain := fields.Default[world.Terrain]()
	terrain.Cells, terrain.Heights = 256, make(world.Grid, 257)
	for i := range 257 * 257 {
		terrain.Heights[i/257] = append(terrain.Heights[i/257], int16(i%65535-math.MaxInt16))
	}
	var file bytes.Buffer
	must(t, Encode(&file, &terrain, RangeOf(&terrain)))
	read, err := Decode(file.Bytes())
	must(t, err)
	if got := read.Onto(new(fields.Default[world.Terrain]()), RangeOf(&terrain)); read.Coarse || !fields.Equal(got, &terrain) {
		t.Error("the terrain differs")
	}
	if err := Encode(&file, &terrain, Range{0, 10}); err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Errorf("a range that is too small gave %v", err)
	}
}

func TestAPictureOfAnySideIsLaidOverTheWholeTerrain(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 100, 100))
	picture.SetGray(99, 0, color.Gray{Y: 255})
	read, err := Decode(pngOf(t, picture))
	must(t, err)
	painted := fields.Default[world.Terrain]()
	painted.Paint[0] = world.FilledGrid(65, 200)
	got := read.Onto(&painted, Range{-5, 20})
	if !read.Coarse || got.Cells != 128 || got.Heights.At(128, 0) != 2000 || got.Heights.At(0, 128) != -500 || got.Paint[0].At(128, 128) != 200 {
		t.Errorf("%d cells reach from %d to %d", got.Cells, got.Heights.At(0, 128), got.Heights.At(128, 0))
	}
}

func TestUnfitPicturesAndRangesAreRefused(t *testing.T) {
	whole := pngOf(t, image.NewGray16(image.Rect(0, 0, 33, 33)))
	for want, file := range map[string][]byte{
		"is a PNG":  []byte("GIF89a, and more"),
		"33 by 17":  pngOf(t, image.NewGray16(image.Rect(0, 0, 33, 17))),
		"2 to 2049": pngOf(t, image.NewGray(image.Rect(0, 0, 2050, 2050))),
		"damaged":   whole[:len(whole)/2],
	} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, r := range []Range{{1, 1}, {2, 1}, {0, 400}, {math.NaN(), 1}} {
		if r.Check() == nil {
			t.Errorf("%v is taken", r)
		}
	}
}

func TestTheLargestHeightmapIsSavedAndReopened(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 2049, 2049))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i * 7 >> 2)
	}
	read, err := Decode(pngOf(t, picture))
	must(t, err)
	empty, problems := world.Parse("test", []byte(`{"format": 1, "places": [{"id": "yard", "terrain": {"foliage": {}}}]}`))
	must(t, problems.Err())
	w, err := edit.Apply(empty, edit.New("Import", edit.SetTerrain("yard", read.Onto(empty.StartPlace().Terrain, Range{-MaxHeight, MaxHeight}))))
	must(t, err)
	file, err := world.Marshal(w)
	must(t, err)
	reopened, problems := world.Parse("test", file)
	must(t, problems.Err())
	if !edit.Equal(w, reopened) || reopened.StartPlace().Terrain.Cells != 2048 {
		t.Error("the world differs")
	}
}
