package rooms

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

const (
	panelID     = "room"
	rosterWidth = 190
)

// panel is the dock's Room tab.
type panel struct {
	*controller
	outside, inside *fyne.Container
	summary, alert  *widgets.Label
	live            *widgets.Check
	buttons         map[string]*widgets.ToolButton
	alertRow        *fyne.Container
	roster, chat    *widgets.List
	// listed is what the roster shows. chatCount counts the chat's lines, and read those that the user has seen.
	listed          []string
	chatCount, read int
}

func newPanel(v *controller) *panel {
	p := &panel{controller: v, roster: widgets.NewList(), chat: widgets.NewList(), buttons: map[string]*widgets.ToolButton{}}
	button := func(id, text string) *widgets.ToolButton {
		p.buttons[id] = widgets.NewButton(nil, text, func() { v.Run(id) })
		return p.buttons[id]
	}
	p.summary, p.alert = widgets.NewLabel("", theme.Muted), widgets.NewLabel("", theme.Warn)
	p.alertRow = container.NewBorder(nil, nil, nil, button(takeCommand, "Take the room's…"), p.alert)
	p.live = widgets.NewCheck("Live", func(bool) { v.Run(liveCommand) })
	actions := widgets.Line(6, p.live, button(publishCommand, "Publish"), button(inviteCommand, "Invitations…"), button(leaveCommand, "Leave"))
	bar := container.NewBorder(nil, nil, nil, actions, p.summary)
	talk := widgets.Frame(nil, p.chat.Scroll, v.chatEntry(func() {}))
	p.inside = widgets.Inset(4, 8, widgets.Frame(widgets.Column(4, bar, p.alertRow, widgets.Gap(0, 0)), container.NewBorder(nil, nil, widgets.Sized(rosterWidth, 0, p.roster.Scroll), nil, talk), nil))
	p.outside = container.NewCenter(widgets.Column(10,
		container.NewCenter(widgets.Caption("Play and edit this world with other people.")),
		container.NewCenter(widgets.Line(8, button(hostCommand, "Host a room…"), button(joinCommand, "Join a room…")))))
	v.AddPanel(session.Panel{ID: panelID, Title: "Room", Icon: theme.Icon("room"), Content: container.NewStack(p.outside, p.inside)})
	v.OnChange(func(session.Change) { p.showUnread() })
	return p
}

func (p *panel) show() {
	widgets.SetVisible(p.outside, !p.inRoom())
	widgets.SetVisible(p.inside, p.inRoom())
	for id, button := range p.buttons {
		button.SetEnabled(p.Command(id).Enabled())
	}
	_, conflict := errors.AsType[*room.Conflict](p.status.SyncErr)
	alert, ink := alertFor(p.status)
	p.alert.Set(alert, ink)
	rearranged := false
	for o, visible := range map[fyne.CanvasObject]bool{
		p.alertRow: alert != "", p.buttons[takeCommand]: conflict,
		p.buttons[publishCommand]: p.editing(), p.live: p.editing(), p.buttons[inviteCommand]: p.hosted != nil,
	} {
		rearranged = rearranged || o.Visible() != visible
		widgets.SetVisible(o, visible)
	}
	summary, emphasis := fmt.Sprint("Revision ", p.status.Revision), widgets.Raised
	if p.status.Unpublished {
		summary, emphasis = summary+", with your edits", widgets.Primary
	}
	if publish := p.buttons[publishCommand]; publish.Emphasis != emphasis {
		publish.With(emphasis).Refresh()
	}
	if rearranged {
		p.inside.Refresh()
	}
	p.live.Set(p.status.Live, false)
	p.summary.Set(summary, theme.Muted)
	p.showRoster()
	p.showChat()
}

func alertFor(status room.Status) (string, color.Color) {
	conflict, conflicting := errors.AsType[*room.Conflict](status.SyncErr)
	switch {
	case status.Ended != nil:
		return session.Capitalize(status.Ended.Error()), theme.Bad
	case status.Disconnected != nil:
		return "Reconnecting: " + status.Disconnected.Error(), theme.Warn
	case conflicting:
		return fmt.Sprintf("Your edits conflict with %s's.", conflict.Revision.Author), theme.Warn
	case status.SyncErr != nil:
		return session.Capitalize(status.SyncErr.Error()), theme.Bad
	}
	return "", theme.Muted
}

func (p *panel) showRoster() {
	var items []widgets.Item
	var listed []string
	for _, peer := range p.status.Roster {
		var notes []string
		if peer.ID == p.status.Self.ID {
			notes = append(notes, "you")
		}
		if peer.Role == protocol.Editor {
			notes = append(notes, "editor")
		}
		item := widgets.Item{Icon: theme.Tint(theme.Icon("people"), room.Color(peer)), Title: peer.Name, Detail: strings.Join(notes, ", ")}
		items, listed = append(items, item), append(listed, fmt.Sprint(peer))
	}
	if !slices.Equal(listed, p.listed) {
		p.listed = listed
		p.roster.SetItems(items)
	}
}

func (p *panel) showChat() {
	if p.chatCount == p.status.ChatCount {
		return
	}
	p.chatCount = p.status.ChatCount
	items := make([]widgets.Item, len(p.status.Chat))
	for i, line := range p.status.Chat {
		items[i] = widgets.Item{Icon: theme.Tint(theme.Icon("dialogue"), room.Color(line.From)), Title: line.From.Name + ": " + line.Text}
	}
	p.chat.SetItems(items)
	p.chat.Reveal(max(len(items)-1, 0))
	p.showUnread()
}

func (p *panel) showUnread() {
	badge := ""
	if p.PanelShown(panelID) || p.playing() || p.read > p.chatCount {
		p.read = p.chatCount
	} else if p.read < p.chatCount {
		badge = fmt.Sprint(p.chatCount - p.read)
	}
	p.SetBadge(panelID, badge)
}
