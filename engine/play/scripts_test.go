package play_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func beside(r *enginetest.Rig, name string) string { return filepath.Join(filepath.Dir(r.Path), name) }

// withScript gives the crate a script that imports a step of 1 from another file.
func withScript(t *testing.T, script string) *enginetest.Rig {
	r := enginetest.Headless(t)
	r.Must(os.WriteFile(beside(r, "step.ts"), []byte("export const step = 1"), 0o600))
	r.Must(os.WriteFile(beside(r, "a.ts"), []byte(`import { step } from "./step"`+"\n"+script), 0o600))
	r.Must(r.Document.Apply(edit.New("Add a script", edit.Update("yard", "crate", func(o *world.Object) { o.Script = &world.Script{File: "a.ts"} }))))
	return r
}

func wantShared(t *testing.T, now *engine.State, want string) {
	t.Helper()
	if got := string(now.Play.State.Scripts.Shared); got != want {
		t.Errorf("at tick %s shared is %s, want %s: %+v", now.Play.State.Tick, got, want, now.Play.Console)
	}
}

func TestSavingAScriptInPlayIsAnEditAtItsTick(t *testing.T) {
	r := withScript(t, `export function update(api) { api.state.n = api.shared.n = (api.shared.n ?? 0) + step; if (api.tick % 10 === 0) api.log("at", api.tick) }`)
	r.Start(play.Options{})
	r.RunTo(10)
	r.Must(atomicfile.Write(beside(r, "step.ts"), []byte("export const step = 100")))
	r.Until("the edit", func(*engine.State) bool {
		recording, err := r.Play.Recording()
		return err == nil && slices.ContainsFunc(recording.Revisions, func(revision play.Revision) bool {
			return strings.HasSuffix(revision.Scripts.Texts()["step.ts"], "100")
		})
	})
	clean := r.RunTo(20)
	wantShared(t, clean, `{"n":1010}`)

	// The only checkpoint is that of tick 0, so this replays the old text, which no file holds any more.
	if recovered := r.Strike(fault.Kill); recovered.Play.Digest != clean.Play.Digest || len(recovered.Play.Console) != 2 {
		t.Errorf("the recovery gave %s, with the console %+v", recovered.Play.State.Scripts.Shared, recovered.Play.Console)
	}
	r.Play.Watch("crate")
	r.Until("the live state", func(s *engine.State) bool { return string(s.Play.State.Objects["crate"].State) == `{"n":1010}` })

	r.Must(r.Play.Rewind(15))
	if rewound := r.Rest(); len(rewound.Play.Console) != 1 || rewound.Play.Console[0].Text != "at 10" {
		t.Errorf("after a rewind the console is %+v", rewound.Play.Console)
	}
	r.Must(r.Play.ReplayInput())
	r.Until("the replay", func(s *engine.State) bool { return s.Play.Phase == play.Running || s.Play.AtRest })
	wantShared(t, r.RunTo(20), `{"n":2000}`)
}

func TestStorageOutlastsAPlayAndAReplayStartsFromWhatItsRunDid(t *testing.T) {
	r := withScript(t, `export function onSpawn(api) { api.store("plays", api.shared.plays = (api.load("plays") ?? 0) + step) }`)
	r.Must(r.Document.Save())
	r.Start(play.Options{})
	wantShared(t, r.RunTo(3), `{"plays":1}`)
	r.Start(play.Options{})
	wantShared(t, r.RunTo(3), `{"plays":2}`)
	r.Must(r.Play.ReplayInput())
	r.Until("the replay", func(s *engine.State) bool { return s.Play.Phase == play.Running || s.Play.AtRest })
	wantShared(t, r.RunTo(3), `{"plays":2}`)
	r.Close()

	again := enginetest.Headless(t)
	again.Must(again.Document.OpenReadOnly(again.Ctx, r.Path))
	again.Start(play.Options{})
	wantShared(t, again.RunTo(3), `{"plays":3}`)
}

func TestStorageThatCannotBeWrittenIsGivenUpWithANotice(t *testing.T) {
	r := withScript(t, `export function onSpawn(api) { api.store("n", step) }`)
	r.Start(play.Options{})
	r.Must(os.MkdirAll(filepath.Join(play.StoragePath(r.Path), "in the way"), 0o700))
	r.RunTo(1)
	r.Elapse("the notice", enginetest.Noticed("Cannot save what the world's scripts stored"))
}

func TestDamagedStorageIsNotOverwritten(t *testing.T) {
	r := withScript(t, `export function onSpawn(api) { api.store("n", step) }`)
	path := play.StoragePath(r.Path)
	r.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	r.Must(os.WriteFile(path, []byte("{damaged"), 0o600))
	r.Start(play.Options{})
	r.RunTo(1)
	r.Until("the notice", enginetest.Noticed("Cannot read what the world's scripts stored"))
	if r.Close(); !strings.HasPrefix(string(r.Read(path)), "{damaged") {
		t.Error("the file was replaced")
	}
}

func TestSaveAsTakesScriptsAndTheirImportsAlong(t *testing.T) {
	r := withScript(t, `export function update(api) { api.shared.n = (api.shared.n ?? 0) + step }`)
	r.Start(play.Options{})
	r.RunTo(2)
	moved := filepath.Join(t.TempDir(), "moved.world.json")
	r.Must(r.Document.SaveAs(moved))
	r.Must(os.Remove(beside(r, "step.ts")))
	wantShared(t, r.RunTo(4), `{"n":4}`)
	r.Start(play.Options{})
	wantShared(t, r.RunTo(1), `{"n":1}`)
}
