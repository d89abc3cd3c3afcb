package documents

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
)

const conflictText = "Another program changed this file while you have unsaved changes."

// mountBanners warns without a dialog, which would take the keyboard in the middle of an edit.
func mountBanners(s *session.Session) {
	conflict := widgets.Banner(conflictText,
		widgets.NewButton(nil, "Reload", func() { reload(s) }),
		widgets.NewButton(nil, "Keep mine", s.Document.KeepMine),
		widgets.NewButton(nil, "Save a copy…", func() { saveCopy(s) }))
	var acknowledged bool
	var shared fyne.CanvasObject
	show := func() {
		document := s.State().Document
		if wanted := document.OpenElsewhere && !acknowledged; wanted != shared.Visible() || document.Conflict != conflict.Visible() {
			widgets.SetVisible(shared, wanted)
			widgets.SetVisible(conflict, document.Conflict)
			s.Relayout()
		}
	}
	shared = widgets.Banner("This world is also open in another editor. Each will see what the other saves as an outside change.",
		widgets.NewButton(nil, "Save as…", func() { s.Run("file.saveAs") }),
		widgets.NewButton(nil, "Edit anyway", func() {
			acknowledged = true
			show()
		}))
	s.AddBanner(conflict)
	s.AddBanner(shared)
	s.OnChange(func(change session.Change) {
		acknowledged = acknowledged && !change.Opened
		show()
	})
}

func askAboutConflict(s *session.Session, saved func()) {
	widgets.Ask(s.Window, "The file has changed", conflictText+" Saving now would replace what it wrote.",
		widgets.Action{Title: "Overwrite", Danger: true, Run: func() {
			s.Document.KeepMine()
			write(s, s.State().Document.Path, s.Document.Save, saved)
		}},
		widgets.Cancel,
		widgets.Action{Title: "Save as…", Primary: true, Run: func() { saveAs(s, saved) }},
	)
}

func reload(s *session.Session) {
	if s.Succeeded("Cannot reload", s.Document.Reload()) {
		s.Notify("Reloaded. Undo brings your changes back.")
	}
}

func saveCopy(s *session.Session) {
	s.ChooseSavePath("Save a copy of your version", "my-"+suggestedName(s.State().Document), func(path string) {
		s.Background("Saving a copy", func(context.Context, func(float64)) error { return s.Document.SaveCopy(path) }, func(err error) {
			if s.Succeeded("Cannot save the copy", err) {
				s.Notify("Your version is in " + filepath.Base(path) + ".")
			}
		})
	})
}
