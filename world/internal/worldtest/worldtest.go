// Package worldtest builds worlds for the tests of the document's packages.
package worldtest

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/atelier/atelier/world"
)

// Place is the ID of the one place in the worlds that this package builds.
const Place = "yard"

// Text returns a world file whose place has the given JSON fields.
func Text(placeFields string) []byte {
	return fmt.Appendf(nil, `{"format": 1, "places": [{"id": %q, %s}]}`, Place, placeFields)
}

// With returns a valid world holding the objects, given as JSON without the list's brackets.
func With(t testing.TB, objects string) *world.World {
	t.Helper()
	return Parse(t, Text(`"objects": [`+objects+`]`))
}

// Parse reads a world that must be valid.
func Parse(t testing.TB, text []byte) *world.World {
	t.Helper()
	w, problems := world.Parse("test.world.json", text)
	if w == nil {
		t.Fatal(problems)
	}
	return w
}

// Bytes returns the world as it would be saved.
func Bytes(t interface{ Fatal(...any) }, w *world.World) string {
	data, err := world.Marshal(w)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Recipe returns the JSON of a four-node recipe whose colour is one shade of grey.
func Recipe(grey float64) string {
	return fmt.Sprintf(`{"format": 1, "nodes": [
		{"id": "grey", "op": "constant", "value": [%[1]g, %[1]g, %[1]g]}, {"id": "rough", "op": "input", "source": "roughness"},
		{"id": "metal", "op": "input", "source": "metalness"}, {"id": "glow", "op": "input", "source": "emission"}],
		"outputs": {"color": "grey", "roughness": "rough", "metalness": "metal", "emission": "glow"}}`, grey)
}

// Large returns an extended place of boxes named "0", "1" and so on, in groups of ten.
func Large(count int) *world.World {
	objects := make([]*world.Object, count)
	for i := range objects {
		o := world.NewObject(strconv.Itoa(i))
		o.Shape, o.Position, o.Material.Roughness = world.Box, world.Vec3{float64(i % 200), 0.5, float64(i / 200)}, 0.5
		if i%10 != 0 {
			o.Parent = strconv.Itoa(i - i%10)
		}
		objects[i] = o
	}
	p := world.NewPlace(Place)
	p.Budget, p.Objects = world.Extended, world.NewObjects(objects...)
	w := world.New("")
	w.Start, w.Places = "", []*world.Place{p}
	return w
}
