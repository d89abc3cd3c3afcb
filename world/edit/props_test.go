package edit_test

import (
	"fmt"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestARenamedPropIsFollowedIntoPrefabsAndOverrides(t *testing.T) {
	w, problems := world.Parse("", []byte(`{"format": 1,
	 "prefabs": {"chest": {"objects": [{"id": "coin", "script": {"file": "coin.ts", "props": {"worth": 1}}}]}},
	 "places": [{"id": "yard", "objects": [{"id": "plain", "prefab": "chest"}, {"id": "other", "script": {"file": "gem.ts", "props": {"worth": 3}}},
	  {"id": "rich", "prefab": "chest", "overrides": {"coin": {"script": {"props": {"worth": 2}}}}}]}]}`))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	renamed, err := edit.NewHistory(w).Apply(edit.New("Rename", edit.RenameProp("coin.ts", "worth", "value")))
	if err != nil {
		t.Fatal(err)
	}
	for version, want := range map[*world.World]string{w: "map[worth:1] map[worth:2] map[worth:3]", renamed.World(): "map[value:1] map[value:2] map[worth:3]"} {
		props := func(id string) any { return version.Find(version.StartPlace(), id).Script.Props }
		if got := fmt.Sprint(props("plain/coin"), props("rich/coin"), props("other")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
