package rooms

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

// showInvitations opens the host's list of invitations, and of who came in by each.
func (v *controller) showInvitations() {
	hosted := v.hosted
	var both relay.Invitations
	v.Background("Reading the invitations", func(ctx context.Context, _ func(float64)) (err error) {
		both, err = hosted.Invitations(ctx)
		return err
	}, func(err error) {
		if v.hosted != hosted || !v.Succeeded("Cannot read the invitations", err) {
			return
		}
		const about = `Guests paste one into Room › Join a room. Anyone who has it can enter, until you revoke it.`
		var closeDialog func()
		offer := func(role protocol.Role, title, may string, invitation protocol.Invitation) fyne.CanvasObject {
			return v.invitationRow(role, title, may, invitation, func() {
				closeDialog()
				v.askToRevoke(role)
			})
		}
		closeDialog = widgets.ShowDialog(v.Window, widgets.Dialog{
			Title: "Invitations",
			Content: widgets.Sized(widgets.MessageWidth, 0, widgets.Column(14, widgets.Lines(about, widgets.MessageWidth),
				offer(protocol.Traveler, "Travelers", "play and chat", both.Traveler),
				offer(protocol.Editor, "Editors", "also publish changes to your world", both.Editor))),
			Actions: []widgets.Action{{Title: "Done", Primary: true}},
		})
	})
}

func (v *controller) invitationRow(role protocol.Role, title, may string, invitation protocol.Invitation, revoke func()) fyne.CanvasObject {
	copyButton := widgets.NewButton(theme.Icon("copy"), "Copy", nil)
	copyButton.OnTapped = func() {
		fyne.CurrentApp().Clipboard().SetContent(invitation.Reveal())
		copyButton.SetIcon(theme.Icon("check"))
	}
	link := widgets.Card(theme.Well, theme.Line, widgets.Inset(0, 8, widgets.NewLabel(invitation.Reveal(), theme.Muted).Small()))
	row := widgets.Column(4, widgets.Line(8, widgets.Heading(title), widgets.Caption(may)),
		container.NewBorder(nil, nil, nil, widgets.Line(6, copyButton, widgets.NewButton(nil, "Revoke…", revoke)), link))
	guests := widgets.NewLabel("", theme.Muted).Small()
	row.Add(guests)
	v.guestLabels[role] = guests
	v.showGuests()
	return widgets.NewNamed(title+" invitation", row)
}

func (v *controller) showGuests() {
	for role, label := range v.guestLabels {
		label.Set("In the room: "+cmp.Or(v.guests(role), "nobody"), theme.Muted)
	}
}

// guests names those in the room who came in by a role's invitation.
func (v *controller) guests(role protocol.Role) string {
	var names []string
	for _, peer := range v.status.Roster {
		if peer.Role == role && peer.ID != v.status.Self.ID {
			names = append(names, peer.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (v *controller) askToRevoke(role protocol.Role) {
	hosted, message := v.hosted, "It stops working at once, and a new one takes its place."
	if guests := v.guests(role); guests != "" {
		message += " This disconnects " + guests + "."
	}
	widgets.Confirm(v.Window, fmt.Sprintf("Revoke the %ss' invitation?", role), message, "Revoke", func() {
		v.Background("Revoking the invitation", func(ctx context.Context, _ func(float64)) error {
			return hosted.Revoke(ctx, role)
		}, func(err error) {
			if v.hosted == hosted && v.Succeeded("Cannot revoke the invitation", err) {
				v.showInvitations()
			}
		})
	})
}
