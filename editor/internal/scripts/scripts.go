// Package scripts is the script panel: the open files, their checking and saving, new scripts and ready-made
// behaviours. It compiles scripts and runs none.
package scripts

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting"
)

// checkPause lets a word be finished before it is called an error.
const checkPause = 300 * time.Millisecond

// manager holds the scripts that are open in one session.
type manager struct {
	session *session.Session
	panel   *panel
	watcher *watcher

	// serial and folder are the document's, as last seen. scratch means that it has never been saved.
	serial  uint64
	folder  folder
	scratch bool
	// created means that a script has been written for this document.
	created bool
	// declared lists the scripts beside which the types have been written.
	declared []string
	// used is the scripts that the world named at its last change.
	used []string

	files   []*file
	current *file
	// checks counts the requests for a check, so that an outdated result is dropped.
	checks     int
	checkTimer *time.Timer
	keeping    bool
}

// Mount adds the Script menu and the panel.
func Mount(s *session.Session) { mount(s) }

func mount(s *session.Session) *manager {
	m := &manager{session: s}
	m.watcher = newWatcher(m.followDisk)
	s.OpenScript, s.ProvideScript = m.open, m.provide
	m.register()
	m.panel = newPanel(m)
	s.OnChange(m.changed)
	s.Guard(m.guard)
	s.OnClose(func() {
		m.keep()
		m.watcher.close()
		m.files, m.current = nil, nil
	})
	return m
}

func (m *manager) changed(change session.Change) {
	document := m.session.State().Document
	switch now := folder(document.Folder); {
	case change.Opened:
		m.serial, m.folder, m.scratch, m.created, m.declared = document.Serial, now, document.Path == "", false, nil
		m.resume()
	case now != m.folder:
		m.moved(now)
	}
	if change.Opened && document.World != nil {
		m.used = document.World.Scripts()
	} else if change.World && document.Shown != nil {
		m.provideGenerators(document.Shown.Scripts())
	}
	if change.World && document.World != nil && (document.Path != "" || m.created) {
		m.declare(document.World.Scripts())
	}
	m.panel.follow(change)
}

func (m *manager) declare(scripts []string) {
	if !slices.Equal(scripts, m.declared) {
		m.declared = scripts
		_ = m.folder.declare(scripts) // A folder that is read-only goes without.
	}
}

func (m *manager) find(name string) *file {
	if at := slices.IndexFunc(m.files, func(f *file) bool { return f.name == name }); at >= 0 {
		return m.files[at]
	}
	return nil
}

func (m *manager) open(name string, line, column int) {
	f := m.find(name)
	if f == nil {
		text, err := m.folder.read(name)
		if !m.session.Succeeded("Cannot open "+name, err) {
			return
		}
		f = newFile(name, text)
		m.files = append(m.files, f)
	}
	m.turnTo(f)
	m.panel.reveal()
	if line > 0 {
		m.panel.code.GoTo(line, column)
	}
}

// turnTo makes a file, which may be nil, the current one.
func (m *manager) turnTo(f *file) {
	m.current = f
	var paths []string
	for _, each := range m.files {
		paths = append(paths, m.folder.path(each.name))
	}
	m.watcher.watch(string(m.folder), paths)
	m.panel.load()
	m.check(0)
	m.keepSoon()
}

func (m *manager) close(f *file) {
	m.settle([]*file{f}, func() {
		if at := slices.Index(m.files, f); at >= 0 {
			m.files = slices.Delete(m.files, at, at+1)
			m.turnTo(append([]*file{nil}, m.files...)[min(at+1, len(m.files))])
			m.panel.code.Focus()
		}
	})
}

// Known lists the scripts that the world uses, with their imports, and those in its scripts folder.
func Known(s *session.Session) []string {
	names := folder(s.State().Document.Folder).list()
	for name := range s.State().Library.Scripts(s.World()).Texts() {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (m *manager) chooseToOpen() {
	m.choose("Open a script", func(name string) { m.open(name, 0, 0) })
}

func (m *manager) choose(title string, chosen func(name string)) {
	var items []widgets.Item
	for _, name := range Known(m.session) {
		items = append(items, widgets.Item{Icon: theme.Icon("script"), Title: name, Tapped: func() { chosen(name) }})
	}
	if len(items) == 0 {
		m.session.Notify("This world has no scripts yet.")
		return
	}
	widgets.ShowSearch(m.session.Window, title, items)
}

func (m *manager) edited() {
	m.check(checkPause)
	m.keepSoon()
	m.panel.update()
}

// check compiles the current file off the UI thread, with the unsaved text of those that it imports.
func (m *manager) check(after time.Duration) {
	if m.checks++; m.checkTimer != nil {
		m.checkTimer.Stop()
	}
	f, in, request, drafts := m.current, m.folder, m.checks, map[string]string{}
	if f == nil {
		return
	}
	for _, open := range m.files {
		drafts[open.name] = open.buffer.Text()
	}
	m.checkTimer = time.AfterFunc(after, func() {
		problems := in.compile(f.name, drafts).Problems
		slices.SortStableFunc(problems, errorsFirst)
		fyne.Do(func() {
			if request == m.checks {
				f.problems = problems
				m.panel.update()
			}
		})
	})
}

func errorsFirst(a, b diag.Problem) int {
	switch {
	case a.Warning == b.Warning:
		return 0
	case a.Warning:
		return 1
	}
	return -1
}

func (f folder) compile(name string, drafts map[string]string) *scripting.Program {
	return scripting.Compile(scriptfile.Read(loader.Dir(f), name, drafts))
}

// followDisk takes up what other programs have done to the open files.
func (m *manager) followDisk() {
	for _, f := range m.files {
		before := f.buffer.Text()
		_ = f.follow(m.folder) // The file is marked as lost, and saving it says why.
		if f == m.current && f.buffer.Text() != before {
			m.panel.load()
		}
	}
	m.edited()
}
