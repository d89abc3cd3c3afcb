package store

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
)

// autosaver is a session with a large world's snapshot in it.
type autosaver struct {
	testing.TB
	*session
	history *edit.History
}

func newAutosaver(t testing.TB, objects int) *autosaver {
	s, err := newSession(t.TempDir())
	k := &autosaver{TB: t, session: s}
	k.check(err)
	t.Cleanup(func() { k.check(s.release()) })
	k.step(edit.NewHistory(worldtest.Large(objects)), nil)
	return k
}

func (k *autosaver) check(err error) {
	k.Helper()
	if err != nil {
		k.Fatal(err)
	}
}

func (k *autosaver) step(next *edit.History, err error) {
	k.Helper()
	k.check(err)
	k.history = next
	k.check(k.keepWorld(sessionInfo{Format: 1}, next))
}

func (k *autosaver) move(ids ...string) {
	k.step(k.history.Apply(edit.New("Move", edit.MoveBy(worldtest.Place, world.Vec3{0, 0, 1}, ids...))))
}

func (k *autosaver) wantRecovered(want *world.World, done int, warning string) {
	k.Helper()
	got, problems := k.readWork()
	if got == nil || (len(problems) > 0) != (warning != "") || warning != "" && !strings.Contains(problems[0].Message, warning) {
		k.Fatalf("the problems are %v, want %q", problems, warning)
	}
	if worldtest.Bytes(k, got.World()) != worldtest.Bytes(k, want) || got.Done() != done {
		k.Fatalf("the world differs, or has %d steps done and not %d", got.Done(), done)
	}
}

func TestEveryAutosaveComesBackAndFewWriteTheWholeWorld(t *testing.T) {
	const rounds = 60
	k, random := newAutosaver(t, 400), rand.New(rand.NewPCG(1, 2))
	snapshots := map[string]bool{}
	for round := range rounds {
		id := strconv.Itoa(random.IntN(400))
		switch kind := random.IntN(6); {
		case kind == 0 && k.history.Done() > 0:
			k.step(k.history.Undo())
		case kind == 1 || k.history.World().StartPlace().Objects.Get(id) == nil:
			k.step(k.history.Apply(edit.New("Add", edit.Put(worldtest.Place, world.NewObject("new"+strconv.Itoa(round))))))
		case kind == 2:
			k.step(k.history.Apply(edit.New("Delete", edit.Delete(worldtest.Place, id))))
		case kind == 3:
			if k.check(k.shelveWorld()); exists(k.file(sessionWorld)) {
				t.Fatal("shelved work would be offered")
			}
			fallthrough
		default:
			k.move(id)
		}
		k.wantRecovered(k.history.World(), k.history.Done(), "")
		snapshots[k.snapshot.hash] = true
	}
	if len(snapshots) < 2 || len(snapshots) > rounds/4 {
		t.Fatalf("%d autosaves wrote %d snapshots", rounds, len(snapshots))
	}
}

func TestASnapshotOutlivesItsChanges(t *testing.T) {
	k := newAutosaver(t, 400)
	first := k.history.World()
	k.move("7")
	earlier, err := os.ReadFile(k.file(sessionChanges))
	k.check(err)
	k.check(k.keep(sessionChanges, earlier[:len(earlier)/2]))
	k.wantRecovered(first, 0, "an earlier state")

	k.check(os.Remove(k.file(sessionWorld)))
	k.move("7")
	k.wantRecovered(k.history.World(), 2, "")

	// As a crash would leave it, between a new snapshot and its changes.
	k.check(k.keep(sessionChanges, earlier))
	k.wantRecovered(k.history.World(), 0, "starts afresh")
}

func TestPinnedChangesStillApply(t *testing.T) {
	work, problems := (&session{dir: "../../testdata/formats/saved-1/changed"}).readWork()
	if len(problems) > 0 || work.Done() != 1 || work.World().StartPlace().Objects.Get("1").Position != (world.Vec3{1, 0.5, 1}) {
		t.Fatal(problems, work)
	}
}

func BenchmarkAutosave(b *testing.B) {
	for _, count := range []int{4_000, 40_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			k := newAutosaver(b, count)
			for b.Loop() {
				k.move("290")
			}
		})
	}
}
