package survey_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/atelier/atelier/engine/survey"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/world"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	m.Run()
}

func TestASurveyFollowsEditsAndOutlivesARefusal(t *testing.T) {
	type answer struct {
		state.Survey
		err error
	}
	answers := make(chan answer, 1)
	surveyor := survey.Start(func(_ survey.Question, found state.Survey, err error) { answers <- answer{found, err} })
	defer surveyor.Close()
	folder := t.TempDir()
	ask := func(place string, wallWidth int) answer {
		w, problems := world.Parse("yard", fmt.Appendf(nil, `{"format": 1, "places": [{"id": "yard", "objects": [
		 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
		 {"id": "wall", "shape": "box", "position": [0, 0.5, -3], "scale": [%d, 1, 0.2]},
		 {"id": "guard", "npc": {}, "route": {"waypoints": [[0, 0, -6]]}}]}]}`, wallWidth))
		if w == nil {
			t.Fatal(problems)
		}
		surveyor.Ask(survey.Question{World: w, Folder: folder, Place: place})
		return <-answers
	}
	open := ask("yard", 4)
	if open.err != nil || open.Patrols[0].Paths[0].Blocked || len(open.Patrols[0].Paths[0].Points) < 3 {
		t.Fatalf("the way round a short wall is %+v (%v)", open.Patrols, open.err)
	}
	if !slices.ContainsFunc(open.Edges, func(e state.Edge) bool { return e.Wall && e.From[2] > -2.8 && e.From[2] < -2.5 && e.From[0] > 1.9 }) {
		t.Errorf("the mesh has no rim at the wall: %+v", open.Edges)
	}
	if ask("nowhere", 4).err == nil {
		t.Error("a place that does not exist was surveyed")
	}
	if closed := ask("yard", 20); closed.err != nil || !closed.Patrols[0].Paths[0].Blocked {
		t.Errorf("the way through a long wall is %+v (%v)", closed.Patrols, closed.err)
	}
}
