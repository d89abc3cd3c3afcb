package scripts

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// The IDs of the commands that give the selection a new script, and one that the world has.
const (
	NewCommand    = "script.new"
	AttachCommand = "script.attach"
)

// BehaviourCommands lists the IDs of the commands that add a ready-made behaviour.
func BehaviourCommands() (ids []string) {
	for _, behaviour := range assets.Behaviours() {
		ids = append(ids, "script.add."+behaviour.Name)
	}
	return ids
}

func (m *manager) register() {
	s := m.session
	anyOpen := func() bool { return m.current != nil }
	command := func(id, title, group, keys, icon string, enabled func() bool, run func()) {
		s.Register(session.Command{ID: id, Title: title, Menu: session.ScriptMenu, Group: group, Keys: keys, Icon: theme.Icon(icon), Enabled: enabled, Run: run})
	}
	command(NewCommand, "New script…", "files", "", "add", nil, m.askNew)
	command("script.open", "Open a script…", "files", "", "open", nil, m.chooseToOpen)
	command(AttachCommand, "Attach a script…", "files", "", "script", m.canAttach, func() {
		m.choose("Attach a script", func(name string) { m.attach(name, "") })
	})
	command("script.save", "Save scripts", "files", "", "save", anyOpen, func() { m.saveAll(m.panel.code.Focus) })
	command("script.close", "Close the script", "files", "", "close", anyOpen, func() { m.close(m.current) })
	command("script.toggle", "Switch between script and scene", "view", "Ctrl+E", "expand", nil, m.toggle)
	command("script.find", "Find in the script", "view", "", "search", anyOpen, func() {
		m.panel.reveal()
		m.panel.find.Open()
	})
	command("script.line", "Go to line…", "view", "", "blank", anyOpen, m.askLine)
	for i, behaviour := range assets.Behaviours() {
		s.Register(session.Command{
			ID: BehaviourCommands()[i], Title: session.Capitalize(behaviour.Name), Menu: session.ScriptMenu + "/Ready-made behaviour", Group: "behaviours",
			Icon: theme.Icon("script"), Enabled: m.canAttach, Run: func() { m.addBehaviour(behaviour) },
		})
	}
	m.registerGenerators()
	// What is played or saved is what the panel shows.
	s.Before(m.saveAll, "file.save", "play.world", "play.here", "qa.replay")
	s.Before(func(proceed func()) {
		if s.State().Play.Phase.Active() {
			proceed()
		} else {
			m.saveAll(proceed)
		}
	}, "play.toggle")
	s.DescribeGestures("Script editor",
		session.Gesture{Input: "Ctrl+S", Does: "Save the scripts, also into a play"}, session.Gesture{Input: "Ctrl+Space", Does: "Complete"},
		session.Gesture{Input: "Ctrl+F, F3", Does: "Find and replace, next match"}, session.Gesture{Input: "Ctrl+G", Does: "Go to a line"},
		session.Gesture{Input: "Ctrl+/", Does: "Comment or uncomment"}, session.Gesture{Input: "Tab, Shift+Tab", Does: "Indent, outdent"},
		session.Gesture{Input: "Ctrl+D, Alt+Up, Alt+Down", Does: "Duplicate or move lines"},
		session.Gesture{Input: "Ctrl+N, Ctrl+O, Ctrl+W", Does: "New, open or close a script"}, session.Gesture{Input: "Ctrl+Tab", Does: "Next script"})
}

// codeKeys gives the commands of the keys that are pressed with Ctrl in the code.
var codeKeys = map[fyne.KeyName]string{
	fyne.KeyS: "script.save", fyne.KeyF: "script.find", fyne.KeyH: "script.find", fyne.KeyG: "script.line", fyne.KeyL: "script.line",
	fyne.KeyN: NewCommand, fyne.KeyO: "script.open", fyne.KeyW: "script.close",
}

// passedOn begins the IDs of the commands whose shortcuts work from the code. None of them edits the world.
var passedOn = []string{"script.", "play.", "qa.", "help.", "file.", "view.panels"}

func (m *manager) pressed(key fyne.KeyName, modifiers fyne.KeyModifier) {
	withControl := modifiers == fyne.KeyModifierShortcutDefault
	switch command := m.session.CommandAt(key, modifiers); {
	case withControl && codeKeys[key] != "":
		m.session.Run(codeKeys[key])
	case withControl && key == fyne.KeyTab:
		m.turnTo(m.files[(slices.Index(m.files, m.current)+1)%len(m.files)])
	case key == fyne.KeyF3:
		m.panel.find.Next()
	case key == fyne.KeyEscape:
		m.panel.find.Close()
	case command != nil && slices.ContainsFunc(passedOn, func(prefix string) bool { return strings.HasPrefix(command.ID, prefix) }):
		m.session.Run(command.ID)
	}
}

// toggle goes from the scene to the code, which is the active object's if it has any, and back.
func (m *manager) toggle() {
	s := m.session
	switch selected := s.Selected(); {
	case s.Expanded() && s.State().Play.Phase.Active():
		s.SetExpanded(false)
	case s.Expanded():
		s.ShowPanel("")
	default:
		if last := len(selected) - 1; last >= 0 && selected[last].Script != nil && !m.panel.shown {
			m.open(string(selected[last].Script.File), 0, 0)
		}
		m.panel.reveal()
		s.SetExpanded(m.current != nil)
	}
}

func (m *manager) askLine() {
	widgets.AskText(m.session.Window, "Go to line", "Line", "", "Go", func(typed string) error {
		line, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil || line < 1 {
			return errors.New("that is not a line's number")
		}
		// The code can take the keyboard only once the dialog has gone.
		name := m.current.name
		go fyne.Do(func() { m.open(name, line, 1) })
		return nil
	})
}
