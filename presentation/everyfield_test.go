package presentation

import (
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/fieldtest"
	"github.com/atelier/atelier/world/surface"
)

func special(f *fieldtest.Filler, path string, v reflect.Value) bool {
	switch target := v.Addr().Interface().(type) {
	case *Matrix:
		for i := range target {
			if i%4 != 3 {
				target[i] = float64(f.Leaf(path))
			}
		}
		target[15] = 1
	case **mesh.Hashed:
		*target = triangle(float32(f.Leaf(path)))
	case *surface.Value:
		*target = surface.Triple(float64(f.Leaf(path)), 2, 3)
	case **surface.Recipe:
		*target = greyRecipe(float64(f.Leaf(path)) / 64).Canonical()
	default:
		return false
	}
	return true
}

// difference compares through every Go field. A grid's missing rows are empty ones.
func difference(want, got any) string {
	return cmp.Diff(want, got, cmp.Transformer("rows", func(g Grid) [][]int16 {
		return slices.DeleteFunc(slices.Clone(g), func(row []int16) bool { return len(row) == 0 })
	}))
}

// eachForm calls check with the content after it has been written and read in each form.
func eachForm(t *testing.T, content body, check func(form string, read body)) {
	t.Helper()
	for name, form := range forms {
		var read Message
		must(0, form.read(&read, must(form.write(&Message{Kind: DeltaMessage, body: content}))(t)))(t)
		check(name, read.body)
	}
}

func TestEveryFieldOfObjectsAndActorsIsCoded(t *testing.T) {
	sent := body{Objects: []*Object{fieldtest.Full[Object](special)}, Actors: []Actor{*fieldtest.Full[Actor](special)}}
	sent.Poses = []pose{*fieldtest.Full[pose](special)}
	sent.Actors[0].Lead = 0 // Only a playout sets it.
	eachForm(t, sent, func(form string, read body) {
		if diff := difference(sent, read); diff != "" {
			t.Error(form, diff)
		}
	})
}

func TestEveryFieldOfAnObjectIsComparedAndCopied(t *testing.T) {
	full := fieldtest.Full[Object](special)
	own := copyObject(full)
	if diff, shared := difference(full, own), fieldtest.Shared(full, own, reflect.TypeFor[*mesh.Hashed]()); diff != "" || shared != nil || !sameObject(full, own) {
		t.Error("the copy differs or shares:", diff, shared)
	}
	for path, altered := range fieldtest.Altered[Object](special) {
		if sameObject(full, altered) {
			t.Errorf("%s is not compared", path)
		}
	}
}

func TestEveryFieldOfAnActorIsComparedCopiedAndSent(t *testing.T) {
	full := []Actor{*fieldtest.Full[Actor](special)}
	own := copyActors(full)
	if diff, shared := difference(full, own), fieldtest.Shared(full, own); diff != "" || shared != nil || !sameActor(full[0], own[0]) {
		t.Error("the copy differs or shares:", diff, shared)
	}
	for path, altered := range fieldtest.Altered[Actor](special) {
		if sameActor(full[0], *altered) {
			t.Errorf("%s is not compared", path)
		}
		if sameButForPoses(full, []Actor{*altered}) && difference(*altered, altered.pose().on(full[0])) != "" {
			t.Errorf("a change of %s is sent as a motion, which lacks it", path)
		}
	}
}

func TestEveryFieldOfAnEnvironmentIsComparedCopiedAndSent(t *testing.T) {
	full := fieldtest.Full[Environment](special)
	own := adoptEnvironment(&Environment{}, full)
	if diff, shared := difference(full, own), fieldtest.Shared(full, own); diff != "" || shared != nil || adoptEnvironment(own, full) != own {
		t.Error("the copy differs or shares:", diff, shared)
	}
	check := func(what string, old, next *Environment) {
		eachForm(t, body{Environment: environmentChangeBetween(old, next)}, func(form string, read body) {
			if diff := difference(next, read.Environment.over(old)); diff != "" {
				t.Errorf("%s is lost in the form %s: %s", what, form, diff)
			}
		})
	}
	check("a baseline's field", &Environment{}, full)
	for path, altered := range fieldtest.Altered[Environment](special) {
		if diff := difference(altered, adoptEnvironment(own, altered)); diff != "" {
			t.Errorf("%s is not compared: %s", path, diff)
		}
		check(path, own, altered)
	}
}

func TestEveryFieldOfAViewIsCoded(t *testing.T) {
	view := fieldtest.Full[View](special)
	view.Samples, view.Channel, view.Preset = 4, NormalChannel, Medium
	var read View
	must(0, read.UnmarshalBinary(must(view.MarshalBinary())(t)))(t)
	if diff := difference(*view, read); diff != "" {
		t.Error(diff)
	}
}
