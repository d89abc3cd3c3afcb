package editor_test

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

// heroPixels counts those that have the pure green of the character that Blender made, which nothing else has.
func heroPixels(picture *image.RGBA) (count int) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if r, g, b := int(picture.Pix[i]), int(picture.Pix[i+1]), int(picture.Pix[i+2]); g > 70 && 2*g > 3*max(r, b) {
			count++
		}
	}
	return count
}

func TestACharacterFromBlenderBecomesTheHero(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "atmosphere": {"indirectLight": false}, "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [12, 1, 12], "material": {"color": "#998877"}}]}]}`)
	hero, err := filepath.Abs("../testdata/characters/hero.glb")
	mustDo(t, err)
	w := windowtest.Start(t, windowtest.Options{World: path})
	before := heroPixels(w.Screenshot())

	w.Key("ctrl+i")
	w.GivePath(hero)
	w.Wait("Use as the traveler")
	w.Click("Use as the traveler")
	w.WaitPrefix("hero.glb is now the traveler")
	w.Key("F5")
	w.Until("the hero", func() bool { return heroPixels(w.Screenshot()) > before+800 })
	w.Key("F5")
	w.Wait("Simulation stopped")
	expect(t, "the traveler's model", w.SaveWorld(path).Traveler.Model, "models/hero.glb")
}
