package arrangements

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/assets/shipped"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world/arrangement"
)

func (l *library) register() {
	s := l.session
	s.Register(session.Command{
		ID: "arrangement.capture", Title: "Keep as an arrangement…", Menu: session.ObjectMenu, Group: "library", Icon: theme.Icon("arrangement"),
		Enabled: s.HasSelection, Run: l.askToCapture,
	}, session.Command{
		ID: "arrangement.import", Title: "Import an arrangement…", Menu: session.FileMenu, Group: "exchange", Icon: theme.Icon("arrangement"),
		Run: func() { s.ChooseFile("Import an arrangement", []string{".json"}, l.placeFile) },
	})
	s.OnDrop(suffix, l.placeFile)
}

func (l *library) askToCapture() {
	s := l.session
	widgets.AskText(s.Window, "Keep as an arrangement", "Name", s.Selected()[0].Label(), "Keep", func(name string) error {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("give the arrangement a name")
		}
		a, err := arrangement.Capture(s.Viewed(), s.State().Place, name, s.Selection()...)
		if err != nil {
			return err
		}
		if _, err := os.Lstat(libraryPath(name)); err == nil {
			widgets.Confirm(s.Window, "Replace "+name+"?", "Your library has an arrangement of that name.", "Replace", func() { l.keep(a) })
		} else {
			l.keep(a)
		}
		return nil
	})
}

func (l *library) keep(a *arrangement.Arrangement) {
	s, folder := l.session, l.session.State().Document.Folder
	s.Background("Keeping "+a.Name, func(context.Context, func(float64)) error {
		if err := os.MkdirAll(libraryFolder(), 0o777); err != nil {
			return err
		}
		return s.Document.Store().ExportArrangement(a, folder, libraryPath(a.Name))
	}, func(err error) {
		if s.Succeeded("Cannot keep "+a.Name, err) {
			l.load(libraryPath(a.Name))
		}
	})
}

func (l *library) place(e entry) {
	if e.path != "" {
		l.placeFile(e.path)
	} else {
		objects.Place(l.session, "Add "+e.title, e.Arrangement)
	}
}

// placeFile copies an arrangement's models and images into the world's folder, then places it.
func (l *library) placeFile(path string) {
	s, document, name := l.session, l.session.State().Document, filepath.Base(path)
	at := objects.Spot(s)
	var a *arrangement.Arrangement
	s.Background("Importing "+name, func(ctx context.Context, _ func(float64)) (err error) {
		a, err = s.Document.Store().ImportArrangement(path, document.Folder)
		return cmp.Or(err, ctx.Err())
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) && s.State().Document.Serial == document.Serial {
			objects.PlaceAt(s, "Add "+cmp.Or(a.Name, name), a, at)
		}
	})
}

// write writes an entry to a file, with the files that it needs beside it.
func (l *library) write(e entry, path string) (err error) {
	folder := libraryFolder()
	if e.path == "" {
		if folder, err = os.MkdirTemp("", "atelier-arrangement-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		if err := shipped.Provide(e.Preview(), folder); err != nil {
			return err
		}
	}
	return l.session.Document.Store().ExportArrangement(e.Arrangement, folder, path)
}

func (l *library) export(e entry) {
	s := l.session
	s.ChooseSavePath("Export "+e.title, session.FileName(e.title)+suffix, func(path string) {
		s.Background("Exporting "+e.title, func(context.Context, func(float64)) error {
			return l.write(e, path)
		}, func(err error) {
			if s.Succeeded("Cannot export "+e.title, err) {
				s.Notify("Exported " + filepath.Base(path) + ".")
			}
		})
	})
}

func (l *library) discard(e entry) {
	widgets.Confirm(l.session.Window, "Delete "+e.title+"?", "It leaves your library for good. Worlds that hold it keep their copies.", "Delete", func() {
		l.session.Succeeded("Cannot delete "+e.title, os.Remove(e.path))
		l.load("")
	})
}
