package scripts

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

// attach gives the selected objects a script in place of any other, and the body that it needs, unless theirs was chosen.
func (m *manager) attach(name string, body world.Body) {
	s := m.session
	label := "Add " + path.Base(name) + " to " + objects.Describe(s.Place(), s.Selection())
	s.Apply(objects.Update(s.Place(), s.Selection(), label, func(o *world.Object) {
		if o.Script == nil || string(o.Script.File) != name {
			o.Script = &world.Script{File: world.AssetPath(name)}
		}
		if body != "" && o.Drawn() && (o.Body == world.Static || o.Body == world.NoBody && body == world.Trigger) {
			o.Body = body
		}
	}))
}

// addBehaviour copies a ready-made behaviour into the world's folder, unless it is there, and attaches it.
func (m *manager) addBehaviour(behaviour assets.Script) {
	for _, script := range []assets.Script{assets.BehaviourLibrary, behaviour} {
		if !m.session.Succeeded("Cannot add the "+behaviour.Name, m.folder.provide(script.Path(), script.Text())) {
			return
		}
		m.wrote(script.Path())
	}
	m.keep()
	m.attach(behaviour.Path(), world.Body(behaviour.Body))
}

// freeName suggests a name after the active object.
func (m *manager) freeName() string {
	stem := "script"
	if selected := m.session.Selected(); len(selected) > 0 && selected[len(selected)-1].Name != "" {
		stem = session.FileName(selected[len(selected)-1].Name)
	}
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, "-", n), n+1 {
		if _, err := os.Lstat(m.folder.path(path.Join(scriptsFolder, name+".ts"))); err != nil {
			return name
		}
	}
}

// create writes a new script from a template, and returns its path.
func (m *manager) create(typed string, template assets.Script) (string, error) {
	name := strings.TrimSpace(typed)
	switch {
	case name == "":
		return "", errors.New("the script needs a name")
	case !fs.ValidPath(name) || strings.ContainsAny(name, `\:*?"<>|`):
		return "", errors.New(`a name may have folders, but not ".." or any of \ : * ? " < > |`)
	case !scriptfile.Is(name):
		name += ".ts"
	case !strings.HasSuffix(name, "ts") || strings.HasSuffix(name, ".d.ts"):
		return "", errors.New("the templates are TypeScript modules: leave the ending out")
	}
	name = path.Join(scriptsFolder, strings.TrimPrefix(name, scriptsFolder+"/"))
	err := m.folder.create(name, template.Text())
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("there is a %s already", name)
	} else if err == nil {
		m.wrote(name)
	}
	return name, err
}

func (m *manager) askNew() {
	s, templates := m.session, assets.ScriptTemplates()
	list, chosen := widgets.NewList(), templates[0]
	var choose func(assets.Script)
	choose = func(template assets.Script) {
		chosen = template
		var items []widgets.Item
		for _, each := range templates {
			items = append(items, widgets.Item{Title: session.Capitalize(each.Name), Detail: each.Summary, Selected: each == chosen, Tapped: func() { choose(each) }})
		}
		list.SetItems(items)
	}
	choose(chosen)
	name, complaint := widgets.NewEntry(""), widgets.NewLabel("", theme.Bad)
	name.SetText(m.freeName())
	content := widgets.Column(8,
		widgets.Card(theme.Well, theme.Line, widgets.Inset(4, 4, widgets.Sized(widgets.MessageWidth, float32(len(templates))*theme.RowHeight, list.Scroll))),
		widgets.Row("Name", name))
	var attach *widgets.Check
	if s.HasSelection() {
		attach = widgets.NewCheck("Attach to "+objects.Describe(s.Place(), s.Selection()), nil)
		attach.Set(m.canAttach(), false)
		content.Add(attach)
	}
	content.Add(complaint)
	var closeDialog func()
	closeDialog = widgets.ShowDialog(s.Window, widgets.Dialog{Title: "New script", Content: content, Actions: []widgets.Action{
		widgets.Cancel,
		{Title: "Create", Primary: true, Stay: true, Run: func() {
			made, err := m.create(name.Text, chosen)
			if err != nil {
				complaint.Set(session.Capitalize(err.Error()), theme.Bad)
				s.Window.Canvas().Focus(name)
				return
			}
			if closeDialog(); attach != nil && attach.Checked() {
				m.attach(made, world.Body(chosen.Body))
			}
			m.open(made, 0, 0)
		}},
	}})
	name.Edit(s.Window.Canvas())
}

// canAttach reports whether objects are selected, and none has a script that another would replace.
func (m *manager) canAttach() bool {
	for _, id := range m.session.Selection() {
		if m.session.Place().Objects.Get(id).Script != nil {
			return false
		}
	}
	return m.session.HasSelection()
}
