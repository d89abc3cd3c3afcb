// Package sessiontest gives a panel a real engine, with no renderer, in a window that is never shown.
package sessiontest

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/store"
)

// quietApp drops what other goroutines ask the UI thread to do, which Fyne's test driver would run on those goroutines.
type quietApp struct{ fyne.App }

type quietDriver struct{ fyne.Driver }

func (a quietApp) Driver() fyne.Driver { return quietDriver{a.App.Driver()} }

func (quietDriver) DoFromGoroutine(func(), bool) {}

// New returns a session on a world. It takes the engine's state only when it applies an edit, or is told to Sync.
func New(t testing.TB, w *world.World) *session.Session {
	t.Helper()
	app := test.NewApp()
	app.Settings().SetTheme(theme.Dark())
	fyne.SetCurrentApp(quietApp{app})
	e := engine.New(engine.Options{Store: store.New(t.TempDir()), NoGraphics: true})
	t.Cleanup(e.Close)
	if err := e.Document.Create(w, nil); err != nil {
		t.Fatal(err)
	}
	window := app.NewWindow("")
	window.Resize(fyne.NewSize(1024, 640))
	s := session.New(e, window)
	t.Cleanup(s.Close)
	return s
}
