// Package hud is what lies over the picture during Play: the story's prompts, dialogue and inventory, and the cards
// for a pause, a recovery and a failure.
package hud

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
)

// Audience is who is playing.
type Audience uint8

// The audiences.
const (
	// Creator plays inside the editor, where a pause leaves the picture clear to be studied.
	Creator Audience = iota
	// Player has only this window, so a pause opens a menu.
	Player
	// PackedPlayer has a title screen too, and is left a capsule when play cannot go on.
	PackedPlayer
)

// Mount adds the overlays and the commands that they offer. A player's run that is paused already counts as starting,
// and continues once the first picture shows.
func Mount(s *session.Session, audience Audience) {
	at, opened := &stage{waiting: audience == Player, titled: audience == PackedPlayer}, false
	story, cards := newStory(s, audience), newCards(s, audience, at)
	registerPause(s, cards)
	if audience != Creator {
		registerPlayer(s, at)
		s.UpdatePlayInput(func(in *session.PlayInput) { in.AutoCapture = true })
	} else {
		registerCreator(s)
	}
	s.OnChange(func(change session.Change) {
		run := s.State().Play
		opened = opened || change.Opened // Loading begins when the window is filled.
		if at.waiting = at.waiting && (run.Phase == play.Paused || run.Phase == play.Starting); at.waiting && run.Phase == play.Paused {
			run.Phase = play.Starting
			if opened && s.State().Graphics.Status == graphics.Ready && !s.Loading() {
				s.Play.Continue()
			}
		}
		if audience == PackedPlayer && run.Phase == play.Failed && change.Before.Play.Phase != play.Failed && !change.Opened {
			cards.leaveCapsule()
		}
		if cards.show(run); at.titled {
			run = play.State{}
		}
		story.show(run, s.PlayInput())
	})
}

// slot is one spot over the picture. It is rebuilt only when what it says changes, not on each tick.
type slot struct {
	layer *fyne.Container
	key   string
}

func newSlot(s *session.Session, at anchor) *slot {
	layer := container.New(at)
	s.AddOverlay(layer)
	if at.down > 0.5 {
		s.KeepClear(func() float32 {
			if len(layer.Objects) == 0 {
				return 0
			}
			return layer.Size().Height - at.cornerOf(layer.Objects[0].MinSize(), layer.Size()).Y
		})
	}
	return &slot{layer: layer}
}

// show builds the content that a key stands for. The empty key stands for nothing.
func (s *slot) show(key string, build func() fyne.CanvasObject) {
	if key == s.key {
		return
	}
	s.key, s.layer.Objects = key, nil
	if key != "" {
		s.layer.Objects = []fyne.CanvasObject{build()}
	}
	widgets.Arrange(s.layer)
}

// anchor is a layout that puts an object at a share of the spare width and height. It asks for no room itself.
type anchor struct{ across, down float32 }

func (a anchor) Layout(objects []fyne.CanvasObject, room fyne.Size) {
	for _, o := range objects {
		o.Move(a.cornerOf(o.MinSize(), room))
		o.Resize(o.MinSize())
	}
}

func (a anchor) cornerOf(size, room fyne.Size) fyne.Position {
	const margin = 14
	x := margin + (room.Width-size.Width-2*margin)*a.across
	y := margin + (room.Height-size.Height-2*margin)*a.down
	return fyne.NewPos(float32(int(x)), float32(int(y)))
}

func (anchor) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }
