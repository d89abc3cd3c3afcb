package arrangement_test

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/internal/fieldtest"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/internal/worldtest"
)

func TestEveryFieldIsWrittenAndRead(t *testing.T) {
	full := fieldtest.Full[arrangement.Arrangement](worldtest.Special)
	var read arrangement.Arrangement
	data, err := arrangement.Marshal(full)
	if err == nil {
		err = jsonfile.Read("", data, &read, nil).Err()
	}
	if diff := worldtest.Diff(full, &read); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
}

func TestEveryFieldOfAnObjectIsCaptured(t *testing.T) {
	o := fieldtest.Full[world.Object](worldtest.Special)
	o.Parent = ""
	w := world.New("")
	a, err := arrangement.Capture(w.WithPlace(w.Places[0].WithObject(o)), "main", "", o.ID)
	if err != nil {
		t.Fatal(err)
	}
	captured := *slices.Collect(a.Objects.All())[0]
	captured.Position = o.Position
	if diff := worldtest.Diff(o, &captured); diff != "" || len(a.SurfaceGraphs) != len(o.Recipes()) {
		t.Error(diff, a.SurfaceGraphs)
	}
}

func TestAPreviewDropsWhatLeadsOutOfTheArrangement(t *testing.T) {
	a, problems := arrangement.Parse("", []byte(`{"format": 1, "objects": [{"id": "gate", "door": {"key": "far"}, "gateway": {"place": "cave"}}]}`))
	if a == nil || len(problems) != 1 || problems[0].Path != "objects.gate.door.key" {
		t.Fatal(problems)
	}
	if problems := world.Validate(a.Preview()); problems != nil || a.Objects.Get("gate").Door.Key != "far" {
		t.Error("the preview is invalid, or changed the arrangement:", problems)
	}
}
