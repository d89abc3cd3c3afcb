package editor_test

import (
	"image"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/windowtest"
)

func checkFits(t *testing.T, w *windowtest.Window, what string) {
	t.Helper()
	if cut := w.OffScreen(); len(cut) > 0 {
		t.Errorf("%s: controls are cut off: %v", what, cut)
	}
	if cut := w.Shortened(); len(cut) > 0 {
		t.Errorf("%s: labels are cut short: %q", what, cut)
	}
}

func TestTheLayoutHoldsInTheSmallestWindow(t *testing.T) {
	keep, _ := assets.Template("keep")
	w := windowtest.Start(t, windowtest.Options{World: windowtest.WriteWorld(t, string(keep)), NoRenderer: true})
	for _, panel := range []string{"Assets", "Recipes", "Scripts", "Console", "Problems", "History", "QA", "Room"} {
		w.Click(panel)
		checkFits(t, w, panel)
	}
	w.Command("Moving platform")
	w.Click("Add a behaviour")
	w.Click("Story variant")
	w.Click("Looks different")
	checkFits(t, w, "inspector")
	for _, dialog := range []struct{ command, shows string }{
		{"New…", "Create"}, {"Open…", "Parent folder"}, {"Budget…", "Skin matrices"}, {"Shortcuts", "Outliner"}, {"About Atelier", "Close"},
	} {
		w.Command(dialog.command)
		w.Wait(dialog.shows)
		checkFits(t, w, dialog.command)
		w.Key("Escape")
	}
}

func TestTheLayoutHoldsAt4K(t *testing.T) {
	path := windowtest.WriteWorld(t, pillarYard)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true, Size: image.Pt(3840, 2160), Scale: 2})
	w.Click("Lock West")
	checkFits(t, w, "4K")
	expect(t, "whether the mark was hit where it is drawn", w.SaveWorld(path).StartPlace().Objects.Get("west").Locked, true)
}
