package session

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/internal/keyboard"
	"github.com/atelier/atelier/internal/widgets"
)

type chord struct {
	key       fyne.KeyName
	modifiers fyne.KeyModifier
}

var modifierNames = map[string]fyne.KeyModifier{
	"Ctrl+": fyne.KeyModifierShortcutDefault, "Shift+": fyne.KeyModifierShift, "Alt+": fyne.KeyModifierAlt,
}

func parseChord(keys string) chord {
	var c chord
	for name, modifier := range modifierNames {
		if strings.Contains(keys, name) {
			keys, c.modifiers = strings.Replace(keys, name, "", 1), c.modifiers|modifier
		}
	}
	c.key = fyne.KeyName(keys)
	return c
}

// KeysLabel spells a shortcut as this system's keyboard does.
func KeysLabel(keys string) string {
	if key := parseChord(keys).key; len(key) == 1 {
		keys = strings.TrimSuffix(keys, string(key)) + keyboard.Label(key)
	}
	if runtime.GOOS == "darwin" {
		return strings.ReplaceAll(keys, "Ctrl+", "Cmd+")
	}
	return strings.ReplaceAll(keys, string(fyne.KeyReturn), "Enter")
}

// plain reports whether Fyne delivers the chord as a typed key rather than as a shortcut.
func (c chord) plain() bool { return c.modifiers&^fyne.KeyModifierShift == 0 }

// textShortcut returns the shortcut that a text field has its own use for, or nil.
func (c chord) textShortcut() fyne.Shortcut {
	if c.modifiers != fyne.KeyModifierShortcutDefault {
		return nil
	}
	clipboard := fyne.CurrentApp().Clipboard()
	return map[fyne.KeyName]fyne.Shortcut{
		fyne.KeyZ: &fyne.ShortcutUndo{},
		fyne.KeyY: &fyne.ShortcutRedo{},
		fyne.KeyX: &fyne.ShortcutCut{Clipboard: clipboard},
		fyne.KeyC: &fyne.ShortcutCopy{Clipboard: clipboard},
		fyne.KeyV: &fyne.ShortcutPaste{Clipboard: clipboard},
		fyne.KeyA: &fyne.ShortcutSelectAll{},
	}[c.key]
}

func (c chord) shortcut() fyne.Shortcut {
	if shortcut := c.textShortcut(); shortcut != nil {
		return shortcut
	}
	return &desktop.CustomShortcut{KeyName: c.key, Modifier: c.modifiers}
}

// menuShortcut is shortcut for a menu item, which Fyne matches by name each time and so can follow the layout.
func (c chord) menuShortcut() fyne.Shortcut {
	if custom, is := c.shortcut().(*desktop.CustomShortcut); is {
		return &keyboard.Shortcut{CustomShortcut: *custom}
	}
	return c.shortcut()
}

func (s *Session) bind(keys string, command *Command) {
	if keys == "" {
		return
	}
	c := parseChord(keys)
	s.commands.byKeys[c] = command
	if !c.plain() {
		s.Window.Canvas().AddShortcut(c.shortcut(), func(fyne.Shortcut) { s.pressed(c) })
	}
}

// pressed gives a shortcut to the text field, dialog or page that has the keyboard, or else runs its command.
func (s *Session) pressed(c chord) {
	command, inDialog := s.commands.byKeys[c], s.Window.Canvas().Overlays().Top() != nil
	ours := !inDialog && (s.page() == nil || command.Anywhere)
	_, inCode := s.Window.Canvas().Focused().(interface{ TakesEveryShortcut() })
	if ours && !inCode && (!s.Typing() || c.textShortcut() == nil) {
		s.Run(command.ID)
	} else if focused, ok := s.Window.Canvas().Focused().(fyne.Shortcutable); ok {
		focused.TypedShortcut(c.shortcut())
	} else if page, ok := s.page().(fyne.Shortcutable); ok && !inDialog {
		page.TypedShortcut(c.shortcut())
	}
}

// HandleKey runs the command bound to a plain key, and reports whether there was one.
// A widget that has the focus calls it with the keys that it has no use for.
func (s *Session) HandleKey(event *fyne.KeyEvent) bool {
	if c := s.Window.Canvas(); c.Overlays().Top() != nil {
		return widgets.DialogKey(c, event)
	}
	for _, name := range keyboard.Names(event) {
		if command := s.commands.byKeys[chord{name, widgets.HeldModifiers() & fyne.KeyModifierShift}]; s.Available(command) && !s.Typing() {
			s.Run(command.ID)
			return true
		}
	}
	if page, ok := s.page().(interface{ TypedKey(*fyne.KeyEvent) }); ok && s.Window.Canvas().Focused() == nil {
		page.TypedKey(event)
		return true
	}
	return false
}

// CommandAt returns the command that has a shortcut, or nil.
func (s *Session) CommandAt(key fyne.KeyName, modifiers fyne.KeyModifier) *Command {
	return s.commands.byKeys[chord{key, modifiers}]
}

// Typing reports whether a text field has the keyboard.
func (s *Session) Typing() bool {
	_, ok := s.Window.Canvas().Focused().(interface{ SelectedText() string })
	return ok
}

// FinishTyping takes the focus from a text field, which commits what it holds.
func (s *Session) FinishTyping() {
	if c := s.Window.Canvas(); s.Typing() && c.Overlays().Top() == nil {
		c.Unfocus()
	}
}
