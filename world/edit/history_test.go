package edit_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
)

func did(t *testing.T, h *edit.History, label string, ops ...edit.Op) *edit.History {
	t.Helper()
	next, err := h.Apply(edit.New(label, ops...))
	if err != nil {
		t.Fatal(err)
	}
	return next
}

// randomOp returns any operation, which the world may well refuse.
func randomOp(random *rand.Rand, w *world.World) edit.Op {
	p := w.Places[random.IntN(len(w.Places))]
	ids := []string{"absent"}
	for o := range p.Objects.All() {
		ids = append(ids, o.ID)
	}
	id := func() string { return ids[random.IntN(len(ids))] }
	name := func(kind string) string { return fmt.Sprint(kind, random.IntN(3)) }
	vector := world.Vec3{random.NormFloat64(), float64(random.IntN(3)), random.Float64() * 90}
	added := world.NewObject(fmt.Sprint("new", random.Uint32()))
	added.Shape, added.Position = world.Cone, vector
	ops := []edit.Op{
		edit.Put(p.ID, added), edit.Delete(p.ID, id(), id()), edit.MoveBy(p.ID, vector, id(), id()),
		edit.Reparent(p.ID, id(), id()), edit.Group(p.ID, added.ID, id(), id()), edit.Ungroup(p.ID, id()),
		edit.Align(p.ID, 0, edit.Middle, nil, id(), id()),
		edit.Update(p.ID, id(), func(o *world.Object) { o.Rotation, o.Name = vector, name("“naïve” ") }),
		edit.Update(p.ID, id(), func(o *world.Object) { o.Material.Graph, o.Material.Parameters = name("r"), nil }),
		edit.Update(p.ID, id(), func(o *world.Object) { o.Door, o.Pickup, o.Light = nil, nil, nil }),
		edit.SetRecipe(p.ID, name("r"), grey(random.Float64())), edit.DeleteRecipe(p.ID, name("r")), edit.RenameRecipe(p.ID, name("r"), name("r")),
		edit.AddPlace(world.NewPlace(name("p"))), edit.RenamePlace(p.ID, name("p")),
		edit.UpdatePlace(p.ID, func(p *world.Place) { p.Atmosphere.Fog, p.Spawn.Position = random.Float64(), vector }),
		edit.UpdatePlace(p.ID, func(p *world.Place) { p.Objects = p.Objects.WithAfter(id(), added).Without(id()) }),
		edit.UpdateWorld(func(w *world.World) { slices.Reverse(w.Places); w.Name = name("World ") }),
		stroke(p.ID, random.IntN(17), random.IntN(17), int16(random.IntN(3))),
	}
	if duplicate, _, err := edit.Duplicate(w, p.ID, id(), id()); err == nil {
		ops = append(ops, duplicate)
	}
	if random.IntN(10) == 0 {
		ops = append(ops, edit.DeletePlace(p.ID), edit.SetTerrain(p.ID, nil))
	}
	return ops[random.IntN(len(ops))]
}

func stroke(place string, column, row int, height int16) edit.Op {
	return edit.UpdatePlace(place, func(p *world.Place) {
		if p.Terrain == nil {
			p.Terrain = &world.Terrain{Size: 16, Cells: 16}
		}
		heights := make(world.Grid, 17)
		copy(heights, p.Terrain.Heights)
		samples := make([]int16, 17)
		copy(samples, heights[row])
		samples[column], heights[row] = height, samples
		p.Terrain.Heights = heights.Compact()
	})
}

func pinned(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../testdata/formats/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// reopened passes a history and its world through their files.
func reopened(t *testing.T, h *edit.History) *edit.History {
	t.Helper()
	steps, err := h.Marshal("stamp")
	if err == nil {
		h, err = edit.ParseHistory(steps, worldtest.Parse(t, []byte(worldtest.Bytes(t, h.World()))), "stamp")
	}
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestUndoingRandomTransactionsRestoresEachFile(t *testing.T) {
	start := worldtest.Parse(t, pinned(t, "every-field-1.world.json"))
	for seed := range uint64(40) {
		random, h := rand.New(rand.NewPCG(seed, 0)), edit.NewHistory(start)
		files := []string{worldtest.Bytes(t, start)}
		for h.Done() < 25 {
			if next, err := h.Apply(edit.New("Edit", randomOp(random, h.World()), randomOp(random, h.World()))); err == nil && next != h {
				h, files = next, append(files, worldtest.Bytes(t, next.World()))
				if err := world.Validate(h.World()).Err(); err != nil {
					t.Fatalf("seed %d: an invalid world was accepted: %v", seed, err)
				}
			}
		}
		if seed%4 != 0 {
			h = reopened(t, h)
		}
		for step := -25; step <= 25; step++ {
			done := max(step, -step)
			var err error
			if h, err = h.GoTo(done); err != nil {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
			if got := worldtest.Bytes(t, h.World()); got != files[done] {
				t.Fatalf("seed %d, step %d:\n%s", seed, step, cmp.Diff(files[done], got))
			}
		}
	}
}

func TestHistoryKeepsTheNewestStepsAndNoEmptyOnes(t *testing.T) {
	h := edit.NewHistory(worldtest.With(t, `{"id": "crate"}`))
	if did(t, h, "Nothing", edit.MoveBy(yard, world.Vec3{}, "crate")) != h {
		t.Fatal("a step that changed nothing was kept")
	}
	for range edit.MaxSteps + 5 {
		h = did(t, h, "Move", edit.MoveBy(yard, world.Vec3{1, 0, 0}, "crate"))
	}
	h, err := reopened(t, h).GoTo(0)
	if err != nil || object(h.World(), "crate").Position[0] != 5 {
		t.Fatal(err, object(h.World(), "crate").Position)
	}
	if h = did(t, h, "Delete", edit.Delete(yard, "crate")); !slices.Equal(h.Labels(), []string{"Delete"}) {
		t.Fatal("undone steps outlived a new one:", h.Labels())
	}
}

func TestUndoingAMaterialLeavesLaterEditsAlone(t *testing.T) {
	h := edit.NewHistory(worldtest.With(t, `{"id": "wall", "shape": "box"}, {"id": "step", "shape": "box"}`))
	h = did(t, h, "Moss", edit.SetRecipe(yard, "moss", grey(0.5)), wear("wall", "moss"))
	h = reopened(t, did(t, h, "Move", edit.MoveBy(yard, world.Vec3{2, 0, 0}, "wall")))
	reverted, err := h.Revert(0)
	if err != nil {
		t.Fatal(err)
	}
	if w := reverted.World(); object(w, "wall").Material.Graph != "" || object(w, "wall").Position[0] != 2 || len(w.Place(yard).SurfaceGraphs) != 0 {
		t.Fatal(worldtest.Bytes(t, w))
	}
	if _, err := did(t, h, "Share", wear("step", "moss")).Revert(0); err == nil || !strings.Contains(err.Error(), "later edits depend") {
		t.Fatal(err)
	}
}

func TestAHistoryOfAnotherWorldIsRefused(t *testing.T) {
	h := did(t, edit.NewHistory(worldtest.With(t, `{"id": "crate"}`)), "Move", edit.MoveBy(yard, world.Vec3{1, 0, 0}, "crate"))
	steps, _ := h.Marshal("one")
	if _, err := edit.ParseHistory(steps, h.World(), "two"); !errors.Is(err, edit.ErrStaleHistory) {
		t.Fatal(err)
	}
	misfit, _ := edit.ParseHistory(steps, worldtest.With(t, `{"id": "crate", "position": [9, 0, 0]}`), "one")
	if _, err := misfit.Undo(); err == nil {
		t.Fatal("a step was undone on a world that it does not fit")
	}
}

func TestMergeKeepsIndependentEditsAndNamesConflicts(t *testing.T) {
	base := applied(t, worldtest.With(t, `{"id": "a", "shape": "box"}, {"id": "b", "shape": "box"}`), stroke(yard, 0, 0, 1))
	move := func(x float64) edit.Op { return edit.MoveBy(yard, world.Vec3{x, 0, 0}, "a") }
	ours := []edit.Op{move(1), stroke(yard, 2, 3, 50), edit.SetRecipe(yard, "moss", grey(0))}
	theirs := []edit.Op{edit.Update(yard, "a", func(o *world.Object) { o.Name = "Anvil" }), stroke(yard, 4, 3, 70), edit.Delete(yard, "b")}
	merged, err := edit.Merge(base, applied(t, base, ours...), applied(t, base, theirs...))
	if err != nil || !edit.Equal(merged, applied(t, base, slices.Concat(ours, theirs)...)) {
		t.Fatal(err, worldtest.Bytes(t, merged))
	}
	for path, clash := range map[string]edit.Op{
		"objects.a.position.0": move(2), "objects.a:": edit.Delete(yard, "a"),
		"terrain.heights": stroke(yard, 2, 3, 60), "surfaceGraphs.moss": edit.SetRecipe(yard, "moss", grey(1)),
	} {
		if _, err := edit.Merge(base, applied(t, base, ours...), applied(t, base, clash)); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("want a conflict at %s, got %v", path, err)
		}
	}
}

func FuzzHistory(f *testing.F) {
	w := worldtest.Parse(f, pinned(f, "saved-1/yard.world.json"))
	stored := pinned(f, "saved-1/history")
	_, rest, _ := strings.Cut(string(stored), `"world":"`)
	stamp, _, _ := strings.Cut(rest, `"`)
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := edit.ParseHistory(data, w, stamp)
		if err != nil {
			return
		}
		for _, done := range []int{0, len(h.Labels())} {
			if reached, err := h.GoTo(done); err == nil {
				worldtest.Parse(t, []byte(worldtest.Bytes(t, reached.World())))
			}
		}
	})
}

func FuzzPatch(f *testing.F) {
	w := worldtest.Parse(f, pinned(f, "saved-1/yard.world.json"))
	seed, err := edit.Between(w, worldtest.Large(3)).Marshal()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		patch, err := edit.ParsePatch(data)
		if err != nil {
			return
		}
		if h, err := edit.NewHistory(w).Apply(edit.New("Patch", patch.Op())); err == nil {
			worldtest.Parse(t, []byte(worldtest.Bytes(t, h.World())))
		}
	})
}
