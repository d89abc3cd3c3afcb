package projection

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// cast has the files that Blender made, and "bare.glb", which is the hero without its clips.
type cast struct{ *loader.Library }

var characters = cast{loader.New("../../testdata/characters")}

func (c cast) Model(path string) (*mesh.Model, string, error) {
	if path != "bare.glb" {
		return c.Library.Model(path)
	}
	hero, _, err := c.Library.Model("hero.glb")
	return &mesh.Model{Parts: hero.Parts, Nodes: hero.Nodes}, path, err
}

func stage(t *testing.T, traveler string, objects ...string) *world.World {
	t.Helper()
	w, problems := world.Parse("stage", fmt.Appendf(nil, `{"format": 1, "traveler": {%s}, "places": [{"id": "stage", "objects": [%s]}]}`, traveler, strings.Join(objects, ",")))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAnNPCWithNothingToShowIsABuiltInCharacter(t *testing.T) {
	scene := project(t, New(nil), Input{World: stage(t, "",
		`{"id": "bare", "npc": {}, "material": {"color": "#ff0000"}}`, `{"id": "hat", "parent": "bare", "shape": "box", "attachment": {"bone": "Head"}}`,
		`{"id": "own", "npc": {}}`, `{"id": "group", "parent": "own"}`, `{"id": "body", "parent": "group", "shape": "cone"}`)})
	coat, body := scene.Object(PartID("bare", 0)), scene.Object(PartID("bare", 1))
	if coat == nil || scene.Object(PartID("own", 0)) != nil || coat.Material.Color != (presentation.RGB{1, 0, 0}) || body.Material.Color != (presentation.RGB{1, 1, 1}) {
		t.Fatalf("the coat is %+v, in a scene of %d", coat, scene.Len())
	}
	if forward := mgl64.Mat4(coat.Matrix).Col(2); forward[2] != -1 || coat.Mix == nil {
		t.Errorf("it faces %v, with the mix %v", forward, coat.Mix)
	}
}

func TestBadRigsGiveOneProblemAndStillStand(t *testing.T) {
	for fields, want := range map[string]string{
		`"model": "bare.glb"`: "has a rig but no clips",
		`"model": "hero.glb", "animation": {"files": ["atelier/guard.glb"], "idle": "Sit"}`: "its skeleton is another",
		`"model": "hero.glb", "animation": {"idle": "Breathing Idel"}`:                      `has no clip "Breathing Idel"`,
	} {
		for _, w := range []*world.World{stage(t, fields), stage(t, "", `{"id": "a", "npc": {}, `+fields+`}`, `{"id": "b", "npc": {}, `+fields+`}`)} {
			p := New(characters)
			scene := project(t, p, Input{World: w, State: &state.State{Place: "stage"}})
			if problems := p.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
				t.Errorf("%s: %v", fields, problems)
			}
			for _, record := range scene.Objects() {
				if box, _ := Geometry(record, characters); box.Bounds.Min[1] < -0.01 || box.Bounds.Max[1] < 1.99 || box.Bounds.Max[1] > 2.01 {
					t.Errorf("%s fills %v", fields, box.Bounds)
				}
			}
		}
	}
	p := New(characters)
	scene := project(t, p, Input{World: stage(t, `"model": "gone.glb"`), State: &state.State{Place: "stage"}})
	if problems := p.Problems(); len(problems) != 1 || problems[0].Path != "traveler.model" || scene.Actors()[0].Figure != (presentation.Figure{}) {
		t.Errorf("a missing model gives %v", problems)
	}
}

func TestAClipCanBeShownBeforeItsStart(t *testing.T) {
	scene := project(t, New(nil), Input{World: stage(t, "", `{"id": "a", "model": "atelier/guard.glb", "animation": {"clip": "Run"}}`), Time: -1})
	if scene.Object(PartID("a", 0)).Mix.Layers[0].Time != -1 {
		t.Error("the time is lost")
	}
}

func TestTravelersSkinsAreReservedInTheBudget(t *testing.T) {
	var crowd []string
	for i := range 119 {
		crowd = append(crowd, fmt.Sprintf(`{"id": "npc%d", "npc": {}}`, i))
	}
	p, in := New(nil), Input{World: stage(t, "", crowd...)}
	for _, c := range []struct{ remotes, drawn int }{{0, 119}, {3, 116}, {0, 119}} {
		in.State = &state.State{Place: "stage"}
		for i := range c.remotes {
			in.State.Remotes = append(in.State.Remotes, state.Remote{ID: fmt.Sprint(i)})
		}
		if scene := project(t, p, in); scene.Len() != 2*c.drawn || len(p.Problems()) != min(c.remotes, 1) {
			t.Errorf("with %d others, %d records are drawn: %v", c.remotes, scene.Len(), p.Problems())
		}
	}
}

func TestAPreviewMovesAModelAndWhatItHolds(t *testing.T) {
	p, in := New(nil), Input{World: stage(t, "", `{"id": "a", "npc": {}}`,
		`{"id": "torch", "parent": "a", "shape": "box", "position": [0.28, 0.75, 0], "attachment": {"bone": "Hand.R"}}`)}
	before := project(t, p, in)
	in.Preview = ClipPreview{Object: "a", Clip: "Wave", Seconds: 1}
	if height := project(t, p, in).Object("torch").Matrix[13]; height < 1.2 {
		t.Errorf("the torch is raised to %g", height)
	}
	if in.Preview.Object = state.TravelerID; len(project(t, p, in).Actors()) != 1 {
		t.Error("the traveler is not shown")
	}
	if in.Preview = (ClipPreview{}); !presentation.Diff(before, project(t, p, in)).Empty() {
		t.Error("the preview has left something behind")
	}
}
