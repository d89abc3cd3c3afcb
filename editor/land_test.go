package editor_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

func TestAHeightmapIsImportedPlantedAndExported(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "objects": []}]}`)
	source, exported := filepath.Join(filepath.Dir(path), "hill.png"), filepath.Join(filepath.Dir(path), "out.png")
	picture := image.NewGray16(image.Rect(0, 0, 33, 33))
	picture.SetGray16(32, 0, color.Gray16{Y: 0xffff})
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(source, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Command("Import a heightmap…")
	w.GivePath(source)
	w.Wait("White is")
	w.Fill("White is", "12")
	w.Click("Import")
	w.Until("the import", w.Dirty)
	expect(t, "the peak", w.SaveWorld(path).StartPlace().Terrain.Heights.At(32, 0), int16(1200))

	w.Command("Export the heightmap…")
	w.Click("Export…")
	w.GivePath(exported)
	w.WaitPrefix("Exported out.png")
	expect(t, "the exported picture", fileText(t, exported), file.String())

	w.Key("b")
	w.Click("New layer")
	w.Wait("Layer 2: clover")
	view := w.Find("Viewport")
	from := image.Pt(view.Min.X+60, view.Max.Y-90)
	w.Drag(from, from.Add(image.Pt(300, 0)))
	grown := func(g world.Grid) bool {
		return slices.ContainsFunc(g, func(row []int16) bool { return row == nil || slices.Min(row) < 255 })
	}
	if terrain := w.SaveWorld(path).StartPlace().Terrain; !grown(terrain.MoreFoliage[0].Cleared) || terrain.Foliage.Cleared != nil {
		t.Fatal("the stroke did not change the new layer alone")
	}
	w.Key("ctrl+z", "ctrl+z", "ctrl+z")
	w.Wait("No terrain")
}
