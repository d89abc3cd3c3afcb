// Package editor is Atelier's desktop application: the world editor, and the player that runs a world without it.
package editor

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/documents"
	"github.com/atelier/atelier/editor/internal/qa"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
)

// Options say what the editor opens.
type Options struct {
	// World is the path of a world file or a capsule. Empty opens an unsaved copy of the sample world.
	World string
}

// Run shows the editor until its window closes or ctx ends. It must be called from the main goroutine, once.
// The executable must answer "worker simulation" and "worker renderer" as the atelier command does.
func Run(ctx context.Context, options Options) error {
	a, err := newApp()
	if err != nil {
		return err
	}
	first, started := options.World, documents.OfferRecovery
	if qa.IsCapsule(first) {
		first, started = "", func(s *session.Session) { s.OpenFile(options.World) }
	}
	e := engine.New(engine.Options{})
	if err := documents.OpenFirst(ctx, e.Document, first); err != nil {
		e.Close()
		return err
	}
	window := a.NewWindow("Atelier")
	s := session.New(e, window)
	mountAll(s)
	window.SetMaster()
	window.Resize(fitScreen(a, fyne.NewSize(1440, 900)))
	window.CenterOnScreen()
	a.Lifecycle().SetOnStarted(func() { started(s) })
	defer context.AfterFunc(ctx, func() { fyne.Do(a.Quit) })()
	window.ShowAndRun()
	s.Close()
	closeEngine(ctx, e)
	return nil
}

// closeEngine keeps unsaved work for the next start if a signal ended this one, as nobody was asked about it.
func closeEngine(ctx context.Context, e *engine.Engine) {
	if ctx.Err() != nil {
		e.Abandon()
	} else {
		e.Close()
	}
}
