package editor_test

import (
	"image"
	"slices"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

func walkUntil(w *windowtest.Window, prompt string) {
	w.Hold("w")
	w.Wait(prompt)
	w.Release("w")
}

func TestThePlayerTellsTheStoryAndResumesTheJourney(t *testing.T) {
	path := copyOfLane(t)
	options := windowtest.Options{Args: []string{"play"}, World: path, Home: t.TempDir(), Size: image.Pt(640, 400)}
	w := windowtest.Start(t, options)
	w.Until("play to begin", func() bool {
		texts := w.Texts()
		begun := !slices.Contains(texts, "Starting…")
		if begun && slices.Contains(texts, "Loading the world…") {
			t.Fatal("play has begun before the first picture")
		}
		return begun
	})
	walkUntil(w, "Open Gate")
	w.Wait("Brass key")
	w.Key("e")
	walkUntil(w, "Talk to Keeper")
	w.Key("e")
	w.Wait("Halt.")
	w.Key("e")
	w.Wait("Very well.")
	w.Key("Escape")
	w.ClickToExit("Quit")

	w = windowtest.Start(t, options)
	w.Wait("Brass key")
	w.Wait("Talk to Keeper")
	w.Key("Escape")
	w.Click("New journey…")
	w.Click("Begin")
	w.WaitGone("Paused")
	w.WaitGone("Starting…")
	walkUntil(w, "Open Gate")
	w.Quit()
	expect(t, "the world's file", fileText(t, path), fileText(t, "testdata/lane.world.json"))
}
