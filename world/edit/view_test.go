package edit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
)

// randomViewOp returns an operation of the editor's, on objects that a world shows.
func randomViewOp(random *rand.Rand, shown *world.World, pick func() string) edit.Op {
	a, b := pick(), pick()
	duplicate, _, _ := edit.Duplicate(shown, yard, a, b)
	prefab, _, _ := edit.MakePrefab(shown, yard, edit.FreePrefabID(shown, "thing"), a, b)
	text, _ := edit.Copy(shown, yard, a)
	paste, _, err := edit.Paste(text, yard, world.Vec3{})
	if err != nil {
		panic(err)
	}
	instance, _ := edit.AddInstance(yard, shown.PrefabIDs()[random.IntN(len(shown.Prefabs))], world.Vec3{})
	ops := []edit.Op{
		duplicate, prefab, paste, instance, edit.Delete(yard, a), edit.Unpack(yard, a), edit.Ungroup(yard, a), edit.Reparent(yard, a, b),
		edit.Group(yard, world.NewID(), a, b), edit.MoveBy(yard, world.Vec3{1, 0, 0}, a, b), wear(a, "iron"), edit.SetRecipe(yard, "iron", grey(random.Float64())),
		edit.Update(yard, a, func(o *world.Object) { o.Joint = &world.Joint{Kind: world.Ball, To: b, Axis: world.Vec3{0, 1, 0}} }),
		edit.Update(yard, a, func(o *world.Object) { o.Door = &world.Door{Opens: world.Swing, Key: b} }),
	}
	return ops[random.IntN(len(ops))]
}

func TestAnyEditInAnyViewIsRefusedOrGivesAWorldThatReopens(t *testing.T) {
	applied := 0
	for seed := range uint64(25) {
		random, w := rand.New(rand.NewPCG(seed, 1)), lamps(t)
		for step := range 16 {
			view := open(w.Targets(w.Place(yard), world.ParentRef)...)
			objects := slices.Collect(view.Of(w).Place(yard).Objects.All())
			if len(objects) == 0 {
				break
			}
			if o := objects[random.IntN(len(objects))]; o.Prefab != "" {
				view.Inside = o.ID
			}
			// Neighbours in the list are often in one instance.
			near := slices.IndexFunc(objects, func(o *world.Object) bool { return o.ID == view.Inside })
			if near < 0 {
				near = random.IntN(len(objects))
			}
			op := randomViewOp(random, view.Of(w), func() string { return objects[(near+random.IntN(4))%len(objects)].ID })
			next, err := edit.Apply(w, view.Transaction(edit.New("", op)))
			if err != nil {
				continue
			}
			if reopened, problems := world.Parse(fmt.Sprint(seed, ".", step), []byte(worldtest.Bytes(t, next))); reopened == nil || !edit.Equal(reopened, next) {
				t.Fatal(problems, worldtest.Bytes(t, next))
			}
			w, applied = next, applied+1
		}
	}
	if applied < 150 {
		t.Errorf("only %d edits were applied", applied)
	}
}
