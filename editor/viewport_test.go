package editor_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

// painted waits for the pixels of exactly one colour in the viewport, clear of its compass, and returns the rightmost.
func painted(w *windowtest.Window, c color.RGBA) (rightmost image.Point) {
	area := w.Find("Viewport")
	area.Max.X -= area.Dx() / 5
	w.Until(fmt.Sprint("a handle in the colour ", c), func() bool {
		screen := w.Screenshot()
		for x := area.Max.X - 1; x >= area.Min.X; x-- {
			for y := area.Min.Y; y < area.Max.Y; y++ {
				if rightmost = image.Pt(x, y); screen.RGBAAt(x, y) == c {
					return true
				}
			}
		}
		return false
	})
	return rightmost
}

var xArrow = color.RGBA{R: 0xf2, G: 0x5f, B: 0x5c, A: 0xff}

func TestHandlesAreHitWhereTheyAreDrawn(t *testing.T) {
	for _, scale := range []float64{1.5, 2} {
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			// The boxes lie clear of the notice that stands in the middle while there is no renderer.
			path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "spawn": {"position": [0, 0, 90]}, "objects": [
			 {"id": "low", "name": "Low", "shape": "box"}, {"id": "high", "shape": "box", "position": [0, 9, 0]}]}]}`)
			w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true, Scale: scale, Size: image.Pt(int(1024*scale), int(640*scale))})
			w.ClickIn("Outliner", "Low")
			tip := painted(w, xArrow)
			w.Drag(tip, tip.Add(image.Pt(60, 40)))
			w.Until("the move", w.Dirty)
			if at := w.SaveWorld(path).StartPlace().Objects.Get("low").Position; at[0] <= 0 || at[1] != 0 || at[2] != 0 {
				t.Fatalf("dragging the tip of the X arrow moved the box to %v", at)
			}
		})
	}
}

// traveler waits until the QA panel has gone some ticks past what it shows now, and returns where it puts the traveler.
func traveler(w *windowtest.Window, ticks int) (at world.Vec3) {
	first := -1
	w.Until("time to pass", func() bool {
		var tick int
		var footing string
		text := strings.Join(strings.Fields(w.WaitPrefix("Tick ")), " ")
		if _, err := fmt.Sscanf(text, "Tick %d · %s · %f, %f, %f", &tick, &footing, &at[0], &at[1], &at[2]); err != nil {
			return false
		}
		if first < 0 {
			first = tick
		}
		return tick >= first+ticks
	})
	return at
}

func TestLookingAndPlayingChangeNoByteAndNoKeySticks(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "name": "Yard", "places": [{"id": "yard", "spawn": {"position": [3, 0, 4]},
	 "atmosphere": {"sunShadows": false, "clouds": 0}, "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [4000, 1, 4000], "locked": true},
	 {"id": "block", "name": "Block", "shape": "box", "position": [0, 1, 0], "scale": [2, 2, 2], "material": {"color": "#306090"}}]}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path})
	w.Wait("Renderer ready")
	view := w.Find("Viewport")
	middle := windowtest.Centre(view)
	w.ClickAt(middle)
	w.Wait("Position")

	// Typing a tool's key into a field is only typing.
	w.Key("e", "F2")
	w.Type("w")
	w.Key("Return")
	w.Until("the new name", w.Dirty)
	expect(t, "the name", w.SaveWorld(path).StartPlace().Objects.Get("block").Name, "w")
	saved := fileText(t, path)
	ring := painted(w, color.RGBA{R: 0x8f, G: 0xd1, B: 0x4f, A: 0xff})
	if ring.X < middle.X+70 {
		t.Fatalf("the green handle ends at %v, so it is no longer the rotate tool's ring", ring)
	}
	w.ClickAt(view.Min.Add(image.Pt(20, 20)))
	w.WaitGone("Position")

	blue := func(at image.Point) bool {
		c := w.Screenshot().RGBAAt(at.X-10, at.Y-10) // The pointer's own picture is at the point itself.
		return int(c.B) > int(c.R)+25
	}
	aside := middle.Add(image.Pt(-150, 100))
	w.Until("the block to be drawn", func() bool { return blue(middle) && !blue(aside) })
	w.Hold("shift")
	w.RightDrag(middle, aside)
	w.Release("shift")
	w.Until("the block to follow the pan", func() bool { return blue(aside) && !blue(middle) })
	w.RightDrag(middle, middle.Add(image.Pt(80, 30)))
	w.Scroll(middle, -2)

	w.Key("F9", "F5")
	start := traveler(w, 1)
	w.Hold("w")
	w.Until("the traveler to walk", func() bool { return traveler(w, 0)[2] < start[2]-0.5 })
	w.Away(func() { w.Release("w") })
	w.Until("the traveler to stand still", func() bool { return traveler(w, 0) == traveler(w, 10) })
	w.Key("F5")
	w.Wait("Simulation stopped")
	expect(t, "the mark of unsaved changes", w.Dirty(), false)
	w.SaveWorld(path)
	expect(t, "the file", fileText(t, path), saved)
}

func TestABrushStrokeIsOneUndoStep(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "objects": []}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Key("h")
	w.Click("Add a terrain")
	w.Wait("Strength")
	view := w.Find("Viewport")
	from := image.Pt(view.Min.X+60, view.Max.Y-40)
	w.Drag(from, from.Add(image.Pt(300, 0)))
	if heights := w.SaveWorld(path).StartPlace().Terrain.Heights; !slices.ContainsFunc(heights, func(row []int16) bool { return row != nil && slices.Max(row) > 0 }) {
		t.Fatal("the stroke raised nothing")
	}
	w.Key("ctrl+z")
	w.Until("the undo", w.Dirty)
	if terrain := w.SaveWorld(path).StartPlace().Terrain; terrain == nil || terrain.Heights != nil {
		t.Fatalf("after one undo the terrain is %+v", terrain)
	}
}
