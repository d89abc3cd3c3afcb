package editor_test

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/qa/drill"
)

// copyOfLane returns a world in which walking forward meets a key, its gate and a keeper, in that order.
func copyOfLane(t *testing.T) string {
	t.Helper()
	return windowtest.WriteWorld(t, fileText(t, "testdata/lane.world.json"))
}

// waitReadout waits until the QA panel's line about the traveler holds some text, and returns its tick.
func waitReadout(w *windowtest.Window, text string) (tick int) {
	w.Until("the readout to say "+text, func() bool {
		return slices.ContainsFunc(w.Texts(), func(line string) bool {
			_, err := fmt.Sscanf(line, "Tick %d", &tick)
			return err == nil && strings.Contains(line, text)
		})
	})
	return tick
}

func shownDigest(w *windowtest.Window) string {
	return strings.TrimPrefix(w.WaitPrefix("Digest "), "Digest ")
}

func TestAStallMidJumpFromThePanelEndsAsACleanRunDoes(t *testing.T) {
	path := copyOfLane(t)
	w := windowtest.Start(t, windowtest.Options{World: path})
	w.Menu("QA", "QA panel")
	w.Choose("When", "airborne")
	w.Click("Arm")
	w.Wait("Stall when airborne")
	w.Key("F5")
	w.Wait("Simulation running")
	w.Hold("w")
	w.Wait("Carrying")
	w.Hold("space")
	w.Wait("Finding your place")
	w.Release("space")
	w.Release("w")
	w.Wait("You are back where you were. No play was lost.")
	struck := waitReadout(w, "airborne")
	w.Click("Continue")
	waitReadout(w, "grounded")
	w.Key("F6")
	digest := shownDigest(w)
	last := waitReadout(w, "grounded")

	drillPath := filepath.Join(filepath.Dir(path), "jump.drill.json")
	w.Menu("QA", "Save the play as a drill…")
	w.GivePath(drillPath)
	waitFile(w, drillPath)
	plan, problems := drill.Load(drillPath)
	if plan == nil || len(plan.Drill.Faults) != 1 || *plan.Drill.Faults[0].Tick != struck || plan.Drill.Ticks != last || len(plan.Drill.Expect) != 1 {
		t.Fatalf("the drill of %d ticks with a stall at %d is %+v (%v)", last, struck, plan, problems)
	}
	plan.Drill.Faults = nil
	clean, err := drill.Run(t.Context(), plan, drill.Options{})
	if err != nil || !clean.Passed || !strings.HasPrefix(clean.Final.Digest, digest) {
		t.Fatalf("the panel ended in %s, and a clean run in %v (%v)", digest, clean, err)
	}

	line := w.Find("Timeline")
	middle := windowtest.Centre(line).Y
	w.Drag(image.Pt(line.Max.X-8, middle), image.Pt(line.Min.X+1, middle))
	waitReadout(w, "Tick 0 ")
	w.WaitGone("Carrying")
	w.Key("F7")
	waitReadout(w, "Tick 1 ")
	w.Key("F8")
	w.Wait("The replay ended in the same state.")
	w.Menu("QA", "Save the play as a capsule…")
	capsule := filepath.Join(filepath.Dir(path), "jump.capsule")
	w.GivePath(capsule)
	waitFile(w, capsule)
	replayed, err := drill.Replay(t.Context(), capsule, drill.Options{NoGraphics: true})
	if err != nil || !replayed.Identical || len(replayed.Result.Faults) != 1 || !strings.HasPrefix(replayed.Result.Final.Digest, digest) {
		t.Errorf("the capsule saved after the replay gives %v (%v)", replayed, err)
	}
}

func TestAFailedPlayWaitsForTryAgainAndItsCapsuleOpensThere(t *testing.T) {
	path := copyOfLane(t)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Key("F9")
	w.Click("Settings")
	w.Fill("Attempts", "0")
	w.Choose("Fault", "kill")
	w.Choose("When", "at tick")
	w.Fill("When", "", "12")
	w.Click("Arm")
	w.Key("F5")
	w.Wait("Play cannot go on by itself")

	report, capsule := filepath.Join(filepath.Dir(path), "lane.playtest.json"), filepath.Join(filepath.Dir(path), "lane.capsule")
	w.Click("Export report…")
	w.GivePath(report)
	waitFile(w, report)
	if text := fileText(t, report); !strings.Contains(text, `"status": "failed"`) {
		t.Errorf("the report is %s", text)
	}
	w.Menu("QA", "Save the play as a capsule…")
	w.GivePath(capsule)
	waitFile(w, capsule)
	drillPath := filepath.Join(filepath.Dir(path), "lane.drill.json")
	w.Menu("QA", "Save the play as a drill…")
	w.GivePath(drillPath)
	waitFile(w, drillPath)
	w.Menu("QA", "Run a drill…")
	w.GivePath(drillPath)
	w.Wait("The drill passed")
	w.Click("Close")
	// The notice about the missing renderer has a Try again too, so this one is found by its neighbour.
	w.ClickAt(windowtest.Centre(w.Controls("Export report…")[1]))
	w.Wait("Simulation running")
	w.Quit()

	w = windowtest.Start(t, windowtest.Options{World: capsule, NoRenderer: true})
	w.Wait("The capsule is paused at its tick")
	w.Click("Close")
	w.Wait("Simulation paused")
	waitReadout(w, "Tick 12 ")
	w.Click("Settings")
	w.Fill("Attempts", "none")
	w.Wait("The attempts setting is unchanged")
	waitField(w, "Attempts", 0, "2")
}
