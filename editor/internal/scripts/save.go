package scripts

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world"
)

const conflictText = "Another program changed this script while you have unsaved changes."

func (m *manager) dirty() []*file {
	return slices.DeleteFunc(slices.Clone(m.files), func(f *file) bool { return !f.dirty() })
}

// saveAll saves each file that has changes, and then calls saved. It stops at one that is not saved.
func (m *manager) saveAll(saved func()) { m.save(m.dirty(), saved) }

func (m *manager) save(files []*file, saved func()) {
	if len(files) == 0 {
		saved()
		return
	}
	f, again := files[0], func() { m.save(files, saved) }
	// The watcher may not have told of a change yet.
	err := f.follow(m.folder)
	if err == nil && f.theirs == nil && f.dirty() {
		err = m.write(f)
	}
	m.panel.load()
	m.keep()
	switch {
	case err != nil:
		widgets.Ask(m.session.Window, "Cannot save "+f.name, session.Capitalize(err.Error())+"\n\nYour changes are still here, and the old file is as it was.",
			widgets.Cancel, widgets.Action{Title: "Save a copy…", Primary: true, Run: func() { m.saveCopy(f) }})
	case f.theirs != nil:
		theirs := *f.theirs
		widgets.Ask(m.session.Window, f.title()+" has changed", conflictText+" Saving now would replace what it wrote.",
			widgets.Action{Title: "Overwrite", Danger: true, Run: func() {
				f.accept(theirs)
				again()
			}},
			widgets.Cancel, widgets.Action{Title: "Save a copy…", Primary: true, Run: func() { m.saveCopy(f) }})
	default:
		m.save(files[1:], saved)
	}
}

func (m *manager) write(f *file) error {
	before := f.base
	if err := m.folder.write(f.name, f.text()); err != nil {
		return err
	}
	f.accept(f.text())
	m.wrote(f.name)
	m.carryValues(f, before)
	return nil
}

// wrote hands new text to the engine, so that a play has it at once.
func (m *manager) wrote(name string) {
	m.created = true
	_ = m.folder.declare([]string{name}) // The script is saved all the same.
	m.session.Document.AssetsWritten(world.AssetPath(name))
}

func (m *manager) provide(name string, text []byte) bool {
	if !m.session.Succeeded("Cannot add "+name, m.folder.provide(name, text)) {
		return false
	}
	m.wrote(name)
	m.keep()
	return true
}

func (m *manager) saveCopy(f *file) {
	m.session.ChooseSavePath("Save a copy of your version", "my-"+f.title(), func(path string) {
		if m.session.Succeeded("Cannot save the copy", atomicfile.Write(path, []byte(f.text()))) {
			m.session.Notify("Your version is in " + filepath.Base(path) + ".")
		}
	})
}

// settle calls proceed once some files have no unsaved changes, or the user has given them up.
func (m *manager) settle(files []*file, proceed func()) {
	var names []string
	for _, f := range files {
		if _ = f.follow(m.folder); f.dirty() { // One that cannot be read counts as dirty.
			names = append(names, f.title())
		}
	}
	if m.panel.load(); len(names) == 0 {
		proceed()
		return
	}
	widgets.Ask(m.session.Window, "Save your scripts?", "There are changes that are not saved in "+strings.Join(names, ", ")+".",
		widgets.Action{Title: "Don't save", Danger: true, Run: proceed}, widgets.Cancel,
		widgets.Action{Title: "Save", Primary: true, Run: func() { m.save(files, proceed) }})
}

// guard is asked before the world is closed. One that was never saved takes its scripts with it, and asks for
// itself only if it has changes.
func (m *manager) guard(proceed func()) {
	m.settle(slices.Clone(m.files), func() {
		if !m.scratch || !m.created || m.session.State().Document.Dirty {
			proceed()
			return
		}
		widgets.Ask(m.session.Window, "Keep your scripts?", "This world has never been saved, so its scripts have no folder yet.",
			widgets.Action{Title: "Don't save", Danger: true, Run: proceed}, widgets.Cancel,
			widgets.Action{Title: "Save the world…", Primary: true, Run: func() { m.session.Run("file.saveAs") }})
	})
}

// moved follows the world to another folder. Saving it there copied only the scripts that it uses.
func (m *manager) moved(to folder) {
	from, wasScratch := m.folder, m.scratch
	m.folder, m.scratch, m.declared = to, m.session.State().Document.Path == "", nil
	for _, name := range from.list() {
		text, err := from.read(name)
		if err != nil || !wasScratch && m.find(name) == nil {
			continue
		}
		err = to.create(name, []byte(text))
		if present, _ := to.read(name); present != text && m.find(name) == nil {
			// It stays open, so that it is asked about.
			m.files = append(m.files, newFile(name, text))
		}
		if !errors.Is(err, fs.ErrExist) {
			m.session.Succeeded("Cannot copy "+name, err)
		}
	}
	for _, f := range m.files {
		if present, err := to.read(f.name); err == nil && present != f.base {
			f.theirs = &present
		}
	}
	m.declare(Known(m.session))
	m.followDisk()
	m.turnTo(m.currentOrFirst())
}

func (m *manager) currentOrFirst() *file {
	if m.current == nil && len(m.files) > 0 {
		return m.files[0]
	}
	return m.current
}

// draft is a file's unsaved text, as it is kept for a crash.
type draft struct {
	Name string `json:"name"`
	Base string `json:"base"`
	Text string `json:"text"`
}

// keepPause gathers a burst of typing into one draft.
const keepPause = 200 * time.Millisecond

func (m *manager) keepSoon() {
	if !m.keeping {
		m.keeping = true
		time.AfterFunc(keepPause, func() {
			fyne.Do(func() {
				m.keeping = false
				m.keep()
			})
		})
	}
}

// keep puts the unsaved text with the world's unsaved work. Scripts in a scratch folder are such work too.
func (m *manager) keep() {
	var drafts []draft
	for _, f := range m.dirty() {
		drafts = append(drafts, draft{f.name, f.base, f.buffer.Text()})
	}
	var data []byte
	var err error
	if len(drafts) > 0 || m.scratch && m.created {
		data, err = json.Marshal(drafts)
	}
	if m.session.Succeeded("Unsaved scripts are not being kept for recovery", err) {
		m.session.Document.SetScriptDrafts(m.serial, data)
	}
}

// resume drops the last document's files, and opens those that a crash left with this one.
func (m *manager) resume() {
	var drafts []draft
	if data := m.session.Document.ScriptDrafts(); data != nil {
		m.created = true
		m.session.Succeeded("Cannot recover the unsaved scripts", json.Unmarshal(data, &drafts))
	}
	m.files, m.current = nil, nil
	for _, kept := range drafts {
		f := newFile(kept.Name, kept.Base)
		f.buffer.SetText(kept.Text)
		_ = f.follow(m.folder) // As in followDisk.
		m.files = append(m.files, f)
	}
	if m.turnTo(m.currentOrFirst()); m.current != nil {
		m.panel.reveal()
	}
}
