package editor_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

func TestEditingSeveralObjectsKeepsWhatDiffers(t *testing.T) {
	path := windowtest.WriteWorld(t, pillarYard)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Wait("You can still edit and save.")
	w.ClickIn("Outliner", "West")
	w.Hold("shift")
	w.ClickIn("Outliner", "East")
	w.Release("shift")
	waitField(w, "Position", 0, "mixed")

	scrubField(w, "Position", 1, 40)
	w.Key("Escape")
	w.MouseUp()
	waitField(w, "Position", 1, "1")
	expect(t, "the dirty mark after a cancelled scrub", w.Dirty(), false)

	scrubField(w, "Position", 1, 40)
	w.MouseUp()
	waitField(w, "Position", 0, "mixed")
	raised := w.SaveWorld(path).StartPlace().Objects
	height := raised.Get("west").Position[1]
	if height <= 1 {
		t.Fatalf("scrubbing left Y at %v", height)
	}
	for i, id := range []string{"west", "middle", "east"} {
		expect(t, id, raised.Get(id).Position, world.Vec3{2 * float64(i), height, 0})
	}

	// Scrubbing a mixed value moves them all by the same amount.
	scrubField(w, "Position", 0, 40)
	w.MouseUp()
	moved := w.SaveWorld(path).StartPlace().Objects
	if west, east := moved.Get("west").Position[0], moved.Get("east").Position[0]; west <= 0 || east-west < 3.999 || east-west > 4.001 {
		t.Fatalf("the pillars at x = 0 and 4 went to %v and %v", west, east)
	}

	w.Key("ctrl+z", "ctrl+z")
	expect(t, "a pillar after two undos", w.SaveWorld(path).StartPlace().Objects.Get("east").Position, world.Vec3{4, 1, 0})

	// A decimal comma is taken; a value that the world refuses is not, and the field goes back.
	w.Fill("Scale", "0,5", "0")
	w.WaitPrefix("Not done: Change scale")
	waitField(w, "Scale", 1, "1")
	expect(t, "the scale", w.SaveWorld(path).StartPlace().Objects.Get("middle").Scale, world.Vec3{0.5, 1, 1})
}

func TestOutlinerProblemsAndHistory(t *testing.T) {
	path := windowtest.WriteWorld(t, pillarYard)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.ClickIn("Outliner", "West")
	w.Key("F2")
	w.Enter("Wet wall")
	w.Drag(windowtest.Centre(w.FindIn("Outliner", "East")), windowtest.Centre(w.FindIn("Outliner", "Middle")))
	w.Click("Lock Floor")
	w.Click("Hide Wet wall")
	edited := w.SaveWorld(path).StartPlace().Objects
	expect(t, "the name", edited.Get("west").Name, "Wet wall")
	expect(t, "the parent", edited.Get("east").Parent, "middle")
	expect(t, "the position under the new parent", edited.Get("east").Position, world.Vec3{2, 0, 0})
	expect(t, "locked and hidden", edited.Get("floor").Locked && edited.Get("west").Hidden, true)

	// A route with no waypoints is a problem, whose row leads back to the object.
	w.Click("Add a behaviour")
	w.Click("Route")
	w.Click("Remove waypoint 1")
	w.Key("ctrl+shift+a")
	w.Click("Problems")
	w.Click("East › route: A route with no waypoints stands still")
	w.Wait("Moving platform  ·  east")

	// One early step is taken back alone.
	w.Click("History")
	w.MoveTo(windowtest.Centre(w.Find("Rename West")))
	w.Click("Undo only this")
	reverted := w.SaveWorld(path).StartPlace().Objects
	expect(t, "the name", reverted.Get("west").Name, "West")
	expect(t, "a later edit of the same object", reverted.Get("west").Hidden, true)
}

func TestArrangementsGoFromOneWorldToAnother(t *testing.T) {
	path, home := windowtest.WriteWorld(t, pillarYard), t.TempDir()
	w := windowtest.Start(t, windowtest.Options{World: path, Home: home, NoRenderer: true})
	w.Command("Locked door and key")
	w.Key("ctrl+f")
	w.Type("key")
	w.Key("Return")
	w.Key("ctrl+f", "Escape")
	w.Hold("ctrl")
	w.ClickIn("Outliner", "Door")
	w.Release("ctrl")
	w.Menu("Object", "Keep as an arrangement…")
	w.Enter("Vault")
	w.WaitPrefix("Yours")
	exported := filepath.Join(t.TempDir(), "vault.arrangement.json")
	w.Click("Export to a file…")
	w.GivePath(exported)
	waitFile(w, exported)
	a, problems := arrangement.Load(exported)
	mustDo(t, problems.Err())
	expect(t, "the arrangement's name", a.Name, "Vault")

	other := windowtest.WriteWorld(t, `{"format": 1, "name": "Other", "places": [{"id": "cellar"}]}`)
	w.Key("ctrl+o")
	w.GivePath(other)
	w.Click("Don't save")
	w.Wait("Empty. Begin with the Add menu.")
	w.Click("Place")
	w.FindIn("Outliner", "Door")
	w.Menu("File", "Import an arrangement…")
	w.GivePath(exported)
	w.WaitPrefix("10 / ")

	cellar := w.SaveWorld(other).StartPlace()
	var keys []string
	for o := range cellar.Objects.All() {
		if o.Door != nil {
			keys = append(keys, cellar.Objects.Get(o.Door.Key).ID)
		}
	}
	expect(t, "the number of different keys", len(slices.Compact(keys)), 2)

	w.Click("Delete from your library")
	w.Click("Delete")
	w.WaitGone("Vault")
	left, err := os.ReadDir(filepath.Join(home, ".config", "atelier", "arrangements"))
	mustDo(t, err)
	expect(t, "the files left in the library", len(left), 0)
}
