package rooms

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/documents"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

const (
	nameKey      = "roomName"
	thisComputer = "This computer only"
	theNetwork   = "Anyone who can reach this computer (TLS)"
)

// Name returns the name that the user last went by, or else that of their account.
func Name() string {
	return fyne.CurrentApp().Preferences().StringWithFallback(nameKey, room.DefaultName())
}

// form asks for a name and more, until accept takes the answers.
func (v *controller) form(title, about, verb string, row fyne.CanvasObject, accept func(name string) error) (name *widgets.Entry) {
	name, problem := widgets.NewEntry(""), widgets.NewLabel("", theme.Bad)
	name.SetText(Name())
	var closeDialog func()
	submit := func() {
		chosen := strings.TrimSpace(name.Text)
		err := protocol.CheckName(chosen)
		if err == nil {
			err = accept(chosen)
		}
		if err != nil {
			problem.Set(session.Capitalize(err.Error()), theme.Bad)
			return
		}
		fyne.CurrentApp().Preferences().SetString(nameKey, chosen)
		closeDialog()
	}
	closeDialog = widgets.ShowDialog(v.Window, widgets.Dialog{
		Title:   title,
		Content: widgets.Sized(widgets.MessageWidth, 0, widgets.Column(8, widgets.Lines(about, widgets.MessageWidth), row, widgets.Row("Your name", name), problem)),
		Actions: []widgets.Action{widgets.Cancel, {Title: verb, Primary: true, Stay: true, Run: submit}},
	})
	return name
}

func (v *controller) askToHost() {
	const about = "Whoever you invite can play this world with you, or edit it. The room lasts until you leave it."
	reach := widgets.NewChoice([]string{thisComputer, theNetwork}, nil)
	reach.SetSelected(thisComputer)
	v.form("Host a room", about, "Host", widgets.Row("Open to", reach), func(name string) error {
		v.host(name, reach.Selected() == theNetwork)
		return nil
	}).Edit(v.Window.Canvas())
}

func (v *controller) host(name string, beyondLoopback bool) {
	var hosted *room.Hosted
	var member *room.Member
	v.work("Opening a room", func(ctx context.Context, _ func(float64)) (err error) {
		if hosted, err = room.Host(ctx, beyondLoopback); err != nil {
			return err
		}
		if member, err = room.Join(ctx, v.Engine, hosted.Options(name)); err != nil {
			hosted.Close()
		}
		return err
	}, func(err error) {
		if v.Succeeded("Cannot host a room", err) {
			v.arrive(member, hosted)
			v.showInvitations()
		}
	})
}

func (v *controller) askToJoin() {
	const about = "The room's world opens in place of this one. Any invitation lets you play it; one for editors lets you change it too."
	text := widgets.NewEntry("atelier://…")
	v.form("Join a room", about, "Join", widgets.Row("Invitation", text), func(name string) error {
		invitation, err := protocol.ParseInvitation(text.Text)
		if err == nil {
			documents.AfterSaving(v.Session, func() { v.join(invitation, name) })
		}
		return err
	})
	text.Edit(v.Window.Canvas())
}

func (v *controller) join(invitation protocol.Invitation, name string) {
	var member *room.Member
	v.DismissAside()
	v.work("Joining the room", func(ctx context.Context, progress func(float64)) (err error) {
		member, err = room.Join(ctx, v.Engine, room.Options{
			Invitation: invitation, Name: name, Edit: true,
			Progress: func(done, total int64) { progress(float64(done) / float64(total)) },
		})
		return err
	}, func(err error) {
		if v.Succeeded("Cannot join the room", err) {
			v.arrive(member, nil)
		}
	})
}

// chatEntry returns a field that sends its line on Enter. Finished is called after Enter or Escape.
func (v *controller) chatEntry(finished func()) *widgets.Entry {
	entry := widgets.NewEntry("Say something")
	entry.OnKey = func(event *fyne.KeyEvent) bool {
		switch event.Name {
		case fyne.KeyReturn, fyne.KeyEnter:
			if text := strings.TrimSpace(entry.Text); text != "" && v.member != nil {
				if err := v.member.Say(text); err != nil {
					v.Refuse("Not sent", err)
					return true
				}
			}
			entry.SetText("")
			finished()
			return true
		case fyne.KeyEscape:
			finished()
		}
		return false
	}
	return entry
}

// askForLine lends the keyboard to the chat, then gives it back to whatever had it.
func (v *controller) askForLine() {
	c := v.Window.Canvas()
	previous := c.Focused()
	var closeDialog func()
	finished := func() {
		closeDialog()
		fyne.Do(func() { c.Focus(previous) })
	}
	entry := v.chatEntry(finished)
	closeDialog = widgets.ShowDialog(v.Window, widgets.Dialog{Content: widgets.Sized(widgets.MessageWidth, 0, entry), Light: true, Dismissed: finished})
	// The key that opened the field has yet to be typed.
	fyne.Do(func() { c.Focus(entry) })
}
