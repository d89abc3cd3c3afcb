// Package help is the command palette, the shortcut sheet and the About box.
package help

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/internal/buildinfo"
)

const paletteID = "help.palette"

// Mount adds the Help menu.
func Mount(s *session.Session) {
	s.Register(
		session.Command{ID: paletteID, Title: "Find a command…", Menu: session.HelpMenu, Keys: "Ctrl+K", OtherKeys: "Ctrl+Shift+P", Icon: look.Icon("search"), Run: func() { showPalette(s) }},
		session.Command{ID: "help.shortcuts", Title: "Shortcuts", Menu: session.HelpMenu, Keys: "F1", Icon: look.Icon("keyboard"), Anywhere: true, Run: func() { showShortcuts(s) }},
		session.Command{ID: "help.about", Title: "About Atelier", Menu: session.HelpMenu, Group: "about", Icon: look.Icon("info"), Anywhere: true, Run: func() { showAbout(s) }},
	)
}

func showPalette(s *session.Session) {
	var items []ui.Item
	for _, c := range s.Commands() {
		if c.ID == paletteID {
			continue
		}
		item := ui.Item{Icon: look.Icon("blank"), Title: c.Title, Faded: !s.Available(c), Tapped: func() { s.Run(c.ID) }}
		item.Detail = strings.ReplaceAll(c.Menu, "/", " › ")
		if c.Keys != "" {
			item.Detail = strings.TrimPrefix(item.Detail+"  ·  "+session.KeysLabel(c.Keys), "  ·  ")
		}
		if c.Icon != nil {
			item.Icon = look.Tint(c.Icon, look.Muted)
		}
		if c.Checked != nil && c.Checked() {
			item.Icon = look.Tint(look.Icon("check"), look.Accent)
		}
		items = append(items, item)
	}
	ui.ShowSearch(s.Window, "Type a command", items)
}

// shortcutSections lists the gestures that panels described, then the commands that have keys, menu by menu.
func shortcutSections(s *session.Session) []session.Gestures {
	sections := append([]session.Gestures(nil), s.Gestures()...)
	for _, menu := range slices.Concat(session.Menus, []string{""}) {
		section := session.Gestures{Title: menu}
		if menu == "" {
			section.Title = "Other keys"
		}
		for _, c := range s.Commands() {
			if top, _, _ := strings.Cut(c.Menu, "/"); top == menu && c.Keys != "" {
				section.List = append(section.List, session.Gesture{Input: c.Keys, Does: strings.TrimSuffix(c.Title, "…")})
			}
		}
		if len(section.List) > 0 {
			sections = append(sections, section)
		}
	}
	return sections
}

func showShortcuts(s *session.Session) {
	columns := [2]*fyne.Container{ui.Column(2), ui.Column(2)}
	for _, section := range shortcutSections(s) {
		column := columns[0]
		if len(columns[1].Objects) < len(column.Objects) {
			column = columns[1]
		}
		column.Objects = append(column.Objects, ui.NewLabel(section.Title, look.Accent).Bold())
		for _, gesture := range section.List {
			keys := ui.Card(look.Well, look.Line, ui.Inset(2, 6, ui.Caption(session.KeysLabel(gesture.Input))))
			column.Objects = append(column.Objects, container.NewBorder(nil, nil, nil, keys, ui.NewLabel(gesture.Does, look.Text)))
		}
		column.Objects = append(column.Objects, ui.Gap(0, 10))
	}
	sheet := container.NewGridWithColumns(2, ui.Inset(0, 12, columns[0]), ui.Inset(0, 12, columns[1]))
	ui.ShowDialog(s.Window, ui.Dialog{
		Title: "Shortcuts", Content: container.NewVScroll(sheet), Size: fyne.NewSize(880, 760),
		Actions: []ui.Action{{Title: "Close", Primary: true}},
	})
}

func showAbout(s *session.Session) {
	logo := ui.NewIcon(fyne.CurrentApp().Icon())
	logo.SetMinSize(fyne.NewSquareSize(72))
	text := "Edit, render, play and test 3D worlds and their materials.\nVersion " + buildinfo.Version()
	if adapter := s.State().Graphics.Adapter; adapter != "" {
		text += "\nDrawing with " + adapter
	}
	ui.ShowDialog(s.Window, ui.Dialog{
		Title: "Atelier", Content: ui.Line(16, logo, container.NewCenter(ui.Lines(text, ui.MessageWidth))),
		Actions: []ui.Action{{Title: "Close", Primary: true}},
	})
}
