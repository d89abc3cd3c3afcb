package sound_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/engine/sound"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/qa/workertest"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	m.Run()
}

func TestAMissingDeviceIsOneNoticeAndOneThatComesLaterIsUsed(t *testing.T) {
	heard := filepath.Join(t.TempDir(), "heard")
	t.Setenv(workertest.SoundFile, heard)
	clock, notices := clockwork.NewFakeClock(), make(chan string, 16)
	player := sound.NewPlayer(clock, func(text string) { notices <- text })
	defer player.Close()
	chime := state.Voice{Source: "chime", Volume: 1, Pitch: 1}
	player.Play("", state.Soundscape{Shots: []state.Voice{chime}})
	if notice := <-notices; !strings.Contains(notice, "without sound") {
		t.Errorf("the notice is %q", notice)
	}
	player.Play("", state.Soundscape{Shots: []state.Voice{chime}})

	if err := os.WriteFile(heard, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	clock.Advance(time.Minute)
	player.Play("", state.Soundscape{Shots: []state.Voice{chime, {Source: "absent.ogg"}}})
	if notice := <-notices; !strings.Contains(notice, "absent.ogg") {
		t.Errorf("the next notice is %q", notice)
	}
	wav, err := sound.Render(t.Context(), "", []state.Soundscape{{Shots: []state.Voice{chime}}})
	if err != nil || strings.Trim(string(wav[44:]), "\x00") == "" {
		t.Fatalf("the rendering is silent (%v)", err)
	}
	var played []byte
	for ; len(played) < len(wav)-44; played, _ = os.ReadFile(heard) {
		time.Sleep(time.Millisecond)
	}
	if string(played) != string(wav[44:]) {
		t.Error("the device was given other samples than a rendering has")
	}
}
