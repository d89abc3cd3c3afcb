package engine

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
	"github.com/atelier/atelier/world/surface"
)

func TestAPreviewIsShownButNeverSaved(t *testing.T) {
	r := headless(t)
	r.must(r.Preview(move("crate", world.Vec3{5, 0.5, 0})))
	r.must(r.Save())
	if now := r.State(); shownAt(now, "crate")[0] != 5 || now.Document.Dirty || !bytes.Equal(r.read(r.path), r.read(yardFile)) {
		t.Errorf("the crate is shown at %v, dirty is %t, or the file changed", shownAt(now, "crate"), now.Document.Dirty)
	}
	if r.EndPreview(); shownAt(r.State(), "crate")[0] != 2 || len(r.State().Document.Undo) != 0 {
		t.Errorf("the preview left %+v", r.State().Document)
	}
}

func TestARefusedEditKeepsTheOldRevision(t *testing.T) {
	r := headless(t)
	before := r.State()
	err := r.Apply(edit.New("Half good", move("crate", world.Vec3{5, 0.5, 0}).Ops[0], edit.DeleteRecipe("yard", "paint")))
	if now := r.State(); err == nil || now.Document.World != before.Document.World || now.Scene != before.Scene {
		t.Errorf("got %v, and the document is %+v", err, now.Document)
	}
}

func TestUndoSurvivesSavingAndReopening(t *testing.T) {
	r := headless(t)
	r.must(r.Apply(move("crate", world.Vec3{5, 0.5, 0})))
	r.must(r.Save())
	r.must(r.Create(world.New("Another"), nil))
	if err := r.Save(); !errors.Is(err, ErrNoPath) {
		t.Errorf("saving a new world gave %v", err)
	}
	r.must(r.Open(r.ctx, r.path))
	r.must(r.Undo())
	r.must(r.Save())
	if !bytes.Equal(r.read(r.path), r.read(yardFile)) || !slices.Equal(r.State().Document.Redo, []string{"Move crate"}) {
		t.Errorf("the file is not as it was, or redo is %v", r.State().Document.Redo)
	}
}

func TestAWorldThatCannotBeOpenedLeavesTheOpenOne(t *testing.T) {
	r := headless(t)
	broken := filepath.Join(t.TempDir(), "broken.world.json")
	r.must(os.WriteFile(broken, []byte(`{"format": 1, "places": [`), 0o600))
	if err := r.Open(r.ctx, broken); err == nil || r.State().Document.Path != r.path || r.State().Document.Loading != nil {
		t.Errorf("got %v, and the document is %+v", err, r.State().Document)
	}
}

// rewrite changes the world's file as another program would.
func (r *rig) rewrite(old, next string) {
	r.t.Helper()
	r.must(atomicfile.Write(r.path, bytes.Replace(r.read(yardFile), []byte(old), []byte(next), 1)))
}

func TestAnOutsideEditReloadsIntoPlayAsOneStep(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	airborne := r.runTo(midJump).Play.State.Traveler
	r.rewrite("[8, 1, 8]", "[9, 1, 8]")
	now := r.await("the reload", func(s *State) bool { return shownAt(s, "pillar")[0] == 9 })
	if len(now.Document.Undo) != 1 || now.Document.Dirty || now.Play.State.Traveler != airborne {
		t.Errorf("the document is %+v and the traveler %+v", now.Document, now.Play.State.Traveler)
	}
	r.rewrite(`"objects"`, `"obje`)
	if after := r.await("the refusal", noticed("not a valid world")); after.Document.World != now.Document.World {
		t.Error("a half-written file changed the world")
	}
}

func TestAnOutsideEditOfADirtyWorldWaitsForADecision(t *testing.T) {
	r := headless(t)
	r.must(r.Apply(move("crate", world.Vec3{5, 0.5, 0})))
	conflict := func(s *State) bool { return s.Document.Conflict }
	r.rewrite("[8, 1, 8]", "[9, 1, 8]")
	r.await("the conflict", conflict)
	if err := r.Save(); !errors.Is(err, store.ErrChangedOnDisk) {
		t.Fatalf("saving gave %v", err)
	}
	if r.must(r.Reload()); shownAt(r.State(), "pillar")[0] != 9 || shownAt(r.State(), "crate")[0] != 2 {
		t.Error("Reload did not show the file")
	}
	r.must(r.Undo())
	r.rewrite("[8, 1, 8]", "[7, 1, 8]")
	r.await("the second conflict", conflict)
	r.KeepMine()
	if r.must(r.Save()); !bytes.Contains(r.read(r.path), []byte("[5, 0.5, 0]")) {
		t.Error("Keep mine did not let the edit be saved")
	}
}

const labelled = `{"format": 2, "nodes": [
	{"id": "uv", "op": "input", "source": "uv"}, {"id": "label", "op": "image", "a": "uv", "path": "label.png"},
	{"id": "rough", "op": "input", "source": "roughness"}, {"id": "metal", "op": "input", "source": "metalness"},
	{"id": "glow", "op": "input", "source": "emission"}],
	"outputs": {"color": "label", "roughness": "rough", "metalness": "metal", "emission": "glow"}}`

func (r *rig) repaint(source string) edit.Transaction {
	r.t.Helper()
	recipe, problems := surface.Parse("paint", []byte(source))
	r.must(problems.Err())
	return edit.New("Repaint", edit.SetRecipe("yard", "paint", recipe))
}

func (r *rig) writeLabel(fill color.RGBA) {
	r.t.Helper()
	label := image.NewRGBA(image.Rect(0, 0, 1, 1))
	label.SetRGBA(0, 0, fill)
	var encoded bytes.Buffer
	r.must(png.Encode(&encoded, label))
	r.must(atomicfile.Write(filepath.Join(filepath.Dir(r.path), "label.png"), encoded.Bytes()))
}

func labelHash(s *State) string { return s.Scene.Environment().Images["label.png"].Hash }

func TestAMissingAssetIsOneProblemUntilItsFileComes(t *testing.T) {
	r := headless(t)
	r.must(r.Apply(r.repaint(labelled)))
	if problems := r.State().Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, "label.png") {
		t.Fatalf("the problems are %v", problems)
	}
	r.must(r.Save())
	r.start(PlayOptions{})
	r.writeLabel(color.RGBA{G: 255, A: 255})
	green := labelHash(r.await("the image", func(s *State) bool { return len(s.Problems) == 0 && labelHash(s) != "" }))
	r.writeLabel(color.RGBA{B: 255, A: 255})
	r.await("the changed image", func(s *State) bool { return labelHash(s) != green && labelHash(s) != "" })
}

func TestAbandonedWorkIsOfferedToTheNextEngine(t *testing.T) {
	r := headless(t)
	r.must(r.Apply(move("crate", world.Vec3{5, 0.5, 0})))
	r.SetDraft([]byte(`{"half": "wired"}`))
	r.Abandon()
	if err := r.Undo(); !errors.Is(err, ErrClosed) {
		t.Errorf("a closed engine answered %v", err)
	}
	next := New(Options{Store: r.Store(), NoGraphics: true})
	defer next.Close()
	work := next.Store().Recoveries()
	if len(work) != 1 {
		t.Fatalf("%d pieces of work are offered", len(work))
	}
	if r.must(next.Recover(r.ctx, work[0])); shownAt(next.State(), "crate")[0] != 5 || !bytes.Contains(next.Draft(), []byte("wired")) {
		t.Errorf("the crate is at %v and the draft is %q", shownAt(next.State(), "crate"), next.Draft())
	}
}
