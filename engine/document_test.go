package engine_test

import (
	"bytes"
	"errors"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

func TestAPreviewIsShownButNeverSaved(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Preview(enginetest.Move("crate", world.Vec3{5, 0.5, 0})))
	r.Must(r.Document.Save())
	if now := r.State(); enginetest.ShownAt(now, "crate")[0] != 5 || now.Document.Dirty || !bytes.Equal(r.Read(r.Path), r.Read(enginetest.YardFile)) {
		t.Errorf("the crate is shown at %v, dirty is %t, or the file changed", enginetest.ShownAt(now, "crate"), now.Document.Dirty)
	}
	if r.Document.EndPreview(); enginetest.ShownAt(r.State(), "crate")[0] != 2 || len(r.State().Document.Undo) != 0 {
		t.Errorf("the preview left %+v", r.State().Document)
	}
}

func TestARefusedEditKeepsTheOldRevision(t *testing.T) {
	r := enginetest.Headless(t)
	before := r.State()
	err := r.Document.Apply(edit.New("Half good", enginetest.Move("crate", world.Vec3{5, 0.5, 0}).Ops[0], edit.DeleteRecipe("yard", "paint")))
	if now := r.State(); err == nil || now.Document.World != before.Document.World || now.Scene != before.Scene {
		t.Errorf("got %v, and the document is %+v", err, now.Document)
	}
}

func TestUndoSurvivesSavingAndReopening(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Apply(enginetest.Move("crate", world.Vec3{5, 0.5, 0})))
	r.Must(r.Document.Save())
	r.Must(r.Document.Create(world.New("Another"), nil))
	if err := r.Document.Save(); !errors.Is(err, document.ErrNoPath) {
		t.Errorf("saving a new world gave %v", err)
	}
	r.Must(r.Document.Open(r.Ctx, r.Path))
	r.Must(r.Document.Undo())
	r.Must(r.Document.Save())
	if !bytes.Equal(r.Read(r.Path), r.Read(enginetest.YardFile)) || !slices.Equal(r.State().Document.Redo, []string{"Move crate"}) {
		t.Errorf("the file is not as it was, or redo is %v", r.State().Document.Redo)
	}
}

func TestAWorldThatCannotBeOpenedLeavesTheOpenOne(t *testing.T) {
	r := enginetest.Headless(t)
	broken := filepath.Join(t.TempDir(), "broken.world.json")
	r.Must(os.WriteFile(broken, []byte(`{"format": 1, "places": [`), 0o600))
	if err := r.Document.Open(r.Ctx, broken); err == nil || r.State().Document.Path != r.Path || r.State().Document.Loading != nil {
		t.Errorf("got %v, and the document is %+v", err, r.State().Document)
	}
}

// rewrite changes the world's file as another program would.
func rewrite(r *enginetest.Rig, old, next string) {
	r.T.Helper()
	r.Must(atomicfile.Write(r.Path, bytes.Replace(r.Read(enginetest.YardFile), []byte(old), []byte(next), 1)))
}

func TestAnOutsideEditReloadsIntoPlayAsOneStep(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	airborne := r.RunTo(enginetest.MidJump).Play.State.Traveler
	rewrite(r, "[8, 1, 8]", "[9, 1, 8]")
	now := r.Until("the reload", func(s *engine.State) bool { return enginetest.ShownAt(s, "pillar")[0] == 9 })
	if len(now.Document.Undo) != 1 || now.Document.Dirty || now.Play.State.Traveler != airborne {
		t.Errorf("the document is %+v and the traveler %+v", now.Document, now.Play.State.Traveler)
	}
	rewrite(r, `"objects"`, `"obje`)
	if after := r.Until("the refusal", enginetest.Noticed("not a valid world")); after.Document.World != now.Document.World {
		t.Error("a half-written file changed the world")
	}
}

func TestAnOutsideEditOfADirtyWorldWaitsForADecision(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Apply(enginetest.Move("crate", world.Vec3{5, 0.5, 0})))
	conflict := func(s *engine.State) bool { return s.Document.Conflict }
	rewrite(r, "[8, 1, 8]", "[9, 1, 8]")
	r.Until("the conflict", conflict)
	if err := r.Document.Save(); !errors.Is(err, store.ErrChangedOnDisk) {
		t.Fatalf("saving gave %v", err)
	}
	if r.Must(r.Document.Reload()); enginetest.ShownAt(r.State(), "pillar")[0] != 9 || enginetest.ShownAt(r.State(), "crate")[0] != 2 {
		t.Error("Reload did not show the file")
	}
	r.Must(r.Document.Undo())
	rewrite(r, "[8, 1, 8]", "[7, 1, 8]")
	r.Until("the second conflict", conflict)
	r.Document.KeepMine()
	if r.Must(r.Document.Save()); !bytes.Contains(r.Read(r.Path), []byte("[5, 0.5, 0]")) {
		t.Error("Keep mine did not let the edit be saved")
	}
}

func TestAMissingAssetIsOneProblemUntilItsFileComes(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Apply(r.Repaint(enginetest.Labelled)))
	if problems := r.State().Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, "label.png") {
		t.Fatalf("the problems are %v", problems)
	}
	r.Must(r.Document.Save())
	r.Start(play.Options{})
	r.WriteLabel(color.RGBA{G: 255, A: 255})
	green := enginetest.LabelHash(r.Until("the image", func(s *engine.State) bool { return len(s.Problems) == 0 && enginetest.LabelHash(s) != "" }))
	r.WriteLabel(color.RGBA{B: 255, A: 255})
	r.Until("the changed image", func(s *engine.State) bool { return enginetest.LabelHash(s) != green && enginetest.LabelHash(s) != "" })
}

func TestAWorldOpenedToBePlayedRetriesAFailedAsset(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Apply(r.Repaint(enginetest.Labelled)))
	r.Must(r.Document.Save())
	r.Must(r.Document.OpenReadOnly(r.Ctx, r.Path))
	for _, delay := range []time.Duration{2 * time.Second, 8 * time.Second, time.Minute} {
		r.Clock.Advance(delay)
		// The next attempt is the only timer.
		r.Must(r.Clock.BlockUntilContext(r.Ctx, 1))
	}
	if problems := r.State().Problems; len(problems) != 1 {
		t.Fatalf("the problems are %v", problems)
	}
	r.WriteLabel(color.RGBA{G: 255, A: 255})
	r.Start(play.Options{})
	r.Elapse("the image", func(s *engine.State) bool { return len(s.Problems) == 0 && enginetest.LabelHash(s) != "" })
}

func TestAWorldOpenedAgainIsNotTakenForAnotherEditors(t *testing.T) {
	r := enginetest.Headless(t)
	for range 5 {
		if r.Must(r.Document.Open(r.Ctx, r.Path)); r.State().Document.OpenElsewhere {
			t.Fatal("the editor warns about itself")
		}
	}
	path := filepath.Join(t.TempDir(), "taken.world.json")
	r.Must(r.Document.SaveCopy(path))
	other, _, err := r.Document.Store().Open(path)
	r.Must(err)
	defer other.Close()
	r.Must(r.Document.Open(r.Ctx, path))
	r.Until("the warning about a real second editor", func(s *engine.State) bool { return s.Document.OpenElsewhere })
}

func TestAbandonedWorkIsOfferedToTheNextEngine(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Apply(enginetest.Move("crate", world.Vec3{5, 0.5, 0})))
	r.Document.SetDraft([]byte(`{"half": "wired"}`))
	r.Abandon()
	if err := r.Document.Undo(); !errors.Is(err, loop.ErrClosed) {
		t.Errorf("a closed engine answered %v", err)
	}
	next := engine.New(engine.Options{Store: r.Document.Store(), NoGraphics: true})
	defer next.Close()
	work := next.Document.Store().Recoveries()
	if len(work) != 1 {
		t.Fatalf("%d pieces of work are offered", len(work))
	}
	if r.Must(next.Document.Recover(r.Ctx, work[0])); enginetest.ShownAt(next.State(), "crate")[0] != 5 || !bytes.Contains(next.Document.Draft(), []byte("wired")) {
		t.Errorf("the crate is at %v and the draft is %q", enginetest.ShownAt(next.State(), "crate"), next.Document.Draft())
	}
}
