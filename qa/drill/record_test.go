package drill

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world/store"
)

// editing is an editor's engine with the yard open and paused at tick 0, and the traveler walking east.
type editing struct {
	*engine.Engine
	t *testing.T
}

func startEditing(t *testing.T, options engine.Options) editing {
	t.Helper()
	options.Store = store.New(t.TempDir())
	e := editing{Engine: engine.New(options), t: t}
	t.Cleanup(e.Close)
	must(t, e.Document.Create(planOf(t, `"ticks": 0`).worlds[0], nil))
	e.settle(e.Play.Start(play.Options{Paused: true}))
	e.Play.SetInput(state.Input{Move: [2]float64{1, 0}})
	return e
}

func (e editing) settle(err error) *engine.State {
	e.t.Helper()
	must(e.t, err)
	return e.until(atRest)
}

func (e editing) until(condition func(*engine.State) bool) *engine.State {
	e.t.Helper()
	now, err := e.Await(patient(e.t), condition)
	must(e.t, err)
	return now
}

func (e editing) kill() *engine.State {
	e.t.Helper()
	return e.settle(e.Faults.Inject(fault.Fault{Kind: fault.Kill}))
}

// replayTo presses F8, and leaves the replay paused at a tick.
func (e editing) replayTo(tick state.Tick) *engine.State {
	e.t.Helper()
	must(e.t, e.Play.ReplayInput())
	e.Play.Pause()
	e.settle(nil)
	return e.settle(e.Play.RunTo(tick))
}

func (e editing) recording() *play.Recording {
	e.t.Helper()
	recording, err := e.Play.Recording()
	must(e.t, err)
	return recording
}

// runAsDrill saves the play as a drill, and runs that.
func (e editing) runAsDrill(options Options) *Result {
	e.t.Helper()
	plan, err := FromRecording(e.recording())
	must(e.t, err)
	path := filepath.Join(e.t.TempDir(), "played"+drillfile.Extension)
	must(e.t, plan.Save(path))
	return run(e.t, load(e.t, path), options)
}

// replayAsCapsule saves the play as a capsule, and returns what that says and how its replay goes.
func (e editing) replayAsCapsule(options Options) (manifest, *Replayed) {
	e.t.Helper()
	path := filepath.Join(e.t.TempDir(), "played"+CapsuleExtension)
	must(e.t, SaveCapsule(patient(e.t), e.recording(), path))
	c, err := openCapsule(path)
	must(e.t, err)
	defer c.Close()
	replayed, err := Replay(patient(e.t), path, options)
	must(e.t, err)
	return c.manifest, replayed
}

func (e editing) expectFailingCapsule(options Options, cause error) {
	e.t.Helper()
	about, replayed := e.replayAsCapsule(options)
	if about.Passed || !strings.Contains(about.Verdict, cause.Error()) {
		e.t.Errorf("the capsule says %+v", about)
	}
	if !replayed.Identical || replayed.Result.Passed || !strings.Contains(replayed.Result.TryAgain, cause.Error()) {
		e.t.Error(replayed)
	}
}

func TestBothWorkersFailingTogetherIsAFailingCapsule(t *testing.T) {
	for _, kinds := range [][2]fault.Kind{{fault.RendererKill, fault.Kill}, {fault.Kill, fault.RendererKill}} {
		e := startEditing(t, engine.Options{})
		e.settle(e.Play.RunTo(8))
		must(t, e.Graphics.AwaitFrame(patient(t)))
		e.Play.Continue()
		must(t, e.Faults.Inject(fault.Fault{Kind: kinds[1], When: fault.Recovering}, fault.Fault{Kind: kinds[0]}))
		e.until(func(now *engine.State) bool { return now.Play.Phase == play.Failed })
		e.expectFailingCapsule(Options{}, recovery.ErrOverlap)
		if result := e.runAsDrill(Options{}); !result.Passed || !strings.Contains(result.TryAgain, recovery.ErrOverlap.Error()) {
			t.Errorf("%v: %v", kinds, result)
		}
	}
}

func TestRunningOutOfAttemptsIsAFailingCapsuleAlsoAfterAReplay(t *testing.T) {
	e := startEditing(t, engine.Options{NoGraphics: true})
	for _, tick := range []state.Tick{3, 6, 9} {
		e.settle(e.Play.RunTo(tick))
		e.kill()
	}
	e.expectFailingCapsule(headless, recovery.ErrAttempts)
	e.replayTo(9)
	e.expectFailingCapsule(headless, recovery.ErrAttempts)

	digest := e.settle(e.Play.RunTo(20)).Play.Digest
	if result := e.runAsDrill(headless); !result.Passed || len(result.Faults) != 2 || result.Final.Digest != digest {
		t.Errorf("played on past the failure: %v", result)
	}
}

func TestAFailureThatDoesNotRepeatNeverPasses(t *testing.T) {
	e := startEditing(t, engine.Options{NoGraphics: true})
	e.Play.Configure(recovery.Policy{Attempts: 0})
	must(t, syscall.Kill(e.settle(e.Play.RunTo(5)).Play.PID, syscall.SIGKILL))
	e.until(func(now *engine.State) bool { return now.Play.Phase == play.Failed })
	about, replayed := e.replayAsCapsule(headless)
	if about.Passed || !strings.Contains(about.Verdict, "Try again") {
		t.Errorf("the capsule says %+v", about)
	}
	if replayed.Identical || replayed.Result.Passed || !strings.Contains(replayed.Difference.Message, "finishes now") {
		t.Error(replayed)
	}
}

func TestAReplayKeepsTheFirstPlaysFaultsAndAllItsInput(t *testing.T) {
	e := startEditing(t, engine.Options{NoGraphics: true})
	e.settle(e.Play.RunTo(12))
	e.kill()
	digest := e.settle(e.Play.RunTo(30)).Play.Digest
	for _, pausedAt := range []state.Tick{30, 5, 30} {
		if now := e.replayTo(pausedAt); len(now.QA.Fired) > 0 {
			t.Errorf("the replay was struck by %v", now.QA.Fired)
		}
		_, replayed := e.replayAsCapsule(headless)
		if r := replayed.Result; !r.Passed || r.Final.Digest != digest || !slices.Equal(r.Faults, []Fired{{Tick: 12, Kind: fault.Kill}}) {
			t.Errorf("saved at tick %d of the replay: %v", pausedAt, replayed)
		}
	}
}

func TestADrillSavedAfterARewindHasTheLaterInput(t *testing.T) {
	e := startEditing(t, engine.Options{NoGraphics: true})
	e.settle(e.Play.RunTo(20))
	e.Play.SetInput(state.Input{Move: [2]float64{0, 1}})
	digest := e.settle(e.Play.RunTo(30)).Play.Digest
	e.settle(e.Play.Rewind(10))
	e.kill()
	for _, when := range []string{"rewound", "stopped"} {
		result := e.runAsDrill(headless)
		if !result.Passed || result.Final.Digest != digest || len(result.plan.Drill.Expect) != 1 || len(result.Faults) != 1 {
			t.Errorf("%s: %v", when, result)
		}
		e.Play.Stop()
	}
}

func TestAPlayTooLongToReadBackIsNotWritten(t *testing.T) {
	plan := planOf(t, `"ticks": 0`)
	plan.Drill.Ticks = 1_000_001
	path := filepath.Join(t.TempDir(), "long"+drillfile.Extension)
	err := plan.Save(path)
	if _, statErr := os.Stat(path); err == nil || !strings.Contains(err.Error(), "ticks") || statErr == nil {
		t.Errorf("saving gave %v, and looking for the file %v", err, statErr)
	}
}
