package api

import (
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the manual's reference")

func TestTheManualsReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/scripting-reference.md"
	if *update {
		if err := os.WriteFile(path, []byte(Reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	published, _ := os.ReadFile(path) // A missing file shows as a difference.
	if diff := cmp.Diff(string(published), Reference()); diff != "" {
		t.Errorf("%s is out of date: run go test ./scripting/api -update\n%s", path, diff)
	}
}

func TestCompletion(t *testing.T) {
	for before, want := range map[string][]string{
		"  api.setP":          {"setPosition"},
		"f(vec.d":             {"dot", "distance"},
		"export function onT": {"onTouch", "onTimer", "onTimelineEnd"},
		"x = noi":             {"noise"},
		"myapi.s":             {},
		"x = ":                {},
	} {
		if got, _ := Complete(before); !slices.Equal(Names(got), want) {
			t.Errorf("after %q got %v, want %v", before, Names(got), want)
		}
	}
}
