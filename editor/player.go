package editor

import (
	"cmp"
	"context"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/content/pack"
	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/rooms"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sounds"
	"github.com/atelier/atelier/editor/internal/status"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

// PlayOptions say what the player runs.
type PlayOptions struct {
	// World is the path of a world file, which is never written.
	World string
	// Room is an invitation to a shared room, whose world is played; empty plays alone. World may then be
	// empty, or a copy whose assets need not be downloaded.
	Room string
	// Name is what the others in the room see; empty is the one last used.
	Name string
	// Quality, unless it is nil, replaces the preset that was chosen in the menu.
	Quality *presentation.Preset
	// Packed opens on a title screen, with save slots that do not depend on where the world's file is.
	Packed bool
	// Progress, which may be nil, is told how many bytes of the room's world have arrived.
	Progress func(done, total int64)
}

// Play runs a world without the editor, until its window closes or ctx ends. It has the same needs as Run,
// and a renderer too.
func Play(ctx context.Context, options PlayOptions) error {
	e := engine.New(engine.Options{Audible: true})
	defer e.Close()
	var invitation protocol.Invitation
	var err error
	if options.Room == "" {
		err = e.Document.OpenReadOnly(ctx, options.World)
	} else {
		invitation, err = protocol.ParseInvitation(options.Room)
	}
	if err != nil {
		return err
	}
	a, err := newApp()
	if err != nil {
		return err
	}
	applyQuality(e, options.Quality)
	if err := awaitRenderer(ctx, e); err != nil {
		return err
	}
	var member *room.Member
	if options.Room != "" {
		if member, err = joinAsPlayer(ctx, e, invitation, options); err != nil {
			return err
		}
		defer member.Leave()
	}
	// A room plays on whoever is loading. Alone, the run waits for the first picture.
	first, audience := play.Options{Journey: true, Paused: member == nil}, hud.Player
	if options.Packed {
		first, audience = hud.TitleRun, hud.PackedPlayer
		a.SetIcon(fyne.NewStaticResource(pack.Icon(e.State().Document.World, e.State().Library)))
	}
	if err := startPlaying(ctx, e, first); err != nil {
		return err
	}
	window := a.NewWindow(cmp.Or(e.State().Document.World.Name, "Atelier"))
	s := session.New(e, window)
	defer s.Close()
	mountViewport(s)
	status.MountGraphicsNotice(s)
	sounds.Mount(s)
	registerComfort(s)
	hud.Mount(s, audience)
	if member != nil {
		rooms.MountPlayer(s, member)
	}
	s.Show(s.ViewportArea())
	window.SetMaster()
	window.Resize(fitScreen(a, fyne.NewSize(1280, 720)))
	window.CenterOnScreen()
	defer context.AfterFunc(ctx, func() { fyne.Do(a.Quit) })()
	window.ShowAndRun()
	return nil
}

// awaitRenderer says what the machine lacks, if it cannot draw: unlike the editor, the player is then of no use.
func awaitRenderer(ctx context.Context, e *engine.Engine) error {
	now, err := e.Await(ctx, func(now *engine.State) bool { return now.Graphics.Status != graphics.Starting })
	if err == nil && now.Graphics.Status == graphics.Missing {
		return now.Graphics.Err
	}
	return err
}

// startPlaying says what the machine lacks, if it cannot simulate. Other failures are shown in the window.
func startPlaying(ctx context.Context, e *engine.Engine, options play.Options) error {
	if err := e.Play.Start(options); err != nil {
		return err
	}
	now, err := e.Await(ctx, func(now *engine.State) bool { return now.Play.Phase != play.Starting })
	if err == nil && now.Play.Missing() {
		return now.Play.Err
	}
	return err
}
