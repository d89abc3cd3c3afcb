package workshop

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/internal/keyboard"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// Command is something that the workshop can do, for its host's toolbar and help.
type Command struct {
	ID, Title string
	// Keys is the shortcut, such as "Ctrl+D", or empty.
	Keys    string
	Enabled func() bool
	// Run does nothing while the command is not enabled.
	Run func()
}

// Commands lists the commands. Their IDs are add, undo, redo, cut, copy, paste, duplicate, remove, dissolve,
// rename, parameter, solo, all, upstream, find, frame, note, group, ungroup, enter, leave, unique, groups, library, tidy, arrange, fit, actual, in, out and minimap.
func (w *Workshop) Commands() []Command { return slices.Clone(w.commands) }

func (w *Workshop) command(id string) Command {
	return w.commands[slices.IndexFunc(w.commands, func(c Command) bool { return c.ID == id })]
}

func (w *Workshop) listCommands() []Command {
	d := w.state
	always := func() bool { return true }
	some := func() bool { return len(w.editable()) > 0 }
	isInstance, inGroup := func() bool { return w.selectedGroup() != "" }, func() bool { return d.Graph().Group() != "" }
	commands := []Command{
		{"add", "Add node", "Space", always, func() { w.search(w.view.Spot(), draft.Loose{}) }},
		{"undo", "Undo", "Ctrl+Z", d.Draft().CanUndo, d.Undo},
		{"redo", "Redo", "Ctrl+Shift+Z", d.Draft().CanRedo, d.Redo},
		{"cut", "Cut", "Ctrl+X", some, func() { w.copy(); w.remove() }},
		{"copy", "Copy", "Ctrl+C", some, w.copy},
		{"paste", "Paste", "Ctrl+V", always, w.paste},
		{"duplicate", "Duplicate", "Ctrl+D", some, func() {
			d.Create(func(g *draft.Graph) ([]string, error) { return g.Duplicate(w.editable()...) })
		}},
		{"remove", "Remove", "Delete", some, w.remove},
		{"dissolve", "Remove and join the wires", "X", some, func() { w.edit(func(g *draft.Graph) { g.Dissolve(w.editable()...) }) }},
		{"rename", "Rename", "F2", w.hasName, func() { w.inspector.EditName() }},
		{"parameter", "Constant or parameter", "P", w.holdsValue, func() {
			d.Apply(func(g *draft.Graph) error { return g.ToggleParameter(w.Selected()) })
		}},
		{"solo", "Solo in the preview", "S", func() bool { return w.Selected() != "" || d.Solo() != "" }, w.toggleSolo},
		{"all", "Select all", "Ctrl+A", always, func() { d.Select(d.Graph().Items()...) }},
		{"upstream", "Select what feeds it", "U", func() bool { return len(d.Selection()) > 0 }, func() { d.Select(d.Graph().Upstream(d.Selection())...) }},
		{"find", "Find a node", "Ctrl+F", always, w.find},
		{"frame", "Add frame", "Shift+F", always, func() { w.annotate(func(g *draft.Graph) string { return g.AddFrame(w.view.Spot(), d.Selection()...) }) }},
		{"note", "Add note", "Ctrl+T", always, func() { w.annotate(func(g *draft.Graph) string { return g.AddNote(w.view.Spot()) }) }},
		{"group", "Group", "Ctrl+G", func() bool { return len(d.Graph().Groupable(d.Selection())) > 0 }, w.collapse},
		{"ungroup", "Ungroup", "Ctrl+Shift+G", isInstance, w.ungroup},
		{"enter", "Edit the group", "Tab", isInstance, w.enter},
		{"leave", "Leave the group", "Tab", inGroup, func() { w.leaveTo(len(d.Draft().Path()) - 1) }},
		{"unique", "Make it unique", "", isInstance, func() { d.Apply(func(g *draft.Graph) error { return g.MakeUnique(w.Selected()) }) }},
		{"groups", "Add a group", "G", always, w.searchGroups},
		{"library", "Save to my library", "", func() bool { return w.options.SaveGroup != nil && (isInstance() || inGroup()) }, w.saveGroup},
		{"tidy", "Remove unused nodes", "", func() bool { return len(d.Draft().Analysis().Unused) > 0 }, func() { w.edit((*draft.Graph).RemoveUnused) }},
		{"arrange", "Arrange cards", "L", always, func() {
			w.edit((*draft.Graph).Arrange)
			w.view.Fit(d.Graph().Items())
		}},
		{"fit", "Zoom to fit", "F", always, w.fit},
		{"actual", "Actual size", "1", always, w.actualSize},
		{"in", "Zoom in", "=", always, func() { w.view.Zoom(1) }},
		{"out", "Zoom out", "-", always, func() { w.view.Zoom(-1) }},
		{"minimap", "Minimap on or off", "M", always, w.toggleMinimap},
	}
	for i, command := range commands {
		commands[i].Run = func() {
			w.Focus()
			if !w.view.Busy() && command.Enabled() {
				command.Run()
			}
		}
	}
	return commands
}

// editable is the selection without the output card, which cannot be removed or duplicated.
func (w *Workshop) editable() []string {
	return slices.DeleteFunc(slices.Clone(w.state.Selection()), func(id string) bool { return id == draft.Output })
}

func (w *Workshop) hasName() bool {
	items := w.editable()
	return len(items) == 1 && w.state.Graph().Layout.Reroute(items[0]) == nil
}

func (w *Workshop) holdsValue() bool {
	node, _ := w.state.Graph().Node(w.Selected())
	return node.Op == "constant" || node.Op == "parameter" || node.Op == surface.GroupInput
}

// edit makes a change that cannot be refused.
func (w *Workshop) edit(change func(*draft.Graph)) {
	w.state.Apply(func(g *draft.Graph) error {
		change(g)
		return nil
	})
}

func (w *Workshop) remove() { w.edit(func(g *draft.Graph) { g.Remove(w.editable()...) }) }

func (w *Workshop) annotate(add func(*draft.Graph) string) {
	w.state.Create(func(g *draft.Graph) ([]string, error) { return []string{add(g)}, nil })
	w.inspector.EditName()
}

func (w *Workshop) copy() {
	text, err := w.state.Graph().Copy(w.state.Selection()...)
	if err != nil {
		w.state.Refuse(err)
		return
	}
	fyne.CurrentApp().Clipboard().SetContent(string(text))
	w.status.say("Copied "+count(len(w.editable()), "item")+" as JSON.", false)
}

func (w *Workshop) paste() {
	text := fyne.CurrentApp().Clipboard().Content()
	if w.state.Create(func(g *draft.Graph) ([]string, error) { return g.Paste([]byte(text), w.view.Spot()) }) {
		w.view.Reveal(w.state.Selection()...)
	}
}

// toggleSolo shows each of the selected node's results alone in turn, and then the whole surface again.
func (w *Workshop) toggleSolo() {
	turns := w.state.Graph().Results(w.Selected())
	if len(turns) == 0 {
		turns = []string{w.Selected()}
	}
	w.state.SetSolo(append(turns, "")[slices.Index(turns, w.state.Solo())+1])
}

func (w *Workshop) toggleMinimap() {
	if w.view.ToggleMinimap() {
		w.status.say("The minimap shows while some of the graph is out of sight.", false)
	} else {
		w.status.say("The minimap is off.", false)
	}
}

// fit frames the selection, or everything when the selection is framed already or empty.
func (w *Workshop) fit() {
	centre, zoom := w.view.Looking()
	if selection := w.state.Selection(); len(selection) > 0 {
		w.view.Fit(selection)
	}
	if nowCentre, nowZoom := w.view.Looking(); nowCentre == centre && nowZoom == zoom {
		w.view.Fit(w.state.Graph().Items())
	}
}

func (w *Workshop) actualSize() { w.view.LookAt(w.view.Spot(), 1) }

// otherKeys are the shortcuts that no command advertises.
var otherKeys = map[string]string{
	"Ctrl+Y": "redo", "BackSpace": "remove", "Shift+A": "add", "Shift+D": "duplicate", "Home": "fit", "Return": "enter", "+": "in", "Shift+=": "in",
}

// press runs the first enabled command of a shortcut, and reports whether it has any.
func (w *Workshop) press(keys string) (known bool) {
	if keys == "Ctrl+S" {
		call(w.options.OnSave)
	}
	for _, command := range w.commands {
		if command.Keys == keys || command.ID == otherKeys[keys] {
			if known = true; command.Enabled() {
				command.Run()
				break
			}
		}
	}
	return known
}

// pressKey tries each name that the keyboard layout gives a key.
func (w *Workshop) pressKey(prefix string, event *fyne.KeyEvent) {
	for _, name := range keyboard.Names(event) {
		if w.press(prefix + string(name)) {
			return
		}
	}
}

// TypedKey handles a plain key. A host passes on those that arrive while nothing has the focus.
func (w *Workshop) TypedKey(event *fyne.KeyEvent) {
	const nudge = 12
	arrows := map[fyne.KeyName]geom.Point{fyne.KeyLeft: {-nudge, 0}, fyne.KeyRight: {nudge, 0}, fyne.KeyUp: {0, -nudge}, fyne.KeyDown: {0, nudge}}
	step, isArrow := arrows[event.Name]
	switch {
	case event.Name == fyne.KeyEscape:
		w.escape()
	case w.view.Busy():
	case isArrow && len(w.state.Selection()) > 0:
		w.edit(func(g *draft.Graph) { g.Move(step, w.state.Selection()...) })
	case isArrow:
		w.view.Pan(fyne.NewDelta(float32(-4*step[0]), float32(-4*step[1])))
	case widgets.Held(fyne.KeyModifierShift):
		w.pressKey("Shift+", event)
	default:
		w.pressKey("", event)
	}
}

func (w *Workshop) escape() {
	switch {
	case w.view.Cancel():
	case w.state.Draft().Trying():
		w.state.Abandon()
	case w.state.Graph().Group() != "":
		w.command("leave").Run()
	default:
		call(w.options.OnEscape)
	}
}

// TypedShortcut handles a key that is pressed with Ctrl, or Cmd on macOS.
func (w *Workshop) TypedShortcut(shortcut fyne.Shortcut) {
	standard := map[string]string{"Undo": "Z", "Redo": "Y", "Cut": "X", "Copy": "C", "Paste": "V", "SelectAll": "A"}
	custom, isCustom := shortcut.(*desktop.CustomShortcut)
	switch {
	case !isCustom:
		w.press("Ctrl+" + standard[shortcut.ShortcutName()])
	case custom.Modifier == fyne.KeyModifierShortcutDefault:
		w.press("Ctrl+" + string(custom.KeyName))
	case custom.Modifier == fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift:
		w.press("Ctrl+Shift+" + string(custom.KeyName))
	}
}
