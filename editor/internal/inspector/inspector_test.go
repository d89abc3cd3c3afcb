package inspector

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// everything sets the optional parts of the format that have rows of their own. The pinned worlds set the rest.
const everything = `{"format": 1, "traveler": {}, "places": [{"id": "yard", "atmosphere": {"fogColor": "#abc"}, "terrain": {"foliage": {}},
 "surfaceGraphs": {"worn": {"format": 2,
  "nodes": [{"id": "wear", "op": "parameter", "value": 0.5, "min": 0, "max": 1}, {"id": "tint", "op": "input", "source": "color"}],
  "outputs": {"color": "tint", "roughness": "wear", "metalness": "wear", "emission": "tint"}}},
 "objects": [
  {"id": "sign", "shape": "lettering", "text": "Hi", "light": {"kind": "spot"}, "water": {}, "outline": {}, "door": {}, "pickup": {"sets": "seen"},
   "dialogue": {"lines": ["Hello"]}, "gateway": {"place": "yard", "arrival": {}}, "material": {"graph": "worn"},
   "variants": [{"flag": "seen", "material": {}, "dialogue": {"lines": ["Again"]}}]},
  {"id": "fox", "model": "fox.glb", "body": "dynamic", "animation": {}, "parts": [{"name": "tail"}],
   "joint": {"limits": {}, "motor": {}}, "vehicle": {}},
  {"id": "tyre", "parent": "fox", "shape": "sphere", "wheel": {}},
  {"id": "ferry", "shape": "box", "route": {"waypoints": [[1, 0, 0], [2, 0, 0], [3, 0, 0]]}}]}]}`

func open(t *testing.T) (*session.Session, fyne.CanvasObject) {
	t.Helper()
	s := sessiontest.Parse(t, everything)
	view := New(s)
	s.Show(view)
	return s, view
}

func TestEveryFieldOfTheFormatHasARow(t *testing.T) {
	s, view := open(t)
	labels := map[string]bool{}
	collect := func(unfold ...string) {
		for _, section := range unfold {
			widgettest.Tap(t, view, section)
		}
		for _, text := range widgettest.Texts(view) {
			labels[text] = true
		}
	}
	collect("Traveler", "Traveler's figure", "Land", "World")
	s.Select("sign")
	collect("Display")
	for _, id := range []string{"fox", "tyre", "ferry"} {
		s.Select(id)
		collect()
	}
	pinned, _ := filepath.Glob("../../../testdata/formats/every-field-*.world.json")
	for _, path := range pinned {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		s = sessiontest.Parse(t, string(text))
		view = New(s)
		s.Show(view)
		collect("Sound")
		for o := range s.World().StartPlace().Objects.All() {
			s.Select(o.ID)
			collect()
		}
	}

	// These are shown under other words. An empty text marks a field that other panels edit, or that only files have.
	otherwise := map[string]string{
		"World.$schema": "", "World.format": "", "World.name": "Title", "World.start": "Starts in", "World.places": "", "World.prefabs": "",
		"Animation.files": "Add clips from a file…", "Animation.events": "Event 1",
		"Object.prefab": "", "Object.overrides": "",
		"Scatter.prefab": "Copies of", "Scatter.model": "Copies of", "Spline.prefab": "Copies of", "Spline.model": "Copies of", "Spline.points": "Point 3",
		"Profile.points": "Corner 3", "Stroke.erase": "", "Stroke.radius": "", "Stroke.strength": "", "Stroke.points": "",
		"Place.id": "Place ID", "Place.name": "Unnamed", "Place.atmosphere": "Sun and sky", "Place.surfaceGraphs": "", "Place.surfaceGroups": "", "Place.objects": "",
		"Terrain.colors": "Soil", "Terrain.materials": "Texture", "Terrain.heights": "", "Terrain.paint": "", "Foliage.cleared": "",
		"Object.id": "Moving platform  ·  ferry", "Object.name": "Unnamed", "Object.material": "Surface", "Object.parts": "Part", "Object.variants": "Story variants",
		"Look.parameters":     "Tint",
		"Material.parameters": "Wear", "Part.parameters": "Wear", "Part.name": "Part", "Variant.material": "Surface",
		"Timeline.tracks": "Animate a field", "Sound.file": "Sound", "Sound.preset": "Fire", "Audio.file": "Sound", "Audio.preset": "Click",
		"Backing.file": "Sound", "Backing.preset": "Wind", "World.sound": "World's mix", "Track.field": "position.y", "Track.keys": "Keys of position.y", "Key.value": "Offset",
		"Generator.props": "", "Script.props": "", "Script.links": "", "ScriptLink.prop": "", "ScriptLink.object": "", "Joint.to": "Held by", "Route.waypoints": "Waypoint 3", "Gateway.place": "Leads to",
	}
	var check func(reflect.Type)
	check = func(parent reflect.Type) {
		for _, field := range fields.LayoutOf(parent).Fields {
			label, special := otherwise[parent.Name()+"."+field.Name]
			if !special {
				label = cmp.Or(field.Label, form.Label(field.Name))
			}
			if label == "" {
				continue
			}
			if !labels[label] {
				t.Errorf("%s.%s has no row %q", parent.Name(), field.Name, label)
			}
			inner := field.Type
			for inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice {
				inner = inner.Elem()
			}
			if inner.Kind() == reflect.Struct {
				check(inner)
			}
		}
	}
	for _, root := range []reflect.Type{reflect.TypeFor[world.World](), reflect.TypeFor[world.Place](), reflect.TypeFor[world.Object]()} {
		check(root)
	}
}

func TestRemovingAWaypointLeavesTheOthersAndTheHistory(t *testing.T) {
	s, view := open(t)
	s.Select("ferry")
	before := s.Selected()[0]
	widgettest.Tap(t, view, "Remove waypoint 2")
	if got := s.Selected()[0].Route.Waypoints; !slices.Equal(got, []world.Vec3{{1, 0, 0}, {3, 0, 0}}) {
		t.Errorf("the waypoints are %v", got)
	}
	if got := before.Route.Waypoints; !slices.Equal(got, []world.Vec3{{1, 0, 0}, {2, 0, 0}, {3, 0, 0}}) {
		t.Errorf("the earlier version's waypoints became %v", got)
	}
}

func TestAParameterIsOverriddenForOneObjectAndReset(t *testing.T) {
	s, view := open(t)
	s.Select("sign")
	wear := widgettest.After[*controls.Number](t, view, "Wear")
	wear.Resize(fyne.NewSize(100, 24))
	wear.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(20, 0)})
	wear.DragEnd()
	if got := s.Selected()[0].Material.Parameters["wear"].XYZ[0]; got != 0.7 {
		t.Errorf("wear is %v, want 0.7", got)
	}
	widgettest.Tap(t, view, "Use the recipe's own wear")
	if got := s.Selected()[0].Material.Parameters; len(got) != 0 || wear.Value() != 0.5 {
		t.Errorf("after the reset the parameters are %v, and the field shows %v", got, wear.Value())
	}
}

func TestChangingTheCellsKeepsTheShapeOfTheLand(t *testing.T) {
	terrain := fields.Default[world.Terrain]()
	terrain.Cells, terrain.Heights = 16, make(world.Grid, 17)
	for row := range terrain.Heights {
		for column := range 17 {
			terrain.Heights[row] = append(terrain.Heights[row], int16(40*column-8*row))
		}
	}
	finer := terrain.WithCells(64)
	for _, at := range [][2]float64{{-32, -32}, {3, 7}, {32, 32}} {
		want, _ := terrain.HeightAt(at[0], at[1])
		if got, _ := finer.HeightAt(at[0], at[1]); got-want > 1e-9 || want-got > 1e-9 {
			t.Errorf("the height at %v went from %v to %v", at, want, got)
		}
	}
	if !fields.Equal(finer.WithCells(16), &terrain) {
		t.Error("going to more cells and back changed the terrain")
	}
}

func TestAModelsMetalnessIsWrittenAndGivenBack(t *testing.T) {
	s, view := open(t)
	s.Select("fox")
	for _, want := range []float64{0, world.Unset} {
		widgettest.Tap(t, view, "The model's own")
		if m := s.Selected()[0].Material; m.Metalness != want || m.Roughness != world.Unset {
			t.Errorf("got %v and %v, want a metalness of %v", m.Roughness, m.Metalness, want)
		}
	}
}

func TestTypingXYAndZIsOneUndoStep(t *testing.T) {
	s, view := open(t)
	enter := func(axis int, text string) {
		shown := widgettest.Shown(view)
		shown = shown[slices.IndexFunc(shown, func(o fyne.CanvasObject) bool { return widgettest.Name(o) == "Position" }):]
		shown = slices.DeleteFunc(shown, func(o fyne.CanvasObject) bool { _, is := o.(*controls.Number); return !is })
		shown[axis].(*controls.Number).Tapped(nil)
		widgettest.Enter(s.Window.Canvas(), text)
	}
	s.Select("sign")
	enter(0, "1")
	enter(1, "2")
	enter(2, "3")
	enter(0, "4")
	s.Select("ferry")
	enter(1, "5")
	sessiontest.Expect(t, "the number of steps", len(s.State().Document.Undo), "3")
	for _, want := range []string{"[4 2 3]", "[1 2 3]", "[0 0 0]"} {
		sessiontest.Undo(t, s)
		sessiontest.Expect(t, "the position", s.Place().Objects.Get("sign").Position, want)
	}
}
