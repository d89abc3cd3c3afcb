package toast

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

func TestAnOfferReplacesTheOneThatItUpdates(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(theme.Dark())
	s := New()
	s.Anchor = func() fyne.CanvasObject { return nil }
	s.Notify("Saved")
	s.Offer("No room", "1 too many", "Extend", func() {})
	s.Offer("No room", "2 too many", "Extend", func() {})
	texts := widgettest.Texts(s.Layer)
	if slices.Contains(texts, "1 too many") || !slices.Contains(texts, "2 too many") || !slices.Contains(texts, "Saved") {
		t.Errorf("got %q", texts)
	}
}
