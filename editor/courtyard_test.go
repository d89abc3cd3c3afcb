package editor_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

// writeStatue makes a figure two metres tall, in centimetres, as a file outside any world's folder.
func writeStatue(t *testing.T) string {
	t.Helper()
	figure, problems := world.Parse("figure", []byte(`{"format": 1, "places": [{"id": "figure", "objects": [
	 {"id": "robe", "shape": "cone", "position": [0, 85, 0], "scale": [70, 170, 70]},
	 {"id": "head", "shape": "sphere", "position": [0, 180, 0], "scale": [40, 40, 40]}]}]}`))
	mustDo(t, problems.Err())
	var glb bytes.Buffer
	_, err := export.Place(t.Context(), &glb, figure, "figure", loader.New(""), nil)
	mustDo(t, err)
	path := filepath.Join(t.TempDir(), "Statue.glb")
	mustDo(t, os.WriteFile(path, glb.Bytes(), 0o600))
	return path
}

func TestCourtyardFromNewToPlayedAndReopened(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, "courtyard.world.json")
	w := windowtest.Start(t, windowtest.Options{Home: home, World: windowtest.WriteWorld(t, pillarYard)})
	w.Menu("View", "Reduce motion")
	w.Key("ctrl+n")
	w.Wait("A floor under the sky")
	w.Type("Courtyard")
	w.Click("Empty")
	w.Click("Create")
	w.Until("the new world", func() bool { return w.Title() == "Courtyard — Atelier" })

	buildCourtyard(t, w)
	playCourtyard(w)

	w.RequestClose()
	w.Wait("Save your changes?")
	w.Click("Cancel")
	w.Key("ctrl+s")
	w.Wait(home) // Where the editor was started, and not where the statue came from.
	w.GivePath(path)
	checkCourtyard(t, w.WaitSaved(path), home)
	w.Quit()

	// The history outlives the editor.
	w = windowtest.Start(t, windowtest.Options{Home: home, World: path, NoRenderer: true})
	w.Key("ctrl+z")
	expect(t, "whether the gateway's last move still stands", objectNamed(t, w.SaveWorld(path).StartPlace(), "Gateway").Position[2] == -7, false)
	w.Menu("View", "Panels", "History")
	w.Click("Import Statue.glb")
	undone := w.SaveWorld(path)
	expect(t, "the number of places", len(undone.Places), 1)
	expect(t, "the statue's recipe", objectNamed(t, undone.StartPlace(), "Statue").Material.Graph, "")
}

// buildCourtyard lines the key, the door and the gateway up ahead of the spawn, which is at z = 4 and faces −Z.
func buildCourtyard(t *testing.T, w *windowtest.Window) {
	add := func(title string, position ...string) {
		w.Command(title)
		w.ClickAt(windowtest.Centre(w.Beside("Position")))
		w.Type(position[0] + "\t" + position[1] + "\t" + position[2] + "\n")
	}
	add("Arch", "0", "1.7", "-2")
	add("Wall", "4.4", "1.5", "-2")
	w.Key("ctrl+d")
	w.Fill("Position", "-4.4")
	add("Key", "0", "0.9", "1.5")
	w.ClickIn("Outliner", "Arch")
	w.Command("Door")
	w.Choose("Key", "Key")
	add("Moving platform", "6", "0.125", "7")
	w.Click("Add a waypoint")
	add("Lantern", "2", "0", "0")
	w.Key("ctrl+d")
	w.Fill("Position", "-2")

	w.Key("ctrl+i")
	w.GivePath(writeStatue(t))
	w.Wait("0.7 m wide, 2 m high, 0.7 m deep")
	w.Click("Import")
	w.FindIn("Outliner", "Statue")
	w.Fill("Position", "-4", "", "2")
	w.Key("m")
	w.Click("Procedural surface")
	w.Click("Moss & limestone")
	w.ClickIn("Material dialog", "Save")

	w.Menu("Add", "Gameplay", "Gateway…")
	w.Click("New place…")
	w.Enter("Cellar")
	w.Fill("Position", "0", "", "-7")
}

func playCourtyard(w *windowtest.Window) {
	w.Menu("View", "Panels", "QA")
	w.Key("F5")
	watchTraveler(w, "at the spawn", func(s sighting) bool { return s.tick > 0 })
	w.Hold("w")
	w.Wait("Carrying")
	watchTraveler(w, "against the door", func(s sighting) bool { return s.z < -1.5 && s.z > -2 })
	w.Key("e")
	watchTraveler(w, "through the gateway", func(s sighting) bool { return s.place == "cellar" })
	w.Release("w")
	w.Key("F5")
	w.Wait("Simulation stopped")
}

func checkCourtyard(t *testing.T, saved *world.World, folder string) {
	t.Helper()
	yard := saved.StartPlace()
	expect(t, "the arch's position", objectNamed(t, yard, "Arch").Position, world.Vec3{0, 1.7, -2})
	expect(t, "the position of the door in it", objectNamed(t, yard, "Door").Position, world.Vec3{0, 1.45, -2})
	expect(t, "the door's key", objectNamed(t, yard, "Door").Door.Key, objectNamed(t, yard, "Key").ID)
	expect(t, "the number of waypoints", len(objectNamed(t, yard, "Platform").Route.Waypoints), 2)
	expect(t, "the number of lights", yard.Usage().Lights, 2)
	expect(t, "where the gateway leads", saved.Place(objectNamed(t, yard, "Gateway").Gateway.Place).Name, "Cellar")
	for _, place := range saved.Places {
		expect(t, "the budget of "+place.Name, place.Budget, world.Extended)
	}
	statue := objectNamed(t, yard, "Statue")
	expect(t, "the statue's recipe", statue.Material.Graph, "moss-limestone")
	expect(t, "the statue's collider", statue.Collider, world.AutoCollider)
	_, _, err := loader.New(folder).Model(string(statue.Model))
	mustDo(t, err)
}
