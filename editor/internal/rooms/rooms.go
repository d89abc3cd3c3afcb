// Package rooms is shared play in a window: hosting and joining, the Room panel, and the chat over the picture.
package rooms

import (
	"context"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

// controller holds the room that a window is in, if any.
type controller struct {
	*session.Session
	// member is nil outside a room, and hosted is nil unless this window runs the room's relay.
	member *room.Member
	hosted *room.Hosted
	// serial is that of the document which is the room's.
	serial uint64
	// busy is set while a room is being entered or left, and publishing while a revision is on its way.
	busy, publishing bool

	// guestLabels belong to the last Invitations dialog.
	guestLabels map[protocol.Role]*widgets.Label

	status room.Status
	views  []func()
	queued atomic.Bool
}

// Mount adds rooms to the editor.
func Mount(s *session.Session) {
	v := newController(s)
	v.registerCommands()
	s.OnClose(func() { disconnect(v.member, v.hosted) })
	v.views = append(v.views, newPanel(v).show, v.showGuests)
	s.OnChange(func(change session.Change) {
		if v.member != nil && s.State().Document.Serial != v.serial {
			s.Notify("You have left the room, as another world is open")
			v.leave()
		} else if change.Opened || s.State().Document.World != change.Before.Document.World {
			v.refresh()
		}
	})
	v.refresh()
}

// MountPlayer adds the chat to a window that is in a room from the start.
func MountPlayer(s *session.Session, member *room.Member) {
	newController(s).enter(member, nil)
}

func newController(s *session.Session) *controller {
	v := &controller{Session: s, guestLabels: map[protocol.Role]*widgets.Label{}}
	s.Register(session.Command{
		ID: "room.chat", Title: "Say something…", Menu: session.RoomMenu, Group: "talk", Keys: "T", Icon: theme.Icon("dialogue"),
		Enabled: v.inRoom, Run: v.askForLine,
	})
	overlay := newOverlay(v)
	v.views = append(v.views, overlay.show)
	s.OnChange(func(change session.Change) {
		if change.Before.Play.Phase != s.State().Play.Phase {
			overlay.show()
		}
	})
	return v
}

func (v *controller) inRoom() bool  { return v.member != nil }
func (v *controller) editing() bool { return v.status.Editing }
func (v *controller) playing() bool { return v.State().Play.Phase.Active() }

func (v *controller) enter(member *room.Member, hosted *room.Hosted) {
	v.member, v.hosted, v.serial = member, hosted, v.Document.State().Serial
	v.status = member.Status()
	member.Watch(func() {
		if !v.queued.Swap(true) {
			fyne.Do(func() {
				v.queued.Store(false)
				v.refresh()
			})
		}
	})
}

// arrive is enter for the editor, where a traveler begins to play at once and a solo run moves into the room.
func (v *controller) arrive(member *room.Member, hosted *room.Hosted) {
	v.enter(member, hosted)
	if !v.editing() {
		v.Succeeded("Cannot play", v.Play.Start(play.Options{}))
	} else if v.playing() {
		v.Succeeded("Cannot play", v.Play.Start(play.Options{Place: v.State().Place}))
	}
	v.ShowPanel(panelID)
}

func disconnect(member *room.Member, hosted *room.Hosted) {
	if member != nil {
		member.Leave()
	}
	if hosted != nil {
		hosted.Close()
	}
}

func (v *controller) leave() {
	member, hosted := v.member, v.hosted
	v.member, v.hosted = nil, nil
	v.work("Leaving the room", func(context.Context, func(float64)) error {
		disconnect(member, hosted)
		return nil
	}, func(error) {})
}

// work enters or leaves a room in the background, with the commands for both switched off meanwhile.
func (v *controller) work(title string, do func(context.Context, func(float64)) error, done func(error)) {
	v.busy = true
	v.refresh()
	v.Background(title, do, func(err error) {
		v.busy = false
		done(err)
		v.refresh()
	})
}

func (v *controller) refresh() {
	before := v.status
	if v.status = (room.Status{}); v.member != nil {
		v.status = v.member.Status()
		v.announce(before, v.status)
	}
	for _, show := range v.views {
		show()
	}
	v.Refresh()
}

// announce notifies the user of changes that the panel may be hiding.
func (v *controller) announce(before, now room.Status) {
	if now.SyncErr != nil && (before.SyncErr == nil || before.SyncErr.Error() != now.SyncErr.Error()) && !v.publishing {
		v.explain("Out of step with the room", now.SyncErr)
	}
	// An interaction that finds the relay's disk full is resent, and refused again, every few seconds.
	repeated := before.Refusal != nil && now.Refusal != nil && *before.Refusal == *now.Refusal && now.Refusal.Code == protocol.NoSpace
	if now.Refusal != before.Refusal && now.Refusal != nil && !repeated {
		v.Refuse("The room refused", now.Refusal)
	}
	if now.Ended != nil && before.Ended == nil {
		v.Fail("You are no longer in the room", now.Ended)
	}
	if newest := now.State.Revision; now.Revision > before.Revision && now.Revision == newest.Number && newest.Author != now.Self.Name {
		v.Notify(newest.Author + " published a change")
	}
}
