package engine

import (
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world"
)

// State is everything that can be seen of the engine at one moment. It never changes.
type State struct {
	Document document.State
	// Place is the ID of the place being edited.
	Place string
	// Effective is that place as it is shown, after expansion. It may be nil.
	Effective *world.Place
	// Scene is what the viewport shows, whether editing or playing.
	Scene   *presentation.Scene
	Library *loader.Library
	// Problems lists warnings about the file, missing assets, and what the renderer cannot draw.
	Problems diag.Problems
	Graphics graphics.State
	Play     play.State
	QA       QA
	// Notices holds the latest messages for the user, oldest first.
	Notices []shared.Notice
}

// ShownPlace returns the place being edited, with any preview, or nil when no world is open.
func (s *State) ShownPlace() *world.Place {
	if s.Document.Shown == nil {
		return nil
	}
	return s.Document.Shown.Place(s.Place)
}

// EffectiveWorld expands the whole document, with the products at hand.
func (s *State) EffectiveWorld() *world.World {
	return expand.New().Using(s.Library.Products()).World(s.Document.World).World
}

// QA is what testers set and watch.
type QA struct {
	Policy recovery.Policy
	// Armed lists the faults that have yet to strike, and Fired those of this run that have, each with its tick.
	Armed, Fired []fault.Fault
	Timeline     []shared.Event
	// FirstTick and LastTick bound where Rewind can go.
	FirstTick, LastTick uint64
	// Ghost is the path of the run whose input is being replayed.
	Ghost []world.Vec3
}
