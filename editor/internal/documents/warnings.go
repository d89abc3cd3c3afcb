package documents

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
)

const conflictText = "Another program changed this file while you have unsaved changes."

// mountBanners warns without a dialog, which would take the keyboard in the middle of an edit.
func mountBanners(s *session.Session) {
	conflict := banner(conflictText,
		ui.NewButton(nil, "Reload", func() { reload(s) }),
		ui.NewButton(nil, "Keep mine", s.Engine.KeepMine),
		ui.NewButton(nil, "Save a copy…", func() { saveCopy(s) }))
	var acknowledged bool
	var shared fyne.CanvasObject
	show := func() {
		document := s.State().Document
		if wanted := document.OpenElsewhere && !acknowledged; wanted != shared.Visible() || document.Conflict != conflict.Visible() {
			ui.SetVisible(shared, wanted)
			ui.SetVisible(conflict, document.Conflict)
			s.Relayout()
		}
	}
	shared = banner("This world is also open in another editor. Each will see what the other saves as an outside change.",
		ui.NewButton(nil, "Save as…", func() { s.Run("file.saveAs") }),
		ui.NewButton(nil, "Edit anyway", func() {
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

func banner(text string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	icon := ui.NewIcon(look.Tint(look.Icon("warning"), look.Warn))
	row := container.NewBorder(nil, nil, ui.Inset(0, 3, icon), ui.Line(6, buttons...), ui.NewLabel(text, look.Text))
	strip := ui.Backed(look.Fade(look.Warn, 0x38), ui.Inset(4, 8, row))
	strip.Hide()
	return strip
}

func askAboutConflict(s *session.Session, saved func()) {
	ui.Ask(s.Window, "The file has changed", conflictText+" Saving now would replace what it wrote.",
		ui.Action{Title: "Overwrite", Danger: true, Run: func() {
			s.Engine.KeepMine()
			write(s, s.State().Document.Path, s.Engine.Save, saved)
		}},
		ui.Cancel,
		ui.Action{Title: "Save as…", Primary: true, Run: func() { saveAs(s, saved) }},
	)
}

func reload(s *session.Session) {
	if s.Succeeded("Cannot reload", s.Engine.Reload()) {
		s.Notify("Reloaded. Undo brings your changes back.")
	}
}

func saveCopy(s *session.Session) {
	s.ChooseSavePath("Save a copy of your version", "my-"+suggestedName(s.State().Document), func(path string) {
		s.Background("Saving a copy", func(context.Context, func(float64)) error { return s.Engine.SaveCopy(path) }, func(err error) {
			if s.Succeeded("Cannot save the copy", err) {
				s.Notify("Your version is in " + filepath.Base(path) + ".")
			}
		})
	})
}
