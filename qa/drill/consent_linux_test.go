package drill

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world/edit"
)

func asking(now *engine.State) bool { return now.Play.Unconfined != nil }

func TestUnconfinedACapsulesScriptsWaitForConsent(t *testing.T) {
	workertest.WithoutSeccomp(t, func() {
		own := playScripts(t, scriptedWorld(t, map[string]string{"bad": counting}), recovery.DefaultPolicy())
		expectParked(t, own.playTo(5))
		capsule := filepath.Join(t.TempDir(), "scripted"+CapsuleExtension)
		must(t, SaveCapsule(patient(t), own.recording(), capsule))

		if _, err := Replay(patient(t), capsule, headless); err == nil || !strings.Contains(err.Error(), "cannot confine") {
			t.Errorf("replay gave %v", err)
		}
		replayed, err := Replay(patient(t), capsule, Options{AllowUnconfined: true})
		if must(t, err); !replayed.Identical {
			t.Error(replayed)
		}
		_, err = Replay(patient(t), pinnedCapsule, headless)
		must(t, err)

		e, opened := editing{Engine: editorOn(t), t: t}, make(chan error)
		for range 2 {
			go func() {
				_, err := OpenCapsule(patient(t), e.Engine, capsule)
				opened <- err
			}()
			e.until(asking)
			e.Play.Stop()
			if err := <-opened; err == nil {
				t.Error("the capsule played without consent")
			}
			must(t, e.Play.Start(play.Options{Paused: true}))
			if now := e.until(asking).Play; now.PID != 0 {
				t.Errorf("before consent, the play is %+v", now)
			}
			e.Play.AllowScripts()
			expectParked(t, e.playTo(5))
		}
	})
}

// emptyRoom lets a simulation join at once.
type emptyRoom struct{}

func (emptyRoom) Join(port *play.RoomPort) { port.Ready() }
func (emptyRoom) Observe(simproto.Reply)   {}
func (emptyRoom) Leave()                   {}

func TestUnconfinedARoomPlaysOnWithoutTheEditThatBringsAScript(t *testing.T) {
	workertest.WithoutSeccomp(t, func() {
		path := scriptedWorld(t, map[string]string{"bad": counting})
		e := editing{Engine: editorOn(t), t: t}
		must(t, e.Document.Open(patient(t), path))
		scripted, plain := e.State().Document.World, planOf(t, `"ticks": 0`).worlds[0]
		must(t, e.Document.Apply(edit.New("", edit.Replace(plain))))
		e.Play.SetRoom(emptyRoom{})
		must(t, e.Play.Start(play.Options{}))
		e.until(func(now *engine.State) bool { return now.Play.Phase == play.Running })

		must(t, e.Document.Apply(edit.New("", edit.Replace(scripted))))
		later := e.until(asking).Play.State.Tick + 10
		if now := e.until(func(now *engine.State) bool { return now.Play.State.Tick > later }).Play; now.State.Place != "yard" {
			t.Errorf("before consent, the play is at %+v", now.State)
		}
		e.Play.AllowScripts()
		e.until(func(now *engine.State) bool { return !asking(now) && len(now.Play.State.Scripts.Shared) > 0 })
	})
}
