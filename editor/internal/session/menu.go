package session

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// MainMenu builds the menu bar from the commands registered so far. Its items follow their commands.
func (s *Session) MainMenu() *fyne.MainMenu {
	bar := fyne.NewMainMenu()
	for _, title := range Menus {
		items := s.menuItems(title, func(item *fyne.MenuItem, c *Command) {
			s.commands.watchers = append(s.commands.watchers, func() { s.updateItem(item, c) })
		})
		if len(items) > 0 {
			bar.Items = append(bar.Items, fyne.NewMenu(title, items...))
		}
	}
	return bar
}

// MenuItems returns one menu as it is now, to be shown as a pop-up.
func (s *Session) MenuItems(path string) []*fyne.MenuItem {
	return s.menuItems(path, func(*fyne.MenuItem, *Command) {})
}

// ContextItems returns the named commands as they are now; an empty ID is a separator.
func (s *Session) ContextItems(ids ...string) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, id := range ids {
		if id == "" {
			items = append(items, fyne.NewMenuItemSeparator())
		} else if c := s.Command(id); c != nil {
			items = append(items, s.menuItem(c))
		}
	}
	return items
}

func (s *Session) menuItems(path string, made func(*fyne.MenuItem, *Command)) []*fyne.MenuItem {
	var groups, submenus []string
	members := map[string][]*fyne.MenuItem{}
	for _, c := range s.commands.ordered {
		var item *fyne.MenuItem
		below, nested := strings.CutPrefix(c.Menu, path+"/")
		submenu, _, _ := strings.Cut(below, "/")
		switch {
		case c.Menu == path:
			item = s.menuItem(c)
			made(item, c)
		case nested && !slices.Contains(submenus, submenu):
			submenus = append(submenus, submenu)
			item = &fyne.MenuItem{Label: submenu, Icon: theme.Icon("blank"), ChildMenu: fyne.NewMenu("", s.menuItems(path+"/"+submenu, made)...)}
		default:
			continue
		}
		if members[c.Group] == nil {
			groups = append(groups, c.Group)
		}
		members[c.Group] = append(members[c.Group], item)
	}
	var items []*fyne.MenuItem
	for i, group := range groups {
		if i > 0 {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		items = append(items, members[group]...)
	}
	return items
}

// QuitCommand is the ID of the command that takes the place of Fyne's own Quit item, which would not ask first.
const QuitCommand = "file.quit"

func (s *Session) menuItem(c *Command) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: c.Title, IsQuit: c.ID == QuitCommand, Action: func() { s.Run(c.ID) }}
	if c.Keys != "" {
		keys := parseChord(c.Keys)
		item.Shortcut = keys.menuShortcut()
		// Fyne calls a menu item for its shortcut before it asks the focused widget, and does not say which it was.
		item.Action = func() {
			if !keys.plain() && widgets.HeldModifiers() == keys.modifiers {
				s.pressed(keys)
			} else {
				s.Run(c.ID)
			}
		}
	}
	s.updateItem(item, c)
	return item
}

// updateItem changes an item in place: a menu reads it when it opens, and rebuilding the bar would close an open menu.
// A tick takes the icon's place, so that labels stay in line.
func (s *Session) updateItem(item *fyne.MenuItem, c *Command) {
	item.Disabled, item.Icon = !s.Available(c), c.Icon
	switch {
	case c.Checked != nil && c.Checked():
		item.Icon = theme.Icon("check")
	case c.Checked != nil || c.Icon == nil:
		item.Icon = theme.Icon("blank")
	}
}
