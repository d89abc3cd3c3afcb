package arrangements

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world/arrangement"
)

func (p *panel) register() {
	s := p.session
	s.Register(session.Command{
		ID: "arrangement.browse", Title: "Arrangement from the library", Menu: session.AddMenu, Group: "files", Icon: theme.Icon("arrangement"),
		Run: func() { s.ShowPanel(panelID) },
	}, session.Command{
		ID: "arrangement.capture", Title: "Keep as an arrangement…", Menu: session.ObjectMenu, Group: "library", Icon: theme.Icon("arrangement"),
		Enabled: s.HasSelection, Run: p.askToCapture,
	}, session.Command{
		ID: "arrangement.import", Title: "Import an arrangement…", Menu: session.FileMenu, Group: "exchange", Icon: theme.Icon("arrangement"),
		Run: func() { s.ChooseFile("Import an arrangement", []string{".json"}, p.placeFile) },
	})
	s.OnDrop(suffix, p.placeFile)
}

func (p *panel) askToCapture() {
	s := p.session
	widgets.AskText(s.Window, "Keep as an arrangement", "Name", s.Selected()[0].Label(), "Keep", func(name string) error {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("give the arrangement a name")
		}
		a, err := arrangement.Capture(s.Viewed(), s.State().Place, name, s.Selection()...)
		if err != nil {
			return err
		}
		if _, err := os.Lstat(libraryPath(name)); err == nil {
			widgets.Confirm(s.Window, "Replace "+name+"?", "Your library has an arrangement of that name.", "Replace", func() { p.keep(a) })
		} else {
			p.keep(a)
		}
		return nil
	})
}

func (p *panel) keep(a *arrangement.Arrangement) {
	s, folder := p.session, p.session.State().Document.Folder
	s.Background("Keeping "+a.Name, func(context.Context, func(float64)) error {
		if err := os.MkdirAll(libraryFolder(), 0o777); err != nil {
			return err
		}
		return s.Document.Store().ExportArrangement(a, folder, libraryPath(a.Name))
	}, func(err error) {
		if s.Succeeded("Cannot keep "+a.Name, err) {
			p.load(libraryPath(a.Name))
			s.ShowPanel(panelID)
		}
	})
}

func (p *panel) place(e entry) {
	if e.path != "" {
		p.placeFile(e.path)
	} else {
		objects.Place(p.session, "Add "+e.title, e.Arrangement)
	}
}

// placeFile copies an arrangement's models and images into the world's folder, then places it.
func (p *panel) placeFile(path string) {
	s, document, name := p.session, p.session.State().Document, filepath.Base(path)
	var a *arrangement.Arrangement
	s.Background("Importing "+name, func(ctx context.Context, _ func(float64)) (err error) {
		a, err = s.Document.Store().ImportArrangement(path, document.Folder)
		return cmp.Or(err, ctx.Err())
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) && s.State().Document.Serial == document.Serial {
			objects.Place(s, "Add "+cmp.Or(a.Name, name), a)
		}
	})
}

func (p *panel) export(e entry) {
	s := p.session
	s.ChooseSavePath("Export "+e.title, session.FileName(e.title)+suffix, func(path string) {
		s.Background("Exporting "+e.title, func(context.Context, func(float64)) error {
			return s.Document.Store().ExportArrangement(e.Arrangement, libraryFolder(), path)
		}, func(err error) {
			if s.Succeeded("Cannot export "+e.title, err) {
				s.Notify("Exported " + filepath.Base(path) + ".")
			}
		})
	})
}

func (p *panel) discard(e entry) {
	widgets.Confirm(p.session.Window, "Delete "+e.title+"?", "It leaves your library for good. Worlds that hold it keep their copies.", "Delete", func() {
		p.session.Succeeded("Cannot delete "+e.title, os.Remove(e.path))
		p.load("")
	})
}
