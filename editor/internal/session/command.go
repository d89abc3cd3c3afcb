package session

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
)

// The menus, for Command.Menu. "View/Camera" names a submenu.
const (
	FileMenu     = "File"
	EditMenu     = "Edit"
	AddMenu      = "Add"
	ObjectMenu   = "Object"
	MaterialMenu = "Material"
	ScriptMenu   = "Script"
	ViewMenu     = "View"
	PlayMenu     = "Play"
	QAMenu       = "QA"
	RoomMenu     = "Room"
	HelpMenu     = "Help"
)

// Menus lists the menus from left to right.
var Menus = []string{FileMenu, EditMenu, AddMenu, ObjectMenu, MaterialMenu, ScriptMenu, ViewMenu, PlayMenu, QAMenu, RoomMenu, HelpMenu}

// Command is something the user can do. One entry feeds the menus, the palette, the shortcuts and their sheet.
type Command struct {
	ID, Title string
	// Menu is empty for a command that only the palette offers.
	Menu string
	// Group keeps commands together; a menu draws a line between its groups.
	Group string
	// Keys is a shortcut such as "W" or "Ctrl+Shift+S", in Fyne's key names. OtherKeys does the same unadvertised.
	Keys, OtherKeys string
	Icon            fyne.Resource
	// Enabled and Checked may be nil. They are read after every change, so they must be cheap.
	Enabled, Checked func() bool
	// Anywhere keeps the command on while a page covers the editor.
	Anywhere bool
	Run      func()
}

// Gesture is one line of the shortcut sheet for something done with the mouse or a held key.
type Gesture struct{ Input, Does string }

// Gestures is one section of the shortcut sheet.
type Gestures struct {
	Title string
	List  []Gesture
}

type registry struct {
	ordered  []*Command
	byID     map[string]*Command
	byKeys   map[chord]*Command
	gestures []Gestures
	watchers []func()
	// before holds what each command has to wait for, by its ID.
	before map[string]func(proceed func())
}

// Register adds commands. The menus are built once, after all panels have been mounted.
func (s *Session) Register(commands ...Command) {
	r := &s.commands
	if r.byID == nil {
		r.byID, r.byKeys = map[string]*Command{}, map[chord]*Command{}
	}
	for _, command := range commands {
		r.ordered, r.byID[command.ID] = append(r.ordered, &command), &command
		s.bind(command.Keys, &command)
		s.bind(command.OtherKeys, &command)
	}
}

// Commands lists the commands in the order of their registration.
func (s *Session) Commands() []*Command { return s.commands.ordered }

// Command returns a command by its ID, or nil.
func (s *Session) Command(id string) *Command { return s.commands.byID[id] }

// Available reports whether a command can run now.
func (s *Session) Available(c *Command) bool {
	return c != nil && (c.Anywhere || s.page() == nil) && (c.Enabled == nil || c.Enabled())
}

// Run does a command, unless it is unknown or disabled.
func (s *Session) Run(id string) {
	s.FinishTyping()
	if c := s.Command(id); s.Available(c) {
		run := func() {
			c.Run()
			s.Sync()
			s.Refresh()
		}
		if prepare := s.commands.before[id]; prepare != nil {
			prepare(run)
		} else {
			run()
		}
	}
}

// Before makes some commands wait until prepare calls proceed. A command has at most one such step.
func (s *Session) Before(prepare func(proceed func()), ids ...string) {
	if s.commands.before == nil {
		s.commands.before = map[string]func(func()){}
	}
	for _, id := range ids {
		s.commands.before[id] = prepare
	}
}

// Button returns an icon button that runs a registered command and follows its state.
func (s *Session) Button(id string) *widgets.ToolButton {
	c := s.Command(id)
	button := widgets.NewToolButton(c.Icon, c.Title, func() { s.Run(id) })
	button.Keys = KeysLabel(c.Keys)
	follow := func() {
		button.SetEnabled(s.Available(c))
		button.SetActive(c.Checked != nil && c.Checked())
	}
	s.commands.watchers = append(s.commands.watchers, follow)
	return button
}

// Refresh reads every command's Enabled and Checked again.
func (s *Session) Refresh() {
	for _, watcher := range s.commands.watchers {
		watcher()
	}
}

// DescribeGestures adds a section to the shortcut sheet.
func (s *Session) DescribeGestures(title string, gestures ...Gesture) {
	s.commands.gestures = append(s.commands.gestures, Gestures{title, slices.Clone(gestures)})
}

// Gestures lists what DescribeGestures was given.
func (s *Session) Gestures() []Gestures { return s.commands.gestures }
