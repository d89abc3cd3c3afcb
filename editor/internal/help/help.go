// Package help is the command palette, the shortcut sheet and the About box.
package help

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const paletteID = "help.palette"

// Mount adds the Help menu.
func Mount(s *session.Session) {
	s.Register(
		session.Command{ID: paletteID, Title: "Find a command…", Menu: session.HelpMenu, Keys: "Ctrl+K", OtherKeys: "Ctrl+Shift+P", Icon: theme.Icon("search"), Run: func() { showPalette(s) }},
		session.Command{ID: "help.shortcuts", Title: "Shortcuts", Menu: session.HelpMenu, Keys: "F1", Icon: theme.Icon("keyboard"), Anywhere: true, Run: func() { showShortcuts(s) }},
		session.Command{ID: "help.about", Title: "About Atelier", Menu: session.HelpMenu, Group: "about", Icon: theme.Icon("info"), Anywhere: true, Run: func() { showAbout(s) }},
	)
}

func showPalette(s *session.Session) {
	var items []widgets.Item
	for _, c := range s.Commands() {
		if c.ID == paletteID {
			continue
		}
		item := widgets.Item{Icon: theme.Icon("blank"), Title: c.Title, Faded: !s.Available(c), Tapped: func() { s.Run(c.ID) }}
		item.Detail = strings.ReplaceAll(c.Menu, "/", " › ")
		if c.Keys != "" {
			item.Detail = strings.TrimPrefix(item.Detail+"  ·  "+session.KeysLabel(c.Keys), "  ·  ")
		}
		if c.Icon != nil {
			item.Icon = theme.Tint(c.Icon, theme.Muted)
		}
		if c.Checked != nil && c.Checked() {
			item.Icon = theme.Tint(theme.Icon("check"), theme.Accent)
		}
		items = append(items, item)
	}
	widgets.ShowSearch(s.Window, "Type a command", items)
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
	columns := [2]*fyne.Container{widgets.Column(2), widgets.Column(2)}
	for _, section := range shortcutSections(s) {
		column := columns[0]
		if len(columns[1].Objects) < len(column.Objects) {
			column = columns[1]
		}
		column.Objects = append(column.Objects, widgets.NewLabel(section.Title, theme.Accent).Bold())
		for _, gesture := range section.List {
			keys := widgets.Card(theme.Well, theme.Line, widgets.Inset(2, 6, widgets.Caption(session.KeysLabel(gesture.Input))))
			column.Objects = append(column.Objects, container.NewBorder(nil, nil, nil, keys, widgets.NewLabel(gesture.Does, theme.Text)))
		}
		column.Objects = append(column.Objects, widgets.Gap(0, 10))
	}
	sheet := container.NewGridWithColumns(2, widgets.Inset(0, 12, columns[0]), widgets.Inset(0, 12, columns[1]))
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Shortcuts", Content: container.NewVScroll(sheet), Size: fyne.NewSize(880, 760),
		Actions: []widgets.Action{{Title: "Close", Primary: true}},
	})
}

func showAbout(s *session.Session) {
	logo := widgets.NewIcon(fyne.CurrentApp().Icon())
	logo.SetMinSize(fyne.NewSquareSize(72))
	text := "Edit, render, play and test 3D worlds and their materials.\nVersion " + buildinfo.Version()
	if adapter := s.State().Graphics.Adapter; adapter != "" {
		text += "\nDrawing with " + adapter
	}
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Atelier", Content: widgets.Line(16, logo, container.NewCenter(widgets.Lines(text, widgets.MessageWidth))),
		Actions: []widgets.Action{{Title: "Close", Primary: true}},
	})
}
