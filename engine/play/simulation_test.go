package play

import (
	"fmt"
	"strings"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestAnEditIsSentAsWhatChanged(t *testing.T) {
	sizes := map[int]int{}
	for _, objects := range []int{10, 1000} {
		entries := make([]string, objects)
		for i := range entries {
			entries[i] = fmt.Sprintf(`{"id": "o%d", "shape": "box"}`, i)
		}
		before, problems := world.Parse("row", []byte(`{"format": 1, "places": [{"id": "row", "objects": [`+strings.Join(entries, ",")+`]}]}`))
		if before == nil {
			t.Fatal(problems)
		}
		after, err := edit.Apply(before, edit.New("Move", edit.MoveBy("row", world.Vec3{1, 0, 0}, "o5")))
		if err != nil {
			t.Fatal(err)
		}
		request, err := adoptRequest(&revision{world: before}, &revision{world: after})
		if err != nil || len(request.Patch) == 0 || request.Document.World != nil {
			t.Fatalf("the request is %+v (%v)", request, err)
		}
		sizes[objects] = len(request.Patch)
	}
	if sizes[10] != sizes[1000] {
		t.Errorf("by count of objects, the patches' sizes are %v", sizes)
	}
}
