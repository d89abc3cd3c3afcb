package edit_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

func TestComposedRenamesDoWhatBothDoInTurn(t *testing.T) {
	values := map[string]surface.Value{"a": surface.Number(1), "b": surface.Number(2), "c": surface.Number(3)}
	for _, c := range []struct {
		first, second edit.Renames
		want          string
	}{
		{edit.Renames{"a": "x"}, edit.Renames{"x": "y"}, "b=2 c=3 y=1 "},
		{edit.Renames{"a": "x"}, edit.Renames{"x": "a"}, "a=1 b=2 c=3 "},
		{edit.Renames{"a": "x"}, edit.Renames{"b": "a", "x": "b"}, "a=2 b=1 c=3 "},
		{edit.Renames{"a": "b"}, nil, "b=1 c=3 "},
		{edit.Renames{"a": "x"}, edit.Renames{"c": "x"}, "b=2 x=3 "},
		{edit.Renames{"a": "x"}, edit.Renames{"a": "y"}, "b=2 c=3 x=1 "},
	} {
		for how, renamed := range map[string]map[string]surface.Value{
			"in turn": c.second.Apply(c.first.Apply(values)), "composed": c.first.Then(c.second).Apply(values),
		} {
			got := ""
			for _, name := range slices.Sorted(maps.Keys(renamed)) {
				got += fmt.Sprint(name, "=", renamed[name].XYZ[0], " ")
			}
			if got != c.want {
				t.Errorf("%v and %v, %s, give %q, want %q", c.first, c.second, how, got, c.want)
			}
		}
	}
}
