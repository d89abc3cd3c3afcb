package rooms

import (
	"context"
	"errors"
	"fmt"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

const (
	hostCommand    = "room.host"
	joinCommand    = "room.join"
	inviteCommand  = "room.invite"
	publishCommand = "room.publish"
	liveCommand    = "room.live"
	takeCommand    = "room.take"
	leaveCommand   = "room.leave"
)

func (v *controller) registerCommands() {
	free := func() bool { return !v.inRoom() && !v.busy }
	command := func(id, title, group, icon string, enabled func() bool, run func()) session.Command {
		return session.Command{ID: id, Title: title, Menu: session.RoomMenu, Group: group, Icon: theme.Icon(icon), Enabled: enabled, Run: run}
	}
	publish := command(publishCommand, "Publish to the room", "share", "up", func() bool { return v.editing() && !v.publishing }, v.publish)
	publish.Keys = "Ctrl+U"
	v.Register(
		command(hostCommand, "Host a room…", "door", "room", free, v.askToHost),
		command(joinCommand, "Join a room…", "door", "people", free, v.askToJoin),
		command(inviteCommand, "Invitations…", "door", "copy", func() bool { return v.hosted != nil }, v.showInvitations),
		command(leaveCommand, "Leave the room", "door", "close", v.inRoom, v.askToLeave),
		publish,
		session.Command{
			ID: liveCommand, Title: "Publish as I edit", Menu: session.RoomMenu, Group: "share", Enabled: v.editing,
			Checked: func() bool { return v.status.Live }, Run: func() { v.member.SetLive(!v.status.Live) },
		},
		command(takeCommand, "Take the room's world…", "share", "import", v.editing, v.askToTake),
		command("room.startOver", "Start the story over…", "share", "undo", v.editing, v.askToStartOver),
	)
}

func (v *controller) askToLeave() {
	if others := len(v.status.Roster) - 1; v.hosted != nil && others > 0 {
		widgets.Confirm(v.Window, "Close the room?", "You are its host, so it ends for everyone in it, and its invitations and story are deleted. Your world stays open.", "Close the room", v.leave)
	} else {
		v.leave()
	}
}

func (v *controller) publish() {
	member := v.member
	var receipt protocol.Receipt
	v.publishing = true
	v.refresh()
	v.Background("Publishing", func(ctx context.Context, _ func(float64)) (err error) {
		receipt, err = member.Publish(ctx)
		return err
	}, func(err error) {
		v.refresh()
		v.publishing = false
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			v.explain("Not published", err)
		case receipt.Unchanged:
			v.Notify("The room has this world already")
		default:
			v.Notify(fmt.Sprintf("Published revision %d", receipt.Revision.Number))
		}
		v.refresh()
	})
}

// explain shows a conflict by the names of the objects in it, and any other error until it is dismissed.
func (v *controller) explain(title string, err error) {
	if conflict, ok := errors.AsType[*room.Conflict](err); ok {
		v.Refuse(title+": "+conflict.Revision.Author+" changed the same things", conflict.Problems)
	} else {
		v.Fail(title, err)
	}
}

func (v *controller) askToTake() {
	member := v.member
	widgets.Ask(v.Window, "Take the room's world?", "It replaces your unpublished edits, as one step that Undo takes back.", widgets.Cancel, widgets.Action{
		Title: "Take it", Primary: true,
		Run: func() {
			take := func(ctx context.Context, _ func(float64)) error { return member.ResetToRoom(ctx) }
			v.Background("Fetching the room's world", take, func(err error) { v.Succeeded("Cannot take the room's world", err) })
		},
	})
}

func (v *controller) askToStartOver() {
	member := v.member
	widgets.Confirm(v.Window, "Start the story over?", "Every door, flag and pickup goes back to how it was authored, for everyone in the room.", "Start over", func() {
		v.Succeeded("Cannot start the story over", member.StartOver())
	})
}
