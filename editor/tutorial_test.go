package editor_test

import (
	"flag"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

var keepTutorial = flag.Bool("keep-tutorial", false, "rewrite testdata/tutorial/cottage.world.json")

// The steps are those of docs/tutorial.md, and testdata/tutorial holds the world that they make.
func TestTheTutorialsLevelIsBuiltFromNewAndWalkedThrough(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, "cottage.world.json")
	w := windowtest.Start(t, windowtest.Options{Home: home, World: windowtest.WriteWorld(t, pillarYard), Size: image.Pt(1440, 900), NoRenderer: true})
	w.Key("ctrl+n")
	w.Wait("A floor under the sky")
	w.Type("Cottage")
	w.Click("Create")
	w.Until("the new world", func() bool { return w.Title() == "Cottage — Atelier" })
	lookFromAbove(w)
	buildHouse(w)
	layPath(w)
	placeLamps(w)
	plantForest(w)
	w.Key("ctrl+s")
	w.GivePath(path)
	saved := w.WaitSaved(path)
	t.Logf("it took %d actions", w.Actions)
	expect(t, "whether it took under 100 actions", w.Actions < 100, true)
	if *keepTutorial {
		mustDo(t, os.WriteFile("../testdata/tutorial/cottage.world.json", []byte(fileText(t, path)), 0o666))
	}
	checkLevel(t, saved, home)

	w.Key("F9", "F5")
	watchTraveler(w, "to arrive", func(sighting) bool { return true })
	w.Hold("w")
	watchTraveler(w, "at the door", func(seen sighting) bool { return seen.z < -3.5 && seen.z > -4 })
	w.Key("e")
	watchTraveler(w, "upstairs", func(seen sighting) bool { return seen.y > 3.05 && seen.z < -11 })
	w.Release("w")
}

// lookFromAbove leaves the plot to the right, clear of the notice that there is no renderer.
func lookFromAbove(w *windowtest.Window) {
	view := w.Find("Viewport")
	corner := view.Max.Sub(image.Pt(250, 200))
	w.RightDrag(corner, corner.Add(image.Pt(-50, 80)))
	w.Scroll(corner, 7)
	w.Hold("Shift_L")
	w.RightDrag(w.At(0, 0, 0), windowtest.Centre(view).Add(image.Pt(130, 170)))
	w.Release("Shift_L")
}

func finishAt(w *windowtest.Window, point image.Point) {
	w.MoveTo(point)
	w.ClickAt(point)
}

// layRow drags the Array tool's arrow for one step, moves on until there are some copies, and clicks.
func layRow(w *windowtest.Window, from, step world.Vec3, copies float64) {
	at := func(steps float64) image.Point {
		return w.At(from[0]+steps*step[0], from[1]+steps*step[1], from[2]+steps*step[2])
	}
	const onTheArrow = 50
	way := at(0.1).Sub(at(-0.1))
	grab := math.Copysign(0.2*onTheArrow/math.Hypot(float64(way.X), float64(way.Y)), step[0]+step[2])
	w.Drag(at(grab), at(grab+1))
	finishAt(w, at(grab+copies))
}

// buildHouse puts the door and the stairs straight ahead of the spawn, which is at z = 4 and faces −Z.
func buildHouse(w *windowtest.Window) {
	at := w.At
	threeWindows := func(sill float64) {
		w.Drag(at(1.5, sill+1, -4), at(2.5, sill, -4))
		w.Key("a")
		layRow(w, world.Vec3{2, sill + 0.5, -4.1}, world.Vec3{1.5, 0, 0}, 2)
	}
	w.Key("x", "d")
	w.Click("Room")
	w.Drag(at(-1, 0, -12), at(6, 0, -4))
	finishAt(w, at(6, 3, -4))
	w.Key("k")
	w.Drag(at(-0.5, 2.5, -4), at(0.5, 0, -4))
	w.Menu("Add", "Gameplay", "Door")
	threeWindows(1)

	w.Menu("Add", "Draw", "Draw stairs")
	w.Drag(at(0.5, 0.1, -6.5), at(-0.8, 0.1, -10.5))
	finishAt(w, at(-0.8, 3, -11.8))
	w.Click("Room")
	w.Drag(at(-1, 3, -12), at(6, 3, -4))
	finishAt(w, at(6, 6, -4))
	w.Key("k")
	w.Drag(at(0.5, 3.1, -10.5), at(-0.8, 3.1, -6.5))
	threeWindows(4)

	w.Menu("Add", "Draw", "Draw a gable")
	w.Drag(at(-1, 6, -12), at(6, 6, -4))
	finishAt(w, at(6, 8.5, -4))
	w.Key("shift+r")
	w.Drag(at(2.5, 7.25, -4), at(2.5, 7.25, -3.5))
	w.ClickAt(windowtest.Centre(w.Beside("Colour")))
	w.Click(w.WaitPrefix("#"))
	w.Enter("#a5492f")
}

func layPath(w *windowtest.Window) {
	w.Menu("Add", "Spline", "Fenced path")
	w.Wait("Copies of")
	for _, point := range [][2]float64{{0, -3}, {0, 1}, {0, 5}, {-3, 9}} {
		w.ClickAt(w.At(point[0], 0, point[1]))
	}
	w.Wait("Finish")
	w.Key("Return")
}

func placeLamps(w *windowtest.Window) {
	w.RightClickAt(w.At(3, 0, -2))
	w.Click("Add here")
	w.Click("Lantern")
	w.Key("ctrl+m")
	w.Click("Make")
	w.Key("a")
	layRow(w, world.Vec3{3, 0, -2}, world.Vec3{0, 0, 3}, 2)
	layRow(w, world.Vec3{3, 0, 1}, world.Vec3{-6, 0, 0}, 1)

	w.ClickIn("Outliner", "Lantern 3")
	w.Click("Edit the prefab")
	w.ClickIn("Outliner", "Glass")
	w.Fill("Intensity", "14")
	w.Click("Done")
}

func plantForest(w *windowtest.Window) {
	w.Menu("Add", "Scatter", "Scatter with a brush…")
	w.Click("Pine")
	w.Wait("Pine scatter")
	w.Drag(w.At(-14, 0, -19), w.At(10, 0, -19))
	w.Drag(w.At(-9, 0, -14), w.At(-9, 0, 2))
	w.Drag(w.At(-17, 0, -16), w.At(-17, 0, 0))
}

func checkLevel(t *testing.T, saved *world.World, folder string) {
	t.Helper()
	authored := saved.StartPlace()
	expect(t, "the upper storey", objectNamed(t, authored, "Room 2").Scale, world.Vec3{7, 3, 8})
	expect(t, "the roof", objectNamed(t, authored, "Gable").Scale, world.Vec3{7, 2.5, 8.5})
	door, opening := objectNamed(t, authored, "Door"), authored.WorldMatrix(objectNamed(t, authored, "Opening").ID)
	expect(t, "whether the door fills its opening", math.Hypot(opening[0]-door.Scale[0], opening[5]-door.Scale[1]) < 0.002, true)
	built, complete := products.Effective(saved, folder)
	expect(t, "whether the trees are built", complete, true)
	var cuts, lamps, trees int
	for o := range built.StartPlace().Objects.All() {
		switch source := authored.Objects.Get(expand.Source(o.ID)); {
		case o.Cut:
			cuts++
		case o.Light != nil && o.Light.Intensity == 14 && source.Overrides == nil && strings.EqualFold(source.Prefab, "lantern"):
			lamps++
		case o.Built != nil && source.Scatter != nil:
			trees++
		}
	}
	expect(t, "the rooms, the doorway, the stairwell and the windows", cuts, 10)
	expect(t, "the lamps that follow their prefab", lamps, 6)
	bays := len(expand.From(built.StartPlace(), objectNamed(t, authored, "Fenced path").ID))
	if trees < 10 || bays < 20 || built.StartPlace().Terrain.Paint[0] == nil {
		t.Errorf("there are %d trees and %d pieces of fence, or the path is not painted", trees, bays)
	}
}
