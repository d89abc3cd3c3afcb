package rooms

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

const (
	panelID     = "room"
	rosterWidth = 190
)

// panel is the dock's Room tab.
type panel struct {
	*visit
	outside, inside *fyne.Container
	summary, alert  *ui.Label
	live            *ui.Check
	buttons         map[string]*ui.ToolButton
	alertRow        *fyne.Container
	roster, chat    *ui.List
	// listed is what the roster shows. Heard counts the lines that the chat shows, and read those seen.
	listed      []string
	heard, read int
}

func newPanel(v *visit) *panel {
	p := &panel{visit: v, roster: ui.NewList(), chat: ui.NewList(), buttons: map[string]*ui.ToolButton{}}
	button := func(id, text string) *ui.ToolButton {
		p.buttons[id] = ui.NewButton(nil, text, func() { v.Run(id) })
		return p.buttons[id]
	}
	p.summary, p.alert = ui.NewLabel("", look.Muted), ui.NewLabel("", look.Warn)
	p.alertRow = container.NewBorder(nil, nil, nil, button(takeCommand, "Take the room's…"), p.alert)
	p.live = ui.NewCheck("Live", func(bool) { v.Run(liveCommand) })
	actions := ui.Line(6, p.live, button(publishCommand, "Publish"), button(inviteCommand, "Invite…"), button(leaveCommand, "Leave"))
	bar := container.NewBorder(nil, nil, nil, actions, p.summary)
	talk := ui.Frame(nil, p.chat.Scroll, v.chatEntry(func() {}))
	p.inside = ui.Inset(4, 8, ui.Frame(ui.Column(4, bar, p.alertRow, ui.Gap(0, 0)), container.NewBorder(nil, nil, ui.Sized(rosterWidth, 0, p.roster.Scroll), nil, talk), nil))
	p.outside = container.NewCenter(ui.Column(10,
		container.NewCenter(ui.Caption("Play and edit this world with other people.")),
		container.NewCenter(ui.Line(8, button(hostCommand, "Host a room…"), button(joinCommand, "Join a room…")))))
	v.AddPanel(session.Panel{ID: panelID, Title: "Room", Icon: look.Icon("room"), Content: container.NewStack(p.outside, p.inside)})
	v.OnChange(func(session.Change) { p.showUnread() })
	return p
}

func (p *panel) show() {
	ui.SetVisible(p.outside, !p.inRoom())
	ui.SetVisible(p.inside, p.inRoom())
	for id, button := range p.buttons {
		button.SetEnabled(p.Command(id).Enabled())
	}
	_, conflict := errors.AsType[*room.Conflict](p.status.Trouble)
	alert, ink := alertFor(p.status)
	p.alert.Set(alert, ink)
	rearranged := false
	for o, visible := range map[fyne.CanvasObject]bool{
		p.alertRow: alert != "", p.buttons[takeCommand]: conflict,
		p.buttons[publishCommand]: p.editing(), p.live: p.editing(), p.buttons[inviteCommand]: p.hosted != nil,
	} {
		rearranged = rearranged || o.Visible() != visible
		ui.SetVisible(o, visible)
	}
	summary, emphasis := fmt.Sprint("Revision ", p.status.Revision), ui.Raised
	if p.status.Unpublished {
		summary, emphasis = summary+", with your edits", ui.Primary
	}
	if publish := p.buttons[publishCommand]; publish.Emphasis != emphasis {
		publish.With(emphasis).Refresh()
	}
	if rearranged {
		p.inside.Refresh()
	}
	p.live.Set(p.status.Live, false)
	p.summary.Set(summary, look.Muted)
	p.showRoster()
	p.showChat()
}

func alertFor(status room.Status) (string, color.Color) {
	conflict, conflicting := errors.AsType[*room.Conflict](status.Trouble)
	switch {
	case status.Ended != nil:
		return session.Capitalize(status.Ended.Error()), look.Bad
	case status.Away != nil:
		return "Reconnecting: " + status.Away.Error(), look.Warn
	case conflicting:
		return fmt.Sprintf("Your edits conflict with %s's.", conflict.Revision.Author), look.Warn
	case status.Trouble != nil:
		return session.Capitalize(status.Trouble.Error()), look.Bad
	}
	return "", look.Muted
}

func (p *panel) showRoster() {
	var items []ui.Item
	var listed []string
	for _, peer := range p.status.Roster {
		var notes []string
		if peer.ID == p.status.Self.ID {
			notes = append(notes, "you")
		}
		if peer.Role == protocol.Editor {
			notes = append(notes, "editor")
		}
		item := ui.Item{Icon: look.Tint(look.Icon("people"), room.Color(peer)), Title: peer.Name, Detail: strings.Join(notes, ", ")}
		items, listed = append(items, item), append(listed, fmt.Sprint(peer))
	}
	if !slices.Equal(listed, p.listed) {
		p.listed = listed
		p.roster.SetItems(items)
	}
}

func (p *panel) showChat() {
	if p.heard == p.status.Heard {
		return
	}
	p.heard = p.status.Heard
	items := make([]ui.Item, len(p.status.Chat))
	for i, line := range p.status.Chat {
		items[i] = ui.Item{Icon: look.Tint(look.Icon("dialogue"), room.Color(line.From)), Title: line.From.Name + ": " + line.Text}
	}
	p.chat.SetItems(items)
	p.chat.Reveal(max(len(items)-1, 0))
	p.showUnread()
}

func (p *panel) showUnread() {
	badge := ""
	if p.PanelShown(panelID) || p.playing() || p.read > p.heard {
		p.read = p.heard
	} else if p.read < p.heard {
		badge = fmt.Sprint(p.heard - p.read)
	}
	p.SetBadge(panelID, badge)
}
