// Package documents is the life of the open world as the user sees it: new, open, save, quit, and the offers
// and warnings that keep work from being lost.
package documents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/shipped"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/store"
)

const worldSuffix = ".world.json"

// OpenFirst gives a new engine its document: the file at path, or else a copy of the sample world.
func OpenFirst(ctx context.Context, d *document.Controller, path string) error {
	if path != "" {
		return d.Open(ctx, path)
	}
	return create(d, assets.Sample, "")
}

// create opens an unsaved copy of a template, under its own name unless another is given.
func create(d *document.Controller, template, name string) error {
	w, err := parseTemplate(template)
	if err != nil {
		return err
	}
	w.Name = cmp.Or(name, w.Name)
	return d.CreateTrusted(w, shipped.Files(w))
}

func parseTemplate(template string) (*world.World, error) {
	data, ok := assets.Template(template)
	if !ok {
		return nil, fmt.Errorf("there is no template %q", template)
	}
	w, problems := world.Parse(template, data)
	return w, problems.Err()
}

// Mount adds the File menu's commands, the window's title and the banners.
func Mount(s *session.Session) {
	command := func(id, title, group, keys, icon string, run func()) session.Command {
		return session.Command{ID: "file." + id, Title: title, Menu: session.FileMenu, Group: group, Keys: keys, Icon: theme.Icon(icon), Run: run}
	}
	open := func(path string) { Open(s, path) }
	s.Register(
		command("new", "New…", "open", "Ctrl+N", "file", func() { showTemplates(s) }),
		command("open", "Open…", "open", "Ctrl+O", "open", func() { s.ChooseFile("Open a world", []string{".json"}, open) }),
		command("recent", "Open recent…", "open", "Ctrl+Shift+O", "history", func() { showRecent(s) }),
		command("recover", "Recover unsaved work…", "open", "", "blank", func() { findRecoveries(s, true) }),
		command("save", "Save", "save", "Ctrl+S", "save", func() { save(s, func() {}) }),
		command("saveAs", "Save as…", "save", "Ctrl+Shift+S", "blank", func() { saveAs(s, func() {}) }),
	)
	s.OnDrop(".json", open)
	s.OnChange(func(session.Change) {
		if title := windowTitle(s.State().Document); title != s.Window.Title() {
			s.Window.SetTitle(title)
		}
	})
	mountBanners(s)
}

// RegisterQuit adds Quit, and makes the window's close button ask about unsaved work.
func RegisterQuit(s *session.Session) {
	asking := false
	quit := func() {
		if !asking || s.Window.Canvas().Overlays().Top() == nil {
			asking = true
			s.FinishTyping()
			AfterSaving(s, s.Window.Close)
		}
	}
	s.Register(session.Command{ID: session.QuitCommand, Title: "Quit", Menu: session.FileMenu, Group: "quit", Keys: "Ctrl+Q", Anywhere: true, Run: quit})
	s.Window.SetCloseIntercept(quit)
}

func displayName(d document.State) string {
	if d.Path != "" {
		return filepath.Base(d.Path)
	}
	return cmp.Or(d.World.Name, "Untitled")
}

func windowTitle(d document.State) string {
	title := displayName(d) + " — Atelier"
	if d.Dirty {
		return "● " + title
	}
	return title
}

// AfterSaving calls proceed once the open world has no unsaved changes, or the user has given them up.
func AfterSaving(s *session.Session, proceed func()) {
	s.PassGuards(func() { askToSave(s, proceed) })
}

func askToSave(s *session.Session, proceed func()) {
	s.Sync()
	document := s.State().Document
	reason := " has changes that are not saved."
	// The file may have gone a moment ago, or from a folder that cannot be watched.
	if _, err := os.Stat(document.Path); err != nil && document.Path != "" {
		reason = " is no longer on the disk."
	} else if !document.Dirty {
		proceed()
		return
	}
	widgets.Ask(s.Window, "Save your changes?", displayName(document)+reason,
		widgets.Action{Title: "Don't save", Danger: true, Run: proceed},
		widgets.Cancel,
		widgets.Action{Title: "Save", Primary: true, Run: func() { save(s, proceed) }},
	)
}

// Open replaces the document with the world at path.
func Open(s *session.Session, path string) {
	replace(s, filepath.Base(path), func(ctx context.Context) error { return s.Document.Open(ctx, path) })
}

// replace loads another document in the background, after asking about unsaved changes.
func replace(s *session.Session, name string, load func(context.Context) error) {
	AfterSaving(s, func() {
		s.DismissAside()
		s.Background("Opening "+name, func(ctx context.Context, progress func(float64)) error {
			defer s.Engine.Subscribe(func(state *engine.State, _ shared.Change) {
				if loading := state.Document.Loading; loading != nil && loading.Total > 0 {
					progress(float64(loading.Done) / float64(loading.Total))
				}
			})()
			return load(ctx)
		}, func(err error) { s.Succeeded("Cannot open "+name, err) })
	})
}

func save(s *session.Session, saved func()) {
	switch document := s.State().Document; {
	case document.Path == "":
		saveAs(s, saved)
	case document.Conflict:
		askAboutConflict(s, saved)
	default:
		write(s, document.Path, s.Document.Save, saved)
	}
}

func saveAs(s *session.Session, saved func()) {
	s.ChooseSavePath("Save the world", suggestedName(s.State().Document), func(path string) {
		write(s, path, func() error { return s.Document.SaveAs(path) }, saved)
	})
}

func suggestedName(d document.State) string { return session.FileName(d.World.Name) + worldSuffix }

func write(s *session.Session, path string, do func() error, saved func()) {
	name := filepath.Base(path)
	s.Background("Saving "+name, func(context.Context, func(float64)) error { return do() }, func(err error) {
		switch {
		case err == nil:
			saved()
		case errors.Is(err, store.ErrChangedOnDisk) && !errors.Is(err, store.ErrUnreadable):
			askAboutConflict(s, saved)
		default:
			widgets.Ask(s.Window, "Cannot save "+name, session.Capitalize(err.Error())+"\n\nYour changes are still here, and the old file is as it was.",
				widgets.Cancel, widgets.Action{Title: "Save as…", Primary: true, Run: func() { saveAs(s, saved) }})
		}
	})
}

func showRecent(s *session.Session) {
	var paths []string
	s.Background("Reading the recent files", func(context.Context, func(float64)) error {
		paths = s.Document.Store().Recent()
		return nil
	}, func(error) {
		if len(paths) == 0 {
			s.Notify("Worlds that you open or save will be listed here.")
			return
		}
		var items []widgets.Item
		for _, path := range paths {
			items = append(items, widgets.Item{Icon: theme.Icon("file"), Title: filepath.Base(path), Detail: filepath.Dir(path), Tapped: func() { Open(s, path) }})
		}
		widgets.ShowSearch(s.Window, "Open a recent world", items)
	})
}
