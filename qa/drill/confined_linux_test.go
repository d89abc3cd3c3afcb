package drill

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestTheConfinedSimulationRunsJoltsThreadsAndFollowsItsWorldToAnotherFolder(t *testing.T) {
	if _, err := worker.Confinement(); err != nil {
		t.Skip(err)
	}
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(filepath.Join(examples, "house-doorway-stairs"))))
	must(t, os.Rename(filepath.Join(folder, "house-typical.glb"), filepath.Join(folder, "linked.glb")))
	must(t, os.Symlink(filepath.Join(folder, "linked.glb"), filepath.Join(folder, "house-typical.glb")))
	e := editing{Engine: editorOn(t), t: t}
	must(t, e.Document.Open(patient(t), filepath.Join(folder, "house.world.json")))
	must(t, e.Document.Apply(edit.New("Add crates", edit.Replace(withCrates(t, e.State().Document.World, 400)))))

	pid := e.settle(e.Play.Start(play.Options{Paused: true, Spawn: &world.Spawn{Position: world.Vec3{0, 0.01, 3}}})).Play.PID
	e.settle(e.Play.RunTo(5))
	e.settle(e.Document.SaveAs(filepath.Join(t.TempDir(), "moved.world.json")))
	var now play.State
	for tick := state.Tick(15); tick <= 95; tick += 10 {
		e.Play.SetInput(state.Input{Move: [2]float64{0, -1}})
		now = e.settle(e.Play.RunTo(tick)).Play
	}
	if now.PID != pid || now.State.Traveler.Position[1] < 2.6 {
		t.Errorf("the worker %d is now %d, and the traveler has not climbed the stairs: %+v", pid, now.PID, now.State)
	}
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", pid))
	if must(t, err); len(threads) < 2 {
		t.Errorf("the threads are %v", threads)
	}
	for _, thread := range threads {
		if status, err := os.ReadFile(thread); err == nil && !strings.Contains(string(status), "NoNewPrivs:\t1\nSeccomp:\t2") {
			t.Errorf("%s is\n%s", thread, status)
		}
	}
	// The first checkpoint is from the first folder, so the replacement reads both.
	e.settle(e.Play.Rewind(10))
	e.kill()
	if again := e.settle(e.Play.Rewind(95)).Play; again.Digest != now.Digest {
		t.Errorf("recovered, the play is %+v", again)
	}
}

// withCrates drops enough of them behind the house for Jolt to use its own threads.
func withCrates(t *testing.T, w *world.World, count int) *world.World {
	crate, place := *planOf(t, `"ticks": 0`).worlds[0].StartPlace().Objects.Get("crate"), w.StartPlace()
	for i := range count {
		next := crate
		next.ID, next.Position = fmt.Sprint("crate-", i), world.Vec3{float64(i%20*2 - 20), 2, float64(-10 - i/20*2)}
		place = place.WithObject(&next)
	}
	unlimited := *place
	unlimited.Budget = world.Extended
	return w.WithPlace(&unlimited)
}
