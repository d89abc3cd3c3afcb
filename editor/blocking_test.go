package editor_test

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/store"
)

// startAbove opens a world with the camera high over its origin, and returns where its points appear. The
// origin lies to the right, clear of the notice that there is no renderer.
func startAbove(t *testing.T, path string) (*windowtest.Window, func(x, y, z float64) image.Point) {
	home := t.TempDir()
	document, _, err := store.New(filepath.Join(home, ".state", "atelier")).Open(path)
	mustDo(t, err)
	document.SetView("cameras", []byte(`{"yard": {"eye": [7, 18, 12], "target": [-5.5, 3, 3]}}`))
	mustDo(t, document.Close())
	w := windowtest.Start(t, windowtest.Options{World: path, Home: home, Size: image.Pt(1440, 900), NoRenderer: true})
	view := w.Find("Viewport")
	lookAt := mgl64.LookAtV(mgl64.Vec3{7, 18, 12}, mgl64.Vec3{-5.5, 3, 3}, mgl64.Vec3{0, 1, 0})
	focal := float64(view.Dy()) / 2 / math.Tan(mgl64.DegToRad(projection.DefaultFOV)/2)
	return w, func(x, y, z float64) image.Point {
		p := mgl64.TransformCoordinate(mgl64.Vec3{x, y, z}, lookAt)
		return windowtest.Centre(view).Add(image.Pt(int(math.Round(-focal*p[0]/p[2])), int(math.Round(focal*p[1]/p[2]))))
	}
}

func buildHouse(w *windowtest.Window, at func(x, y, z float64) image.Point) {
	finishAt := func(point image.Point) {
		w.MoveTo(point)
		w.ClickAt(point)
	}
	threeWindows := func(sill float64) {
		w.Drag(at(-1, sill+1, 4), at(0, sill, 4))
		w.Key("a")

		w.Drag(at(1, sill+0.5, 3.9), at(2.5, sill+0.5, 3.9))
		finishAt(at(4, sill+0.5, 3.9))
	}
	w.Key("x", "d")
	w.Click("Room")
	w.Drag(at(-3.5, 0, -4), at(3.5, 0, 4))
	finishAt(at(3.5, 3, 4))
	w.Key("k")
	w.Drag(at(-3, 2, 4), at(-2, 0, 4))
	threeWindows(1)

	w.Command("Draw stairs")
	w.Drag(at(-2, 0.1, 1.5), at(-3.3, 0.1, -2.5))
	finishAt(at(-3.3, 3, -3.8))
	w.Click("Room")
	w.Drag(at(-3.5, 3, -4), at(3.5, 3, 4))
	finishAt(at(3.5, 6, 4))
	w.Key("k")
	w.Drag(at(-2, 3.1, 1.5), at(-3.3, 3.1, -2.5))
	threeWindows(4)

	w.Command("Draw a gable")
	w.Drag(at(-3.5, 6, -4), at(3.5, 6, 4))
	finishAt(at(3.5, 8.5, 4))
	w.Key("shift+r")
	w.Drag(at(0, 7.25, 4), at(0, 7.25, 4.5))
}

func TestAHouseIsBlockedOutWithNoTypingAndWalkedThrough(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "spawn": {"position": [-2.5, 0, 7]}, "objects": [
	 {"id": "ground", "shape": "box", "position": [0, -0.5, 0], "scale": [40, 1, 40], "material": {"color": "#6f8f55"}}]}]}`)
	w, at := startAbove(t, path)
	buildHouse(w, at)
	house := w.SaveWorld(path)
	expect(t, "the problems", len(expand.New().World(house).Problems), 0)
	expect(t, "the objects", house.StartPlace().Objects.Len(), 15)
	expect(t, "the upper storey", objectNamed(t, house.StartPlace(), "Room 2").Scale, world.Vec3{7, 3, 8})
	expect(t, "the roof", objectNamed(t, house.StartPlace(), "Gable").Scale, world.Vec3{7, 2.5, 8.5})

	w.Key("F9", "F5")
	watchTraveler(w, "to arrive", func(sighting) bool { return true })
	w.Hold("w")
	watchTraveler(w, "upstairs", func(seen sighting) bool { return seen.y > 3.05 && seen.z < -3 })
	w.Release("w")
}
