package editor_test

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

func TestAssetsAreDraggedOntoTheSurfaceUnderThePointer(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "objects": [
	 {"id": "table", "name": "Table", "shape": "box", "position": [0, 0.5, 0], "scale": [5, 1, 5]}]}]}`)
	red := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(red, red.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	file, err := os.Create(filepath.Join(filepath.Dir(path), "brick.png"))
	mustDo(t, err)
	mustDo(t, png.Encode(file, red))
	mustDo(t, file.Close())

	w := windowtest.Start(t, windowtest.Options{World: path})
	w.Wait("Renderer ready")
	w.Key("ctrl+b")
	w.Type("zebra")
	w.Wait("Nothing matches")
	w.Key("ctrl+a")
	w.Type("brick.png")
	brick, table := w.Find("brick"), windowtest.Centre(w.Find("Viewport")).Sub(image.Pt(0, 25))
	w.Until("the thumbnail", func() bool {
		return w.Screenshot().RGBAAt(windowtest.Centre(brick).X, brick.Min.Y+36) == color.RGBA{R: 255, A: 255}
	})
	w.BeginDrag(windowtest.Centre(brick), table)
	w.Wait("Tile on Table")
	w.MouseUp()
	w.Until("the image", w.Dirty)

	w.Key("ctrl+b")
	w.Type("cone")
	cone := windowtest.Centre(w.Find("Cone"))
	w.BeginDrag(cone, table)
	w.Key("Escape")
	w.MouseUp()
	w.Drag(cone, table)
	yard := w.SaveWorld(path).StartPlace()
	expect(t, "the table's image", yard.Objects.Get("table").Material.Image, world.AssetPath("brick.png"))
	expect(t, "the number of objects", yard.Objects.Len(), 2)
	expect(t, "the height of the cone's middle", objectNamed(t, yard, "Cone").Position[1], 1.75)
}
