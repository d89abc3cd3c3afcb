// Package editor is Atelier's desktop application: the world editor, and the player that runs a world without it.
package editor

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/content/pack"
	"github.com/atelier/atelier/editor/internal/documents"
	"github.com/atelier/atelier/editor/internal/packing"
	"github.com/atelier/atelier/editor/internal/qa"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/presentation"
)

// Options say what the editor opens.
type Options struct {
	// World is the path of a world file or a capsule. Empty opens an unsaved copy of the sample world.
	World string
	// Quality, unless it is nil, replaces the preset that was chosen in the menu.
	Quality *presentation.Preset
	// Runtime, unless it is nil, is what File → Export the game… packs with a world.
	Runtime *pack.Runtime
}

// Run shows the editor until its window closes or ctx ends. It must be called from the main goroutine, once.
// The executable must answer "worker KIND" as the atelier command does.
func Run(ctx context.Context, options Options) error {
	a, err := newApp()
	if err != nil {
		return err
	}
	first, started := options.World, documents.OfferRecovery
	if qa.IsCapsule(first) {
		first, started = "", func(s *session.Session) { s.OpenFile(options.World) }
	}
	e := engine.New(engine.Options{Audible: true})
	if err := documents.OpenFirst(ctx, e.Document, first); err != nil {
		e.Close()
		return err
	}
	applyQuality(e, options.Quality)
	window := a.NewWindow("Atelier")
	s := session.New(e, window)
	if options.Runtime != nil {
		packing.Register(s, *options.Runtime)
	}
	mountAll(s)
	window.SetMaster()
	window.Resize(fitScreen(a, rememberedSize(a.Preferences())))
	window.CenterOnScreen()
	a.Lifecycle().SetOnStarted(func() { started(s) })
	defer context.AfterFunc(ctx, func() { fyne.Do(a.Quit) })()
	window.ShowAndRun()
	rememberSize(a.Preferences(), window.Canvas().Size())
	s.Close()
	closeEngine(ctx, e)
	return nil
}

const widthKey, heightKey = "window.width", "window.height"

func rememberedSize(preferences fyne.Preferences) fyne.Size {
	return fyne.NewSize(float32(preferences.FloatWithFallback(widthKey, 1440)), float32(preferences.FloatWithFallback(heightKey, 900)))
}

func rememberSize(preferences fyne.Preferences, size fyne.Size) {
	preferences.SetFloat(widthKey, float64(size.Width))
	preferences.SetFloat(heightKey, float64(size.Height))
}

// closeEngine keeps unsaved work for the next start if a signal ended this one, as nobody was asked about it.
func closeEngine(ctx context.Context, e *engine.Engine) {
	if ctx.Err() != nil {
		e.Abandon()
	} else {
		e.Close()
	}
}
